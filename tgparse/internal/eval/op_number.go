package eval

import (
	"math"
	"math/bits"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

type applyFunc = func(m *machine, e *expr, args []Value) Value

// A calculation combines two numbers, and reports whether the result wrapped around.
type calculation func(a, b int64) (result int64, wrapped bool)

func and(a, b int64) (int64, bool)      { return a & b, false }
func or(a, b int64) (int64, bool)       { return a | b, false }
func xor(a, b int64) (int64, bool)      { return a ^ b, false }
func add(a, b int64) (int64, bool)      { return a + b, (a+b > a) != (b > 0) }
func subtract(a, b int64) (int64, bool) { return a - b, (a-b < a) != (b > 0) }

func multiply(a, b int64) (int64, bool) {
	small := uint64(a|b)>>31 == 0
	return a * b, !small && a != 0 && (a*b/a != b || a == -1 && b == math.MinInt64)
}

// arithmetic combines the operands from left to right.
func arithmetic(calculate calculation) applyFunc {
	return func(m *machine, e *expr, args []Value) Value {
		total := args[0].Int()
		for _, v := range args[1:] {
			result, wrapped := calculate(total, v.Int())
			if wrapped {
				m.warn(e.pos, diag.Overflow, "%s of %d and %d does not fit in 64 bits, and wraps around to %d",
					e.op().name, total, v.Int(), result)
			}
			total = result
		}
		return value.OfInt(total)
	}
}

// stoppingAt evaluates !and or !or, whose result is certain at the first operand that is the given number.
func stoppingAt(certain int64, calculate calculation) evalFunc {
	return func(m *machine, e *expr, at env) Value {
		total := ^certain
		for i := range e.args() {
			v := m.eval(&e.args()[i], at)
			switch n, ok := v.Number(); {
			case v.Failed():
				return v
			case !ok:
				mark := len(m.stack)
				if i > 0 {
					m.stack = append(m.stack, value.OfInt(total))
				}
				m.stack = append(m.stack, v)
				return m.operate(e, e.args()[i+1:], at, mark)
			case n == certain:
				return value.OfInt(n)
			default:
				total, _ = calculate(total, n)
			}
		}
		return value.OfInt(total)
	}
}

func divide(m *machine, e *expr, args []Value) Value {
	a, b := args[0].Int(), args[1].Int()
	if b == 0 || a == math.MinInt64 && b == -1 {
		return m.refuse(e, diag.BadDivision, "%d cannot be divided by %d", a, b)
	}
	return value.OfInt(a / b)
}

func shift(move func(n, by int64) int64) applyFunc {
	return func(m *machine, e *expr, args []Value) Value {
		n, by := args[0].Int(), args[1].Int()
		if by < 0 || by > 63 {
			return m.refuse(e, diag.BadShift, "%d cannot be shifted by %d bits; the count must be from 0 to 63", n, by)
		}
		return value.OfInt(move(n, by))
	}
}

func not(_ *machine, _ *expr, args []Value) Value { return value.OfTruth(args[0].Int() == 0) }

func logTwo(m *machine, e *expr, args []Value) Value {
	n := args[0].Int()
	if n <= 0 {
		return m.refuse(e, diag.BadLogarithm, "%d has no logarithm; it must be above 0", n)
	}
	return value.OfInt(int64(bits.Len64(uint64(n)) - 1))
}

// An outcome is a set of the results that value.Compare can have.
type outcome uint8

const (
	less outcome = 1 << iota
	same
	greater
)

func inferComparison(c *compiler, e expr) expr {
	if c.widen(e.args()[0].typ, &e.args()[1], "the other operand is") == failedType {
		return failedAt(e.pos)
	}
	return e
}

func comparison(holds outcome) applyFunc {
	return func(m *machine, e *expr, args []Value) Value {
		order, ok := value.Compare(args[0], args[1])
		if !ok {
			return m.noResult(e, args)
		}
		m.Spend(args[0].Len() / 64)
		return value.OfBit(holds>>(order+1)&1 != 0)
	}
}
