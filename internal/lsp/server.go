// Package lsp is the language server for TableGen files.
//
// Messages are read in order. A notification changes the state, which is the
// open documents and the settings, and starts a run that supersedes the one
// before (run.go). A run finds the roots of each open document (roots.go), loads
// those whose files changed (analysis.go), and publishes the diagnostics.
// Each request gets a goroutine, and most wait for the run to end.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// Config is what the command line gives the server.
type Config struct {
	IncludeDirs, Defines []string // for every root
	// Roots returns the roots that tblgo reads when it is given args.
	Roots func(args []string) []Root
	Log   io.Writer
}

type server struct {
	Config
	ctx      context.Context
	conn     *jsonrpc2.Conn
	log      *log.Logger
	builtIns builtIns
	checker  *checker
	requests sync.WaitGroup // those that have no answer yet

	// Only the goroutine that reads messages uses these.
	initialized, shutDown, exiting, canWatch bool
	state                                    state

	mu      sync.Mutex
	cancels map[jsonrpc2.ID]context.CancelFunc
}

// Serve talks to one editor, until that asks it to exit or closes in.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	ctx, cancel := context.WithCancel(ctx)
	s := &server{Config: config, ctx: ctx, log: log.New(config.Log, "tblgo lsp: ", 0), cancels: map[jsonrpc2.ID]context.CancelFunc{}}
	s.checker = newChecker(s)
	stream := &stream{
		ObjectStream: jsonrpc2.NewBufferedStream(pipes{in, out}, jsonrpc2.VSCodeObjectCodec{}),
		server:       s,
		ready:        make(chan struct{}),
	}
	s.conn = jsonrpc2.NewConn(context.WithoutCancel(ctx), stream, s, jsonrpc2.SetLogger(log.New(io.Discard, "", 0)))
	close(stream.ready)
	<-s.conn.DisconnectNotify()
	cancel()
	s.checker.wait()
	s.builtIns.remove()
	switch {
	case errors.Is(stream.err, io.EOF), stream.exit && s.shutDown:
		return nil
	case stream.exit:
		return errors.New("the editor sent exit before shutdown")
	}
	return fmt.Errorf("the input is not the language server protocol: %w", stream.err)
}

type pipes struct {
	io.Reader
	io.Writer
}

func (pipes) Close() error { return nil }

// A stream ends after the exit message, and lets open requests finish when it ends.
type stream struct {
	jsonrpc2.ObjectStream
	server *server
	ready  chan struct{} // closed once the server has its connection
	exit   bool
	err    error
}

func (s *stream) ReadObject(v any) error {
	<-s.ready
	if s.exit = s.server.exiting; s.exit {
		s.err = io.ErrClosedPipe
	} else {
		s.err = s.ObjectStream.ReadObject(v)
	}
	if s.err != nil {
		s.server.requests.Wait()
	}
	return s.err
}

// Handle takes one message from the editor.
func (s *server) Handle(_ context.Context, _ *jsonrpc2.Conn, req *jsonrpc2.Request) {
	params := json.RawMessage("null")
	if req.Params != nil {
		params = *req.Params
	}
	if !req.Notif {
		s.request(req.ID, req.Method, params)
	} else if err := s.guard(func() error { return s.notification(req.Method, params) }); err != nil {
		s.log.Printf("%s: %v", req.Method, err)
	}
}

// guard turns a panic into an error, so that one fault does not end the session.
func (s *server) guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Printf("panic: %v\n%s", cause, debug.Stack())
			err = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprintf("internal error: %v", cause)}
		}
	}()
	return work()
}

// A query is a request about an open document, as that was when the request came.
type query struct {
	documentParams
	*mapper
	ctx context.Context
	doc *document
	run *run
}

// answer adapts a function that answers one kind of query.
func answer[T any](f func(*query) (T, error)) func(*query) (json.RawMessage, error) {
	return func(q *query) (json.RawMessage, error) {
		result, err := f(q)
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	}
}

func answererOf(method string) func(*query) (json.RawMessage, error) {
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
		return answer((*query).symbols)
	case "textDocument/formatting":
		return answer((*query).formatting)
	case "textDocument/codeAction":
		return answer((*query).quickFixes)
	}
	return nil
}

func (s *server) request(id jsonrpc2.ID, method string, params json.RawMessage) {
	refuse := func(code int64, message string) { s.reply(id, nil, &jsonrpc2.Error{Code: code, Message: message}) }
	switch answerer := answererOf(method); {
	case method == "initialize" && !s.initialized:
		s.reply(id, json.RawMessage(initializeResult), withParams(params, s.initialize))
	case !s.initialized:
		refuse(codeNotInitialized, "the first request must be initialize")
	case s.shutDown, method == "initialize":
		refuse(jsonrpc2.CodeInvalidRequest, "it is too late for "+method)
	case method == "shutdown":
		s.shutDown = true
		s.requests.Wait()
		s.builtIns.remove() // editors may end the process without waiting for it
		s.reply(id, nil, nil)
	case answerer == nil:
		refuse(jsonrpc2.CodeMethodNotFound, method+" is not supported")
	default:
		if err := withParams(params, func(p documentParams) error { return s.startQuery(id, p, answerer) }); err != nil {
			s.reply(id, nil, err)
		}
	}
}

func (s *server) startQuery(id jsonrpc2.ID, p documentParams, answerer func(*query) (json.RawMessage, error)) error {
	doc := s.state.document(p.Document.URI)
	if doc == nil {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: p.Document.URI + " is not open"}
	}
	ctx, cancel := context.WithCancel(s.ctx)
	q := &query{documentParams: p, mapper: newMapper(s, s.state.documents), ctx: ctx, doc: doc, run: s.checker.latest}
	s.mu.Lock()
	s.cancels[id] = cancel
	s.mu.Unlock()
	s.requests.Go(func() {
		var result json.RawMessage
		err := s.guard(func() (err error) { result, err = answerer(q); return err })
		s.cancel(id)
		s.reply(id, result, err)
	})
	return nil
}

func (s *server) cancel(id jsonrpc2.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.cancels[id]; cancel != nil {
		cancel()
		delete(s.cancels, id)
	}
}

func (s *server) reply(id jsonrpc2.ID, result json.RawMessage, err error) {
	if err == nil {
		s.sent(s.conn.Reply(s.ctx, id, result))
		return
	}
	refusal := &jsonrpc2.Error{Code: codeFailed, Message: err.Error()}
	if !errors.As(err, &refusal) && errors.Is(err, context.Canceled) {
		refusal.Code = codeCancelled
	}
	s.sent(s.conn.ReplyWithError(s.ctx, id, refusal))
}

// sent logs a failure to send, unless the editor has gone.
func (s *server) sent(err error) {
	if err != nil && !errors.Is(err, jsonrpc2.ErrClosed) {
		s.log.Print(err)
	}
}

// warn shows the user a problem that has no place in a document.
func (s *server) warn(format string, args ...any) {
	s.sent(s.conn.Notify(s.ctx, "window/showMessage", messageParams{2, "tblgo: " + fmt.Sprintf(format, args...)}))
}

// withParams decodes the parameters of a message for the function that takes them.
func withParams[P any](raw json.RawMessage, take func(P) error) error {
	var params P
	if err := json.Unmarshal(raw, &params); err != nil {
		return &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
	}
	return take(params)
}
