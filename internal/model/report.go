package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A Report collects what is wrong with the tables of one input. [Build] and the
// checks of an output add to the same one.
type Report struct {
	loading, found diag.List
	errors         int // in found
	// whole is false if loading failed in a way that may have lost records or values.
	whole bool
	seen  map[finding]bool
}

// A finding identifies an error, which two tables over the same defs would both make.
type finding struct {
	span    diag.Span
	message string
}

// NewReport returns a report that begins with the diagnostics of loading.
func NewReport(loading diag.List) *Report {
	lossy := func(d diag.Diagnostic) bool { return d.Severity == diag.Error && d.Code != diag.Assertion }
	return &Report{loading: loading, whole: !slices.ContainsFunc(loading, lossy), seen: map[finding]bool{}}
}

// Add adds d, unless the same was said of the same place.
func (r *Report) Add(d diag.Diagnostic) {
	if f := (finding{d.Span, d.Message}); !r.seen[f] {
		r.seen[f], r.found = true, append(r.found, d)
		if d.Severity == diag.Error {
			r.errors++
		}
	}
}

// AddMissing adds that something is not there, unless an error in loading may be the reason.
func (r *Report) AddMissing(d diag.Diagnostic) {
	if r.whole {
		r.Add(d)
	}
}

// HasErrors reports whether an error was added.
func (r *Report) HasErrors() bool { return r.errors > 0 }

// MaySearch reports whether a new diagnostic may search a long list for a near
// name or an exact place. Past a hundred, that would take quadratic time.
func (r *Report) MaySearch() bool { return len(r.found) < 100 }

// isFull reports whether there are so many errors that more of one kind would not help.
func (r *Report) isFull() bool { return r.errors >= 100 }

// List returns all diagnostics, in source order.
func (r *Report) List() diag.List {
	all := slices.Concat(r.loading, r.found)
	all.Sort()
	return all
}

// errorAt returns an error at a record, with notes on the loops and defms that made it.
func errorAt(r *tgparse.Record, code diag.Code, format string, args ...any) diag.Diagnostic {
	d := diag.Errorf(r.Span(), code, format, args...)
	d.Notes = slices.Clone(r.Origin())
	return d
}

// errorIn returns an error at the place where r's field got its value.
func errorIn(r *tgparse.Record, field string, code diag.Code, format string, args ...any) diag.Diagnostic {
	return diag.Errorf(setAt(r, field), code, format, args...)
}

// Warningf returns a warning at span.
func Warningf(span diag.Span, code diag.Code, format string, args ...any) diag.Diagnostic {
	d := diag.Errorf(span, code, format, args...)
	d.Severity = diag.Warning
	return d
}

// WithHint returns d with advice that has no place of its own.
func WithHint(d diag.Diagnostic, format string, args ...any) diag.Diagnostic {
	return d.WithNote(diag.Span{}, format, args...)
}

// Suggest offers name for the text that d points at. An editor gets a
// replacement only if that text is a plain string literal.
func Suggest(d diag.Diagnostic, wrong, name string) diag.Diagnostic {
	d = d.WithSuggestion(name)
	d.Suggestion = ""
	if name != "" && d.Span.Text() == `"`+wrong+`"` {
		d.Suggestion = `"` + name + `"`
	}
	return d
}

func notef(span diag.Span, format string, args ...any) diag.Note {
	return diag.Note{Span: span, Message: fmt.Sprintf(format, args...)}
}

// nearest returns the name among items that name was most likely meant to be.
func nearest[T any](name string, items []T, nameOf func(T) string) string {
	return spell.Nearest(name, func(yield func(string) bool) {
		for _, item := range items {
			if !yield(nameOf(item)) {
				return
			}
		}
	})
}

// Series returns "a", "a and b" or "a, b and c", with the given word for "and".
func Series(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
