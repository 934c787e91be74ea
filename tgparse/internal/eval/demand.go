package eval

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tblgo/tblgo/tgparse/internal/slab"
)

// A load on demand checks only the defs that are required and those that its
// caller reads. It must be exact: the caller sees what a whole load would show.
// So it never reports what it finds. It is spoiled by that, and starts again as a whole load.

// A demand is the state of a load on demand.
type demand struct {
	required slab.List[*Record] // the user's own defs, and those with an assert or a dump
	read     []atomic.Bool      // by index, the other defs that the caller has read; nil in a whole load
	listed   []*Type            // the type of each !instances

	// spoiled says that a def has a problem, or that the result may differ from that of a whole load.
	spoiled atomic.Bool
	// askedExists says that an instance has found a def with !exists. A def that is
	// not read may need the same instance earlier, which only the whole check can tell.
	askedExists atomic.Bool

	whole      sync.Once
	checkedAll bool
}

// canWait reports whether, once every statement has run, some defs can be left until they are read.
func (p *Program) canWait() bool {
	return p.demand.required.Len() < p.Defs.Len() && !slices.ContainsFunc(p.demand.listed, p.hasInstances)
}

// serve lets use read the records, and checks what that needs. It reports whether the result stands.
func (p *Program) serve(use func(*Program)) bool {
	d := &p.demand
	d.read = make([]atomic.Bool, p.Defs.Len())
	if !p.passes(&d.required) {
		return false
	}
	use(p)
	if d.askedExists.Load() {
		p.CheckAll()
	}
	var read slab.List[*Record]
	for i := range d.read {
		if d.read[i].Load() {
			read.Append(p.Defs.Get(i))
		}
	}
	return !d.spoiled.Load() && (d.checkedAll || p.passes(&read))
}

// passes checks some defs, and reports whether the load is still unspoiled.
func (p *Program) passes(defs *slab.List[*Record]) bool {
	if found, stop := p.checkInParallel(defs, tally{}); len(found) > 0 || stop != nil {
		p.demand.spoiled.Store(true)
	}
	return !p.demand.spoiled.Load()
}

// noteRead makes r one of the defs to check.
func (p *Program) noteRead(r *Record) {
	if p.mode == onDemand && !r.required {
		p.demand.read[r.index].Store(true)
	}
}

// CheckAll evaluates the defs that a load on demand has left. Only then do all
// instances exist, and have their names and their places. Readers wait meanwhile.
func (p *Program) CheckAll() {
	if p.mode != onDemand {
		return
	}
	p.demand.whole.Do(func() {
		defer p.readers.holdAll()()
		p.passes(&p.Defs.List)
		p.demand.checkedAll = true
		p.numberInstances()
		// A whole load checks so few defs in sequence, which gives instances other numbers and places.
		if p.Defs.Len() < parallelFrom && slices.ContainsFunc(p.Classes, func(c *Class) bool { return c.madeLate }) {
			p.demand.spoiled.Store(true)
		}
	})
}

// isProvisional reports whether r's name and place wait for CheckAll.
func (r *Record) isProvisional() bool { return r.inst != nil && r.inst.class.madeLate }

// finalize makes sure that r has its name and its place.
func (r *Record) finalize() {
	if r.isProvisional() {
		r.inst.class.p.CheckAll()
	}
}
