package outfile

import (
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/tblgo/tblgo/internal/gogenerate"
	"github.com/tblgo/tblgo/internal/paths"
)

// Package returns the name of the Go package that a file at path belongs to:
// that of the files beside it, or else one made from the directory's name.
//
// It is the same under go generate as in a later check, and on every system. The
// file itself plays no part, since it may be missing or broken.
func Package(path string) (string, error) {
	name, best := "", unrelated
	for file := range GoFilesBeside(path) {
		if pkg, rank := file.packageFor(filepath.Base(path)); rank < best {
			name, best = pkg, rank
		}
		if best == asksForOutput || best == ordinary && !isTest(path) {
			break
		}
	}
	if name != "" {
		return name, nil
	}
	dir := paths.Real(filepath.Dir(path))
	name = strings.Map(func(r rune) rune {
		if r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, filepath.Base(dir))
	if !token.IsIdentifier(name) || name == "_" {
		return "", fmt.Errorf("the directory %q has no Go package, and its name cannot be one's", filepath.Base(dir))
	}
	return name, nil
}

// A GoFile is a Go file that was read as far as its package clause.
type GoFile struct {
	Name string // within its directory
	Text []byte
	head *ast.File
}

// Package returns the name in the file's package clause.
func (f GoFile) Package() string { return f.head.Name.Name }

// GoFilesBeside yields the other Go files of the directory that path is in.
func GoFilesBeside(path string) iter.Seq[GoFile] {
	return func(yield func(GoFile) bool) {
		dir, output := filepath.Split(path)
		entries, _ := os.ReadDir(dir + ".") // a missing directory has no files
		for _, entry := range entries {
			name := entry.Name()
			if name == output || filepath.Ext(name) != ".go" || name[0] == '.' || name[0] == '_' {
				continue
			}
			text, _ := os.ReadFile(dir + name)
			head, err := parser.ParseFile(token.NewFileSet(), name, text, parser.PackageClauseOnly|parser.ParseComments)
			if err == nil && !yield(GoFile{name, text, head}) {
				return
			}
		}
	}
}

// A rank says how far a Go file is to be trusted about the package of an output beside it. Less is better.
type rank int

const (
	asksForOutput   rank = iota // a test with the go:generate line for an output that is a test too
	ordinary                    // always built
	conditional                 // built with some tags, or on some systems
	test                        // gives the package that it tests
	conditionalMain             // may be a script with a tag of its own
	leftOut                     // of every build, but not a script
	generated                   // may be stale
	unrelated                   // a script
)

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

// packageFor returns what the file says about the package of output.
func (f GoFile) packageFor(output string) (string, rank) {
	pkg, condition := f.Package(), buildConstraint(f.head)
	switch {
	case isTest(f.Name) && isTest(output) && f.asksFor(output):
		return pkg, asksForOutput
	case condition != nil && isNeverBuilt(condition) && pkg == "main":
		return "", unrelated
	case ast.IsGenerated(f.head):
		return strings.TrimSuffix(pkg, "_test"), generated
	case isTest(f.Name):
		return strings.TrimSuffix(pkg, "_test"), test
	case condition == nil:
		return pkg, ordinary
	case isNeverBuilt(condition):
		return pkg, leftOut
	case pkg == "main":
		return pkg, conditionalMain
	}
	return pkg, conditional
}

// asksFor reports whether the file has a go:generate line that names output.
func (f GoFile) asksFor(output string) bool {
	return slices.ContainsFunc(slices.Concat(gogenerate.Commands(f.Name, string(f.Text))...), func(word string) bool {
		return word == "-o"+output || word[strings.LastIndexAny(word, "=/")+1:] == output
	})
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

// isNeverBuilt reports whether a constraint needs one of the tags that by custom keep a file out of its package.
func isNeverBuilt(expr constraint.Expr) bool {
	switch x := expr.(type) {
	case *constraint.TagExpr:
		return x.Tag == "ignore" || x.Tag == "generate" || x.Tag == "tools"
	case *constraint.AndExpr:
		return isNeverBuilt(x.X) || isNeverBuilt(x.Y)
	case *constraint.OrExpr:
		return isNeverBuilt(x.X) && isNeverBuilt(x.Y)
	}
	return false
}
