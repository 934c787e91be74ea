package eval

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tblgo/tblgo/tgparse/internal/slab"
)

// parallelFrom is the number of defs from which they are checked on all cores.
const parallelFrom = 2000

// A finding is the problems of one def.
type finding struct {
	index    int32
	problems []problem
}

// check evaluates every def.
//
// A def's values do not depend on when it is evaluated, with a few exceptions:
// a limit is passed, the name of an instance is used as text, or an instance
// looks for a def that its first user cannot see. A check in anyOrder aborts on
// any of these, and the whole load is done again inSequence. So the outcome is
// the same for any number of cores.
func (p *Program) check(m *machine) *abort {
	var found []finding
	var stop *abort
	if p.mode > inParallel || p.Defs.Len() < parallelFrom {
		m.problems = nil
		stop = m.try(func() {
			for r := range p.Defs.All() {
				m.checkDef(r, &found)
			}
		})
	} else if found, stop = p.checkInParallel(&p.Defs.List, m.tally); stop == nil {
		p.numberInstances()
	}
	for _, f := range found {
		p.problems = append(p.problems, f.problems...)
	}
	return stop
}

// checkInParallel works from the last def to the first. A def whose fields
// later ones read is then evaluated once, for them, and not a second time.
func (p *Program) checkInParallel(defs *slab.List[*Record], total tally) (found []finding, stop *abort) {
	const share = 128
	var (
		left    atomic.Int64
		mu      sync.Mutex
		workers sync.WaitGroup
	)
	left.Store(int64(defs.Len()))
	for range min(runtime.GOMAXPROCS(0), defs.Len()/share+1) {
		workers.Go(func() {
			m := p.newMachine(anyOrder)
			var own []finding
			aborted := m.try(func() {
				for end := left.Add(-share) + share; end > 0; end = left.Add(-share) + share {
					for i := end - 1; i >= max(end-share, 0); i-- {
						m.checkDef(defs.Get(int(i)), &own)
					}
				}
			})
			mu.Lock()
			defer mu.Unlock()
			found, total = append(found, own...), tally{total.all + m.tally.all, total.errors + m.tally.errors}
			if aborted != nil || total.errors > maxErrors || total.all > maxMessages {
				stop = &abort{needs: inSequence}
				left.Store(0)
			}
		})
	}
	workers.Wait()
	slices.SortFunc(found, func(a, b finding) int { return cmp.Compare(a.index, b.index) })
	return found, stop
}

// checkDef appends the problems of r, if it has any.
func (m *machine) checkDef(r *Record, found *[]finding) {
	var problems []problem
	m.outermost, m.statement, m.at = r, r.def.pos, r.def.pos
	if res := r.result.Load(); res != nil {
		problems = slices.Clone(res.problems)
	} else {
		problems = m.problemsOf(r)
	}
	if len(problems) == 0 {
		return
	}
	for i := range problems {
		problems[i].locate(r)
	}
	*found = append(*found, finding{r.index, problems})
	m.count(problems)
}

// problemsOf evaluates r, and keeps its values only if they could not be had again.
func (m *machine) problemsOf(r *Record) (problems []problem) {
	m.evaluateDef(r, func() {
		if len(m.problems) > m.firstProblem {
			problems = slices.Clone(m.problems[m.firstProblem:])
		}
		if m.unrepeatable {
			r.result.Store(m.keepResult())
		}
	})
	return problems
}
