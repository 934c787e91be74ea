package eval

import (
	"math/bits"
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

func evalList(m *machine, e *expr, at env) Value {
	args := e.args()
	elems := m.Make(len(args))
	for i := range args {
		elems[i] = m.eval(&args[i], at)
	}
	m.at = e.pos
	return m.List(e.typ.id, elems)
}

func listConcat(m *machine, _ *expr, args []Value) Value { return m.JoinLists(args) }

func listRemove(m *machine, _ *expr, args []Value) Value {
	list, unwanted := args[0], m.Clone(args[1].Parts())
	const stepsEach = 2
	m.Spend(stepsEach * int(list.Weight()+args[1].Weight()) * bits.Len(uint(len(unwanted))))
	slices.SortFunc(unwanted, value.SearchOrder)
	isUnwanted := func(v Value) bool {
		i, found := slices.BinarySearchFunc(unwanted, v, value.SearchOrder)
		return found && value.Equal(v, unwanted[i]) // lists, dags and ? equal nothing
	}
	if !slices.ContainsFunc(list.Parts(), isUnwanted) {
		return list
	}
	return m.List(list.Type(), slices.DeleteFunc(m.Clone(list.Parts()), isUnwanted))
}

func inferSplat(c *compiler, e expr) expr {
	e.typ = c.p.types.listOf(e.args()[0].typ)
	return e
}

func listSplat(m *machine, e *expr, args []Value) Value {
	count := args[1].Int()
	if count < 0 {
		return m.refuse(&e.args()[1], diag.IndexRange, "the count %d is negative", count)
	}
	return m.generate(e, uint64(count), func(int) Value { return args[0] })
}

// generate returns the list of e's type that has n elements, each given by element.
func (m *machine) generate(e *expr, n uint64, element func(i int) Value) Value {
	m.LimitWeight(n)
	elems := m.Make(int(n))
	for i := range elems {
		elems[i] = element(i)
	}
	return m.List(e.typ.id, elems)
}

// notEmpty gives e the type t, unless its operand is the constant [].
func (c *compiler) notEmpty(e expr, t *Type) expr {
	if list := &e.args()[0]; list.isConst() && list.val.Len() == 0 {
		c.m.refuseEmpty(&e)
		return failedAt(e.pos)
	}
	e.typ = t
	return e
}

func (m *machine) refuseEmpty(e *expr) Value {
	return m.refuse(e, diag.EmptyList, "%s of an empty list", e.op().name)
}

func inferHead(c *compiler, e expr) expr { return c.notEmpty(e, e.args()[0].typ.Elem) }
func inferTail(c *compiler, e expr) expr { return c.notEmpty(e, e.args()[0].typ) }

func inferFlatten(c *compiler, e expr) expr {
	if e.args()[0].typ.Elem.Kind == value.List {
		return inferHead(c, e)
	}
	return inferTail(c, e)
}

func head(m *machine, e *expr, args []Value) Value {
	if args[0].Len() == 0 {
		return m.refuseEmpty(e)
	}
	return args[0].Index(0)
}

func tail(m *machine, e *expr, args []Value) Value {
	if args[0].Len() == 0 {
		return m.refuseEmpty(e)
	}
	return m.Tail(args[0])
}

func listFlatten(m *machine, e *expr, args []Value) Value {
	outer := args[0]
	innerType := m.p.typeOf(outer).Elem
	if innerType.Kind != value.List {
		return outer
	}
	if slices.ContainsFunc(outer.Parts(), func(inner Value) bool { return inner.Kind() != value.List }) {
		return m.noResult(e, args)
	}
	m.Spend(outer.Len())
	lists := m.Start(1+outer.Len(), m.List(innerType.id, nil))
	return m.JoinLists(append(lists, outer.Parts()...))
}

// inferRange gives !range all three operands.
func inferRange(c *compiler, e expr) expr {
	e.typ = c.p.types.listOf(intType)
	first, count := e.args()[0], len(e.args())
	if first.typ.Kind == value.List {
		if count > 1 {
			return c.mismatch(&first, "an int, since more operands follow")
		}
		first = c.operation(opSize, first.pos, intType, first)
	}
	if count == 1 {
		all := c.exprs.Since(0)
		all[len(all)-1] = constant(e.pos, intType, value.OfInt(0))
		c.exprs.Push(first)
	}
	if count < 3 {
		c.exprs.Push(constant(e.pos, intType, value.OfInt(1)))
	}
	return e
}

// sequence returns the list of n numbers from start on.
func (m *machine) sequence(e *expr, start, step int64, n uint64) Value {
	return m.generate(e, n, func(i int) Value { return value.OfInt(start + int64(i)*step) })
}

func makeRange(m *machine, e *expr, args []Value) Value {
	start, end, step := args[0].Int(), args[1].Int(), args[2].Int()
	switch {
	case args[0].Kind() != value.Int: // inferRange has replaced a written list
		return m.noResult(e, args)
	case step == 0:
		return m.refuse(e, diag.BadRange, "the step of this range from %d to %d is 0", start, end)
	case step > 0 && start < end:
		return m.sequence(e, start, step, (uint64(end-start)-1)/uint64(step)+1)
	case step < 0 && start > end:
		return m.sequence(e, start, step, (uint64(start-end)-1)/uint64(-step)+1)
	}
	return m.List(e.typ.id, nil)
}

// span counts up or down from the first to the last, both included.
func span(m *machine, e *expr, args []Value) Value {
	first, last := args[0].Int(), args[1].Int()
	distance, step := uint64(last-first), int64(1)
	if first > last {
		distance, step = uint64(first-last), -1
	}
	return m.sequence(e, first, step, min(distance, value.MaxWeight)+1)
}

func size(_ *machine, _ *expr, args []Value) Value  { return value.OfInt(int64(args[0].Len())) }
func empty(_ *machine, _ *expr, args []Value) Value { return value.OfTruth(args[0].Len() == 0) }

// indexes reports whether index is that of one of n elements.
func indexes(index Value, n int) bool {
	return index.Kind() == value.Int && uint64(index.Int()) < uint64(n)
}

func element(m *machine, e *expr, args []Value) Value {
	list, index := args[0], args[1]
	if !indexes(index, list.Len()) {
		return m.noResult(e, args)
	}
	return list.Index(int(index.Int()))
}

func elements(m *machine, e *expr, args []Value) Value {
	list, elems := args[0], m.Clone(args[1].Parts())
	for i, index := range elems {
		if !indexes(index, list.Len()) {
			return m.noResult(e, args)
		}
		elems[i] = list.Index(int(index.Int()))
	}
	return m.List(list.Type(), elems)
}

func whyNoElement(m *machine, e *expr, operands []Value) reason {
	list, index := operands[0], operands[1]
	return because(e.pos, diag.IndexRange, "index %s is out of range for a list of %d elements",
		m.p.brief(index), list.Len())
}
