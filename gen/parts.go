package gen

import "github.com/tblgo/tblgo/gen/model"

// Table and the other parts of a [Model], for a program that only reads cells and need not import package model.
type (
	Table   = model.Table
	Column  = model.Column
	Row     = model.Row
	Alias   = model.Alias
	Cell    = model.Cell
	Source  = model.Source
	Feature = model.Feature
	Lookup  = model.Lookup
	Enum    = model.Enum
	Member  = model.Member
	Kind    = model.Kind
	Type    = model.Type
	Value   = model.Value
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
