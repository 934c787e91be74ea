package tgparse

import (
	"iter"

	"github.com/tblgo/tblgo/tgparse/internal/eval"
)

// A Kind is a kind of value or type.
type Kind uint8

// The kinds.
const (
	Invalid    = Kind(eval.Failed) // there is no such field, or an error was reported for it
	Unset      = Kind(eval.Unset)  // ?
	Bit        = Kind(eval.Bit)
	Bits       = Kind(eval.Bits)
	Int        = Kind(eval.Int)
	String     = Kind(eval.String) // code too
	List       = Kind(eval.List)
	Dag        = Kind(eval.Dag)
	Def        = Kind(eval.Def)        // a record
	Unresolved = Kind(eval.Unresolved) // an expression that a class, or a member declared with field, leaves open
)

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
	return Kind(t.t.Kind)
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
	v       eval.Value
}

// Kind returns the value's kind.
func (v Value) Kind() Kind { return Kind(v.v.Kind()) }

// Int returns an Int, a Bit, or Bits that are all known and fit in 64, as a number.
func (v Value) Int() (int64, bool) { return v.v.Int() }

// Bool is Int for the numbers 0 and 1.
func (v Value) Bool() (value, ok bool) {
	n, ok := v.Int()
	return ok && n == 1, ok && (n == 0 || n == 1)
}

// Text returns the text of a String.
func (v Value) Text() (string, bool) {
	if v.Kind() != String {
		return "", false
	}
	return v.v.Text(), true
}

// IsCode reports whether v is a String that was written as [{ }].
func (v Value) IsCode() bool { return v.v.IsCode() }

// Record returns the record of a Def.
func (v Value) Record() (*Record, bool) {
	if v.Kind() != Def {
		return nil, false
	}
	return (*Record)(v.v.Record()), true
}

// Len returns the number of elements of a List, bits of Bits, or arguments of a Dag; otherwise 0.
func (v Value) Len() int { return v.v.Len() }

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
	return Value{v.program, v.v.Index(-1)}
}

// ArgName returns the name of a Dag's argument without its $, or "" if it has none.
func (v Value) ArgName(i int) string {
	if v.Kind() != Dag || i < 0 || i >= v.Len() {
		return ""
	}
	name, _ := v.v.ArgName(i)
	return name
}

// BitOf returns the bit that an Unresolved element of Bits stands for: bit n of
// a field of the same record, where that field has no value. An instruction's
// encoding names its operands in this way. For a field of type bit, n is 0.
func (v Value) BitOf() (field string, n int, ok bool) { return v.v.BitOf() }

// String returns the value as llvm-tblgen prints it.
func (v Value) String() string { return string(v.program.AppendValue(nil, v.v)) }
