package gopackage

import (
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/tblgo/tblgo/internal/paths"
)

// Name returns the package of an output, given the files beside it. That is the package
// of those files, scripts aside, or the directory's name if there are none.
//
// Files that have a build constraint, or that tblgo wrote, may belong to another package or be stale.
// So they count only if there are no others. It is an error if the files that count disagree.
func Name(output string, beside []File) (string, error) {
	files := slices.DeleteFunc(slices.Clone(beside), File.isScript)
	plain := slices.DeleteFunc(slices.Clone(files), func(f File) bool { return f.condition != nil || f.isOutput() })
	if len(plain) > 0 {
		files = plain
	}
	if len(files) == 0 {
		return nameOfDirectory(filepath.Base(paths.Real(filepath.Dir(output))))
	}
	first := files[0]
	for _, f := range files {
		if f.testedPackage() != first.testedPackage() {
			return "", fmt.Errorf("%s is in the package %s, but %s is in %s", first.Path, first.pkg, f.Path, f.pkg)
		}
	}
	return first.testedPackage(), nil
}

// Package returns the name in the file's package clause.
func (f File) Package() string { return f.pkg }

// testedPackage is like Package, but gives p for a test in the package p_test.
func (f File) testedPackage() string {
	if IsTest(f.Path) {
		return strings.TrimSuffix(f.pkg, "_test")
	}
	return f.pkg
}

// isScript reports whether the file is a program of its own, for go run.
func (f File) isScript() bool { return f.pkg == "main" && f.isLeftOut() }

func nameOfDirectory(dir string) (string, error) {
	name := strings.Map(func(r rune) rune {
		if r == '_' || isLetterOrDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, dir)
	if !token.IsIdentifier(name) || name == "_" {
		return "", fmt.Errorf("the directory %q has no Go package, and its name cannot be one's", dir)
	}
	return name, nil
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
