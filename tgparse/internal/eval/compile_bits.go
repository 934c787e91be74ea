package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// bounds returns the first and last number of a piece of a range list.
func (c *compiler) bounds(piece *syntax.Node) (first, last int64, ok bool) {
	number := func(n *syntax.Node) (int64, bool) {
		switch e := c.value(n, nil); {
		case e.failed():
		case !e.isConst() || e.val.Kind() != value.Int:
			c.mismatch(&e, "a constant int")
		case e.val.Int() < 0:
			c.m.fail(e.pos, diag.IndexRange, "%d is negative, and cannot be in a range", e.val.Int())
		default:
			return e.val.Int(), true
		}
		return 0, false
	}
	if piece.Kind != syntax.Range {
		first, ok = number(piece)
		return first, first, ok
	}
	first, ok = number(piece.First())
	last, okLast := number(piece.Second())
	return first, last, ok && okLast
}

// constantRanges returns the numbers in a range list, in the arena.
func (c *compiler) constantRanges(pieces []syntax.Node) (numbers []Value, ok bool) {
	for i := range pieces {
		first, last, ok := c.bounds(&pieces[i])
		if !ok {
			return nil, false
		}
		at := operationOf(opSpan, c.pos(&pieces[i]), c.p.types.listOf(intType))
		c.m.at = at.pos
		run := span(c.m, &at, []Value{value.OfInt(first), value.OfInt(last)})
		c.m.LimitWeight(uint64(len(numbers) + run.Len()))
		if i == 0 {
			numbers = run.Parts()
		} else {
			numbers = append(numbers, run.Parts()...)
		}
	}
	return numbers, true
}

// A rangeList is the bits that are named in braces.
type rangeList struct {
	value.BitRange
	highest int
	pos     pos
	typ     *Type // of those bits; failedType after an error
}

func (c *compiler) rangeList(n *syntax.Node) rangeList {
	r := rangeList{pos: c.pos(n), typ: failedType}
	if n.Kind == syntax.Bad {
		return r
	}
	defer c.m.Release(c.m.Mark())
	indexes, ok := c.constantRanges(n.Elems())
	if !ok {
		return r
	}
	slices.Reverse(indexes) // they are written from the highest bit down
	low, run := indexes[0].Int(), true
	for i, index := range indexes {
		r.highest, run = max(r.highest, int(min(index.Int(), maxWidth))), run && index.Int() == low+int64(i)
	}
	r.Low, r.Width = int32(low), int32(len(indexes))
	r.typ = c.bitsType(r.pos, int64(len(indexes)))
	if !run && r.typ != failedType {
		r.Order = c.m.Keep(c.m.List(c.p.types.listOf(intType).id, indexes))
	}
	return r
}

// pushRange makes e an expr whose bitRange is r, and pushes its operands.
func (c *compiler) pushRange(e *expr, r rangeList, operand expr) {
	e.index, e.typ = r.Low, r.typ
	e.setParts(e.val.ExprOperator(), 0, r.Width)
	c.exprs.Push(operand)
	if !r.Order.Failed() {
		c.exprs.Push(constant(r.pos, c.typeOf(r.Order), r.Order))
	}
}

// setsEachOnce reports whether r names no bit twice.
func (c *compiler) setsEachOnce(r rangeList) bool {
	seen := map[int64]bool{}
	for _, index := range r.Order.Parts() {
		if seen[index.Int()] {
			c.m.fail(r.pos, diag.IndexRange, "bit %d is set twice", index.Int())
			return false
		}
		seen[index.Int()] = true
	}
	return true
}

func (c *compiler) bitSlice(n *syntax.Node, x expr) expr {
	r, at, width := c.rangeList(n.Ranges()), c.pos(n), 64
	switch {
	case r.typ == failedType || x.failed():
		return failedAt(at)
	case x.typ.is(value.Bits):
		width = x.typ.Width
	case x.typ != intType || !x.isConst():
		return c.mismatch(&x, "bits or a constant int to take bits from")
	}
	if r.highest >= width {
		c.record.locate(c.m.fail(at, diag.IndexRange, "bit %d is out of range for a value of %d bits", r.highest, width))
		return failedAt(at)
	}
	mark, e := c.exprs.Mark(), operationOf(opBitSlice, at, r.typ)
	e.flags = spreads
	c.pushRange(&e, r, x)
	return c.finish(e, mark)
}

func (c *compiler) bitList(n *syntax.Node) expr {
	mark, width := c.exprs.Mark(), 0
	for part := range n.Children() {
		e, t := c.value(part, nil), bitType
		switch {
		case e.typ == nil || e.failed():
		case e.typ.Kind == value.Bits && e.flags&spreads != 0:
			t = e.typ
		case e.typ.Kind == value.Bits && e.typ.Width != 1:
			c.m.fail(e.pos, diag.TypeMismatch, "within { }, a computed %s needs a range after it, as in x{%d-0}",
				e.typ, e.typ.Width-1)
			e = failedAt(e.pos)
		case !e.typ.isInteger():
			e = c.mismatch(&e, "a bit")
		}
		if e.failed() {
			t = failedType
		}
		width += t.width()
		c.exprs.Push(c.piece(e, t))
	}
	whole := operationOf(opBitList, c.pos(n), c.bitsType(c.pos(n), int64(width)))
	whole.flags = spreads
	for i, pieces := 0, c.exprs.Since(mark); i < len(pieces); i++ {
		width -= pieces[i].typ.width()
		pieces[i].index = int32(width)
	}
	return c.finish(whole, mark)
}

// piece returns e as the lowest bits of a whole, as many as type t has.
func (c *compiler) piece(e expr, t *Type) expr {
	piece := expr{kind: pieceExpr, flags: e.flags, locals: e.locals, pos: e.pos, typ: t}
	piece.setParts(0, 0, int32(t.width()))
	return piece.withArgs(c.exprs.Clone([]expr{e}))
}

// inBraces returns { e }, which is of type t.
func (c *compiler) inBraces(e expr, t *Type) expr {
	piece := t
	if e.typ == bitType {
		piece = bitType
	}
	return c.operation(opBitList, e.pos, t, c.piece(e, piece))
}
