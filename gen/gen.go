// Package gen turns TableGen records into checked tables, and tables into Go.
//
// [Check] reads the tables that a file declares into a [Model], and reports
// every mistake in them. [Model.Go] prints the model as one Go source file.
// Processor tables and LLVM's searchable tables are two builders of that model.
package gen

import (
	"path/filepath"
	"slices"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/spell"
)

// Options says which tables and enums to build.
type Options struct {
	// Tables names them. If it is empty, they are those declared in the root
	// file's directory. An enum that a column needs always comes along.
	Tables []string
}

// Check builds and checks the tables that recs declare.
//
// The list holds the diagnostics of loading and the mistakes in the tables, in
// source order. The model is never nil: after an error it holds what could be
// built, which is fit to show but not to print as Go.
func Check(recs *tgparse.Records, opts Options) (*Model, diag.List) {
	b := newBuilder(recs)
	declared := b.declarations()
	b.readOptions(declared)
	chosen := b.chooser(declared, opts.Tables)
	for _, d := range declared {
		if !chosen(d) {
			b.model.Others = append(b.model.Others, d.name)
			continue
		}
		b.building = d.name
		switch d.kind {
		case processorTable:
			b.processorTable(d)
		case genericTable, legacyTable:
			b.searchableTable(d, declared)
		case genericEnum, legacyEnum:
			b.enum(d)
		}
	}
	b.checkAliasTargets(declared)
	if len(opts.Tables) == 0 {
		b.checkRenames()
	}
	b.checkClashes()
	found := slices.Concat(recs.Diagnostics(), b.errs)
	found.Sort()
	b.model.failed = found.HasErrors()
	return b.model, found
}

type declarationKind uint8

const (
	processorTable declarationKind = iota
	genericTable
	genericEnum
	legacyTable
	legacyEnum
)

// A declaration is a table or enum that the input asks for.
type declaration struct {
	kind   declarationKind
	name   string
	span   diag.Span
	doc    string
	record *tgparse.Record // nil for the legacy kinds
	class  *tgparse.Class  // only for the legacy kinds
}

// declarations lists every table and enum of the input.
func (b *builder) declarations() []*declaration {
	var all []*declaration
	for kind, class := range []string{processorTable: "ProcessorTable", genericTable: "GenericTable", genericEnum: "GenericEnum"} {
		for _, r := range b.recs.DerivedFrom(class) {
			all = append(all, &declaration{kind: declarationKind(kind), name: r.Name(), span: r.Span(), doc: r.Doc(), record: r})
		}
	}
	if b.recs.Class("SearchableTable") == nil {
		return all
	}
	for c := range b.recs.Classes() {
		if bases := c.Superclasses(); len(bases) != 1 || bases[0].Name() != "SearchableTable" {
			continue
		}
		all = append(all, &declaration{kind: legacyTable, name: c.Name() + "sList", span: c.Span(), doc: c.Doc(), class: c})
		if f, _ := c.Field("EnumNameField"); f.Value.Kind() == tgparse.String {
			all = append(all, &declaration{kind: legacyEnum, name: c.Name() + "Values", span: c.Span(), class: c})
		}
	}
	return all
}

// answersTo reports whether users may call d by name.
func (d *declaration) answersTo(name string) bool {
	return name == d.name || d.class != nil && name == d.class.Name()
}

// chooser returns a test for the declarations that names ask for, or for the root's own.
func (b *builder) chooser(declared []*declaration, names []string) func(*declaration) bool {
	for _, name := range names {
		if !slices.ContainsFunc(declared, func(d *declaration) bool { return d.answersTo(name) }) {
			b.reportMissing(diag.Errorf(diag.Span{}, "unknown-table", "no table or enum is named '%s'", name).
				WithSuggestion(nearest(name, declared, func(d *declaration) string { return d.name })))
		}
	}
	isOwn := b.ownFiles()
	ownRecord := func(r *tgparse.Record) bool {
		if chain := r.Origin(); len(chain) > 0 {
			return isOwn(chain[len(chain)-1].Span.File)
		}
		return isOwn(r.Span().File)
	}
	return func(d *declaration) bool {
		switch {
		case len(names) > 0:
			return slices.ContainsFunc(names, d.answersTo)
		case d.record == nil:
			return isOwn(d.span.File)
		}
		return ownRecord(d.record) || slices.ContainsFunc(b.indexes[d.record], ownRecord)
	}
}

// ownFiles returns a test for lying in the root file's directory.
func (b *builder) ownFiles() func(*diag.File) bool {
	dirs := map[*diag.File]string{}
	dir := func(f *diag.File) string {
		if _, ok := dirs[f]; !ok {
			dirs[f] = filepath.Dir(f.Name)
			if abs, err := filepath.Abs(dirs[f]); err == nil {
				dirs[f] = abs
			}
		}
		return dirs[f]
	}
	return func(f *diag.File) bool { return f != nil && !f.BuiltIn && dir(f) == dir(b.recs.Files()[0]) }
}

// nearest returns the name among items that name was most likely meant to be.
func nearest[T any](name string, items []T, nameOf func(T) string) string {
	return spell.Nearest(name, func(yield func(string) bool) {
		for _, item := range items {
			if !yield(nameOf(item)) {
				return
			}
		}
	})
}
