package model

import (
	"errors"
	"slices"

	"github.com/tblgo/tblgo/internal/isa"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A Config says what to build.
type Config struct {
	// Tables names the tables, enums and structs to write. If it is empty, their
	// places decide. An enum or struct that a column needs comes along.
	Tables []string
	// NumberType describes a column's GoType, if that is a type of numbers. It must be given.
	NumberType func(name string) (NumberType, bool)
}

// A NumberType is a type of numbers in the language of an output.
type NumberType struct {
	Kind Kind // Int, Uint or Float
	Bits int  // as in a Type
	// Parse reads text that is a number and nothing more. For other text the
	// error is ErrNotNumber. Any other error says what of the number would be lost.
	Parse func(text string) (Value, error)
}

// ErrNotNumber says that text is not a plain number. It may be an expression.
var ErrNotNumber = errors.New("not a number")

// A builder holds what the tables of one input share.
type builder struct {
	td.Reader
	Config
	root   *diag.File
	target isa.LLVMTarget

	declared  []*declaration
	named     map[string][]*declaration // by each name that users may call them
	byRowType map[string][]*declaration // see withRowType
	built     Model                     // all that is built so far, whether or not it is written
	types     recordTypes
	problems  problems
	inStruct  structTally
}

// Build builds and checks the tables that recs declare, and adds their mistakes
// to the report. After an error the model holds what could be built.
func Build(recs *tgparse.Records, config Config, found *report.Report) *Model {
	b := &builder{
		Reader: td.Reader{Report: found, Records: recs},
		Config: config,
		root:   recs.Files()[0],
		target: isa.FindLLVMTarget(recs),
	}
	b.findDeclarations()
	b.readOptionDefs()
	b.chooseRoles()

	// A cell may refer to a row of a later table, so all have their rows first.
	b.beginTables(written, imported)
	b.complete(written)
	m := b.built
	b.warnOfUnwritten()

	// What is built from here on is only checked, so it can change nothing in m.
	if b.hasRole(imported) || b.hasRole(checked) {
		b.beginTables(checked, referable)
		b.complete(imported, checked)
	}
	b.finishInstructions()
	b.checkAliasTargets()
	b.checkLeftOutFields()
	b.problems.report(b.Report)

	b.readFileOptions(&m)
	b.findImports(&m)
	m.Others = b.namesNotIn(&m)
	return &m
}

// withRole returns the declarations that have one of the roles.
func (b *builder) withRole(roles ...role) []*declaration {
	var found []*declaration
	for _, d := range b.declared {
		if slices.Contains(roles, d.role) {
			found = append(found, d)
		}
	}
	return found
}

func (b *builder) hasRole(r role) bool { return len(b.withRole(r)) > 0 }

// beginTables gives tables their rows, and so makes them types that a column can have.
func (b *builder) beginTables(roles ...role) {
	for _, d := range b.withRole(roles...) {
		if d.form.makes == aTable {
			b.beginTable(d)
		}
	}
	b.types = indexRecordTypes(b.declared)
}

func (b *builder) complete(roles ...role) {
	for _, d := range b.withRole(roles...) {
		switch d.form.makes {
		case aTable:
			b.completeTable(d)
		case anEnum:
			b.enumOf(d)
		case aStruct:
			b.structOf(d)
		}
	}
}

// namesNotIn lists the declarations that m does not write.
func (b *builder) namesNotIn(m *Model) []string {
	cameAlong := map[string]bool{}
	for _, e := range m.Enums {
		cameAlong[e.Name] = true
	}
	for _, s := range m.Structs {
		cameAlong[s.Name] = true
	}
	var names []string
	for _, d := range b.declared {
		if d.role != written && !cameAlong[d.Name] {
			names = append(names, d.Name)
		}
	}
	return names
}

// readFileOptions gives m the options of the output as a whole.
func (b *builder) readFileOptions(m *Model) {
	foreign := b.foreignFiles()
	for _, r := range b.Records.DerivedFrom("GoName") {
		if r.Value("From").Kind() == tgparse.Invalid || r.Value("To").Kind() == tgparse.Invalid {
			continue
		}
		m.Renames = append(m.Renames, Rename{
			From: td.SettingOf(r, "From"), To: td.SettingOf(r, "To"),
			InRoot: td.FileOf(r) == b.root, Foreign: foreign[td.FileOf(r)],
		})
	}
	defs := slices.DeleteFunc(b.Records.DerivedFrom("TableFile"), func(r *tgparse.Record) bool {
		return foreign[td.FileOf(r)]
	})
	m.GoBuild = b.readOptions(optionHolder{subject: OfFile}, defs).Get("GoBuild")
}
