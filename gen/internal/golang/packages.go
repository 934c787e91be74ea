package golang

import (
	"path"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/mod/module"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// nameImported gives a table that another run writes the names that it has there, behind its package.
func (p *planner) nameImported(t *model.Table) {
	names := &tableNames{table: t, api: map[string]string{}, isImported: true}
	p.tables[t] = names
	// The other run declares these names, so they go into a plan of their own.
	other := &planner{Plan: &Plan{}, Report: p.Report, owner: t.Name}
	other.readRenames(p.model.Renames, func(r model.Rename) bool { return !r.InRoot || t.InRoot })
	other.nameConstants(t, names)
	if t.GoPackage.Text == p.model.GoPackage.Text || !p.isImportPath(t.GoPackage) {
		return
	}
	qualifier := p.importPackage(t.GoPackage) + "."
	for role, name := range names.api {
		names.api[role] = qualifier + name
	}
	for _, constants := range [][]string{names.rows, names.features} {
		for i, constant := range constants {
			constants[i] = prefixed(qualifier, constant)
		}
	}
}

// isImportPath reports whether a GoPackage is one. If not, that is an error.
func (p *planner) isImportPath(given model.Setting) bool {
	if module.CheckImportPath(given.Text) != nil {
		p.Add(diag.Errorf(given.Span, diag.BadOption, "GoPackage is %q, want an import path", given.Text))
		return false
	}
	return true
}

// importPackage returns the name under which the file imports a table's package. The
// path does not settle the package's own name, so the import gives it one.
func (p *planner) importPackage(given model.Setting) string {
	isOdd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	unversioned, _, _ := module.SplitPathVersion(given.Text)
	letters := strings.Join(strings.FieldsFunc(strings.ToLower(path.Base(unversioned)), isOdd), "")
	base := strings.TrimLeftFunc(letters, unicode.IsDigit) + "pkg"
	name := base
	for n := 2; p.imports[name].path != "" && p.imports[name].path != given.Text; n++ {
		name = base + strconv.Itoa(n)
	}
	p.imports[name] = goImport{name: name, path: given.Text, span: given.Span}
	return name
}

// CheckPackage reports what keeps the tables from being written into the package with
// the given import path. If that is empty, they need only agree with each other.
func (p *Plan) CheckPackage(importPath string) diag.List {
	own := p.model.GoPackage
	for _, t := range p.model.Tables {
		if t.GoPackage.IsGiven() && t.GoPackage.Text != own.Text {
			d := diag.Errorf(t.GoPackage.Span, diag.BadOption, "one run writes one package, and this is a second")
			d = d.WithNote(own.Span, "the first is given here")
			return diag.List{report.WithHint(d, "choose the tables of one with --table")}
		}
	}
	const hint = "if the root file's tables are of the output's package, give them: let GoPackage = %q;"
	if importPath != "" && own.IsGiven() && own.Text != importPath {
		d := diag.Errorf(own.Span, diag.BadOption, "this table is of package %q, but the output is in %q", own.Text, importPath)
		return diag.List{report.WithHint(d, hint, importPath)}
	}
	for _, t := range p.model.Imported {
		if t.GoPackage.Text == importPath && !own.IsGiven() {
			d := diag.Errorf(t.GoPackage.Span, diag.BadOption, "the output is in this package too, and would import itself")
			return diag.List{report.WithHint(d, hint, importPath)}
		}
	}
	return nil
}
