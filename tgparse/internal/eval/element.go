package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// A value does not know where it came from. To place an element of a list, the
// search here starts at the expression that set the field, and goes on to
// whichever variable, field or operand holds an equal value. It counts equal
// values on the way, so that it tells the second from the first.

// ElementAt returns the place of the expression that gave element i of list,
// which is the value after the given events.
func (p *Program) ElementAt(events []Event, list Value, i int) diag.Span {
	last := events[len(events)-1].value
	s := elementSearch{element: list.elems()[i], found: last.pos}
	for _, earlier := range list.elems()[:i] {
		s.skip += s.count(earlier)
	}
	p.read(0, func(m *machine) {
		m.reset()
		defer m.reset()
		s.m = m
		for e, steps := last, 0; e.expr != nil && steps < maxDepth; e, steps = s.source(e), steps+1 {
			if e.pos.start != 0 {
				s.found = e.pos
			}
		}
	})
	return p.span(s.found)
}

type elementSearch struct {
	m       *machine
	element Value
	skip    int // how many equal values come before it, in the expression at hand
	found   pos
}

// count returns how many times the element is v, or is in it.
func (s *elementSearch) count(v Value) (n int) {
	if order, ok := compare(v, s.element); ok && order == 0 || identical(v, s.element) {
		return 1
	}
	if v.kind() == List {
		for _, elem := range v.elems() {
			n += s.count(elem)
		}
	}
	return n
}

// value evaluates e, or returns Failed if its variables are not known.
func (s *elementSearch) value(e located) Value {
	m, r := s.m, e.at.record
	switch {
	case e.isConst():
		return e.val
	case r == nil:
		return Value{}
	case m.record != r:
		m.horizon = horizon{self: r, now: r.index}
		m.begin(r)
	}
	return m.eval(e.expr, e.at.env)
}

// source returns the expression from which e has the element, if there is one.
func (s *elementSearch) source(e located) located {
	if argument := e.passed(); argument.expr != nil {
		return argument
	}
	at, operand := e.at, func(i int) located { return located{&e.args[i], e.at} }
	switch op := e.written(); op {
	case opSlot:
		i := slices.IndexFunc(at.steps, func(st step) bool {
			return st.how == Declared && st.field == nil && st.join == nil && st.slot == e.index
		})
		if i >= 0 && (at.body == nil || int(e.index) >= len(at.body.params)) {
			return located{at.steps[i].value, at}
		}
	case opFrame:
		if at.frame == nil {
			break
		}
		f := at.frame.at(int(e.val.n))
		if e.index == 0 && f.call == nil {
			return at.inFrame(f.scope.loop.items, f.up)
		}
		return at.inFrame(f.source(int(e.index)))
	case opField:
		return lastValue(at.record, e.sym)
	case opSelect:
		if x := s.value(operand(0)); x.kind() == Def {
			return lastValue(x.record(), e.sym)
		}
	case opIf, opCond, opSwitch:
		if i := chosenOperand(e.expr, op, func(i int) Value { return s.value(operand(i)) }); i >= 0 {
			return operand(i)
		}
	default:
		for i := range e.args {
			if e.args[i].op == opLocal && i > 0 || i == 2 && e.args[0].op == opLocal {
				break // the rest is the body of a loop
			}
			if e.args[i].op == opLocal || op != opList && !e.args[i].typ.is(List) {
				continue
			}
			n := s.count(s.value(operand(i)))
			if n > s.skip {
				return operand(i)
			}
			s.skip -= n
		}
	}
	return located{}
}

// lastValue returns the expression that set a field of r, which may be nil.
func lastValue(r *Record, field *symbol) located {
	if r == nil {
		return located{}
	}
	events := r.history(field)
	if len(events) == 0 {
		return located{}
	}
	return events[len(events)-1].value
}

// chosenOperand returns the operand that is the value of an !if, !cond or !switch, or -1.
func chosenOperand(e *expr, op opcode, operand func(int) Value) int {
	i := int(truth(op == opSwitch))
	for ; i+1 < len(e.args); i += 2 {
		n, ok := operand(i).integer()
		if op == opSwitch {
			order, known := compare(operand(0), operand(i))
			n, ok = truth(order == 0), known
		}
		if !ok {
			return -1
		} else if n != 0 {
			return i + 1
		}
	}
	if i == len(e.args) {
		return -1
	}
	return i
}
