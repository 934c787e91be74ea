package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// llvm-tblgen lists, as the locations of a def, its own and that of each defm
// that led to it. It leaves out a defm if a foreach or an if around the def is
// still undecided then, and the JSON dump shows that. To give the same list we
// work out at which moment it would have known each list and condition.
//
// Counting the calls from the def outward, moment 2k is call k, and moment
// 2k+1 is the end of the statements that hold call k.

// A guard is a foreach or an if around a statement.
type guard struct {
	on    *expr
	scope *frameScope // nil for an if
	outer *guard
}

// Locations returns the places that llvm-tblgen gives for r.
func (rd *Reader) Locations(r *Record) []diag.Span {
	spans := []diag.Span{r.Span()}
	if r.inst != nil || r.frame.caller() == nil {
		return spans
	}
	w := &rd.watcher
	w.calls = w.calls[:0]
	for f := r.frame.caller(); f != nil; f = f.up.caller() {
		w.calls = append(w.calls, f)
	}
	w.last = 2 * len(w.calls)
	if top := w.calls[len(w.calls)-1].call.defm; top.guard != nil {
		w.last++
	}
	w.m.horizon = horizon{now: r.index - 1}
	w.m.guard(func() {
		decided := w.decided(r.def.guard, r.frame, 0)
		for k, f := range w.calls {
			if defm := f.call.defm; defm != nil {
				if decided < 2*(k+1) {
					spans = append(spans, w.m.p.span(f.call.pos))
				}
				decided = max(decided, w.decided(defm.guard, f.up, k+1))
			}
		}
	})
	w.m.reset()
	return spans
}

type watcher struct {
	m     *machine
	calls []*frame
	last  int // the moment at which the def is made
}

// decided returns the last moment of the guards around a statement that ran in f, within level calls of the def.
func (w *watcher) decided(g *guard, f *frame, level int) (moment int) {
	for ; g != nil; g = g.outer {
		if g.scope != nil {
			f = f.up
		}
		moment = max(moment, w.known(g.on, f, level, g.scope != nil))
	}
	return moment
}

// known returns the moment from which e is a constant, or if outline is set, a list of known length.
func (w *watcher) known(e *expr, f *frame, level int, outline bool) int {
	w.m.spend(e.pos, 1)
	test := func(e *expr) int64 {
		if e.locals > 0 {
			return 1
		}
		n, _ := w.m.eval(e, env{frame: f}).integer()
		return n
	}
	args, moment := e.args, 0
	switch e.op {
	case opFrame:
		return w.variable(f.at(int(e.val.n)), int(e.index), level, outline)
	case opList:
		if outline {
			return 0
		}
	case opSize, opEmpty:
		outline = true
	case opListConcat, opTail:
	case opForeach:
		if outline {
			args = args[1:2]
		}
	case opIf:
		return max(w.known(&args[0], f, level, false), w.known(&args[2-truth(test(&args[0]) != 0)], f, level, outline))
	case opCond:
		for ; len(args) > 0; args = args[2:] {
			if moment = max(moment, w.known(&args[0], f, level, false)); test(&args[0]) != 0 {
				return max(moment, w.known(&args[1], f, level, outline))
			}
		}
	case opAnd, opOr:
		if i := slices.IndexFunc(args, func(a expr) bool { return test(&a) == -truth(e.op == opOr) }); i >= 0 {
			args = args[:i+1]
		}
	case opExists:
		if test(e) == 0 {
			return w.last
		}
	default:
		outline = false
	}
	for i := range args {
		if args[i].flags&varies != 0 {
			moment = max(moment, w.known(&args[i], f, level, outline))
		}
	}
	return moment
}

func (w *watcher) variable(f *frame, i, level int, outline bool) int {
	if i == 0 && f.call == nil {
		return max(2*level+1, w.known(f.scope.loop.items, f.up, level, false))
	}
	e, home := f.source(i)
	switch {
	case home != f:
		return max(2*level+2, w.known(e, home, level+1, outline))
	case f.call != nil && i < len(f.call.args): // a default
		return max(2*level+2, w.known(e, f, level, outline))
	}
	return w.known(e, f, level, outline)
}
