package gen

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A Model is the checked tables of one input.
type Model struct {
	Tables []*Table
	Enums  []*Enum
	Others []string // the tables and enums that are declared, but were not chosen

	failed bool
}

// A Table is a ProcessorTable, a GenericTable, or the table of a class that
// derives from SearchableTable.
type Table struct {
	Name string
	Span diag.Span
	Doc  string
	// IsProcessorTable is true if rows have names, constants and features.
	IsProcessorTable bool
	Columns          []*Column
	// Rows are in definition order in a processor table, and else in the order
	// of llvm-tblgen's table.
	Rows       []*Row
	Features   []*Feature // in definition order, those without a name too
	Lookups    []*Lookup
	PrimaryKey []*Column // of a GenericTable that has one

	recs          *tgparse.Records
	rowType       string // the Go struct
	sharesType    bool   // an earlier table declares rowType
	goName        string // unique in the package; private names are made from it
	api           apiNames
	hasFeatures   bool
	namedFeatures int
	featureSets   []featureSet
	columnNamed   map[string]*Column
	byName        map[string]*Row
	byRecord      map[*tgparse.Record]*Row
	featureOf     map[*tgparse.Record]*Feature
}

// Row returns the processor with the given name or alias, or nil.
func (t *Table) Row(name string) *Row { return t.byName[name] }

// RowOf returns the row that r gives, or nil.
func (t *Table) RowOf(r *tgparse.Record) *Row {
	if t.IsProcessorTable {
		return t.byRecord[r]
	}
	if i := slices.IndexFunc(t.Rows, func(row *Row) bool { return row.Record == r }); i >= 0 {
		return t.Rows[i]
	}
	return nil
}

// Column returns the column with the given TableGen name, or nil.
func (t *Table) Column(name string) *Column { return t.columnNamed[name] }

func (t *Table) addColumn(c *Column) {
	if t.columnNamed == nil {
		t.columnNamed = map[string]*Column{}
	}
	c.Index, t.Columns, t.columnNamed[c.Name] = len(t.Columns), append(t.Columns, c), c
}

// A Column is one fact about each row.
type Column struct {
	Name     string // as in TableGen
	GoName   string
	Index    int // in Table.Columns and Row.Cells
	Doc      string
	Type     Type
	Optional bool
	Default  Value         // what None has; Absent if that is not a constant
	Field    tgparse.Field // the declaration

	inBody  bool // declared by the table, and not by the class of its rows
	options columnOptions
	setters []Cell // what each feature that names the column gives
}

// A Row is one def in a table.
type Row struct {
	Name    string // a processor's Name; in other tables, the record's name
	GoName  string // a processor's constant
	Record  *tgparse.Record
	Aliases []Alias
	Cells   []Cell // by Column.Index

	table   *Table
	number  int // the value of the constant, from 1
	closure bitset
}

// An Alias is another name for a processor.
type Alias struct {
	Name   string
	Record *tgparse.Record
}

// A Cell is a row's value in one column.
type Cell struct {
	Value   Value
	Source  Source
	Feature *Feature // if Source is FromFeature
}

// A Source says where a cell's value came from. [Row.Explain] gives the places.
type Source uint8

// The sources.
const (
	FromDefault Source = iota // the column's declaration
	FromField                 // the field of the row's record
	FromFeature               // a feature that the row has
	FromMistake               // none: a reported error left the cell without a value
)

// A Feature is a def that processors list, or that other features imply.
type Feature struct {
	Name        string // may be empty; such a feature does not appear in Go
	GoName      string
	Description string
	Record      *tgparse.Record
	Implies     []*Feature // directly
	Column      *Column    // the column that it sets, or nil

	index     int    // in Table.Features
	number    int    // the value of the constant, from 1; 0 without a name
	closure   bitset // all that it implies
	printable string // Name, made fit for a comment
	open      bool   // its closure is being worked out
}

// A Lookup is a function that finds rows by some of their columns.
type Lookup struct {
	GoName string
	Key    []*Column
	Many   bool // it gives every row with the key, and not just the first

	doc        string
	ignoreCase bool // in string keys
}

// An Enum is a GenericEnum, or the values of a class that derives from SearchableTable.
type Enum struct {
	Name    string
	GoName  string
	Span    diag.Span
	Doc     string
	Members []*Member

	base     Type   // the underlying Go type
	iterator string // the Go function
	class    *tgparse.Class
	memberOf map[*tgparse.Record]*Member
}

// A Member is one constant of an enum.
type Member struct {
	Name   string
	GoName string
	Value  int64
	Record *tgparse.Record
}
