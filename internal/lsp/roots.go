package lsp

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/paths"
)

// maxRoots is how many declared roots one document is checked through.
const maxRoots = 4

// A rootFinder knows the roots of a workspace, as of one epoch of the state. It is for one goroutine.
type rootFinder struct {
	common   Root   // the flags that every root gets
	declared []Root // by the settings and by go:generate lines
	built    []Root // by CMake
	graph    includeGraph
}

func newRootFinder(s *server, st state) *rootFinder {
	base := ""
	if len(st.folders) > 0 {
		base = st.folders[0]
	}
	f := &rootFinder{graph: includeGraph{server: s}}
	f.graph.see(st.documents)
	f.common = Root{IncludeDirs: st.settings.IncludeDirs, Defines: st.settings.Defines}.within(base).
		with(Root{IncludeDirs: s.IncludeDirs, Defines: s.Defines}.within(""))
	seen := map[string]bool{}
	add := func(to *[]Root, roots ...Root) {
		for _, root := range roots {
			if !seen[root.key()] {
				seen[root.key()], *to = true, append(*to, root.with(f.common))
			}
		}
	}
	for _, root := range st.settings.Roots {
		add(&f.declared, root.within(base))
	}
	for _, dir := range searched(st) {
		// A CMake project is large, and searching it at each save would be felt.
		if isModule(dir) || len(buildsIn(dir, 2)) == 0 {
			for file := range filesBelow(dir, ".go") {
				add(&f.declared, s.files.generateRoots.of(file, nil)...)
			}
		}
	}
	for _, list := range s.builds(st, base) {
		add(&f.built, s.files.buildRoots.of(list, nil)...)
	}
	return f
}

// builds returns CMake's lists of roots: those that the user names, and then those near the documents.
func (s *server) builds(st state, base string) []string {
	var lists []string
	for _, list := range slices.Concat(st.settings.CompileCommands, s.CompileCommands) {
		lists = append(lists, resolve(base, list))
	}
	dirs := slices.Clone(st.folders)
	for _, doc := range st.documents {
		dirs = append(dirs, filepath.Dir(doc.file.Name))
	}
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		for _, list := range buildsAbove(dir, st.folders) {
			if !slices.Contains(lists, list) {
				lists = append(lists, list)
			}
		}
	}
	return lists
}

// searched returns the directories that make up the workspace: its folders, and each document's Go module.
func searched(st state) []string {
	dirs := slices.Clone(st.folders)
	for _, doc := range st.documents {
		if module := paths.Module(filepath.Dir(doc.file.Name)); module != "" && !slices.Contains(dirs, module) {
			dirs = append(dirs, module)
		}
	}
	return dirs
}

func isModule(dir string) bool { return stampOf(filepath.Join(dir, "go.mod")).regular }

func isWithin(path, dir string) bool {
	_, ok := paths.Below(dir, path)
	return ok
}

// distance counts the directories between a root and a file.
func distance(root Root, file string) int {
	rel, err := filepath.Rel(filepath.Dir(root.File), file)
	if err != nil {
		return len(root.File)
	}
	return strings.Count(rel, string(filepath.Separator))
}

// byDistance returns roots in groups that are equally far from a file, the nearest first.
func byDistance(roots []Root, file string) [][]Root {
	var groups [][]Root
	for _, root := range roots {
		d := distance(root, file)
		groups = append(groups, make([][]Root, max(d+1-len(groups), 0))...)
		groups[d] = append(groups[d], root)
	}
	return slices.DeleteFunc(groups, func(group []Root) bool { return group == nil })
}

// including returns those roots that may include the file with a real path, the one with the fewest files first.
func (f *rootFinder) including(roots []Root, file string) []Root {
	roots = slices.DeleteFunc(slices.Clone(roots), func(root Root) bool { return !f.graph.reach(root)[file] })
	slices.SortStableFunc(roots, func(a, b Root) int { return cmp.Compare(len(f.graph.reach(a)), len(f.graph.reach(b))) })
	return roots
}

// fallbacks yields the roots to try for a document that no declared root includes, the best first. A build
// has hundreds that share their files, so one will do, and one that is among loaded costs nothing.
func (f *rootFinder) fallbacks(doc *document, loaded func(Root) bool) iter.Seq[Root] {
	return func(yield func(Root) bool) {
		free := slices.DeleteFunc(slices.Clone(f.built), func(root Root) bool { return !loaded(root) })
		for _, group := range slices.Concat(byDistance(free, doc.file.Name), byDistance(f.built, doc.file.Name)) {
			for _, root := range f.including(group, doc.real) {
				if !yield(root) {
					return
				}
			}
		}
		slices.Values(append(f.includers(doc.file.Name), f.standalone(doc.file.Name)))(yield)
	}
}

// standalone returns file as a root that nobody declared. So that it finds what its neighbours do,
// it borrows the include directories of a declared root beside it, or of a build's nearest root.
func (f *rootFinder) standalone(file string) Root {
	isElsewhere := func(root Root) bool { return filepath.Dir(root.File) != filepath.Dir(file) }
	lenders := slices.DeleteFunc(slices.Clone(f.declared), isElsewhere)
	if len(lenders) == 0 && len(f.built) > 0 {
		lenders = byDistance(f.built, file)[0]
	}
	if len(lenders) == 0 {
		return Root{File: file}.with(f.common)
	}
	return Root{File: file, IncludeDirs: lenders[0].IncludeDirs, Defines: f.common.Defines}
}

// includers follows includes backwards from file, through the .td files of each file's directory
// and of the one above. It returns the outermost first, since an #ifdef may rule that one out.
func (f *rootFinder) includers(file string) []Root {
	names := func(literal string) bool { return strings.HasSuffix(literal, filepath.Base(file)+`"`) }
	var found []Root
	for _, dir := range []string{filepath.Dir(filepath.Dir(file)), filepath.Dir(file)} {
		entries, _ := os.ReadDir(dir) // a directory that cannot be read holds no includer
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			if filepath.Ext(path) == ".td" && slices.ContainsFunc(f.graph.includesOf(path), names) {
				found = append(found, f.standalone(path))
			}
		}
	}
	found = f.including(found, f.graph.realPath(file))
	slices.Reverse(found)
	// An includer that reaches no more than file does is also included by it.
	if len(found) > 0 && len(f.graph.reach(found[0])) > len(f.graph.reach(f.standalone(file))) {
		return append(f.includers(found[0].File), found...)
	}
	return nil
}

// allIncluding returns the roots that between them hold all that may include the file with a real
// path: the declared ones, and those that no other includes among a build's roots,
// the sources, the file's neighbours and own.
func (f *rootFinder) allIncluding(file string, sources []source, own Root) []Root {
	roots := f.including(f.declared, file)
	isCovered := func(path string) bool {
		return slices.ContainsFunc(roots, func(root Root) bool { return f.graph.reach(root)[f.graph.realPath(path)] })
	}
	addWidest := func(candidates []Root) {
		for _, root := range slices.Backward(f.including(candidates, file)) {
			if !isCovered(root.File) {
				roots = append(roots, root)
			}
		}
	}
	addWidest(f.built)
	others := append(f.includers(file), own)
	for _, s := range sources {
		if len(f.graph.includesOf(s.path)) > 0 && !isCovered(s.path) {
			others = append(others, f.standalone(s.path))
		}
	}
	addWidest(others)
	return roots
}
