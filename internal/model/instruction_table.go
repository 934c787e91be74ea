package model

import (
	"cmp"
	"slices"

	"github.com/tblgo/tblgo/internal/isa"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// An InstructionTable is an [isa.Set] as a table: its instructions are the rows,
// and what the set says of each are the first columns.

// instructionDefs gives t its encodings, and returns the defs that have one.
func (b *builder) instructionDefs(t *Table) ([]*tgparse.Record, bool) {
	set := isa.Read(b.Reader, t.declaration.record, t.class())
	if set == nil {
		return nil, false
	}
	t.InstructionSet = set
	t.NameField = cmp.Or(t.NameField, DefName)
	for _, fact := range set.Facts {
		t.Facts = append(t.Facts, Fact{fact.Name, describedValue(fact.Value)})
	}
	defs := make([]*tgparse.Record, len(set.Instructions))
	for i, in := range set.Instructions {
		defs[i] = in.Record
	}
	return defs, true
}

// instructionColumns adds the columns that describe the encodings, and then those that the user chose.
func (b *builder) instructionColumns(t *Table) bool {
	set, d := t.InstructionSet, t.declaration
	for _, c := range set.Columns {
		t.addColumn(&Column{
			Name: c.Name, Doc: c.Doc, Span: d.Span, Type: typeOfKind(c.Kind),
			DerivedFrom: c.From, Descriptive: !c.IsMethod, owner: d,
			derive: func(row *Row) Value { return describedValue(c.Of(set.Instructions[row.Index])) },
		})
	}
	b.addNamedColumns(&t.Layout, d, b.chosenColumns(t))
	b.readOperandTypes(t)
	return true
}

// chosenColumns returns the Columns of an InstructionTable, apart from those that its set gives it anyway.
func (b *builder) chosenColumns(t *Table) []Setting {
	return slices.DeleteFunc(slices.Clone(t.Options.list("Columns")), func(name Setting) bool {
		c := t.Column(name.Text)
		if c == nil {
			return false
		}
		// Asking for Mnemonic or Size does no harm, if the field is what those columns are made of.
		f, inClass := t.class().Field(name.Text)
		differs := inClass && plainType(f.Type).Kind.IsNumber() != c.Type.Kind.IsNumber()
		if differs || c.Descriptive {
			b.Add(diag.Errorf(name.Span, diag.DuplicateColumn,
				"every instruction table has a column '%s' of its own, so the field needs another name", name.Text))
		}
		return true
	})
}

// readOperandTypes finds the table that the TypeOf of each operand names.
func (b *builder) readOperandTypes(t *Table) {
	t.OperandTypes = map[string]*Table{}
	seen := map[Setting]bool{}
	for _, in := range t.InstructionSet.Instructions {
		for i := range in.Encoding.Operands {
			typeOf := in.Encoding.Operands[i].TypeOf
			if typeOf.Text == "" || seen[typeOf] {
				continue
			}
			seen[typeOf] = true
			if numbered := b.numberedTable(typeOf); numbered != nil {
				t.OperandTypes[typeOf.Text] = numbered
			}
		}
	}
}

// numberedTable returns the named table, if it declares the numbers of its rows. If not, it reports why.
// The table may be completed later, so its NumberType and Numbers are there only once Build returns.
func (b *builder) numberedTable(name Setting) *Table {
	named := b.types.byName[name.Text]
	switch {
	case len(named) == 0:
		b.reportUnknownType(name)
	case named[0].kind != RowRef || !named[0].options.Has("ValueField"):
		d := diag.Errorf(name.Span, diag.BadOption, "the type of an operand must be a table with a ValueField")
		b.Add(report.WithHint(d, "%s does not say which number each of its rows has in machine code", named[0].called()))
	default:
		return named[0].table
	}
	return nil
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
