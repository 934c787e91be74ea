package isa

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// reportNoOperand reports an option for an operand that no instruction has.
func (s *reader) reportNoOperand(name td.Setting) {
	names := map[string]bool{}
	for _, in := range s.Instructions {
		for _, o := range in.operands {
			names[o.name] = true
		}
	}
	d := diag.Errorf(name.Span, diag.BadOption, "no instruction that this is for has an operand '%s'", name.Text)
	s.AddMissing(report.Suggest(d, name.Text, spell.Nearest(name.Text, maps.Keys(names))))
}

// valueOptions are those of a TableOperand that change an operand's value. For the others, see textOptions.
var valueOptions = []string{"Signed", "Scale", "Values", "TypeOf"}

// applyOperandOptions applies the TableOperand defs.
func (s *reader) applyOperandOptions() {
	type operandOf struct {
		in    *Instruction
		index int
	}
	given := map[operandOf]*td.Options{}
	var order []operandOf
	for _, r := range s.rules("TableOperand") {
		gives := func(option string) bool { return td.Gives(r, option) }
		if isTextRule(r) && !slices.ContainsFunc(valueOptions, gives) {
			continue
		}
		name, isOfType, used := td.SettingOf(r, "Operand"), s.typeTest(r), false
		if scale, ok := r.Value("Scale").Int(); ok && scale < 1 {
			s.Add(td.ErrorIn(r, "Scale", diag.BadOption, "Scale is %d, want 1 or more", scale))
			continue
		}
		for _, in := range s.instructionsOf(r) {
			i := in.operandIndex(name.Text)
			if i < 0 || !isOfType(in.operands[i].def) {
				continue
			}
			used = true
			key := operandOf{in, i}
			if given[key] == nil {
				given[key], order = &td.Options{}, append(order, key)
			}
			s.gather(given[key], r, valueOptions...)
		}
		if !used && !isBuiltIn(r) {
			s.reportNoOperand(name)
		}
	}
	for _, key := range order {
		s.setOperandOptions(key.in, key.index, *given[key])
	}
}

// setOperandOptions gives one operand of an instruction its options.
func (s *reader) setOperandOptions(in *Instruction, index int, o td.Options) {
	operand, written := &in.Encoding.Operands[index], &in.operands[index]
	operand.TypeOf = o.Get("TypeOf")
	if o["Signed"] != nil {
		operand.Sign = 1 << (bits.Len64(operand.bits()|written.set) - 1)
	}
	if r := o["Scale"]; r != nil {
		scale, _ := r.Value("Scale").Int()
		whyNot := operand.setScale(uint64(scale), written)
		if whyNot != "" && !s.IsFull() {
			s.Add(td.ErrorIn(r, "Scale", diag.BadOption,
				"the operand '%s' of %s cannot have this scale: %s", operand.Name, in.called(), whyNot))
		}
	}
	if r := o["Values"]; r != nil {
		s.setValues(operand, r, in)
	}
}

// setValues limits an operand to the Values of r.
func (s *reader) setValues(o *Operand, r *tgparse.Record, in *Instruction) {
	list := r.Value("Values")
	for i := range list.Len() {
		n, isNumber := list.Index(i).Int()
		if held, fits := o.encode(n); fits && isNumber {
			o.Values = append(o.Values, held)
		} else if !s.IsFull() {
			s.Add(diag.Errorf(td.ElementAt(r, "Values", i), diag.BadOption,
				"the operand '%s' of %s cannot hold %s", o.Name, in.called(), td.Shown(list.Index(i))))
		}
	}
	if list.Len() == 0 {
		s.Add(td.ErrorIn(r, "Values", diag.BadOption, "an operand needs at least one value"))
	}
	slices.Sort(o.Values)
	o.Values = slices.Compact(o.Values)
}

// setScale makes the lowest encoded bit worth scale, or says why it cannot be.
// The bits of the field below that one then count as set.
func (o *Operand) setScale(scale uint64, w *writtenOperand) (whyNot string) {
	skipped := bits.TrailingZeros64(o.bits())
	switch {
	case scale%(1<<skipped) != 0 || o.Fixed%(1<<skipped) != 0:
		return fmt.Sprintf("its lowest encoded bit is bit %d of its field", skipped)
	case bits.Len64(o.bits()|o.Fixed)-skipped+bits.Len64(scale-1) > 64:
		return "its values would need more than 64 bits"
	}
	for i := range o.Pieces {
		o.Pieces[i].From -= skipped
	}
	o.Fixed, o.Sign, o.Scale, w.set = o.Fixed>>skipped, o.Sign>>skipped, scale, w.set|lowBits(skipped)
	return ""
}
