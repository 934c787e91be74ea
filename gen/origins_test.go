package gen_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// The user's tables are written or warned of, however their files are reached, and LLVM's are neither.
func TestWhoseTables(t *testing.T) {
	dir := t.TempDir()
	enum := func(name string) string { return "def " + name + ` : GenericEnum { let FilterClass = "C"; }` + "\n" }
	for path, text := range map[string]string{
		"defs/root.td": `include "tblgo/SearchableTable.td"
class C;
include "sub/below.td"
include "linked.td"
include "outside.td"
include "vendor/llvm.td"
` + enum("Root"),
		"defs/sub/below.td":     enum("Below"),
		"defs/more/linked.td":   enum("Linked"),
		"lib/outside.td":        enum("Outside"),
		"defs/vendor/llvm.td":   "// Part of the LLVM Project\ninclude \"nested.td\"\n" + enum("LLVM"),
		"defs/vendor/nested.td": enum("Nested"),
	} {
		writeFile(t, filepath.Join(dir, path), []byte(text))
	}
	if err := os.Symlink("defs", filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	tables, found := check(t, filepath.Join(dir, "link/root.td"), tgparse.Options{IncludeDirs: []string{filepath.Join(dir, "defs/more"), filepath.Join(dir, "lib")}})
	var got []string
	for _, e := range tables.Enums {
		got = append(got, e.Name)
	}
	if diff := cmp.Diff([]string{"Below", "Linked", "Root"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if len(found) != 1 || found[0].Code != diag.SkippedTable || found[0].Span.Text() != "Outside" {
		t.Errorf("got %v, want a warning for Outside", found)
	}
}
