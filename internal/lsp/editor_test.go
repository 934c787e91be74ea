package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/sourcegraph/jsonrpc2"
	"golang.org/x/tools/txtar"
)

// An editor drives a server through the protocol. It writes its own JSON, and
// counts its own columns, so that it shares no mistake with the server.
type editor struct {
	t        *testing.T
	dir      string
	conn     *jsonrpc2.Conn
	texts    map[string]string // of the open files, by name
	versions map[string]int

	mu        sync.Mutex
	published map[string]publishParams // by URI
	counts    []int                    // how many diagnostics each message held
	messages  []string
}

type object = map[string]any

// lastWordIsRoot stands in for the command line's parser: gen [-IDIR | -DNAME]... FILE.
func lastWordIsRoot(args []string) []Root {
	root := Root{File: args[len(args)-1]}
	for _, arg := range args {
		if dir, ok := strings.CutPrefix(arg, "-I"); ok {
			root.IncludeDirs = append(root.IncludeDirs, dir)
		} else if name, ok := strings.CutPrefix(arg, "-D"); ok {
			root.Defines = append(root.Defines, name)
		}
	}
	return []Root{root}
}

// failOnWrite is the server's log, which stays empty unless it has a fault.
type failOnWrite struct{ t *testing.T }

func (w failOnWrite) Write(p []byte) (int, error) {
	w.t.Errorf("the server logged: %s", p)
	return len(p), nil
}

// newEditor starts a server on a workspace that holds the files of an archive.
func newEditor(t *testing.T, archive string, options object) *editor {
	t.Helper()
	e := &editor{
		t: t, dir: filepath.Join(t.TempDir(), "my tables é"),
		texts: map[string]string{}, versions: map[string]int{}, published: map[string]publishParams{},
	}
	for _, f := range txtar.Parse([]byte(archive)).Files {
		e.save(f.Name, string(f.Data))
	}
	serverIn, editorOut := io.Pipe()
	editorIn, serverOut := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- Serve(context.Background(), serverIn, serverOut, Config{Roots: lastWordIsRoot, Log: failOnWrite{t}})
		serverOut.Close()
	}()
	e.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(pipes{editorIn, editorOut}, jsonrpc2.VSCodeObjectCodec{}), e)
	call[object](e, "initialize", object{"rootUri": uriOf(e.dir), "initializationOptions": options})
	e.notify("initialized", object{})
	t.Cleanup(func() {
		call[object](e, "shutdown", nil)
		e.notify("exit", nil)
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return e
}

func (e *editor) Handle(_ context.Context, _ *jsonrpc2.Conn, req *jsonrpc2.Request) {
	e.mu.Lock()
	defer e.mu.Unlock()
	var params struct {
		publishParams
		Message string
	}
	if err := json.Unmarshal(*req.Params, &params); err != nil {
		e.t.Error(err)
	}
	if req.Method == "window/showMessage" {
		e.messages = append(e.messages, params.Message)
	} else {
		e.published[params.URI] = params.publishParams
		e.counts = append(e.counts, len(params.Diagnostics))
	}
}

func call[T any](e *editor, method string, params object) (result T) {
	e.t.Helper()
	if err := e.conn.Call(context.Background(), method, params, &result); err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
	return result
}

func (e *editor) notify(method string, params object) {
	e.t.Helper()
	if err := e.conn.Notify(context.Background(), method, params); err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) uri(name string) string { return uriOf(filepath.Join(e.dir, name)) }

func (e *editor) save(name, text string) {
	e.t.Helper()
	path := filepath.Join(e.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) open(name string) {
	e.t.Helper()
	text, err := os.ReadFile(filepath.Join(e.dir, name))
	if err != nil {
		e.t.Fatal(err)
	}
	e.texts[name] = string(text)
	e.versions[name]++
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(name), "version": e.versions[name], "text": string(text)}})
}

func (e *editor) close(name string) {
	delete(e.texts, name)
	e.notify("textDocument/didClose", e.about(name))
}

func (e *editor) about(name string) object {
	return object{"textDocument": object{"uri": e.uri(name)}}
}

func (e *editor) change(name, text string, change object) {
	e.texts[name] = text
	e.versions[name]++
	e.notify("textDocument/didChange", object{
		"textDocument": object{"uri": e.uri(name), "version": e.versions[name]}, "contentChanges": []object{change},
	})
}

// set sends a whole new text.
func (e *editor) set(name, text string) { e.change(name, text, object{"text": text}) }

// replace sends an edit of the first place that holds old.
func (e *editor) replace(name, old, text string) {
	e.t.Helper()
	e.change(name, strings.Replace(e.texts[name], old, text, 1), object{
		"text": text, "range": object{"start": e.find(name, "|"+old), "end": e.find(name, old+"|")},
	})
}

// find returns the place of the bar in pattern, which the file holds without it.
func (e *editor) find(name, pattern string) object {
	e.t.Helper()
	start := strings.Index(e.texts[name], strings.Replace(pattern, "|", "", 1))
	if start < 0 {
		e.t.Fatalf("%s does not hold %q", name, pattern)
	}
	lines := strings.Split(e.texts[name][:start+strings.Index(pattern, "|")], "\n")
	return object{"line": len(lines) - 1, "character": len(utf16.Encode([]rune(lines[len(lines)-1])))}
}

func (e *editor) at(name, pattern string) object {
	e.t.Helper()
	params := e.about(name)
	params["position"] = e.find(name, pattern)
	params["range"] = object{"start": params["position"], "end": params["position"]}
	return params
}

// applied returns the text of an open file after edits, which are in order.
func (e *editor) applied(name string, edits []textEdit) string {
	text := e.texts[name]
	offset := func(p position) int {
		lines := strings.SplitAfter(text, "\n")
		return len(strings.Join(lines[:p.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[p.Line]))[:p.Character])))
	}
	for _, edit := range slices.Backward(edits) {
		text = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
	}
	return text
}

// place writes a location as NAME:LINE:FROM-TO, counting from 0.
func (e *editor) place(l location) string {
	return fmt.Sprintf("%s:%d:%d-%d", strings.TrimPrefix(l.URI, uriOf(e.dir)+"/"), l.Range.Start.Line, l.Range.Start.Character, l.Range.End.Character)
}

// wantDiagnostics waits until the workspace's diagnostics are those given, each
// as its place and code, and those of open files are for their last version.
func (e *editor) wantDiagnostics(want ...string) {
	e.t.Helper()
	e.eventually(func() string {
		var got []string
		for name := range e.texts {
			if v := e.published[e.uri(name)].Version; v == nil || *v != e.versions[name] {
				return "nothing was published for the last version of " + name
			}
		}
		for uri, p := range e.published {
			for _, d := range p.Diagnostics {
				got = append(got, e.place(location{uri, d.Range})+" "+d.Code)
			}
		}
		slices.Sort(got)
		return cmp.Diff(want, got)
	})
}

// eventually waits until complaint, which may read what the server sent, has none.
func (e *editor) eventually(complaint func() string) {
	e.t.Helper()
	for start := time.Now(); ; time.Sleep(time.Millisecond) {
		e.mu.Lock()
		text := complaint()
		e.mu.Unlock()
		if text == "" {
			return
		} else if time.Since(start) > 10*time.Second {
			e.t.Fatalf("(-want +got)\n%s", text)
		}
	}
}
