package eval

import (
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// fit makes the constant e a value of type t, or leaves it unchanged if it has none.
func (c *compiler) fit(e *expr, t *Type) {
	switch {
	case e.typ == t || e.typ == nil:
	case e.failed() || t == failedType:
		*e = failedAt(e.pos)
	default:
		mark := c.m.Mark()
		if v, ok := c.m.convert(e.val, t); ok {
			e.typ, e.val = t, c.m.Keep(v)
		}
		c.m.Release(mark)
	}
}

// pass makes e the argument for a parameter.
func (c *compiler) pass(e *expr, param *Field) {
	switch {
	case e.typ == param.Type || e.typ == nil:
	case e.typ.Kind == value.Def && c.m.isA(e.typ.id, param.Type) && e.isConst(): // the common case of what follows
		e.typ = param.Type
	case !c.m.assignable(e, param):
		*e = failedAt(e.pos)
	case e.isConst():
		c.fit(e, param.Type)
		fallthrough
	default:
		c.cast(e, param.Type)
	}
}

// cast makes e an expression of type t, to which its own converts.
func (c *compiler) cast(e *expr, t *Type) {
	switch {
	case e.typ == nil || e.failed() || c.m.isA(e.typ.id, t):
	case e.typ == bitType && t.Kind == value.Bits: // llvm-tblgen makes it { e }, also if it turns out to be ?
		*e = c.inBraces(*e, t)
	default:
		*e = c.operation(opCast, e.pos, t, *e)
	}
}

// assign makes e the value for a field, and fits it now if it is a constant.
func (c *compiler) assign(e *expr, f *Field) {
	switch {
	case e.kind == fieldExpr && e.name() == f.sym.id:
		c.m.fail(e.pos, diag.FieldCycle, "'%s' depends on itself: %[1]s -> %[1]s", f.Name())
		*e = failedAt(e.pos)
	case !c.m.assignable(e, f):
		*e = failedAt(e.pos)
	case e.typ == nil:
		*e = c.unsetOf(e.pos, f.Type)
	case e.isConst():
		c.fit(e, f.Type)
	}
}

// assignable reports whether the type of e allows it to be the value of f.
func (m *machine) assignable(e *expr, f *Field) bool {
	if e.typ == nil || m.isA(e.typ.id, f.Type) || e.typ.convertsTo(f.Type) {
		return true
	}
	if e.isConst() {
		defer m.Release(m.Mark())
		if _, ok := m.convert(e.val, f.Type); ok {
			return true
		}
	}
	m.fail(e.pos, diag.TypeMismatch, "got %s, but '%s' is of type %s", m.describeExpr(e), f.Name(), f.Type).
		add(f.read.pos, "'"+f.Name()+"' is declared here")
	return false
}
