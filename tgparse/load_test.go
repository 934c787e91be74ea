package tgparse_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/tgparse"
)

func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

func defNames(recs *tgparse.Records) string {
	var names []string
	for r := range recs.Defs() {
		names = append(names, r.Name())
	}
	return strings.Join(names, " ")
}

func TestIncludesAndMacros(t *testing.T) {
	const main = `include "x.td"`
	for name, tc := range map[string]struct {
		opts tgparse.Options
		want string
	}{
		"beside":            {tgparse.Options{FS: files("d/main.td", main, "d/x.td", "def Beside;")}, "Beside"},
		"above":             {tgparse.Options{FS: files("d/main.td", main, "x.td", "def Above;")}, "Above"},
		"named, not above":  {tgparse.Options{FS: files("d/main.td", main, "x.td", "def Above;", "i/x.td", "def I;"), IncludeDirs: []string{"i"}}, "I"},
		"beside, not above": {tgparse.Options{FS: files("d/main.td", main, "x.td", "def Above;", "d/x.td", "def Beside;")}, "Beside"},
		"beside the root":   {tgparse.Options{FS: files("d/main.td", `include "s/y.td"`, "d/s/y.td", main, "d/x.td", "def Root;")}, "Root"},
		"first directory": {tgparse.Options{
			FS: files("d/main.td", main, "d/x.td", "def Beside;", "i/x.td", "def I;", "j/x.td", "def J;"), IncludeDirs: []string{"none", "j", "i"},
		}, "J"},
		"overlay":   {tgparse.Options{FS: files("d/main.td", main, "d/x.td", "def Saved;"), Overlay: map[string]string{"d/x.td": "def Unsaved;"}}, "Unsaved"},
		"in a loop": {tgparse.Options{FS: files("d/main.td", `foreach i = [1, 2] in { include "x.td" def B#i; }`, "d/x.td", "def A#i;")}, "A1 B1 A2 B2"},
		"guard":     {tgparse.Options{FS: files("d/main.td", main+main, "d/x.td", "#ifndef X\n#define X\n"+main+"def A;\n#endif")}, "A"},
		"macro from an include": {tgparse.Options{
			FS: files("d/main.td", "#ifdef X\ndef Early;\n#endif\n"+main+"\n#ifdef X\ndef Late;\n#endif", "d/x.td", "#define X"),
		}, "Late"},
		"branches": {tgparse.Options{Defines: []string{"A"}, FS: files("d/main.td", `
			#ifdef A // note
			  #ifdef B
			    " is not scanned
			    #ifndef C
			    #else
			    #endif
			  /* note */ #else
			    def Taken;
			  #endif
			#else
			  def Other;
			#endif
			def P #else_;`)}, "Taken Pelse_"},
	} {
		t.Run(name, func(t *testing.T) {
			recs, err := tgparse.Load(t.Context(), "d/main.td", tc.opts)
			if err != nil {
				t.Fatal(err)
			}
			if got := defNames(recs); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestUnreadableRoot(t *testing.T) {
	if recs, err := tgparse.Load(t.Context(), filepath.Join(t.TempDir(), "none.td"), tgparse.Options{}); recs != nil || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want that the file does not exist", err)
	}
	if recs, err := tgparse.Load(t.Context(), "a.td", tgparse.Options{FS: files("a.td", ""), Defines: []string{"A=1"}}); recs != nil || err == nil {
		t.Errorf("a macro with a value was accepted")
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "#ifndef G\n#define G\n// Größe, 大小\ndef A { code c = [{a\nb}]; }\n#endif\n"
	want := dumpOf(t, mustLoadText(t, clean), tgparse.DumpOptions{JSON: true})
	for _, saved := range []string{"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean), strings.Replace(clean, "ö", "\xf6", 1)} {
		if diff := cmp.Diff(want, dumpOf(t, mustLoadText(t, saved), tgparse.DumpOptions{JSON: true})); diff != "" {
			t.Errorf("%q:\n%s", saved, diff)
		}
	}
	for saved, want := range map[string]string{
		"\xff\xfed\x00e\x00f\x00":           "1:1: error: the file is saved as UTF-16",
		"d\x00e\x00f\x00":                   "1:2: error: unexpected NUL",
		"def A { string s = “gfx900”; }":    "1:20: error: unexpected character U+201C",
		"def\u00a0A;":                       "1:4: error: unexpected character U+00A0",
		"// note\rdef A;\rdef B : Missing;": "3:9: error: unknown class",
	} {
		if recs, err := loadText(t, saved); len(recs.Diagnostics()) != 1 || !strings.HasPrefix(err.Error(), "main.td:"+want) {
			t.Errorf("%q: got %v, want only %s", saved, err, want)
		}
	}
}

func TestWhereAValueWasSet(t *testing.T) {
	recs := mustLoadText(t, `
		// A processor.
		class GPU<int waves> {
		  // Most waves.
		  int Waves = waves;
		  int Banks = 32;
		  bits<2> Mode;
		}
		class Wide<int n> : GPU<n> { let Banks = 64; }
		multiclass Pair<int k> { def _a : Wide<k> { let Mode{0} = 1; } }
		let Banks = 16 in defm X : Pair<8>;`)
	r := recs.Def("X_a")
	history := map[string][]string{}
	for _, f := range r.Fields() {
		for _, s := range f.History() {
			history[f.Name] = append(history[f.Name], fmt.Sprintf("%s in %q", s.Span.Text(), s.In))
		}
		history[f.Name] = append(history[f.Name], "set at "+f.SetAt().Text())
	}
	want := map[string][]string{
		"Waves": {`Waves = waves in "GPU"`, `n in "Wide"`, `k in ""`, `8 in ""`, "set at 8"},
		"Banks": {`Banks = 32 in "GPU"`, `Banks = 64 in "Wide"`, `Banks = 16 in ""`, "set at 16"},
		"Mode":  {`Mode in "GPU"`, `Mode{0} = 1 in ""`, "set at 1"},
	}
	if diff := cmp.Diff(want, history); diff != "" {
		t.Error(diff)
	}
	waves, _ := r.Field("Waves")
	got := []string{waves.Doc(), waves.Owner().Doc(), waves.Span().String(), r.Span().Text(), r.Origin()[0].Span.String()}
	if diff := cmp.Diff([]string{"Most waves.", "A processor.", "main.td:5:9", "_a", "main.td:11:30"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestFieldType(t *testing.T) {
	t.Parallel()
	recs := mustLoadText(t, "class Op<int n> { bits<4> Code = n; } def add : Op<3> { list<Op> Uses; }")
	for name, want := range map[string]string{"Code": "bits<4>", "Uses": "list<Op>"} {
		if got, ok := recs.Def("add").FieldType(name); !ok || got.String() != want {
			t.Errorf("%s: got %v, %t, want %s", name, got, ok, want)
		}
	}
	for _, name := range []string{"n", "Op", "Unknown"} {
		if got, ok := recs.Def("add").FieldType(name); ok {
			t.Errorf("%s is no field, but has the type %v", name, got)
		}
	}
}

func TestErrorsAtOnePlaceAreCapped(t *testing.T) {
	recs, err := loadText(t, `class A<int n> { assert !lt(n, 0), "no"; } foreach i = 0...104 in def : A<i>;`)
	if len(recs.Diagnostics()) != 100 || !strings.HasSuffix(err.Error(), "note: 5 more at this place are not shown") {
		t.Errorf("got %d errors", len(recs.Diagnostics()))
	}
}

// BenchmarkLoad times the library, with the collector as a host would have it.
func BenchmarkLoad(b *testing.B) {
	tree := filepath.Join(os.Getenv("LLVM_SRC"), "llvm")
	for _, target := range []string{"AMDGPU", "X86", "AArch64", "RISCV", "BPF"} {
		b.Run(target, func(b *testing.B) {
			dir := filepath.Join(tree, "lib", "Target", target)
			if _, err := os.Stat(dir); err != nil {
				b.Skip("needs an LLVM tree in LLVM_SRC")
			}
			for b.Loop() {
				opts := tgparse.Options{IncludeDirs: []string{filepath.Join(tree, "include"), dir, filepath.Dir(dir)}}
				if _, err := tgparse.Load(b.Context(), filepath.Join(dir, target+".td"), opts); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
