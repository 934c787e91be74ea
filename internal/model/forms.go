package model

import (
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
)

// A form is one way to declare a table, an enum or a struct.
type form struct {
	// class is the one that the declaring def derives from, and classField its field that names the class of the rows.
	class, classField string
	makes             product
	// isLLVMs says that LLVM has a class of that name too.
	isLLVMs bool

	kind   TableKind
	traits traits
	// naming is that of named rows. If it is zero, their class gives the names.
	naming Naming
	// noun is what to call a row, if not the name of its class.
	noun string
	// columnAdvice tells how to leave a column out. A %s in it is the name of the declaration.
	columnAdvice string

	// rows returns the defs that are the rows. It is false after an error.
	rows func(*builder, *Table) ([]*tgparse.Record, bool)
	// columns adds the columns, and reports whether the table can be built with them.
	columns func(*builder, *Table) bool
	// lookups, if it is set, adds those that the declaration itself asks for.
	lookups func(*builder, *Table)
}

// A product is what a declaration makes. Its value is the word for that in a message.
type product string

const (
	aTable  product = "table"
	anEnum  product = "enum"
	aStruct product = "struct"
)

// traits is a set of things that a table or column has. Code asks for these, and never for the form.
type traits uint8

const (
	// namedRows: each row has a name and a constant.
	namedRows traits = 1 << iota
	// freeNumbers: nothing else depends on the numbers of those constants.
	freeNumbers
	// processorConventions: fields with LLVM's names give the rows features, aliases and generics.
	processorConventions
	// searchableConventions: rows are sorted, and columns typed, as in LLVM's searchable tables.
	searchableConventions
	// allFields: each field of the class is a column, unless the option Columns is given.
	allFields
	// rows: it is a table, and not a struct.
	rows
	// fieldCells: the cells of the column are the values of a field.
	fieldCells
)

func (t traits) has(wanted traits) bool { return t&wanted == wanted }

// traitPhrases describes what has each trait that an option may need.
var traitPhrases = map[traits]string{
	namedRows:            "a table whose rows have constants",
	freeNumbers:          "a TableOf or a ProcessorTable",
	processorConventions: "a ProcessorTable",
	rows:                 "a table",
	fieldCells:           "a column that holds a field",
}

// tableOfColumns is the class that the defs of all tblgo's own tables and structs derive from.
const tableOfColumns = "TableOfColumns"

const adviceForBody = "list the others in the body of '%s': let Columns = [...];"

// defForms lists the forms that are declared by a def. Outputs have their tables in this order.
var defForms = []*form{
	{
		class: "TableOf", classField: "_RowClass", makes: aTable, kind: "table",
		traits:       rows | namedRows | freeNumbers | allFields,
		columnAdvice: adviceForBody,
		rows:         (*builder).defsOfClass,
		columns:      (*builder).plainColumns,
	},
	{
		class: "ProcessorTable", classField: "_RowClass", makes: aTable, kind: "processor",
		traits:       rows | namedRows | freeNumbers | allFields | processorConventions,
		naming:       Naming{Type: "Kind", None: "None", Parse: "Parse", All: "Kinds"},
		columnAdvice: "list the others with: def : TableOptions<%s> { let Columns = [...]; }",
		rows:         (*builder).defsOfClass,
		columns:      (*builder).processorColumns,
	},
	{
		class: "InstructionTable", classField: "_RowClass", makes: aTable, kind: "instruction",
		traits:       rows | namedRows,
		naming:       Naming{Type: "Op", None: "OpNone", Parse: "ParseOp", All: "Ops", TypeLeads: true},
		noun:         "instruction",
		columnAdvice: "take it out of the Columns of '%s'",
		rows:         (*builder).instructionDefs,
		columns:      (*builder).instructionColumns,
	},
	{
		class: "GenericTable", classField: "FilterClass", makes: aTable, isLLVMs: true, kind: "searchable",
		traits:       rows | searchableConventions,
		noun:         "row",
		columnAdvice: "take it out of the Fields of '%s'",
		rows:         (*builder).filteredDefs,
		columns:      (*builder).searchableColumns,
		lookups:      (*builder).primaryLookup,
	},
	{class: "GenericEnum", classField: "FilterClass", makes: anEnum, isLLVMs: true},
	{class: "TableStruct", classField: "_RowClass", makes: aStruct, traits: allFields, columnAdvice: adviceForBody},
}

// A class that derives from SearchableTable alone declares a table and an enum, of these forms.
var (
	classTableForm = &form{
		makes: aTable, isLLVMs: true, kind: "searchable",
		traits:       rows | searchableConventions,
		noun:         "row",
		columnAdvice: "declare a GenericTable in place of '%s'",
		rows:         (*builder).defsOfClass,
		columns:      (*builder).searchableColumns,
		lookups:      (*builder).searchableFieldLookups,
	}
	classEnumForm = &form{makes: anEnum, isLLVMs: true}
)

func (b *builder) defsOfClass(t *Table) ([]*tgparse.Record, bool) {
	return b.Records.DerivedFrom(t.class().Name()), true
}

// plainColumns adds the columns of a TableOf, which are the fields of its class but the one that names a row.
func (b *builder) plainColumns(t *Table) bool {
	b.refuseBodyFields(t.declaration)
	b.addClassColumns(&t.Layout, t.declaration, func(field string) bool { return field == t.nameField() })
	return true
}

// settingOf returns a string field of the def or class that makes the declaration.
func (d *declaration) settingOf(field string) Setting {
	if d.record != nil {
		return td.SettingOf(d.record, field)
	}
	f, _ := d.class.Field(field)
	text, _ := f.Value.Text()
	return Setting{Text: text, Span: d.Span}
}
