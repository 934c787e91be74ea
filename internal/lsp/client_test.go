package lsp

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sample = `
-- a.td --
// Has <signs>.
class Base { int Size = 1; }
deftype Number = int;
def One : Base;
def One;
def Two : Bsae { Base Other = One; }
`

func TestEditorThatDeclaresNothing(t *testing.T) {
	t.Parallel()
	e := newEditorWith(t, sample, nil, `{}`)
	e.open("a.td")
	if e.offers["renameProvider"] != true || e.offers["codeActionProvider"] != false {
		t.Errorf("got the capabilities %v", e.offers)
	}
	want := markup{"plaintext", "Has <signs>.\n\nclass Base {\n  int Size = 1;\n}"}
	if got := call[hoverResult](e, "textDocument/hover", e.at("a.td", "class B|ase")).Contents; got != want {
		t.Errorf("got the hover %q", got)
	}
	var symbols []string
	for _, s := range call[[]flatSymbol](e, "textDocument/documentSymbol", e.about("a.td"))[:3] {
		symbols = append(symbols, fmt.Sprint(s.Container, ".", s.Name, " ", s.Kind, " ", e.place(s.Location)))
	}
	if diff := cmp.Diff([]string{".Base 5 a.td:1:0-28", "Base.Size 8 a.td:1:13-25", ".Number 5 a.td:2:0-21"}, symbols); diff != "" {
		t.Error(diff)
	}
	items := call[completionList](e, "textDocument/completion", e.at("a.td", "= On|e")).Items
	if len(items) == 0 || slices.ContainsFunc(items, func(item completionItem) bool { return item.Kind > 18 }) {
		t.Errorf("got the completions %+v", items)
	}
	if got := call[[]object](e, "textDocument/codeAction", e.at("a.td", "Bs|ae")); len(got) > 0 {
		t.Errorf("got the actions %v, which this editor cannot apply", got)
	}
	e.eventually(func() string {
		if d := e.published[e.uri("a.td")].Diagnostics[0]; d.Related != nil || !strings.Contains(d.Message, "\na.td:4: ") {
			return fmt.Sprintf("the note is not in the message of %+v", d)
		}
		return ""
	})
}

func TestQuickFixAsCommand(t *testing.T) {
	t.Parallel()
	e := newEditorWith(t, sample, nil, `{"workspace": {"applyEdit": true, "workspaceEdit": {"documentChanges": true}}}`)
	e.open("a.td")
	commands := call[[]object](e, "textDocument/codeAction", e.at("a.td", "Bs|ae"))
	if len(commands) != 1 || e.offers["codeActionProvider"] != true || !strings.Contains(fmt.Sprint(e.offers["executeCommandProvider"]), fmt.Sprint(commands[0]["command"])) {
		t.Fatalf("got the commands %v and the capabilities %v", commands, e.offers)
	}
	e.send(object{"id": 1, "method": "workspace/executeCommand", "params": commands[0]})
	changes := decoded[applyEditParams](t, e.respond("workspace/applyEdit", `{"applied": true}`)).Edit.DocumentChanges
	if answer := <-e.answers; answer.Error != nil || len(changes) != 1 || *changes[0].Document.Version != 1 {
		t.Fatalf("got the answer %+v after the changes %+v", answer, changes)
	}
	if got := applied(e.texts["a.td"], changes[0].Edits); !strings.Contains(got, "def Two : Base {") {
		t.Errorf("got %q", got)
	}
}

func TestSettingsAreAskedFor(t *testing.T) {
	t.Parallel()
	e := newEditorWith(t, "-- a.td --\n#ifndef ON\ndef A : Gone;\n#endif\n", object{"defines": []string{"ON"}},
		`{"workspace": {"configuration": true, "didChangeWatchedFiles": {"dynamicRegistration": true}}}`)
	if watchers := e.respond("client/registerCapability", "null"); !strings.Contains(string(watchers), compileCommandsName) {
		t.Errorf("got the watchers %s", watchers)
	}
	e.respond("workspace/configuration", "[null]")
	e.open("a.td")
	e.wantDiagnostics()
	e.notify("workspace/didChangeConfiguration", object{"settings": nil})
	e.respond("workspace/configuration", `[{"defines": []}]`)
	e.wantDiagnostics("a.td:1:8-12 unknown-class")
}

func TestQueriesAboutFilesThatAreNotOpen(t *testing.T) {
	t.Parallel()
	e := newEditor(t, gpus, nil)
	for range 2 {
		for name, want := range map[string]string{parts: "lib/gpu.td:2:6-9", "lib/gpu.td": "lib/gpu.td:2:6-9"} {
			params := e.about(name)
			params["position"] = object{"line": 2, "character": map[string]int{parts: 11, "lib/gpu.td": 7}[name]}
			if got := call[[]location](e, "textDocument/definition", params); len(got) != 1 || e.place(got[0]) != want {
				t.Errorf("%s: got %+v, want %s", name, got, want)
			}
		}
	}
	e.save(parts, "def Changed;")
	if got := call[json.RawMessage](e, "textDocument/documentSymbol", e.about(parts)); !strings.Contains(string(got), "Changed") {
		t.Errorf("got %s", got)
	}
}
