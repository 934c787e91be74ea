package gen

import "github.com/tblgo/tblgo/internal/model"

// These names let a program read a Model without importing package model.

type (
	// Table is [model.Table].
	Table = model.Table
	// Column is [model.Column].
	Column = model.Column
	// Row is [model.Row].
	Row = model.Row
	// Alias is [model.Alias].
	Alias = model.Alias
	// Cell is [model.Cell].
	Cell = model.Cell
	// Source is [model.Source].
	Source = model.Source
	// Feature is [model.Feature].
	Feature = model.Feature
	// Lookup is [model.Lookup].
	Lookup = model.Lookup
	// Enum is [model.Enum].
	Enum = model.Enum
	// Member is [model.Member].
	Member = model.Member
	// Kind is [model.Kind].
	Kind = model.Kind
	// Type is [model.Type].
	Type = model.Type
	// Value is [model.Value].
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
