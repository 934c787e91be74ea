package golang

// The generated file shares its package with the user's files. A name that both
// declare is an error, but for that of an import, which can be given another.

import (
	"go/doc"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/gopackage"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// SourceBeside is Source for a package whose other files declare the given names.
// If the file would not compile there, the error is a [diag.List].
func (p *Plan) SourceBeside(pkg string, others []gopackage.Declaration) ([]byte, error) {
	placed := *p
	placed.taken = map[string]gopackage.Declaration{}
	for _, other := range others {
		if !other.Conditional || p.constraint == "" { // or else they may be variants, of which a build takes one
			placed.taken[other.Name] = other
		}
	}
	source, err := placed.Source(pkg)
	if err != nil || len(placed.taken) == 0 {
		return source, err
	}
	found := slices.Concat(placed.declaredTwice(source), placed.importsTaken(), placed.predeclaredHidden(source))
	if len(found) > 0 {
		return nil, found
	}
	return source, nil
}

// declaredTwice reports the names of the source that another file declares too.
func (p *Plan) declaredTwice(source []byte) (found diag.List) {
	reported := map[*diag.File]bool{}
	for _, declared := range gopackage.Names(gopackage.Outline(source)) {
		other, taken := p.taken[declared.Name]
		// Two outputs clash in whole tables, and the members of a type clash with the type.
		typ, _, isMember := strings.Cut(declared.Name, ".")
		_, typeTaken := p.taken[typ]
		if !taken || other.Generated && reported[other.File] || isMember && typeTaken {
			continue
		}
		reported[other.File] = true
		d := diag.Errorf(other.Span(), diag.GoNameClash, "the generated code declares %s too", other.Name)
		i := slices.IndexFunc(p.names, func(n name) bool { return n.qualified() == other.Name })
		if i >= 0 {
			d = diag.Errorf(p.names[i].span, diag.GoNameClash, "%s is %s in Go, which %s declares too",
				p.names[i].describe(), other.Name, other.File.Name).WithNote(other.Span(), "it is declared here")
		}
		hint := "rename one of the two"
		if other.Generated {
			hint = "write the tables that share it in one run, or rename it; if that file is stale, delete it"
		}
		found = append(found, report.WithHint(d, "%s", hint))
	}
	return found
}

// importsTaken reports the imports that users' code refers to by a name which the package declares.
func (p *Plan) importsTaken() (found diag.List) {
	for _, name := range slices.Sorted(maps.Keys(p.imports)) {
		if other, taken := p.taken[name]; taken {
			d := diag.Errorf(other.Span(), diag.GoNameClash, "a column needs the name %s for the package %q",
				name, p.imports[name].path)
			found = append(found, report.WithHint(d, "rename this, or give the import another name in GoImports"))
		}
	}
	return found
}

// predeclaredHidden reports the names such as len and error that the source uses, and the package declares anew.
func (p *Plan) predeclaredHidden(source []byte) (found diag.List) {
	hidden := map[string]bool{}
	for name, other := range p.taken {
		// Many packages have a min and a max from before Go had them, which serve as well.
		standsIn := (name == "min" || name == "max") && other.TakesInts
		if doc.IsPredeclared(name) && !standsIn {
			hidden[name] = true
		}
	}
	if len(hidden) == 0 {
		return nil
	}
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, 0)
	for _, use := range file.Unresolved {
		if hidden[use.Name] {
			delete(hidden, use.Name)
			d := diag.Errorf(p.taken[use.Name].Span(), diag.GoNameClash,
				"this hides Go's own %s, which the generated code uses", use.Name)
			found = append(found, report.WithHint(d, "rename it"))
		}
	}
	return found
}
