package lsp

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/gogenerate"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// generateRoots returns the roots that the go:generate lines of a Go file name.
func (s *server) generateRoots(file *diag.File) []Root {
	if !strings.Contains(file.Text, "//go:generate") {
		return nil
	}
	var roots []Root
	for _, words := range gogenerate.Commands(file.Name, file.Text) {
		if i := slices.IndexFunc(words, namesTblgo); i >= 0 {
			for _, root := range s.Roots(words[i+1:]) {
				roots = append(roots, root.within(filepath.Dir(file.Name)))
			}
		}
	}
	return roots
}

// namesTblgo reports whether word is the program, as a command or as a package to run.
func namesTblgo(word string) bool {
	name, _, _ := strings.Cut(path.Base(filepath.ToSlash(word)), "@")
	return name == "tblgo" || name == "tblgo.exe"
}
