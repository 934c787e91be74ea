package eval

import "github.com/tblgo/tblgo/tgparse/internal/value"

// A ? that an !if or !cond picks by looking at a field is not the same as one
// that it picks by looking at arguments; package value says how they differ. To
// tell which it is, the machine counts its reads of fields. An argument whose
// value needed a field is stored as late, and reading it counts too.

// chosen returns v, the value of a branch. reads is m.fieldReads from before the
// conditions were evaluated, and decided from after.
func chosen(v Value, reads, decided int) Value {
	if decided != reads {
		return v.ChosenLate()
	}
	return v
}

func bitSlice(m *machine, e *expr, at env) Value {
	whole := &e.args()[0]
	v := m.eval(whole, at)
	// !if does not convert its branch, nor a multiclass the arguments of its parent.
	k := v.Kind()
	if k == value.Bits && v.Len() < whole.typ.Width || k == value.String || k == value.List ||
		k == value.Dag || k == value.Def {
		v = m.convertAt(whole, v, intType)
	}
	return m.Slice(v, e.bitRange())
}

func bitList(m *machine, e *expr, at env) Value {
	b := value.BitsBuilder{Width: e.typ.Width}
	m.lay(&b, e.args(), at)
	return b.Value()
}

// lay evaluates those of the pieces that later ones have not covered.
func (m *machine) lay(b *value.BitsBuilder, pieces []expr, at env) {
	m.Spend(len(pieces))
	for i := len(pieces) - 1; i >= 0; i-- {
		piece := &pieces[i]
		if bits := piece.bitRange(); !b.Has(bits) {
			v := m.eval(&piece.args()[0], at)
			if v.Kind() != value.Bit || bits.Width != 1 {
				v = m.convertAt(&piece.args()[0], v, piece.typ)
			}
			b.Put(&m.Arena, bits, v)
		}
	}
}
