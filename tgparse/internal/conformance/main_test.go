package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

const actEnv = "CONFORMANCE_TEST_ACTS_AS_TOOL"

func TestMain(m *testing.M) {
	if os.Getenv(actEnv) != "" {
		os.Exit(actAsTool(os.Args[1:]))
	}
	os.Exit(m.Run())
}

// actAsTool plays either tool. The input holds two words, for llvm-tblgen and
// for tblgo: "reject", "crash", or the name of the one record to print.
func actAsTool(args []string) int {
	text, _ := os.ReadFile(args[len(args)-1])
	word, output := strings.Fields(string(text))[1], os.Stdout
	if args[0] != "dump" {
		word = strings.Fields(string(text))[0]
		output, _ = os.Create(args[slices.Index(args, "-o")+1])
		_ = os.WriteFile(args[slices.Index(args, "-d")+1], []byte("records:\n"), 0o644)
	}
	if status := map[string]int{"reject": 1, "crash": 2}[word]; status != 0 {
		fmt.Fprintf(os.Stderr, "warning: first\nerror: %s\n", word)
		return status
	}
	fmt.Fprint(output, textDump(word))
	return 0
}

func writeTree(t *testing.T, archive string) string {
	t.Helper()
	tree, err := txtar.FS(txtar.Parse([]byte(archive)))
	dir := t.TempDir()
	if err := errors.Join(err, os.CopyFS(dir, tree)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestTally(t *testing.T) {
	t.Setenv(actEnv, "1")
	t.Chdir(writeTree(t, `
-- llvm/include/x.td --
-- llvm/lib/Target/A/A.td --
R R
-- llvm/lib/Target/A/NoRoot.td --
-- llvm/lib/Target/B/B.td --
reject reject
-- llvm/lib/Target/C/C.td --
R S
-- llvm/lib/Target/D/D.td --
R reject
-- llvm/lib/Target/E/E.td --
reject R
-- llvm/lib/Target/PowerPC/PPC.td --
reject crash
`))
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	conform := func(args ...string) (string, error) {
		var out strings.Builder
		err := run(t.Context(), append([]string{"-tblgo", self, "-llvm-tblgen", self, "-llvm", "."}, args...), &out)
		return strings.ReplaceAll(filepath.ToSlash(out.String()), "-I llvm/include -I llvm/lib/Target llvm/lib/Target/", ""), err
	}
	const want = `C/C.td
    missing record R
    extra record S
D/D.td
    only tblgo rejects it: error: reject
E/E.td
    only llvm-tblgen rejects it: error: reject
PowerPC/PPC.td
    tblgo ends with status 2: error: crash
targets: of 6, 1 give the same records, both tools reject 1, and 4 differ
`
	got, err := conform("targets")
	if diff := cmp.Diff(want, got); diff != "" || !errors.Is(err, errDiffer) {
		t.Errorf("error %v; output (-want +got):\n%s", err, diff)
	}
	if got, err := conform("-run", `[AB]\.td`, "targets"); err != nil || !strings.HasPrefix(got, "targets: of 2, 1 give") {
		t.Errorf("got %q, %v", got, err)
	}
	for _, args := range [][]string{{"-run", "none", "targets"}, {"tests"}, {"missing.td"}, {"-llvm-tblgen", "./missing", "targets"}} {
		if got, err := conform(args...); err == nil || errors.Is(err, errDiffer) {
			t.Errorf("%q compares nothing, but gives %q, %v", args, got, err)
		}
	}
}

func TestMacroSets(t *testing.T) {
	got := macroSets(`// RUN: llvm-tblgen %s | FileCheck -DFILE=%s
// RUN: not llvm-tblgen -DA -D B %s 2>&1 | FileCheck -DFILE=%s
// RUN: llvm-tblgen -DA -DB %s
// RUN: llvm-tblgen -DC %s
// RUN: echo -DNO`)
	if diff := cmp.Diff([][]string{nil, {"-DA", "-DB"}, {"-DC"}}, got); diff != "" {
		t.Error(diff)
	}
}
