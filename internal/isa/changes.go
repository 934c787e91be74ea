package isa

import (
	"slices"

	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
)

// A TableEncoding def is a change to some instructions. Its conditions are in conditions.go.

// oldField is that of a TableEncoding which stands for the instruction's own Inst.
const oldField = "Old"

// leavesChoiceOfRows reports whether a TableEncoding has no say in which defs are rows.
func leavesChoiceOfRows(r *tgparse.Record) bool {
	return r.Value("Decoded").IsUnset() && !td.Gives(r, namespaceField)
}

// removesRows reports whether a TableEncoding says that its instructions are no rows.
func removesRows(r *tgparse.Record) bool {
	decoded, isGiven := r.Value("Decoded").Bool()
	return isGiven && !decoded
}

// attachChanges gives each of some instructions the changes that name it, and returns them all.
func (s *reader) attachChanges(rules []*tgparse.Record, instructions []*Instruction) (changes []*change) {
	among := newChooser(instructions)
	for _, r := range rules {
		c := readChange(r)
		changes = append(changes, c)
		names := s.Settings(r, "Instructions")
		if len(names) == 0 {
			names = []td.Setting{{}}
		}
		for _, name := range names {
			for _, in := range s.choose(among, r, name) {
				if last := len(in.changes) - 1; last < 0 || in.changes[last] != c {
					in.changes = append(in.changes, c)
					c.instructions = append(c.instructions, in)
				}
			}
		}
	}
	return changes
}

// A change is a TableEncoding def.
type change struct {
	def *tgparse.Record
	// bits is its Inst, up to the last that is set.
	bits         []tgparse.Value
	filler       bitmatch.Pattern
	instructions []*Instruction
}

func readChange(r *tgparse.Record) *change {
	c := &change{def: r, bits: slices.Collect(r.Value(instField).Elems())}
	for len(c.bits) > 0 && c.bits[len(c.bits)-1].IsUnset() {
		c.bits = c.bits[:len(c.bits)-1]
	}
	filler := r.Value("Filler")
	for i := range filler.Len() {
		if _, isGiven := filler.Index(i).Bool(); isGiven {
			c.filler.Mask = c.filler.Mask.Or(bitmatch.Bit(i))
		}
	}
	c.filler.Bits = onesOf(filler, 0)
	return c
}

// changeOf returns the def of the first change that gives an option, or nil.
func (in *Instruction) changeOf(option string) *tgparse.Record {
	for _, c := range in.changes {
		if td.Gives(c.def, option) {
			return c.def
		}
	}
	return nil
}

// isDecoded reports whether the def is meant to be found in machine code.
func (in *Instruction) isDecoded() bool {
	for _, c := range in.changes {
		if decoded, isGiven := c.def.Value("Decoded").Bool(); isGiven {
			return decoded
		}
	}
	r := in.Record
	return !td.Flag(r, "isPseudo") && !td.Flag(r, "isCodeGenOnly") && !td.Flag(r, "isAsmParserOnly")
}

// changedBits returns the bits that replace those of inst, with the zero Value where none does.
func (in *Instruction) changedBits(inst tgparse.Value) []tgparse.Value {
	var changed []tgparse.Value
	for _, c := range slices.Backward(in.changes) {
		for len(changed) < len(c.bits) {
			changed = append(changed, tgparse.Value{})
		}
		for i, bit := range c.bits {
			field, from, _ := bit.BitOf()
			switch {
			case bit.IsUnset():
			case field != oldField:
				changed[i] = bit
			case from < inst.Len():
				changed[i] = inst.Index(from)
			}
		}
	}
	return changed
}

// filler returns the bits that are 1 in what is built, if Inst leaves them open.
func (in *Instruction) filler() (ones bitmatch.Word) {
	for _, c := range slices.Backward(in.changes) {
		ones = ones.AndNot(c.filler.Mask).Or(c.filler.Bits)
	}
	return ones
}

// operandField returns the field of an operand. A change may have added it, or have a wider one.
func (in *Instruction) operandField(name string) tgparse.Field {
	widest, isFound := in.encodingDef.Field(name)
	for _, c := range in.changes {
		f, ok := c.def.Field(name)
		if ok && (!isFound || f.Type.Width() > widest.Type.Width()) {
			widest, isFound = f, true
		}
	}
	return widest
}

// whyUnbuildable returns the reason why an instruction's operands do not give its bytes, or "".
func (in *Instruction) whyUnbuildable() string {
	method := td.Text(in.Record, "PostEncoderMethod")
	if method == "" || in.changeOf("PostEncoded") != nil {
		return ""
	}
	return "its bytes depend on the C++ of its PostEncoderMethod"
}
