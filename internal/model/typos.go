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

// Features and fields reach a column by its name, and most that name no column
// are right not to. So a slip shows only as a column that nothing sets, or as a
// name that is very close to a column's.

// checkNames looks for such slips in a ProcessorTable.
func (b *builder) checkNames(t *Table) {
	unused := false
	for _, c := range t.Columns {
		hasField := func(row *Row) bool { _, ok := row.Record.Field(c.Name); return ok }
		if c.inBody && len(c.setters) == 0 && !slices.ContainsFunc(t.Rows, hasField) {
			b.reportUnusedColumn(t, c)
			unused = true
		}
	}
	if unused || len(t.Columns) == 0 {
		return // the slip, if it is one, has its error
	}
	meant := map[string]string{}
	for _, f := range t.class.Fields() {
		meant[f.Name] = ""
	}
	columnMeant := func(name string) string {
		if _, ok := meant[name]; !ok {
			meant[name] = t.columnNear(name)
		}
		return meant[name]
	}
	for _, f := range t.Features {
		if name := td.Text(f.Record, "FieldName"); b.isOwn(f.Record) && columnMeant(name) != "" {
			d := report.Warningf(td.SetAt(f.Record, "FieldName"), diag.NearColumn, "feature '%s' sets nothing, since table '%s' has no column '%s'", f, t.Name, name)
			b.Add(report.Suggest(d, name, columnMeant(name)))
		}
	}
	for _, row := range t.Rows {
		if !b.isOwn(row.Record) {
			continue
		}
		for _, name := range row.Record.FieldNames() {
			// A row that gives the column a value did not mean to give it another.
			if near := columnMeant(name); near != "" && !row.setsItself(t.Column(near)) {
				f, _ := row.Record.Field(name)
				b.Add(report.Warningf(f.Span(), diag.NearColumn, "table '%s' leaves out the field '%s', since it has no such column", t.Name, name).WithSuggestion(near))
			}
		}
	}
}

// setsItself reports whether the row's def has a value for c that is not just the declaration's.
func (r *Row) setsItself(c *Column) bool {
	f, ok := r.Record.Field(c.Name)
	return ok && (c.inBody || len(f.History()) > 1)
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
	near := spell.Within(name, func(yield func(string) bool) {
		for _, c := range l.Columns {
			if !yield(c.Name) {
				return
			}
		}
	}, 1+len(name)/16)
	if digits(near) != digits(name) {
		return ""
	}
	return near
}

func (b *builder) reportUnusedColumn(t *Table, c *Column) {
	var names []string
	if b.MaySearch() {
		for _, f := range t.Features {
			names = append(names, td.Text(f.Record, "FieldName"))
		}
		for _, row := range t.Rows {
			names = append(names, row.Record.FieldNames()...)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return t.Column(name) != nil })
	b.AddMissing(diag.Errorf(c.Span, diag.UnusedColumn, "no %s has a field '%s', and no feature sets it", t.Noun, c.Name).
		WithSuggestion(spell.Nearest(c.Name, slices.Values(names))))
}

// checkTypeOfNames warns of a TypeOf_ field that misses a column which has none.
func (b *builder) checkTypeOfNames(t *Table, table *tgparse.Record) {
	const prefix = "TypeOf_"
	for _, field := range table.FieldNames() {
		name, ok := strings.CutPrefix(field, prefix)
		if !ok || t.Column(name) != nil {
			continue
		}
		untyped := slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool { _, typed := table.Field(prefix + c.Name); return typed })
		if near := report.Nearest(name, untyped, func(c *Column) string { return c.Name }); near != "" {
			f, _ := table.Field(field)
			b.Add(report.Warningf(f.Span(), diag.NearColumn, "table '%s' has no column '%s' for this type", t.Name, name).WithSuggestion(prefix + near))
		}
	}
}
