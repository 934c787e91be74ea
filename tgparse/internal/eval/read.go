package eval

import (
	"slices"
	"sync"
)

// The check keeps the values of few records. A caller who wants others has them
// evaluated again, which gives the same values and makes no new instances.

// readers is what serves callers after the check.
type readers struct {
	// Each run of defs has its machine, so that callers in different runs seldom wait.
	machines [16]struct {
		sync.Mutex
		*machine
		_ [48]byte // to the end of the cache line
	}

	indexed sync.Once
	ofType  [][]int32 // by type id, the indexes of its records in Defs, or after those in Instances
}

// read lends f the machine for the def with the given index.
func (p *Program) read(index int32, f func(m *machine)) {
	const run = 512
	lent := &p.readers.machines[int(index)/run%len(p.readers.machines)]
	lent.Lock()
	defer lent.Unlock()
	if lent.machine == nil {
		lent.machine = p.newMachine(settled)
	}
	lent.try(func() { f(lent.machine) })
}

// Values returns the values of the fields, and keeps them.
func (r *Record) Values() []Value {
	if r.result.Load() == nil {
		r.Program().read(r.index, func(m *machine) {
			m.reset()
			m.settle(r, func() { m.resultOf(r, pos{}) })
		})
	}
	return r.result.Load().values
}

// Field returns the field of that name, or nil, and evaluates no other that it does not need.
func (r *Record) Field(name string) (*Field, Value) {
	p := r.Program()
	sym := p.symbol(name)
	if sym == nil {
		return nil, Value{}
	}
	f := r.shape.fields.find(sym)
	if f.Field == nil {
		return nil, Value{}
	}
	var v Value
	if r.result.Load() == nil && !p.halted {
		p.read(r.index, func(m *machine) { v = m.peek(r, f) })
	}
	if v.Failed() {
		v = r.Values()[f.ordinal]
	}
	return f.Field, v
}

// peek evaluates one field of a def, and leaves its slots in place for the
// next. It returns Failed where only evaluating the whole gives the value.
func (m *machine) peek(r *Record, f fieldSlot) Value {
	if m.record != r {
		m.reset()
		m.horizon = horizon{self: r, now: r.index}
		if hidden := m.begin(r); len(hidden) > 0 {
			m.reset()
			return Value{}
		}
	}
	return m.Keep(m.fieldValue(int(f.slot), &f.read))
}

// settle runs work, which evaluates r again. If the check ended at a limit,
// so might this; r then has no values.
func (m *machine) settle(r *Record, work func()) {
	if m.p.halted || m.try(work) != nil {
		r.result.CompareAndSwap(nil, &result{values: make([]Value, r.shape.fields.count())})
	}
}

// DerivedFrom returns the defs, then the instances, that derive from c.
func (p *Program) DerivedFrom(c *Class) []*Record {
	p.readers.indexed.Do(p.indexByType)
	var indexes []int32
	seen := map[*Type]bool{}
	for next := []*Type{c.typ}; len(next) > 0; next = next[1:] {
		if t := next[0]; !seen[t] {
			seen[t], next, indexes = true, append(next, t.narrower...), append(indexes, p.readers.ofType[t.id]...)
		}
	}
	slices.Sort(indexes)
	found := make([]*Record, len(indexes))
	for i, index := range indexes {
		if int(index) < len(p.Defs) {
			found[i] = p.Defs[index]
		} else {
			found[i] = p.Instances[int(index)-len(p.Defs)]
		}
	}
	return found
}

func (p *Program) indexByType() {
	ofType, index := make([][]int32, len(p.types.all)), int32(0)
	for _, records := range [][]*Record{p.Defs, p.Instances} {
		for _, r := range records {
			id := r.shape.typ.id
			ofType[id] = append(ofType[id], index)
			index++
		}
	}
	p.readers.ofType = ofType
}

// A Reader goes through many records without keeping their values. Each goroutine needs its own.
type Reader struct {
	m       *machine
	watcher watcher // with a machine of its own, since it may be used within Read
}

// NewReader returns a Reader of p's records.
func (p *Program) NewReader() *Reader {
	return &Reader{p.newMachine(settled), watcher{m: p.newMachine(settled)}}
}

// Read calls use with the values of r's fields, which are valid until it returns.
func (rd *Reader) Read(r *Record, use func(values []Value)) {
	m, done := rd.m, false
	if r.result.Load() == nil {
		m.settle(r, func() {
			m.evaluateDef(r, func() {
				values := m.gather()
				done = true
				use(values)
			})
		})
	}
	if !done {
		use(r.result.Load().values)
	}
}
