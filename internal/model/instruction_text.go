package model

import (
	"math/bits"

	"github.com/tblgo/tblgo/internal/isa"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// finishInstructions does what needs the tables that operands refer to, for all instruction tables.
func (b *builder) finishInstructions() {
	for _, t := range b.built.Tables {
		if t.InstructionSet == nil {
			continue
		}
		b.checkOperandTypes(t)
		sets := newSetExpander(b.Records, "MemberList")
		t.InstructionSet.ReadSyntax(isa.Context{
			Rows:      func(typeOf string) []isa.NumberedRow { return numberedRows(t.OperandTypes[typeOf]) },
			Registers: sets.records,
		})
	}
}

// checkOperandTypes reports each TypeOf whose table's numbers cannot hold all values of an operand.
func (b *builder) checkOperandTypes(t *Table) {
	reported := map[Setting]bool{}
	for _, in := range t.InstructionSet.Instructions {
		for i := range in.Encoding.Operands {
			o := &in.Encoding.Operands[i]
			typed := t.OperandTypes[o.TypeOf.Text]
			if typed == nil || typed.NumberType == nil || reported[o.TypeOf] || holdsRange(typed.NumberType, o.Range()) {
				continue
			}
			reported[o.TypeOf] = true
			d := diag.Errorf(o.TypeOf.Span, diag.BadOption,
				"the operand '%s' of '%s' can be %d to %d, but the numbers of '%s' are %s",
				o.Name, in.Name, o.Range().Min, o.Range().Max, typed.Name, typed.NumberType)
			b.Add(report.WithHint(d, "give the column '%s' a wider type", typed.ValueColumn.Name))
		}
	}
}

func holdsRange(t *Type, r isa.Range) bool {
	width := t.Bits
	if width == 0 {
		width = 32 // as on the smallest machines
	}
	if t.Kind == Uint {
		return !r.IsSigned() && r.Width() <= width
	}
	return r.Union(isa.Range{Min: -1}).Width() <= width
}

// maxCombinedFlags bounds the bits of flags whose every combination has a name in assembly text.
const maxCombinedFlags = 10

// numberedRows returns the names of the values of a table's type. The table is nil after an error.
func numberedRows(t *Table) []isa.NumberedRow {
	if t == nil {
		return nil
	}
	var rows []isa.NumberedRow
	var single []*Row // the flags of one bit
	for _, row := range t.Rows {
		rows = append(rows, isa.NumberedRow{Number: row.Number, Names: row.names()})
		if t.Flags && bits.OnesCount64(uint64(row.Number)) == 1 {
			single = append(single, row)
		}
	}
	if !t.Flags || len(single) > maxCombinedFlags {
		return rows
	}
	combined := []isa.NumberedRow{{Names: []string{NoFlags}}}
	for _, row := range single {
		for i, earlier := range combined {
			name := row.Name
			if i > 0 {
				name = earlier.Names[0] + FlagSeparator + name
			}
			combined = append(combined, isa.NumberedRow{Number: earlier.Number | row.Number, Names: []string{name}})
		}
	}
	return append(rows, combined...)
}

// records returns the defs in the set of r. Tuples have none, and a mistake gives none.
func (x *setExpander) records(r *tgparse.Record) []*tgparse.Record {
	elements, _ := x.expandDef(r)
	var defs []*tgparse.Record
	for _, e := range elements {
		if e.record != nil {
			defs = append(defs, e.record)
		}
	}
	return defs
}
