package eval

import (
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

func (c *compiler) list(n *syntax.Node, want *Type) expr {
	at, items := c.pos(n), n.Elems()
	var given, elem, wantElem *Type
	switch {
	case want == failedType:
		wantElem = want
	case want.is(value.List):
		wantElem = want.Elem
	case want != nil:
		return c.unwanted(at, "a list", want)
	}
	if t := n.Type(); t != nil {
		given = c.typ(t)
	}
	mark := c.exprs.Mark()
	for i := range items {
		e := c.value(&items[i], wantElem)
		if given == nil && wantElem != nil && e.typ != nil && wantElem.Kind == value.Def && !c.m.isA(e.typ.id, wantElem) &&
			!e.typ.convertsTo(wantElem) {
			e = c.mismatch(&e, "an element of type "+wantElem.String())
		}
		elem = c.widen(elem, &e, "the elements before it are")
		c.exprs.Push(e)
	}
	for _, t := range []*Type{given, wantElem} {
		switch {
		case t == nil:
		case elem != nil && !elem.convertsTo(t):
			c.m.fail(at, diag.TypeMismatch, "got a list of %s, want a list of %s", elem, t)
			elem = failedType
		case elem == nil || t == given && elem != failedType:
			elem = t
		}
	}
	if elem == nil {
		c.m.fail(at, diag.UntypedList, "the type of this list is not known; write it after the brackets, as in []<int>")
		elem = failedType
	}
	return c.finish(operationOf(opList, at, c.p.types.listOf(elem)), mark)
}

// indexed compiles x[...].
func (c *compiler) indexed(n *syntax.Node, x expr) expr {
	if !x.failed() && !x.typ.is(value.List) {
		x = c.mismatch(&x, "a list to index")
	}
	at, ints, pieces := c.pos(n), c.p.types.listOf(intType), n.Ranges().Elems()
	index := func(n *syntax.Node, orList bool) expr {
		e := c.value(n, nil)
		if e.typ != intType && !e.failed() && (!orList || e.typ != ints) {
			return c.mismatch(&e, "an int as the index")
		}
		return e
	}
	parts := make([]expr, 0, len(pieces))
	for i := range pieces {
		var e expr
		switch piece := &pieces[i]; piece.Kind {
		case syntax.Missing:
			continue
		case syntax.Range:
			e = c.operation(opSpan, c.pos(piece), ints, index(piece.First(), false), index(piece.Second(), false))
		default:
			e = index(piece, true)
		}
		switch {
		case e.typ != intType:
		case len(pieces) > 1:
			e = c.operation(opList, e.pos, ints, e)
		case !x.failed():
			return c.operation(opElement, at, x.typ.Elem, x, e)
		}
		parts = append(parts, e)
	}
	if len(parts) > 1 {
		parts[0] = c.operation(opListConcat, c.pos(n.Ranges()), ints, parts...)
	}
	return c.operation(opElements, at, x.typ, x, parts[0])
}
