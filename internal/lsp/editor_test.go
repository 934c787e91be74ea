package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

// An editor drives a server through the protocol. It writes its own JSON, and
// counts its own columns, so that it shares no mistake with the server.
type editor struct {
	t        *testing.T
	dir      string
	out      io.Writer
	answers  chan received
	offers   object            // the server's capabilities
	texts    map[string]string // of the open files, by name
	versions map[string]int

	mu        sync.Mutex
	published map[string]publishParams // by URI
	counts    []int                    // how many diagnostics each message held
	messages  []string
	requests  []received // the server's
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

// modern is the capabilities of an editor that can do all that the server asks about, but for watching files and versions in edits.
const modern = `{"textDocument": {
	"hover": {"contentFormat": ["markdown", "plaintext"]},
	"completion": {"completionItemKind": {"valueSet": [21]}},
	"documentSymbol": {"hierarchicalDocumentSymbolSupport": true, "symbolKind": {"valueSet": [26]}},
	"codeAction": {"codeActionLiteralSupport": {}, "isPreferredSupport": true},
	"publishDiagnostics": {"relatedInformation": true},
	"rename": {"prepareSupport": true}
}}`

// newEditor starts a server on a workspace that holds the files of an archive, in which $DIR stands for the workspace.
func newEditor(t *testing.T, archive string, options object) *editor {
	t.Helper()
	return newEditorWith(t, archive, options, modern)
}

func newEditorWith(t *testing.T, archive string, options object, capabilities string) *editor {
	t.Helper()
	serverIn, editorOut := io.Pipe()
	editorIn, serverOut := io.Pipe()
	e := &editor{
		t: t, dir: filepath.Join(t.TempDir(), "my tables é"), out: editorOut, answers: make(chan received, 1),
		texts: map[string]string{}, versions: map[string]int{}, published: map[string]publishParams{},
	}
	for _, f := range txtar.Parse([]byte(archive)).Files {
		e.save(f.Name, strings.ReplaceAll(string(f.Data), "$DIR", filepath.ToSlash(e.dir)))
	}
	ended := make(chan error, 1)
	go func() {
		ended <- Serve(context.Background(), serverIn, serverOut, Config{Roots: lastWordIsRoot, Log: failOnWrite{t}})
		serverOut.Close()
	}()
	go readMessages(t, editorIn, e.receive)
	params := object{"rootUri": uriOf(e.dir), "initializationOptions": options, "capabilities": json.RawMessage(capabilities)}
	e.offers = call[struct{ Capabilities object }](e, "initialize", params).Capabilities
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

// A received is a message from the server.
type received struct {
	ID, Params, Result json.RawMessage
	Method             string
	Error              *struct {
		Code    int
		Message string
	}
}

func readMessages(t *testing.T, in io.Reader, take func(received)) {
	reader := textproto.NewReader(bufio.NewReader(in))
	for {
		header, err := reader.ReadMIMEHeader()
		if errors.Is(err, io.EOF) {
			return
		}
		length, _ := strconv.Atoi(header.Get("Content-Length"))
		content := make([]byte, length)
		_, readErr := io.ReadFull(reader.R, content)
		var m received
		if err := errors.Join(err, readErr, json.Unmarshal(content, &m)); err != nil {
			t.Errorf("bad frame %q: %v", content, err)
			return
		}
		take(m)
	}
}

func frame(content string) string {
	return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(content), content)
}

func decoded[T any](t *testing.T, data json.RawMessage) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Error(err)
	}
	return value
}

func (e *editor) receive(m received) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch m.Method {
	case "":
		e.answers <- m
	case "window/showMessage":
		e.messages = append(e.messages, decoded[messageParams](e.t, m.Params).Message)
	case "textDocument/publishDiagnostics":
		params := decoded[publishParams](e.t, m.Params)
		e.published[params.URI], e.counts = params, append(e.counts, len(params.Diagnostics))
	default:
		e.requests = append(e.requests, m)
	}
}

func (e *editor) send(m object) {
	e.t.Helper()
	m["jsonrpc"] = "2.0"
	content, err := json.Marshal(m)
	if err == nil {
		_, err = io.WriteString(e.out, frame(string(content)))
	}
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) notify(method string, params object) {
	e.t.Helper()
	e.send(object{"method": method, "params": params})
}

func (e *editor) request(method string, params object) received {
	e.t.Helper()
	e.send(object{"id": 1, "method": method, "params": params})
	return <-e.answers
}

func call[T any](e *editor, method string, params object) T {
	e.t.Helper()
	m := e.request(method, params)
	if m.Error != nil {
		e.t.Fatalf("%s: %s", method, m.Error.Message)
	}
	return decoded[T](e.t, m.Result)
}

// respond waits for the server's next request, which must have the given method, and returns its parameters.
func (e *editor) respond(method, result string) json.RawMessage {
	e.t.Helper()
	var m received
	e.eventually(func() string {
		if len(e.requests) == 0 || e.requests[0].Method != method {
			return fmt.Sprintf("got the requests %+v, want %s", e.requests, method)
		}
		m, e.requests = e.requests[0], e.requests[1:]
		return ""
	})
	e.send(object{"id": m.ID, "result": json.RawMessage(result)})
	return m.Params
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

// applied returns text after edits, which are in order.
func applied(text string, edits []textEdit) string {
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
