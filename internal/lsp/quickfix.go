package lsp

import (
	"encoding/json"
	"slices"
)

const (
	quickFix         = "quickfix"
	applyEditCommand = "tblgo.applyEdit"
)

// quickFixes offers the suggestions on the lines of q's range, as code actions or else as commands.
func (q *query) quickFixes() (json.RawMessage, error) {
	actions, err := q.suggestions()
	if q.server.client.hasCodeActions() {
		return encode(actions), err
	}
	commands := []command{}
	for _, action := range actions {
		if q.server.client.Workspace.ApplyEdit {
			commands = append(commands, command{action.Title, applyEditCommand, []workspaceEdit{action.Edit}})
		}
	}
	return encode(commands), err
}

func (q *query) suggestions() ([]codeAction, error) {
	actions := []codeAction{}
	if only := q.Context.Only; len(only) > 0 && !slices.Contains(only, quickFix) && !slices.Contains(only, "") {
		return actions, nil
	}
	res, err := q.result()
	if err != nil {
		return nil, err
	}
	offered := map[textEdit]bool{}
	for _, a := range res.analyses {
		for _, d := range a.diagnostics {
			if d.Suggestion == "" || !a.holds(q.doc, d.Span) {
				continue
			}
			edit := textEdit{q.rangeOf(d.Span), d.Suggestion}
			if offered[edit] || edit.Range.End.Line < q.Range.Start.Line || edit.Range.Start.Line > q.Range.End.Line {
				continue
			}
			action := codeAction{
				Title: "Change to '" + d.Suggestion + "'", Kind: quickFix, Diagnostics: []diagnostic{q.diagnostic(d)},
				IsPreferred: q.server.client.TextDocument.CodeAction.IsPreferredSupport,
				Edit:        q.workspaceEdit(map[string][]textEdit{q.doc.uri: {edit}}),
			}
			if d.Span.Start == d.Span.End {
				action.Title = "Insert '" + d.Suggestion + "'"
			}
			offered[edit], actions = true, append(actions, action)
		}
	}
	return actions, nil
}

// execute has the editor apply the edit of a command, and answers the request when it has.
func (s *server) execute(id json.RawMessage, c command) error {
	if c.Command != applyEditCommand || len(c.Arguments) != 1 {
		return &rpcError{codeInvalidParams, "the one command is " + applyEditCommand + ", with one edit"}
	}
	s.ask("workspace/applyEdit", encode(applyEditParams{c.Arguments[0]}), func(message) { s.reply(id, null, nil) })
	return nil
}
