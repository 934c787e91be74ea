package eval

import (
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
}

// holdAll keeps every reader waiting until release is called.
func (rs *readers) holdAll() (release func()) {
	for i := range rs.machines {
		rs.machines[i].Lock()
	}
	return func() {
		for i := range rs.machines {
			rs.machines[i].Unlock()
		}
	}
}

// newLentMachine returns a machine for callers. In a load on demand they do the work of the check, under its limits.
func (p *Program) newLentMachine() *machine {
	order := settled
	if p.mode == onDemand {
		order = anyOrder
	}
	m := p.newMachine(order)
	m.lent = true
	return m
}

// read lends f the machine for the def with the given index.
func (p *Program) read(index int32, f func(m *machine)) {
	const run = 512
	lent := &p.readers.machines[int(index)/run%len(p.readers.machines)]
	lent.Lock()
	defer lent.Unlock()
	if lent.machine == nil {
		lent.machine = p.newLentMachine()
	}
	lent.try(func() { f(lent.machine) })
}

// Values returns the values of the fields, and keeps them.
func (r *Record) Values() []Value { return r.settledResult().appendTo(nil) }

func (r *Record) settledResult() *result {
	if r.result.Load() == nil {
		r.Program().read(r.index, func(m *machine) {
			m.reset()
			m.settle(r, func() { m.resultOf(r, pos{}) })
		})
	}
	return r.result.Load()
}

// Field returns the field of that name, or nil, and evaluates no other that it does not need.
func (r *Record) Field(name string) (*Field, Value) {
	p := r.Program()
	f := p.fieldOf(r.shape, name)
	if f.Field == nil {
		return nil, Value{}
	}
	var v Value
	if r.result.Load() == nil && !p.halted {
		p.read(r.index, func(m *machine) { v = m.peek(r, f) })
	}
	if v.Failed() {
		v = r.settledResult().at(f.ordinal)
	}
	return f.Field, v
}

// Declaration returns the field of that name, or nil, and evaluates nothing.
func (r *Record) Declaration(name string) *Field { return r.Program().fieldOf(r.shape, name).Field }

// peek evaluates one field of a def, and leaves its slots in place for the
// next. It returns Failed where only evaluating the whole gives the value.
func (m *machine) peek(r *Record, f fieldSlot) Value {
	if m.record != r {
		m.p.noteRead(r)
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
		r.result.CompareAndSwap(nil, failedResult(r.shape.fields.count()))
	}
}

// A Reader goes through many records without keeping their values. Each goroutine needs its own.
type Reader struct {
	m       *machine
	values  []Value // room for those of a record that has a result
	watcher watcher // with a machine of its own, since it may be used within Read
}

// NewReader returns a Reader of p's records.
func (p *Program) NewReader() *Reader {
	return &Reader{m: p.newLentMachine(), watcher: watcher{m: p.newLentMachine()}}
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
		rd.values = r.result.Load().appendTo(rd.values[:0])
		use(rd.values)
	}
}
