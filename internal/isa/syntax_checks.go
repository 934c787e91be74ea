package isa

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// textBudget bounds the steps spent on looking for lines that two instructions share.
const textBudget = 2_000_000

// checkTexts warns of two instructions that have an AsmString, and that one line would fit.
// It is no mistake if one is a shorter way to write the other for small operands, which the parser prefers.
func (s *syntaxReader) checkTexts() {
	if !slices.ContainsFunc(s.Instructions, func(in *Instruction) bool { return in.isUsers }) {
		return
	}
	type worded struct {
		word string
		*Instruction
	}
	var all []worded
	for _, in := range s.Instructions {
		if td.Text(in.Record, asmField) != "" {
			all = append(all, worded{in.Encoding.Syntax.FirstWord(), in})
		}
	}
	// After each word come those that begin with it, which an operand could complete it to.
	slices.SortStableFunc(all, func(a, b worded) int { return strings.Compare(a.word, b.word) })
	search := textSearch{budget: textBudget}
	reported := map[*Instruction]bool{}
	for i, a := range all {
		for _, b := range all[i+1:] {
			search.budget--
			if !strings.HasPrefix(b.word, a.word) || search.budget < 0 || !s.MaySearch() {
				break
			}
			blamed, other := blame(a.Instruction, b.Instruction)
			if !blamed.isUsers || reported[blamed] || isShortForm(blamed, other) || isShortForm(other, blamed) {
				continue
			}
			if line, ok := search.sharedLine(&blamed.Encoding.Syntax, &other.Encoding.Syntax); ok {
				reported[blamed] = true
				s.reportSharedLine(blamed, other, line)
			}
		}
	}
}

func (s *syntaxReader) reportSharedLine(blamed, other *Instruction, line string) {
	d := report.Warningf(blamed.Record.Span(), diag.SameText,
		"%q is the text of both %s and %s, so ParseAsm cannot tell them apart", line, blamed.called(), other.called())
	d = d.WithNote(other.Record.Span(), "%s is defined here", other.called())
	s.Add(blamed.withOrigin(d))
}

// isShortForm reports whether one instruction has both fewer bytes and fewer bits of operands than another.
func isShortForm(short, long *Instruction) bool {
	operandBits := func(in *Instruction) (count int) {
		for i := range in.Encoding.Operands {
			count += in.Encoding.Operands[i].places().Count()
		}
		return count
	}
	return short.Encoding.Size < long.Encoding.Size && operandBits(short) < operandBits(long)
}

// A textSearch walks two forms side by side, through each name and number that both can have.
type textSearch struct {
	budget int
	forms  [2]*Form
	seen   map[textState]bool
}

// A textState is how far each of the two has come.
type textState struct {
	sides [2]textSide
	// afterWord says that the line so far ends within a word.
	afterWord bool
}

type textSide struct {
	text string // what comes before the next slot
	slot int
}

// sharedLine returns one that fits both syntaxes, if it finds any.
func (t *textSearch) sharedLine(a, b *Syntax) (string, bool) {
	for i := range a.Forms {
		for j := range b.Forms {
			t.forms, t.seen = [2]*Form{&a.Forms[i], &b.Forms[j]}, nil
			start := textState{sides: [2]textSide{t.before(0, 0, a.Lead), t.before(1, 0, b.Lead)}}
			if line, ok := t.walk(start, ""); ok {
				return line, true
			}
		}
	}
	return "", false
}

// before returns the state of one side in which some text leads up to a slot.
func (t *textSearch) before(side, slot int, text string) textSide {
	f := t.forms[side]
	if slot == len(f.Slots) {
		return textSide{text + f.End, slot}
	}
	return textSide{text + f.Slots[slot].Before, slot}
}

// walk completes a line from some state, if it can.
func (t *textSearch) walk(state textState, line string) (string, bool) {
	t.budget--
	a, b := &state.sides[0], &state.sides[1]
	for {
		restA, restB := strings.TrimLeft(a.text, " "), strings.TrimLeft(b.text, " ")
		if restA == "" || restB == "" {
			break
		}
		blankA, blankB := len(restA) < len(a.text), len(restB) < len(b.text)
		if toLower(restA[0]) != toLower(restB[0]) || state.afterWord && isWordByte(restA[0]) && blankA != blankB {
			return "", false
		}
		line += a.text[:len(a.text)-len(restA)+1]
		a.text, b.text, state.afterWord = restA[1:], restB[1:], isWordByte(restA[0])
	}
	if t.budget < 0 || t.seen[state] {
		return "", false
	}
	if t.seen == nil {
		t.seen = map[textState]bool{}
	}
	t.seen[state] = true
	for side, at := range state.sides {
		if strings.TrimLeft(at.text, " ") == "" && at.slot < len(t.forms[side].Slots) {
			return t.fill(state, side, line)
		}
	}
	return line, strings.TrimLeft(a.text+b.text, " ") == ""
}

// fill tries the texts of the slot that one side has come to.
func (t *textSearch) fill(state textState, side int, line string) (string, bool) {
	at := state.sides[side]
	slot := &t.forms[side].Slots[at.slot]
	for _, text := range t.choices(slot, state.sides[1-side], t.forms[1-side]) {
		state.sides[side] = t.before(side, at.slot+1, at.text+text)
		if whole, ok := t.walk(state, line); ok {
			return whole, true
		}
	}
	return "", false
}

// choices returns the texts of a slot that are worth trying: its names, and those of
// its numbers that the other side has next, or that are at the ends of either range.
func (t *textSearch) choices(slot *Slot, other textSide, otherForm *Form) []string {
	texts := slot.nameTexts()
	if slot.Style == Raw {
		return texts
	}
	numbers, others := slot.someNumbers(), []string{other.text}
	if strings.TrimLeft(other.text, " ") == "" && other.slot < len(otherForm.Slots) {
		next := &otherForm.Slots[other.slot]
		numbers, others = append(numbers, next.someNumbers()...), next.nameTexts()
	}
	for _, n := range numbers {
		others = append(others, strconv.FormatInt(n, 10))
	}
	for _, text := range others {
		number, n, ok := leadingNumber(text)
		if _, fits := slot.Operand.encode(n - slot.Offset); ok && (fits || slot.TrailingWord != 0) {
			texts = append(texts, number)
		}
	}
	return texts
}

func (s *Slot) nameTexts() []string {
	if s.Names == nil {
		return nil
	}
	var texts []string
	for _, name := range s.Names.Printed {
		texts = append(texts, name.Text)
	}
	return texts
}

func (s *Slot) someNumbers() []int64 {
	o := &s.Operand
	lowest := int64(o.value(0))
	return []int64{lowest + s.Offset, o.Range().Min + s.Offset, int64(o.Range().Max) + s.Offset}
}

// leadingNumber returns the number in decimal or hexadecimal that text begins with, after any blanks.
func leadingNumber(text string) (number string, n int64, ok bool) {
	text = strings.TrimLeft(text, " ")
	end := len(text) - len(strings.TrimPrefix(text, "-"))
	base, digits := 10, "0123456789"
	if strings.HasPrefix(text[end:], "0x") {
		base, digits, end = 0, digits+"abcdefABCDEF", end+2
	}
	end = len(text) - len(strings.TrimLeft(text[end:], digits))
	n, err := strconv.ParseInt(text[:end], base, 64)
	return text[:end], n, err == nil
}
