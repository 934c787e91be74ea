package randtd

import "strings"

// An instruction's encoding is where unset values and references to them meet
// every other rule, so programs get a few written the way targets write them.

// In these forms %1 stands for one bit, %2 for two, and %c for a condition.
var encodingForms = map[byte][]string{
	'c': {"arg", "flag", "!not(arg)", "!and(arg, flag)", "own", "Operand<arg>.Set", "1", "0"},
	'1': {"0", "1", "?", "pred", "flag", "arg", "reg{0}", "reg{3}", "wide{1}", "copy{1}", "!if(%c, %1, flag)", "!not(%c)",
		"!not(pred)"},
	'2': {
		"2", "0b01", "?", "wide", "copy", "alias", "reg{1-0}", "reg{2, 3}", "{%1, %1}", "{pred, reg{0}}", "Operand<arg>.Bits",
		"!if(%c, %2, wide)", "!if(%c, reg{3-2}, ?)", "!cond(%c: copy, true: 0b11)", "!if(%c, 3, 0)",
	},
}

func (w *writer) encodingValue(kind byte, depth int) string {
	form := pick(w, encodingForms[kind])
	for depth == 0 && strings.Contains(form, "%") {
		form = pick(w, encodingForms[kind])
	}
	parts := strings.Split(form, "%")
	for i, part := range parts[1:] {
		parts[i+1] = w.encodingValue(part[0], depth-1) + part[1:]
	}
	return strings.Join(parts, "")
}

func (w *writer) encodings() {
	w.line("class Operand<bit set> { bit Set = set; bits<2> Bits = !if(set, 1, ?); }")
	w.line("class Encoding<bit arg, bits<2> wide> {")
	w.line("  field bits<8> Inst; bits<4> reg; bit pred; bit flag = arg; bit own = 1; bits<2> copy = reg{2-1}; defvar alias = copy;")
	for range 5 {
		if low := w.IntN(7); w.IntN(2) == 0 {
			w.line("  let Inst{%d} = %s;", low, w.encodingValue('1', 2))
		} else {
			w.line("  let Inst{%d-%d} = %s;", low+1, low, w.encodingValue('2', 2))
		}
	}
	w.line("}")
	w.line("class Operands { bits<2> src; }")
	for range 4 {
		w.line("def %s : Operands, Encoding<%d, %s> { %s }", w.fresh("e"), w.IntN(2),
			pick(w, []string{"1", "src", "{1, ?}", "src{0-1}"}),
			pick(w, []string{"", "let reg = 5;", "let reg{1} = 1;", "let pred = 1;", "let own = 0;", "let src = 2;",
				"let copy = ?;"}))
	}
}
