package survey

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"syscall"

	"github.com/tblgo/tblgo/targetparser/codeobject"
)

// bundles reads a file, or each file in and below a directory.
func (s *Survey) bundles(root string) iter.Seq2[bundle, error] {
	return func(yield func(bundle, error) bool) {
		tree := listFiles(root, s.skips)
		for _, link := range tree.dangling {
			s.notes = append(s.notes, Printable(link)+" is a link that leads nowhere")
		}
		for _, err := range tree.errs {
			if !yield(bundle{}, err) {
				return
			}
		}
		for _, file := range tree.files {
			if !s.readFile(root, file, yield) {
				return
			}
		}
	}
}

func (s *Survey) readFile(root, file string, yield func(bundle, error) bool) (more bool) {
	below := ""
	if file != root {
		relative, _ := filepath.Rel(root, file) // it is below it
		below = filepath.ToSlash(relative)
	}
	// A file that was named must be of some format, but a directory can hold anything.
	mayBeAnything := file != root
	for b, err := range (codeobject.Options{Skip: s.skips}).OpenBundles(file) {
		if mayBeAnything && errors.Is(err, codeobject.ErrFormat) {
			break
		}
		mayBeAnything = mayBeAnything || b.Unread != "" // that says more than the error would
		if !yield(bundle{Bundle: b, file: file, below: below}, err) {
			return false
		}
	}
	return true
}

// A fileTree is the regular files in and below a directory. It follows links, and
// has each file once, under its own name rather than a link's if it can.
type fileTree struct {
	files    []string
	dangling []string // links
	errs     []error

	skip  func(path string) bool
	links []string        // that are still to be followed
	seen  map[string]bool // files and directories, by their paths without links
}

// listFiles returns the files below root, or root itself if that is no directory.
func listFiles(root string, skip func(path string) bool) *fileTree {
	t := &fileTree{skip: skip, seen: map[string]bool{}}
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		if !skip(filepath.ToSlash(root)) {
			t.files = []string{root}
		}
		return t
	}
	for t.links = []string{root}; len(t.links) > 0; t.links = t.links[1:] {
		link := t.links[0]
		switch err := t.follow(link); {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ELOOP), errors.Is(err, syscall.ENOTDIR):
			t.dangling = append(t.dangling, link)
		case err != nil:
			t.errs = append(t.errs, err)
		}
	}
	return t
}

func (t *fileTree) follow(link string) error {
	info, err := os.Stat(link)
	if err != nil {
		return err
	}
	absolute, err := filepath.Abs(link)
	if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return err
	}
	t.add(link, target, info.Mode())
	return nil
}

// add takes in what lies at path. Its resolved path is the absolute one without links.
func (t *fileTree) add(path, resolved string, mode fs.FileMode) {
	if t.seen[resolved] {
		return
	}
	t.seen[resolved] = true
	switch {
	case mode.IsRegular():
		t.files = append(t.files, path)
	case mode&fs.ModeSymlink != 0:
		t.links = append(t.links, path)
	case mode.IsDir():
		t.addEntries(path, resolved)
	}
}

func (t *fileTree) addEntries(dir, resolved string) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.errs = append(t.errs, err)
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		name := filepath.ToSlash(path)
		if entry.IsDir() {
			name += "/" // as it is in the paths of its files
		}
		if !t.skip(name) {
			t.add(path, filepath.Join(resolved, entry.Name()), entry.Type())
		}
	}
}
