package value

import "unsafe"

// An expression is either a constant or has parts, so it keeps both in the same three
// words. Those that hold parts are a Failed value, to whoever takes them for a constant.
//
//	tag  the operator, in the high half
//	len  how many operands p points to
//	n    a name in the high half, and a number in the low

// WithOperands returns the parts of an expression, with other operands.
func (Pointers[Record, Expr]) WithOperands(parts Value, operands []Expr) Value {
	parts = asParts(parts)
	parts.len, parts.p = int32(len(operands)), unsafe.Pointer(unsafe.SliceData(operands))
	return parts
}

// Operands returns the operands among the parts of an expression. A constant has none.
func (Pointers[Record, Expr]) Operands(parts Value) []Expr {
	if !parts.Failed() {
		return nil
	}
	return unsafe.Slice((*Expr)(parts.p), uint32(parts.len))
}

// ExprParts returns the parts of an expression that has no operands yet. Any of them may be 0.
func ExprParts(operator uint8, name FieldID, number int32) Value {
	return Value{tag: uint32(operator) << depthShift, n: int64(name)<<32 | int64(uint32(number))}
}

// ExprOperator returns the operator that was given to ExprParts, and 0 for a constant.
func (v Value) ExprOperator() uint8 { return uint8(asParts(v).tag >> depthShift) }

// ExprName returns the name that was given to ExprParts.
func (v Value) ExprName() FieldID { return FieldID(v.n >> 32) }

// ExprNumber returns the number that was given to ExprParts.
func (v Value) ExprNumber() int32 { return int32(v.n) }

func asParts(v Value) Value {
	if !v.Failed() {
		return Value{}
	}
	return v
}
