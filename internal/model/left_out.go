package model

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A value reaches a column by its name. This file warns of values that reach none, where
// the user did not choose the columns, or where the name is one slip away from a column's.

// checkLeftOutFields looks for such values in every table that was built.
func (b *builder) checkLeftOutFields() {
	for _, t := range b.built.Tables {
		// An unused column has an error, which names the slip if there is one.
		if t.has(allFields) && !slices.ContainsFunc(t.Columns, t.isUnused) {
			b.checkRowFields(t)
			b.checkFeatureColumns(t)
		}
	}
}

// keepsAllFields reports whether the user chose no columns, and so expects every field of a record.
func (d *declaration) keepsAllFields() bool { return !d.options.Has("Columns") }

// checkRowFields warns once of each field that a row has, but neither its class nor the table.
// The records of LLVM's own targets are taken as they are.
func (b *builder) checkRowFields(t *Table) {
	d := t.declaration
	settled := map[string]bool{t.nameField(): true}
	for _, f := range d.class.Fields() {
		settled[f.Name] = true
	}
	if processor := b.Records.Class("Processor"); processor != nil && t.has(processorConventions) {
		for _, f := range processor.Fields() {
			settled[f.Name] = true
		}
	}
	const mostWarnings = 8 // one option settles them all
	warnings := 0
	for _, row := range t.Rows {
		file := td.FileOf(row.Record)
		if file != b.root && b.target.Holds(file) || file.Library && !d.keepsAllFields() {
			continue
		}
		for _, name := range row.Record.FieldNames() {
			if settled[name] {
				continue
			}
			if t.Column(name) != nil || t.listsFeaturesIn(name) {
				settled[name] = true
				continue
			}
			if b.isKeptElsewhere(row.Record, name) {
				continue
			}
			settled[name] = true
			if b.warnOfRowField(row, name) {
				warnings++
			}
			if warnings == mostWarnings {
				return
			}
		}
	}
}

// isKeptElsewhere reports whether some table has r as a row, and the field as a column.
func (b *builder) isKeptElsewhere(r *tgparse.Record, field string) bool {
	return slices.ContainsFunc(b.built.Tables, func(t *Table) bool {
		return t.Column(field) != nil && r.IsA(t.class().Name())
	})
}

// warnOfRowField reports whether it gave a warning for a field that the row's table lacks.
func (b *builder) warnOfRowField(row *Row, name string) bool {
	t := row.table
	f, _ := row.Record.Field(name)
	near := t.columnNear(name)
	switch {
	case near != "" && !row.setsItself(t.Column(near)): // else it did not mean to give that column another value
		d := report.Warningf(f.Span(), diag.NearColumn,
			"table '%s' leaves out the field '%s', since it has no such column", t.Name, name)
		b.Add(d.WithSuggestion(near))
	case t.declaration.keepsAllFields():
		b.Add(t.declaration.leftOutWarning(row.Record, f))
	default:
		return false
	}
	return true
}

// leftOutWarning says that d drops a field of r.
func (d *declaration) leftOutWarning(r *tgparse.Record, f tgparse.Field) diag.Diagnostic {
	warning := report.Warningf(f.Span(), diag.LeftOutField,
		"%s leaves out the field '%s' of %s, since class '%s' lacks it", d.called(), f.Name, td.Called(r), d.class.Name())
	if d.record.IsA("TableSettings") {
		return report.WithHint(warning,
			"choose the fields, which may be those of any record, in the body of '%s': let Columns = [...];", d.Name)
	}
	return report.WithHint(warning,
		"choose the fields, which may be those of any record, with: def : TableOptions<%s> { let Columns = [...]; }", d.Name)
}

// setsItself reports whether the row's def has a value for c that is not just the declaration's.
func (r *Row) setsItself(c *Column) bool {
	f, ok := r.Record.Field(c.Name)
	return ok && (c.inBody || len(f.History()) > 1)
}

// checkFeatureColumns warns of each of the user's features whose FieldName just misses a column.
// Most that name no column are right not to.
func (b *builder) checkFeatureColumns(t *Table) {
	for _, f := range t.Features {
		name := f.columnName()
		if td.FileOf(f.Record).Library || hasField(t.class(), name) {
			continue
		}
		if near := t.columnNear(name); near != "" {
			d := report.Warningf(td.SetAt(f.Record, "FieldName"), diag.NearColumn,
				"feature '%s' sets nothing, since table '%s' has no column '%s'", f, t.Name, name)
			b.Add(report.Suggest(d, name, near))
		}
	}
}

// columnNear returns the column that name is a slip for, or "". Names that
// differ in their digits, as HasAVX and HasAVX2 do, are not slips.
func (l *Layout) columnNear(name string) string {
	if l.Column(name) != nil || len(name) < 3 {
		return ""
	}
	digits := func(s string) string {
		return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsDigit(r) }), " ")
	}
	columnNames := func(yield func(string) bool) {
		for _, c := range l.Columns {
			if !yield(c.Name) {
				return
			}
		}
	}
	near := spell.Within(name, columnNames, 1+len(name)/16)
	if digits(near) != digits(name) {
		return ""
	}
	return near
}
