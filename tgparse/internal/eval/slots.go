package eval

import (
	"unsafe"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// A pending slot holds one of these in place of a kind. Offsets are relative
// to the slot itself, so that a block of slots can be copied anywhere.
const (
	thunk   = pending | 1 // p is an *expr, n the offset of its base, len its frame's level
	alias   = pending | 2 // p is the *Field, n the offset of its slot
	patched = pending | 3 // p is an opPatch thunk and what it overlays; n is added to their offsets
)

func (v Value) is(state uint32) bool { return v.tag&(pending|kindMask) == state }

func thunkValue(e *expr, slot, base, level int) Value {
	return Value{tag: thunk, len: int32(level), n: int64(base - slot), p: unsafe.Pointer(e)}
}

// fill runs the steps of a class or def on the block of slots at base.
func (m *machine) fill(slots []Value, base int, steps []step) {
	m.spend(pos{}, len(steps))
	for i := range steps {
		if s := &steps[i]; s.join != nil {
			m.inherit(slots, base, s.join, s.value, 0)
		} else {
			m.assign(slots, base+int(s.slot), s.field, s.value, base, 0)
		}
	}
}

// assign gives a slot the value of e, which is written in the frame of the
// given level: 0 for the def, 1 for the first defm around it that adds something, and so on.
func (m *machine) assign(slots []Value, slot int, f *Field, e *expr, base, level int) {
	switch {
	case e.op == opConst && f == nil:
		slots[slot] = e.val
	case e.op == opConst && (e.typ == f.Type || e.typ == nil && f.Type.Kind != Bits):
		slots[slot] = e.val
	case e.op == opConst && e.val.kind() == Int && f.Type == bitType && uint64(e.val.n) <= 1:
		slots[slot] = bitValue(e.val.n != 0)
	case e.op == opPatch:
		pair := m.values(2)
		pair[0], pair[1] = thunkValue(e, slot, base, level), slots[slot]
		slots[slot] = arrayValue(patched, 0, pair)
	default:
		slots[slot] = thunkValue(e, slot, base, level)
	}
}

func (m *machine) inherit(slots []Value, base int, j *join, args *expr, level int) {
	start := base + j.offset
	if t := j.body.template; t != nil {
		m.spend(pos{}, len(t)/16+len(j.repeats))
		copy(slots[start:], t)
	} else {
		m.fill(slots, start, j.body.steps)
	}
	if args != nil {
		for i := range args.args {
			if a := &args.args[i]; a.op != opDefault {
				m.assign(slots, start+i, nil, a, base, level)
			}
		}
	}
	for i := range j.repeats {
		r := &j.repeats[i]
		from, to := base+int(r.from), base+int(r.to.slot)
		v := slots[from]
		if v.has(pending) {
			v.n += int64(from - to)
		} else if r.retyped {
			v = thunkValue(&expr{pos: r.to.read.pos, val: m.keep(v)}, 0, 0, 0)
		}
		slots[to] = v
		slots[from] = Value{tag: alias, n: int64(to - from), p: unsafe.Pointer(r.to.Field)}
	}
}

// prepare makes the template of a class that records are about to be made from.
func (m *machine) prepare(at pos, b *body) {
	if b.template != nil {
		return
	}
	m.charge(at, b.shape.size*valueSize)
	mark := m.mark()
	slots := make([]Value, b.shape.size)
	m.fill(slots, 0, b.steps)
	for i := range slots {
		if slots[i].is(patched) {
			slots[i] = m.keepPatch(slots[i])
		}
	}
	b.template = slots
	m.release(mark)
}

func (m *machine) keepPatch(v Value) Value {
	if !v.is(patched) {
		return v
	}
	m.charge(pos{}, 2*valueSize)
	pair := m.keptValues.Clone(v.elems())
	pair[1] = m.keepPatch(pair[1])
	return arrayValue(patched, v.n, pair)
}

func (m *machine) envOf(t Value, slot int) env {
	return env{slot + int(t.n), m.levels[m.firstLevel+int(t.len)]}
}

func (m *machine) forceArgument(slot int) Value {
	t, reads := m.slots[slot], m.fieldReads
	m.depth++
	v := m.eval(t.expr(), m.envOf(t, slot))
	m.depth--
	if m.rereading == 0 || !v.has(open) {
		m.slots[slot] = v
		if m.fieldReads != reads {
			m.slots[slot].tag |= late
		}
	}
	return v
}

// readField returns a field's value to an expression of the same record.
// Unlike an argument, a field that is ? does not read as ?.
func (m *machine) readField(slot int, read *expr) Value {
	v := m.slots[slot]
	if v.has(pending) {
		v = m.forceField(slot, read)
	}
	switch v.kind() {
	case Unset:
		return variableValue(read)
	case Bits:
		v.n = int64(read.sym.id)
	}
	return v
}

// forceField evaluates the field in a pending slot.
//
// A field may read itself: "let L{1} = !not(L{0})" is legal. It is then
// evaluated once more, and within that second evaluation it has no value.
func (m *machine) forceField(slot int, read *expr) Value {
	s := &m.slots[slot]
	t := *s
	switch {
	case t.is(alias):
		return m.readAlias(slot+int(t.n), (*Field)(t.p))
	case t.has(busy) && m.isCycle(read, t.has(busier)):
		return m.cycleValue(read)
	case t.has(busy):
		s.tag |= busier
		m.rereading++
	}
	s.tag |= busy
	if m.depth++; m.depth > m.maxDepth {
		m.exceed(read.pos, "evaluation nests deeper", maxDepth)
	}
	m.spend(read.pos, 1)
	m.forcing = append(m.forcing, read)
	v := m.evalSlot(t, slot, read.typ)
	m.forcing = m.forcing[:len(m.forcing)-1]
	m.depth--
	switch {
	case t.has(busy):
		m.rereading--
		*s = t
	case m.rereading > 0 && v.has(open): // it may do better once the first evaluation is back
		*s = t
	default:
		*s = v
	}
	return v
}

func (m *machine) readAlias(slot int, f *Field) Value {
	if v := m.slots[slot]; !v.has(pending) {
		return v
	}
	return m.forceField(slot, &f.read)
}

// evalSlot returns the value of a field of type t whose slot holds v, which is no alias.
func (m *machine) evalSlot(v Value, slot int, t *Type) Value {
	switch {
	case v.is(patched):
		return m.overlay(v, slot, t)
	case v.has(pending):
		return m.fit(v.expr(), m.eval(v.expr(), m.envOf(v, slot)), t)
	}
	return v
}

// overlay evaluates a field that was assigned in parts.
func (m *machine) overlay(v Value, slot int, t *Type) Value {
	if t.Kind != Bits { // a second parent declared the field as bits, and the first did not
		return m.fit(v.elems()[0].expr(), m.overlay(v, slot, v.elems()[0].expr().typ), t)
	}
	b, whole := bitsBuilder{width: t.Width}, expr{typ: t}
	for ; v.is(patched); v = v.elems()[1] {
		slot += int(v.n)
		patch := v.elems()[0]
		if patch.expr().typ != t && patch.expr().typ != nil {
			m.fail(patch.expr().pos, diag.TypeMismatch, "got a value of type %s, want one of type %s", patch.expr().typ, t)
			return Value{}
		}
		b.lay(m, patch.expr().args, m.envOf(patch, slot))
	}
	if !b.has(&whole) {
		b.put(m, &whole, m.evalSlot(v, slot, t))
	}
	return b.value()
}
