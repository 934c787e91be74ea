package model

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// The columns that every InstructionTable begins with. They say all that its
// Encodings do, for the outputs that need not know what an instruction is.
const (
	MnemonicColumn = iota
	SizeColumn
	EncodingColumn
	operandsColumn
	trailingColumn
	namespaceColumn
	// FirstChosenColumn is the index of the first that the declaration lists.
	FirstChosenColumn
)

func derivedColumns(d *declaration) []*Column {
	text, list := Type{Kind: String}, Type{Kind: List, Elem: &Type{Kind: String}}
	all := []*Column{
		MnemonicColumn:  {Name: "Mnemonic", Type: text, DerivedFrom: "AsmString", Doc: "Mnemonic returns the word that the instruction begins with in assembly."},
		SizeColumn:      {Name: "Size", Type: Type{Kind: Int}, DerivedFrom: "Size", Doc: "Size returns the bytes in the instruction, without any words that trail it."},
		EncodingColumn:  {Name: "Encoding", Type: text, DerivedFrom: instField, Doc: "The bits, from the most significant on."},
		operandsColumn:  {Name: "Operands", Type: list, DerivedFrom: instField, Doc: "The operands, in order."},
		trailingColumn:  {Name: "Trailing", Type: list, DerivedFrom: instField, Doc: "The values of operands that make words follow."},
		namespaceColumn: {Name: namespaceField, Type: text, DerivedFrom: namespaceField, Doc: "The group of encodings that the instruction is in."},
	}
	for _, c := range all {
		c.Span, c.owner = d.Span, d
	}
	return all
}

// instructionCells completes an InstructionTable.
func (b *builder) instructionCells(d *declaration) {
	s := d.instructions
	if s == nil {
		return
	}
	b.model.Tables = append(b.model.Tables, s.Table)
	for _, c := range derivedColumns(d) {
		s.addColumn(c)
	}
	names := slices.DeleteFunc(b.Settings(d.record, "Columns"), func(name Setting) bool {
		c := s.Column(name.Text)
		if c == nil {
			return false
		}
		// Asking for Mnemonic or Size does no harm, if the field is what those columns are made of.
		if f, _ := d.class.Field(name.Text); c.Index > SizeColumn || f.Type.Kind() != tgparse.Invalid && plainType(f.Type).Kind.IsNumber() != c.Type.Kind.IsNumber() {
			b.Add(diag.Errorf(name.Span, diag.DuplicateColumn, "every instruction table has a column '%s' of its own, so the field needs another name", name.Text))
		}
		return true
	})
	b.addNamedColumns(&s.Layout, d, b.Records.DerivedFrom(d.class.Name()), names)
	b.finishColumns(&s.Layout, d)
	b.readDefaults(s.Table)
	b.fillCells(s.Table, nil)
	td.InParallel(len(s.instructions), func(i int) {
		in := s.instructions[i]
		operands := make([]Value, len(in.operands))
		for i := range operands {
			operands[i] = stringValue(in.Encoding.Operands[i].String())
		}
		for column, v := range [...]Value{
			MnemonicColumn: stringValue(in.mnemonic), SizeColumn: integer(int64(in.size), false), EncodingColumn: stringValue(in.spelt(s.reversed)),
			operandsColumn: {Kind: List, List: operands}, trailingColumn: stringList(in.trailing), namespaceColumn: stringValue(in.namespace),
		} {
			in.Cells[column] = Cell{Value: v, Source: FromField}
		}
	})
	b.columnLookups(s.Table)
	namespaces := Value{}
	if !d.record.Value("Namespaces").IsUnset() {
		namespaces = stringList(td.Texts(b.Settings(d.record, "Namespaces")))
	}
	s.Facts = []Fact{
		{"ByteOrder", stringValue(td.Text(d.record, "ByteOrder"))}, {"WordSize", integer(int64(s.wordSize), false)}, {"Namespaces", namespaces},
	}
}

func stringValue(s string) Value { return Value{Kind: String, Text: s} }

func stringList(texts []string) Value {
	list := make([]Value, len(texts))
	for i, s := range texts {
		list[i] = stringValue(s)
	}
	return Value{Kind: List, List: list}
}

// String returns the operand's name, and how its value differs from its bits.
func (o *Operand) String() string {
	text := o.Name
	if o.Fixed != 0 {
		text += fmt.Sprintf(" | %#x", o.Fixed)
	}
	if o.Values != nil {
		text += fmt.Sprint(" with its bits in ", o.Values)
	}
	if o.Sign != 0 {
		text += " signed"
		if o.Sign > o.bits() {
			text += fmt.Sprintf(" at %#x", o.Sign)
		}
	}
	if o.Scale != 1 {
		text += " * " + strconv.FormatUint(o.Scale, 10)
	}
	return text
}
