package tgparse

import (
	"iter"

	"github.com/tblgo/tblgo/tgparse/internal/eval"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// A Kind is a kind of value or type.
type Kind uint8

// The kinds.
const (
	Invalid Kind = iota // there is no such field, or an error was reported for it
	Unset               // ?
	Bit
	Bits
	Int
	String // code too
	List
	Dag
	Def        // a record
	Unresolved // an expression that a class, or a member declared with field, leaves open
)

var kinds = [...]Kind{
	value.Failed: Invalid, value.Unset: Unset, value.ChosenUnset: Unset,
	value.Bit: Bit, value.Bits: Bits, value.Int: Int, value.String: String,
	value.List: List, value.Dag: Dag, value.Def: Def,
	value.Unresolved: Unresolved, value.Unconverted: Unresolved, value.Variable: Unresolved,
	value.FieldBit: Unresolved, value.UnresolvedBit: Unresolved, value.Varying: Unresolved,
}

func (k Kind) String() string {
	return [...]string{"invalid", "unset", "bit", "bits", "int", "string", "list", "dag", "record", "unresolved"}[k]
}

// A Type is a TableGen type. Types of one load are equal if they are the same type.
type Type struct{ t *eval.Type }

// Kind returns Bit, Bits, Int, String, List, Dag or Def; and Invalid for the zero Type.
func (t Type) Kind() Kind {
	if t.t == nil {
		return Invalid
	}
	return kinds[t.t.Kind]
}

// Width returns the n of bits<n>, and 0 for other types.
func (t Type) Width() int {
	if t.t == nil {
		return 0
	}
	return t.t.Width
}

// Elem returns the type of a list's elements, and the zero Type for other types.
func (t Type) Elem() Type {
	if t.t == nil {
		return t
	}
	return Type{t.t.Elem}
}

// Classes returns the classes that a record of this type derives from. A declared type has one.
func (t Type) Classes() []*Class {
	if t.Kind() != Def {
		return nil
	}
	return classes(t.t.Classes)
}

// String returns the type as TableGen spells it.
func (t Type) String() string { return t.t.String() }

// A Value is a TableGen value. The zero Value is Invalid.
type Value struct {
	program *eval.Program
	v       value.Value
}

// Kind returns the value's kind.
func (v Value) Kind() Kind { return kinds[v.v.Kind()] }

// Int returns an Int, a Bit, or Bits that are all known and fit in 64, as a number.
func (v Value) Int() (int64, bool) {
	for i := 64; v.Kind() == Bits && i < v.Len(); i++ {
		if v.v.Index(i).Int() != 0 {
			return 0, false
		}
	}
	return v.v.Number()
}

// Bool is Int for the numbers 0 and 1.
func (v Value) Bool() (value, ok bool) {
	n, ok := v.Int()
	return ok && n == 1, ok && (n == 0 || n == 1)
}

// Text returns the text of a String.
func (v Value) Text() (string, bool) { return v.v.Text(), v.Kind() == String }

// IsCode reports whether v is a String that was written as [{ }].
func (v Value) IsCode() bool { return v.v.IsCode() }

// IsMadeUp reports whether v is a String that was made from the name of a record or a defm
// that was given none. Text that was written as "anonymous_7" is not.
func (v Value) IsMadeUp() bool { return v.v.IsMadeUp() }

// Record returns the record of a Def.
func (v Value) Record() (*Record, bool) { return (*Record)(eval.RecordOf(v.v)), v.Kind() == Def }

// Len returns the number of elements of a List, bits of Bits, or arguments of a Dag; otherwise 0.
func (v Value) Len() int {
	if v.Kind() == String {
		return 0
	}
	return v.v.Len()
}

// Index returns an element, bit or argument, and Invalid if there is none. Bit 0 is the lowest.
func (v Value) Index(i int) Value {
	if i < 0 || i >= v.Len() {
		return Value{}
	}
	return Value{v.program, v.v.Index(i)}
}

// Elems yields the elements, bits or arguments.
func (v Value) Elems() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for i := 0; i < v.Len() && yield(v.Index(i)); {
			i++
		}
	}
}

// Operator returns the operator of a Dag.
func (v Value) Operator() Value {
	if v.Kind() != Dag {
		return Value{}
	}
	operator, _ := v.v.Operator()
	return Value{v.program, operator}
}

// ArgName returns the name of a Dag's argument without its $, or "" if it has none.
func (v Value) ArgName(i int) string {
	if v.Kind() != Dag || i < 0 || i >= v.Len() {
		return ""
	}
	_, name := v.v.Arg(i)
	return name.Text()
}

// BitOf returns the bit that an Unresolved element of Bits stands for: bit n of
// a field of the same record, where that field has no value. An instruction's
// encoding names its operands in this way. For a field of type bit, n is 0.
func (v Value) BitOf() (field string, n int, ok bool) {
	if v.v.Type() != value.BitType {
		return "", 0, false
	}
	field, n, ok = v.program.Variable(v.v)
	return field, max(n, 0), ok
}

// String returns the value as llvm-tblgen prints it.
func (v Value) String() string { return string(v.program.AppendValue(nil, v.v)) }
