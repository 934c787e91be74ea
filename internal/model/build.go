package model

import (
	"slices"
	"sync"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// Options says what to build. Both functions must be given.
type Options struct {
	// Tables names the tables, enums and structs to build. If it is empty, they
	// are those in Own files. An enum or struct that a column needs comes along.
	Tables []string
	// Origin says whose a file is.
	Origin func(*diag.File) Origin
	// NumberType describes a column's GoType, if that is a type of numbers.
	NumberType func(name string) (NumberType, bool)
}

// An Origin says whose a file is. The tables of one that is neither Own nor Library are left out with a warning.
type Origin struct {
	Own     bool // its tables are built
	Library bool // it is not the user's to mend
}

// A NumberType is a type of numbers in the language of an output.
type NumberType struct {
	Kind Kind // Int, Uint or Float
	Bits int  // as in a Type
	// Parse reads text that is a number and nothing more.
	Parse func(text string) (Value, bool)
}

// A builder holds what the tables of one input share.
type builder struct {
	td.Reader
	Options
	model *Model

	declared []*declaration
	problems problems
	inStruct structTally
	// lookalikes gives what the user wrote in the form of a made-up name.
	lookalikes func() map[string]bool
}

// Build builds and checks the tables that recs declare, and adds their mistakes
// to the report. After an error the model holds what could be built.
func Build(recs *tgparse.Records, opts Options, found *report.Report) *Model {
	b := &builder{Reader: td.Reader{Report: found, Records: recs}, Options: opts, model: &Model{}}
	b.lookalikes = sync.OnceValue(func() map[string]bool { return lookalikes(recs.Files()) })
	b.declared = declarations(recs)
	b.readOptions()
	chosen := b.choose()
	// A cell may refer to a row of a later table, so all have their rows first.
	for _, d := range chosen {
		switch d.kind {
		case processorTable:
			b.processorRows(d)
		case instructionTable:
			b.instructionRows(d)
		}
	}
	for _, d := range chosen {
		switch d.kind {
		case processorTable:
			b.processorCells(d)
		case instructionTable:
			b.instructionCells(d)
		case genericTable, legacyTable:
			b.searchableTable(d)
		case genericEnum, legacyEnum:
			b.enum(d)
		case tableStruct:
			b.structOf(d)
		}
	}
	b.checkAliasTargets()
	b.problems.report(b.Report)
	b.listOthers(chosen)
	return b.model
}

// choose returns the declarations that the options ask for.
func (b *builder) choose() []*declaration {
	for _, name := range b.Tables {
		if !slices.ContainsFunc(b.declared, func(d *declaration) bool { return d.answersTo(name) }) {
			b.AddMissing(diag.Errorf(diag.Span{}, diag.UnknownTable, "no table or enum is named '%s'", name).
				WithSuggestion(report.Nearest(name, b.declared, (*declaration).String)))
		}
	}
	return slices.DeleteFunc(slices.Clone(b.declared), func(d *declaration) bool {
		if len(b.Tables) > 0 {
			return !slices.ContainsFunc(b.Tables, d.answersTo)
		}
		return !b.Origin(d.file()).Own && !slices.ContainsFunc(d.indexes, b.isOwn)
	})
}

func (b *builder) isOwn(r *tgparse.Record) bool { return b.Origin(td.FileOf(r)).Own }

// listOthers notes what was left out, and warns of that which the user may have wanted.
func (b *builder) listOthers(chosen []*declaration) {
	for _, d := range b.declared {
		if d.enum != nil || d.structure != nil || slices.Contains(chosen, d) {
			continue
		}
		b.model.Others = append(b.model.Others, d.Name)
		if len(b.Tables) == 0 && d.kind != tableStruct && b.Origin(d.file()) == (Origin{}) {
			b.Add(report.WithHint(report.Warningf(d.Span, diag.SkippedTable, "'%s' is left out, since it is declared outside the directory of the root file", d.Name),
				"name each table that you want with --table"))
		}
	}
}
