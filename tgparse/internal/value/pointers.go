package value

import "unsafe"

// Pointers makes and reads the values that point to the evaluator's own records
// and expressions. Its type arguments name those, so a program declares it once.
// Each reader returns nil for a value that holds no such pointer.
type Pointers[Record, Expr any] struct{}

// Def returns r, whose type is t, as a value. identity is what Hash takes for
// it: that must be the same on every run, and should differ between records.
func (Pointers[Record, Expr]) Def(r *Record, t TypeID, identity uint64) Value {
	return Value{tag: uint32(Def), len: int32(t), n: int64(identity), p: unsafe.Pointer(r)}
}

// Record returns the record of a Def.
func (Pointers[Record, Expr]) Record(v Value) *Record {
	if v.Kind() != Def {
		return nil
	}
	return (*Record)(v.p)
}

// Variable returns what the expression read finds in a field of type t that has no value.
func (Pointers[Record, Expr]) Variable(read *Expr, field FieldID, t TypeID) Value {
	return Value{tag: uint32(Variable) | open, len: int32(field), n: int64(t) << 32, p: unsafe.Pointer(read)}
}

// Unresolved returns what is left of the operation e, or Failed if an operand is.
func (Pointers[Record, Expr]) Unresolved(a *Arena, e *Expr, t TypeID, operands []Value) Value {
	return a.leftOver(Unresolved, unsafe.Pointer(e), t, operands)
}

// Unconverted returns what is left of converting v, the value of e, to type t.
func (Pointers[Record, Expr]) Unconverted(a *Arena, e *Expr, t TypeID, v Value) Value {
	return a.leftOver(Unconverted, unsafe.Pointer(e), t, []Value{v})
}

func (a *Arena) leftOver(kind Kind, source unsafe.Pointer, t TypeID, operands []Value) Value {
	parts := a.Start(1+len(operands), Value{tag: uint32(Variable) | open, p: source})
	return a.compound(kind, t, append(parts, operands...))
}

// Source returns the expression of a Variable, an Unresolved or an Unconverted value.
func (Pointers[Record, Expr]) Source(v Value) *Expr {
	switch v.Kind() {
	case Variable:
		return (*Expr)(v.p)
	case Unresolved, Unconverted:
		return (*Expr)(v.parts()[0].p)
	}
	return nil
}

// Thunk returns a slot whose value is that of e. The slots that e reads start
// offset places from this one, and level is the evaluator's number for e's frame.
func (Pointers[Record, Expr]) Thunk(e *Expr, offset, level int) Slot {
	return Slot{Value{tag: thunk, len: int32(level), n: int64(offset), p: unsafe.Pointer(e)}}
}

// Alias returns a slot that stands for the one offset places on, which the expression read reads.
func (Pointers[Record, Expr]) Alias(read *Expr, offset int) Slot {
	return Slot{Value{tag: alias, n: int64(offset), p: unsafe.Pointer(read)}}
}

// Expr returns the expression of a thunk or an alias.
func (Pointers[Record, Expr]) Expr(s Slot) *Expr {
	if !s.v.is(1<<thunk | 1<<alias) {
		return nil
	}
	return (*Expr)(s.v.p)
}
