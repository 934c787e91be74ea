package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// processorRows begins a ProcessorTable, with all that a cell can refer to.
func (b *builder) processorRows(d *declaration) {
	if !b.isSound(d) {
		return
	}
	defs, nameField := b.Records.DerivedFrom(d.class.Name()), d.tableOptions.Get("NameField")
	t := &Table{
		Heading: d.Heading, Kind: ProcessorTable, Noun: b.noun(d, d.class.Name()), NameField: nameField.Text,
		Prefix: d.tableOptions.Get("Prefix"), ConstantPrefix: d.tableOptions.Get("ConstantPrefix"), class: d.class,
	}
	if t.NameField != "" && t.NameField != DefName {
		if _, ok := b.typedField(d, "NameField", nameField, defs, "a string", tgparse.String); !ok {
			return
		}
	}
	t.addRows(defs)
	b.nameRows(t)
	if b.features(t) {
		d.table = t
		b.aliases(t)
	}
}

// processorCells completes a ProcessorTable.
func (b *builder) processorCells(d *declaration) {
	t := d.table
	if t == nil {
		return
	}
	b.model.Tables = append(b.model.Tables, t)
	b.featureSets(t, d)
	b.processorColumns(t, d)
	b.readSetters(t)
	b.fillCells(t, nil)
	b.checkNames(t)
	b.checkVersions(t)
	b.checkGenerics(t)
	b.columnLookups(t)
}

func (t *Table) addRows(defs []*tgparse.Record) {
	rows := make([]Row, len(defs))
	t.Rows = make([]*Row, len(defs))
	td.InParallel(len(defs), func(i int) {
		rows[i] = Row{Label: td.Label(defs[i]), Index: i, Record: defs[i], table: t}
		t.Rows[i] = &rows[i]
	})
}

// nameOf returns what r goes by: the given field or, by default, its Name. If
// it has no such field, that is the def's name. known is false after an error.
func nameOf(r *tgparse.Record, field string) (name string, known bool) {
	if field == DefName {
		return td.OwnName(r), true
	}
	f, ok := r.Field(cmp.Or(field, "Name"))
	if !ok && field == "" {
		return td.OwnName(r), true
	}
	name, _ = f.Value.Text()
	return name, !ok || f.Value.Kind() != tgparse.Invalid
}

// nameRows gives each row the name that it goes by. Only a table that goes by
// the names of defs may have rows without one.
func (b *builder) nameRows(t *Table) {
	t.byName, t.byRecord = make(map[string]*Row, len(t.Rows)), make(map[*tgparse.Record]*Row, len(t.Rows))
	var repeats []*Row
	for _, row := range t.Rows {
		r := row.Record
		name, known := nameOf(r, t.NameField)
		t.byRecord[r], row.Label = row, cmp.Or(td.OwnName(r), name)
		switch {
		case name == "":
			if known && t.NameField != DefName {
				d := td.ErrorAt(r, diag.NoName, "this %s has no %s", t.Noun, cmp.Or(t.NameField, "Name"))
				if f, ok := r.Field("Name"); ok && t.NameField == "" && f.Type.Kind() != tgparse.String {
					d = d.WithNote(f.Span(), "this Name is %s and not a string; the option NameField chooses another field", f.Type)
				} else if td.OwnName(r) == "" {
					d = report.WithHint(d, `allow rows without one with: def : TableOptions<%s> { let NameField = "NAME"; }`, t.Name)
				}
				b.Add(d)
			}
		case t.byName[name] != nil:
			row.Name, row.Label, repeats = name, "", append(repeats, row)
		case b.isStableName(r, name):
			row.Name, t.byName[name] = name, row
		default:
			row.Label = ""
		}
	}
	for _, row := range repeats {
		d := usedTwice(row.Name, row.Record, t.byName[row.Name].Record)
		if len(repeats) > mostShown {
			d.Message += fmt.Sprintf(" (and %d more names repeat)", len(repeats)-1)
			b.Add(report.WithHint(d, `name the rows by their defs with: def : TableOptions<%s> { let NameField = "NAME"; }`, t.Name))
			break
		}
		b.Add(d)
	}
}

// isStableName reports whether r may go by name, which it may not if that holds the evaluator's number for it.
func (b *builder) isStableName(r *tgparse.Record, name string) bool {
	_, why := b.fromText(name, &Type{Kind: String})
	if why != nil {
		b.Add(td.ErrorAt(r, diag.NoName, "this def needs a name: it goes by one that was made up, and that any edit may change"))
	}
	return why == nil
}

// usedTwice returns the error for a name that two defs have, at the later one.
func usedTwice(name string, r, first *tgparse.Record) diag.Diagnostic {
	if r.Span().Compare(first.Span()) < 0 {
		r, first = first, r
	}
	return td.ErrorAt(r, diag.DuplicateName, "the name '%s' is used twice", name).WithNote(first.Span(), "it is first used here")
}

// processorColumns finds the columns: the fields of the row class, then those of the table's body.
func (b *builder) processorColumns(t *Table, d *declaration) {
	body := slices.DeleteFunc(d.record.Fields(), func(f tgparse.Field) bool { return f.Name == d.classField() })
	notColumns := map[string]bool{cmp.Or(t.NameField, "Name"): true, featuresField: t.HasFeatures, tuneField: t.HasTuneFeatures}
	if f, ok := d.class.Field(featuresField); ok && len(f.Type.Elem().Classes()) == 0 {
		notColumns[featuresField] = false
	}
	if r := d.tableOptions["Columns"]; r != nil {
		names := slices.DeleteFunc(b.Settings(r, "Columns"), func(name Setting) bool {
			return notColumns[name.Text] && name.Text != DefName || slices.ContainsFunc(body, func(f tgparse.Field) bool { return f.Name == name.Text })
		})
		b.addNamedColumns(&t.Layout, d, b.Records.DerivedFrom(d.class.Name()), names)
	} else {
		for _, f := range d.class.Fields() {
			if !notColumns[f.Name] && (f.Name == "Name" || !b.isProcessorField(d.class, f.Name)) {
				t.addColumn(d.newColumn(f))
			}
		}
	}
	for _, f := range body {
		if first := t.Column(f.Name); first != nil {
			b.Add(diag.Errorf(f.Span(), diag.DuplicateColumn, "table '%s' has the column '%s' already", t.Name, f.Name).
				WithNote(first.Span, "it is a field of class '%s'", d.class.Name()))
			continue
		}
		c := d.newColumn(f)
		c.inBody = true
		t.addColumn(c)
	}
	b.finishColumns(&t.Layout, d)
	b.readDefaults(t)
}

func (b *builder) readDefaults(t *Table) {
	inClass := map[string]bool{}
	for _, f := range t.class.Fields() {
		inClass[f.Name] = true
	}
	for _, c := range t.Columns {
		// A class's default need not be a constant, and each row that takes it is checked.
		if c.DerivedFrom != "" || c.Field.Value.IsUnset() || !c.inBody && !inClass[c.Name] {
			continue
		}
		var why *misfit
		if c.Default, why = b.convert(c.Field.Value, &c.Type); why == nil || why == reported || !c.inBody && !why.outOfRange {
			continue
		}
		b.problems.add(c, &problem{code: why.code, ofDefault: !c.inBody, describe: func() diag.Diagnostic {
			return c.withCure(diag.Errorf(c.Field.SetAt(), why.code, "column '%s' cannot hold its default: %s", c.Name, why.reason), why)
		}})
	}
}

// isProcessorField reports whether class has the field from Processor, whose fields are no columns unless asked for.
func (b *builder) isProcessorField(class *tgparse.Class, name string) bool {
	if !class.IsA("Processor") {
		return false
	}
	_, ok := b.Records.Class("Processor").Field(name)
	return ok
}
