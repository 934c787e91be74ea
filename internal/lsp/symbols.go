package lsp

import (
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// statements returns the syntax of q's document alone, as far as it parses.
func (q *query) statements() []*syntax.Stmt {
	list, _ := syntax.Parse(q.doc.file, syntax.Config{Defines: q.defines()})
	return list
}

// defines returns the macros that q's document was last loaded with.
func (q *query) defines() []string {
	if a := q.server.checker.last.Load().of[q.doc.uri]; a != nil {
		return a.root.Defines
	}
	return nil
}

func (q *query) span(n syntax.Node) diag.Span { return q.doc.file.Span(n.Start, n.End) }

// symbols returns the outline of q's document. It needs no evaluation.
func (q *query) symbols() ([]documentSymbol, error) {
	return q.outline([]documentSymbol{}, q.statements()), nil
}

var symbolKinds = map[syntax.TokenKind]int{
	syntax.TokClass: symbolClass, syntax.TokMulticlass: symbolModule, syntax.TokDef: symbolConstant, syntax.TokDefm: symbolConstant,
	syntax.TokDefset: symbolArray, syntax.TokDefvar: symbolVariable, syntax.TokDeftype: symbolType,
}

// outline appends the symbols of some statements. What let, foreach and if govern stands in their place.
func (q *query) outline(symbols []documentSymbol, list []*syntax.Stmt) []documentSymbol {
	for _, s := range list {
		kind, declares := symbolKinds[s.Keyword]
		if !declares {
			symbols = q.outline(q.outline(symbols, s.Body), s.Else)
			continue
		}
		var parents []string
		for _, p := range s.Parents {
			parents = append(parents, q.span(p.Name()).Text())
		}
		name, detail := q.span(s.Name), strings.Join(parents, ", ")
		title := oneLine(name.Text())
		if title == "" {
			name = q.doc.file.Span(s.Start, s.Start+int32(len(s.Keyword.String())))
			title, detail = strings.TrimSuffix(name.Text()+" : "+detail, " : "), ""
		}
		symbols = append(symbols, documentSymbol{
			Name: title, Detail: detail, Kind: kind,
			Range: q.rangeOf(q.doc.file.Span(s.Start, s.End)), SelectionRange: q.rangeOf(name),
			Children: q.outline(q.fields(s.Items), s.Body),
		})
	}
	return symbols
}

func (q *query) fields(items []syntax.Node) []documentSymbol {
	var symbols []documentSymbol
	for _, item := range items {
		symbol := documentSymbol{Kind: symbolField}
		switch item.Kind {
		case syntax.Decl, syntax.FieldDecl:
			if typ := item.Type(); typ.Kind != syntax.Bad {
				symbol.Detail = oneLine(q.span(*typ).Text())
			}
		case syntax.Let:
			symbol.Detail = strings.TrimSpace("let " + item.Mode.String())
		case syntax.Defvar:
			symbol.Kind = symbolVariable
		default:
			continue
		}
		name := item.Name()
		symbol.Name, symbol.Range, symbol.SelectionRange = q.span(name).Text(), q.rangeOf(q.span(item)), q.rangeOf(q.span(name))
		symbols = append(symbols, symbol)
	}
	return symbols
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
