package gen

import "github.com/tblgo/tblgo/internal/model"

// The parts of a [Model]. These are their only public names; follow a link for the fields and methods.
type (
	// A Table is rows that have the same columns. See [model.Table].
	Table = model.Table
	// A Column is one fact about each row. See [model.Column].
	Column = model.Column
	// A Row is one def in a table. See [model.Row].
	Row = model.Row
	// An Alias is another name for a row. See [model.Alias].
	Alias = model.Alias
	// A Cell is a row's value in one column. See [model.Cell].
	Cell = model.Cell
	// A Source says where a cell's value came from.
	Source = model.Source
	// A Feature is something that a processor has or lacks. See [model.Feature].
	Feature = model.Feature
	// A Lookup finds rows by some of their columns. See [model.Lookup].
	Lookup = model.Lookup
	// An Enum is a list of named numbers. See [model.Enum].
	Enum = model.Enum
	// A Member is one constant of an enum. See [model.Member].
	Member = model.Member
	// A Kind is a family of types that a column can have.
	Kind = model.Kind
	// A Type is the type of a column. See [model.Type].
	Type = model.Type
	// A Value is the content of a cell. See [model.Value].
	Value = model.Value
)

// The sources of a cell.
const (
	FromDefault = model.FromDefault
	FromField   = model.FromField
	FromFeature = model.FromFeature
	FromMistake = model.FromMistake
)

// The kinds of value.
const (
	Absent     = model.Absent
	Bool       = model.Bool
	Int        = model.Int
	Uint       = model.Uint
	Float      = model.Float
	String     = model.String
	Expr       = model.Expr
	RecordName = model.RecordName
	RowRef     = model.RowRef
	FeatureRef = model.FeatureRef
	MemberRef  = model.MemberRef
	Fields     = model.Fields
	List       = model.List
)
