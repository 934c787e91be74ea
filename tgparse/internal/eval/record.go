package eval

import (
	"slices"
	"sync/atomic"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// A Record is a def, or an instance of a class.
type Record struct {
	name  string
	shape *shape
	def   *definition // nil for an instance
	frame *frame      // the one in which the def statement ran
	inst  *instance   // nil for a def
	index int32       // in Program.Defs; for an instance, of the last def that it could see
	// madeUp says that it has no name of its own, or one that was made from such a name.
	madeUp bool
	// required says that even a load on demand checks it.
	required bool

	result atomic.Pointer[result] // nil until something needs its values to last
}

// An activation is the record that a machine is evaluating.
type activation struct {
	record       *Record
	slots        []value.Slot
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
		record: r, slots: m.Slots(r.shape.size),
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
	outer, mark := m.activation, m.Mark()
	hidden := m.begin(r)
	m.forceFields()
	for _, a := range r.shape.assertions {
		m.runAssertion(a, env{a.base, r.frame})
	}
	m.reveal(hidden)
	if r.shape.broken {
		m.problems = m.problems[:m.firstProblem]
	}
	use()
	m.levels, m.problems = m.levels[:m.firstLevel], m.problems[:m.firstProblem]
	m.activation = outer
	m.Release(mark)
}

// setUpDef fills the slots of a def. Each defm around it, from the innermost
// out, then adds its classes and the lets that enclose it.
func (m *machine) setUpDef(r *Record) {
	for _, parent := range r.def.parents {
		m.prepare(parent.body)
	}
	m.fill(m.slots, 0, &r.def.recipe)
	s := r.def.shape
	for f := r.frame.caller(); f != nil; f = f.up.caller() {
		defm := f.call.defm
		if defm == nil || len(defm.classes)+len(defm.lets) == 0 {
			continue
		}
		level := len(m.levels) - m.firstLevel
		m.levels = append(m.levels, f.up)
		for _, c := range defm.classes {
			if j := s.joins.find(c.body); j != nil { // there is none for a class that the def already has
				m.prepare(c.body)
				m.inherit(m.slots, 0, inheritance{j, c.args}, level)
				s = j.result
			}
		}
		m.Spend(4 * len(defm.lets))
		for _, l := range defm.lets {
			if field := m.find(s.fields, l.sym.id); m.letApplies(l, field, s) {
				m.assign(m.slots, int(field.slot), field.Field, l.value, 0, level)
			}
		}
	}
}

// A hiddenField is a field whose readers get the loop variable of the same
// name. That is an accident of llvm-tblgen, but LLVM's targets rely on it.
type hiddenField struct {
	fieldSlot
	own value.Slot
}

func (m *machine) capture(r *Record) (hidden []hiddenField) {
	for f := r.frame; f != nil; f = f.up {
		if f.call != nil || !f.scope.loopVar.isField {
			continue
		}
		field := r.shape.fields.find(f.scope.loopVar)
		if field.Field != nil && !slices.ContainsFunc(hidden, func(h hiddenField) bool { return h.fieldSlot == field }) {
			hidden = append(hidden, hiddenField{field, m.slots[field.slot]})
			m.slots[field.slot] = value.Holding(*f.item)
		}
	}
	return hidden
}

// reveal evaluates the hidden fields, and puts their own values back.
func (m *machine) reveal(hidden []hiddenField) {
	for i, h := range hidden {
		v := m.evalSlot(h.own, int(h.slot), h.Type)
		m.requireResolved(h.Field, v)
		hidden[i].own = value.Holding(v)
	}
	for _, h := range hidden {
		m.slots[h.slot] = h.own
	}
}

func (m *machine) forceFields() {
	set, slots := m.record.shape.fields, m.slots
	m.Spend(set.count() / 8)
	for t, shift := set.fieldTable, set.shift; t != nil; t, shift = t.earlier.fieldTable, shift+t.earlier.shift {
		for i, slot := range t.slots {
			slot += shift
			if !slots[slot].Resolved() {
				f := t.own[i].Field
				if v := m.fieldValue(int(slot), &f.read); v.Open() {
					m.requireResolved(f, v)
				}
			}
		}
	}
}

// gather returns the values of the fields in order, in scratch memory.
func (m *machine) gather() []Value {
	set := m.record.shape.fields
	values := m.Make(set.count())
	for t, shift := set.fieldTable, set.shift; t != nil; t, shift = t.earlier.fieldTable, shift+t.earlier.shift {
		for i, slot := range t.slots {
			values[int(t.first)+i] = m.slots[slot+shift].Value()
		}
	}
	return values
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
func (m *machine) resultOf(r *Record, neededAt pos) *result {
	if res := r.result.Load(); res != nil {
		return res
	}
	m.waiting = append(m.waiting, awaited{r, neededAt})
	reads := m.fieldReads
	m.evaluateDef(r, func() { r.result.CompareAndSwap(nil, m.keepResult()) })
	m.waiting, m.fieldReads = m.waiting[:len(m.waiting)-1], reads
	res := r.result.Load()
	if len(res.problems) > 0 { // the check of r reports them, which a load on demand might leave out
		m.p.demand.spoiled.Store(true)
	}
	return res
}

// needsComplete notes that the fields of r are read, which only what follows a def can do.
func (h *horizon) needsComplete(r *Record) {
	if r.inst == nil {
		h.newest = max(h.newest, r.index+1)
	}
}

// selectField evaluates x.name.
func selectField(m *machine, e *expr, at env) Value {
	x := m.eval(&e.args()[0], at)
	r := recordOf(x)
	if r == nil {
		return m.stuck(e, x)
	}
	m.needsComplete(r)
	if r == m.self {
		m.missed = true
		return m.refuse(e, diag.SelfReference, "'%s' is read from the record that is being defined; name the field alone",
			m.p.symbolIn(e).name)
	}
	field, res := m.find(r.shape.fields, e.name()), m.resultOf(r, e.pos)
	if field.Field == nil || int(field.ordinal) >= res.count() {
		if !r.shape.broken {
			m.fail(e.pos, diag.UnknownField, "%s has no field '%s'", m.describeRecord(r), m.p.symbolIn(e).name)
		}
		return Value{}
	}
	switch v := res.at(field.ordinal); {
	case r.shape.broken && !v.Complete():
		return Value{}
	case !v.Open():
		return v
	case r.inst == nil && !field.Loose && field.Type.Kind != value.Bits:
		return Value{} // r reports its own unresolved field, and once is enough
	}
	return m.stuck(e, x)
}

// ownName evaluates NAME in a class.
func (m *machine) ownName() Value {
	if inst := m.record.inst; inst != nil {
		return variableValue(inst.class.unnamed)
	}
	return m.nameOf(m.record)
}

// nameOf returns the name of r as a value.
func (m *machine) nameOf(r *Record) Value { return m.String(r.name).MadeUpIf(r.madeUp) }
