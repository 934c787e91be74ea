package model

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A role says what one run does with a declaration. Place and declarations
// decide it, and never the text of a file.
type role uint8

const (
	// ignored is for what is not built, unless a column needs it as its enum or struct.
	ignored role = iota
	// written is for what the output holds.
	written
	// imported is for a table that another run writes into its GoPackage. Columns may refer to it.
	imported
	// checked is for what is built only to find its mistakes.
	checked
	// referable is for a table that was not chosen. It only gets its rows, to which an imported table may refer.
	referable
)

// chooseRoles gives each declaration its role.
func (b *builder) chooseRoles() {
	if len(b.Tables) > 0 {
		b.chooseByName()
	} else {
		b.chooseByPlace()
	}
}

func (b *builder) chooseByName() {
	for _, d := range b.declared {
		switch {
		case d.goPackage().IsGiven():
			d.role = imported
		case d.form.traits.has(namedRows):
			d.role = referable
		}
	}
	for _, name := range b.Tables {
		for _, d := range b.named[name] {
			d.role = written
		}
		if len(b.named[name]) == 0 {
			d := diag.Errorf(diag.Span{}, diag.UnknownTable, "no table or enum is named '%s'", name)
			b.AddMissing(d.WithSuggestion(report.Nearest(name, b.declared, (*declaration).String)))
		}
	}
}

func (b *builder) chooseByPlace() {
	inRoot := slices.DeleteFunc(slices.Clone(b.declared), func(d *declaration) bool {
		return d.form.makes != aTable || d.file != b.root
	})
	for _, d := range b.declared {
		if d.goPackage().IsGiven() && !b.isInRootsPackage(d, inRoot) {
			d.role = imported
		}
	}
	foreign, llvmsClasses := b.foreignFiles(), b.usesLLVMsClasses()
	isUsers := func(r *tgparse.Record) bool { return !td.FileOf(r).Library }
	for _, d := range b.declared {
		switch {
		case d.role == imported:
		case slices.ContainsFunc(d.lookupDefs, isUsers):
			d.role = written
		case d.file.BuiltIn:
			d.role = ignored
		case d.form.isLLVMs && llvmsClasses && (d.file.Library || b.isVendoredTarget(d.file)):
			d.role = ignored
			b.warnIfUsers(d)
		case d.file.UnderRoot && !foreign[d.file]:
			d.role = written
		default:
			d.role = checked
		}
	}
}

// isVendoredTarget reports whether a file is part of one of LLVM's own targets, of which the root file is not.
func (b *builder) isVendoredTarget(f *diag.File) bool {
	return b.target.Holds(f) && !b.target.Holds(b.root)
}

// warnIfUsers warns of a table that is passed over in an -I directory of the user's project, if LLVM is not there too.
func (b *builder) warnIfUsers(d *declaration) {
	class := b.Records.Class(cmp.Or(d.form.class, "SearchableTable"))
	if !d.file.UnderRoot || class.Span().File.UnderRoot || b.target.Holds(d.file) {
		return
	}
	warning := report.Warningf(d.Span, diag.SkippedTable,
		"'%s' is left out, since it is declared with LLVM's classes in an -I directory", d.Name)
	b.Add(report.WithHint(warning, "name each table that you want with --table, or include this file without that -I"))
}

// isInRootsPackage reports whether this run writes d, which has a GoPackage. inRoot is the tables of the root file.
func (b *builder) isInRootsPackage(d *declaration, inRoot []*declaration) bool {
	if !d.file.UnderRoot {
		return false
	}
	if d.file == b.root || len(inRoot) == 0 {
		return true
	}
	for _, table := range inRoot {
		if table.goPackage().IsGiven() {
			return table.goPackage().Text == d.goPackage().Text
		}
	}
	return paths.Real(filepath.Dir(d.file.Name)) == paths.Real(filepath.Dir(b.root.Name))
}

// foreignFiles returns the included files that declare a table of another package.
// What else they declare is that package's.
func (b *builder) foreignFiles() map[*diag.File]bool {
	files := map[*diag.File]bool{}
	for _, d := range b.withRole(imported) {
		files[d.file] = d.file != b.root
	}
	return files
}

// usesLLVMsClasses reports whether GenericTable and its fellows are LLVM's own, and
// not those of tblgo/SearchableTable.td.
func (b *builder) usesLLVMsClasses() bool {
	class := b.Records.Class("GenericTable")
	return class == nil || !class.IsA(tableOfColumns)
}

// warnOfUnwritten tells of what the user may have expected in the output.
func (b *builder) warnOfUnwritten() {
	foreign := b.foreignFiles()
	for _, d := range b.withRole(checked) {
		cameAlong := d.enum != nil
		if cameAlong || d.form.makes == aStruct || foreign[d.file] && !d.form.traits.has(namedRows) {
			continue
		}
		where := "outside the directory of the root file"
		if foreign[d.file] {
			where = "beside a table of another package"
		}
		warning := report.Warningf(d.Span, diag.SkippedTable, "'%s' is left out, since it is declared %s", d.Name, where)
		warning = report.WithHint(warning, "name each table that you want with --table")
		if d.form.traits.has(namedRows) {
			warning = report.WithHint(warning, "if it is generated in another package, give it a GoPackage")
		}
		b.Add(warning)
	}
}
