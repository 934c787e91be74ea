package eval

import (
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// fill follows the recipe of a class or def on the block of slots at base.
func (m *machine) fill(slots []value.Slot, base int, r *recipe) {
	m.Spend(len(r.parents) + len(r.steps))
	for _, parent := range r.parents {
		m.inherit(slots, base, parent, 0)
	}
	for i := range r.steps {
		s := &r.steps[i]
		m.assign(slots, base+int(s.slot), s.field, s.value, base, 0)
	}
}

// assign gives a slot the value of e, which is written in the frame of the
// given level: 0 for the def, 1 for the first defm around it that adds something, and so on.
func (m *machine) assign(slots []value.Slot, slot int, f *Field, e *expr, base, level int) {
	switch {
	case e.isConst() && (f == nil || e.typ == f.Type || e.typ == nil && f.Type.Kind != value.Bits):
		slots[slot] = value.Holding(e.val)
	case e.isConst() && e.typ == intType && f.Type == bitType && uint64(e.val.Int()) <= 1:
		slots[slot] = value.Holding(value.OfBit(e.val.Int() != 0))
	case e.isLayer():
		slots[slot] = m.Layer(pointers.Thunk(e, base-slot, level), slots[slot])
	default:
		slots[slot] = pointers.Thunk(e, base-slot, level)
	}
}

// inherit fills the block of a parent, for the class or def whose own block is at base.
func (m *machine) inherit(slots []value.Slot, base int, parent inheritance, level int) {
	start := base + parent.offset
	if template := parent.body.template.Load(); template != nil {
		m.Spend(len(*template)/16 + len(parent.repeats))
		copy(slots[start:], *template)
	} else {
		m.fill(slots, start, &parent.body.recipe)
	}
	for i := range parent.args {
		if a := &parent.args[i]; a.kind != defaultExpr {
			m.assign(slots, start+i, nil, a, base, level)
		}
	}
	for i := range parent.repeats {
		r := &parent.repeats[i]
		from, to := base+int(r.from), base+int(r.to.slot)
		s := slots[from].Moved(to - from)
		if r.retyped && !s.Pending() { // as a thunk, the value is converted when it is read
			s = pointers.Thunk(&expr{pos: r.to.read.pos, val: m.Keep(s.Value())}, 0, 0)
		}
		slots[to], slots[from] = s, pointers.Alias(&r.to.read, to-from)
	}
}

// prepare makes the template of a class that a record is about to be made from.
// Two machines may do so at once, and get the same.
func (m *machine) prepare(b *body) {
	if b.template.Load() == nil {
		b.template.Store(new(m.templateOf(b)))
	}
}

func (m *machine) templateOf(b *body) []value.Slot {
	m.Charge(b.shape.size * value.Size)
	mark := m.Mark()
	slots := make([]value.Slot, b.shape.size)
	m.fill(slots, 0, &b.recipe)
	for i, s := range slots {
		if s.IsLayered() {
			slots[i] = m.KeepSlot(s)
		}
	}
	m.Release(mark)
	return slots
}

// envOf returns the env of a thunk that is in the given slot.
func (m *machine) envOf(thunk value.Slot, slot int) env {
	return env{slot + thunk.Offset(), m.levels[m.firstLevel+thunk.Level()]}
}

// readArgument returns the value of an argument or a defvar.
func (m *machine) readArgument(slot int) Value {
	s, reads := m.slots[slot], m.fieldReads
	if !s.Pending() {
		if s.Late() {
			m.fieldReads++
		}
		return s.Value()
	}
	m.depth++
	v := m.eval(pointers.Expr(s), m.envOf(s, slot))
	m.depth--
	switch {
	case m.rereading > 0 && v.Open(): // see forceField
	case m.fieldReads != reads:
		m.slots[slot] = value.HoldingLate(v)
	default:
		m.slots[slot] = value.Holding(v)
	}
	return v
}

// readField returns a field's value to an expression of the same record.
// Unlike an argument, a field that is ? does not read as ?, but has no value.
func (m *machine) readField(slot int, read *expr) Value {
	v := m.fieldValue(slot, read)
	if v.Kind() == value.Unset {
		return variableValue(read)
	}
	return v.ReadFrom(read.name())
}

func (m *machine) fieldValue(slot int, read *expr) Value {
	if s := m.slots[slot]; !s.Pending() {
		return s.Value()
	}
	return m.forceField(slot, read)
}

// forceField evaluates the field in a pending slot.
//
// A field may read itself: "let L{1} = !not(L{0})" is legal. It is then
// evaluated once more, and within that second evaluation it has no value.
// What is open meanwhile is not stored, since it may be known afterwards.
func (m *machine) forceField(slot int, read *expr) Value {
	s := m.slots[slot]
	again := s.Entries() > 0
	switch {
	case s.IsAlias():
		return m.fieldValue(slot+s.Offset(), pointers.Expr(s))
	case again && m.isCycle(read, s.Entries() > 1):
		return m.cycleValue(read)
	case again:
		m.rereading++
	}
	m.slots[slot] = s.Entered()
	m.descend(read)
	m.Spend(1)
	m.forcing = append(m.forcing, read)
	v := m.evalSlot(s, slot, read.typ)
	m.forcing = m.forcing[:len(m.forcing)-1]
	m.depth--
	switch {
	case again:
		m.rereading--
	case m.rereading == 0 || !v.Open():
		s = value.Holding(v)
	}
	m.slots[slot] = s
	return v
}

// evalSlot returns the value of a field of type t whose slot holds s, which is no alias.
func (m *machine) evalSlot(s value.Slot, slot int, t *Type) Value {
	switch {
	case !s.Pending():
		return s.Value()
	case !s.IsLayered():
		e := pointers.Expr(s)
		return m.fit(e, m.eval(e, m.envOf(s, slot)), t)
	case topLayer(s).kind == patchExpr:
		return m.overlay(s, slot, t)
	}
	return m.extend(s, slot, t)
}

func topLayer(s value.Slot) *expr {
	top, _ := s.Layers()
	return pointers.Expr(top)
}

// overlay evaluates a field that was assigned in parts.
func (m *machine) overlay(s value.Slot, slot int, t *Type) Value {
	if t.Kind != value.Bits { // a second parent declared the field as bits, and the first did not
		return m.fit(topLayer(s), m.overlay(s, slot, topLayer(s).typ), t)
	}
	b := value.BitsBuilder{Width: t.Width}
	for s.IsLayered() && topLayer(s).kind == patchExpr {
		slot += s.Offset()
		top, under := s.Layers()
		patch := pointers.Expr(top)
		if patch.typ != t && patch.typ != nil {
			return m.refuse(patch, diag.TypeMismatch, "got a value of type %s, want one of type %s", patch.typ, t)
		}
		m.lay(&b, patch.args(), m.envOf(top, slot))
		s = under
	}
	if whole := (value.BitRange{Width: int32(t.Width)}); !b.Has(whole) {
		b.Put(&m.Arena, whole, m.evalSlot(s, slot, t))
	}
	return b.Value()
}

// extend evaluates a field after a let append or a let prepend.
func (m *machine) extend(s value.Slot, slot int, t *Type) Value {
	slot += s.Offset()
	top, under := s.Layers()
	e := pointers.Expr(top)
	m.descend(e)
	earlier := m.evalSlot(under, slot, t)
	m.depth--
	added := m.fit(&e.args()[0], m.eval(&e.args()[0], m.envOf(top, slot)), t)
	switch {
	case earlier.Failed() || added.Failed():
		return Value{}
	case earlier.Kind() == value.Unset:
		return added
	case syntax.LetMode(e.index) == syntax.Prepend:
		earlier, added = added, earlier
	}
	return m.fit(e, m.apply(e, m.Clone([]Value{earlier, added})), t)
}
