package eval

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
)

func listConcat(m *machine, e *expr, args []Value) (Value, bool) {
	first := args[0]
	size, flags, depth, weight := 0, uint32(0), uint32(0), uint64(0)
	for _, v := range args {
		if v.kind() != List {
			return v, false
		}
		size, flags, depth, weight = size+int(v.len), flags|v.tag, max(depth, v.tag>>depthShift), weight+v.weight()-1
	}
	if size == int(first.len) {
		return first, true
	}
	m.checkSize(e.pos, weight)
	elems, copied := m.valueArena.extend(m, first.elems(), size)
	m.spend(e.pos, size-len(elems)+copied)
	for _, v := range args[1:] {
		elems = append(elems, v.elems()...)
	}
	return arrayValue(uint32(List)|flags&(open|partial)|scratch|depth<<depthShift, first.n>>32<<32|int64(weight+1), elems), true
}

func listRemove(m *machine, e *expr, args []Value) (Value, bool) {
	list, remove := args[0], args[1]
	if list.kind() != List || remove.kind() != List {
		return list, false
	}
	// Lists, dags and ? equal nothing. The rest are sorted by a hash, to be searched.
	hash := func(v Value) uint64 {
		if n, ok := v.integer(); ok {
			return uint64(n)
		}
		v.tag &^= isCode
		return hashValue(0, v)
	}
	const stepsEach = 2
	m.spend(e.pos, stepsEach*int(list.weight()+remove.weight())*bits.Len32(uint32(remove.len)))
	type entry struct {
		hash  uint64
		value *Value
	}
	unwanted := make([]entry, 0, remove.len)
	for i, v := range remove.elems() {
		if _, ok := compare(v, v); ok {
			unwanted = append(unwanted, entry{hash(v), &remove.elems()[i]})
		}
	}
	slices.SortFunc(unwanted, func(a, b entry) int { return cmp.Compare(a.hash, b.hash) })
	kept := slices.DeleteFunc(m.clone(list.elems()), func(v Value) bool {
		h := hash(v)
		i, _ := slices.BinarySearchFunc(unwanted, h, func(a entry, h uint64) int { return cmp.Compare(a.hash, h) })
		for ; i < len(unwanted) && unwanted[i].hash == h; i++ {
			if order, ok := compare(v, *unwanted[i].value); ok && order == 0 {
				return true
			}
		}
		return false
	})
	return m.list(e.pos, m.listType(list), kept), true
}

func listSplat(m *machine, e *expr, args []Value) (Value, bool) {
	v, count := args[0], args[1].n
	switch {
	case v.kind() == Unset || args[1].kind() != Int:
		return v, false
	case count < 0:
		m.fail(e.args[1].pos, diag.IndexRange, "the count %d is negative", count)
		return Value{}, true
	}
	m.checkSize(e.pos, uint64(count))
	elems := m.values(int(count))
	for i := range elems {
		elems[i] = v
	}
	return m.list(e.pos, e.typ, elems), true
}

func listFlatten(m *machine, e *expr, args []Value) (Value, bool) {
	list := args[0]
	if list.kind() != List || m.listType(list).Elem.Kind != List {
		return list, list.kind() == List
	}
	size := 0
	for _, inner := range list.elems() {
		if inner.kind() != List {
			return list, false
		}
		size += int(inner.len)
	}
	m.spend(e.pos, int(list.len))
	elems := m.values(size)[:0]
	for _, inner := range list.elems() {
		elems = append(elems, inner.elems()...)
	}
	return m.list(e.pos, m.listType(list).Elem, elems), true
}

// sequence returns the list of n numbers from start on.
func (m *machine) sequence(e *expr, start, step int64, n uint64) Value {
	m.checkSize(e.pos, n)
	elems := m.values(int(n))
	for i := range elems {
		elems[i] = intValue(start + int64(i)*step)
	}
	return m.list(e.pos, e.typ, elems)
}

func makeRange(m *machine, e *expr, args []Value) (Value, bool) {
	if slices.ContainsFunc(args, func(v Value) bool { return v.kind() != Int }) {
		return args[0], false
	}
	start, end, step := args[0].n, args[1].n, args[2].n
	switch {
	case step == 0:
		m.fail(e.pos, diag.BadRange, "the step of this range from %d to %d is 0", start, end)
		return Value{}, true
	case step > 0 && start < end:
		return m.sequence(e, start, step, (uint64(end-start)-1)/uint64(step)+1), true
	case step < 0 && start > end:
		return m.sequence(e, start, step, (uint64(start-end)-1)/uint64(-step)+1), true
	}
	return m.sequence(e, 0, 0, 0), true
}

// span counts up or down from the first to the last, both included.
func span(m *machine, e *expr, args []Value) (Value, bool) {
	first, last := args[0].n, args[1].n
	if args[0].kind() != Int || args[1].kind() != Int {
		return args[0], false
	}
	distance, step := uint64(last-first), int64(1)
	if first > last {
		distance, step = uint64(first-last), -1
	}
	return m.sequence(e, first, step, min(distance, maxWeight)+1), true
}

func headOrTail(m *machine, e *expr, args []Value) (Value, bool) {
	list := args[0]
	switch {
	case list.kind() != List:
		return list, false
	case list.len == 0:
		m.fail(e.pos, diag.EmptyList, "%s of an empty list", operators[e.op].name)
		return Value{}, true
	case e.op == opHead:
		return list.elems()[0], true
	}
	rest := m.list(e.pos, m.listType(list), list.elems()[1:])
	rest.tag &^= scratch &^ list.tag
	return rest, true
}

func size(_ *machine, e *expr, args []Value) (Value, bool) {
	v, n := args[0], int64(args[0].len)
	if v.kind() == Dag {
		n = n/2 - 1
	}
	if e.op == opEmpty {
		n = truth(n == 0)
	}
	return intValue(n), v.kind() == String || v.kind() == List || v.kind() == Dag
}

func element(_ *machine, _ *expr, args []Value) (Value, bool) {
	list, index := args[0], args[1]
	if list.kind() != List || index.kind() != Int || index.n < 0 || index.n >= int64(list.len) {
		return list, false
	}
	return list.elems()[index.n], true
}

func elements(m *machine, e *expr, args []Value) (Value, bool) {
	list, indexes := args[0], args[1]
	if list.kind() != List || indexes.kind() != List {
		return list, false
	}
	elems := m.values(int(indexes.len))
	for i, index := range indexes.elems() {
		v, ok := element(m, e, []Value{list, index})
		if !ok {
			return list, false
		}
		elems[i] = v
	}
	return m.list(e.pos, m.listType(list), elems), true
}
