// Package export writes checked tables as JSON, Markdown or CSV, or through a text/template.
//
// Every format is made from a [Document], which is the model as plain data.
package export

import (
	"errors"
	"slices"

	"github.com/tblgo/tblgo/internal/model"
)

// Version is that of the JSON schema. It rises when a key goes or changes its meaning, and not when one is added.
const Version = 1

// A Document is all that a model says, without its places in the source. The
// names of its fields are the keys of the JSON. A nil pointer there is null, and a nil slice is empty.
//
// Package tablediff compares every field, and these tags tell it more:
//
//	diff:"-"          no program sees the field, or its effect shows in other fields
//	each:"row"        the list's elements are paired by name, and this is the word for one
//	order:"seen"      programs see the order of that list
//	breaks:"always"   a change is breaking
//	breaks:"gained"   it is, unless the field is empty now
//	breaks:"declared" it is, if the enum declared its numbers
type Document struct {
	Notice  string
	Version int
	Tables  []Table  `each:"table"`
	Enums   []Enum   `each:"enum"`
	Structs []Struct `each:"struct"`
	GoBuild string   `breaks:"gained"` // some builds may lose the file
	Renames []Rename `diff:"-"`
}

// A Rename is a GoName def.
type Rename struct{ From, To string }

// A Heading names and describes a part of a document.
type Heading struct {
	Name string `diff:"-"`
	Doc  string `diff:"-"`
}

// A Table is rows that have the same columns. What it lacks is empty.
type Table struct {
	Heading
	Kind string
	Noun string // what to call one row
	// NamedRows says that each row has a Name of its own, by which programs find it. Other rows are only their cells.
	NamedRows                    bool   `diff:"-"`
	NameField                    string // the field that gives that name, if the declaration chose one
	Prefix, ConstantPrefix       string
	RowType                      string
	HasFeatures, HasTuneFeatures bool
	Options                      Options
	Facts                        []Fact   `each:"fact"`
	Columns                      []Column `each:"column" order:"seen"`
	PrimaryKey                   []string
	Lookups                      []Lookup     `each:"lookup"`
	Features                     []Feature    `each:"feature"` // those with a name
	FeatureSets                  []FeatureSet `each:"feature set"`
	Rows                         Rows
}

// Options is those that the input gives one thing.
type Options []Option

// An Option is one field of an option class, with its value.
type Option struct {
	Name  string
	Value model.Value

	spec *model.OptionSpec
}

// Direct returns the options that no other key of the document stands for, and that programs can tell.
func (all Options) Direct() Options {
	return slices.DeleteFunc(slices.Clone(all), func(o Option) bool { return o.spec.Indirect })
}

// A Fact holds for a table as a whole.
type Fact struct {
	Name  string      `diff:"-"`
	Value model.Value `breaks:"always"`
}

// A Column is one fact about each row, or one field of a struct.
type Column struct {
	Heading
	Type      TypeName
	Optional  bool `diff:"-"` // it is compared as a part of the type
	Default   model.Value
	GoName    string `diff:"-"`
	GoImports []string
	Options   Options
}

// A TypeName is the type of a column or of an enum's numbers, for people to read.
type TypeName string

// A Lookup finds rows by some of their columns.
type Lookup struct {
	Heading
	Key        []string
	Many       bool
	IgnoreCase bool `breaks:"always"`
	Options    Options

	id string
}

// ID returns what tells the look-up from the others of its table, as [model.Lookup.ID] does.
func (l *Lookup) ID() string { return l.id }

// A Feature is something that a row may have.
type Feature struct {
	Name        string  `diff:"-"`
	Def         *string `diff:"-"` // nil if the def is anonymous
	Description string
	Implies     []string `each:"implication"` // directly, or through features without a name
}

// A FeatureSet is some of a table's features.
type FeatureSet struct {
	Heading
	Features []string `each:"feature"`
}

// Rows is those of one table.
type Rows []Row

// A Row is one def in a table.
type Row struct {
	Name string  `diff:"-"`
	Def  *string `diff:"-"` // nil if the def is anonymous
	// Number is that of the row's constant, if the table declares it. It is then a cell too.
	Number       model.Value `diff:"-"`
	Cells        Cells
	Aliases      []string    `each:"alias" order:"seen"`
	Features     RowFeatures `each:"feature"`
	TuneFeatures RowFeatures `each:"tune feature"`
}

// RowFeatures is the features that a row lists, with all that they imply. As data, it is a list of
// names. All rows together can have very many, so the list is made only when it is needed.
type RowFeatures struct {
	Row *model.Row
	// Tuning chooses those of the field TuneFeatures.
	Tuning bool
}

// Names returns the names of those that have one, in the order of their defs.
func (f RowFeatures) Names() []string {
	if f.Tuning {
		return names(f.Row.TuneFeatures())
	}
	return names(f.Row.Features())
}

// Cells is a row's value in each column. As data, it is an object with a key for each.
type Cells struct {
	Columns []*model.Column
	Cells   []model.Cell // by column
}

// An Enum is a list of named numbers.
type Enum struct {
	Heading
	Type TypeName
	// DeclaresNumbers says that a field gives each member its number. Package gob then stores that, and not the name.
	DeclaresNumbers bool     `breaks:"always"`
	Members         []Member `each:"member"`
}

// A Member is one name of an enum.
type Member struct {
	Name  string      `diff:"-"`
	Def   *string     `diff:"-"` // nil if the def is anonymous
	Value model.Value `breaks:"declared"`
	// AliasOf is the first member that has this value, which is what the value is called. It is nil in that member.
	AliasOf *string
}

// A Struct is the type of cells that hold the fields of a record.
type Struct struct {
	Heading
	Noun    string
	Columns []Column `each:"column" order:"seen"`
}

// MaxOutput is the most bytes that JSON or a template may come to.
const MaxOutput = 1 << 30

var errTooLarge = errors.New("the output is larger than the limit of 1 GiB")
