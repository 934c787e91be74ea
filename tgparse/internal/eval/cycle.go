package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// isCycle reports whether a field that is read while it is being evaluated can
// get no value from a second evaluation. If so, it notes the chain of reads.
func (m *machine) isCycle(read *expr, second bool) bool {
	chain := m.forcing[m.firstForcing:]
	i := len(chain) - 1
	for i > 0 && chain[i].name() != read.name() {
		i--
	}
	m.Spend(len(chain) - i)
	// Only a value with parts can have some of them without the others.
	hasParts := slices.ContainsFunc(chain[i:], func(e *expr) bool {
		return e.typ.Kind == value.Bits || e.typ.Kind == value.List || e.typ.Kind == value.Dag
	})
	if hasParts && !second {
		return false
	}
	// Bits may refer to themselves. Of other chains the first is kept, unless a later one is plainer.
	if read.typ.Kind != value.Bits && (m.cycle == nil || !hasParts && !m.isInCycle(read)) {
		m.cycle = append(slices.Clone(chain[i:]), read)
	}
	return true
}

// isInCycle reports whether the field that read names is in the chain which isCycle has noted.
func (m *machine) isInCycle(read *expr) bool {
	return slices.ContainsFunc(m.cycle, func(e *expr) bool { return e.name() == read.name() })
}

// cycleValue returns the value of a field that depends on itself.
func (m *machine) cycleValue(read *expr) Value {
	v := variableValue(read)
	if f := m.record.shape.fields.find(m.p.symbolIn(read)); m.rereading == 0 && m.record.inst == nil && !f.Loose {
		m.unusable(read, v, "'"+f.Name()+"'")
		return Value{}
	}
	return v
}
