package lsp

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// A publisher tells the editor which diagnostics each file has now.
type publisher struct {
	server *server
	shown  map[string]publishParams // by URI
}

// publish sends what has changed, for the document that was edited first.
func (p *publisher) publish(st state, res *result) {
	lists := newMapper(p.server, st.documents).diagnostics(res.analyses)
	for _, doc := range st.documents {
		p.send(publishParams{doc.uri, doc.version, lists[doc.uri]})
	}
	for _, uri := range slices.Concat(slices.Sorted(maps.Keys(lists)), slices.Sorted(maps.Keys(p.shown))) {
		if st.document(uri) == nil {
			p.send(publishParams{uri, nil, lists[uri]})
		}
	}
}

// preview sends the errors that an unfinished analysis has found in the
// document that was edited. Finding none yet says nothing, and sends nothing.
func (p *publisher) preview(st state, a *analysis) {
	if doc := st.documents[0]; a.diagnostics.HasErrors() {
		if list := newMapper(p.server, st.documents).diagnostics([]*analysis{a})[doc.uri]; len(list) > 0 {
			p.send(publishParams{doc.uri, doc.version, list})
		}
	}
}

func (p *publisher) send(params publishParams) {
	if params.Diagnostics == nil {
		params.Diagnostics = []diagnostic{}
	}
	if !reflect.DeepEqual(p.shown[params.URI], params) {
		p.shown[params.URI] = params
		p.server.notify("textDocument/publishDiagnostics", encode(params))
	}
}

// diagnostics returns the findings of some analyses by URI, each once.
func (m *mapper) diagnostics(analyses []*analysis) map[string][]diagnostic {
	type identity struct {
		location
		message string
	}
	lists, seen := map[string][]diagnostic{}, map[identity]bool{}
	add := func(d diag.Diagnostic, distinction string) {
		if id := (identity{m.location(d.Span), distinction}); !seen[id] {
			seen[id], lists[id.URI] = true, append(lists[id.URI], m.diagnostic(d))
		}
	}
	for _, a := range analyses {
		for _, d := range a.diagnostics {
			if !d.Span.IsValid() {
				d.Span = a.records.Files()[0].Span(0, 0)
			}
			if !d.Span.File.BuiltIn {
				add(d, d.Message)
			}
			// One edit can break many records elsewhere. The first stands for them all.
			if echo, ok := m.echo(d); ok {
				add(echo, "")
			}
		}
	}
	return lists
}

// echo moves an error in a file that is not open to its last note in one that
// is, since the user would not see it otherwise. An error in a built-in include
// always moves, if need be to the include directive.
func (m *mapper) echo(d diag.Diagnostic) (diag.Diagnostic, bool) {
	from := d.Span
	if !from.File.BuiltIn && (m.file(from.File).doc != nil || d.Severity != diag.Error) {
		return d, false
	}
	for _, note := range d.Notes {
		if f := note.Span.File; f != nil && !f.BuiltIn && (m.file(f).doc != nil || d.Span.File.BuiltIn) {
			d.Span = note.Span
		}
	}
	for d.Span.File.BuiltIn && d.Span.File.IncludedAt.IsValid() {
		d.Span = d.Span.File.IncludedAt
	}
	d.Notes = append([]diag.Note{{Span: from, Message: "the error is here"}}, d.Notes...)
	d.Message = shortPlace(from) + ": " + d.Message
	return d, d.Span != from
}

func (m *mapper) diagnostic(d diag.Diagnostic) diagnostic {
	out := diagnostic{
		Range: m.rangeOf(d.Span), Severity: int(d.Severity) + 1,
		Code: string(d.Code), Source: "tblgo", Message: d.Message,
	}
	for _, note := range d.Notes {
		switch {
		case !note.Span.IsValid():
			out.Message += "\n" + note.Message
		case m.server.client.TextDocument.PublishDiagnostics.RelatedInformation:
			out.Related = append(out.Related, relatedInfo{m.location(note.Span), note.Message})
		default:
			out.Message += "\n" + shortPlace(note.Span) + ": " + note.Message
		}
	}
	return out
}

// shortPlace names a file and a line, for a message.
func shortPlace(s diag.Span) string {
	line, _ := s.File.Position(s.Start)
	return fmt.Sprintf("%s:%d", filepath.Base(s.File.Name), line)
}
