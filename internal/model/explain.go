package model

import (
	"cmp"
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// Explain says where the row's value in column c comes from: one note for a
// field or the default, and for a feature the chain that brought it in as well.
func (r *Row) Explain(c *Column) []diag.Note {
	if c.IsRowName() {
		return []diag.Note{report.Notef(td.SetAt(r.Record, c.Name), "%s gets its name here", r.called())}
	}
	return r.explain(c, r.Cells[c.Index])
}

func (r *Row) explain(c *Column, cell Cell) []diag.Note {
	at, value := r.valueAt(c, cell), diag.Clip(cell.Value.String())
	switch cell.Source {
	case FromField:
		if c.DerivedFrom != "" {
			return []diag.Note{report.Notef(at, "the %s of %s is %s", c.Name, r.called(), value)}
		}
		return []diag.Note{report.Notef(at, "the field %s of %s is %s", c.Name, r.called(), value)}
	case FromFeature:
		return append(r.ExplainFeature(cell.Feature), report.Notef(at, "'%s' sets %s to %s", cell.Feature, c.Name, value))
	case FromDefault:
		return []diag.Note{report.Notef(c.Span, "nothing sets %s for %s, and its default is %s", c.Name, r.called(), value)}
	}
	return nil
}

// valueAt returns the place where a cell's value is written.
func (r *Row) valueAt(c *Column, cell Cell) diag.Span {
	switch cell.Source {
	case FromFeature:
		return cell.Feature.valueAt()
	case FromDefault:
		return td.UsersPlace(c.Field.SetAt(), r.Record)
	}
	return td.SetAt(r.Record, cmp.Or(c.DerivedFrom, c.Name))
}

func (f *Feature) valueAt() diag.Span {
	if at := td.SetAt(f.Record, "Value"); at.Text() == f.Record.Value("Value").String() {
		return at
	}
	return f.Record.Span() // the value is computed, most likely in a class that many features share
}

// listing returns the field through which the row has f.
func (r *Row) listing(f *Feature) string {
	if r.Has(f) {
		return featuresField
	}
	return tuneField
}

// Chain returns a shortest chain of implications from a feature that the row
// lists to f, both included. It is nil if f is not among the row's Features or TuneFeatures.
func (r *Row) Chain(f *Feature) []*Feature {
	from := map[*Feature]*Feature{}
	var queue []*Feature
	reach := func(next, by *Feature) {
		_, seen := from[next]
		if !seen && (next == f || next.closure.has(f.Index)) {
			from[next] = by
			queue = append(queue, next)
		}
	}
	for _, listed := range r.Listed(!r.Has(f)) {
		reach(listed, nil)
	}
	for i := 0; i < len(queue) && queue[i] != f; i++ {
		for _, next := range queue[i].Implies {
			reach(next, queue[i])
		}
	}
	if len(queue) == 0 {
		return nil
	}
	var chain []*Feature
	for ; f != nil; f = from[f] {
		chain = append(chain, f)
	}
	slices.Reverse(chain)
	return chain
}

// ExplainFeature says how the row comes to have f: one note where it lists a
// feature, and one for each implication from there.
func (r *Row) ExplainFeature(f *Feature) []diag.Note {
	chain := r.Chain(f)
	if chain == nil {
		return nil
	}
	field, verb := r.listing(f), "has"
	if field == tuneField {
		verb = "is tuned with"
	}
	at := td.ListedAt(r.Record, field, chain[0].Record)
	listed := report.Notef(at, "%s %s the feature '%s'", r.called(), verb, chain[0])
	return append([]diag.Note{listed}, implications(chain)...)
}

// implications returns a note for each link of a chain, but one for the middle of a long chain.
func implications(chain []*Feature) []diag.Note {
	const atEachEnd = 8
	if n := len(chain); n > 2*atEachEnd+2 {
		from, to := chain[atEachEnd], chain[n-1-atEachEnd]
		middle := report.Notef(from.Record.Span(), "'%s' implies '%s', through %d other features", from, to, n-2*atEachEnd-2)
		return slices.Concat(implications(chain[:atEachEnd+1]), []diag.Note{middle}, implications(chain[n-1-atEachEnd:]))
	}
	var notes []diag.Note
	for i, f := range chain[1:] {
		at := td.ListedAt(chain[i].Record, impliesField, f.Record)
		notes = append(notes, report.Notef(at, "'%s' implies '%s'", chain[i], f))
	}
	return notes
}
