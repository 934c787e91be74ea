package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The directive is split, or go generate would run it here.
const gpus = `
-- doc.go --
package gpus

` + "//go:generate" + ` go tool tblgo gen -Ilib -DWIDE "defs/root.td"
-- lib/gpu.td --
include "tblgo/Processors.td"
// A graphics processor.
class GPU<string name, list<SubtargetFeature> features> : Processor<name, features> {
  // Most waves of one unit.
  int Waves = 10;
  int Lanes = !mul(Waves, 64);
}
-- defs/root.td --
include "gpu.td"
include "tblgo/Tables.td"
include "features.td"
include "parts.td"
def Info : ProcessorTable<"GPU"> { int Width = ?; }
-- defs/features.td --
#ifdef WIDE
def Width32 : SubtargetFeature<"w32", "Width", "32">;
#endif
def Width45 : SubtargetFeature<"w45", "Width", "45">;
def Base : SubtargetFeature<"base">;
-- defs/parts.td --
// The first GPU.
def One : GPU<"one", [Width32, Base]> { let Waves = !add(4, 4); }
def Two : GPU<"two", [Width45]>;
defvar Total = !add(One.Waves, Two.Waves);
// Makes <two> GPUs.
multiclass Pair<int waves> {
  foreach i = [1, 2] in
    def _#i : GPU<NAME # i, []> { let Waves = !mul(waves, i); }
}
defm P : Pair<3>;
`

const parts = "defs/parts.td"

func TestUnsavedText(t *testing.T) {
	t.Parallel()
	e := newEditor(t, gpus, nil)
	e.open(parts)
	e.wantDiagnostics()
	// The comment is 18 bytes, 10 characters and 11 UTF-16 units long, with its blank.
	e.replace(parts, `def Two : GPU<"two", [Width45]>`, `/* é😀語 */ def Two : GPU<"two", [Widht45]>`)
	e.wantDiagnostics("defs/parts.td:2:33-40 unknown-name")

	fixes := call[[]codeAction](e, "textDocument/codeAction", e.at(parts, "Wi|dht45"))
	if len(fixes) != 1 || fixes[0].Title != "Change to 'Width45'" {
		t.Fatalf("got the fixes %+v, want one", fixes)
	}
	if other := call[[]codeAction](e, "textDocument/codeAction", e.at(parts, "def |One")); len(other) != 0 {
		t.Errorf("another line got the fixes %+v", other)
	}
	e.set(parts, applied(e.texts[parts], fixes[0].Edit.Changes[e.uri(parts)]))
	e.wantDiagnostics()

	e.replace(parts, `"two"`, `"one"`)
	e.wantDiagnostics("defs/parts.td:2:15-18 duplicate-name")
	e.close(parts)
	e.wantDiagnostics()
}

func TestSavedForms(t *testing.T) {
	t.Parallel()
	e := newEditor(t, "-- a.td --\n\uFEFFdef A : Gone;\r\ndef B : Lost;\r\n", nil)
	e.open("a.td")
	e.wantDiagnostics("a.td:0:9-13 unknown-class", "a.td:1:8-12 unknown-class")
	e.replace("a.td", " : Gone", "")
	e.replace("a.td", "def B", "class Lost;\r\ndef B")
	e.wantDiagnostics()
}

// An edit of one file breaks a table's row in another, which is not open.
func TestErrorElsewhere(t *testing.T) {
	t.Parallel()
	e := newEditor(t, gpus, nil)
	e.open("defs/features.td")
	e.replace("defs/features.td", `"base"`, `"base", "", "", "", [Width45]`)
	e.wantDiagnostics("defs/features.td:3:47-51 column-conflict", "defs/parts.td:1:4-7 column-conflict")
	e.open(parts)
	e.wantDiagnostics("defs/parts.td:1:4-7 column-conflict")
	e.eventually(func() string {
		for _, note := range e.published[e.uri(parts)].Diagnostics[0].Related {
			if e.place(note.Location) == "defs/features.td:4:49-56" && note.Message == "'base' implies 'w45'" {
				return ""
			}
		}
		return "no note is at the implication"
	})
}

func TestChangesOnDisk(t *testing.T) {
	t.Parallel()
	e := newEditor(t, "-- a.td --\ninclude \"b.td\"\ndef A : B;\n", nil)
	e.open("a.td")
	e.wantDiagnostics("a.td:0:8-14 include-missing")
	e.save("b.td", "class B;")
	e.notify("workspace/didChangeWatchedFiles", object{})
	e.wantDiagnostics()

	e.save("b.td", "class Renamed;") // no editor says so
	e.replace("a.td", "def A", "def X")
	e.wantDiagnostics("a.td:1:8-9 unknown-class")

	e.save("lib/top.td", `class B; include "../a.td"`)
	e.save("lib/gen.go", "//go:generate -command tg go run example.com/cmd/tblgo@v1\n//go:generate tg gen top.td\n")
	e.notify("textDocument/didSave", e.about("a.td"))
	e.wantDiagnostics()
}

func TestIncludeThroughLink(t *testing.T) {
	t.Parallel()
	e := newEditor(t, "-- top.td --\nclass C;\ninclude \"link/a.td\"\n-- real/a.td --\ndef A : C;\n", object{"roots": []string{"top.td"}})
	if err := os.Symlink("real", filepath.Join(e.dir, "link")); err != nil {
		t.Skip(err)
	}
	e.open("real/a.td")
	e.replace("real/a.td", "C;", "Gone;")
	e.wantDiagnostics("real/a.td:0:8-12 unknown-class")
}

// Each slow text takes a large part of a second, so all of them would outlast the wait.
func TestNewerEditCancels(t *testing.T) {
	e := newEditor(t, "-- a.td --\n", nil)
	e.open("a.td")
	for i := range 200 {
		e.set("a.td", "class C<int i> { int X = !mul(i, i); } foreach i = 1...300000 in def : C<i>;"+strings.Repeat(" ", i))
	}
	e.set("a.td", "def A : Gone;")
	e.wantDiagnostics("a.td:0:8-12 unknown-class")
}

// Once a root is known to be slow, a syntax error does not wait for it.
func TestSyntaxErrorsComeFirst(t *testing.T) {
	limit := slowLoad
	slowLoad = 0
	t.Cleanup(func() { slowLoad = limit })
	e := newEditor(t, "-- a.td --\ndef A;\n", nil)
	e.open("a.td")
	e.wantDiagnostics()
	e.set("a.td", "def A : Gone;\ndef B = 1;\n")
	e.wantDiagnostics("a.td:0:8-12 unknown-class", "a.td:1:6-7 syntax")
	e.eventually(func() string { return cmp.Diff([]int{0, 1, 2}, e.counts) })
}
