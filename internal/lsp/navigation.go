package lsp

import (
	"cmp"
	"slices"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// referencesAt returns what the name at offset stands for. In a loop, a
// multiclass or a let, one name can stand for several things.
func (a *analysis) referencesAt(doc *document, offset int32) []tgparse.Reference {
	var found []tgparse.Reference
	for _, ref := range a.references() {
		if !a.covers(doc, ref.Use, offset) {
			continue
		}
		// The innermost name wins, as i does in "def R#i".
		if len(found) > 0 && width(ref.Use) < width(found[0].Use) {
			found = found[:0]
		}
		if len(found) == 0 || width(ref.Use) == width(found[0].Use) {
			found = append(found, ref)
		}
	}
	return found
}

func width(s diag.Span) int32 { return s.End - s.Start }

// includedAt returns the file that the include directive at offset names, or nil.
func (a *analysis) includedAt(doc *document, offset int32) *diag.File {
	for _, f := range a.records.Files() {
		if a.covers(doc, f.IncludedAt, offset) {
			return f
		}
	}
	return nil
}

func (q *query) definition() ([]location, error) {
	a, offset, err := q.analysis()
	if err != nil {
		return nil, err
	}
	var spans []diag.Span
	if f := a.includedAt(q.doc, offset); f != nil {
		spans = append(spans, f.Span(0, 0))
	}
	for _, ref := range a.referencesAt(q.doc, offset) {
		spans = append(spans, ref.Decl)
	}
	return q.locations(spans), nil
}

// A place is an offset in a file. Unlike a span, it is the same for each inclusion of the file, in each root.
type place struct {
	file  string // its real path
	start int32
}

func (m *mapper) place(s diag.Span) place { return place{m.file(s.File).real, s.Start} }

// A symbol is what a name stands for. One def in a loop declares many.
type symbol struct {
	declared place
	name     string
}

func (m *mapper) symbolsOf(refs []tgparse.Reference) map[symbol]bool {
	symbols := map[symbol]bool{}
	for _, ref := range refs {
		symbols[symbol{m.place(ref.Decl), ref.Name}] = true
	}
	return symbols
}

// uses returns the uses of some symbols, and adds to symbols those that must have the same name: a class that
// was declared ahead, and whatever one of the uses stands for too, as a let around records of two classes does.
func (m *mapper) uses(a *analysis, symbols map[symbol]bool) []tgparse.Reference {
	names := map[string]bool{}
	for s := range symbols {
		names[s.name] = true
	}
	var uses, others []tgparse.Reference
	for _, ref := range a.references() {
		if names[ref.Name] {
			others = append(others, ref)
		}
	}
	// A tie is the name at the place of a use or, for a class, the name alone.
	tied := map[symbol]bool{}
	for found := -1; found < len(uses); {
		found = len(uses)
		others = slices.DeleteFunc(others, func(ref tgparse.Reference) bool {
			s, tie := symbol{m.place(ref.Decl), ref.Name}, symbol{m.place(ref.Use), ref.Name}
			if ref.Kind == tgparse.ClassSymbol {
				tie.declared = place{}
			}
			if !symbols[s] && !tied[tie] {
				return false
			}
			symbols[s], tied[tie], uses = true, true, append(uses, ref)
			return true
		})
	}
	return uses
}

// references searches every root of an open document.
func (q *query) references() ([]location, error) {
	a, offset, err := q.analysis()
	if err != nil {
		return nil, err
	}
	res, err := q.result()
	if err != nil {
		return nil, err
	}
	wanted := q.symbolsOf(a.referencesAt(q.doc, offset))
	var spans []diag.Span
	for _, a := range res.analyses {
		for _, ref := range q.uses(a, wanted) {
			if ref.Use != ref.Decl || q.Context.IncludeDeclaration {
				spans = append(spans, ref.Use)
			}
		}
	}
	return q.locations(spans), nil
}

// locations returns the places of spans in order, each once.
func (m *mapper) locations(spans []diag.Span) []location {
	list := []location{}
	for _, s := range spans {
		if s.IsValid() {
			list = append(list, m.location(s))
		}
	}
	slices.SortFunc(list, func(a, b location) int {
		first, second := a.Range.Start, b.Range.Start
		return cmp.Or(cmp.Compare(a.URI, b.URI), first.Line-second.Line, first.Character-second.Character)
	})
	return slices.Compact(list)
}
