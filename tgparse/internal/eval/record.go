package eval

import (
	"slices"
	"sync/atomic"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// A Record is a def, or an instance of a class.
type Record struct {
	name  string
	shape *shape
	def   *defStmt  // nil for an instance
	frame *frame    // the one in which the def statement ran
	inst  *instance // nil for a def
	index int32     // in Program.Defs; for an instance, of the last def that it could see

	result atomic.Pointer[result] // nil until something needs its values to last
}

// A result is an evaluated record.
type result struct {
	values   []Value // in the order of the fields
	problems []problem
}

// An activation is the record that a machine is evaluating.
type activation struct {
	record       *Record
	slots        []Value
	firstLevel   int // in machine.levels
	firstProblem int
	firstForcing int
	rereading    int     // how many fields are in their second evaluation
	cycle        []*expr // the first chain of fields that led back to its start
	unrepeatable bool    // evaluating it again might give another result
}

// begin makes r the machine's record, and fills its slots. It returns the fields that loop variables hide.
func (m *machine) begin(r *Record) []hiddenField {
	m.activation = activation{
		record: r, slots: m.values(r.shape.size),
		firstLevel: len(m.levels), firstProblem: len(m.problems), firstForcing: len(m.forcing),
	}
	m.levels = append(m.levels, r.frame)
	if r.inst != nil {
		r.inst.setUp(m)
		return nil
	}
	m.setUpDef(r)
	return m.capture(r)
}

// evaluate computes all fields of r and runs its asserts, then calls use, which
// may read the slots. The record's problems are those from firstProblem on.
func (m *machine) evaluate(r *Record, use func()) {
	outer, mark := m.activation, m.mark()
	hidden := m.begin(r)
	m.forceFields()
	for _, c := range r.shape.checks {
		m.runCheck(c, env{c.base, r.frame})
	}
	m.reveal(hidden)
	if r.shape.broken {
		m.problems = m.problems[:m.firstProblem]
	}
	use()
	m.levels, m.problems = m.levels[:m.firstLevel], m.problems[:m.firstProblem]
	m.activation = outer
	m.release(mark)
}

// setUpDef fills the slots of a def. Each defm around it, from the innermost
// out, then adds its classes and the lets that enclose it.
func (m *machine) setUpDef(r *Record) {
	m.fill(m.slots, 0, r.def.steps)
	s := r.def.shape
	for f := r.frame.caller(); f != nil; f = f.up.caller() {
		defm := f.call.defm
		if defm == nil || len(defm.classes)+len(defm.lets) == 0 {
			continue
		}
		level := len(m.levels) - m.firstLevel
		m.levels = append(m.levels, f.up)
		for _, c := range defm.classes {
			if j := s.joins[c.body]; j != nil { // there is none for a class that the def already has
				m.inherit(m.slots, 0, j, c.args, level)
				s = j.result
			}
		}
		m.spend(pos{}, 4*len(defm.lets))
		for _, l := range defm.lets {
			if field := m.find(s.fields, l.sym); m.checkLet(l, field, s) {
				m.assign(m.slots, int(field.slot), field.Field, l.value, 0, level)
			}
		}
	}
}

// A hiddenField is a field whose readers get the loop variable of the same
// name. That is an accident of llvm-tblgen, but LLVM's targets rely on it.
type hiddenField struct {
	place
	own, loop Value
}

func (m *machine) capture(r *Record) (hidden []hiddenField) {
	for f := r.frame; f != nil; f = f.up {
		if f.call != nil || !f.scope.loopVar.isField {
			continue
		}
		field := r.shape.fields.find(f.scope.loopVar)
		if field.Field != nil && !slices.ContainsFunc(hidden, func(h hiddenField) bool { return h.place == field }) {
			hidden = append(hidden, hiddenField{field, m.slots[field.slot], *f.item})
			m.slots[field.slot] = *f.item
		}
	}
	return hidden
}

// reveal evaluates the hidden fields, and puts their own values back.
func (m *machine) reveal(hidden []hiddenField) {
	for i, h := range hidden {
		hidden[i].own = m.evalSlot(h.own, int(h.slot), h.Type)
		m.checkResolved(h.Field, hidden[i].own)
	}
	for _, h := range hidden {
		m.slots[h.slot] = h.own
	}
}

func (m *machine) forceFields() {
	set, slots := m.record.shape.fields, m.slots
	m.spend(pos{}, set.count()/8)
	for t, shift := set.fieldTable, set.shift; t != nil; t, shift = t.earlier.fieldTable, shift+t.earlier.shift {
		for i := range t.own {
			f := &t.own[i]
			slot := int(f.slot + shift)
			if !slots[slot].has(pending | open) {
				continue
			}
			v := slots[slot]
			if v.has(pending) {
				v = m.forceField(slot, &f.read)
			}
			if v.has(open) {
				m.checkResolved(f.Field, v)
			}
		}
	}
}

// gather copies the values of the fields, in order, into values.
func (m *machine) gather(values []Value) {
	set := m.record.shape.fields
	for t, shift := set.fieldTable, set.shift; t != nil; t, shift = t.earlier.fieldTable, shift+t.earlier.shift {
		for i := range t.own {
			values[int(t.first)+i] = m.slots[t.own[i].slot+shift]
		}
	}
}

// keepResult returns the evaluated record in memory that lasts.
func (m *machine) keepResult() *result {
	n := m.record.shape.fields.count()
	m.charge(pos{}, n*valueSize)
	values := m.keptValues.Make(n)
	m.gather(values)
	for i, v := range values {
		if v.has(scratch | late) {
			values[i] = m.copyOut(v)
		}
	}
	return m.results.New(result{values, slices.Clone(m.problems[m.firstProblem:])})
}

// evaluateDef is evaluate for a def, which sees the defs up to itself.
func (m *machine) evaluateDef(r *Record, use func()) {
	outer := m.horizon
	m.horizon = horizon{self: r, now: r.index}
	m.evaluate(r, use)
	m.horizon = outer
}

// resultOf returns the lasting values of r. Two machines may compute them at
// once; they get the same, and the first to finish is kept.
func (m *machine) resultOf(r *Record, site pos) *result {
	if res := r.result.Load(); res != nil {
		return res
	}
	m.waiting = append(m.waiting, awaited{r, site})
	reads := m.fieldReads
	m.evaluateDef(r, func() { r.result.CompareAndSwap(nil, m.keepResult()) })
	m.waiting, m.fieldReads = m.waiting[:len(m.waiting)-1], reads
	return r.result.Load()
}

// selectField evaluates x.name.
func (m *machine) selectField(e *expr, x Value) Value {
	if x.kind() != Def {
		return m.stuck(e, x)
	}
	r := x.record()
	if r.inst == nil {
		m.newest = max(m.newest, r.index+1)
	}
	if r == m.self {
		m.missed = true
		m.fail(e.pos, diag.SelfReference, "'%s' is read from the record that is being defined; name the field alone", e.sym.name)
		return Value{}
	}
	field, values := m.find(r.shape.fields, e.sym), m.resultOf(r, e.pos).values
	switch {
	case field.Field == nil || int(field.ordinal) >= len(values):
		if !r.shape.broken {
			m.fail(e.pos, diag.UnknownField, "%s has no field '%s'", m.describeRecord(r), e.sym.name)
		}
		return Value{}
	case r.shape.broken && values[field.ordinal].has(partial|open):
		return Value{}
	case !values[field.ordinal].has(open):
		return values[field.ordinal]
	case r.inst == nil && !field.Loose && field.Type.Kind != Bits:
		return Value{} // that is an error in r
	}
	return m.stuck(e, x)
}

// ownName evaluates NAME in a class.
func (m *machine) ownName() Value {
	if inst := m.record.inst; inst != nil {
		return variableValue(inst.class.unnamed)
	}
	return stringValue(m.record.name, 0)
}
