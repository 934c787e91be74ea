package lsp

import (
	"path/filepath"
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
	for _, args := range gogenerate.Arguments(file.Name, file.Text) {
		for _, root := range s.Roots(args) {
			roots = append(roots, root.within(filepath.Dir(file.Name)))
		}
	}
	return roots
}
