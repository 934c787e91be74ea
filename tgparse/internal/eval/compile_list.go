package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// takeApart does an operation on written lists before their elements have
// values, as llvm-tblgen does. So !size([a, b]) is a constant, and
// !head([a, C<b>]) makes no record of C.
func (c *compiler) takeApart(e *expr) (expr, bool) {
	if e.op < opListConcat || e.op > opElement {
		return expr{}, false
	}
	list := e.args[0]
	switch {
	case e.op == opListConcat:
		return c.joinWritten(e)
	case list.op != opList:
	case e.op == opSize:
		return constant(e.pos, intType, intValue(int64(len(list.args)))), true
	case e.op == opEmpty:
		return constant(e.pos, intType, intValue(0)), true
	case e.op == opHead:
		return list.args[0], true
	case e.op == opTail:
		return c.operation(opList, e.pos, list.typ, list.args[1:]...), true
	case e.op == opElement && e.args[1].isConst() && uint64(e.args[1].val.n) < uint64(len(list.args)):
		return list.args[e.args[1].val.n], true
	}
	return expr{}, false
}

func (c *compiler) joinWritten(e *expr) (expr, bool) {
	const longest = 64 // copying more would cost more than it can matter
	var elems []expr
	for _, list := range slices.Clone(e.args) {
		switch {
		case list.op == opList && len(list.args) <= longest:
			elems = append(elems, list.args...)
		case list.isConst() && list.val.kind() == List && list.val.len <= longest:
			for i, v := range list.val.elems() {
				elems = append(elems, c.operation(opElement, list.pos, c.typeOf(v), list, constant(list.pos, intType, intValue(int64(i)))))
			}
		default:
			return expr{}, false
		}
	}
	return c.operation(opList, e.pos, e.args[0].typ, elems...), true
}

func (c *compiler) list(n *syntax.Node, want *Type) expr {
	at, items := c.pos(n), n.Args
	var given, elem, wantElem *Type
	switch {
	case want == failedType:
		wantElem = want
	case want.is(List):
		wantElem = want.Elem
	case want != nil:
		return c.unwanted(at, "a list", want)
	}
	if n.Typed {
		given, items = c.typ(&items[0]), items[1:]
	}
	mark := c.exprs.Mark()
	for i := range items {
		e := c.value(&items[i], wantElem)
		if given == nil && wantElem != nil && e.typ != nil && wantElem.Kind == Def && !e.typ.convertsTo(wantElem) {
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
	return c.finish(expr{op: opList, pos: at, typ: c.p.types.listOf(elem)}, mark)
}

// indexed compiles x[...].
func (c *compiler) indexed(n *syntax.Node, x expr) expr {
	if !x.failed() && !x.typ.is(List) {
		x = c.mismatch(&x, "a list to index")
	}
	at, ints, pieces := c.pos(n), c.p.types.listOf(intType), n.Args[1].Args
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
			e = c.operation(opSpan, c.pos(piece), ints, index(&piece.Args[0], false), index(&piece.Args[1], false))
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
		parts[0] = c.operation(opListConcat, c.pos(&n.Args[1]), ints, parts...)
	}
	return c.operation(opElements, at, x.typ, x, parts[0])
}
