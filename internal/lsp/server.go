// Package lsp is the language server for TableGen files.
//
// Messages are handled in order. A notification changes the state, which is the
// open documents and the settings, and starts a run that supersedes the one
// before (run.go). A run finds the roots of each open document (roots.go), loads
// those whose files changed (analysis.go), and publishes the diagnostics.
// Each query gets a goroutine, and most wait for the run to end (query.go).
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"strconv"
	"sync"
)

// Config is what the command line gives the server.
type Config struct {
	IncludeDirs, Defines []string // for every root
	CompileCommands      []string // files that CMake wrote
	EditorProcess        int      // if it is not 0, the server ends when that process does
	// Roots returns the roots that tblgo reads when it is given args.
	Roots func(args []string) []Root
	Log   io.Writer
}

type server struct {
	Config
	ctx      context.Context
	stop     context.CancelCauseFunc
	out      frameWriter
	log      *log.Logger
	client   client // set by initialize, before any other goroutine reads it
	builtIns builtIns
	files    *files
	checker  *checker
	queries  sync.WaitGroup // those that have no answer yet

	// Only the goroutine that handles messages uses these.
	initialized, shutDown bool
	state                 state
	asked                 int                      // how many requests the server has sent
	awaited               map[string]func(message) // what to do with each response, by ID

	mu      sync.Mutex
	cancels map[string]context.CancelFunc // of the queries, by ID
}

// The reasons for the server to end.
var (
	errExit       = errors.New("the editor sent exit")
	errEarlyExit  = errors.New("the editor sent exit before shutdown")
	errEditorGone = errors.New("the editor's process has ended")
)

// Serve talks to one editor, until that asks it to exit, closes in, or ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	s := &server{
		Config: config, out: frameWriter{out: out}, log: log.New(config.Log, "tblgo lsp: ", 0),
		awaited: map[string]func(message){}, cancels: map[string]context.CancelFunc{},
	}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	s.files, s.checker = newFiles(s), newChecker(s)
	s.watchProcess(config.EditorProcess)
	s.stop(s.handleAll(in))
	s.queries.Wait()
	s.checker.wait()
	s.builtIns.remove()
	if cause := context.Cause(s.ctx); !errors.Is(cause, errExit) && !errors.Is(cause, io.EOF) {
		return cause
	}
	return nil
}

// handleAll handles messages until the input ends, which is its error, or the server is stopped.
func (s *server) handleAll(in io.Reader) error {
	type frame struct {
		content []byte
		err     error
	}
	frames, reader := make(chan frame, 1), bufio.NewReader(in)
	for s.ctx.Err() == nil {
		go func() { // a read cannot be interrupted
			content, err := readFrame(reader)
			frames <- frame{content, err}
		}()
		select {
		case <-s.ctx.Done():
		case f := <-frames:
			if f.err != nil {
				s.queries.Wait() // their answers may still be read
				return fmt.Errorf("the input is not the language server protocol: %w", f.err)
			}
			s.handle(f.content)
		}
	}
	return nil
}

func (s *server) handle(content []byte) {
	switch m, refusal := decodeMessage(content); {
	case refusal != nil:
		s.reply(m.ID, nil, refusal)
	case m.isResponse():
		if then := s.awaited[string(m.ID)]; then != nil {
			delete(s.awaited, string(m.ID))
			then(m)
		}
	case m.ID != nil:
		if err := s.guard(func() error { return s.request(m) }); err != nil {
			s.reply(m.ID, nil, err)
		}
	default:
		if err := s.guard(func() error { return s.notification(m.Method, m.Params) }); err != nil {
			s.log.Printf("%s: %v", m.Method, err)
		}
	}
}

// guard turns a panic into an error, so that one fault does not end the server.
func (s *server) guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Printf("panic: %v\n%s", cause, debug.Stack())
			err = &rpcError{codeInternalError, fmt.Sprintf("internal error: %v", cause)}
		}
	}()
	return work()
}

// request sees to it that a request is answered, or else returns the error to answer it with.
func (s *server) request(m message) error {
	switch answerer := answererOf(m.Method); {
	case m.Method == "initialize" && !s.initialized:
		if err := withParams(m.Params, s.initialize); err != nil {
			return err
		}
		s.reply(m.ID, s.client.initializeResult(), nil)
	case !s.initialized:
		return &rpcError{codeNotInitialized, "the first request must be initialize"}
	case s.shutDown, m.Method == "initialize":
		return &rpcError{codeInvalidRequest, "it is too late for " + m.Method}
	case m.Method == "shutdown":
		s.shutDown = true
		s.queries.Wait()
		s.builtIns.remove() // editors may end the process without waiting for it
		s.reply(m.ID, null, nil)
	case m.Method == "workspace/executeCommand":
		return withParams(m.Params, func(p command) error { return s.execute(m.ID, p) })
	case answerer == nil:
		return &rpcError{codeMethodNotFound, m.Method + " is not supported"}
	default:
		return withParams(m.Params, func(p queryParams) error { return s.startQuery(m, p, answerer) })
	}
	return nil
}

func (s *server) reply(id, result json.RawMessage, err error) {
	if err == nil {
		s.out.send(message{ID: id, Result: result})
		return
	}
	refusal := &rpcError{codeFailed, err.Error()}
	if !errors.As(err, &refusal) && errors.Is(err, context.Canceled) {
		refusal.Code = codeCancelled
	}
	s.out.send(message{ID: id, Error: refusal})
}

func (s *server) notify(method string, params json.RawMessage) {
	s.out.send(message{Method: method, Params: params})
}

// ask sends the editor a request. then, unless it is nil, gets the response in its turn among the editor's messages.
func (s *server) ask(method string, params json.RawMessage, then func(response message)) {
	s.asked++
	id := strconv.Itoa(s.asked)
	s.awaited[id] = then
	s.out.send(message{ID: json.RawMessage(id), Method: method, Params: params})
}

// warn shows the user a problem that has no place in a document.
func (s *server) warn(format string, args ...any) {
	s.notify("window/showMessage", encode(messageParams{2, "tblgo: " + fmt.Sprintf(format, args...)}))
}

// withParams decodes the parameters of a message for the function that takes them.
func withParams[P any](raw json.RawMessage, take func(P) error) error {
	var params P
	if err := json.Unmarshal(raw, &params); err != nil && raw != nil {
		return &rpcError{codeInvalidParams, err.Error()}
	}
	return take(params)
}
