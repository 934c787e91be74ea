package diag

// The codes of mistakes in the declarations of tables.
const (
	UnknownTable    Code = "unknown-table"
	UnknownColumn   Code = "unknown-column"
	DuplicateColumn Code = "duplicate-column"
	UnusedColumn    Code = "unused-column"
	NoColumns       Code = "no-columns"
	UnnamedDef      Code = "unnamed-def" // a table or the like that has no name
	BadOption       Code = "bad-option"
	RepeatedOption  Code = "repeated-option"
	BadKey          Code = "bad-key"
	AmbiguousType   Code = "ambiguous-type" // several tables, enums or structs suit a column
	StructCycle     Code = "struct-cycle"
	GoName          Code = "go-name"
	GoNameClash     Code = "go-name-clash"
	GoCode          Code = "go-code" // a type, an expression or an import that Go would refuse
)

// The codes of mistakes in the rows of tables.
const (
	NoName         Code = "no-name"
	AliasTarget    Code = "alias-target"
	BadValue       Code = "bad-value"
	MissingValue   Code = "missing-value"
	UnnamedValue   Code = "unnamed-value" // a cell needs the name of a record that has none
	OutOfBounds    Code = "out-of-bounds"
	ColumnConflict Code = "column-conflict"
	DuplicateKey   Code = "duplicate-key"
	FeatureCycle   Code = "feature-cycle"
	ISAVersion     Code = "isa-version"
	CoveredTwice   Code = "covered-twice"
	GenericColumn  Code = "generic-column"
	GenericCovers  Code = "generic-covers"
	GenericFeature Code = "generic-feature"
)

// The codes of mistakes in the encodings of instructions.
const (
	BadEncoding     Code = "bad-encoding"
	EncodingOverlap Code = "encoding-overlap"
	NeverDecoded    Code = "never-decoded"
	DroppedBits     Code = "dropped-bits"
	SameText        Code = "same-text"
)

// The codes of warnings about tables.
const (
	SkippedTable Code = "skipped-table"
	NearColumn   Code = "near-column" // a name that is ignored, and nearly that of a column
	LeftOutField Code = "left-out-field"
	UnsetFeature Code = "unset-feature"
	WideInt      Code = "wide-int" // a value that an int of 32 bits cannot hold
)
