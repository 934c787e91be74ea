package eval

import (
	"cmp"
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A value does not know where it came from. To place an element of a list, the
// search here starts at the expression that set the field, and goes on to
// whichever variable, field or operand holds an equal value. It counts equal
// values on the way, so that it tells the second from the first.

// keepOrigin leaves in a constant what the search needs of the operation that it was folded from.
func (c *compiler) keepOrigin(folded, from *expr) {
	p, args := c.p, from.args()
	switch {
	case from.op() == opList && !slices.ContainsFunc(args, expr.hasOrigin):
		// Most lists are of this sort, and the places of their elements are all there is to know.
		folded.flags, folded.index = folded.flags|fromElements, int32(p.elementPlaces.Len())
		for i := range args {
			p.elementPlaces.Append(args[i].pos)
		}
	case folded.typ.is(value.List) || len(args) > 0 && args[0].typ.is(value.List):
		folded.flags, folded.index = folded.flags|fromOperation, int32(p.origins.Len())
		p.origins.Append(from.withArgs(c.exprs.Clone(args)))
	}
}

func (e expr) hasOrigin() bool { return e.isConst() && e.flags&(fromElements|fromOperation) != 0 }

// ElementAt returns the place of the expression that gave element i of list,
// which is the value after the given events.
func (p *Program) ElementAt(events []Event, list Value, i int) diag.Span {
	found, provisional := p.findElement(events, list, i)
	if provisional {
		p.CheckAll()
		found, _ = p.findElement(events, list, i)
	}
	return p.span(found)
}

// findElement also reports whether its way led through an instance whose place is provisional.
func (p *Program) findElement(events []Event, list Value, i int) (found pos, provisional bool) {
	s := elementSearch{element: list.Index(i)}
	for _, earlier := range list.Parts()[:i] {
		s.skip += s.count(earlier)
	}
	found = events[len(events)-1].value.pos
	p.read(0, func(m *machine) {
		m.reset()
		defer m.reset()
		s.m = m
		for e, steps := s.inField(events), 0; e.expr != nil && steps < maxDepth; e, steps = s.source(e), steps+1 {
			found = cmp.Or(e.pos, found)
		}
	})
	return found, s.provisional
}

type elementSearch struct {
	m       *machine
	element Value
	skip    int // how many equal values come before it, in the expression at hand

	provisional bool
}

// count returns how many times the element is v, or is in it.
func (s *elementSearch) count(v Value) (n int) {
	if value.Equal(v, s.element) || value.Identical(v, s.element) {
		return 1
	}
	if v.Kind() == value.List {
		for _, elem := range v.Parts() {
			n += s.count(elem)
		}
	}
	return n
}

// valueOf evaluates e, or returns Failed if its variables are not known.
func (s *elementSearch) valueOf(e sited) Value {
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
func (s *elementSearch) source(e sited) sited {
	if argument := e.passed(); argument.expr != nil {
		return argument
	}
	switch p, at := s.m.p, e.at; {
	case e.isConst() && e.flags&fromElements != 0:
		var parts []sited
		for i, elem := range e.val.Parts() {
			parts = append(parts, sited{&expr{pos: p.elementPlaces.Get(int(e.index) + i), val: elem}, at})
		}
		return s.among(parts)
	case e.isConst() && e.flags&fromOperation != 0:
		return s.inOperation(sited{p.origins.At(int(e.index)), at})
	case e.kind == operationExpr:
		return s.inOperation(e)
	case e.kind == fieldExpr && at.record != nil:
		return s.inField(at.record.history(p.symbolIn(e.expr)))
	case e.kind == slotExpr && (at.body == nil || int(e.index) >= len(at.body.params)): // a defvar
		sets := func(st step) bool { return st.field == nil && st.slot == e.index }
		if i := slices.IndexFunc(at.steps, sets); i >= 0 {
			return sited{at.steps[i].value, at}
		}
	case e.kind == frameExpr && at.frame != nil:
		f := at.frame.at(e.depth())
		if e.index == 0 && f.call == nil {
			return at.inFrame(f.scope.loop.items, f.up)
		}
		return at.inFrame(f.source(int(e.index)))
	}
	return sited{}
}

func (s *elementSearch) inOperation(e sited) sited {
	operand := func(i int) Value { return s.valueOf(sited{&e.args()[i], e.at}) }
	switch {
	case e.op() == opSelect:
		if r := recordOf(operand(0)); r != nil {
			s.provisional = s.provisional || r.isProvisional()
			return s.inField(r.history(s.m.p.symbolIn(e.expr)))
		}
	case e.op().branch != nil:
		if i := e.op().branch(len(e.args()), operand); i >= 0 {
			return sited{&e.args()[i], e.at}
		}
	default:
		var parts []sited
		hasBody := slices.ContainsFunc(e.args(), func(a expr) bool { return a.kind == localExpr })
		for i := range e.args() {
			a := &e.args()[i]
			needsLocals := a.kind == localExpr || hasBody && i == len(e.args())-1
			if !needsLocals && (e.op() == opList || a.typ.is(value.List)) {
				parts = append(parts, sited{a, e.at})
			}
		}
		return s.among(parts)
	}
	return sited{}
}

// inField returns the expression that holds the element, of those that make up a field after its events.
func (s *elementSearch) inField(events []Event) sited {
	var parts []sited
	for _, event := range events {
		switch {
		case event.How == Argument:
		case event.Mode == syntax.Append:
			parts = append(parts, event.value)
		case event.Mode == syntax.Prepend:
			parts = slices.Insert(parts, 0, event.value)
		default:
			parts = append(parts[:0], event.value)
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return s.among(parts)
}

// among returns which of the parts, in order, holds the element.
func (s *elementSearch) among(parts []sited) sited {
	for _, part := range parts {
		n := s.count(s.valueOf(part))
		if n > s.skip {
			return part
		}
		s.skip -= n
	}
	return sited{}
}
