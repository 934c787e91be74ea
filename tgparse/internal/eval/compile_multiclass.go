package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

func (c *compiler) multiclassStmt(s *syntax.Stmt) {
	sym, at := c.symbolOf(&s.Name), c.pos(&s.Name)
	mc := &multiclass{name: sym.name, pos: at, scope: &frameScope{depth: 1, vars: []*expr{nil}}}
	if sym.multiclass != nil {
		c.redefined(at, sym.multiclass.pos, "multiclass '"+sym.name+"'")
	} else {
		sym.multiclass = mc
	}
	c.p.refer(at, at, Reference{Kind: MulticlassSymbol, Name: sym.name})
	if len(s.Body) == 0 && (s.Braced || len(s.Parents) == 0) {
		c.m.fail(at, diag.EmptyMulticlass, "multiclass '%s' must hold at least one statement", sym.name)
	}
	scope := c.openScope()
	c.multiclass, c.frame = mc, mc.scope
	c.bind(c.intern("NAME"), pos{}, outerParam, c.multiclassName(at))
	c.parameters(s.Params(), &mc.signature, outerParam, func(i int, t *Type, byDefault *expr) expr {
		mc.scope.vars = append(mc.scope.vars, byDefault)
		return c.frameRef(i+1, t, spreads)
	})
	for i := range s.Parents {
		if parent := c.call(&s.Parents[i], c.multiclassName(at), nil); parent != nil {
			mc.body = append(mc.body, parent)
		} else {
			mc.body = append(mc.body, lostStmt{})
		}
	}
	c.collect(s.Body, &mc.body)
	c.multiclass, c.frame = nil, nil
	c.warnOfUnusedParams(scope, sym)
	c.closeScope(scope)
}

// multiclassName returns a use of NAME in a multiclass.
func (c *compiler) multiclassName(at pos) expr {
	const depth = 1
	parts := value.ExprParts(0, c.intern("NAME").id, depth)
	return expr{kind: frameExpr, flags: varies | usesName, pos: at, typ: stringType, val: parts}
}

// call compiles the use of a multiclass in defm, or as a parent if that is nil. It returns nil after an error.
func (c *compiler) call(n *syntax.Node, name expr, defm *defmStmt) *call {
	sym, at := c.symbolOf(new(n.Name())), c.pos(new(n.Name()))
	mc := sym.multiclass
	switch {
	case mc != nil:
	case c.p.lost.covers(sym.name):
		return nil
	case sym.class != nil:
		c.m.fail(at, diag.UnknownMulticlass, "'%s' is a class, and not a multiclass; a def derives from it", sym.name)
		return nil
	default:
		known := c.namesOf(func(s *symbol) bool { return s.multiclass != nil })
		c.m.fail(at, diag.UnknownMulticlass, "unknown multiclass '%s'", sym.name).suggest(c.nearest(sym.name, known))
		return nil
	}
	c.p.refer(at, mc.pos, Reference{Kind: MulticlassSymbol, Name: sym.name})
	if mc == c.multiclass {
		c.m.warn(at, diag.RecursiveMulticlass,
			"'%s' is used inside itself, which runs only the statements above this one, once", sym.name)
	}
	mark := c.exprs.Mark()
	c.exprs.Push(name)
	// llvm-tblgen takes the arguments of a parent as they are, whatever their types, and its older targets rely on that.
	c.arguments(n, &mc.signature, mc.pos, defm == nil)
	args := c.exprs.Take(mark)
	return &call{target: mc, body: slices.Clip(mc.body), args: args, defm: defm, pos: at, own: c.inOwnFile()}
}

// recordName compiles the name of a def or defm. In a multiclass it starts with NAME, unless it uses NAME.
func (c *compiler) recordName(e expr) expr {
	switch {
	case e.failed():
		return e
	case e.typ != stringType:
		return c.mismatch(&e, "a string as the name")
	case c.multiclass == nil || e.flags&usesName != 0:
		return e
	case e.is(opStrConcat):
		return c.operation(opStrConcat, e.pos, stringType, append([]expr{c.multiclassName(e.pos)}, e.args()...)...)
	}
	return c.operation(opStrConcat, e.pos, stringType, c.multiclassName(e.pos), e)
}

// writtenName compiles the name in a def or defm statement, and reports whether there is one.
func (c *compiler) writtenName(s *syntax.Stmt) (expr, bool) {
	if s.Name.Kind == syntax.Missing {
		return expr{}, false
	}
	e := c.operand(&s.Name, stringType, true)
	if e.typ == nil && c.multiclass == nil {
		return e, false
	}
	return c.recordName(e), true
}

func (c *compiler) defmStmt(s *syntax.Stmt) {
	name, ok := c.writtenName(s)
	if !ok {
		text := c.p.anonymousName(c.p.newNumber())
		name = c.recordName(constant(c.keyword(s), stringType, c.m.String(text).MadeUpIf(true)))
	}
	d := &defmStmt{name: c.exprs.New(name), lets: c.lets, enclosure: c.enclosure}
	classes := false
	for i := range s.Parents {
		n := &s.Parents[i]
		classes = classes || i > 0 && c.symbolOf(new(n.Name())).class != nil
		if classes {
			p, ok := c.parent(n)
			d.broken = d.broken || !ok
			if ok {
				d.classes = append(d.classes, p)
			}
		} else if call := c.call(n, name, d); call != nil {
			d.calls = append(d.calls, call)
		} else {
			d.broken = true
		}
	}
	c.emit(d)
}
