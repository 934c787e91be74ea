package eval

import (
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// cases compiles !cond and !switch.
func (c *compiler) cases(e expr, operands []syntax.Node, want *Type) expr {
	mark, isSwitch := c.exprs.Mark(), e.op == opSwitch
	if !c.checkCount(&e, len(operands), 1+int(truth(isSwitch)), 0, true) {
		return failedAt(e.pos)
	}
	var key *Type
	for i := range operands {
		n := &operands[i]
		switch alone := isSwitch && (i == 0 || i == len(operands)-1); {
		case alone == (n.Kind == syntax.Pair):
			form := "!cond(condition: value, ...)"
			if isSwitch {
				form = "!switch(key, case: value, ..., default)"
			}
			c.m.fail(c.pos(n), diag.BadOperands, "this does not fit the form %s", form)
			c.exprs.Drop(mark)
			return failedAt(e.pos)
		case isSwitch && i < len(operands)-1:
			label := n
			if i > 0 {
				label = &n.Args[0]
			}
			arg := c.checked(label, nil, anOrdered|aRecord)
			if key = c.widen(key, &arg, "the key is"); key == failedType {
				arg = failedAt(arg.pos)
			}
			if c.exprs.Push(arg); i == 0 {
				continue
			}
		case !isSwitch:
			c.exprs.Push(c.value(&n.Args[0], nil))
		}
		if n.Kind == syntax.Pair {
			n = &n.Args[1]
		}
		arg := c.value(n, want)
		e.typ = c.widen(e.typ, &arg, "the values before it are")
		c.exprs.Push(arg)
	}
	if e.typ == nil {
		c.m.fail(e.pos, diag.TypeMismatch, "the type of this %s is not known, since all its values are ?", operators[e.op].name)
		e.typ = failedType
	}
	if v, ok := c.decided(&e, c.exprs.Since(mark)); ok {
		c.exprs.Drop(mark)
		return v
	}
	return c.finish(e, mark)
}

// decided returns the value of a !cond whose first true condition is a constant, as are those before it.
func (c *compiler) decided(e *expr, pairs []expr) (expr, bool) {
	for ; e.op == opCond && !e.failed() && len(pairs) > 0 && pairs[0].isConst(); pairs = pairs[2:] {
		n, ok := pairs[0].val.integer()
		switch v := pairs[1]; {
		case !ok:
			return expr{}, false
		case n == 0:
		case v.typ == nil || v.typ.isA(e.typ):
			return v, true
		default:
			return c.operation(opCast, v.pos, e.typ, v), true
		}
	}
	return expr{}, false
}

// bindLocal declares the variable of a !foreach or its like, and returns it as an operand.
func (c *compiler) bindLocal(n *syntax.Node, t *Type) expr {
	at := c.pos(n)
	c.locals++
	if n.Kind != syntax.Ident {
		c.m.fail(at, diag.BadOperands, "expected the name of a variable")
		return failedAt(at)
	}
	sym := c.symbolOf(n)
	if b := sym.binding; b != nil && b.role == localVar && b.scope < c.scopes {
		c.redefined(at, b.pos, "'"+sym.name+"'")
	} else if c.record != nil {
		if f := c.record.shape.fields.find(sym); f.Field != nil {
			c.redefined(at, f.read.pos, "'"+sym.name+"'")
		}
	}
	e := expr{op: opLocal, flags: spreads, index: int32(c.locals - 1), pos: at, typ: t, sym: sym}
	c.bind(sym, at, localVar, e)
	return e
}

// localBody compiles an operand in which the given variables are in scope, and pushes the variables.
func (c *compiler) localBody(n *syntax.Node, want *Type, vars []syntax.Node, types ...*Type) expr {
	scope := c.openScope()
	for i, t := range types {
		c.exprs.Push(c.bindLocal(&vars[i], t))
	}
	body := c.value(n, want)
	c.closeScope(scope)
	c.locals -= len(types)
	body.locals = max(body.locals-int16(len(types)), 0)
	return body
}

// iteration compiles !foreach, !filter and !sort.
func (c *compiler) iteration(e expr, operands []syntax.Node, want *Type) expr {
	if !c.checkCount(&e, len(operands), 3, 3, false) {
		return failedAt(e.pos)
	}
	kinds := aList
	if e.op == opForeach {
		kinds |= aDag
	}
	items := c.checked(&operands[1], nil, kinds)
	elem := items.typ
	if elem.Kind == List {
		elem = elem.Elem
	}
	var wantBody *Type
	switch {
	case want == failedType || items.failed():
		wantBody = failedType
	case want != nil && want.Kind != items.typ.Kind:
		return c.unwanted(e.pos, (operand(1) << items.typ.Kind).String(), want)
	case want.is(List) && e.op == opForeach:
		wantBody = want.Elem
	}
	mark := c.exprs.Mark()
	body := c.localBody(&operands[2], wantBody, operands, elem)
	switch e.typ = items.typ; {
	case e.op == opSort && !anOrdered.accepts(body.typ):
		body = c.mismatch(&body, "a number or a string as the key")
	case e.op != opForeach || items.typ.Kind != List:
	case body.typ == nil:
		body = c.mismatch(&body, "a value with a type")
	default:
		e.typ = c.p.types.listOf(body.typ)
	}
	c.exprs.Push(items)
	c.exprs.Push(body)
	return c.finish(e, mark)
}

func (c *compiler) foldl(e expr, operands []syntax.Node) expr {
	if !c.checkCount(&e, len(operands), 5, 5, false) {
		return failedAt(e.pos)
	}
	mark := c.exprs.Mark()
	start, items := c.checked(&operands[0], nil, aTyped), c.checked(&operands[1], nil, aList)
	c.exprs.Push(start)
	c.exprs.Push(items)
	elem := failedType
	if !items.failed() {
		elem = items.typ.Elem
	}
	body := c.localBody(&operands[4], nil, operands[2:], start.typ, elem)
	if e.typ = start.typ; body.typ != start.typ && !body.failed() && !start.failed() {
		body = c.mismatch(&body, "one of type "+start.typ.String()+", like the start")
	}
	c.exprs.Push(body)
	return c.finish(e, mark)
}
