// Package report collects what is wrong with the tables of one input, and helps to word it.
package report

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// A Report holds the diagnostics of one input. Reading the tables and planning
// an output add to the same one.
type Report struct {
	loading diag.List
	found   diag.List
	errors  int // the number of errors in found
	// whole is false if loading failed in a way that may have lost records or values.
	whole bool
	seen  map[finding]bool
	// blamed has the places of the errors in found.
	blamed map[diag.Span]bool
}

// A finding identifies an error, which two tables over the same defs would both make.
type finding struct {
	span    diag.Span
	message string
}

// plenty is the number of diagnostics past which more effort would not help the reader.
const plenty = 100

// New returns a report that begins with the diagnostics of loading.
func New(loading diag.List) *Report {
	losesRecords := func(d diag.Diagnostic) bool { return d.Severity == diag.Error && d.Code != diag.Assertion }
	isWhole := !slices.ContainsFunc(loading, losesRecords)
	return &Report{loading: loading, whole: isWhole, seen: map[finding]bool{}, blamed: map[diag.Span]bool{}}
}

// Add adds d, unless the same was said of the same place.
func (r *Report) Add(d diag.Diagnostic) {
	key := finding{d.Span, d.Message}
	if r.seen[key] {
		return
	}
	r.seen[key] = true
	r.found = append(r.found, d)
	if d.Severity == diag.Error {
		r.errors++
		r.blamed[d.Span] = true
	}
}

// AddMissing adds that something is not there, unless an error in loading may be the reason.
func (r *Report) AddMissing(d diag.Diagnostic) {
	if r.whole {
		r.Add(d)
	}
}

// HasErrorAt reports whether an error was added at span, so that another there would only follow from it.
func (r *Report) HasErrorAt(span diag.Span) bool { return r.blamed[span] }

// IsWhole reports whether loading lost no record or value.
func (r *Report) IsWhole() bool { return r.whole }

// HasErrors reports whether an error was added.
func (r *Report) HasErrors() bool { return r.errors > 0 }

// MaySearch reports whether a new diagnostic may search a long list for a near
// name or an exact place. To do that for each of thousands would take quadratic time.
func (r *Report) MaySearch() bool { return len(r.found) < plenty }

// IsFull reports whether there are so many errors that more of one kind would not help.
func (r *Report) IsFull() bool { return r.errors >= plenty }

// List returns all diagnostics, in source order.
func (r *Report) List() diag.List {
	all := slices.Concat(r.loading, r.found)
	all.Sort()
	return all
}
