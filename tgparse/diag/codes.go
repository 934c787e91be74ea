package diag

// A Code is a stable name for a kind of finding. Programs that treat some
// findings specially compare it with these constants, and not the message.
type Code string

// The codes of errors in reading the input.
const (
	UnreadableFile    Code = "unreadable-file"
	IncludeMissing    Code = "include-missing"
	IncludeUnreadable Code = "include-unreadable"
	IncludeCycle      Code = "include-cycle"
	Syntax            Code = "syntax"
	Limit             Code = "limit"    // the input passes a limit of size, depth or work
	Internal          Code = "internal" // a fault in tblgo itself
)

// The codes of errors in names and statements.
const (
	UnknownName        Code = "unknown-name"
	UnknownClass       Code = "unknown-class"
	UnknownMulticlass  Code = "unknown-multiclass"
	UnknownDef         Code = "unknown-def" // a !cast of a name that no def has yet
	UnknownField       Code = "unknown-field"
	UnknownOperator    Code = "unknown-operator"
	DuplicateName      Code = "duplicate-name"
	DuplicateDef       Code = "duplicate-def"
	DuplicateParent    Code = "duplicate-parent"
	ReservedName       Code = "reserved-name"
	InheritanceCycle   Code = "inheritance-cycle"
	MisplacedStatement Code = "misplaced-statement"
	EmptyMulticlass    Code = "empty-multiclass"
	BadArgument        Code = "bad-argument" // of a class or multiclass
	BadOperands        Code = "bad-operands" // of an operator
)

// The codes of errors in types and values.
const (
	TypeMismatch    Code = "type-mismatch"
	UnwantedType    Code = "unwanted-type" // a list or an operator where its context can take none of its kind
	UntypedList     Code = "untyped-list"
	BadConversion   Code = "bad-conversion"
	IndexRange      Code = "index-range"
	EmptyList       Code = "empty-list"
	BadDag          Code = "bad-dag"
	BadDivision     Code = "bad-division"
	BadLogarithm    Code = "bad-logarithm"
	BadPattern      Code = "bad-pattern"
	BadRange        Code = "bad-range"
	BadShift        Code = "bad-shift"
	BadSubst        Code = "bad-subst"
	NoTrueCondition Code = "no-true-condition"
	FieldCycle      Code = "field-cycle"
	SelfReference   Code = "self-reference"
	UnsetField      Code = "unset-field" // a value needs a field that is ?
	UnsetValue      Code = "unset-value" // an operand is ?
	Unresolved      Code = "unresolved"
	Assertion       Code = "assertion" // an assert failed, which takes nothing from the records
)

// The codes of warnings, and of the output of a dump statement.
const (
	NearField           Code = "near-field"
	NearVariable        Code = "near-variable"
	OverwrittenField    Code = "overwritten-field"
	OverwrittenBit      Code = "overwritten-bit"
	LeadingZero         Code = "leading-zero"
	EscapedLetter       Code = "escaped-letter"
	Overflow            Code = "overflow"
	RecursiveMulticlass Code = "recursive-multiclass"
	UnusedArgument      Code = "unused-argument"
	Dump                Code = "dump"
)

// The codes of errors that arise in a program which reads records.
const (
	Decode    Code = "decode"    // a value does not fit its Go type
	Generator Code = "generator" // made by Record.Errorf
)
