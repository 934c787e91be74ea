// Package model reads the tables that TableGen records declare, and checks them.
//
// A [Model] holds all that an output may depend on, and knows no output
// language. What a declaration says about one, such as a GoName, is carried as
// a [Setting] for that output to judge.
package model

import (
	"cmp"
	"slices"

	"github.com/tblgo/tblgo/internal/isa"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A Model is the checked tables of one input.
type Model struct {
	Tables  []*Table
	Enums   []*Enum
	Structs []*Struct
	// Others names the tables, enums and structs that are declared, but were not chosen.
	Others []string

	Renames []Rename
	GoBuild Setting
}

// A Setting is the text of an option, and its place. The zero Setting was not given.
type Setting = td.Setting

// A Rename is a GoName def.
type Rename struct{ From, To Setting }

// A Heading is what every table, enum and struct has.
type Heading struct {
	Name string
	Span diag.Span
	Doc  string
}

// A TableKind says how a table was declared, which decides how its rows are reached.
type TableKind uint8

// The kinds of table.
const (
	// ProcessorTable has rows that go by name, and that may have aliases and features.
	ProcessorTable TableKind = iota + 1
	// SearchableTable has rows that are found by key: it is a GenericTable, or
	// the table of a class that derives from SearchableTable.
	SearchableTable
	// InstructionTable has rows that go by name, and that are found by the bytes of machine code.
	InstructionTable
)

// String returns "processor", "searchable" or "instruction".
func (k TableKind) String() string {
	return [...]string{"", "processor", "searchable", "instruction"}[k]
}

// A Table is rows that have the same columns. What its kind lacks is left zero.
type Table struct {
	Heading
	Layout
	Kind TableKind
	// Noun is what to call one row, such as "tea".
	Noun string
	// Rows are in definition order, but in a SearchableTable in llvm-tblgen's.
	Rows    []*Row
	Lookups []*Lookup
	// Facts hold for the table as a whole.
	Facts []Fact

	// NameField is the field that gives Row.Name, if the declaration chose one.
	NameField              string
	Prefix, ConstantPrefix Setting
	// HasFeatures says that rows list Features, and HasTuneFeatures that they list those too.
	HasFeatures, HasTuneFeatures bool
	Features                     []*Feature // in definition order, those without a name too
	FeatureSets                  []*FeatureSet

	// InstructionSet is that of an InstructionTable. Its Instructions are the Rows, and its Columns the first Columns.
	InstructionSet *isa.Set

	PrimaryKey []*Column
	// RowType is the CppTypeName of a SearchableTable. RowTypeVaries says that
	// a table with other columns has it too, whether or not that one was chosen.
	RowType       string
	RowTypeVaries bool

	class          *tgparse.Class
	featureClasses []*tgparse.Class
	byName         map[string]*Row
	byRecord       map[*tgparse.Record]*Row // nil in a SearchableTable
	featureOf      map[*tgparse.Record]*Feature
}

// A Fact is a value that belongs to no one row.
type Fact struct {
	Name  string
	Value Value
}

// Row returns the row that goes by the given name or alias, or nil. No row of a SearchableTable does.
func (t *Table) Row(name string) *Row { return t.byName[name] }

// RowOf returns the row that r gives, or nil.
func (t *Table) RowOf(r *tgparse.Record) *Row {
	if t.byRecord != nil {
		return t.byRecord[r]
	}
	if i := slices.IndexFunc(t.Rows, func(row *Row) bool { return row.Record == r }); i >= 0 {
		return t.Rows[i]
	}
	return nil
}

// A Struct is a TableStruct: the type of cells that hold the fields of a record.
type Struct struct {
	Heading
	Layout
	Noun string // as in a Table

	class  *tgparse.Class
	values map[*tgparse.Record]*structValue
	// keepsAll says that the user chose no columns, and so expects every field of a record.
	keepsAll bool
}

// A Layout is the columns of a table or struct.
type Layout struct {
	Columns []*Column

	columnNamed map[string]*Column
}

// Column returns the column with the given TableGen name, or nil.
func (l *Layout) Column(name string) *Column { return l.columnNamed[name] }

func (l *Layout) addColumn(c *Column) {
	if l.columnNamed == nil {
		l.columnNamed = map[string]*Column{}
	}
	c.Index, l.Columns, l.columnNamed[c.Name] = len(l.Columns), append(l.Columns, c), c
}

// DefName is the name of the column that holds the name of each def.
const DefName = "NAME"

// A Column is one fact about each row.
type Column struct {
	Name     string // as in TableGen
	Index    int    // in Layout.Columns and Row.Cells
	Doc      string
	Span     diag.Span
	Type     Type
	Optional bool
	// Default is what the table gives for no row. It is Absent if the declaration has no constant.
	Default Value
	Field   tgparse.Field // the declaration; zero for DefName, and if DerivedFrom is set
	// DerivedFrom names a field, if the cells are worked out from that and are no field's own values.
	DerivedFrom string

	GoName, GoType Setting
	GoImports      []Setting

	owner   *declaration
	inBody  bool // declared by the table, and not by the class of its rows
	rules   columnRules
	setters []Cell // what each feature that names the column gives
}

// OptionClass returns the class that gives the column an option, as in `TableColumn<T, "Size">`.
func (c *Column) OptionClass() string {
	if c.owner.isSearchable() {
		return `SearchableColumn<"` + c.owner.Name + `", "` + c.Name + `">`
	}
	return "TableColumn<" + c.owner.Name + `, "` + c.Name + `">`
}

// A Row is one def in a table.
type Row struct {
	// Name is what the row goes by, or in a SearchableTable its Label. It may be empty.
	Name string
	// Label is the name of the def or, if that is anonymous, its Name. It may be empty.
	Label   string
	Index   int // in Table.Rows
	Record  *tgparse.Record
	Aliases []Alias
	Cells   []Cell // by Column.Index

	table            *Table
	features, tuning bitset // with all that they imply
}

// An Alias is another name for a row.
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
	FromField                 // the row's record
	FromFeature               // a feature that the row has
	FromMistake               // none: a reported error left the cell without a value
)

// A Feature is a def that rows list, or that other features imply.
type Feature struct {
	Name        string // if it is empty, the feature only sets cells and implies others
	Label       string // as in a Row
	Index       int    // in Table.Features
	Description string
	Record      *tgparse.Record
	Implies     []*Feature // directly
	Column      *Column    // the column that it sets, or nil

	closure bitset // all that it implies
	open    bool   // its closure is being worked out
}

// String returns the feature's name or, if that is empty, the name of its def.
func (f *Feature) String() string { return cmp.Or(f.Name, f.Label, "(unnamed)") }

// A FeatureSet is a TableFeatureSet.
type FeatureSet struct {
	Heading
	Features []*Feature // in definition order

	generic Setting
}

// A Lookup finds rows by some of their columns.
type Lookup struct {
	// Heading has no Name if the look-up is an option of its one column.
	Heading
	Key  []*Column
	Many bool // it gives every row with the key, and not just the first
	// IgnoreCase says that a String in the key matches whatever the case of its
	// ASCII letters, unless there are rows that match exactly.
	IgnoreCase bool
}

// An Enum is a GenericEnum, or the values of a class that derives from SearchableTable.
type Enum struct {
	Heading
	Base Type // an Int or Uint
	// Members are in the order of their values. Of several with one value, the first defined comes first.
	Members []*Member

	class    *tgparse.Class
	memberOf map[*tgparse.Record]*Member
}

// A Member is one constant of an enum.
type Member struct {
	Name   string
	Label  string // as in a Row
	Index  int    // in Enum.Members
	Value  int64  // as Value.Int, for the kind of Enum.Base
	Record *tgparse.Record
}
