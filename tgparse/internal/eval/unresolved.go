package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// An operation that cannot be done is not an error by itself: a field member
// or an instance may hold what is left of it. When it reaches a place that
// needs a value, the functions here find the part at fault and say why.

// requireResolved reports a field of a def that was left without a value it needs.
func (m *machine) requireResolved(f *Field, v Value) {
	if f.Loose || m.record.inst != nil || !v.Open() {
		return
	}
	if v.Kind() == value.Bits { // these may refer to other fields
		i := slices.IndexFunc(v.Parts(), func(b Value) bool {
			return b.Open() && b.Kind() != value.FieldBit && b.Kind() != value.Variable
		})
		if i < 0 {
			return
		}
		v = v.Parts()[i]
	}
	before := len(m.problems)
	m.unusable(&f.read, v, "'"+f.Name()+"'")
	if len(m.problems) > before {
		m.Spend(m.record.shape.size)
		if events := m.record.history(f.sym); len(events) > 0 && events[len(events)-1].How == Argument {
			if last := events[len(events)-1].value.pos; last != m.problems[before].pos {
				m.problems[before].add(last, "the value is passed here")
			}
		}
	}
}

// A reason says why a value is open. The zero reason is none.
type reason struct {
	at      pos
	code    diag.Code
	message string
}

func because(at pos, code diag.Code, format string, args ...any) reason {
	return reason{at, code, fmt.Sprintf(format, args...)}
}

// unusable reports that v, the value of e, cannot serve as what.
func (m *machine) unusable(e *expr, v Value, what string) {
	if v.Failed() {
		return
	}
	r, root := because(e.pos, diag.TypeMismatch, "%s cannot be %s", what, m.describe(v)), rootCause(v)
	if v.Open() {
		r = m.why(root, e.pos, what)
	}
	if slices.ContainsFunc(m.problems[m.firstProblem:], func(pr problem) bool {
		return m.record != nil && pr.pos == r.at && pr.code == r.code
	}) {
		return // another field has met the same cause
	}
	pr := m.fail(r.at, r.code, "%s", r.message)
	pr.once = root.Kind() == value.Unconverted && pointers.Source(root).isConst() // it fails whatever the record
	if r.code == diag.FieldCycle {
		for i, read := range m.cycle[1:] {
			if i < 8 && read.pos != r.at {
				pr.add(read.pos, "'"+m.p.symbolIn(m.cycle[i]).name+"' needs '"+m.p.symbolIn(read).name+"' here")
			}
		}
	}
}

// only is the awaits of an operator that has a result whenever its operand i has a value.
func only(i int) func([]Value) []Value {
	return func(operands []Value) []Value { return operands[i : i+1] }
}

// awaitedParts returns the parts of v that it may be waiting for.
func awaitedParts(v Value) []Value {
	if v.Kind() == value.Unresolved {
		if awaits := pointers.Source(v).op().awaits; awaits != nil {
			return awaits(v.Parts())
		}
	}
	return v.Parts()
}

// rootCause returns the first open part of v that has no open part itself.
func rootCause(v Value) Value {
	for _, part := range awaitedParts(v) {
		if part.Open() {
			return rootCause(part)
		}
	}
	return v
}

// why explains a root cause, for which what, at the given place, has no value.
func (m *machine) why(v Value, at pos, what string) reason {
	e := pointers.Source(v)
	switch v.Kind() {
	case value.FieldBit:
		return because(at, diag.UnsetField, "%s needs bit %d of '%s', which has no value",
			what, v.BitIndex(), m.p.symbols[v.Field()].name)
	case value.ChosenUnset:
		return because(at, diag.UnsetField,
			"%s has a bit that a field's value chooses to be ?; declare it with 'field' to allow that", what)
	case value.Unconverted:
		return reason{e.pos, diag.BadConversion, m.whyNotConverted(v.Parts()[0], m.p.typeOf(v))}
	case value.Variable:
		if !m.isInCycle(e) {
			return because(e.pos, diag.UnsetField, "'%s' has no value, but %s needs it", m.p.symbolIn(e).name, what)
		}
		names := make([]string, len(m.cycle))
		for i, read := range m.cycle {
			names[i] = m.p.symbolIn(read).name
		}
		last := m.cycle[len(m.cycle)-1]
		return because(last.pos, diag.FieldCycle, "'%s' depends on itself: %s",
			names[len(names)-1], diag.Clip(strings.Join(names, " -> ")))
	}
	if slices.ContainsFunc(awaitedParts(v), func(x Value) bool { return x.Kind() == value.Unset }) {
		return because(e.pos, diag.UnsetValue, "this has no value, because an operand is ?: %s", m.p.brief(v))
	}
	if e.op().why != nil {
		if r := e.op().why(m, e, v.Parts()); r != (reason{}) {
			return r
		}
	}
	return because(e.pos, diag.Unresolved, "this cannot be evaluated: %s", m.p.brief(v))
}

func whyNotSelected(m *machine, e *expr, operands []Value) reason {
	r := recordOf(operands[0])
	if r == nil {
		return reason{}
	}
	field := m.p.symbolIn(e)
	inner := r.result.Load().at(r.shape.fields.find(field).ordinal)
	if root := rootCause(inner); r.inst != nil && root.Kind() != value.Variable && root.Kind() != value.FieldBit {
		return m.why(root, e.pos, "'"+field.name+"'")
	}
	return because(e.pos, diag.Unresolved, "field '%s' of %s is not resolved: it is %s",
		field.name, m.describeRecord(r), m.p.brief(inner))
}

func (m *machine) whyNotConverted(v Value, t *Type) string {
	switch {
	case v.Kind() == value.Int && t.Kind == value.Bits && t.Width > 0:
		return fmt.Sprintf("%d does not fit in %s, which holds %d to %d",
			v.Int(), t, int64(-1)<<(t.Width-1), uint64(1)<<t.Width-1)
	case v.Kind() == value.Int && t.Kind == value.Bit:
		return fmt.Sprintf("%d does not fit in a bit, which holds 0 or 1", v.Int())
	case v.Kind() == value.List && t.Kind == value.List:
		for _, elem := range v.Parts() {
			if _, ok := m.convert(elem, t.Elem); !ok {
				return m.whyNotConverted(elem, t.Elem)
			}
		}
	}
	return fmt.Sprintf("%s cannot be converted to %s", m.describe(v), t)
}
