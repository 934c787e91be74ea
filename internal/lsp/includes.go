package lsp

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse"
)

// An includeGraph tells which files a root may include, far sooner than evaluating it would.
// It is for one goroutine, and takes the disk to stay as it is.
type includeGraph struct {
	server    *server
	documents []*document
	seen      []string                   // the includes of the documents, as reaches has them
	reaches   map[string]map[string]bool // by root key
	realPaths map[string]string          // "" for a path without a file
}

// see tells g of the documents as they are now.
func (g *includeGraph) see(documents []*document) {
	var now []string
	for _, doc := range documents {
		now = append(now, doc.real+strings.Join(g.server.files.includes.of(doc.real, doc), ""))
	}
	slices.Sort(now)
	g.documents = documents
	if g.reaches == nil || !slices.Equal(now, g.seen) {
		g.seen, g.reaches, g.realPaths = now, map[string]map[string]bool{}, map[string]string{}
	}
}

// realPath returns the path without links of a file or document, or "" if there is none.
func (g *includeGraph) realPath(path string) string {
	resolved, known := g.realPaths[path]
	if !known {
		if stampOf(path).regular || slices.ContainsFunc(g.documents, func(d *document) bool { return d.file.Name == path }) {
			resolved = paths.Real(path)
		}
		g.realPaths[path] = resolved
	}
	return resolved
}

// reach returns the real paths of a root and of all that it includes, whichever macros are defined.
// It loads the root with each file cut down to its includes, so that files are found as in any load.
func (g *includeGraph) reach(root Root) map[string]bool {
	key := root.key()
	if g.reaches[key] != nil {
		return g.reaches[key]
	}
	reached := map[string]bool{}
	onlyIncludes := func(path string) (string, error) {
		resolved := g.realPath(path)
		if resolved == "" {
			return "", fs.ErrNotExist
		} else if reached[resolved] {
			return "", nil
		}
		reached[resolved] = true
		var text strings.Builder
		fmt.Fprintf(&text, "#ifndef READ%d\n#define READ%[1]d\n", len(reached))
		for _, literal := range g.includesOf(path) {
			fmt.Fprintln(&text, "include", literal)
		}
		return text.String() + "#endif\n", nil
	}
	// What is missing is not reached, and the real load says so.
	options := tgparse.Options{IncludeDirs: root.IncludeDirs, ReadFile: onlyIncludes}
	_, _ = tgparse.Load(context.Background(), root.File, options)
	g.reaches[key] = reached
	return reached
}

// includesOf returns the strings of the includes in the file at path.
func (g *includeGraph) includesOf(path string) []string {
	resolved := g.realPath(path)
	return g.server.files.includes.of(resolved, documentAt(g.documents, resolved))
}
