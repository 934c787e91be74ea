// Package gen turns TableGen records into checked tables, and tables into Go.
//
// [Check] reads the tables that a file declares into a [Model], and reports
// every mistake in them. [Model.Go] prints the model as one Go source file.
// A [Table] is the place to start reading one.
package gen

import (
	"errors"
	"fmt"
	"go/token"

	"github.com/tblgo/tblgo/gen/internal/golang"
	"github.com/tblgo/tblgo/internal/gopackage"
	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// Options says which tables to build.
type Options struct {
	// Tables names tables, enums and structs. If it is empty, they are those
	// declared in or below the root file's directory. An enum or struct that a
	// column needs always comes along.
	Tables []string
}

// A Model is the checked tables of one input, and their names in Go. The zero Model has none.
type Model struct {
	model.Model
	plan   golang.Plan
	failed bool
}

// Check builds and checks the tables that recs declare. If it finds no error, [Model.Go]
// succeeds, unless the tables are of several packages and [Options] chooses none.
//
// The list holds the diagnostics of loading and the mistakes in the tables, in
// source order. The model is never nil: after an error it holds what could be
// built, which is fit to show but not to print as Go.
func Check(recs *tgparse.Records, opts Options) (*Model, diag.List) {
	mistakes := report.New(recs.Diagnostics())
	m := model.Build(recs, model.Config{Tables: opts.Tables, NumberType: golang.NumberType}, mistakes)
	plan := golang.NewPlan(m, len(opts.Tables) == 0, mistakes)
	found := mistakes.List()
	return &Model{*m, *plan, found.HasErrors()}, found
}

// Go returns the model as a formatted Go source file of the named package.
func (m *Model) Go(pkg string) ([]byte, error) { return m.GoIn(Package{Name: pkg}) }

// A Package is the Go package that a generated file joins.
type Package struct {
	Name       string
	others     []gopackage.Declaration
	importPath string // empty if it is not known
}

// ReadPackage returns the package of that name, with what its other files beside the path of the output declare.
func ReadPackage(name, output string) Package {
	return Package{name, gopackage.Declarations(output, name), gopackage.ImportPath(output)}
}

// GoIn is like Go, but no import takes a name that the package's other files declare.
// Any other name that they have taken is an error, a [diag.List]. So is a table of another GoPackage.
func (m *Model) GoIn(pkg Package) ([]byte, error) {
	switch {
	case m.failed:
		return nil, errors.New("the tables have errors")
	case !token.IsIdentifier(pkg.Name) || pkg.Name == "_":
		return nil, fmt.Errorf("%q is not a Go package name", pkg.Name)
	}
	if found := m.plan.CheckPackage(pkg.importPath); len(found) > 0 {
		return nil, found
	}
	return m.plan.SourceBeside(pkg.Name, pkg.others)
}

// A GoDeclaration is an exported name of the file that [Model.Go] prints.
type GoDeclaration = golang.Declaration

// GoDeclarations returns the exported names that depend on the input, in order
// of name. A caller's code may stop compiling if one is gone or has another Type.
func (m *Model) GoDeclarations() []GoDeclaration { return m.plan.Declarations() }

// Header is the first line of every generated Go file.
const Header = golang.Header
