package eval

import "github.com/tblgo/tblgo/tgparse/internal/value"

// finish gives e the operands that were pushed since mark, and folds it if it is a constant.
func (c *compiler) finish(e expr, mark int) expr {
	args := c.exprs.Since(mark)
	e.setArgs(args)
	failed := e.failed()
	for i := range args {
		a := &args[i]
		failed = failed || a.failed()
		e.flags |= a.flags & (varies | usesName)
		e.locals = max(e.locals, a.locals)
	}
	switch {
	case failed:
		e = failedAt(e.pos)
	case e.flags&varies == 0 && e.locals == 0 && c.fold(&e):
	case c.simplify(&e):
	default:
		e.setArgs(c.exprs.Clone(e.args()))
	}
	c.exprs.Drop(mark)
	return e
}

// simplify replaces e with a simpler expression, if its operator knows one.
func (c *compiler) simplify(e *expr) bool {
	if e.op().simplify == nil {
		return false
	}
	simpler, ok := e.op().simplify(c, *e)
	if ok {
		*e = simpler
	}
	return ok
}

// operation is finish for operands that are at hand.
func (c *compiler) operation(op *operator, at pos, t *Type, args ...expr) expr {
	mark := c.exprs.Mark()
	for i := range args {
		c.exprs.Push(args[i])
	}
	return c.finish(operationOf(op, at, t), mark)
}

// fold replaces e, which reads no variable, with its value, unless that
// depends on defs still to come or cannot be resolved.
func (c *compiler) fold(e *expr) bool {
	m := c.m
	mark, before := m.Mark(), len(m.problems)
	defer m.Release(mark)
	m.horizon = horizon{now: int32(c.p.Defs.Len())}
	c.folding = *e
	v := m.eval(&c.folding, env{})
	if m.missed || v.Open() {
		m.problems, e.flags = m.problems[:before], e.flags|varies
		return false
	}
	for i := before; i < len(m.problems); i++ {
		c.record.locate(&m.problems[i])
	}
	folded := constant(e.pos, c.typeOf(v), m.Keep(v))
	c.keepOrigin(&folded, e)
	*e = folded
	return true
}

// typeOf returns the type of a resolved value, which may be narrower than that of its expression.
func (c *compiler) typeOf(v Value) *Type {
	switch v.Kind() {
	case value.Unset:
		return nil
	case value.Bits:
		return c.p.types.bitsOf(v.Len())
	case value.List, value.Def:
		return c.p.typeOf(v)
	}
	return [...]*Type{value.Failed: failedType, value.Bit: bitType, value.Int: intType, value.String: stringType,
		value.Dag: dagType}[v.Kind()]
}
