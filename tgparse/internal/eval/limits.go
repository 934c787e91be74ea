package eval

import (
	"fmt"
	"runtime"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// Go cannot recover from a stack overflow or a failed allocation, so depth,
// size and work are counted first. docs/language.md lists these limits beside
// what LLVM's targets need.
const (
	maxSteps        = 600_000_000 // expressions evaluated, and elements or words of text handled
	maxBytes        = 1 << 30     // kept for values, frames and shapes
	maxScratch      = 512 << 20   // bytes in use at once while records are evaluated
	maxDepth        = 200_000     // expressions that wait for each other
	maxRecords      = 2_500_000   // defs; and as many instances
	maxStatements   = 10_000_000  // statements run and loop turns taken
	maxCalls        = 1000        // multiclasses within each other
	maxSuperclasses = 2000        // of one class, repeats included
	maxSlots        = 1_000_000   // fields, arguments and variables of one record
	maxWidth        = 1 << 16     // of bits<n>
	maxWeight       = 1 << 22     // elements in one value, nested ones included
	maxText         = 8 * maxWeight
	maxValueDepth   = 2000    // lists and dags within each other
	maxMessages     = 100_000 // errors, warnings and dumps
	maxErrors       = 1000
)

// An abort is the panic that ends a stage: a limit was passed, the context
// ended, or the result turns out to depend on the order of evaluation.
type abort struct {
	problem problem // what to report, if anything
}

// guard runs f, and returns what aborted it.
func (m *machine) guard(f func()) (stop *abort) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *abort:
			stop = r
			m.reset()
		case runtime.Error: // it would end the host, since it may be on a goroutine of ours
			stop = &abort{m.newProblem(m.statement, diag.Internal, "tblgo has a bug, which this statement sets off: "+r.Error())}
			m.reset()
		default:
			panic(r)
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
			pr.add(w.site, fmt.Sprintf("%s is needed here", m.describeRecord(w.record)))
		}
	}
	if n := len(m.waiting); n > shown {
		pr.add(pos{}, fmt.Sprintf("and so on, %d records deep; is the recursion endless?", n))
	}
	if m.outermost != nil {
		pr.locate(m.outermost)
	}
	panic(&abort{pr})
}

// needOrder aborts a check that runs in any order, because order matters.
func (m *machine) needOrder() {
	if m.mode == anyOrder {
		panic(&abort{})
	}
}

// spend counts n steps of work.
func (m *machine) spend(at pos, n int) {
	if m.fuel -= n; m.fuel < 0 {
		m.refuel(at)
	}
}

// refuel settles the machine's counts with the program's.
func (m *machine) refuel(at pos) {
	const ration = 1 << 15
	spent, bytes := ration-m.fuel, m.bytes
	m.fuel, m.bytes = ration, 0
	if m.mode == settled { // the same work has been counted once
		return
	}
	if m.p.steps.Add(int64(spent)) > m.maxSteps {
		m.exceed(at, "evaluation takes more steps", maxSteps)
	}
	if m.p.bytes.Add(int64(bytes)) > maxBytes {
		m.exceed(at, "the records take more MiB of memory", maxBytes>>20)
	}
	if m.p.ctx.Err() != nil {
		panic(&abort{})
	}
}

// charge counts memory that is about to be taken for good.
func (m *machine) charge(at pos, bytes int) {
	m.bytes += bytes
	m.spend(at, bytes/16)
}

// checkSize refuses a value of n elements.
func (m *machine) checkSize(at pos, n uint64) {
	if n > maxWeight {
		m.exceed(at, "this value has more elements", maxWeight)
	}
}

func (m *machine) checkTextSize(at pos, n int) {
	if n > maxText {
		m.exceed(at, "this string has more bytes", maxText)
	}
}
