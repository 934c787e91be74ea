package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse"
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

// A hit is a symbol that matches a search.
type hit struct {
	flatSymbol
	rank int
	made *tgparse.Record // if it is an evaluated def, whose Location is not worked out yet
}

func compareHits(a, b hit) int {
	return cmp.Or(a.rank-b.rank, len(a.Name)-len(b.Name), strings.Compare(a.Name, b.Name))
}

// bestHits holds the best maxSymbols hits so far, in order.
type bestHits []hit

// add keeps a symbol if it matches well enough. An evaluated def is left out if its name is there already.
func (best *bestHits) add(h hit, query string) {
	var ok bool
	h.rank, ok = match(h.Name, query)
	if !ok || len(*best) == maxSymbols && compareHits(h, (*best)[maxSymbols-1]) >= 0 {
		return
	}
	if i, known := slices.BinarySearchFunc(*best, h, compareHits); !known || h.made == nil {
		*best = slices.Insert(*best, i, h)[:min(len(*best)+1, maxSymbols)]
	}
}

// workspaceSymbols searches the names that are written in the workspace's files, and
// those that the roots of the open documents make, as with defm or in a loop.
func (q *query) workspaceSymbols() ([]flatSymbol, error) {
	var best bestHits
	for _, file := range q.server.files.recentSources(q.state) {
		if q.ctx.Err() != nil {
			return nil, q.ctx.Err()
		}
		for _, s := range q.server.files.symbols.of(file.path, documentAt(q.state.documents, file.real)) {
			best.add(hit{flatSymbol: s}, q.Query)
		}
	}
	for _, a := range q.recentResult().analyses {
		for r := range a.records.Defs() {
			if !r.Anonymous() {
				best.add(hit{flatSymbol: flatSymbol{Name: r.Name(), Kind: symbolConstant}, made: r}, q.Query)
			}
		}
	}
	list := []flatSymbol{}
	for _, h := range best {
		if h.made != nil {
			h.Location = q.location(outermostMaker(h.made))
		}
		list = append(list, h.flatSymbol)
	}
	return list, nil
}

// outermostMaker returns the place of the outermost statement that made r. That says more than the def in a multiclass.
func outermostMaker(r *tgparse.Record) diag.Span {
	if origin := r.Origin(); len(origin) > 0 {
		return origin[len(origin)-1].Span
	}
	return r.Span()
}
