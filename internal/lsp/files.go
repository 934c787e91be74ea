package lsp

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// files holds what the server has learnt from single files, without evaluating them.
type files struct {
	generateRoots, buildRoots digests[[]Root] // of Go files, and of CMake's lists
	includes                  digests[[]string]
	symbols                   digests[[]flatSymbol]

	mu       sync.Mutex
	listed   []source
	listedAt int // the epoch of listed
}

func newFiles(s *server) *files {
	f := &files{listedAt: -1}
	f.generateRoots.digest = func(file *diag.File, _ []Root) []Root { return s.generateRoots(file) }
	f.buildRoots.digest = func(file *diag.File, _ []Root) []Root { return s.buildRoots(file) }
	f.symbols.digest = func(file *diag.File, _ []flatSymbol) []flatSymbol { return newMapper(s, nil).declared(file) }
	f.includes.digest = func(file *diag.File, before []string) []string {
		literals, whole := syntax.Includes(file)
		if !whole { // a comment that is being typed hides the rest of the file
			literals = append(literals, before...)
		}
		slices.Sort(literals)
		return slices.Compact(literals)
	}
	return f
}

// digests keeps a digest of each file for as long as the file stays the same. Any goroutine may use it.
type digests[T any] struct {
	digest func(file *diag.File, before T) T
	mu     sync.Mutex
	byPath map[string]digested[T]
}

type digested[T any] struct {
	stamp stamp
	doc   *document
	value T
}

// of returns the digest of doc or, if that is nil, of the file at path. A file that cannot be read is empty.
func (d *digests[T]) of(path string, doc *document) T {
	now := digested[T]{doc: doc}
	if doc == nil {
		now.stamp = stampOf(path)
	}
	d.mu.Lock()
	before, known := d.byPath[path]
	d.mu.Unlock()
	if known && before.stamp == now.stamp && before.doc == doc {
		return before.value
	}
	if doc != nil {
		now.value = d.digest(doc.file, before.value)
	} else {
		text, _ := readSource(path)
		now.value = d.digest(diag.NewFile(path, text), before.value)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byPath == nil {
		d.byPath = map[string]digested[T]{}
	}
	d.byPath[path] = now
	return now.value
}

// A stamp changes when a file on the disk does.
type stamp struct {
	size, modified int64
	regular        bool
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano(), info.Mode().IsRegular()}
}

// readSource reads a regular file. Anything else, such as a pipe, might never end.
func readSource(path string) (string, error) {
	if !stampOf(path).regular {
		return "", fs.ErrNotExist
	}
	return syntax.ReadFile(path)
}

// A source is a .td file of the workspace.
type source struct{ path, real string }

// recentSources is sourcesOf, but searches the disk only once in an epoch.
func (f *files) recentSources(st state) []source {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.listedAt != st.epoch {
		f.listed, f.listedAt = sourcesOf(st), st.epoch
	}
	return f.listed
}

// sourcesOf returns the documents and the other sources of the workspace.
func sourcesOf(st state) []source {
	var all []source
	seen := map[string]bool{}
	add := func(path string) {
		if s := (source{path, paths.Real(path)}); !seen[s.real] {
			seen[s.real], all = true, append(all, s)
		}
	}
	for _, doc := range st.documents {
		add(doc.file.Name)
	}
	for _, dir := range searched(st) {
		for path := range filesBelow(dir, ".td") {
			add(path)
		}
	}
	return all
}

// maxEntries is how many files and directories of one folder are searched.
const maxEntries = 500_000

// filesBelow yields the files with an extension below dir. Like the go command, it
// leaves out testdata, vendor, and names that start with a dot or an underscore.
func filesBelow(dir, extension string) iter.Seq[string] {
	return func(yield func(string) bool) {
		entries := 0
		// A directory that cannot be read has no files. The separator follows a link.
		_ = filepath.WalkDir(dir+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
			entries++
			if entries > maxEntries || entry == nil {
				return fs.SkipAll
			}
			name := entry.Name()
			ignored := entries > 1 && isPassedOver(name)
			switch {
			case entry.IsDir() && (ignored || err != nil):
				return fs.SkipDir
			case !ignored && entry.Type().IsRegular() && strings.HasSuffix(name, extension) && !yield(file):
				return fs.SkipAll
			}
			return nil
		})
	}
}

func isPassedOver(name string) bool {
	return name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules"
}
