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
		if c.m.LimitWeight(uint64(len(numbers) + run.Len())); i == 0 {
			numbers = run.Parts()
		} else {
			numbers = append(numbers, run.Parts()...)
		}
	}
	return numbers, true
}

// bitRange compiles a range list to a piece without its operand, and returns the highest bit that it names.
func (c *compiler) bitRange(n *syntax.Node) (e expr, highest int, ok bool) {
	e = expr{kind: pieceExpr, flags: spreads, pos: c.pos(n), typ: failedType}
	if n.Kind == syntax.Bad {
		return e, 0, false
	}
	defer c.m.Release(c.m.Mark())
	indexes, ok := c.constantRanges(n.Elems())
	if !ok {
		return e, 0, false
	}
	slices.Reverse(indexes) // they are written from the highest bit down
	low, run := indexes[0].Int(), true
	for i, index := range indexes {
		highest, run = max(highest, int(min(index.Int(), maxWidth))), run && index.Int() == low+int64(i)
	}
	e.index, e.width = int32(low), int32(len(indexes))
	if e.typ = c.bitsType(e.pos, int64(len(indexes))); !run && !e.failed() {
		e.val = c.m.Keep(c.m.List(c.p.types.listOf(intType).id, indexes))
	}
	return e, highest, !e.failed()
}

// setsEachOnce reports whether a piece names no bit twice.
func (c *compiler) setsEachOnce(piece *expr) bool {
	seen := map[int64]bool{}
	for _, index := range piece.val.Parts() {
		if seen[index.Int()] {
			c.m.fail(piece.pos, diag.IndexRange, "bit %d is set twice", index.Int())
			return false
		}
		seen[index.Int()] = true
	}
	return true
}

func (c *compiler) bitSlice(n *syntax.Node, x expr) expr {
	e, highest, ok := c.bitRange(n.Ranges())
	e.kind, e.op = operationExpr, opBitSlice
	width := 64
	switch {
	case !ok || x.failed():
		return failedAt(c.pos(n))
	case x.typ.is(value.Bits):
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
	for part := range n.Children() {
		e, t := c.value(part, nil), bitType
		switch {
		case e.typ == nil || e.failed():
		case e.typ.Kind == value.Bits && e.flags&spreads != 0:
			t = e.typ
		case e.typ.Kind == value.Bits && e.typ.Width != 1:
			c.m.fail(e.pos, diag.TypeMismatch, "within { }, a computed %s needs a range after it, as in x{%d-0}", e.typ, e.typ.Width-1)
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
	whole := expr{kind: operationExpr, op: opBitList, flags: spreads, pos: c.pos(n), typ: c.bitsType(c.pos(n), int64(width))}
	for i, pieces := 0, c.exprs.Since(mark); i < len(pieces); i++ {
		width -= pieces[i].typ.width()
		pieces[i].index = int32(width)
	}
	return c.finish(whole, mark)
}

// piece returns e as the lowest bits of a whole, as many as type t has.
func (c *compiler) piece(e expr, t *Type) expr {
	return expr{kind: pieceExpr, flags: e.flags, locals: e.locals, width: int32(t.width()), pos: e.pos, typ: t, args: c.exprs.Clone([]expr{e})}
}

// inBraces returns { e }, which is of type t.
func (c *compiler) inBraces(e expr, t *Type) expr {
	piece := t
	if e.typ == bitType {
		piece = bitType
	}
	return c.operation(opBitList, e.pos, t, c.piece(e, piece))
}
