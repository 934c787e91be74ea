package model

import (
	"maps"
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// findImports gives m its GoPackage and the tables of other runs that it refers to.
func (b *builder) findImports(m *Model) {
	b.findPackage(m)
	layouts := make([]*Layout, 0, len(m.Structs))
	for _, s := range m.Structs {
		layouts = append(layouts, &s.Layout)
	}
	for _, t := range referredTables(m.Tables, layouts) {
		if t.declaration.role == imported {
			m.Imported = append(m.Imported, t)
			b.checkImportCycle(m, t)
		}
	}
	if len(b.Tables) > 0 {
		return
	}
	for _, d := range b.withRole(imported) {
		b.checkRootAddsNothing(d)
	}
}

// findPackage checks that the tables of m agree on their GoPackage.
func (b *builder) findPackage(m *Model) {
	var first *Table
	for _, t := range m.Tables {
		switch {
		case !t.GoPackage.IsGiven():
		case first == nil:
			first = t
			m.GoPackage = t.GoPackage
		case t.GoPackage.Text != first.GoPackage.Text:
			d := diag.Errorf(t.GoPackage.Span, diag.BadOption,
				"tables '%s' and '%s' are of different packages, and one run writes one package", t.Name, first.Name)
			d = d.WithNote(first.GoPackage.Span, "the other package is given here")
			b.Add(report.WithHint(d, "choose the tables of one with --table"))
		}
	}
}

// referredTables returns the tables that the columns and operands of the given ones refer to, each once.
// It also looks within their structs, and within the further layouts.
func referredTables(tables []*Table, layouts []*Layout) []*Table {
	var found []*Table
	seenTable, seenStruct := map[*Table]bool{nil: true}, map[*Struct]bool{nil: true}
	note := func(t *Table) {
		if !seenTable[t] {
			seenTable[t] = true
			found = append(found, t)
		}
	}
	for _, t := range tables {
		layouts = append(layouts, &t.Layout)
		for _, name := range slices.Sorted(maps.Keys(t.OperandTypes)) {
			note(t.OperandTypes[name])
		}
	}
	for i := 0; i < len(layouts); i++ {
		for _, c := range layouts[i].Columns {
			leaf := c.Type.Leaf()
			note(leaf.Table)
			if !seenStruct[leaf.Struct] {
				seenStruct[leaf.Struct] = true
				layouts = append(layouts, &leaf.Struct.Layout)
			}
		}
	}
	return found
}

// checkImportCycle reports if the package of an imported table would come to import that of m.
func (b *builder) checkImportCycle(m *Model, imported *Table) {
	if !m.GoPackage.IsGiven() || imported.GoPackage.Text == m.GoPackage.Text {
		return
	}
	reached := map[string]bool{imported.GoPackage.Text: true}
	for queue := []string{imported.GoPackage.Text}; len(queue) > 0; queue = queue[1:] {
		for _, t := range referredTables(b.tablesOfPackage(queue[0]), nil) {
			path := t.GoPackage.Text
			if path == m.GoPackage.Text {
				d := diag.Errorf(m.GoPackage.Span, diag.BadOption,
					"packages %q and %q would import each other, which Go refuses", path, imported.GoPackage.Text)
				d = d.WithNote(imported.Span, "this package refers to table '%s'", imported.Name)
				b.Add(d.WithNote(t.Span, "and that one refers to table '%s'", t.Name))
				return
			}
			if path != "" && !reached[path] {
				reached[path] = true
				queue = append(queue, path)
			}
		}
	}
}

func (b *builder) tablesOfPackage(path string) []*Table {
	return slices.DeleteFunc(slices.Clone(b.built.Tables), func(t *Table) bool { return t.GoPackage.Text != path })
}

// checkRootAddsNothing reports a row or look-up that the root file adds to a table of another
// package. The run that writes the table does not read this file, so Go would lack it.
func (b *builder) checkRootAddsNothing(d *declaration) {
	complain := func(what string, r *tgparse.Record) {
		found := td.ErrorAt(r, diag.BadOption,
			"this file cannot add %s to table '%s', which another run writes", what, d.Name)
		b.Add(found.WithNote(d.goPackage().Span, "its package is given here"))
	}
	for _, r := range d.lookupDefs {
		if td.FileOf(r) == b.root {
			complain("a look-up", r)
		}
	}
	if d.table == nil {
		return
	}
	for _, row := range d.table.Rows {
		if td.FileOf(row.Record) == b.root {
			complain("a row", row.Record)
			return
		}
	}
}
