package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// maxSymbols is how many symbols one search gives. The editor asks again as the query grows.
const maxSymbols = 200

// declared returns the classes, multiclasses, defs and global names that are written in a file.
func (m *mapper) declared(file *diag.File) []flatSymbol {
	var list []flatSymbol
	statements, _ := syntax.Parse(file, syntax.Config{})
	o := outliner{mapper: m, source: file, kinds: m.server.client.Workspace.Symbol.SymbolKind, namesOnly: true}
	walkSymbols(o.outline(nil, statements), nil, func(s documentSymbol, container *documentSymbol) {
		list = append(list, flatten(s, container, location{m.file(file).uri, s.SelectionRange}))
	})
	return list
}

// workspaceSymbols searches the names that are written in the workspace's files, and
// those that the roots of the open documents make, as with defm or in a loop.
func (q *query) workspaceSymbols() ([]flatSymbol, error) {
	type hit struct {
		flatSymbol
		rank int
		made diag.Span // of a def that was evaluated, whose Location is not worked out yet
	}
	var hits []hit
	written := map[string]bool{}
	for _, path := range sourcesOf(q.state) {
		if q.ctx.Err() != nil {
			return nil, q.ctx.Err()
		}
		for _, s := range q.server.files.symbols.of(path, documentAt(q.state.documents, paths.Real(path))) {
			if rank, ok := match(s.Name, q.Query); ok {
				hits, written[s.Name] = append(hits, hit{flatSymbol: s, rank: rank}), true
			}
		}
	}
	for _, a := range q.recentResult().analyses {
		for r := range a.records.Defs() {
			if rank, ok := match(r.Name(), q.Query); ok && !r.Anonymous() && !written[r.Name()] {
				made := r.Span()
				if origin := r.Origin(); len(origin) > 0 { // the outermost defm says more than the def in a multiclass
					made = origin[len(origin)-1].Span
				}
				hits, written[r.Name()] = append(hits, hit{flatSymbol{Name: r.Name(), Kind: symbolConstant}, rank, made}), true
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int {
		return cmp.Or(a.rank-b.rank, len(a.Name)-len(b.Name), strings.Compare(a.Name, b.Name))
	})
	list := []flatSymbol{}
	for _, h := range hits[:min(len(hits), maxSymbols)] {
		if h.made.IsValid() {
			h.Location = q.location(h.made)
		}
		list = append(list, h.flatSymbol)
	}
	return list, nil
}
