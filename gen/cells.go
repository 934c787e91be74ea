package gen

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// cells fills in every cell of a processor table.
func (b *builder) cells(t *Table) {
	for _, f := range t.Features {
		if f.Column = t.Column(text(f.Record, "FieldName")); f.Column != nil {
			f.Column.setters = append(f.Column.setters, b.featureCell(t, f))
		}
	}
	for _, row := range t.Rows {
		row.Cells = make([]Cell, len(t.Columns))
		for i, c := range t.Columns {
			row.Cells[i] = b.cell(row, c)
		}
	}
	for _, c := range t.Columns {
		hasField := func(row *Row) bool { _, ok := row.Record.Field(c.Name); return ok }
		if c.inBody && len(c.setters) == 0 && !slices.ContainsFunc(t.Rows, hasField) {
			b.reportUnusedColumn(t, c)
		}
	}
}

func (b *builder) featureCell(t *Table, f *Feature) Cell {
	c, raw := f.Column, f.Record.Value("Value")
	var value Value
	var err error
	if s, ok := raw.Text(); ok {
		value, err = b.parse(t, s, &c.Type)
	} else {
		value, err = t.convert(raw, &c.Type)
	}
	if err == nil {
		return Cell{Value: value, Source: FromFeature, Feature: f}
	}
	d := errorAt(f.Record, "bad-value", "column '%s' cannot hold the value %s of feature '%s': %v", c.Name, clip(raw.String()), f, err).
		WithNote(c.Field.Span(), "the column is declared here, as %s", c.Type.declared)
	if raw.Kind() == tgparse.Invalid {
		b.reportMissing(d)
	} else {
		b.report(d)
	}
	return Cell{Source: FromMistake, Feature: f}
}

// cell returns the one value that the row's field and features give, or the default.
func (b *builder) cell(row *Row, c *Column) Cell {
	var sources []Cell // with distinct values
	switch v := row.Record.Value(c.Name); {
	case v.Kind() == tgparse.Invalid && !c.inBody:
		return Cell{Source: FromMistake}
	case c.Name == coveredField && c.Type.Kind == List && c.Type.Elem.Kind == RowRef && coversStranger(row):
		return Cell{Source: FromMistake} // checkGenerics reports it
	case v.Kind() != tgparse.Invalid && !v.IsUnset():
		field := b.fieldCell(row, c, v)
		if len(c.setters) == 0 || field.Source == FromMistake {
			return field
		}
		sources = append(sources, field)
	}
	for _, s := range c.setters {
		switch {
		case !row.Has(s.Feature):
		case s.Source == FromMistake:
			return Cell{Source: FromMistake}
		case !slices.ContainsFunc(sources, func(other Cell) bool { return other.Value.Equal(s.Value) }):
			sources = append(sources, s)
		}
	}
	switch {
	case len(sources) == 1:
		return sources[0]
	case len(sources) > 1 && c.options.combine == "max":
		return slices.MaxFunc(sources, func(x, y Cell) int { return x.Value.compare(y.Value) })
	case len(sources) > 1:
		b.reportConflict(row, c, sources)
		return Cell{Source: FromMistake}
	case !c.Optional && !c.inBody:
		b.reportMissing(errorAt(row.Record, "missing-value", "'%s' has no value for column '%s'", row.Name, c.Name).
			WithNote(c.Field.Span(), "the column is not optional, since it is declared with a value"))
		return Cell{Source: FromMistake}
	case !c.Optional && c.Default.Kind == Absent:
		return Cell{Source: FromMistake}
	}
	return Cell{Value: c.Default}
}

func (b *builder) reportConflict(row *Row, c *Column, sources []Cell) {
	values := make([]string, len(sources))
	for i, s := range sources {
		values[i] = clip(s.Value.String())
	}
	d := errorAt(row.Record, "column-conflict", "'%s' gets different values for %s: %s", row.Name, c.Name, series(values))
	for _, s := range sources {
		d.Notes = append(d.Notes, row.explain(c, s)...)
	}
	b.report(d)
}

func (b *builder) reportUnusedColumn(t *Table, c *Column) {
	var names []string
	for _, f := range t.Features {
		if f.Column == nil {
			names = append(names, text(f.Record, "FieldName"))
		}
	}
	for _, row := range t.Rows {
		for _, f := range row.Record.Fields() {
			if t.Column(f.Name) == nil {
				names = append(names, f.Name)
			}
		}
	}
	b.reportMissing(diag.Errorf(c.Field.Span(), "unused-column", "no processor has a field '%s', and no feature sets it", c.Name).
		WithSuggestion(nearest(c.Name, names, func(s string) string { return s })))
}

// Explain says where the row's value in column c comes from: one note for a
// field or the default, and for a feature the chain that brought it in as well.
func (r *Row) Explain(c *Column) []diag.Note { return r.explain(c, r.Cells[c.Index]) }

func (r *Row) explain(c *Column, cell Cell) []diag.Note {
	value := clip(cell.Value.String())
	switch cell.Source {
	case FromField:
		return []diag.Note{notef(setAt(r.Record, c.Name), "the field %s of '%s' is %s", c.Name, r.Name, value)}
	case FromFeature:
		f, at := cell.Feature, setAt(cell.Feature.Record, "Value")
		if at.Text() != f.Record.Value("Value").String() {
			at = f.Record.Span() // the value is computed, most likely in a class that many features share
		}
		return append(r.ExplainFeature(f), notef(at, "'%s' sets %s to %s", f, c.Name, value))
	case FromDefault:
		return []diag.Note{notef(c.Field.Span(), "nothing sets %s for '%s', and its default is %s", c.Name, r.Name, value)}
	}
	return nil
}
