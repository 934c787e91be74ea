// Package golang writes a model as Go.
//
// [NewPlan] gives everything its Go name, and reports whatever would keep the
// code from compiling. [Plan.Source] then prints it, and cannot fail for a
// reason in the input. Both read only what package model exports.
package golang

import (
	"cmp"
	"go/build/constraint"
	"go/parser"
	"maps"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/gopackage"
	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A Plan is the Go names and the Go expressions of one model.
type Plan struct {
	model   model.Model
	tables  map[*model.Table]*tableNames
	enums   map[*model.Enum]*enumNames
	structs map[*model.Struct]*structure
	fields  map[*model.Column]string
	names   []name // at package level, and the members of types

	expressions map[string]*expression // by the text of the cell
	imports     map[string]goImport    // those that users' code needs, by the name that it knows them by
	constraint  string

	taken map[string]gopackage.Declaration // by the package's other files; see SourceBeside
}

// tableNames is the Go names of one table. What it lacks is left zero.
type tableNames struct {
	table *model.Table
	// isImported says that another run declares the names. They then begin with its package.
	isImported bool
	// own is unique in the package, and private names are made from it.
	own string
	// api maps each name that tblgo chooses, such as "Kind", to its spelling after prefixes and renames.
	api map[string]string
	// These are parallel to the table's Rows, Features, FeatureSets and Lookups. A name is empty if there is none.
	rows, features, sets, lookups []string
	// featureNumbers has the value of each feature's constant, or 0. The greatest is lastFeature.
	featureNumbers []int
	lastFeature    int
	// row is the struct for a row that has no name. sharesRow says that an earlier table declares it.
	row       *structure
	sharesRow bool

	instructions instructionNames
}

type enumNames struct {
	typ, all, parse string
	members         []string
}

// A structure is a Go struct with a field for each column.
type structure struct {
	name    string
	columns []*model.Column
	// indirect says that it holds slices or pointers, so that it has a private twin which is copied from.
	indirect bool
}

// A planner makes a Plan.
type planner struct {
	*Plan
	*report.Report
	renames  map[string]*rename
	rowTypes map[string]*structure // of tables without named rows, by what TableGen calls them
	owner    string                // the table, enum or struct in hand
}

// NewPlan names all that m holds, and adds to the report what Go cannot express.
// complete says that m has all of the user's tables, so that a GoName for something else is a mistake.
func NewPlan(m *model.Model, complete bool, found *report.Report) *Plan {
	p := &planner{Report: found, rowTypes: map[string]*structure{}, Plan: &Plan{
		model: *m, tables: map[*model.Table]*tableNames{}, enums: map[*model.Enum]*enumNames{},
		structs: map[*model.Struct]*structure{}, fields: map[*model.Column]string{},
		expressions: map[string]*expression{}, imports: map[string]goImport{},
	}}
	p.readRenames(m.Renames, func(r model.Rename) bool { return !r.Foreign })
	p.readConstraint()
	if m.GoPackage.IsGiven() {
		p.isImportPath(m.GoPackage)
	}
	p.nameTypes()
	p.nameColumns()
	p.nameInstructionExtras()
	p.checkCode()
	if complete {
		p.checkRenames()
	}
	p.checkClashes()
	return p.Plan
}

// nameTypes names every type that a column can have, with its constants.
func (p *planner) nameTypes() {
	for _, t := range p.model.Imported {
		p.nameImported(t)
	}
	for _, e := range p.model.Enums {
		p.nameEnum(e)
	}
	for _, s := range p.model.Structs {
		p.owner = s.Name
		goName := p.declare(name{
			goName: exportedOr("Struct", s.Name), signature: structKind(s.Columns), what: "struct", source: s.Name, span: s.Span,
		})
		p.structs[s] = &structure{name: goName, columns: s.Columns, indirect: slices.ContainsFunc(s.Columns, isIndirect)}
	}
	for _, t := range p.model.Tables {
		p.owner = t.Name
		p.tables[t] = &tableNames{table: t, api: map[string]string{}}
		if t.NamedRows {
			p.nameConstants(t, p.tables[t])
		} else {
			p.nameIterator(t, p.tables[t])
		}
	}
}

// nameColumns names what depends on the types of columns.
func (p *planner) nameColumns() {
	for _, s := range p.model.Structs {
		p.owner = s.Name
		p.nameFields(s.Columns, p.structs[s].name, nil)
	}
	for _, t := range p.model.Tables {
		p.owner = t.Name
		if t.NamedRows {
			p.nameAccessors(t, p.tables[t])
		} else {
			p.nameRowStruct(t, p.tables[t])
		}
	}
}

func (p *planner) readConstraint() {
	given := p.model.GoBuild
	if given.Text == "" {
		return
	}
	if expr, err := constraint.Parse("//go:build " + given.Text); err != nil {
		p.Add(diag.Errorf(given.Span, diag.GoCode, "%q is not a build constraint: %v", given.Text, err))
	} else {
		p.constraint = expr.String()
	}
}

// A Declaration is an exported name of the generated package.
type Declaration struct {
	// Name is the identifier or, for a field or method, "Type.Name".
	Name string
	// Type is what a caller's code depends on besides the name: the type of a
	// constant or field, the signature of a function, or what a type is made of.
	// It is empty where that is always the same.
	Type string
	// What and Source say what it stands for, as in "feature" and "FeatureDPP".
	What, Source string
	// Owner is the table, enum or struct that it belongs to.
	Owner string
	// Thing is the part of the model that it comes and goes with.
	Thing model.Thing
}

// Declarations returns the names that depend on the input, in order of name.
// Methods that a type always has, such as String, come and go with the type.
func (p *Plan) Declarations() []Declaration {
	all := make([]Declaration, len(p.names))
	for i, n := range p.names {
		all[i] = Declaration{
			Name: n.qualified(), Type: p.withImports(n.signature), What: n.what, Source: n.source, Owner: n.owner,
			Thing: model.Thing{Owner: n.owner, Part: n.part, Name: n.partName},
		}
	}
	slices.SortStableFunc(all, func(a, b Declaration) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// withImports adds to a type the path of each package that it names.
func (p *Plan) withImports(typ string) string {
	qualifiers := map[string]bool{}
	if len(p.imports) > 0 && strings.Contains(typ, ".") {
		if tree, err := parser.ParseExpr(typ); err == nil {
			addQualifiers(qualifiers, tree)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(qualifiers)) {
		if i, ok := p.imports[name]; ok && i.path != name {
			typ += ", with " + name + " from " + i.path
		}
	}
	return typ
}
