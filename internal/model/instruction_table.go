package model

import (
	"slices"

	"github.com/tblgo/tblgo/internal/isa"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// An InstructionTable is an [isa.Set] as a table: its instructions are the rows,
// and what the set says of each are the first columns.

// instructionRows begins an InstructionTable, with all that a cell can refer to.
func (b *builder) instructionRows(d *declaration) {
	if !b.isSound(d) {
		return
	}
	b.refuse(d, d.tableOptions, "NameField", "Columns")
	noun := b.noun(d, "instruction")
	set := isa.Read(b.Reader, d.record, d.class)
	if set == nil {
		return
	}
	d.table = &Table{
		Heading: d.Heading, Kind: InstructionTable, Noun: noun, NameField: DefName, InstructionSet: set,
		Prefix: d.tableOptions.Get("Prefix"), ConstantPrefix: d.tableOptions.Get("ConstantPrefix"), class: d.class,
	}
	defs := make([]*tgparse.Record, len(set.Instructions))
	for i, in := range set.Instructions {
		defs[i] = in.Record
	}
	d.table.addRows(defs)
	b.nameRows(d.table)
}

// instructionCells completes an InstructionTable.
func (b *builder) instructionCells(d *declaration) {
	t := d.table
	if t == nil {
		return
	}
	b.model.Tables = append(b.model.Tables, t)
	set := t.InstructionSet
	for _, c := range set.Columns {
		t.addColumn(&Column{Name: c.Name, Doc: c.Doc, Span: d.Span, Type: typeOfKind(c.Kind), DerivedFrom: c.From, owner: d})
	}
	b.addNamedColumns(&t.Layout, d, b.Records.DerivedFrom(d.class.Name()), b.chosenColumns(d))
	b.finishColumns(&t.Layout, d)
	b.readDefaults(t)
	b.fillCells(t, nil)
	td.InParallel(len(t.Rows), func(row int) {
		for i, c := range set.Columns {
			t.Rows[row].Cells[i] = Cell{Value: describedValue(c.Of(set.Instructions[row])), Source: FromField}
		}
	})
	b.columnLookups(t)
	for _, fact := range set.Facts {
		t.Facts = append(t.Facts, Fact{fact.Name, describedValue(fact.Value)})
	}
}

// chosenColumns returns the Columns of an InstructionTable, apart from those that its set gives it anyway.
func (b *builder) chosenColumns(d *declaration) []Setting {
	return slices.DeleteFunc(b.Settings(d.record, "Columns"), func(name Setting) bool {
		c := d.table.Column(name.Text)
		if c == nil {
			return false
		}
		// Asking for Mnemonic or Size does no harm, if the field is what those columns are made of.
		f, _ := d.class.Field(name.Text)
		differs := f.Type.Kind() != tgparse.Invalid && plainType(f.Type).Kind.IsNumber() != c.Type.Kind.IsNumber()
		if differs || !d.table.InstructionSet.Columns[c.Index].IsMethod {
			b.Add(diag.Errorf(name.Span, diag.DuplicateColumn,
				"every instruction table has a column '%s' of its own, so the field needs another name", name.Text))
		}
		return true
	})
}

func typeOfKind(kind isa.Kind) Type {
	switch kind {
	case isa.Number:
		return Type{Kind: Int}
	case isa.TextList:
		return Type{Kind: List, Elem: &Type{Kind: String}}
	}
	return Type{Kind: String}
}

func describedValue(v isa.Value) Value {
	switch v.Kind {
	case isa.Text:
		return stringValue(v.Text)
	case isa.Number:
		return integer(v.Number, false)
	case isa.TextList:
		return stringList(v.List)
	}
	return Value{}
}

func stringValue(s string) Value { return Value{Kind: String, Text: s} }

func stringList(texts []string) Value {
	list := make([]Value, len(texts))
	for i, s := range texts {
		list[i] = stringValue(s)
	}
	return Value{Kind: List, List: list}
}
