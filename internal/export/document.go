// Package export writes checked tables as JSON, Markdown or CSV, or through a text/template.
//
// Every format is made from a [Document], which is the model as plain data.
package export

import (
	"errors"

	"github.com/tblgo/tblgo/internal/model"
)

// Version is that of the JSON schema. It rises when a key goes or changes its meaning, and not when one is added.
const Version = 1

// A Document is all that a model says, without its places in the source. The
// names of its fields are the keys of the JSON. A nil pointer there is null, and a nil slice is empty.
type Document struct {
	Notice  string
	Version int
	Tables  []Table
	Enums   []Enum
	Structs []Struct
	GoBuild string
	Renames []Rename
}

// A Rename is a GoName def.
type Rename struct{ From, To string }

// A Heading names and describes a part of a document.
type Heading struct{ Name, Doc string }

// A Table is rows that have the same columns. What its kind lacks is empty.
type Table struct {
	Heading
	Kind string
	Noun string // what to call one row
	// NamedRows says that each row has a Name of its own, by which programs find it. Other rows are only their cells.
	NamedRows                    bool
	NameField                    string // the field that gives that name, if the declaration chose one
	Prefix, ConstantPrefix       string
	RowType                      string
	HasFeatures, HasTuneFeatures bool
	Facts                        []Fact
	Columns                      []Column
	PrimaryKey                   []string
	Lookups                      []Lookup
	Features                     []Feature // those with a name
	FeatureSets                  []FeatureSet
	Rows                         []Row
}

// A Fact holds for a table as a whole.
type Fact struct {
	Name  string
	Value model.Value
}

// A Column is one fact about each row, or one field of a struct.
type Column struct {
	Heading
	Type      string
	Optional  bool
	Default   model.Value
	GoName    string
	GoImports []string
}

// A Lookup finds rows by some of their columns.
type Lookup struct {
	Heading
	Key              []string
	Many, IgnoreCase bool
}

// A Feature is something that a row may have.
type Feature struct {
	Name        string
	Def         *string // nil if the def is anonymous
	Description string
	Implies     Names // directly, or through features without a name
}

// A FeatureSet is some of a table's features.
type FeatureSet struct {
	Heading
	Features Names
}

// A Row is one def in a table.
type Row struct {
	Name                   string
	Def                    *string // nil if the def is anonymous
	Cells                  Cells
	Aliases                []string
	Features, TuneFeatures Names // with all that they imply
}

// Names is a set of features. Its order is that of their defs, and means nothing.
type Names []string

// Cells is a row's value in each column. As data, it is an object with a key for each.
type Cells struct {
	Columns []*model.Column
	Cells   []model.Cell // by column
}

// An Enum is a list of named numbers.
type Enum struct {
	Heading
	Type    string
	Members []Member
}

// A Member is one name of an enum.
type Member struct {
	Name  string
	Def   *string // nil if the def is anonymous
	Value model.Value
	// AliasOf is the first member that has this value, which is what the value is called. It is nil in that member.
	AliasOf *string
}

// A Struct is the type of cells that hold the fields of a record.
type Struct struct {
	Heading
	Noun    string
	Columns []Column
}

// MaxOutput is the most bytes that JSON or a template may come to.
const MaxOutput = 1 << 30

var errTooLarge = errors.New("the output is larger than the limit of 1 GiB")
