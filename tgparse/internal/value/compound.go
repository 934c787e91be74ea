package value

import "unsafe"

// List returns the list of type t with the given elements, or Failed if one is.
// It copies them, unless they came from Make, Start or Clone.
func (a *Arena) List(t TypeID, elems []Value) Value { return a.compound(List, t, elems) }

// Dag is List for a dag. Its parts come in pairs of a value and its name, which
// is a String or ?. The first pair is the operator.
func (a *Arena) Dag(pairs []Value) Value { return a.compound(Dag, 0, pairs) }

func (a *Arena) compound(kind Kind, t TypeID, parts []Value) Value {
	v := a.measure(kind, t, parts)
	if !v.Failed() {
		v.tag, v.p = v.tag|scratch, unsafe.Pointer(unsafe.SliceData(a.values.adopt(a, parts)))
	}
	return v
}

// measure returns a value with all that follows from its parts, but without them.
func (a *Arena) measure(kind Kind, t TypeID, parts []Value) Value {
	flags, depth, weight := uint32(0), uint32(0), uint64(1)
	for _, part := range parts {
		if part.Failed() {
			return Value{}
		}
		flags, depth, weight = flags|part.tag, max(depth, part.depth()), weight+part.Weight()
	}
	a.Spend(len(parts))
	a.LimitWeight(weight - 1)
	if depth >= MaxDepth {
		a.owner.Exceed("this value nests deeper", MaxDepth)
	}
	flags &= open | partial
	if kind != List {
		flags &= open
	}
	return Value{tag: uint32(kind) | flags | (depth+1)<<depthShift, len: int32(len(parts)),
		n: int64(t)<<32 | int64(weight)}
}

// Tail returns a List without its first element, which it must have.
func (a *Arena) Tail(list Value) Value {
	rest := list.parts()[1:]
	v := a.measure(List, list.Type(), rest)
	v.tag, v.p = v.tag|list.tag&scratch, unsafe.Pointer(unsafe.SliceData(rest))
	return v
}

// JoinLists returns the Lists joined, with the type of the first.
func (a *Arena) JoinLists(lists []Value) Value {
	first := lists[0]
	size, flags, depth, weight := 0, uint32(0), uint32(0), uint64(0)
	for _, v := range lists {
		size, flags, depth, weight = size+int(v.len), flags|v.tag, max(depth, v.depth()), weight+v.Weight()-1
	}
	if size == int(first.len) {
		return first
	}
	a.LimitWeight(weight)
	elems, copied := a.values.extend(a, first.Parts(), size)
	a.Spend(size - len(elems) + copied)
	for _, v := range lists[1:] {
		elems = append(elems, v.Parts()...)
	}
	return withParts(uint32(List)|flags&(open|partial)|scratch|depth<<depthShift, int64(first.Type())<<32|int64(weight+1),
		elems)
}

// Parts returns the values in v, which must not be changed: the elements of a
// List, the pairs of a Dag, the operands of an open value, or Bits that are not a plain number.
func (v Value) Parts() []Value {
	switch {
	case v.is(1<<Unresolved | 1<<Unconverted):
		return v.parts()[1:]
	case v.hasParts():
		return v.parts()
	}
	return nil
}

// Operator returns the operator of a Dag, and its name.
func (v Value) Operator() (operator, name Value) { return v.Arg(-1) }

// Arg returns an argument of a Dag, and its name, which is a String or ?.
func (v Value) Arg(i int) (arg, name Value) {
	pair := v.Parts()[2+2*i:]
	return pair[0], pair[1]
}
