package gopackage

import (
	"os"
	"path"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/tblgo/tblgo/internal/paths"
)

// ImportPath returns that of the package which an output joins, or "" if it lies in no module.
func ImportPath(output string) string {
	dir := paths.Real(filepath.Dir(output))
	root := paths.Module(dir)
	if root == "" {
		return ""
	}
	text, _ := os.ReadFile(filepath.Join(root, "go.mod")) // the go command reports one that cannot be read
	module := modfile.ModulePath(text)
	if module == "" {
		return ""
	}
	below, _ := paths.Below(root, dir)
	return path.Join(module, filepath.ToSlash(below))
}
