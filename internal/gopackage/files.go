// Package gopackage looks at the Go package that an output joins: what it is called, and which names it has taken.
// The output's old text plays no part, since it may be missing or broken,
// and neither does the system that tblgo runs on.
package gopackage

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/tblgo/tblgo/internal/notice"
)

// A File is one of the other Go files in an output's directory.
type File struct {
	Path string
	Text []byte

	pkg       string          // the name in its package clause
	condition constraint.Expr // its go:build line, or nil
}

// FilesBeside returns the other Go files of the directory that output is in.
func FilesBeside(output string) []File {
	dir, _ := filepath.Split(output)
	entries, _ := os.ReadDir(dir + ".") // a missing directory has no files
	self, _ := os.Stat(output)
	var files []File
	for _, entry := range entries {
		path := dir + entry.Name()
		if filepath.Ext(path) != ".go" || isHidden(entry.Name()) {
			continue
		}
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || os.SameFile(info, self) {
			continue
		}
		// A file that cannot be read, or has no package clause, is for the compiler to complain of.
		text, _ := os.ReadFile(path)
		head, err := parser.ParseFile(token.NewFileSet(), path, text, parser.PackageClauseOnly|parser.ParseComments)
		if err == nil {
			files = append(files, File{Path: path, Text: text, pkg: head.Name.Name, condition: buildConstraint(head)})
		}
	}
	return files
}

// IsTest reports whether a Go file of that name is built only for tests.
func IsTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

// IsAlwaysBuilt reports whether the go command takes a file of that name on every system.
func IsAlwaysBuilt(name string) bool {
	name = filepath.Base(name)
	// No suffix such as _linux or _arm64 matches this system.
	nowhere := build.Context{GOOS: "-", GOARCH: "-", OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p\n")), nil
	}}
	matches, _ := nowhere.MatchFile("", name)
	first, _ := utf8.DecodeRuneInString(name)
	return matches && (first >= utf8.RuneSelf || isLetterOrDigit(first)) // the go command refuses what may pass for a flag
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

func (f File) isOutput() bool { return notice.InGo(f.Text) }

func (f File) isConditional() bool { return f.condition != nil || !IsAlwaysBuilt(f.Path) }

// isLeftOut reports whether the file needs one of the tags that by custom keep a file out of its package.
func (f File) isLeftOut() bool { return needsTagOfScripts(f.condition) }

func needsTagOfScripts(condition constraint.Expr) bool {
	switch x := condition.(type) {
	case *constraint.TagExpr:
		return x.Tag == "ignore" || x.Tag == "generate" || x.Tag == "tools"
	case *constraint.AndExpr:
		return needsTagOfScripts(x.X) || needsTagOfScripts(x.Y)
	case *constraint.OrExpr:
		return needsTagOfScripts(x.X) && needsTagOfScripts(x.Y)
	}
	return false
}

func buildConstraint(file *ast.File) constraint.Expr {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if expr, err := constraint.Parse(comment.Text); err == nil && comment.Pos() < file.Package {
				return expr
			}
		}
	}
	return nil
}
