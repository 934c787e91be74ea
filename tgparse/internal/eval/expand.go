package eval

import (
	"github.com/tblgo/tblgo/tgparse/internal/slab"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// A statement is a compiled statement that does something when it runs.
// Classes, lets and defvars have done their work by then.
type statement interface {
	run(x *expander, f *frame)
}

// An expander runs statements, and makes the shells of their defs.
type expander struct {
	m *machine
	p *Program

	defsets   []*defset
	count     int  // statements and turns so far
	calls     int  // multiclasses being run
	height    int  // frames being run
	inOwnCall bool // one of them is a call in one of the user's files
	// visible is how many defs the conditions of if and foreach can see, or -1
	// for all. Those of a top-level defm appear only once it has ended.
	visible int

	records slab.Slab[Record]
	frames  slab.Slab[frame]
}

type defset struct {
	pos     pos
	elem    *Type
	members []Value
}

func (x *expander) runAll(body []statement, f *frame) {
	for _, s := range body {
		x.tick()
		s.run(x, f)
	}
}

func (x *expander) tick() {
	x.count++
	if x.count > maxStatements {
		x.m.exceed(x.m.statement, "this runs more statements and loop turns", maxStatements)
	}
	x.m.Spend(1)
}

// evaluate runs work with the given number of defs visible, and says of its problems where they arose.
func (x *expander) evaluate(f *frame, visible int, work func()) {
	m := x.m
	mark, before := m.Mark(), len(m.problems)
	m.horizon = horizon{now: int32(visible) - 1}
	if visible < 0 {
		m.now = int32(x.p.Defs.Len())
	}
	work()
	m.Release(mark)
	for i := before; i < len(m.problems); i++ {
		m.problems[i].locateFrame(f)
	}
	m.limitErrors()
}

// valueOf returns the lasting value of e, or Failed after reporting that it is not of the wanted kind.
func (x *expander) valueOf(e *expr, f *frame, visible int, kind value.Kind, what string) (v Value) {
	if e.isConst() && e.val.Kind() == kind {
		return e.val
	}
	x.evaluate(f, visible, func() {
		v = x.m.eval(e, env{frame: f})
		if n, ok := v.Number(); ok && kind == value.Int {
			v = value.OfInt(n)
		} else if v.Kind() != kind {
			x.m.unusable(e, v, what)
			v = Value{}
		}
		v = x.m.Keep(v)
	})
	return v
}

// lose notes that an error kept some defs from being made.
func (x *expander) lose(f *frame) {
	f = f.caller()
	if f == nil {
		x.p.lost.add("")
		return
	}
	name, home := f.source(0)
	x.p.lost.add(x.valueOf(name, home, -1, value.String, "the name").Text())
}

type lostStmt struct{}

func (lostStmt) run(x *expander, f *frame) {
	if f.caller() != nil {
		x.lose(f)
	}
}

type multiclass struct {
	signature
	name  string
	pos   pos
	scope *frameScope
	body  []statement
}

// A call is one multiclass in a defm, or among the parents of another.
type call struct {
	target *multiclass
	body   []statement // as it was then; a multiclass that calls itself gets only its first part
	args   []expr      // NAME, then one for each parameter, up to the last that is given
	defm   *defmStmt   // nil for a parent
	pos    pos
	own    bool // it is written in one of the user's files
}

func (c *call) run(x *expander, f *frame) {
	x.calls++
	if x.calls > maxCalls {
		x.m.exceed(c.pos, "multiclasses nest deeper", maxCalls)
	}
	wasOwn := x.inOwnCall
	x.inOwnCall = wasOwn || c.own
	x.runInFrame(c.body, frame{up: f, scope: c.target.scope, call: c})
	x.inOwnCall = wasOwn
	x.calls--
}

// runInFrame gives a new frame its memory, and runs the statements in it.
func (x *expander) runInFrame(body []statement, f frame) {
	n := len(f.scope.vars)
	const overhead = 64
	x.m.Charge(overhead + 8*n)
	f.depth, f.firstCell = int32(f.scope.depth), int32(x.p.cells.Len())
	if f.item == nil || n > 1 {
		x.p.cells.Extend(n)
	}
	x.height++
	x.runAll(body, x.frames.New(f))
	x.height--
}

type defmStmt struct {
	name      *expr
	calls     []*call
	classes   []parent
	lets      []*let
	enclosure *enclosure
	broken    bool // one of its multiclasses or classes is not known
}

// A parent is a class with its arguments.
type parent struct {
	class *Class
	body  *body
	args  []expr
	pos   pos
}

func (d *defmStmt) run(x *expander, f *frame) {
	if d.broken {
		x.p.lost.add(x.valueOf(d.name, f, -1, value.String, "the name of this defm").Text())
	}
	if f == nil && d.enclosure == nil {
		x.visible = x.p.Defs.Len()
		defer func() { x.visible = -1 }()
	}
	for _, c := range d.calls {
		c.run(x, f)
	}
}

type loopStmt struct {
	items *expr
	scope *frameScope
	body  []statement
	pos   pos // of the variable
}

func (l *loopStmt) run(x *expander, f *frame) {
	list := x.valueOf(l.items, f, x.visible, value.List, "the list of this foreach")
	if list.Failed() {
		x.lose(f)
		return
	}
	items := list.Parts()
	for i := range items {
		x.tick()
		x.runInFrame(l.body, frame{up: f, scope: l.scope, item: &items[i]})
	}
}

type ifStmt struct {
	cond      *expr
	then, els []statement
}

func (s *ifStmt) run(x *expander, f *frame) {
	switch v := x.valueOf(s.cond, f, x.visible, value.Int, "the condition of this if"); {
	case v.Failed():
		x.lose(f)
	case v.Int() != 0:
		x.runAll(s.then, f)
	default:
		x.runAll(s.els, f)
	}
}
