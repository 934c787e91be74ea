package outfile

import (
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// Package returns the name of the Go package that a file at path belongs to:
// that of the files beside it, or else one made from the directory's name. The
// file itself plays no part, since it may be missing or broken.
func Package(path string) (string, error) {
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return "", err
	}
	if name := os.Getenv("GOPACKAGE"); name != "" && !strings.HasSuffix(name, "_test") {
		if cwd, err := os.Getwd(); err == nil && cwd == dir {
			return name, nil // under go generate
		}
	}
	if name := packageBeside(dir, filepath.Base(path)); name != "" {
		return name, nil
	}
	name := strings.Map(func(r rune) rune {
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

// packageBeside returns the package of the Go files in dir other than output.
// Tests, and files that this system does not build, count only if there are no others.
func packageBeside(dir, output string) (fallback string) {
	entries, _ := os.ReadDir(dir) // a missing directory has no files
	for _, entry := range entries {
		name := entry.Name()
		if name == output || filepath.Ext(name) != ".go" || name[0] == '.' || name[0] == '_' {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.PackageClauseOnly)
		if err != nil {
			continue
		}
		built, _ := build.Default.MatchFile(dir, name)
		switch pkg := file.Name.Name; {
		case built && !strings.HasSuffix(name, "_test.go"):
			return pkg
		case built || pkg != "main": // a main that is never built is a script
			fallback = strings.TrimSuffix(pkg, "_test")
		}
	}
	return fallback
}
