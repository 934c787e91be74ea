package eval

import (
	"github.com/tblgo/tblgo/tgparse/internal/slab"
)

// A mode is the order in which a machine meets the records.
type mode uint8

const (
	inOrder  mode = iota // alone, and in the order of definition
	anyOrder             // beside others; it aborts on finding that order matters
	settled              // after the check, when every instance exists and has its name
)

// A machine evaluates expressions. Each goroutine has its own.
type machine struct {
	p    *Program
	mode mode
	activation
	horizon

	stack      []Value // operands
	locals     []Value // variables of !foreach and its like
	levels     []*frame
	forcing    []*expr // the fields being evaluated, outermost first
	fieldReads int     // see bits.go
	problems   []problem
	tally      tally // of the problems so far

	depth, maxDepth int
	maxScratch      int
	fuel, bytes     int
	maxSteps        int64
	statement       pos       // the place to blame when no expression is known
	outermost       *Record   // the def that the machine set out to evaluate
	waiting         []awaited // the records that it needs, outermost first

	valueArena arena[Value]
	textArena  arena[byte]
	keptValues slab.Slab[Value]
	keptText   slab.Slab[byte]
	cells      slab.Slab[cell]
	results    slab.Slab[result]
	made       slab.Slab[instance]
	sites      slab.Slab[expr]
	recent     []*instance // a cache in front of the program's table
	found      *fieldCache
	subtypes   [256][2]*Type // recent pairs for which isA holds
	patterns   map[string]*pattern
	buffer     []byte
}

type awaited struct {
	record *Record
	site   pos
}

// A horizon says which defs an evaluation may see, and notes which it did.
// TableGen runs from top to bottom: however late a def is evaluated, a look-up
// by name finds only those up to itself.
type horizon struct {
	self   *Record // the def being evaluated, if any
	now    int32   // the index of the last visible def
	newest int32   // the result holds for any horizon from this one on,
	missed bool    // unless it would differ once more defs are visible
}

// An env says where an expression finds its variables.
type env struct {
	base  int // of its class's slots within the record's
	frame *frame
}

func (p *Program) newMachine(mode mode) *machine {
	m := &machine{p: p, mode: mode, maxDepth: maxDepth, maxSteps: maxSteps, maxScratch: maxScratch}
	switch mode {
	case anyOrder: // a limit is only reported by a check in order, so give up early
		m.maxDepth, m.maxSteps, m.maxScratch = maxDepth/10, maxSteps/3, maxScratch/16
	case settled: // the same work has passed the limits once, but perhaps in another order
		m.maxDepth, m.maxScratch = 2*maxDepth, 3*maxScratch
	}
	return m
}

// reset forgets the work in progress.
func (m *machine) reset() {
	m.activation, m.horizon, m.depth, m.outermost = activation{}, horizon{}, 0, nil
	m.stack, m.locals, m.levels, m.forcing, m.waiting = m.stack[:0], m.locals[:0], m.levels[:0], m.forcing[:0], m.waiting[:0]
	if m.mode == settled { // they have all been reported
		m.problems = nil
	}
	m.release(scratchMark{})
}

func (m *machine) eval(e *expr, at env) Value {
	switch e.op {
	case opConst:
		return e.val
	case opField:
		m.fieldReads++
		if v := m.slots[at.base+int(e.index)]; !v.has(pending | partial) {
			return v
		}
		return m.readField(at.base+int(e.index), e)
	case opSlot:
		v := m.slots[at.base+int(e.index)]
		if v.has(pending) {
			return m.forceArgument(at.base + int(e.index))
		}
		if v.has(late) {
			m.fieldReads++
		}
		return v
	case opLocal:
		return m.locals[len(m.locals)-1-int(e.index)]
	}
	if m.depth++; m.depth > m.maxDepth {
		m.exceed(e.pos, "evaluation nests deeper", maxDepth)
	}
	m.spend(e.pos, 1+len(e.args))
	var v Value
	switch e.op {
	case opFrame:
		m.spend(e.pos, (at.frame.scope.depth-int(e.val.n))/2)
		v = m.readFrame(at.frame.at(int(e.val.n)), int(e.index))
	case opName:
		v = m.ownName()
	case opSelf:
		v = recordValue(m.record)
	case opList:
		v = m.list(e.pos, e.typ, m.evalAll(e.args, at))
	case opDag:
		v = m.dag(e.pos, m.evalAll(e.args, at))
	case opBitList:
		v = m.bitList(e, at)
	case opBitSlice:
		v = m.bitSlice(e, m.eval(&e.args[0], at))
	case opSelect:
		v = m.selectField(e, m.eval(&e.args[0], at))
	case opInstance:
		v = m.instantiate(e, at)
	case opIf:
		v = m.choose(e, at)
	case opCond, opSwitch:
		v = m.firstTrue(e, at)
	case opAnd, opOr:
		v = m.logic(e, at)
	case opForeach, opFilter, opSort:
		v = m.iterate(e, at)
	case opFoldl:
		v = m.foldl(e, at)
	default:
		v = m.operate(e, e.args, at, len(m.stack))
	}
	m.depth--
	return v
}

// evalAll returns the values of the expressions, in the arena.
func (m *machine) evalAll(args []expr, at env) []Value {
	values := m.values(len(args))
	for i := range args {
		if a := &args[i]; a.op == opConst {
			values[i] = a.val
		} else {
			values[i] = m.eval(a, at)
		}
	}
	return values
}

// operate evaluates the operands of e, and applies its operator.
// Those before rest are on the stack already, from mark on.
func (m *machine) operate(e *expr, rest []expr, at env, mark int) Value {
	for i := range rest {
		v := m.eval(&rest[i], at)
		if v.kind() == Failed {
			m.stack = m.stack[:mark]
			return v
		}
		m.stack = append(m.stack, v)
	}
	v := m.apply(e, m.stack[mark:])
	m.stack = m.stack[:mark]
	return v
}

// apply returns the result of e's operator, or what is left of it if it has none.
func (m *machine) apply(e *expr, args []Value) Value {
	op := &operators[e.op]
	if v, ok := op.apply(m, e, args); ok {
		return v
	}
	if !op.variadic || len(args) == 2 {
		return m.stuck(e, args...)
	}
	for i := len(args) - 2; i >= 0; i-- { // it groups to the right, and the end may be known
		if args[i] = m.apply(e, args[i:i+2]); args[i].kind() == Failed {
			return args[i]
		}
	}
	return args[0]
}
