package gen_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/tblgo/tblgo/tgparse"
)

// TestGolden runs the archives in testdata. Each file X.td at the top of an
// archive is a case of its own, and these files go with it:
//
//	X.err     its diagnostics; without this file there must be none
//	X_gen.go  the generated code, if the case is about how that reads
//	X.run     Go statements, which run in the generated package
//	X.out     what they must print
//
// UPDATE_GOLDEN=1 rewrites X.err and X_gen.go. X.out is always written by hand.
// Every case without errors is compiled and linted.
func TestGolden(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	all, want := program{}, map[string]string{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		g := golden{archive}
		for _, file := range slices.Clone(archive.Files) {
			base, isCase := strings.CutSuffix(file.Name, ".td")
			if !isCase || strings.Contains(base, "/") {
				continue
			}
			name := strings.TrimSuffix(filepath.Base(path), ".txtar") + "/" + base
			t.Run(name, func(t *testing.T) {
				if source := g.generate(t, base); source != nil {
					all.add(name, g.text(base+".run"), source)
					want[name] = g.text(base + ".out")
				}
			})
		}
		if updating() {
			writeFile(t, path, txtar.Format(archive))
		}
	}
	for name, got := range all.lintAndRun(t) {
		if diff := cmp.Diff(want[name], got); diff != "" {
			t.Errorf("%s printed (-want +got):\n%s", name, diff)
		}
	}
}

func updating() bool { return os.Getenv("UPDATE_GOLDEN") == "1" }

type golden struct{ *txtar.Archive }

func (g golden) index(name string) int {
	return slices.IndexFunc(g.Files, func(f txtar.File) bool { return f.Name == name })
}

func (g golden) text(name string) string {
	if i := g.index(name); i >= 0 {
		return string(g.Files[i].Data)
	}
	return ""
}

// generate checks one case's goldens, and returns its Go unless it has errors.
func (g golden) generate(t *testing.T, base string) []byte {
	files, err := txtar.FS(&txtar.Archive{Files: slices.Clone(g.Files)})
	if err != nil {
		t.Fatal(err)
	}
	model, found := check(t, base+".td", tgparse.Options{FS: files})
	g.compare(t, base+".err", strings.TrimPrefix(found.Error()+"\n", "\n"))
	if found.HasErrors() {
		if _, err := model.Go("p"); err == nil {
			t.Error("a model with errors was printed")
		}
		return nil
	}
	source := printGo(t, model)
	if g.index(base+"_gen.go") >= 0 {
		g.compare(t, base+"_gen.go", string(source))
	}
	return source
}

// compare holds got against a golden. Updating never adds one, so a case cannot start to fail unseen.
func (g golden) compare(t *testing.T, name, got string) {
	t.Helper()
	if i := g.index(name); i >= 0 && got != "" && updating() {
		g.Files[i].Data = []byte(got)
	} else if diff := cmp.Diff(g.text(name), got); diff != "" || i >= 0 && got == "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}
