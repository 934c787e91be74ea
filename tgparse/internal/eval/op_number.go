package eval

import (
	"cmp"
	"math"
	"math/bits"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
)

func arithmetic(m *machine, e *expr, args []Value) (Value, bool) {
	for _, v := range args {
		if _, ok := v.integer(); !ok {
			return v, false
		}
	}
	a, _ := args[0].integer()
	for _, v := range args[1:] {
		b, _ := v.integer()
		result, ok := m.calculate(e, a, b)
		if !ok {
			return Value{}, true
		}
		a = result
	}
	return intValue(a), true
}

// calculate applies e's operator to two numbers, or reports why it cannot.
func (m *machine) calculate(e *expr, a, b int64) (result int64, ok bool) {
	wrapped := false
	switch e.op {
	case opAnd:
		result = a & b
	case opOr:
		result = a | b
	case opXor:
		result = a ^ b
	case opAdd:
		result = a + b
		wrapped = (result > a) != (b > 0)
	case opSub:
		result = a - b
		wrapped = (result < a) != (b > 0)
	case opMul:
		result = a * b
		wrapped = uint64(a|b)>>31 != 0 && a != 0 && (result/a != b || a == -1 && b == math.MinInt64)
	case opDiv:
		if b == 0 || a == math.MinInt64 && b == -1 {
			m.fail(e.pos, diag.BadDivision, "%d cannot be divided by %d", a, b)
			return 0, false
		}
		result = a / b
	default:
		return m.shift(e, a, b)
	}
	if wrapped {
		m.warn(e.pos, diag.Overflow, "%s of %d and %d does not fit in 64 bits, and wraps around to %d", operators[e.op].name, a, b, result)
	}
	return result, true
}

func (m *machine) shift(e *expr, a, count int64) (int64, bool) {
	switch {
	case count < 0 || count > 63:
		m.fail(e.pos, diag.BadShift, "%d cannot be shifted by %d bits; the count must be from 0 to 63", a, count)
		return 0, false
	case e.op == opShl:
		return a << count, true
	case e.op == opSra:
		return a >> count, true
	}
	return int64(uint64(a) >> count), true
}

func not(_ *machine, _ *expr, args []Value) (Value, bool) {
	n, ok := args[0].integer()
	return intValue(truth(n == 0)), ok
}

func logTwo(m *machine, e *expr, args []Value) (Value, bool) {
	n, ok := args[0].integer()
	if ok && n <= 0 {
		m.fail(e.pos, diag.BadLogarithm, "%d has no logarithm; it must be above 0", n)
		return Value{}, true
	}
	return intValue(int64(bits.Len64(uint64(n)) - 1)), ok
}

// compare orders two numbers or two strings. Two records are only equal or not.
func compare(a, b Value) (order int, ok bool) {
	switch k := a.kind(); k {
	case String:
		if b.kind() == k {
			return strings.Compare(a.str(), b.str()), true
		}
	case Def:
		return int(truth(a.p != b.p)), b.kind() == k
	default:
		x, okA := a.integer()
		y, okB := b.integer()
		return cmp.Compare(x, y), okA && okB
	}
	return 0, false
}

func comparison(m *machine, e *expr, args []Value) (Value, bool) {
	order, ok := compare(args[0], args[1])
	m.spend(e.pos, int(min(args[0].len, args[1].len)/64))
	var holds bool
	switch e.op {
	case opEq:
		holds = order == 0
	case opNe:
		holds = order != 0
	case opLt:
		holds = order < 0
	case opLe:
		holds = order <= 0
	case opGt:
		holds = order > 0
	default:
		holds = order >= 0
	}
	return bitValue(holds), ok
}
