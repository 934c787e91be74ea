package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

func (c *compiler) letStmt(s *syntax.Stmt) {
	outer := len(c.lets)
	for i := range s.Lets() {
		c.lets = append(slices.Clip(c.lets), c.outerLet(&s.Lets()[i]))
	}
	if s.Braced {
		defer c.closeScope(c.openScope())
	}
	c.statements(s.Body)
	c.lets = c.lets[:outer]
}

func (c *compiler) foreachStmt(s *syntax.Stmt) {
	items := c.loopItems(s.Value())
	sym, at := c.symbolOf(&s.Name), c.pos(&s.Name)
	loop := &loopStmt{items: c.exprs.New(items), pos: at}
	loop.scope = &frameScope{depth: 1, vars: []*expr{nil}, loopVar: sym, loop: loop}
	frame, outer, scope := c.frame, c.enclosure, c.openScope()
	if frame != nil {
		loop.scope.depth += frame.depth
	}
	c.frame, c.enclosure = loop.scope, &enclosure{loop.items, loop.scope, outer}
	elem := failedType
	if !items.failed() {
		elem = items.typ.Elem
	}
	c.bind(sym, at, outerVar, c.frameRef(0, elem, spreads))
	c.collect(s.Body, &loop.body)
	c.closeScope(scope)
	c.frame, c.enclosure = frame, outer
	c.emit(loop)
}

// frameRef returns a use of variable i of the innermost frame.
func (c *compiler) frameRef(i int, t *Type, flags uint8) expr {
	if t == failedType {
		return failedAt(pos{})
	}
	parts := value.ExprParts(0, 0, int32(c.frame.depth))
	return expr{kind: frameExpr, flags: varies | flags, index: int32(i), typ: t, val: parts}
}

// loopItems compiles what a foreach runs over to a list.
func (c *compiler) loopItems(n *syntax.Node) expr {
	pieces := []syntax.Node{*n}
	switch n.Kind {
	case syntax.Ranges:
		pieces = n.Elems()
	case syntax.Range:
	default:
		e := c.value(n, nil)
		if e.failed() || e.typ.is(value.List) {
			return e
		}
		if !e.isConst() || e.typ != intType || e.val.Int() < 0 {
			return c.mismatch(&e, "a list or a range")
		}
		return c.operation(opList, e.pos, c.p.types.listOf(intType), e)
	}
	mark := c.m.Mark()
	defer c.m.Release(mark)
	indexes, ok := c.constantRanges(pieces)
	if !ok {
		return failedAt(c.pos(n))
	}
	t := c.p.types.listOf(intType)
	return constant(c.pos(n), t, c.m.Keep(c.m.List(t.id, indexes)))
}

func (c *compiler) ifStmt(s *syntax.Stmt) {
	stmt := &ifStmt{cond: c.exprs.New(c.value(s.Condition(), nil))}
	outer := c.enclosure
	c.enclosure = &enclosure{stmt.cond, nil, outer}
	c.collect(s.Body, &stmt.then)
	c.collect(s.Else, &stmt.els)
	c.enclosure = outer
	c.emit(stmt)
}

func (c *compiler) defsetStmt(s *syntax.Stmt) {
	t, sym := c.typ(s.Type()), c.symbolOf(&s.Name)
	set := &defset{pos: c.pos(&s.Name), elem: failedType}
	if t.Kind == value.List {
		set.elem = t.Elem
	} else if t != failedType {
		c.m.fail(c.pos(s.Type()), diag.TypeMismatch, "a defset must be a list, but its type is %s", t)
	}
	unique := c.freeAsGlobal(sym, set.pos)
	c.x.defsets = append(c.x.defsets, set)
	c.statements(s.Body)
	c.x.defsets = c.x.defsets[:len(c.x.defsets)-1]
	e := failedAt(set.pos)
	if set.elem != failedType {
		mark := c.m.Mark()
		e = constant(set.pos, t, c.m.Keep(c.m.List(t.id, set.members)))
		c.m.Release(mark)
	}
	if scopes := c.scopes; unique { // a defset is global, even inside braces
		c.scopes = 0
		c.bind(sym, set.pos, outerVar, e)
		c.scopes = scopes
	}
}

// freeAsGlobal reports whether the name is free for a new global variable.
func (c *compiler) freeAsGlobal(sym *symbol, at pos) bool {
	var first pos
	switch r := c.p.Def(sym.name); {
	case sym.global != nil:
		first = sym.global.pos
	case r != nil && r.def != nil:
		first = r.def.pos
	default:
		return true
	}
	c.redefined(at, first, "'"+sym.name+"'")
	return false
}

func (c *compiler) redefined(at, first pos, what string) {
	c.m.fail(at, diag.DuplicateName, "%s is already defined", what).add(first, "the first definition is here")
}

func (c *compiler) deftypeStmt(s *syntax.Stmt) {
	sym, at, t := c.symbolOf(&s.Name), c.pos(&s.Name), c.typ(s.Type())
	switch {
	case sym.alias != nil:
		c.redefined(at, sym.alias.pos, "type '"+sym.name+"'")
	case sym.class != nil:
		c.redefined(at, sym.class.pos, "type '"+sym.name+"'")
	default:
		if t.Kind == value.Def {
			c.m.fail(c.pos(s.Type()), diag.TypeMismatch, "deftype cannot give the class '%s' another name", t)
		}
		sym.alias = &typeAlias{t, at}
		c.p.refer(at, at, Reference{Kind: TypeSymbol, Name: sym.name, Type: t})
	}
}

// freeAsVariable reports whether the name is free for a defvar in this scope.
func (c *compiler) freeAsVariable(sym *symbol, at pos) bool {
	if c.scopes == 0 {
		return c.freeAsGlobal(sym, at)
	}
	if b := sym.binding; b != nil && b.scope == c.scopes {
		c.redefined(at, b.pos, "'"+sym.name+"'")
		return false
	}
	return true
}

func (c *compiler) defvarStmt(s *syntax.Stmt) {
	sym, at, e := c.symbolOf(&s.Name), c.pos(&s.Name), c.value(s.Value(), nil)
	if !c.freeAsVariable(sym, at) {
		return
	}
	if !e.isConst() && c.frame != nil {
		c.frame.vars = append(c.frame.vars, c.exprs.New(e))
		e = c.frameRef(len(c.frame.vars)-1, e.typ, e.flags)
	}
	c.bind(sym, at, outerVar, e)
}
