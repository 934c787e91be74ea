package model

import (
	"slices"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// processorColumns adds the columns of a ProcessorTable: the fields of the row class, then those of the table's body.
func (b *builder) processorColumns(t *Table) bool {
	d := t.declaration
	body := slices.DeleteFunc(d.record.Fields(), func(f tgparse.Field) bool { return f.Name == d.form.classField })
	b.addClassColumns(&t.Layout, d, func(field string) bool {
		// The columns of the body always stay, so it does no harm to ask for one.
		wasAskedFor := d.options.Has("Columns") || !hasField(d.class, field)
		if wasAskedFor && slices.ContainsFunc(body, func(f tgparse.Field) bool { return f.Name == field }) {
			return true
		}
		return field == t.nameField() || t.listsFeaturesIn(field)
	})
	for _, f := range body {
		if first := t.Column(f.Name); first != nil {
			found := diag.Errorf(f.Span(), diag.DuplicateColumn, "table '%s' has the column '%s' already", t.Name, f.Name)
			b.Add(found.WithNote(first.Span, "it is a field of class '%s'", d.class.Name()))
			continue
		}
		c := d.newColumn(f)
		c.inBody = true
		t.addColumn(c)
	}
	return true
}

// listsFeaturesIn reports whether the rows' field of that name is read as features.
func (t *Table) listsFeaturesIn(field string) bool {
	switch field {
	case featuresField:
		f, inClass := t.class().Field(field)
		return t.HasFeatures && (!inClass || len(f.Type.Elem().Classes()) > 0)
	case tuneField:
		return t.HasTuneFeatures
	}
	return false
}

// keepsOnlyOnRequest reports whether a field is no column of d unless Columns lists it.
// That is so for what a processor has from LLVM's class Processor, other than its Name.
func (d *declaration) keepsOnlyOnRequest(f tgparse.Field) bool {
	if !d.form.traits.has(processorConventions) || f.Name == "Name" {
		return false
	}
	return slices.ContainsFunc(append(d.class.Superclasses(), d.class), func(c *tgparse.Class) bool {
		return c.Name() == "Processor" && hasField(c, f.Name)
	})
}

// allRowsAre reports whether every row that t has derives from the classes.
func (t *Table) allRowsAre(classes []*tgparse.Class) bool {
	for _, c := range classes {
		if t.class().IsA(c.Name()) {
			continue
		}
		// Only a class that is mixed into processors leaves it to the rows.
		isMixedIn := !c.IsA(t.class().Name()) && !t.class().IsA("Processor")
		if !isMixedIn || slices.ContainsFunc(t.Rows, func(row *Row) bool { return !row.Record.IsA(c.Name()) }) {
			return false
		}
	}
	return true
}

// checkBodyColumns reports each column of the table's body that neither a row nor a feature sets.
func (b *builder) checkBodyColumns(t *Table) {
	for _, c := range t.Columns {
		if t.isUnused(c) {
			d := diag.Errorf(c.Span, diag.UnusedColumn, "no %s has a field '%s', and no feature sets it", t.Noun, c.Name)
			b.AddMissing(d.WithSuggestion(spell.Nearest(c.Name, slices.Values(b.namesWithoutColumn(t)))))
		}
	}
}

func (t *Table) isUnused(c *Column) bool {
	return c.inBody && len(c.setters) == 0 && !slices.ContainsFunc(t.Rows, func(row *Row) bool {
		_, hasField := row.Record.Field(c.Name)
		return hasField
	})
}

// namesWithoutColumn returns the names by which features and rows might have meant to reach a column.
func (b *builder) namesWithoutColumn(t *Table) []string {
	if !b.MaySearch() {
		return nil
	}
	var names []string
	for _, f := range t.Features {
		names = append(names, f.columnName())
	}
	for _, row := range t.Rows {
		names = append(names, row.Record.FieldNames()...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return t.Column(name) != nil })
}
