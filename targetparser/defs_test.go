package targetparser

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/tgparse"
)

const root = "../defs/amdgpu.td"

// generate returns the Go for defs/ with more definitions at its end, or else the diagnostics.
func generate(t *testing.T, more string) (source []byte, complaints string) {
	t.Helper()
	text, err := os.ReadFile(root)
	if err != nil {
		t.Fatal(err)
	}
	path, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	records, err := tgparse.Load(t.Context(), path, tgparse.Options{Overlay: map[string]string{path: string(text) + more}})
	if records == nil {
		t.Fatal(err)
	}
	model, found := gen.Check(records, gen.Options{})
	for _, d := range found {
		complaints += d.Message + "\n"
	}
	if complaints != "" {
		return nil, complaints
	}
	if source, err = model.Go("targetparser"); err != nil {
		t.Fatal(err)
	}
	return source, ""
}

func TestGeneratedTableIsFresh(t *testing.T) {
	const file = "amdgpu_gen.go"
	want, complaints := generate(t, "")
	got, err := os.ReadFile(file)
	if err != nil || complaints != "" {
		t.Fatal(err, complaints)
	}
	if d := diff.Diff(file, got, "generated", want); d != nil {
		t.Errorf("%s is stale; run go generate ./targetparser\n%s", file, d)
	}
}

func TestRulesOfDefs(t *testing.T) {
	for def, want := range map[string]string{
		`GFX11<"gfx4200", [42, 0, 0], 0xf0>;`:                                                        "",
		`GFX11<"gfx420a-lite", [42, 0, 10], 0xf0>;`:                                                  "",
		`GFX11<"gfx42010", [42, 0, 10], 0xf0>;`:                                                      "which spells gfx420a",
		`GFX11<"gfx42000", [42, 0, 0], 0xf0>;`:                                                       "which spells gfx4200",
		`GFX11<"gfx42-generic", [42, 0, 0], 0xf0>;`:                                                  "covers no GPU",
		`GFX11<"gfx4200", [42, 0, 0], 0x100>;`:                                                       "from 0x20 to 0xff",
		`GFX11<"gfx4200", [42, 0, 0], 0x41>;`:                                                        "ELFMach",
		`GFX11<"gfx4200", [42, 0], 0xf0>;`:                                                           "IsaVersion",
		`GFX125<"gfx4200", [42, 0, 0], 0xf0, [BufferWidth32]>;`:                                      "BufferResourceNumRecordsWidth",
		`GFX9<"gfx4200", [42, 0, 0], 0xf0> { let CoveredGPUs = [GFX908]; }`:                          "must end in -generic",
		`GFX9<"gfx42-generic", [42, 0, 0], 0xf0, [FeatureClusters]> { let CoveredGPUs = [GFX908]; }`: "clusters",
	} {
		if _, got := generate(t, "def Added : "+def); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s\ngot %q, want %q", def, got, want)
		}
	}
}

func TestLLVMAcceptsDefs(t *testing.T) {
	tblgen, err := exec.LookPath("llvm-tblgen-22")
	if err != nil {
		t.Skip(err)
	}
	if out, err := exec.Command(tblgen, "--null-backend", "-I../tgparse/include", "-I../defs", root).CombinedOutput(); err != nil || len(out) > 0 {
		t.Errorf("%v\n%s", err, out)
	}
}
