package model

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// findImports gives m its GoPackage and the tables of other runs that it refers to.
func (b *builder) findImports(m *Model) {
	for _, t := range m.Tables {
		m.GoPackage = cmp.Or(m.GoPackage, t.GoPackage)
	}
	layouts := make([]*Layout, 0, len(m.Structs))
	for _, s := range m.Structs {
		layouts = append(layouts, &s.Layout)
	}
	for _, t := range referredTables(m.Tables, layouts) {
		if t.declaration.role == imported {
			m.Imported = append(m.Imported, t)
		}
	}
	checkedPackages := map[string]bool{"": true}
	for _, t := range m.Tables {
		if !checkedPackages[t.GoPackage.Text] {
			checkedPackages[t.GoPackage.Text] = true
			b.checkImportCycle(t.GoPackage)
		}
	}
	if len(b.Tables) > 0 {
		return
	}
	for _, d := range b.withRole(imported) {
		b.checkRunAddsNothing(d)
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

// checkImportCycle reports if a package would come to import itself through others.
func (b *builder) checkImportCycle(start Setting) {
	reached := map[string]bool{"": true, start.Text: true}
	for queue := []string{start.Text}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, t := range referredTables(b.tablesOfPackage(from), nil) {
			path := t.GoPackage.Text
			if path == start.Text && from != start.Text {
				d := diag.Errorf(start.Span, diag.BadOption,
					"packages %q and %q would import each other, which Go refuses", path, from)
				b.Add(d.WithNote(t.Span, "a column of the other refers to table '%s'", t.Name))
				return
			}
			if !reached[path] {
				reached[path] = true
				queue = append(queue, path)
			}
		}
	}
}

func (b *builder) tablesOfPackage(path string) []*Table {
	return slices.DeleteFunc(slices.Clone(b.built.Tables), func(t *Table) bool { return t.GoPackage.Text != path })
}

// checkRunAddsNothing reports what this run's own files add to a table of another package.
// The run that writes the table does not read those files, so its Go would lack that.
func (b *builder) checkRunAddsNothing(d *declaration) {
	complain := func(what string, defs []*tgparse.Record) {
		i := slices.IndexFunc(defs, func(r *tgparse.Record) bool { return b.isOnlyInThisRun(td.FileOf(r), d) })
		if i < 0 {
			return
		}
		found := td.ErrorAt(defs[i], diag.BadOption,
			"this file cannot add %s to table '%s', which another run writes", what, d.Name)
		b.Add(found.WithNote(d.goPackage().Span, "its package is given here"))
	}
	complain("a look-up", d.lookupDefs)
	// If these files say where the table is generated, they may also say how.
	if !b.isOnlyInThisRun(d.goPackage().Span.File, d) {
		complain("an option", slices.Concat(d.optionDefs, d.columnDefs))
	}
	if d.table != nil {
		complain("a row", b.Records.DerivedFrom(d.class.Name()))
	}
}

// isOnlyInThisRun reports whether a file is this run's, and not of the package of the imported table d.
func (b *builder) isOnlyInThisRun(f *diag.File, d *declaration) bool {
	if f == b.root || !f.UnderRoot || !d.file.UnderRoot {
		return f.UnderRoot
	}
	_, isBesideTable := paths.Below(paths.Real(filepath.Dir(d.file.Name)), paths.Real(f.Name))
	return !isBesideTable
}
