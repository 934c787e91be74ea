package lsp

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// maxRoots is how many roots one document is checked through.
const maxRoots = 4

// A rootFinder knows the roots of a workspace, as of one epoch of the state.
type rootFinder struct {
	common   Root   // the flags that every root gets
	declared []Root // by the settings and by go:generate lines

	inferred map[string]string // for a document, the outermost file that includes it
	includes string            // the lines of the open documents that this was inferred from
}

func newRootFinder(config Config, st state, scanner *generateScanner) *rootFinder {
	base := ""
	if len(st.folders) > 0 {
		base = st.folders[0]
	}
	f := &rootFinder{inferred: map[string]string{}}
	f.common = Root{IncludeDirs: st.settings.IncludeDirs, Defines: st.settings.Defines}.within(base).
		with(Root{IncludeDirs: config.IncludeDirs, Defines: config.Defines}.within(""))
	var found []Root
	for _, root := range st.settings.Roots {
		found = append(found, root.within(base))
	}
	for _, dir := range searched(st) {
		found = append(found, scanner.scan(dir)...)
	}
	seen := map[string]bool{}
	for _, root := range found {
		if !seen[root.key()] {
			seen[root.key()], f.declared = true, append(f.declared, root.with(f.common))
		}
	}
	return f
}

// searched returns the directories that may hold go:generate lines for the open
// documents: the workspace folders, and each document's Go module.
func searched(st state) []string {
	dirs := slices.Clone(st.folders)
	for _, doc := range st.documents {
		for dir, last := filepath.Dir(doc.file.Name), ""; dir != last; dir, last = filepath.Dir(dir), dir {
			if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
				if !slices.ContainsFunc(dirs, func(outer string) bool { return isWithin(dir, outer) }) {
					dirs = append(dirs, dir)
				}
				break
			}
		}
	}
	return dirs
}

func isWithin(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// distance counts the directories between a root and a document.
func distance(root Root, doc *document) int {
	rel, err := filepath.Rel(filepath.Dir(root.File), doc.file.Name)
	if err != nil {
		return len(root.File)
	}
	return strings.Count(rel, string(filepath.Separator))
}

// nearest returns the declared roots, those nearest to doc first.
func (f *rootFinder) nearest(doc *document) []Root {
	return slices.SortedStableFunc(slices.Values(f.declared), func(a, b Root) int {
		return cmp.Compare(distance(a, doc), distance(b, doc))
	})
}

// standalone returns file as a root that nobody declared. It borrows the include
// directories of a declared root beside it, so that a new file finds what its neighbours do.
func (f *rootFinder) standalone(file string) Root {
	for _, root := range f.declared {
		if filepath.Dir(root.File) == filepath.Dir(file) {
			return Root{File: file, IncludeDirs: root.IncludeDirs, Defines: f.common.Defines}
		}
	}
	return Root{File: file}.with(f.common)
}

// outermost follows includes backwards from doc, through the .td files of each
// file's directory and of the one above, and returns where that ends.
func (f *rootFinder) outermost(doc *document, st state) string {
	if now := includeLines(st.documents); now != f.includes {
		f.includes, f.inferred = now, map[string]string{}
	}
	if f.inferred[doc.real] == "" {
		chain, overlay := []string{doc.file.Name}, overlayOf(st, inputs{})
		for next := includer(chain, overlay); next != ""; next = includer(chain, overlay) {
			chain = append(chain, next)
		}
		f.inferred[doc.real] = chain[len(chain)-1]
	}
	return f.inferred[doc.real]
}

// includeLines returns a text that changes when an include of the documents may have.
func includeLines(documents []*document) string {
	var lines []string
	for _, doc := range documents {
		for line := range strings.Lines(doc.file.Text) {
			if strings.Contains(line, "include") {
				lines = append(lines, doc.uri+line)
			}
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

// includer returns a file that includes the last of chain and is not in it, or "".
func includer(chain []string, overlay map[string]string) string {
	target := chain[len(chain)-1]
	for _, dir := range []string{filepath.Dir(target), filepath.Dir(filepath.Dir(target))} {
		entries, _ := os.ReadDir(dir) // a directory that cannot be read holds no includer
		for _, entry := range entries {
			file := filepath.Join(dir, entry.Name())
			if filepath.Ext(file) != ".td" || slices.Contains(chain, file) {
				continue
			}
			text, ok := overlay[file]
			if !ok && stampOf(file).regular {
				data, _ := os.ReadFile(file)
				text = string(data)
			}
			if includes(file, text, target) {
				return file
			}
		}
	}
	return ""
}

// includes reports whether the text of file has an include that can mean target.
func includes(file, text, target string) bool {
	if !strings.Contains(text, filepath.Base(target)+`"`) {
		return false
	}
	source := diag.NewFile(file, text)
	tokens, errs := syntax.Tokens(source, nil)
	if len(errs) > 0 {
		return true // a comment that is being typed may hide it, and the load will tell
	}
	for i, t := range tokens {
		if i > 0 && t.Kind == syntax.TokString && tokens[i-1].Kind == syntax.TokInclude {
			name := filepath.FromSlash(syntax.StringValue(source.Text[t.Start:t.End]))
			if filepath.Join(filepath.Dir(file), name) == target || filepath.Base(name) != name && strings.HasSuffix(target, string(filepath.Separator)+name) {
				return true
			}
		}
	}
	return false
}
