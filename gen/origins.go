package gen

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// origins returns a function that says whose each file of an input is.
//
// LLVM's files are a library, and so is what they include. The files of the
// root's directory are its own, and so are those below it that are no library.
func origins(recs *tgparse.Records) func(*diag.File) model.Origin {
	known := map[*diag.File]model.Origin{}
	spellings := map[string][]string{}
	dirsOf := func(f *diag.File) []string {
		dir := filepath.Dir(f.Name)
		if spellings[dir] == nil {
			spellings[dir] = spellingsOf(dir)
		}
		return spellings[dir]
	}
	var origin func(*diag.File) model.Origin
	find := func(f *diag.File) model.Origin {
		if f == nil || f.BuiltIn {
			return model.Origin{Library: true}
		}
		homes, dirs := dirsOf(recs.Files()[0]), dirsOf(f)
		isBelow := func(dir string) bool {
			return slices.ContainsFunc(homes, func(home string) bool {
				_, below := paths.Below(home, dir)
				return below
			})
		}
		isLibrary := isLLVMs(f) || f.IncludedAt.IsValid() && origin(f.IncludedAt.File).Library
		isHome := slices.ContainsFunc(dirs, func(dir string) bool { return slices.Contains(homes, dir) })
		return model.Origin{Own: isHome || !isLibrary && slices.ContainsFunc(dirs, isBelow), Library: isLibrary}
	}
	origin = func(f *diag.File) model.Origin {
		if _, ok := known[f]; !ok {
			known[f] = find(f)
		}
		return known[f]
	}
	return origin
}

// spellingsOf returns a directory's absolute path, as it is given and without links.
func spellingsOf(dir string) []string {
	if abs, err := filepath.Abs(dir); err == nil {
		dir = abs
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil && resolved != dir {
		return []string{dir, resolved}
	}
	return []string{dir}
}

// isLLVMs reports whether f begins with the notice that every release of LLVM has put on its files.
func isLLVMs(f *diag.File) bool {
	head := f.Text[:min(len(f.Text), 1024)]
	return strings.Contains(head, "Part of the LLVM Project") || strings.Contains(head, "The LLVM Compiler Infrastructure")
}
