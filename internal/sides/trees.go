// Package sides keeps the two sides of a comparison apart, so that neither reads
// the other's copy of a file. A side is a tree of directories, or a git revision.
package sides

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/tblgo/tblgo/internal/paths"
)

// A Tree is the directory that holds one side's copies of the files, seen beside the other side's.
// For the roots /tmp/old/defs/a.td and /src/defs/a.td, the trees are /tmp/old and /src.
type Tree struct{ own, other string }

// Trees returns the trees of two root files. Roots in one directory have one tree between them.
func Trees(oldRoot, newRoot string) (oldTree, newTree Tree) {
	a, b := paths.Real(filepath.Dir(oldRoot)), paths.Real(filepath.Dir(newRoot))
	for a != b && filepath.Base(a) == filepath.Base(b) && filepath.Dir(a) != a {
		a, b = filepath.Dir(a), filepath.Dir(b)
	}
	return Tree{a, b}, Tree{b, a}
}

// counterpart returns the place in this tree of a path, and whether that path is the other side's.
func (t Tree) counterpart(path string) (string, bool) {
	path = paths.Real(path)
	rel, inOther := paths.Below(t.other, path)
	_, inOwn := paths.Below(t.own, path)
	return filepath.Join(t.own, rel), inOther && (!inOwn || len(t.other) > len(t.own)) // one tree may hold the other
}

// IncludeDirs returns what the include directories of both sides mean for this one: for a
// directory of the other tree, its copy in this. Those that have no copy are also in borrowed.
func (t Tree) IncludeDirs(common []string) (dirs, borrowed []string) {
	for _, dir := range common {
		if own, foreign := t.counterpart(dir); foreign {
			if _, err := os.Stat(own); err == nil {
				dir = own
			} else {
				borrowed = append(borrowed, dir)
			}
		}
		dirs = append(dirs, dir)
	}
	return dirs, borrowed
}

// IsForeign reports whether a file lies in the other side's tree.
func (t Tree) IsForeign(file string) bool {
	_, foreign := t.counterpart(file)
	return foreign
}

// Within reports whether one of dirs holds file.
func Within(dirs []string, file string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool {
		_, below := paths.Below(paths.Real(dir), paths.Real(file))
		return below
	})
}
