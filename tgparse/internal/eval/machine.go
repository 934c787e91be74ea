package eval

import (
	"github.com/tblgo/tblgo/tgparse/internal/ere"
	"github.com/tblgo/tblgo/tgparse/internal/slab"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// An order is that in which a machine meets the records.
type order uint8

const (
	inOrder  order = iota // alone, and in the order of definition
	anyOrder              // beside others; it aborts on finding that order matters
	settled               // after the check, when every instance exists and has its name
)

// A machine evaluates expressions. Each goroutine has its own.
type machine struct {
	value.Arena
	p     *Program
	order order
	lent  bool // it serves a caller who reads records
	activation
	horizon

	stack      []Value // operands
	locals     []Value // variables of !foreach and its like
	levels     []*frame
	forcing    []*expr // the fields being evaluated, outermost first
	fieldReads int     // how often a field has been read; see bits.go
	problems   []problem
	tally      tally // of the problems so far

	depth, maxDepth int
	maxSteps        int64
	at              pos       // the latest operation, which is blamed if a limit is passed
	statement       pos       // the top-level statement, or the def, that is being worked on
	outermost       *Record   // the def that the machine set out to evaluate
	waiting         []awaited // the records that it needs, outermost first

	cells      slab.Slab[cell]
	results    slab.Slab[result]
	blocks     slab.Slab[*block]
	lastBlocks map[*fieldTable][]*block // of the last result that has those fields
	made       slab.Slab[instance]
	uses       slab.Slab[expr]
	recent     []*instance // a cache in front of the program's table
	found      *fieldCache
	subtypes   [1024][2]value.TypeID // recent pairs for which isA holds
	patterns   map[string]*ere.Regexp
	buffer     []byte
}

type awaited struct {
	record   *Record
	neededAt pos
}

// A horizon says which defs an evaluation may see, and notes which it did.
// TableGen runs from top to bottom: however late a def is evaluated, a look-up
// by name finds only those up to itself. A result can be cached for other defs
// if nothing was missed, and those whose now is at least newest may use it.
type horizon struct {
	self   *Record // the def being evaluated, if any
	now    int32   // the index of the last visible def
	newest int32   // the least value of now that shows every def which was used
	missed bool    // the result might differ if more defs were visible
}

// An env says where an expression finds its variables.
type env struct {
	base  int // of its class's slots within the record's
	frame *frame
}

func (p *Program) newMachine(order order) *machine {
	m, scratch := &machine{p: p, order: order, maxDepth: maxDepth, maxSteps: maxSteps}, value.MaxScratch
	switch order {
	case anyOrder: // which record passes a limit is left to a second check, in order; so give up early
		m.maxDepth, m.maxSteps, scratch = maxDepth/10, maxSteps/3, scratch/16
	case settled: // the same work has passed the limits once, but perhaps in another order
		m.maxDepth, scratch = 2*maxDepth, 3*scratch
	}
	m.lastBlocks = map[*fieldTable][]*block{}
	m.Arena = value.NewArena(m, scratch)
	return m
}

// reset forgets the work in progress.
func (m *machine) reset() {
	m.activation, m.horizon, m.depth, m.outermost = activation{}, horizon{}, 0, nil
	m.stack, m.locals, m.levels = m.stack[:0], m.locals[:0], m.levels[:0]
	m.forcing, m.waiting = m.forcing[:0], m.waiting[:0]
	if m.lent { // the check reports them
		m.problems = nil
	}
	m.Release(value.Mark{})
}

func (m *machine) eval(e *expr, at env) Value {
	switch e.kind {
	case constExpr:
		return e.val
	case fieldExpr:
		m.fieldReads++
		if v, ok := m.slots[at.base+int(e.index)].Plain(); ok {
			return v
		}
		return m.readField(at.base+int(e.index), e)
	case slotExpr:
		if v, ok := m.slots[at.base+int(e.index)].Plain(); ok {
			return v
		}
		return m.readArgument(at.base + int(e.index))
	case localExpr:
		return m.locals[len(m.locals)-1-int(e.index)]
	case frameExpr:
		return m.readVariable(e, at.frame)
	case nameExpr:
		return m.ownName()
	case selfExpr:
		return recordValue(m.record)
	}
	m.descend(e)
	op, args := e.op(), e.args()
	m.Spend(1 + len(args))
	var v Value
	if op.eval != nil {
		v = op.eval(m, e, at)
	} else {
		v = m.operate(e, args, at, len(m.stack))
	}
	m.depth--
	return v
}

// operate evaluates the operands of e, and applies its operator.
// Those before rest are on the stack already, from mark on.
func (m *machine) operate(e *expr, rest []expr, at env, mark int) Value {
	for i := range rest {
		v := rest[i].val
		if !rest[i].isConst() {
			v = m.eval(&rest[i], at)
		}
		if v.Failed() {
			m.stack = m.stack[:mark]
			return v
		}
		m.stack = append(m.stack, v)
	}
	v := m.apply(e, m.stack[mark:])
	m.stack = m.stack[:mark]
	return v
}

// apply returns the result of e's operator, or what is left of it if the operands are not those that it needs.
func (m *machine) apply(e *expr, args []Value) Value {
	op := e.op()
	for i, v := range args {
		if !op.operand(i).allows(v) {
			return m.noResult(e, args)
		}
	}
	m.at = e.pos
	return op.apply(m, e, args)
}

// noResult returns what is left of an operator that cannot be applied.
func (m *machine) noResult(e *expr, args []Value) Value {
	if !e.op().variadic || len(args) == 2 {
		return m.stuck(e, args...)
	}
	for i := len(args) - 2; i >= 0; i-- { // it groups to the right, and the end may be known
		args[i] = m.apply(e, args[i:i+2])
		if args[i].Failed() {
			return args[i]
		}
	}
	return args[0]
}
