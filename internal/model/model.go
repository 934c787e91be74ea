// Package model reads the tables that TableGen records declare, and checks them.
//
// A [Model] holds all that an output may depend on, and knows no output
// language. What a declaration says about one, such as a GoName, is carried as
// a [Setting] for that output to judge.
//
// There is one kind of [Table]. Each class that declares one is a form (forms.go),
// which says what the table has and where its rows and columns come from. From
// there on all tables go through the same steps (table.go). Every option is an
// entry of one list (options.go).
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
	// Imported has the tables that another run writes, and that columns here refer to.
	Imported []*Table
	// Others names the tables, enums and structs that are declared, but not written.
	Others []string

	Renames []Rename
	GoBuild Setting
	// GoPackage is that of the first of the Tables that gives one.
	GoPackage Setting
}

// A Setting is the text of an option, and its place. The zero Setting was not given.
type Setting = td.Setting

// A Rename is a GoName def.
type Rename struct {
	From, To Setting
	// InRoot says that the def is in the root file, which the run for another package does not read.
	InRoot bool
	// Foreign says that it is in the file of another package's table, and only for that package.
	Foreign bool
}

// A Heading is what every table, enum and struct has.
type Heading struct {
	Name string
	Span diag.Span
	Doc  string
}

// A TableKind names the class that declared a table. It is for people to read, and decides nothing.
type TableKind string

// String returns "table", "processor", "searchable" or "instruction".
func (k TableKind) String() string { return string(k) }

// A Table is rows that have the same columns. What it lacks is left zero.
type Table struct {
	Heading
	Layout
	Kind TableKind
	// Noun is what to call one row, such as "tea".
	Noun string
	// Rows are in definition order if they have names, and else in llvm-tblgen's.
	Rows    []*Row
	Lookups []*Lookup
	// Facts hold for the table as a whole.
	Facts   []Fact
	Options Options
	// InRoot says that the root file declares the table.
	InRoot bool

	// NamedRows says that each row has a name and a number, by which programs
	// know it. Other rows are only their cells.
	NamedRows bool
	Naming    Naming
	// NameField is the field that gives Row.Name, if the declaration chose one.
	NameField                         string
	Prefix, ConstantPrefix, GoPackage Setting

	// NumberType is that of Row.Number. It is nil if the rows just count from
	// 1, which leaves 0 to stand for no row.
	NumberType *Type
	// ValueColumn declares the numbers of the rows. Without it, an edit may change them.
	ValueColumn *Column
	// Flags says that the numbers are bits, whose combinations are values too.
	Flags bool

	// HasAliases says that rows may have Aliases.
	HasAliases bool
	// HasFeatures says that rows list Features, and HasTuneFeatures that they list those too.
	HasFeatures, HasTuneFeatures bool
	Features                     []*Feature // in definition order, those without a name too
	FeatureSets                  []*FeatureSet

	// InstructionSet has the encodings of the rows, which are its Instructions.
	InstructionSet *isa.Set
	// OperandTypes has the table that each TypeOf of an operand names. Each has a NumberType.
	OperandTypes map[string]*Table

	PrimaryKey []*Column
	// RowType is what TableGen calls a row without a name: its CppTypeName. RowTypeVaries
	// says that a table with other columns has it too, whether or not that one is written.
	RowType       string
	RowTypeVaries bool

	declaration    *declaration
	nameColumn     *Column // stands for Row.Name in a key
	featureClasses []*tgparse.Class
	byName         map[string]*Row
	byRecord       map[*tgparse.Record]*Row // nil without NamedRows
	featureOf      map[*tgparse.Record]*Feature
}

// A Naming is the words from which an output makes its names for named rows.
type Naming struct {
	// Type is the type of the rows' constants, and Doc what the user wrote about it.
	Type, Doc string
	// None is the constant for no row, and Parse and All find and list the rows.
	// If they are empty, they are made from Type.
	None, Parse, All string
	// TypeLeads says that each constant begins with Type.
	TypeLeads bool
}

// A Fact is a value that belongs to no one row.
type Fact struct {
	Name  string
	Value Value
}

// Row returns the row that goes by the given name or alias, or nil.
func (t *Table) Row(name string) *Row { return t.byName[name] }

// RowOf returns the row that r gives, or nil.
func (t *Table) RowOf(r *tgparse.Record) *Row {
	if t.NamedRows {
		return t.byRecord[r]
	}
	i := slices.IndexFunc(t.Rows, func(row *Row) bool { return row.Record == r })
	if i < 0 {
		return nil
	}
	return t.Rows[i]
}

// A Struct is a TableStruct: the type of cells that hold the fields of a record.
type Struct struct {
	Heading
	Layout
	Noun string // as in a Table

	declaration *declaration
	values      map[*tgparse.Record]*structValue
	warned      bool // of a field that it leaves out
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
	c.Index = len(l.Columns)
	l.Columns = append(l.Columns, c)
	l.columnNamed[c.Name] = c
}

// DefName is the name of the column that holds the name of each def.
const DefName = td.DefName

// A Column is one fact about each row.
type Column struct {
	Name     string // as in TableGen
	Index    int    // in Layout.Columns and Row.Cells; see IsRowName
	Doc      string
	Span     diag.Span
	Type     Type
	Optional bool
	// Default is what the table gives for no row. It is Absent if the declaration has no constant.
	Default Value
	Field   tgparse.Field // the declaration; zero for DefName, and if DerivedFrom is set
	Options Options
	// DerivedFrom names a field, if the cells are worked out from that and are no field's own values.
	DerivedFrom string
	// Descriptive says that the column is there for people and for comparing, and that programs cannot ask for it.
	Descriptive bool

	GoName, GoType Setting
	GoImports      []Setting

	owner   *declaration
	inBody  bool             // declared by the table, and not by the class of its rows
	derive  func(*Row) Value // gives the cells, if DerivedFrom is set
	rules   columnRules
	setters []Cell // what each feature that names the column gives
}

// rowNameIndex is the Index of the column that stands for the names of the rows.
const rowNameIndex = -1

// IsRowName reports whether c stands for Row.Name. Such a column occurs only in the key of a look-up.
func (c *Column) IsRowName() bool { return c.Index == rowNameIndex }

// OptionClass returns the class that gives the column an option, as in `TableColumn<T, "Size">`.
func (c *Column) OptionClass() string {
	if c.owner.isTableOfColumns() {
		return "TableColumn<" + c.owner.Name + `, "` + c.Name + `">`
	}
	return `SearchableColumn<"` + c.owner.Name + `", "` + c.Name + `">`
}

// A Row is one def in a table.
type Row struct {
	// Name is what the row goes by or, in a table without NamedRows, its Label. It may be empty.
	Name string
	// Label is the name of the def or, if that is anonymous, its Name. It may be empty.
	Label string
	Index int // in Table.Rows
	// Number is the value of the row's constant, as Value.Int for the table's NumberType.
	Number  int64
	Record  *tgparse.Record
	Aliases []Alias
	Cells   []Cell // by Column.Index

	table            *Table
	features, tuning *featureList // nil if the table has no such field
}

// names returns the row's own and then those of its aliases.
func (r *Row) names() []string {
	names := []string{r.Name}
	for _, alias := range r.Aliases {
		names = append(names, alias.Name)
	}
	return names
}

// Value returns the row's value in a column of its table, or of one of its keys.
func (r *Row) Value(c *Column) Value {
	switch {
	case !c.IsRowName():
		return r.Cells[c.Index].Value
	case r.Name == "":
		return Value{}
	}
	return stringValue(r.Name)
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
	// Key has at most one column of lists, which is searched by element.
	Key     []*Column
	Options Options
	Many    bool // it gives every row with the key
	// IgnoreCase says that text in the key matches whatever the case of its ASCII letters.
	IgnoreCase bool
	// Floor says that the last column matches the greatest value that is not above the argument.
	Floor bool
	// AllowsRepeats says that keys may repeat, as in LLVM. Rows that match in
	// case too then win over the others, and the first of those wins.
	AllowsRepeats bool
}

// An Enum is a GenericEnum, or the values of a class that derives from SearchableTable.
type Enum struct {
	Heading
	Base Type // an Int or Uint
	// ValueField declares the numbers of the members. Without it, an edit may change them.
	ValueField string
	// Members are in the order of their values. Of several with one value, the first defined comes first.
	Members []*Member

	class    *tgparse.Class
	memberOf map[*tgparse.Record]*Member
	byName   map[string]*Member // the first of each name
}

// Member returns the member that a name is read as, or nil.
func (e *Enum) Member(name string) *Member { return e.byName[name] }

// A Member is one constant of an enum.
type Member struct {
	Name   string
	Label  string // as in a Row
	Index  int    // in Enum.Members
	Value  int64  // as Value.Int, for the kind of Enum.Base
	Record *tgparse.Record
}
