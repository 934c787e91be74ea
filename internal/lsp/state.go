package lsp

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sourcegraph/jsonrpc2"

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

// A document is one version of a file that the editor has open.
type document struct {
	uri     string
	real    string     // its path without links, which identifies it
	file    *diag.File // named by its path
	version int
	marked  bool // the editor's text starts with a byte-order mark, which file lacks
}

func (st *state) document(uri string) *document {
	if i := slices.IndexFunc(st.documents, func(d *document) bool { return d.uri == uri }); i >= 0 {
		return st.documents[i]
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
	s.initialized, s.canWatch = true, p.Capabilities.Workspace.WatchedFiles.DynamicRegistration
	if len(p.WorkspaceFolders) == 0 && p.RootURI != "" {
		p.WorkspaceFolders = []resource{{p.RootURI}}
	}
	for _, folder := range p.WorkspaceFolders {
		s.state.folders = append(s.state.folders, pathOf(folder.URI))
	}
	return s.configure(configurationParams{p.Options})
}

func (s *server) notification(method string, params json.RawMessage) error {
	var err error
	switch {
	case method == "exit":
		s.exiting = true
		return nil
	case !s.initialized || s.shutDown:
		return nil
	}
	switch method {
	case "initialized":
		if s.canWatch {
			_, err = s.conn.DispatchCall(s.ctx, "client/registerCapability", json.RawMessage(watchRegistration))
		}
		return err
	case "$/cancelRequest":
		return withParams(params, func(p struct{ ID jsonrpc2.ID }) error { s.cancel(p.ID); return nil })
	case "textDocument/didOpen":
		err = withParams(params, s.state.open)
	case "textDocument/didChange":
		err = withParams(params, s.state.change)
	case "textDocument/didClose":
		err = withParams(params, func(p documentParams) error { s.state.remove(p.Document.URI); return nil })
	case "workspace/didChangeConfiguration":
		err = withParams(params, s.configure)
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

func (st *state) open(p documentParams) error {
	path := pathOf(p.Document.URI)
	doc := &document{uri: p.Document.URI, real: realPath(path), file: &diag.File{Name: path}, version: p.Document.Version}
	doc.apply(contentChange{Text: p.Document.Text})
	st.put(doc)
	return nil
}

func (st *state) change(p documentParams) error {
	old := st.document(p.Document.URI)
	if old == nil {
		return fmt.Errorf("%s is not open", p.Document.URI)
	}
	doc := *old
	doc.version = p.Document.Version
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

// configure takes the editor's settings. Bad ones are shown, and the old ones stay.
func (s *server) configure(p configurationParams) error {
	if err := s.state.settings.read(p.Settings); err != nil {
		s.warn("the settings are ignored: %v", err)
	}
	return nil
}
