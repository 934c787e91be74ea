package tgparse_test

import (
	"encoding/json"
	"errors"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/tgparse"
)

func loadDumpCase(t *testing.T) *tgparse.Records {
	recs, err := tgparse.Load(t.Context(), "testdata/dump.td", tgparse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return recs
}

// dump.txt and dump.json are llvm-tblgen's output, byte for byte.
func TestDump(t *testing.T) {
	for path, asJSON := range map[string]bool{"testdata/dump.txt": false, "testdata/dump.json": true} {
		if diff := cmp.Diff(readFile(t, path), dumpOf(t, loadDumpCase(t), tgparse.DumpOptions{JSON: asJSON})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", path, diff)
		}
	}
}

func TestLLVMDump(t *testing.T) {
	needTblgen(t)
	for path, flag := range map[string]string{"testdata/dump.txt": "--print-records", "testdata/dump.json": "--dump-json"} {
		out, err := exec.CommandContext(t.Context(), tblgen, flag, "testdata/dump.td").Output()
		if err != nil {
			t.Fatal(err)
		}
		got := string(out[max(strings.Index(string(out), "------------- Defs"), 0):])
		if updating() {
			writeFile(t, path, got)
		} else if diff := cmp.Diff(readFile(t, path), got); diff != "" {
			t.Errorf("%s (-file +llvm-tblgen):\n%s", path, diff)
		}
	}
}

func TestDumpClass(t *testing.T) {
	recs := loadDumpCase(t)
	var top map[string]json.RawMessage
	if err := json.Unmarshal([]byte(dumpOf(t, recs, tgparse.DumpOptions{JSON: true, Class: "Extra"})), &top); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"!instanceof", "!tablegen_json_version", "Values"}, slices.Sorted(maps.Keys(top))); diff != "" {
		t.Error(diff)
	}
	var out strings.Builder
	if err := recs.Dump(&out, tgparse.DumpOptions{Class: "Extr"}); err == nil || !strings.Contains(err.Error(), "'Extra'") || out.Len() > 0 {
		t.Errorf("got %v and %q, want only an error that names Extra", err, out.String())
	}
}

func TestDumpIsValidJSONForAnyBytes(t *testing.T) {
	recs := mustLoadText(t, "def A { string s = \"\x00\x1b caf\xe9\"; }")
	var top struct{ A struct{ S string } }
	if err := json.Unmarshal([]byte(dumpOf(t, recs, tgparse.DumpOptions{JSON: true})), &top); err != nil || top.A.S != "\x00\x1b caf\uFFFD" {
		t.Errorf("got %q, %v", top.A.S, err)
	}
}

type fullDisk struct{ room int }

var errFull = errors.New("full")

func (d *fullDisk) Write(b []byte) (int, error) {
	if d.room -= len(b); d.room < 0 {
		return 0, errFull
	}
	return len(b), nil
}

func TestDumpStopsAtAWriteError(t *testing.T) {
	recs := mustLoadText(t, "foreach i = 0...999 in def R#i { int v = i; }")
	for _, asJSON := range []bool{false, true} {
		if err := recs.Dump(&fullDisk{5000}, tgparse.DumpOptions{JSON: asJSON}); !errors.Is(err, errFull) {
			t.Errorf("got %v, want the writer's error", err)
		}
	}
}

type longestWrite int

func (w *longestWrite) Write(b []byte) (int, error) {
	*w = max(*w, longestWrite(len(b)))
	return len(b), nil
}

func TestDumpStreamsWithinARecord(t *testing.T) {
	recs := mustLoadText(t, `def op; defvar l = !range(100000); def A { dag d = !foldl((op l), !range(40), t, i, (op t));`+
		numbered(40, "list<int> f<i> = l;")+"}")
	for _, asJSON := range []bool{false, true} {
		var longest longestWrite
		if err := recs.Dump(&longest, tgparse.DumpOptions{JSON: asJSON}); err != nil || longest > 8<<20 {
			t.Errorf("held %d bytes at once; error %v", longest, err)
		}
	}
}
