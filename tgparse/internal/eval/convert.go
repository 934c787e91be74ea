package eval

import (
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// convert returns v as a value of type t, if it has one.
func (m *machine) convert(v Value, t *Type) (Value, bool) {
	switch k := v.Kind(); k {
	case value.Failed, value.Unset:
		return v, true
	case value.String, value.Dag:
		return v, k == t.Kind
	case value.Def:
		return v, m.isA(v.Type(), t) || recordOf(v).shape.broken
	case value.Int:
		return m.convertInt(v.Int(), t)
	case value.Bit:
		if t == intType || t.width() == 1 {
			return m.convertInt(v.Int(), t)
		}
	case value.Bits:
		return convertBits(v, t)
	case value.List:
		return m.convertList(v, t)
	default:
		if own := m.p.typeOf(v); own.isA(t) {
			return v, true
		} else if own == bitType && t.Width == 1 {
			return m.AsBits(v, 1), true
		}
	}
	return v, false
}

// isA is Type.isA with a cache.
func (m *machine) isA(t value.TypeID, u *Type) bool {
	pair, recent := [2]value.TypeID{t, u.id}, &m.subtypes[uint32(t*31+u.id)%uint32(len(m.subtypes))]
	if t == u.id || *recent == pair {
		return true
	}
	if m.p.types.all[t].isA(u) {
		*recent = pair
	}
	return *recent == pair
}

func (m *machine) convertInt(n int64, t *Type) (Value, bool) {
	switch w := t.Width; t.Kind {
	case value.Int:
		return value.OfInt(n), true
	case value.Bit:
		return value.OfBit(n != 0), n == 0 || n == 1
	case value.Bits:
		return m.BitsOf(n, w), w >= 64 || n>>w == 0 || w > 0 && n>>(w-1) == -1
	}
	return Value{}, false
}

func convertBits(v Value, t *Type) (Value, bool) {
	switch {
	case t.Kind == value.Bits:
		return v, t.Width == v.Len()
	case t.Kind == value.Int:
		n, ok := v.Number()
		return value.OfInt(n), ok
	case t.Kind == value.Bit && v.Len() == 1:
		return v.OnlyBit(), true
	}
	return v, false
}

// convertList converts the elements only if the list was made with another type.
func (m *machine) convertList(v Value, t *Type) (Value, bool) {
	if t.Kind != value.List || m.isA(v.Type(), t) {
		return v, t.Kind == value.List
	}
	elems, changed := m.Make(v.Len()), false
	for i, from := range v.Parts() {
		to, ok := m.convert(from, t.Elem)
		if !ok {
			return v, false
		}
		elems[i], changed = to, changed || to != from
	}
	if !changed {
		m.Spend(len(elems))
		return v, true
	}
	return m.List(t.id, elems), true
}

// convertAt converts the value of e, or leaves the conversion undone.
// That is an error only if it reaches a field that must be resolved.
func (m *machine) convertAt(e *expr, v Value, t *Type) Value {
	if out, ok := m.convertOf(e, v, t); ok {
		return out
	}
	return m.unconverted(e, v, t)
}

// convertOf is convert for the value of e. That may have more bits than e's type
// says, if it was passed to a multiclass's parent. Those must be 0, and are dropped.
func (m *machine) convertOf(e *expr, v Value, t *Type) (Value, bool) {
	out, ok := m.convert(v, t)
	if ok || v.Kind() != value.Bits || t.Kind != value.Bits || e.typ != t || v.Len() < t.Width {
		return out, ok
	}
	for i := t.Width; i < v.Len(); i++ {
		if !value.Identical(v.Index(i), value.OfBit(false)) {
			return v, false
		}
	}
	return m.Slice(v, value.BitRange{Width: int32(t.Width)}), true
}

// fit returns the value of e as a field of type t holds it.
func (m *machine) fit(e *expr, v Value, t *Type) Value {
	const oneTypeEach = 1<<value.Bit | 1<<value.Int | 1<<value.String | 1<<value.Dag
	if k := v.Kind(); k == t.Kind && oneTypeEach>>k&1 != 0 {
		return v
	}
	if t == failedType {
		return Value{}
	}
	out, ok := m.convertOf(e, v, t)
	switch {
	case ok:
	case m.canHaveType(v, t):
		out = m.unconverted(e, v, t)
	default:
		return m.refuse(e, diag.TypeMismatch, "got %s, want a value of type %s", m.describe(v), t)
	}
	if t.Kind == value.Bits {
		return m.AsBits(out, t.Width)
	}
	return out
}

// canHaveType reports whether the type of v converts to t, whether or not v itself does.
func (m *machine) canHaveType(v Value, t *Type) bool {
	switch k := v.Kind(); k {
	case value.Failed, value.Unset:
		return true
	case value.Int:
		return t.isInteger()
	case value.Bits:
		return t == intType || t.isInteger() && t.width() == v.Len()
	case value.String, value.Dag:
		return k == t.Kind
	case value.Def:
		return m.isA(v.Type(), t)
	}
	return m.p.typeOf(v).convertsTo(t)
}
