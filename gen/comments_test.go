package gen_test

import (
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// remarks are texts that a program might be tempted to act on.
var remarks = []string{
	"Part of the LLVM Project, under the Apache License v2.0", "The LLVM Compiler Infrastructure",
	`"anonymous_"`, "anonymous_0 anonymous_1 anonymous_2", strings.TrimPrefix(gen.Header, "// "),
	"go:build ignore", "+build ignore", "go:generate tblgo gen", "Deprecated: no", "package other",
	`include "gone.td"`, "#ifdef NEVER", "def Extra : TableFile;", "let Prefix = ?;", `[{ " }] ${Kind} %d`, "größe 大小",
}

// withComments returns text with a comment at its head, and others between some of its tokens.
func withComments(random *rand.Rand, text string) string {
	file := diag.NewFile("", text)
	tokens, _ := syntax.Tokens(file, nil)
	var b strings.Builder
	b.WriteString("// " + oneOf(random, remarks...) + "\n")
	done := int32(0)
	for _, t := range tokens {
		line, _ := file.Position(t.Start)
		isDirective := strings.HasPrefix(strings.TrimSpace(file.Line(line).Text()), "#") // which must keep its line
		if isDirective || random.IntN(6) > 0 {
			continue
		}
		b.WriteString(file.Text[done:t.Start])
		done = t.Start
		fmt.Fprintf(&b, oneOf(random, " /* %s */ ", " // %s\n", "\n// %s\n"), oneOf(random, remarks...))
	}
	return b.String() + file.Text[done:]
}

// outcome returns the messages for a root, and then the tokens of its Go, which leaves out the documentation.
func outcome(t *testing.T, files fs.FS, root string) []string {
	tables, found := check(t, root, tgparse.Options{FS: files})
	var lines []string
	for _, d := range found {
		lines = append(lines, fmt.Sprint(d.Severity, d.Code, d.Message))
	}
	if found.HasErrors() {
		return lines
	}
	source, err := tables.Go("p")
	if err != nil {
		t.Fatal(err)
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, scanner.ScanComments)
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		isDirective := strings.HasPrefix(text, "//go:") || strings.HasPrefix(text, "// +build")
		if kind != token.COMMENT || isDirective {
			lines = append(lines, kind.String()+text)
		}
	}
	return lines
}

// inputSets returns the files of each archive of golden cases and of each project, by where they are from.
func inputSets(t *testing.T) map[string]fs.FS {
	sets := map[string]fs.FS{"defs": os.DirFS("../defs")}
	projects, _ := filepath.Glob("../testdata/*/root.td")
	for _, root := range projects {
		sets[root] = os.DirFS(filepath.Dir(root))
	}
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err == nil {
			sets[path], err = txtar.FS(archive)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return sets
}

// Apart from documentation, no result depends on a comment.
func TestCommentsChangeNothing(t *testing.T) {
	t.Parallel()
	for from, plain := range inputSets(t) {
		roots, _ := fs.Glob(plain, "*.td")
		below, _ := fs.Glob(plain, "*/*.td")
		if len(roots) == 0 {
			t.Errorf("%s has no inputs", from)
		}
		for seed := range uint64(3) {
			random, commented := rand.New(rand.NewPCG(seed, 0)), fstest.MapFS{}
			for _, name := range append(below, roots...) {
				text, _ := fs.ReadFile(plain, name)
				commented[name] = &fstest.MapFile{Data: []byte(withComments(random, string(text)))}
			}
			for _, root := range roots {
				want, got := outcome(t, plain, root), outcome(t, commented, root)
				if !slices.Equal(want, got) {
					t.Errorf("%s of %s (-plain +commented):\n%s\n%s", root, from, cmp.Diff(want, got), commented[root].Data)
				}
			}
		}
	}
}
