package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// A query is a request that reads the state, as that was when the request came.
type query struct {
	queryParams
	*mapper
	ctx   context.Context
	state state
	doc   *document // nil if the request is about the whole workspace
	run   *run
}

// An answerer answers one kind of query.
type answerer func(*query) (json.RawMessage, error)

func answer[T any](f func(*query) (T, error)) answerer {
	return func(q *query) (json.RawMessage, error) {
		result, err := f(q)
		return encode(result), err
	}
}

func answererOf(method string) answerer {
	switch method {
	case "textDocument/hover":
		return answer((*query).hover)
	case "textDocument/definition":
		return answer((*query).definition)
	case "textDocument/references":
		return answer((*query).references)
	case "textDocument/completion":
		return answer((*query).completion)
	case "textDocument/documentSymbol":
		return (*query).documentSymbols
	case "textDocument/formatting":
		return answer((*query).formatting)
	case "textDocument/codeAction":
		return (*query).quickFixes
	case "textDocument/prepareRename":
		return answer((*query).prepareRename)
	case "textDocument/rename":
		return answer((*query).rename)
	case "workspace/symbol":
		return answer((*query).workspaceSymbols)
	}
	return nil
}

func (s *server) startQuery(m message, p queryParams, answer answerer) error {
	q := &query{queryParams: p, state: s.state, doc: s.state.document(p.Document.URI)}
	if q.doc == nil && strings.HasPrefix(m.Method, "textDocument/") {
		// A file need not be open to be asked about. It gets a run of its own.
		var err error
		q.doc, err = savedDocument(p.Document.URI)
		if err != nil {
			return &rpcError{codeInvalidParams, fmt.Sprintf("%q is not open, and cannot be read", p.Document.URI)}
		}
		s.state.epoch++
		q.state = s.state
		q.state.put(q.doc)
		s.checker.start(q.state)
	}
	ctx, cancel := context.WithCancel(s.ctx)
	q.ctx, q.mapper, q.run = ctx, newMapper(s, q.state.documents), s.checker.latest
	s.mu.Lock()
	s.cancels[string(m.ID)] = cancel
	s.mu.Unlock()
	s.queries.Go(func() {
		var result json.RawMessage
		err := s.guard(func() (err error) { result, err = answer(q); return err })
		s.cancel(m.ID)
		s.reply(m.ID, result, err)
	})
	return nil
}

func (s *server) cancel(id json.RawMessage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.cancels[string(id)]; cancel != nil {
		cancel()
		delete(s.cancels, string(id))
	}
}

var errModified = &rpcError{codeContentModified, "the document has changed"}

// result waits for the first run that ends from q's on. It fails if the document changes before that.
func (q *query) result() (*result, error) {
	for r := q.run; r != nil && r.document(q.doc.uri) == q.doc; r = r.next.Load() {
		select {
		case <-q.ctx.Done():
			return nil, q.ctx.Err()
		case <-r.done:
		}
		if r.result != nil {
			return r.result, nil
		}
	}
	return nil, errModified
}

// outdated reports whether any document has been edited since q came.
func (q *query) outdated() bool {
	for r := q.run; r != nil; r = r.next.Load() {
		for _, doc := range r.documents {
			if old := q.state.document(doc.uri); old != nil && old.file.Text != doc.file.Text {
				return true
			}
		}
	}
	return false
}

// analysis returns the analysis of q's document, and the offset of q's position.
func (q *query) analysis() (*analysis, int32, error) {
	res, err := q.result()
	if err != nil {
		return nil, 0, err
	}
	if res.of[q.doc.uri] == nil {
		return nil, 0, fmt.Errorf("%s could not be loaded", q.doc.file.Name)
	}
	return res.of[q.doc.uri], q.doc.offset(q.Position), nil
}

// patience is how long a query waits that can do with older records.
const patience = 100 * time.Millisecond

// recentResult is result for a query that must be quick. Its records may be older than the documents.
func (q *query) recentResult() *result {
	if q.run != nil {
		select {
		case <-q.run.done:
		case <-time.After(patience):
		}
	}
	return q.server.checker.last.Load()
}

// recentAnalysis is analysis for a query that must be quick, and needs no places.
func (q *query) recentAnalysis() (*analysis, error) {
	if a := q.recentResult().of[q.doc.uri]; a != nil {
		return a, nil
	}
	a, _, err := q.analysis()
	return a, err
}
