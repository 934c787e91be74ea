package tgparse

import (
	"path/filepath"
	"slices"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// ownership says whose each file of a load is, from its place alone.
//
// A file is a library if it lies outside the root file's directory, or inside an
// include directory that is below that one. All other files are the user's.
type ownership struct {
	onDisk    bool                // names are the operating system's, and may pass through links
	rootDir   []string            // the spellings of the root file's directory
	libraries []string            // the spellings of the include directories that are below it
	known     map[string][]string // the spellings of each directory so far
}

func newOwnership(root string, opts Options) *ownership {
	o := &ownership{onDisk: opts.FS == nil, known: map[string][]string{}}
	o.rootDir = o.spellings(dirOf(root))
	for _, dir := range opts.IncludeDirs {
		for _, spelling := range o.spellings(dir) {
			if liesIn(spelling, o.rootDir) && !slices.Contains(o.rootDir, spelling) {
				o.libraries = append(o.libraries, spelling)
			}
		}
	}
	return o
}

// mark sets the Library and UnderRoot of a file that is not built in.
func (o *ownership) mark(f *diag.File) {
	for _, dir := range o.spellings(dirOf(f.Name)) {
		if liesIn(dir, o.rootDir) {
			f.UnderRoot = true
			f.Library = liesIn(dir, o.libraries)
			return
		}
	}
	f.Library = true
}

// spellings returns the paths by which a directory is compared: first the one
// without links, and then the one that was given. So a directory is under the
// root's if it really lies there, or if it was reached through a link that does.
func (o *ownership) spellings(dir string) []string {
	if !o.onDisk {
		return []string{filepath.Clean(dir)}
	}
	if o.known[dir] == nil {
		given := filepath.Clean(dir)
		if !filepath.IsAbs(dir) {
			given = filepath.Join(paths.Real("."), dir)
		}
		o.known[dir] = []string{paths.Real(dir), given}
	}
	return o.known[dir]
}

// dirOf is filepath.Dir, except that it keeps each "..", whose meaning depends on the links before it.
func dirOf(name string) string {
	dir, _ := filepath.Split(name)
	return dir + "."
}

// liesIn reports whether dir is one of the parents, or lies below one.
func liesIn(dir string, parents []string) bool {
	return slices.ContainsFunc(parents, func(parent string) bool {
		_, below := paths.Below(parent, dir)
		return below
	})
}
