package survey

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/targetparser/codeobject"
)

// A bundle is one in a known file.
type bundle struct {
	codeobject.Bundle
	file  string
	below string // the file's path from the directory that was named, if one was
}

func (b bundle) where() string { return where(b.file, b.Member, b.Number) }

// where names a bundle. The first of a file needs no number.
func where(file, member string, bundle int) string {
	parts := []string{Printable(file), Printable(member), ""}
	if bundle > 1 {
		parts[2] = fmt.Sprint("bundle ", bundle)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// otherCode says what a bundle has beside code objects, or "" if nothing.
func (b bundle) otherCode() string {
	switch {
	case len(b.Elsewhere) > 0:
		return "has its GPU code in kpack archives, which are not read: " + Printable(strings.Join(b.Elsewhere, ", "))
	case b.SPIRV:
		return "has SPIR-V, which HIP compiles for the GPU at run time"
	case b.Bitcode:
		return "has bitcode or assembly, which is no code object until it is linked"
	}
	return ""
}

// bundles reads a file, or each file in and below a directory that is of a known format.
func bundles(root string) iter.Seq2[bundle, error] {
	return func(yield func(bundle, error) bool) {
		paths, errs := files(root)
		for _, err := range errs {
			if !yield(bundle{}, err) {
				return
			}
		}
		for _, file := range paths {
			below := ""
			if file != root {
				below, _ = filepath.Rel(root, file) // it is below it
			}
			for b, err := range codeobject.OpenBundles(file) {
				if file != root && errors.Is(err, codeobject.ErrFormat) {
					break
				}
				if !yield(bundle{b, file, below}, err) {
					return
				}
			}
		}
	}
}

// files returns root, or if that is a directory the regular files in and below it,
// as far as they can be listed. A link counts only if it leads to a file that is
// not there already, so that a library is read once. Links to directories do not.
func files(root string) (paths []string, errs []error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, nil
	}
	var links []string
	err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			errs = append(errs, err)
		case entry.Type() == fs.ModeSymlink:
			links = append(links, path)
		case entry.Type().IsRegular():
			paths = append(paths, path)
		}
		return nil
	})
	if err != nil {
		errs = append(errs, err)
	}
	if len(links) == 0 {
		return paths, errs
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(append(paths, links...), func(path string) bool {
		target, ok := regularFile(path)
		again := seen[target]
		seen[target] = true
		return again || !ok
	}), errs
}

// regularFile returns the one path of the file that a path leads to.
func regularFile(path string) (string, bool) {
	path, err := filepath.Abs(path)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return "", false
	}
	info, err := os.Stat(path)
	return path, err == nil && info.Mode().IsRegular()
}
