package model

// An OptionSpec describes one option: a field of a class in tblgo/Tables.td, whose comment there documents it.
//
// To add an option, declare its field, add an entry to the list below, and write what it does: in a hook
// of the entry, or in an output that asks Options for it. Reading, refusing, JSON, Markdown, explain,
// diff, and an editor's hover and completion all follow from the entry.
type OptionSpec struct {
	Name string
	Of   Subject
	// Choices are the texts that it may have, if not any.
	Choices []string
	// Names says what its text names.
	Names Referent
	// Indirect says that outputs show it only by what it does, if at all. So it is no change in itself.
	Indirect bool

	needs traits
	// accumulates says that several defs may each give a part of its list.
	accumulates bool
	// One of these hooks applies it. They run in the order of the list.
	table  func(*builder, *Table, Option)
	column func(*builder, *Column, Option)
	lookup func(*builder, *Lookup, Option)
}

// A Subject is a kind of thing that has options.
type Subject uint8

// The subjects.
const (
	OfTable Subject = iota + 1
	OfColumn
	OfLookup
	OfFeatureSet
	OfFile
)

// subjectClasses has the class from which the defs with each subject's options derive.
var subjectClasses = map[string]Subject{
	"TableSettings": OfTable, "TableColumnOptions": OfColumn, "TableLookupOptions": OfLookup,
	"TableFeatureSet": OfFeatureSet, "TableFile": OfFile,
}

// A Referent is a kind of thing that the text of an option names.
type Referent uint8

// The referents. The zero one is for text that names nothing.
const (
	AField Referent = iota + 1 // of the class of the rows
	AType                      // a table, an enum or a struct
)

var optionSpecs = []OptionSpec{
	{Of: OfTable, Name: "Columns", Names: AField, Indirect: true},
	{Of: OfTable, Name: "Noun", Indirect: true},
	{Of: OfTable, Name: "NameField", Names: AField, Indirect: true, needs: namedRows},
	{Of: OfTable, Name: "Prefix", Indirect: true, needs: namedRows},
	{Of: OfTable, Name: "ConstantPrefix", Indirect: true, needs: namedRows},
	{Of: OfTable, Name: "GoPackage", needs: namedRows},
	{Of: OfTable, Name: "SQL", needs: namedRows},
	{Of: OfTable, Name: "ValueField", Names: AField, needs: freeNumbers, table: (*builder).setValueField},
	{Of: OfTable, Name: "Flags", needs: freeNumbers, table: (*builder).setFlags},

	{Of: OfColumn, Name: "Optional", Indirect: true, needs: fieldCells, column: (*builder).setOptional},
	{Of: OfColumn, Name: "Required", Indirect: true, needs: fieldCells, column: (*builder).setRequired},
	{Of: OfColumn, Name: "Set", Indirect: true, needs: fieldCells},
	{Of: OfColumn, Name: "TypeOf", Names: AType, Indirect: true, needs: fieldCells},
	{Of: OfColumn, Name: "GoName", Indirect: true, needs: fieldCells},
	{Of: OfColumn, Name: "GoType", Indirect: true, needs: fieldCells},
	{Of: OfColumn, Name: "GoImports", Indirect: true, needs: fieldCells, accumulates: true},
	{Of: OfColumn, Name: "Min", Indirect: true, needs: fieldCells, column: (*builder).setMin},
	{Of: OfColumn, Name: "Max", Indirect: true, needs: fieldCells, column: (*builder).setMax},
	{
		Of: OfColumn, Name: "Combine", Choices: []string{"max"}, Indirect: true,
		needs: processorConventions, column: (*builder).setCombine,
	},
	{
		Of: OfColumn, Name: "Generic", Choices: []string{"equal", "at most", "at least"}, Indirect: true,
		needs: processorConventions, column: (*builder).setGeneric,
	},
	{
		Of: OfColumn, Name: "Lookup", Choices: []string{"unique", "many"}, Indirect: true,
		needs: rows, column: (*builder).addColumnLookup,
	},

	{Of: OfLookup, Name: "Many", Indirect: true, lookup: func(_ *builder, l *Lookup, _ Option) { l.Many = true }},
	{Of: OfLookup, Name: "Floor", lookup: (*builder).setFloor},
	{Of: OfLookup, Name: "IgnoreCase", Indirect: true, lookup: (*builder).setIgnoreCase},

	{Of: OfFeatureSet, Name: "Generic", Choices: []string{"all", "any"}, Indirect: true},

	{Of: OfFile, Name: "GoBuild", Indirect: true},
}
