package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A builder holds what the tables of one input share.
type builder struct {
	recs  *tgparse.Records
	model *Model
	errs  diag.List
	// whole is false if loading failed in a way that may have lost records or values.
	whole    bool
	reported map[finding]bool

	names    []goName // at package level
	renames  map[string]*rename
	building string // the name of the table or enum in hand

	prefixes      map[*tgparse.Record]string
	columnRecords map[*declaration][]*tgparse.Record
	indexes       map[*tgparse.Record][]*tgparse.Record // the SearchIndex defs of each table
	enums         map[string]*Enum
	rowTypes      map[string]*Table         // the first table with each Go row type
	tablesOfType  map[string][]*declaration // the searchable tables with each CppTypeName
	shapes        map[*declaration]string
}

// maxSearches is the number of errors after which none searches a long list for
// a near name or an exact place, since that would take quadratic time.
const maxSearches = 100

// A finding identifies an error, which two tables over the same defs would both make.
type finding struct {
	span    diag.Span
	message string
}

func newBuilder(recs *tgparse.Records) *builder {
	lossy := func(d diag.Diagnostic) bool { return d.Severity == diag.Error && !strings.HasPrefix(d.Code, "assert") }
	return &builder{
		recs:          recs,
		model:         &Model{},
		whole:         !slices.ContainsFunc(recs.Diagnostics(), lossy),
		reported:      map[finding]bool{},
		renames:       map[string]*rename{},
		prefixes:      map[*tgparse.Record]string{},
		columnRecords: map[*declaration][]*tgparse.Record{},
		indexes:       map[*tgparse.Record][]*tgparse.Record{},
		enums:         map[string]*Enum{},
		rowTypes:      map[string]*Table{},
		tablesOfType:  map[string][]*declaration{},
		shapes:        map[*declaration]string{},
	}
}

func (b *builder) report(d diag.Diagnostic) {
	if f := (finding{d.Span, d.Message}); !b.reported[f] {
		b.reported[f] = true
		b.errs = append(b.errs, d)
	}
}

// reportMissing reports that something is not there, unless an error in
// loading may be the reason.
func (b *builder) reportMissing(d diag.Diagnostic) {
	if b.whole {
		b.report(d)
	}
}

// errorAt returns an error at a record, with notes on the loops and defms that made it.
func errorAt(r *tgparse.Record, code, format string, args ...any) diag.Diagnostic {
	d := diag.Errorf(r.Span(), code, format, args...)
	d.Notes = slices.Clone(r.Origin())
	return d
}

// errorIn returns an error at the place where r's field got its value.
func errorIn(r *tgparse.Record, field, code, format string, args ...any) diag.Diagnostic {
	return diag.Errorf(setAt(r, field), code, format, args...)
}

// withHint returns d with advice that has no place of its own.
func withHint(d diag.Diagnostic, format string, args ...any) diag.Diagnostic {
	return d.WithNote(diag.Span{}, format, args...)
}

// suggest offers name for the text that d points at. An editor gets a
// replacement only if that text is a plain string literal.
func suggest(d diag.Diagnostic, wrong, name string) diag.Diagnostic {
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

// text returns r's string field, or "" if it has none.
func text(r *tgparse.Record, field string) string {
	s, _ := r.Value(field).Text()
	return s
}

// flag returns r's bit field, or false if it has none.
func flag(r *tgparse.Record, field string) bool {
	set, _ := r.Value(field).Bool()
	return set
}

// texts returns the strings in a list.
func texts(list tgparse.Value) []string {
	var all []string
	for v := range list.Elems() {
		if s, ok := v.Text(); ok {
			all = append(all, s)
		}
	}
	return all
}

// records returns the defs in r's list field.
func records(r *tgparse.Record, field string) []*tgparse.Record {
	var all []*tgparse.Record
	for v := range r.Value(field).Elems() {
		if d, ok := v.Record(); ok {
			all = append(all, d)
		}
	}
	return all
}

// label is what people call r: its name or, if it has none, its Name.
func label(r *tgparse.Record) string {
	if r.Anonymous() {
		if name := text(r, "Name"); name != "" {
			return name
		}
	}
	return r.Name()
}

// classIn returns the class that r's string field names, or reports that there is none.
func (b *builder) classIn(r *tgparse.Record, field string) *tgparse.Class {
	name, ok := r.Value(field).Text()
	if !ok {
		b.reportMissing(errorAt(r, "unknown-class", "'%s' does not set %s", r.Name(), field))
		return nil
	}
	class := b.recs.Class(name)
	if class == nil {
		near := nearest(name, slices.Collect(b.recs.Classes()), (*tgparse.Class).Name)
		b.reportMissing(suggest(errorIn(r, field, "unknown-class", "no class is named '%s'", name), name, near))
	}
	return class
}

// isNamed reports whether r has a name of its own, which Go needs for it.
func (b *builder) isNamed(r *tgparse.Record, what string) bool {
	if r.Anonymous() {
		b.report(errorAt(r, "unnamed-def", "%s needs a name, which becomes its name in Go", what))
	}
	return !r.Anonymous()
}

// series returns "a", "a and b" or "a, b and c".
func series(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
