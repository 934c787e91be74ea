package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// An operator is all that the evaluator knows of one operation. Most need only
// name, takes, gives and apply.
type operator struct {
	name string // "" for those that have a syntax of their own, such as x[i]
	code uint8  // what an expr keeps of it; see enroll
	// takes lists the operands. The last optional ones may be left out, and
	// the last repeats if the operator is variadic.
	takes    operands
	optional int
	variadic bool
	typed    typeArgument
	gives    *Type // the type of the result; if nil, that is the type argument, or what infer says
	// apply returns the result. Each of args is of a kind that takes needs there.
	// It ends in m.refuse to report an error, and in m.noResult to stay unresolved.
	apply func(m *machine, e *expr, args []Value) Value

	// infer gets the operation with its operands, for a rule that takes cannot
	// state. It returns it with its type, or what replaces it, and may push further operands.
	infer func(c *compiler, e expr) expr
	// strict says that llvm-tblgen holds the type of the result against the
	// context before it reads the operands, and wants of each its own type.
	// Where that type is not known yet, the context must take a list.
	strict bool
	// simplify does the operation on a written list whose elements have no values yet.
	simplify func(c *compiler, e expr) (expr, bool)

	// An operator that declares variables, or does not evaluate each operand once, has these.
	form    string                                                             // its operands, as a user is shown them
	compile func(c *compiler, e expr, operands []syntax.Node, want *Type) expr // in place of takes and infer
	eval    func(m *machine, e *expr, at env) Value                            // in place of apply
	// branch returns which of count operands is the result, or -1. It asks for those that decide that.
	branch func(count int, operand func(i int) Value) int
	// awaits returns the only operands that can keep it from having a result.
	awaits func(operands []Value) []Value

	print func(pr *printer, b []byte, e *expr, operands []Value) []byte // where it is not name(operands)
	why   func(m *machine, e *expr, operands []Value) reason            // it has no result, though they are known
	known func(w *watcher, q question) int                              // see locations.go
}

// operatorsByCode holds every operator. The code 0 stands for none.
var operatorsByCode [256]*operator

func init() {
	for _, op := range slices.Concat(operators, unnamedOperators) {
		op.enroll()
	}
}

// enroll gives op the first code that is free.
func (op *operator) enroll() {
	op.code = uint8(1 + slices.Index(operatorsByCode[1:], nil))
	operatorsByCode[op.code] = op
}

type typeArgument uint8

const (
	noType typeArgument = iota
	optionalType
	requiredType
)

type operands []operand

// operand returns what the operator takes at index i.
func (op *operator) operand(i int) operand { return op.takes[min(i, len(op.takes)-1)] }

// Usages yields the name of each bang operator, and how it is written.
func Usages(yield func(name, usage string) bool) {
	for _, op := range operators {
		if !yield(op.name, op.usage()) {
			return
		}
	}
}

func (op *operator) usage() string {
	var parts []string
	for i, o := range op.takes {
		part := strings.Join(o.nouns(), "|")
		if o&unknownBits != 0 {
			part = "value"
		}
		if i >= len(op.takes)-op.optional {
			part = "[" + part + "]"
		}
		parts = append(parts, part)
	}
	if op.variadic {
		parts = append(parts, "...")
	}
	typed := [...]string{optionalType: "[<type>]", requiredType: "<type>"}[op.typed]
	return op.name + typed + "(" + cmp.Or(op.form, strings.Join(parts, ", ")) + ")"
}

// An operand is two sets of kinds: those of the types that may be written, and
// those of the values that are needed for a result. With any other value the
// operation stays unresolved. It also says which type the context wants, which
// gives an empty list its own.
type operand uint64

const (
	written operand = 1<<16 - 1 // bit k for Kind k, with Unset for a plain ?
	needed          = written << 16
	both            = 1 | 1<<16

	anInt     operand = both << value.Int
	aString   operand = both << value.String
	aList     operand = both << value.List
	aDag      operand = both << value.Dag
	aRecord   operand = both << value.Def
	anUnset   operand = both << value.Unset
	aNumber           = anInt | both<<value.Bit | both<<value.Bits
	aKey              = anInt | aString
	anOrdered         = aNumber | aString
	anything          = unchecked | needed | unknownBits

	// These may be written, but give no result.
	orUnset   = anUnset & written
	orNumber  = aNumber & written
	orOther   = (anOrdered | aList | aDag | aRecord) & written
	unchecked = orOther | orUnset

	unknownBits operand = 1 << 32 // Bits will do that are not a number
	likeResult  operand = 1 << 33 // the context wants of it what it wants of the result
	likeFirst   operand = 1 << 34 // it wants the type of the first operand
	joined      operand = 1 << 35 // it wants the result's type so far, which then widens to hold it
	noContext   operand = 1 << 36 // it wants nothing, though the operator is strict

	_ = uint(15 - value.Varying) // each set has a bit for every kind
)

// accepts reports whether an expression of type t may be written.
func (o operand) accepts(t *Type) bool {
	if t == nil {
		return o&orUnset != 0
	}
	return t == failedType || o>>t.Kind&1 != 0
}

// allows reports whether v is of a kind that is needed.
func (o operand) allows(v Value) bool {
	return o>>(16+v.Kind())&1 != 0 && (v.Kind() != value.Bits || v.Complete() || o&unknownBits != 0)
}

// ownType returns the one type that stands for all that may be written, or nil.
func (o operand) ownType() *Type {
	switch o & written {
	case aNumber & written:
		return intType
	case aString & written:
		return stringType
	case aDag & written:
		return dagType
	}
	return nil
}

// nouns names the kinds that give a result.
func (o operand) nouns() (nouns []string) {
	for _, choice := range []struct {
		kinds operand
		noun  string
	}{{aNumber, "number"}, {anInt, "int"}, {aString, "string"}, {aList, "list"}, {aDag, "dag"}, {aRecord, "record"}} {
		if o&choice.kinds == choice.kinds {
			nouns, o = append(nouns, choice.noun), o&^choice.kinds
		}
	}
	return nouns
}

// String says what may be written.
func (o operand) String() string {
	return strings.ReplaceAll("a "+strings.Join((o&written*both).nouns(), " or a "), "a int", "an int")
}
