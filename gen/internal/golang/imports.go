package golang

import (
	"go/ast"
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A goImport is a line of the import declaration. Its name may be empty.
type goImport struct {
	name, path string
	span       diag.Span
}

// ownImports lists the packages that generated code uses by itself.
var ownImports = []string{
	"database/sql/driver", "encoding/binary", "encoding/hex", "errors", "iter", "math/bits",
	"slices", "sort", "strconv", "strings",
}

// impliedImports lists the packages that users' code may refer to without GoImports.
var impliedImports = []string{
	"encoding/binary", "encoding/hex", "errors", "iter", "math/bits", "slices", "sort", "strconv", "strings", "time",
}

func (i goImport) isStandard() bool {
	first, _, _ := strings.Cut(i.path, "/")
	return !strings.Contains(first, ".")
}

// knownAs returns the name that code has for the package. Outside the standard
// library, the path gives only the usual name.
func (i goImport) knownAs() string {
	if i.name != "" {
		return i.name
	}
	prefix, _, _ := module.SplitPathVersion(i.path)
	name := strings.TrimPrefix(path.Base(prefix), "go-")
	if end := strings.IndexAny(name, "-.~+"); end >= 0 {
		return name[:end]
	}
	return name
}

// addQualifiers adds each name that stands before a dot, unless a parameter or variable hides it.
func addQualifiers(qualifiers map[string]bool, tree ast.Expr) {
	ast.Inspect(tree, func(n ast.Node) bool {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if id, ok := selector.X.(*ast.Ident); ok && id.Obj == nil {
				qualifiers[id.Name] = true
			}
		}
		return true
	})
}

// chooseImports keeps those of the GoImports that users' code refers to. Go
// refuses one that is not used, as happens when the last row that used it is deleted.
// It reports whether the name of every package is known.
func (p *planner) chooseImports(qualifiers map[string]bool) (allKnown bool) {
	var unsure []goImport
	for _, c := range p.columns() {
		for _, entry := range c.GoImports {
			i, ok := p.parseImport(c, entry)
			name := i.knownAs()
			switch first, taken := p.imports[name]; {
			case !ok:
			case name == "_":
				p.imports["_ "+i.path] = i
			case !qualifiers[name] && i.name == "" && !i.isStandard():
				unsure = append(unsure, i)
			case !qualifiers[name]:
			case !taken:
				p.imports[name] = i
			case first.path != i.path:
				d := diag.Errorf(i.span, diag.GoCode, "the packages %q and %q are both called %s", i.path, first.path, name)
				d = d.WithNote(first.span, "the other is imported here")
				p.Add(report.WithHint(d, `give one another name, as in "other %s"`, i.path))
			}
		}
	}
	unexplained := false
	for name := range qualifiers {
		_, imported := p.imports[name]
		implied := slices.IndexFunc(impliedImports, func(importPath string) bool { return path.Base(importPath) == name })
		switch {
		case imported:
		case implied >= 0:
			p.imports[name] = goImport{path: impliedImports[implied]}
		case !token.IsExported(name):
			unexplained = true
		}
	}
	for _, i := range unsure {
		if unexplained { // the package may go by that name
			p.imports["? "+i.path] = i
		}
	}
	return len(unsure) == 0
}

// checkImportNames reports each import that would hide one of Go's own names, or that has a generated one.
func (p *planner) checkImportNames() {
	for _, called := range slices.Sorted(maps.Keys(p.imports)) {
		i := p.imports[called]
		isGenerated := token.IsExported(called) &&
			slices.ContainsFunc(p.names, func(n name) bool { return n.qualified() == called })
		if isGenerated || slices.Contains(usedPredeclared, called) {
			d := diag.Errorf(i.span, diag.GoCode, "this import is called %s, a name that the generated code needs", called)
			p.Add(report.WithHint(d, `give it another, as in "other %s"`, i.path))
		}
	}
}

// usedPredeclared lists those of Go's own names that templates use.
var usedPredeclared = []string{
	"any", "append", "bool", "byte", "error", "false", "int", "int64", "iota", "len", "make", "max", "min", "new", "nil",
	"string", "true", "uint", "uint8", "uint16", "uint32", "uint64",
}

// checkTypeImports reports each GoType that is of a package which nothing imports.
func (p *planner) checkTypeImports(types []columnType) {
	for _, t := range types {
		qualifiers := map[string]bool{}
		addQualifiers(qualifiers, t.tree)
		for _, name := range slices.Sorted(maps.Keys(qualifiers)) {
			if _, ok := p.imports[name]; !ok {
				d := diag.Errorf(t.span, diag.GoCode, "no import is called %s", name)
				p.Add(report.WithHint(d, `add its path with: let GoImports = ["..."];`))
			}
		}
	}
}

func (p *planner) parseImport(c *model.Column, entry model.Setting) (goImport, bool) {
	name, path, named := strings.Cut(entry.Text, " ")
	if !named {
		name, path = "", entry.Text
	}
	switch {
	case module.CheckImportPath(path) != nil || named && !token.IsIdentifier(name):
		p.Add(diag.Errorf(entry.Span, diag.BadOption, `%q is not an import, want "path" or "name path"`, entry.Text))
	case c.GoType.Text == "":
		p.Add(diag.Errorf(entry.Span, diag.BadOption, "GoImports needs a GoType"))
	default:
		return goImport{name, path, entry.Span}, true
	}
	return goImport{}, false
}

// use returns the name of one of ownImports in the file, and has the file import it.
func (p *printer) use(importPath string) string {
	i := goImport{path: importPath}
	for {
		name := i.knownAs()
		_, declared := p.taken[name]
		if other, taken := p.imported[name]; !taken && !declared || other.path == i.path {
			if !taken {
				p.imported[name] = i
			}
			return name
		}
		i.name = "std" + name // the user's package has the name
	}
}

// importDeclaration returns the imports of the file, those of the standard library first.
func (p *printer) importDeclaration() string {
	if len(p.imported) == 0 {
		return ""
	}
	var standard, others []string
	for _, i := range p.imported {
		spec := strings.TrimSpace(i.name+" "+strconv.Quote(i.path)) + "\n"
		if i.isStandard() {
			standard = append(standard, spec)
		} else {
			others = append(others, spec)
		}
	}
	slices.Sort(standard)
	slices.Sort(others)
	return "import (\n" + strings.Join(standard, "") + "\n" + strings.Join(others, "") + ")\n"
}
