package tgparse

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unsafe"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/spell"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

//go:embed include/tblgo/*.td
var builtIn embed.FS

const builtInRoot = "include/"

// sources finds and reads the files of one load, each once.
type sources struct {
	Options
	texts map[string]readResult
	files []*diag.File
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
	f, err := s.open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	size := int64(0)
	if info, err := f.Stat(); err == nil {
		size = min(info.Size(), syntax.MaxSource)
	}
	data := make([]byte, 0, size+1)
	for err == nil && len(data) <= syntax.MaxSource {
		var n int
		data = slices.Grow(data, 1)
		n, err = f.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
	}
	switch {
	case len(data) > syntax.MaxSource:
		return "", fmt.Errorf("%s is larger than the limit of %d MiB", name, syntax.MaxSource>>20)
	case !errors.Is(err, io.EOF):
		return "", err
	}
	return unsafe.String(unsafe.SliceData(data), len(data)), nil // nothing else holds data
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
	if s.FS == nil {
		return filepath.Join(dir, name)
	}
	return path.Join(dir, name)
}

// searchPath returns the directories in which a file that from includes is looked for.
func (s *sources) searchPath(name string, from *diag.File) []string {
	if filepath.IsAbs(name) {
		return []string{""}
	}
	dirs, beside := append([]string{"."}, s.IncludeDirs...), filepath.ToSlash(filepath.Dir(from.Name))
	if from.BuiltIn || beside == "." {
		return dirs
	}
	if _, err := s.read(s.join(".", name)); err == nil {
		// Where a command is run from must not change which of two files it reads.
		return append([]string{beside}, dirs...)
	}
	if !slices.Contains(dirs, beside) {
		dirs = append(dirs, beside)
	}
	return dirs
}

func (s *sources) include(name string, at diag.Span) (*diag.File, *diag.Diagnostic) {
	found := func(f *diag.File) (*diag.File, *diag.Diagnostic) {
		f.IncludedAt, s.files = at, append(s.files, f)
		return f, nil
	}
	if data, err := builtIn.ReadFile(builtInRoot + name); err == nil {
		f := diag.NewFile(name, string(data))
		f.BuiltIn = true
		return found(f)
	}
	dirs := s.searchPath(name, at.File)
	for _, dir := range dirs {
		switch text, err := s.read(s.join(dir, name)); {
		case err == nil:
			return found(&diag.File{Name: s.join(dir, name), Text: text})
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) && !errors.Is(err, syscall.EISDIR):
			d := diag.Errorf(at, "include-unreadable", "cannot include '%s': %v", name, err)
			return nil, &d
		}
	}
	d := diag.Errorf(at, "include-missing", "cannot find '%s'", name)
	if !filepath.IsAbs(name) {
		d.Message += " in any of these directories: " + strings.Join(dirs, ", ")
	}
	if near := s.nearestFile(name, dirs); near != "" {
		d = d.WithSuggestion(near)
		d.Suggestion = `"` + near + `"`
	}
	return nil, &d
}

// nearestFile returns the file that a missing one was meant to be, or "".
func (s *sources) nearestFile(name string, dirs []string) string {
	folder := path.Dir(name)
	entries, _ := builtIn.ReadDir(builtInRoot + folder)
	for _, dir := range dirs {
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
