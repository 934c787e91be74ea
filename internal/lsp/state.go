package lsp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// state is what the editor has said so far. Its slices are replaced and never
// changed, so that a run can keep a copy.
type state struct {
	folders   []string
	settings  settings
	documents []*document // the one edited last comes first
	epoch     int         // counts the events after which the disk may be different
}

// A document is one version of a file, as the editor sees it.
type document struct {
	uri     string
	real    string     // its path without links, which identifies it
	file    *diag.File // named by its path
	version *int       // nil if the editor only asks about the file, and has not opened it
	marked  bool       // the editor's text starts with a byte-order mark, which file lacks
}

func (st *state) document(uri string) *document {
	if i := slices.IndexFunc(st.documents, func(d *document) bool { return d.uri == uri }); i >= 0 {
		return st.documents[i]
	}
	return nil
}

// documentAt returns the document of the file with that real path, or nil.
func documentAt(documents []*document, realPath string) *document {
	if i := slices.IndexFunc(documents, func(d *document) bool { return d.real == realPath }); i >= 0 {
		return documents[i]
	}
	return nil
}

func (st *state) remove(uri string) {
	st.documents = slices.DeleteFunc(slices.Clone(st.documents), func(d *document) bool { return d.uri == uri })
}

func (st *state) put(doc *document) {
	st.remove(doc.uri)
	st.documents = slices.Insert(st.documents, 0, doc)
}

func (s *server) initialize(p initializeParams) error {
	s.initialized, s.client = true, p.Capabilities
	if len(p.WorkspaceFolders) == 0 && p.RootURI+p.RootPath != "" {
		p.WorkspaceFolders = []resource{{cmp.Or(p.RootURI, uriOf(p.RootPath))}}
	}
	for _, folder := range p.WorkspaceFolders {
		s.state.folders = append(s.state.folders, pathOf(folder.URI))
	}
	s.watchProcess(p.ProcessID)
	s.configure(p.Options)
	return nil
}

func (s *server) notification(method string, params json.RawMessage) error {
	var err error
	switch {
	case method == "exit" && s.shutDown:
		s.stop(errExit)
		return nil
	case method == "exit":
		s.stop(errEarlyExit)
		return nil
	case !s.initialized || s.shutDown:
		return nil
	}
	switch method {
	case "initialized":
		if s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
			s.ask("client/registerCapability", json.RawMessage(watchRegistration), nil)
		}
		s.askForSettings()
		return nil
	case "$/cancelRequest":
		return withParams(params, func(p struct{ ID json.RawMessage }) error { s.cancel(p.ID); return nil })
	case "textDocument/didOpen":
		err = withParams(params, s.state.open)
	case "textDocument/didChange":
		err = withParams(params, s.state.change)
	case "textDocument/didClose":
		err = withParams(params, func(p documentParams) error { s.state.remove(p.Document.URI); return nil })
	case "workspace/didChangeConfiguration":
		err = withParams(params, func(p configurationParams) error {
			if !s.configure(p.Settings) { // some editors only say that there is something to ask for
				s.askForSettings()
			}
			return nil
		})
	case "workspace/didChangeWorkspaceFolders":
		err = withParams(params, s.state.changeFolders)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
	default:
		return nil
	}
	if method != "textDocument/didChange" {
		s.state.epoch++
	}
	s.checker.start(s.state)
	return err
}

func newDocument(uri string, version *int, text string) *document {
	path := pathOf(uri)
	doc := &document{uri: uri, real: paths.Real(path), file: &diag.File{Name: path}, version: version}
	doc.apply(contentChange{Text: text})
	return doc
}

// savedDocument returns a file that is not open.
func savedDocument(uri string) (*document, error) {
	text, err := readSource(pathOf(uri))
	text = strings.TrimPrefix(text, "\uFEFF") // editors keep the mark out of a text that they read
	return newDocument(uri, nil, text), err
}

func (st *state) open(p documentParams) error {
	st.put(newDocument(p.Document.URI, &p.Document.Version, p.Document.Text))
	return nil
}

func (st *state) change(p documentParams) error {
	old := st.document(p.Document.URI)
	if old == nil {
		return fmt.Errorf("%s is not open", p.Document.URI)
	}
	doc := *old
	doc.version = &p.Document.Version
	for _, c := range p.Changes {
		doc.apply(c)
	}
	st.put(&doc)
	return nil
}

func (d *document) apply(c contentChange) {
	text := c.Text
	if c.Range == nil {
		d.marked = strings.HasPrefix(text, "\uFEFF")
	} else {
		start, end := d.offset(c.Range.Start), d.offset(c.Range.End)
		text = d.file.Text[:start] + text + d.file.Text[max(start, end):]
		d.marked = d.marked && (c.Range.Start != position{} || c.Range.End == position{}) || strings.HasPrefix(text, "\uFEFF")
	}
	d.file = diag.NewFile(d.file.Name, text)
}

func (st *state) changeFolders(p foldersParams) error {
	st.folders = slices.DeleteFunc(slices.Clone(st.folders), func(folder string) bool {
		return slices.ContainsFunc(p.Event.Removed, func(r resource) bool { return pathOf(r.URI) == folder })
	})
	for _, added := range p.Event.Added {
		st.folders = append(st.folders, pathOf(added.URI))
	}
	return nil
}

// configure takes the editor's settings, and reports whether raw held any. Bad ones are shown, and the old ones stay.
func (s *server) configure(raw json.RawMessage) bool {
	found, err := s.state.settings.read(raw)
	if err != nil {
		s.warn("the settings are ignored: %v", err)
	}
	return found
}

func (s *server) askForSettings() {
	if !s.client.Workspace.Configuration {
		return
	}
	s.ask("workspace/configuration", json.RawMessage(`{"items": [{"section": "tblgo"}]}`), func(response message) {
		var sections []json.RawMessage
		answered := json.Unmarshal(response.Result, &sections) == nil && len(sections) == 1
		if answered && s.configure(sections[0]) && !s.shutDown {
			s.state.epoch++
			s.checker.start(s.state)
		}
	})
}
