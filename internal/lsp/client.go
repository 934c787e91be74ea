package lsp

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A client is what an editor declares that it can do. The names are the protocol's.
type client struct {
	Workspace struct {
		ApplyEdit, Configuration bool
		DidChangeWatchedFiles    struct{ DynamicRegistration bool }
		WorkspaceEdit            struct{ DocumentChanges bool }
		Symbol                   struct{ SymbolKind kindSet }
	}
	TextDocument struct {
		Hover              struct{ ContentFormat []string }
		Completion         struct{ CompletionItemKind kindSet }
		PublishDiagnostics struct{ RelatedInformation bool }
		Rename             struct{ PrepareSupport bool }
		DocumentSymbol     struct {
			HierarchicalDocumentSymbolSupport bool
			SymbolKind                        kindSet
		}
		CodeAction struct {
			CodeActionLiteralSupport *struct{}
			IsPreferredSupport       bool
		}
	}
}

// A kindSet is the kinds of symbol, or of completion, that an editor knows.
type kindSet struct{ ValueSet []int }

// or returns kind if the editor knows it, and otherwise older, which must be one that every editor knows.
func (s kindSet) or(kind, older int) int {
	const lastOfFirstVersion = 18
	if kind <= lastOfFirstVersion || slices.Contains(s.ValueSet, kind) {
		return kind
	}
	return older
}

// wantsMarkdown goes by the editor's first choice.
func (c *client) wantsMarkdown() bool {
	formats := c.TextDocument.Hover.ContentFormat
	return len(formats) > 0 && formats[0] == "markdown"
}

func (c *client) hasCodeActions() bool {
	return c.TextDocument.CodeAction.CodeActionLiteralSupport != nil
}

// initializeResult tells the editor what the server offers it.
func (c *client) initializeResult() json.RawMessage {
	rename, actions := `true`, `false`
	if c.TextDocument.Rename.PrepareSupport {
		rename = `{"prepareProvider": true}`
	}
	if c.hasCodeActions() {
		actions = `{"codeActionKinds": ["` + quickFix + `"]}`
	} else if c.Workspace.ApplyEdit {
		actions = `true, "executeCommandProvider": {"commands": ["` + applyEditCommand + `"]}`
	}
	return fmt.Appendf(nil, `{
		"serverInfo": {"name": "tblgo"},
		"capabilities": {
			"positionEncoding": "utf-16",
			"textDocumentSync": {"openClose": true, "change": 2, "save": {}},
			"hoverProvider": true,
			"definitionProvider": true,
			"referencesProvider": true,
			"completionProvider": {"triggerCharacters": [".", "!"]},
			"documentSymbolProvider": true,
			"workspaceSymbolProvider": true,
			"documentFormattingProvider": true,
			"renameProvider": %s,
			"codeActionProvider": %s,
			"workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
		}
	}`, rename, actions)
}

// workspaceEdit returns edits by URI in the editor's form. With versions, it can tell that a text has changed since.
func (q *query) workspaceEdit(changes map[string][]textEdit) workspaceEdit {
	if !q.server.client.Workspace.WorkspaceEdit.DocumentChanges {
		return workspaceEdit{Changes: changes}
	}
	var edit workspaceEdit
	for _, uri := range slices.Sorted(maps.Keys(changes)) {
		target := versionedResource{URI: uri}
		if doc := q.state.document(uri); doc != nil {
			target.Version = doc.version
		}
		edit.DocumentChanges = append(edit.DocumentChanges, documentEdit{target, changes[uri]})
	}
	return edit
}

// processPoll is how often the server looks whether the editor is still there.
var processPoll = 2 * time.Second

// watchProcess stops the server when a process ends. One that cannot be seen
// from the start, as from within a container, is not watched.
func (s *server) watchProcess(id int) {
	if id <= 0 {
		return
	}
	process, err := os.FindProcess(id)
	gone := func() bool { return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if err != nil || gone() {
		return
	}
	if runtime.GOOS == "windows" { // which has no signal 0, but lets one wait for any process
		gone = func() bool { _, err := process.Wait(); return err == nil }
	}
	ticks := time.Tick(processPoll)
	go func() {
		for !gone() {
			select {
			case <-s.ctx.Done():
				return
			case <-ticks:
			}
		}
		s.stop(errEditorGone)
	}()
}
