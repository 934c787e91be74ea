package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// An operation that cannot be done is not an error by itself: a field member
// or an instance may hold what is left of it. When it reaches a place that
// needs a value, the functions here find the part at fault and say why.

// checkResolved reports a field of a def that was left without a value it needs.
func (m *machine) checkResolved(f *Field, v Value) {
	if f.Loose || m.record.inst != nil || !v.has(open) {
		return
	}
	if v.kind() == Bits { // these may refer to other fields
		i := slices.IndexFunc(v.elems(), func(b Value) bool { return b.kind() == Unresolved || b.kind() == stuckBit })
		if i < 0 {
			return
		}
		v = v.elems()[i]
	}
	before := len(m.problems)
	if m.unusable(&f.read, v, "'"+f.Name()+"'"); len(m.problems) > before {
		m.spend(f.read.pos, m.record.shape.size)
		if events := m.record.History(f); len(events) > 0 && events[len(events)-1].How == Argument {
			if last := events[len(events)-1].value.pos; last != m.problems[before].pos {
				m.problems[before].add(last, "the value is passed here")
			}
		}
	}
}

// unusable reports that v, the value of e, cannot serve as what.
func (m *machine) unusable(e *expr, v Value, what string) {
	if v.kind() == Failed {
		return
	}
	at, code, message := e.pos, diag.TypeMismatch, fmt.Sprintf("%s cannot be %s", what, m.describe(v))
	if v.has(open) {
		at, code, message = m.why(rootCause(v), e.pos, what)
	}
	if slices.ContainsFunc(m.problems[m.firstProblem:], func(pr problem) bool {
		return m.record != nil && pr.pos == at && pr.code == code
	}) {
		return // another field has met the same cause
	}
	pr := m.fail(at, code, "%s", message)
	if root := rootCause(v); root.kind() == Unresolved && root.elems()[0].p != nil {
		pr.once = root.elems()[0].expr().isConst() // it fails whatever the record
	}
	if code == diag.FieldCycle {
		for i, read := range m.cycle[1:] {
			if i < 8 && read.pos != at {
				pr.add(read.pos, "'"+m.cycle[i].sym.name+"' needs '"+read.sym.name+"' here")
			}
		}
	}
}

// rootCause returns the first unresolved part of v that has no unresolved part itself.
func rootCause(v Value) Value {
	if !v.holdsValues() {
		return v
	}
	parts := v.elems()
	if v.kind() == Unresolved {
		switch parts = parts[1:]; opcode(v.elems()[0].len) {
		case opIf:
			parts = parts[:1]
		case opForeach, opFilter, opSort, opFoldl: // their own variables never have a value
			parts = parts[1:2]
		}
	}
	for _, part := range parts {
		if part.has(open) {
			return rootCause(part)
		}
	}
	return v
}

func (m *machine) why(v Value, fallback pos, what string) (at pos, code diag.Code, message string) {
	switch {
	case v.kind() == fieldBit:
		return fallback, diag.UnsetField, fmt.Sprintf("%s needs bit %d of '%s', which has no value", what, v.n, v.symbol().name)
	case v.kind() == variable && slices.ContainsFunc(m.cycle, func(e *expr) bool { return e.sym == v.expr().sym }):
		names := make([]string, len(m.cycle))
		for i, read := range m.cycle {
			names[i] = read.sym.name
		}
		last := m.cycle[len(m.cycle)-1]
		return last.pos, diag.FieldCycle, fmt.Sprintf("'%s' depends on itself: %s", last.sym.name, diag.Clip(strings.Join(names, " -> ")))
	case v.kind() == variable:
		return v.expr().pos, diag.UnsetField, fmt.Sprintf("'%s' has no value, but %s needs it", v.expr().sym.name, what)
	case v.elems()[0].p == nil:
		return fallback, diag.UnsetField, what + " has a bit that a field's value chooses to be ?; declare it with 'field' to allow that"
	}
	head, operands := v.elems()[0], v.elems()[1:]
	e, op, t := head.expr(), opcode(head.len), m.p.types.all[head.n]
	for _, x := range operands {
		if x.kind() == Unset && (op != opIf || x == operands[0]) {
			return e.pos, diag.UnsetValue, fmt.Sprintf("this has no value, because an operand is ?: %s", m.p.brief(v))
		}
	}
	switch op {
	case opCast:
		return e.pos, diag.BadConversion, m.whyNotConverted(operands[0], t)
	case opElement, opElements:
		return e.pos, diag.IndexRange, fmt.Sprintf("index %s is out of range for a list of %d elements", m.p.brief(operands[1]), operands[0].len)
	case opSelect:
		if r := operands[0].record(); operands[0].kind() == Def {
			inner := r.result.Load().values[r.shape.fields.find(e.sym).ordinal]
			if root := rootCause(inner); r.inst != nil && root.kind() == Unresolved {
				return m.why(root, fallback, what)
			}
			return e.pos, diag.Unresolved, fmt.Sprintf("field '%s' of %s is not resolved: it is %s", e.sym.name, m.describeRecord(r), m.p.brief(inner))
		}
	}
	return e.pos, diag.Unresolved, fmt.Sprintf("this cannot be evaluated: %s", m.p.brief(v))
}

func (m *machine) whyNotConverted(v Value, t *Type) string {
	switch {
	case v.kind() == Int && t.Kind == Bits && t.Width > 0:
		return fmt.Sprintf("%d does not fit in %s, which holds %d to %d", v.n, t, int64(-1)<<(t.Width-1), ones(t.Width))
	case v.kind() == Int && t.Kind == Bit:
		return fmt.Sprintf("%d does not fit in a bit, which holds 0 or 1", v.n)
	case v.kind() == List && t.Kind == List:
		for _, elem := range v.elems() {
			if _, ok := m.convert(pos{}, elem, t.Elem); !ok {
				return m.whyNotConverted(elem, t.Elem)
			}
		}
	}
	return fmt.Sprintf("%s cannot be converted to %s", m.describe(v), t)
}

// isCycle reports whether a field that is read while it is being evaluated can
// get no value from a second evaluation. If so, it notes the chain of reads.
func (m *machine) isCycle(read *expr, second bool) bool {
	chain := m.forcing[m.firstForcing:]
	i := len(chain) - 1
	for i > 0 && chain[i].sym != read.sym {
		i--
	}
	m.spend(read.pos, len(chain)-i)
	hasParts := slices.ContainsFunc(chain[i:], func(e *expr) bool { return e.typ.Kind == Bits || e.typ.Kind == List || e.typ.Kind == Dag })
	if hasParts && !second {
		return false
	}
	if read.typ.Kind != Bits && (m.cycle == nil || !hasParts && !slices.ContainsFunc(m.cycle, func(e *expr) bool { return e.sym == read.sym })) {
		m.cycle = append(slices.Clone(chain[i:]), read)
	}
	return true
}

// cycleValue returns the value of a field that depends on itself.
func (m *machine) cycleValue(read *expr) Value {
	v := variableValue(read)
	if f := m.record.shape.fields.find(read.sym); m.rereading == 0 && m.record.inst == nil && !f.Loose {
		m.unusable(read, v, "'"+read.sym.name+"'")
		return Value{}
	}
	return v
}

// runCheck runs an assert or a dump.
func (m *machine) runCheck(c check, at env) {
	if c.cond == nil {
		if v := m.eval(c.message, at); v.kind() == String {
			m.fail(c.message.pos, diag.Dump, "%s", v.str()).severity = diag.Info
		} else {
			m.unusable(c.message, v, "the text of this dump")
		}
		return
	}
	v := m.eval(c.cond, at)
	if n, ok := v.integer(); !ok {
		m.unusable(c.cond, v, "the condition of this assert")
	} else if n == 0 {
		before := len(m.problems)
		message := m.eval(c.message, at)
		if m.problems = m.problems[:before]; message.kind() == String {
			m.fail(c.cond.pos, diag.Assertion, "assertion failed: %s", message.str())
		} else {
			m.fail(c.cond.pos, diag.Assertion, "assertion failed")
		}
	}
}

// variablesIn returns ", where x is 1" for the first variables that e reads.
func (m *machine) variablesIn(e *expr, at env) string {
	var parts []string
	var walk func(e *expr)
	walk = func(e *expr) {
		if e.op == opField || e.op == opSlot || e.op == opFrame {
			if part := e.sym.name + " is " + m.p.brief(m.eval(e, at)); len(parts) < 3 && !slices.Contains(parts, part) {
				parts = append(parts, part)
			}
		}
		for i := range e.args {
			walk(&e.args[i])
		}
	}
	for i := 0; i < len(e.args); i += 2 {
		walk(&e.args[i])
	}
	if len(parts) == 0 {
		return ""
	}
	return ", where " + strings.Join(parts, " and ")
}

func (m *machine) duplicate(r, old *Record) {
	pr := m.fail(r.def.pos, diag.DuplicateDef, "def '%s' already exists", old.name)
	pr.locateFrame(r.frame)
	if old.def != nil {
		pr.add(old.def.pos, "the first definition is here")
		if old.frame != nil {
			pr.notes = append(pr.notes, note{frame: old.frame})
		}
	}
	m.limitErrors()
}

// checkParent reports whether class can be added to the parents in s.
func (m *machine) checkParent(at pos, s *shape, class *Class) bool {
	if !s.typ.derivesFrom(class) {
		return true
	}
	m.fail(at, diag.DuplicateParent, "'%s' is already a superclass", class.name).located = true
	return false
}

// brief prints a value for a message.
func (p *Program) brief(v Value) string {
	pr := printer{p: p, brief: true}
	return diag.Clip(string(pr.value(nil, v)))
}

// describe returns a value with its kind, for a message.
func (m *machine) describe(v Value) string {
	switch text := m.p.brief(v); v.Kind() {
	case Def:
		if t := v.record().shape.typ; v.record().inst == nil && len(t.Classes) > 0 {
			return fmt.Sprintf("the %s '%s'", t, text)
		}
		return "the record '" + text + "'"
	case Bit, Bits, Int, String, List, Dag:
		return "the " + [...]string{Bit: "bit", Bits: "bits", Int: "int", String: "string", List: "list", Dag: "dag"}[v.Kind()] + " " + text
	default:
		return text
	}
}

func (m *machine) describeRecord(r *Record) string { return "'" + m.p.brief(recordValue(r)) + "'" }
