package isa

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// The text of one value: which bits it shows, and whether as a name or as a number.

// A field is an operand's bits as its def has them, with no sign and no scale.
type field struct {
	Operand
	set   uint64 // the bits that the def gives a value, which is Fixed
	width int
}

// valueRules are those that count for one value.
type valueRules struct {
	naming   []*textRule
	printing *textRule // or nil
	// style is that of a number which has no name.
	style Style
}

func (l *lineReader) valueRules(o listedOperand, all []*textRule) (v valueRules) {
	for _, rule := range all {
		if rule.givesNames() {
			v.naming = append(v.naming, rule)
		}
		if rule.style != Raw { // the first that says how to print the number is the last that counts
			v.printing, v.style = rule, rule.style
			return v
		}
	}
	switch {
	case len(v.naming) > 0 || !l.printsUnaided(o):
	case registerClassOf(o.def) != nil:
		v.naming = []*textRule{ownRegisters}
	default:
		v.style = Decimal
	}
	return v
}

// changesNumber reports whether the number that is printed is made from the field, and is not the operand's value.
// A built-in rule always does that, so that the text is right whatever Signed and Scale the user gives.
func (v valueRules) changesNumber() bool {
	return v.printing != nil && (!isUsersRule(v.printing) || changesNumber(v.printing.def))
}

func isUsersRule(r *textRule) bool { return r != nil && r.def != nil && !isBuiltIn(r.def) }

// valueForm returns the form of an operand or of its part with the given index. split, if not nil, has its Bits.
func (l *lineReader) valueForm(o listedOperand, all []*textRule, split *textRule, index int) Form {
	rules := l.valueRules(o, all)
	if l.trailer != nil && slices.Contains(l.trailer.Words, o.name) {
		return l.trailingForm(o.name, rules)
	}
	if split != nil {
		f, isKnown := l.joined(split, index)
		if !isKnown && len(split.bits[index]) > 0 {
			return unknownForm(o.name)
		}
		return l.fieldForm(o, rules, f, isKnown)
	}
	name := l.encodedName(o.name)
	if i := l.in.operandIndex(name); i >= 0 {
		if slot, ok := l.valueSlot(&l.in.Encoding.Operands[i], rules); ok {
			return Form{Slots: []Slot{slot}}
		}
	} else if text, isText := l.in.Record.Value(name).Text(); isText {
		return Form{End: singleSpaced(text)}
	}
	f, isKnown := l.field(name)
	return l.fieldForm(o, rules, f, isKnown)
}

func (l *lineReader) trailingForm(word string, rules valueRules) Form {
	if rules.changesNumber() || len(rules.naming) > 0 {
		l.addMistake(td.ErrorAt(l.in.Record, diag.BadOption,
			"the trailing word '%s' of %s can have only the options Print and Formats", word, l.in.called()))
	}
	return Form{Slots: []Slot{l.trailingSlot(slices.Index(l.trailer.Words, word), "", rules.style)}}
}

// valueSlot returns one that shows an operand's value, and reports whether the rules leave it at that.
func (l *lineReader) valueSlot(o *Operand, rules valueRules) (Slot, bool) {
	slot := Slot{Operand: *o, Style: rules.style}
	if o.TypeOf.Text == "" {
		return slot, len(rules.naming) == 0 && !rules.changesNumber()
	}
	// The user's type wins over the built-in rules.
	slot.Names = l.namesOfType(o)
	if !isUsersRule(rules.printing) {
		slot.Style = Raw
	}
	hasOtherNumber := isUsersRule(rules.printing) && rules.changesNumber()
	return slot, !hasOtherNumber && !slices.ContainsFunc(rules.naming, isUsersRule)
}

// fieldForm returns the one that rules make of a field. If that is not known, only a name can stand for it.
func (l *lineReader) fieldForm(o listedOperand, rules valueRules, f field, isKnown bool) Form {
	slot := Slot{Operand: f.Operand, Names: l.namesByRules(rules.naming, o.def, f), Style: rules.style}
	slot.Operand.Name = o.name
	if !isKnown && slot.Names == nil {
		return unknownForm(o.name)
	}
	if printing := rules.printing; printing != nil {
		slot.Operand.Scale, slot.Offset = uint64(printing.scale), printing.offset
		if all := f.bits() | f.set; printing.signed && all != 0 {
			slot.Operand.Sign = 1 << (bits.Len64(all) - 1)
		}
		l.checkWidth(printing, &slot)
	}
	return Form{Slots: []Slot{slot}}
}

// printsUnaided reports whether an operand needs no rule, since no C++ stands behind its text.
func (l *lineReader) printsUnaided(o listedOperand) bool {
	if l.hasTarget && !l.in.isUsers {
		return false
	}
	return o.def == nil || slices.Contains([]string{"", "printOperand"}, td.Text(o.def, "PrintMethod"))
}

// checkWidth reports a rule whose numbers would not fit in 64 bits.
func (l *lineReader) checkWidth(rule *textRule, slot *Slot) {
	o := &slot.Operand
	width := bits.Len64(o.bits()|o.Fixed) + bits.Len64(o.Scale-1)
	if slot.Offset != 0 {
		width = 2 + max(width, bits.Len64(uint64(max(slot.Offset, ^slot.Offset))))
	}
	if width > 64 {
		l.addMistake(td.ErrorAt(rule.def, diag.BadOption,
			"the numbers of the operand '%s' of %s would need more than 64 bits", o.Name, l.in.called()))
	}
}

// encodedName returns an operand's own name if it has bits, or else that of the one that Constraints tie it to.
func (l *lineReader) encodedName(name string) string {
	if l.in.operandIndex(name) >= 0 {
		return name
	}
	for constraint := range strings.SplitSeq(td.Text(l.in.Record, "Constraints"), ",") {
		tied := parseTemplate(constraint).references
		if len(tied) != 2 || !strings.Contains(tied[0].after, "=") {
			continue
		}
		for i, ref := range tied {
			if _, isKnown := l.field(tied[1-i].name); ref.name == name && isKnown {
				return tied[1-i].name
			}
		}
	}
	return name
}

// field returns the named one, and reports whether it is in the encoding or has a number as its value.
func (l *lineReader) field(name string) (f field, isKnown bool) {
	f.Scale = 1
	i := l.in.operandIndex(name)
	if i < 0 {
		value := l.in.Record.Value(name)
		n, isNumber := value.Int()
		if !isNumber {
			return f, false
		}
		f.width = value.Len()
		if f.width == 0 {
			f.width = 64
		}
		f.Fixed, f.set = uint64(n)&lowBits(f.width), lowBits(f.width)
		if n < 0 {
			f.Sign = 1 << 63
		}
		return f, true
	}
	// A Scale has moved the bits of the operand down, and counts those that it left behind as set.
	written, placed := &l.in.operands[i], &l.in.Encoding.Operands[i]
	skipped := bits.TrailingZeros64(heldBits(written.pieces)) - bits.TrailingZeros64(placed.bits())
	for _, p := range placed.Pieces {
		f.Pieces = append(f.Pieces, Piece{p.From + skipped, p.Place, p.Width})
	}
	f.set, f.Fixed, f.width = written.set, written.fixed, min(written.width, 64)
	return f, true
}

// joined returns the field that one element of a rule's Bits makes, and reports whether the instruction has it all.
func (l *lineReader) joined(rule *textRule, index int) (whole field, isKnown bool) {
	whole.Scale = 1
	for _, t := range slices.Backward(rule.bits[index]) {
		f, isKnown := l.field(t.field)
		low, width := 0, f.width
		if t.bits != nil {
			low, width = t.bits.low, t.bits.width()
		}
		if !isKnown || low+width > f.width || whole.width+width > 64 {
			if isUsersRule(rule) {
				l.addMistake(diag.Errorf(td.ElementAt(rule.def, "Bits", index), diag.BadOption,
					"%s lacks these bits of '%s', or they make more than 64", l.in.called(), t.field))
			}
			return field{Operand: Operand{Scale: 1}}, false
		}
		for _, p := range f.Pieces {
			from, to := max(p.From, low), min(p.From+p.Width, low+width)
			if from < to {
				whole.Pieces = append(whole.Pieces, Piece{from - low + whole.width, p.Place + from - p.From, to - from})
			}
		}
		whole.set |= f.set >> low & lowBits(width) << whole.width
		whole.Fixed |= f.Fixed >> low & lowBits(width) << whole.width
		whole.width += width
	}
	return whole, len(rule.bits[index]) > 0
}
