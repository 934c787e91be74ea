package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// bounds returns the first and last number of a piece of a range list.
func (c *compiler) bounds(piece *syntax.Node) (first, last int64, ok bool) {
	number := func(n *syntax.Node) (int64, bool) {
		switch e := c.value(n, nil); {
		case e.failed():
		case !e.isConst() || e.val.kind() != Int:
			c.mismatch(&e, "a constant int")
		case e.val.n < 0:
			c.m.fail(e.pos, diag.IndexRange, "%d is negative, and cannot be in a range", e.val.n)
		default:
			return e.val.n, true
		}
		return 0, false
	}
	if piece.Kind != syntax.Range {
		first, ok = number(piece)
		return first, first, ok
	}
	first, ok = number(&piece.Args[0])
	last, okLast := number(&piece.Args[1])
	return first, last, ok && okLast
}

// constantRanges returns the numbers in a range list, in the arena.
func (c *compiler) constantRanges(pieces []syntax.Node) (numbers []Value, ok bool) {
	for i := range pieces {
		first, last, ok := c.bounds(&pieces[i])
		if !ok {
			return nil, false
		}
		at := expr{pos: c.pos(&pieces[i]), typ: c.p.types.listOf(intType)}
		run, _ := span(c.m, &at, []Value{intValue(first), intValue(last)})
		if c.m.checkSize(at.pos, uint64(len(numbers))+uint64(run.len)); i == 0 {
			numbers = run.elems()
		} else {
			numbers = append(numbers, run.elems()...)
		}
	}
	return numbers, true
}

// bitIndexes compiles a range list to an opBitSlice or opPiece without its
// operand, and returns the highest bit that it names.
func (c *compiler) bitIndexes(op opcode, n *syntax.Node) (e expr, highest int, ok bool) {
	e = expr{op: op, flags: spreads, pos: c.pos(n), typ: failedType}
	if n.Kind == syntax.Bad {
		return e, 0, false
	}
	defer c.m.release(c.m.mark())
	indexes, ok := c.constantRanges(n.Args)
	if !ok {
		return e, 0, false
	}
	slices.Reverse(indexes) // they are written from the highest bit down
	run := true
	for i, index := range indexes {
		highest, run = max(highest, int(min(index.n, maxWidth))), run && index.n == indexes[0].n+int64(i)
	}
	if e.typ, e.index = c.bitsType(e.pos, int64(len(indexes))), int32(indexes[0].n); run || e.failed() {
		return e, highest, !e.failed()
	}
	e.index, e.val = -1, arrayValue(uint32(List), 0, c.m.keepAll(indexes))
	slices.SortFunc(indexes, func(a, b Value) int { order, _ := compare(a, b); return order })
	for i := 1; i < len(indexes) && op == opPiece; i++ {
		if indexes[i] == indexes[i-1] {
			c.m.fail(e.pos, diag.IndexRange, "bit %d is set twice", indexes[i].n)
			return e, highest, false
		}
	}
	return e, highest, true
}

func (c *compiler) bitSlice(n *syntax.Node, x expr) expr {
	e, highest, ok := c.bitIndexes(opBitSlice, &n.Args[1])
	width := 64
	switch {
	case !ok || x.failed():
		return failedAt(c.pos(n))
	case x.typ.is(Bits):
		width = x.typ.Width
	case x.typ != intType || !x.isConst():
		return c.mismatch(&x, "bits or a constant int to take bits from")
	}
	if e.pos = c.pos(n); highest >= width {
		c.record.locate(c.m.fail(e.pos, diag.IndexRange, "bit %d is out of range for a value of %d bits", highest, width))
		return failedAt(e.pos)
	}
	mark := c.exprs.Mark()
	c.exprs.Push(x)
	return c.finish(e, mark)
}

func (c *compiler) bitList(n *syntax.Node) expr {
	mark, width := c.exprs.Mark(), 0
	for i := range n.Args {
		e, t := c.value(&n.Args[i], nil), bitType
		switch {
		case e.typ == nil || e.failed():
		case e.typ.Kind == Bits && e.flags&spreads != 0:
			t = e.typ
		case e.typ.Kind == Bits && e.typ.Width != 1:
			c.m.fail(e.pos, diag.TypeMismatch, "within { }, a computed %s needs a range after it, as in x{%d-0}", e.typ, e.typ.Width-1)
			e = failedAt(e.pos)
		case !e.typ.isInteger():
			e = c.mismatch(&e, "a bit")
		}
		if e.failed() {
			t = failedType
		}
		width += t.width()
		c.exprs.Push(expr{op: opPiece, flags: e.flags, locals: e.locals, pos: e.pos, typ: t, args: c.exprs.Clone([]expr{e})})
	}
	whole := expr{op: opBitList, flags: spreads, pos: c.pos(n), typ: c.bitsType(c.pos(n), int64(width))}
	for i, pieces := 0, c.exprs.Since(mark); i < len(pieces); i++ {
		width -= pieces[i].typ.width()
		pieces[i].index = int32(width)
	}
	return c.finish(whole, mark)
}
