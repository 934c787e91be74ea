package isa

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// checkOperands reports the fields of the user's instructions, and the bits of their operands, that are not in Inst.
func (s *reader) checkOperands() {
	columns := td.Texts(s.Settings(s.table, "Columns"))
	scales := s.scaleHints()
	for _, in := range s.encoded {
		if in.isUsers && !s.IsFull() {
			s.checkDroppedBits(in, scales)
			s.checkIdleFields(in, columns)
		}
	}
}

// droppedBits returns those of the first 64 bits of the operand that are neither in Inst nor given a value.
func (o *writtenOperand) droppedBits() uint64 {
	return lowBits(min(o.width, 64)) &^ heldBits(o.pieces) &^ o.set
}

// lackedScale returns the Scale that would explain the operand's dropped bits, or 0 if none would.
func (o *writtenOperand) lackedScale() uint64 {
	low := bits.TrailingZeros64(heldBits(o.pieces))
	if low == 0 || low >= 63 || o.droppedBits() != lowBits(low) {
		return 0
	}
	return 1 << low
}

func (s *reader) checkDroppedBits(in *Instruction, scales *scaleHints) {
	for _, o := range in.operands {
		dropped := o.droppedBits()
		if dropped == 0 && o.width <= 64 {
			continue
		}
		d := diag.Errorf(td.UsersPlace(in.operandField(o.name).Span(), in.def()), diag.DroppedBits,
			"Inst has no room for %s{%s}", o.name, bitRanges(dropped, o.width))
		d = s.withEncoding(d, in)
		if scale := o.lackedScale(); scale != 0 {
			d = report.WithHint(d, `if those are always 0, say so with: def : TableOperand<%s, "%s"> { %slet Scale = %d; }`,
				s.table.Name(), o.name, scales.classOption(in, o.name, scale), scale)
		}
		s.Add(d)
	}
}

// scaleHints finds how a TableOperand can name just the instructions that lack a scale.
type scaleHints struct {
	all []*Instruction
	// misfits has, for an operand and a scale, the classes with an instruction that the scale would be wrong for.
	misfits map[scaledOperand]map[*tgparse.Class]bool
}

type scaledOperand struct {
	name  string
	scale uint64
}

func (s *reader) scaleHints() *scaleHints {
	return &scaleHints{all: s.encoded, misfits: map[scaledOperand]map[*tgparse.Class]bool{}}
}

// classOption returns the option for the widest choice that has the instruction, and no other that the scale is
// wrong for. That is all instructions, which needs no option, or else a class, or else the def.
func (h *scaleHints) classOption(in *Instruction, name string, scale uint64) string {
	key := scaledOperand{name, scale}
	if h.misfits[key] == nil {
		h.misfits[key] = map[*tgparse.Class]bool{}
		for _, other := range h.all {
			if i := other.operandIndex(name); i >= 0 && other.operands[i].lackedScale() != scale {
				for _, class := range other.Record.Superclasses() {
					h.misfits[key][class] = true
				}
			}
		}
	}
	if len(h.misfits[key]) == 0 {
		return ""
	}
	choice := in.Name
	for _, class := range slices.Backward(in.Record.Superclasses()) {
		if !h.misfits[key][class] {
			choice = class.Name()
		}
	}
	return "let Class = " + strconv.Quote(choice) + "; "
}

func (s *reader) checkIdleFields(in *Instruction, columns []string) {
	for _, name := range in.encodingDef.FieldNames() {
		f, _ := in.encodingDef.Field(name)
		isIdle := f.Type.Kind() == tgparse.Bits && f.Value.IsUnset() && !in.hasOperand(name)
		if isIdle && !slices.Contains(columns, name) && s.target.isUsers(f.Span().File) {
			d := report.Warningf(f.Span(), diag.DroppedBits, "the field '%s' has no value, and is in no bit of Inst", name)
			s.Add(report.WithHint(s.withEncoding(d, in), "if it is not an operand there, give it a value"))
		}
	}
}

// bitRanges spells the bits of a field that are in mask or above it, as in "7-5, 0".
func bitRanges(mask uint64, width int) string {
	has := func(i int) bool { return i >= 64 || i >= 0 && mask>>i&1 != 0 }
	var ranges []string
	for high := width - 1; high >= 0; high-- {
		if !has(high) {
			continue
		}
		text := strconv.Itoa(high)
		if has(high - 1) {
			for has(high - 1) {
				high--
			}
			text += "-" + strconv.Itoa(high)
		}
		ranges = append(ranges, text)
	}
	return strings.Join(ranges, ", ")
}
