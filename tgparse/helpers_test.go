package tgparse_test

import (
	"flag"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

const tblgen = "llvm-tblgen-22"

func TestMain(m *testing.M) {
	flag.Parse()
	value.Poison = flag.Lookup("test.bench").Value.String() == ""
	m.Run()
}

func updating() bool { return os.Getenv("UPDATE_GOLDEN") == "1" }

func needTblgen(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath(tblgen); err != nil {
		t.Skip("needs " + tblgen)
	}
}

// loadText loads source as main.td. The records are never nil.
func loadText(t testing.TB, source string) (*tgparse.Records, error) {
	t.Helper()
	recs, err := tgparse.Load(t.Context(), "main.td", tgparse.Options{FS: fstest.MapFS{"main.td": {Data: []byte(source)}}})
	if recs == nil {
		t.Fatal(err)
	}
	return recs, err
}

func mustLoadText(t testing.TB, source string) *tgparse.Records {
	t.Helper()
	recs, err := loadText(t, source)
	if err != nil {
		t.Fatal(err)
	}
	return recs
}

func dumpOf(t testing.TB, recs *tgparse.Records, opts tgparse.DumpOptions) string {
	t.Helper()
	var out strings.Builder
	if err := recs.Dump(&out, opts); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
