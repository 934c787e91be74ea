package eval

import (
	"math"
	"sync/atomic"

	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// A frameScope is the variables of a multiclass or a loop: NAME and the
// parameters, or the loop's variable; then the defvars.
type frameScope struct {
	depth   int     // 1 for a multiclass, or a loop that is in no other
	vars    []*expr // for a parameter, its default
	loopVar *symbol
	loop    *loopStmt
}

// A frame is one call of a multiclass, or one turn of a loop.
type frame struct {
	up    *frame // the frame in which the defm or the loop ran
	scope *frameScope
	call  *call  // nil for a turn
	item  *Value // nil for a call
	depth int32  // that of scope
	// firstCell is where its variables are in Program.cells. They are lazy, since one
	// may name a def that is made later, and most are needed only in the check.
	firstCell int32
}

type cell struct {
	Value
	newest int32 // see horizon
}

// readOnce is in the cell of a variable that has been read once. It is beyond every horizon.
// Many are never read again, and keeping them all would take a tenth of the memory for X86.
var readOnce = &cell{newest: math.MaxInt32}

// at returns the enclosing frame of the given depth.
func (f *frame) at(depth int) *frame {
	for int(f.depth) > depth {
		f = f.up
	}
	return f
}

// caller returns the nearest frame that is a call, or nil. f may be nil.
func (f *frame) caller() *frame {
	for f != nil && f.call == nil {
		f = f.up
	}
	return f
}

// isParameter reports whether variable i is NAME or a parameter of a multiclass.
func (f *frame) isParameter(i int) bool { return f.call != nil && i <= len(f.call.target.params) }

// source returns the expression of variable i, and the frame that it is written in.
func (f *frame) source(i int) (*expr, *frame) {
	if c := f.call; c != nil && i < len(c.args) && c.args[i].kind != defaultExpr {
		return &c.args[i], f.up
	}
	return f.scope.vars[i], f
}

// readVariable evaluates a frameExpr that is written in f.
func (m *machine) readVariable(read *expr, f *frame) Value {
	for {
		depth, i := read.depth(), int(read.index)
		m.Spend(1 + (int(f.depth)-depth)/2)
		f = f.at(depth)
		if i == 0 && f.item != nil {
			return *f.item
		}
		cached := m.p.cells.At(int(f.firstCell) + i)
		if c := cached.Load(); c != nil && c.newest <= m.now {
			m.newest = max(m.newest, c.newest)
			return c.Value
		}
		switch e, home := f.source(i); e.kind {
		case constExpr:
			return e.val
		case frameExpr: // it is passed on as it is, which is not worth a cell
			read, f = e, home
		default:
			return m.fillCell(cached, e, home)
		}
	}
}

// fillCell evaluates a variable's expression, and from the second time on caches
// its value, if that holds for other defs.
func (m *machine) fillCell(to *atomic.Pointer[cell], e *expr, home *frame) Value {
	outer, problems := m.horizon, len(m.problems)
	m.newest, m.missed = 0, false
	v := m.eval(e, env{frame: home})
	switch {
	case len(m.problems) > problems:
		// The mistake is the frame's, whichever of its defs meets it.
		for i := problems; i < len(m.problems); i++ {
			m.problems[i].locateFrame(home)
		}
	case m.missed || v.Failed():
	case to.Load() == nil:
		to.Store(readOnce)
	default:
		v = m.Keep(v)
		m.Charge(value.Size + 8)
		to.Store(m.cells.New(cell{v, m.newest}))
	}
	m.newest, m.missed = max(m.newest, outer.newest), m.missed || outer.missed
	return v
}
