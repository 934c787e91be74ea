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

// references searches every root of an open document.
func (q *query) references() ([]location, error) {
	a, offset, err := q.analysis()
	if err != nil {
		return nil, err
	}
	// Each inclusion of a file, in each root, has spans of its own.
	type symbol struct {
		start int32
		name  string
	}
	wanted := map[symbol]string{}
	for _, ref := range a.referencesAt(q.doc, offset) {
		if ref.Decl.IsValid() {
			wanted[symbol{ref.Decl.Start, ref.Name}] = q.file(ref.Decl.File).uri
		}
	}
	res, err := q.result()
	if err != nil {
		return nil, err
	}
	var spans []diag.Span
	for _, a := range res.analyses {
		for _, ref := range a.references() {
			uri, ok := wanted[symbol{ref.Decl.Start, ref.Name}]
			if ok && ref.Decl.IsValid() && uri == q.file(ref.Decl.File).uri && (ref.Use != ref.Decl || q.Context.IncludeDeclaration) {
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
		return cmp.Or(cmp.Compare(a.URI, b.URI), a.Range.Start.Line-b.Range.Start.Line, a.Range.Start.Character-b.Range.Start.Character)
	})
	return slices.Compact(list)
}
