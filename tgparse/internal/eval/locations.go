package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// llvm-tblgen lists, as the locations of a def, its own and that of each defm
// that led to it. It leaves out a defm if a foreach or an if around the def is
// still undecided then, and the JSON dump shows that. To give the same list we
// work out at which moment it would have known each list and condition.
//
// Counting the calls from the def outward, moment 2k is call k, and moment
// 2k+1 is the end of the statements that hold call k.

// An enclosure is a foreach or an if around a statement.
type enclosure struct {
	on    *expr
	scope *frameScope // nil for an if
	outer *enclosure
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
	if top := w.calls[len(w.calls)-1].call.defm; top.enclosure != nil {
		w.last++
	}
	w.m.horizon = horizon{now: r.index - 1}
	w.m.try(func() {
		decided := w.decided(r.def.enclosure, r.frame, 0)
		for k, f := range w.calls {
			if defm := f.call.defm; defm != nil {
				if decided < 2*(k+1) {
					spans = append(spans, w.m.p.span(f.call.pos))
				}
				decided = max(decided, w.decided(defm.enclosure, f.up, k+1))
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

// decided returns the last moment of the enclosures around a statement that ran in f, within level calls of the def.
func (w *watcher) decided(g *enclosure, f *frame, level int) (moment int) {
	for ; g != nil; g = g.outer {
		if g.scope != nil {
			f = f.up
		}
		moment = max(moment, w.known(question{g.on, f, level, g.scope != nil}))
	}
	return moment
}

// A question asks from which moment an expression is known.
type question struct {
	*expr
	frame   *frame // in which it is written
	level   int    // how many calls lie between that and the def
	outline bool   // it is a list, of which only the length is needed
}

func (w *watcher) known(q question) (moment int) {
	w.m.Spend(1)
	switch {
	case q.flags&varies == 0:
		return 0
	case q.kind == frameExpr:
		return w.variable(q.frame.at(q.depth()), int(q.index), q.level, q.outline)
	case q.kind != operationExpr:
	case q.op().known != nil:
		return q.op().known(w, q)
	case q.op().branch != nil:
		i := q.op().branch(len(q.args()), func(i int) Value {
			moment = max(moment, w.allKnown(q, q.args()[i:i+1], false))
			return w.valueOf(q, &q.args()[i])
		})
		return max(moment, w.allKnown(q, q.args()[max(i, 0):i+1], q.outline))
	}
	return w.allKnown(q, q.args(), false)
}

// allKnown returns the last moment of some operands of q.
func (w *watcher) allKnown(q question, args []expr, outline bool) (moment int) {
	for i := range args {
		moment = max(moment, w.known(question{&args[i], q.frame, q.level, outline}))
	}
	return moment
}

// valueOf evaluates a part of q. One that reads the variable of a !foreach counts as true.
func (w *watcher) valueOf(q question, e *expr) Value {
	if e.locals > 0 {
		return value.OfInt(1)
	}
	return w.m.eval(e, env{frame: q.frame})
}

func (w *watcher) variable(f *frame, i, level int, outline bool) int {
	if i == 0 && f.call == nil {
		return max(2*level+1, w.known(question{f.scope.loop.items, f.up, level, false}))
	}
	e, home := f.source(i)
	switch {
	case home != f:
		return max(2*level+2, w.known(question{e, home, level + 1, outline}))
	case f.isParameter(i): // a default
		return max(2*level+2, w.known(question{e, f, level, outline}))
	}
	return w.known(question{e, f, level, outline})
}

// An operation is known once its operands are, unless its operator has one of these.

func knownList(w *watcher, q question) int {
	if q.outline {
		return 0
	}
	return w.allKnown(q, q.args(), false)
}

func knownLength(w *watcher, q question) int  { return w.allKnown(q, q.args(), true) }
func knownOutline(w *watcher, q question) int { return w.allKnown(q, q.args(), q.outline) }

func knownMapping(w *watcher, q question) int {
	if q.outline {
		return w.allKnown(q, q.args()[1:2], true)
	}
	return w.allKnown(q, q.args(), false)
}

// knownUpTo is for an operator that stops at the first operand which is the given number.
func knownUpTo(certain int64) func(w *watcher, q question) int {
	return func(w *watcher, q question) int {
		last := slices.IndexFunc(q.args(), func(a expr) bool { return w.valueOf(q, &a).Int() == certain })
		if last < 0 {
			last = len(q.args()) - 1
		}
		return w.allKnown(q, q.args()[:last+1], false)
	}
}

// knownIfTrue is for an operator whose false result is retried until the def is made.
func knownIfTrue(w *watcher, q question) int {
	if w.valueOf(q, q.expr).Int() == 0 {
		return w.last
	}
	return w.allKnown(q, q.args(), false)
}
