package lsp

import (
	"encoding/json"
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

// documentSymbols returns the outline of q's document, as a tree or as a list. It needs no evaluation.
func (q *query) documentSymbols() (json.RawMessage, error) {
	kinds := q.server.client.TextDocument.DocumentSymbol.SymbolKind
	tree := outliner{mapper: q.mapper, source: q.doc.file, kinds: kinds}.outline([]documentSymbol{}, q.statements())
	if q.server.client.TextDocument.DocumentSymbol.HierarchicalDocumentSymbolSupport {
		return encode(tree), nil
	}
	list := []flatSymbol{}
	walkSymbols(tree, nil, func(s documentSymbol, container *documentSymbol) {
		list = append(list, flatten(s, container, location{q.doc.uri, s.Range}))
	})
	return encode(list), nil
}

func walkSymbols(tree []documentSymbol, container *documentSymbol, visit func(documentSymbol, *documentSymbol)) {
	for _, s := range tree {
		visit(s, container)
		walkSymbols(s.Children, &s, visit)
	}
}

func flatten(s documentSymbol, container *documentSymbol, at location) flatSymbol {
	flat := flatSymbol{Name: s.Name, Kind: s.Kind, Location: at}
	if container != nil {
		flat.Container = container.Name
	}
	return flat
}

// An outliner lists the symbols of one file.
type outliner struct {
	*mapper
	source    *diag.File
	kinds     kindSet
	namesOnly bool // leave out fields, and defs without a name
}

func (o outliner) span(n syntax.Node) diag.Span { return o.source.Span(n.Start, n.End) }

var symbolKinds = map[syntax.TokenKind]int{
	syntax.TokClass: symbolClass, syntax.TokMulticlass: symbolModule,
	syntax.TokDef: symbolConstant, syntax.TokDefm: symbolConstant,
	syntax.TokDefset: symbolArray, syntax.TokDefvar: symbolVariable, syntax.TokDeftype: symbolType,
}

// outline appends the symbols of some statements. What let, foreach and if govern stands in their place.
func (o outliner) outline(symbols []documentSymbol, list []*syntax.Stmt) []documentSymbol {
	for _, s := range list {
		kind, declares := symbolKinds[s.Keyword]
		if !declares || o.namesOnly && s.Name.Kind == syntax.Missing {
			symbols = o.outline(o.outline(symbols, s.Body), s.Else)
			continue
		}
		var parents []string
		for _, p := range s.Parents {
			parents = append(parents, o.span(p.Name()).Text())
		}
		name, detail := o.span(s.Name), strings.Join(parents, ", ")
		title := oneLine(name.Text())
		if title == "" {
			name = o.source.Span(s.Start, s.Start+int32(len(s.Keyword.String())))
			title, detail = strings.TrimSuffix(name.Text()+" : "+detail, " : "), ""
		}
		symbols = append(symbols, documentSymbol{
			Name: title, Detail: detail, Kind: o.kinds.or(kind, symbolClass),
			Range: o.rangeOf(o.source.Span(s.Start, s.End)), SelectionRange: o.rangeOf(name),
			Children: o.outline(o.fields(s.Items), s.Body),
		})
	}
	return symbols
}

func (o outliner) fields(items []syntax.Node) []documentSymbol {
	if o.namesOnly {
		return nil
	}
	var symbols []documentSymbol
	for _, item := range items {
		symbol := documentSymbol{Kind: symbolField}
		switch item.Kind {
		case syntax.Decl, syntax.FieldDecl:
			if typ := item.Type(); typ.Kind != syntax.Bad {
				symbol.Detail = oneLine(o.span(*typ).Text())
			}
		case syntax.Let:
			symbol.Detail = strings.TrimSpace("let " + item.Mode.String())
		case syntax.Defvar:
			symbol.Kind = symbolVariable
		default:
			continue
		}
		name := item.Name()
		symbol.Name = o.span(name).Text()
		symbol.Range, symbol.SelectionRange = o.rangeOf(o.span(item)), o.rangeOf(o.span(name))
		symbols = append(symbols, symbol)
	}
	return symbols
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
