package eval

import "github.com/tblgo/tblgo/tgparse/diag"

// convert returns v as a value of type t, if it has one.
func (m *machine) convert(at pos, v Value, t *Type) (Value, bool) {
	switch k := v.kind(); k {
	case Failed, Unset:
		return v, true
	case String, Dag:
		return v, k == t.Kind
	case Def:
		return v, m.isA(v.record().shape.typ, t) || v.record().shape.broken
	case Int:
		return m.convertInt(v.n, t)
	case Bit:
		if t == intType || t.width() == 1 {
			return m.convertInt(v.n, t)
		}
	case word, Bits:
		return convertBits(v, t)
	case List:
		return m.convertList(at, v, t)
	default:
		if own := m.typeOfOpen(v); own.isA(t) {
			return v, true
		} else if own == bitType && t.Width == 1 {
			return m.asBits(at, v, 1), true
		}
	}
	return v, false
}

// isA is Type.isA with a cache.
func (m *machine) isA(t, u *Type) bool {
	if t == u {
		return true
	}
	recent := &m.subtypes[uint8(t.id*31+u.id)]
	if *recent != [2]*Type{t, u} && t.isA(u) {
		*recent = [2]*Type{t, u}
	}
	return *recent == [2]*Type{t, u}
}

func (m *machine) convertInt(n int64, t *Type) (Value, bool) {
	switch w := t.Width; {
	case t.Kind == Int:
		return intValue(n), true
	case t.Kind == Bit:
		return bitValue(n != 0), n == 0 || n == 1
	case t.Kind != Bits:
		return Value{}, false
	case w > 64:
		return m.asBits(pos{}, intValue(n), w), true
	default:
		return wordValue(n, w), w == 64 || n>>w == 0 || w > 0 && n>>(w-1) == -1
	}
}

func convertBits(v Value, t *Type) (Value, bool) {
	switch {
	case t.Kind == Bits:
		return v, t.Width == int(v.len)
	case t.Kind == Int:
		n, ok := v.integer()
		return intValue(n), ok
	case t.Kind != Bit || v.len != 1:
		return v, false
	case v.kind() == word:
		return bitValue(v.n != 0), true
	}
	return onlyBit(v), true
}

// convertList converts the elements only if the list was made with another type.
func (m *machine) convertList(at pos, v Value, t *Type) (Value, bool) {
	if t.Kind != List || m.isA(m.listType(v), t) {
		return v, t.Kind == List
	}
	elems, changed := m.values(int(v.len)), false
	for i, from := range v.elems() {
		to, ok := m.convert(at, from, t.Elem)
		if !ok {
			return v, false
		}
		elems[i], changed = to, changed || to != from
	}
	if !changed {
		m.spend(at, len(elems))
		return v, true
	}
	return m.list(at, t, elems), true
}

// typeOfOpen returns the type of a value that is itself unresolved.
func (m *machine) typeOfOpen(v Value) *Type {
	switch v.kind() {
	case variable:
		return v.expr().typ
	case Unresolved:
		return m.p.types.all[v.elems()[0].n]
	}
	return bitType
}

// convertAt converts the value of e, or leaves the conversion unresolved.
// That is an error only if it reaches a field that must be resolved.
func (m *machine) convertAt(e *expr, v Value, t *Type) Value {
	if out, ok := m.convert(e.pos, v, t); ok {
		return out
	}
	return m.unresolved(e, opCast, t, v)
}

// fit returns the value of e as a field of type t holds it.
func (m *machine) fit(e *expr, v Value, t *Type) Value {
	if k := v.kind(); k == t.Kind && k != Bits && k < List {
		return v
	}
	if t == failedType {
		return Value{}
	}
	out, ok := m.convert(e.pos, v, t)
	switch {
	case ok:
	case m.canHaveType(v, t):
		out = m.unresolved(e, opCast, t, v)
	default:
		m.fail(e.pos, diag.TypeMismatch, "got %s, want a value of type %s", m.describe(v), t)
		return Value{}
	}
	if t.Kind == Bits {
		return m.asBits(e.pos, out, t.Width)
	}
	return out
}

// canHaveType reports whether the type of v converts to t, whether or not v itself does.
func (m *machine) canHaveType(v Value, t *Type) bool {
	switch k := v.kind(); k {
	case Failed, Unset:
		return true
	case Bit:
		return bitType.convertsTo(t)
	case Int:
		return t.isInteger()
	case word, Bits:
		return t == intType || t.isInteger() && t.width() == int(v.len)
	case String, Dag:
		return k == t.Kind
	case List:
		return m.listType(v).convertsTo(t)
	case Def:
		return v.record().shape.typ.isA(t)
	}
	return m.typeOfOpen(v).convertsTo(t)
}
