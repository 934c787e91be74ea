package tgparse

import (
	"embed"
	"errors"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

//go:embed include/tblgo/*.td
var builtIn embed.FS

const builtInRoot = "include/"

// sources finds and reads the files of one load, each once.
type sources struct {
	Options
	texts     map[string]readResult
	files     []*diag.File
	ownership *ownership
}

type readResult struct {
	text string
	err  error
}

func (s *sources) read(name string) (string, error) {
	r, ok := s.texts[name]
	if !ok {
		r.text, r.err = s.readSaved(name)
		r.text = diag.NewFile(name, r.text).Text
		s.texts[name] = r
	}
	return r.text, r.err
}

func (s *sources) readSaved(name string) (string, error) {
	key := path.Clean(name)
	if s.FS == nil && len(s.Overlay) > 0 {
		key, _ = filepath.Abs(name)
	}
	if text, ok := s.Overlay[key]; ok {
		return text, nil
	}
	if s.ReadFile != nil {
		return s.ReadFile(name)
	}
	f, err := s.open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	return syntax.Read(name, f)
}

func (s *sources) open(name string) (fs.File, error) {
	if s.FS == nil {
		return os.Open(name)
	}
	if !fs.ValidPath(path.Clean(name)) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return s.FS.Open(path.Clean(name))
}

func (s *sources) join(dir, name string) string {
	if s.FS != nil {
		return path.Join(dir, name)
	}
	if strings.Contains(name, "..") {
		// The parent of a linked directory is that of its target, as it is to a command run inside it.
		if target, err := filepath.EvalSymlinks(dir); err == nil {
			dir = target
		}
	}
	return filepath.Join(dir, name)
}

// searchPath yields the directories in which a file that from includes is looked
// for, in order. None of them depends on the working directory.
func (s *sources) searchPath(name string, from *diag.File) iter.Seq[string] {
	return func(yield func(string) bool) {
		if filepath.IsAbs(name) {
			yield("")
			return
		}
		for _, dir := range s.IncludeDirs {
			if !yield(dir) {
				return
			}
		}
		if !from.BuiltIn && !yield(s.dir(from)) {
			return
		}
		for dir := s.dir(s.files[0]); yield(dir) && !s.isTop(dir); {
			dir = s.join(dir, "..")
		}
	}
}

func (s *sources) dir(f *diag.File) string { return s.join(filepath.ToSlash(filepath.Dir(f.Name)), "") }

// isTop reports whether dir is the top of a git repository, or has no parent to look in.
func (s *sources) isTop(dir string) bool {
	if s.FS != nil {
		return dir == "." || !fs.ValidPath(dir)
	}
	if _, err := os.Lstat(s.join(dir, ".git")); !errors.Is(err, fs.ErrNotExist) {
		return true
	}
	here, _ := os.Stat(dir)
	parent, err := os.Stat(s.join(dir, ".."))
	return err != nil || os.SameFile(here, parent)
}

func (s *sources) include(name string, at diag.Span) (*diag.File, *diag.Diagnostic) {
	found := func(f *diag.File) *diag.File {
		f.IncludedAt, s.files = at, append(s.files, f)
		return f
	}
	if data, err := builtIn.ReadFile(builtInRoot + name); err == nil {
		f := diag.NewFile(name, string(data))
		f.BuiltIn, f.Library = true, true
		return found(f), nil
	}
	for dir := range s.searchPath(name, at.File) {
		switch text, err := s.read(s.join(dir, name)); {
		case err == nil:
			f := &diag.File{Name: s.join(dir, name), Text: text}
			s.ownership.mark(f)
			return found(f), nil
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) && !errors.Is(err, syscall.EISDIR):
			d := diag.Errorf(at, diag.IncludeUnreadable, "cannot include '%s': %v", name, err)
			return nil, &d
		}
	}
	d := s.missing(name, at)
	return nil, &d
}

// missing returns the error for an include that was not found.
func (s *sources) missing(name string, at diag.Span) diag.Diagnostic {
	d := diag.Errorf(at, diag.IncludeMissing, "cannot find '%s'", name)
	if !filepath.IsAbs(name) {
		var dirs []string
		for _, dir := range slices.Concat(s.IncludeDirs, []string{s.dir(at.File), s.dir(s.files[0])}) {
			if !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
		d.Message += " in any of these directories: " + strings.Join(dirs, ", ")
	}
	if _, err := s.read(name); err == nil {
		return d.WithNote(diag.Span{}, "the working directory has such a file, but is not searched; add -I . to use it")
	}
	if near := s.nearestFile(name, s.searchPath(name, at.File)); near != "" {
		d = d.WithSuggestion(near)
		d.Suggestion = `"` + near + `"`
	}
	return d
}

// nearestFile returns the file that a missing one was meant to be, or "".
func (s *sources) nearestFile(name string, dirs iter.Seq[string]) string {
	folder := path.Dir(name)
	entries, _ := builtIn.ReadDir(builtInRoot + folder)
	for dir := range dirs {
		if f, err := s.open(s.join(dir, folder)); err == nil {
			if d, ok := f.(fs.ReadDirFile); ok {
				const most = 10_000
				more, _ := d.ReadDir(most)
				entries = append(entries, more...)
			}
			f.Close()
		}
	}
	var names []string
	for _, e := range entries {
		names = append(names, e.Name())
	}
	if near := spell.Within(path.Base(name), slices.Values(names), min(len(path.Base(name))/5, 3)); near != "" {
		return path.Join(folder, near)
	}
	return ""
}
