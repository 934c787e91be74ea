package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// llvm-tblgen takes written lists apart before their elements have values, and
// so do the functions below. So !size([a, b]) is a constant, and
// !head([a, C<b>]) makes no record of C.

func writtenSize(_ *compiler, e expr) (expr, bool) {
	return constant(e.pos, intType, value.OfInt(int64(len(e.args()[0].args())))), e.args()[0].is(opList)
}

func writtenEmpty(_ *compiler, e expr) (expr, bool) {
	return constant(e.pos, intType, value.OfTruth(len(e.args()[0].args()) == 0)), e.args()[0].is(opList)
}

func writtenHead(_ *compiler, e expr) (expr, bool) {
	if list := &e.args()[0]; list.is(opList) {
		return list.args()[0], true
	}
	return e, false
}

func writtenTail(c *compiler, e expr) (expr, bool) {
	if list := e.args()[0]; list.is(opList) {
		return c.operation(opList, e.pos, list.typ, list.args()[1:]...), true
	}
	return e, false
}

func writtenElement(_ *compiler, e expr) (expr, bool) {
	list, index := &e.args()[0], &e.args()[1]
	if list.is(opList) && index.isConst() && indexes(index.val, len(list.args())) {
		return list.args()[index.val.Int()], true
	}
	return e, false
}

func writtenJoin(c *compiler, e expr) (expr, bool) {
	const longest = 64 // copying more would cost more than it can matter
	if slices.ContainsFunc(e.args(), func(list expr) bool {
		return (!list.is(opList) || len(list.args()) > longest) &&
			(!list.isConst() || !list.typ.is(value.List) || list.val.Len() > longest)
	}) {
		return e, false
	}
	var elems []expr
	for _, list := range e.args() {
		if !list.isConst() {
			elems = append(elems, list.args()...)
			continue
		}
		for i := range list.val.Len() {
			elems = append(elems, c.operation(opElement, list.pos, list.typ.Elem, list,
				constant(list.pos, intType, value.OfInt(int64(i)))))
		}
	}
	return c.operation(opList, e.pos, e.args()[0].typ, elems...), true
}
