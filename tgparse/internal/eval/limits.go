package eval

import (
	"fmt"
	"runtime"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// Go cannot recover from a stack overflow or a failed allocation, so depth,
// size and work are counted first. docs/language.md lists these limits beside
// what LLVM's targets need. Package value has those on one value.
const (
	maxSteps        = 600_000_000 // expressions evaluated, and elements or words of text handled
	maxBytes        = 1 << 30     // kept for values, frames and shapes
	maxDepth        = 200_000     // expressions that wait for each other
	maxRecords      = 2_500_000   // defs; and as many instances
	maxStatements   = 10_000_000  // statements run and loop turns taken
	maxCalls        = 1000        // multiclasses within each other
	maxSuperclasses = 2000        // of one class, repeats included
	maxSlots        = 1_000_000   // fields, arguments and variables of one record
	maxWidth        = 1 << 16     // of bits<n>
	maxMessages     = 100_000     // errors, warnings and dumps
	maxErrors       = 1000
)

// An abort is the panic that ends a stage: a limit was passed, the context
// ended, or the result turns out to depend on the order of evaluation.
type abort struct {
	problem problem  // what to report, if anything
	needs   evalMode // in which to start again, if that is slower
}

// try runs f, and returns what aborted it.
func (m *machine) try(f func()) (stop *abort) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *abort:
			stop = r
			m.reset()
		case runtime.Error: // it would end the host, since it may be on a goroutine of ours
			stop = &abort{problem: m.newProblem(m.statement, diag.Internal,
				"tblgo has a bug, which this statement sets off: "+r.Error())}
			m.reset()
		default:
			panic(r)
		}
		if stop != nil {
			m.p.demand.spoiled.Store(true)
		}
	}()
	f()
	return nil
}

// exceed aborts with an error that names a limit.
func (m *machine) exceed(at pos, what string, limit int) {
	if at.start == 0 {
		at = m.statement
	}
	pr := m.newProblem(at, diag.Limit, fmt.Sprintf("%s than the limit of %d", what, limit))
	const shown = 3
	for i, w := range m.waiting {
		if i < shown {
			pr.add(w.neededAt, fmt.Sprintf("%s is needed here", m.describeRecord(w.record)))
		}
	}
	if n := len(m.waiting); n > shown {
		pr.add(pos{}, fmt.Sprintf("and so on, %d records deep; is the recursion endless?", n))
	}
	if m.outermost != nil {
		pr.locate(m.outermost)
	}
	panic(&abort{problem: pr})
}

// needOrder aborts a check that runs in any order, because order matters.
func (m *machine) needOrder() {
	if m.order == anyOrder {
		panic(&abort{needs: inSequence})
	}
}

// Exceed is exceed for the arena, which knows no places.
func (m *machine) Exceed(what string, limit int) { m.exceed(m.at, what, limit) }

// Spent adds the arena's counts to the program's.
func (m *machine) Spent(steps, bytes int) {
	if m.order == settled { // the same work has been counted once
		return
	}
	if m.p.steps.Add(int64(steps)) > m.maxSteps {
		m.Exceed("evaluation takes more steps", maxSteps)
	}
	if m.p.bytes.Add(int64(bytes)) > maxBytes {
		m.Exceed("the records take more MiB of memory", maxBytes>>20)
	}
	if m.p.ctx.Err() != nil {
		panic(&abort{})
	}
}

// descend counts one more expression that waits for another. The caller takes it off m.depth again.
func (m *machine) descend(e *expr) {
	m.depth++
	if m.depth > m.maxDepth {
		m.tooDeep(e)
	}
}

//go:noinline
func (m *machine) tooDeep(e *expr) { m.exceed(e.pos, "evaluation nests deeper", maxDepth) }
