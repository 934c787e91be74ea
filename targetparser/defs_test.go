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

// generate returns the Go for defs/, or else the diagnostics. The overlay has other texts for files, by their names.
func generate(t *testing.T, overlay map[string]string) (source []byte, complaints string) {
	t.Helper()
	path, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	options := tgparse.Options{Overlay: map[string]string{}}
	for name, text := range overlay {
		options.Overlay[filepath.Join(filepath.Dir(path), name)] = text
	}
	records, err := tgparse.Load(t.Context(), path, options)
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
	want, complaints := generate(t, nil)
	got, err := os.ReadFile(file)
	if err != nil || complaints != "" {
		t.Fatal(err, complaints)
	}
	if d := diff.Diff(file, got, "generated", want); d != nil {
		t.Errorf("%s is stale; run make generate\n%s", file, d)
	}
}

func TestRulesOfDefs(t *testing.T) {
	for def, want := range map[string]string{
		`GFX11<"gfx4200", [42, 0, 0], 0xf0>;`:                                                        "",
		`GFX11<"gfx420a-lite", [42, 0, 10], 0xf0>;`:                                                  "",
		`GFX11<"gfx42010", [42, 0, 10], 0xf0>;`:                                                      "which spells gfx420a",
		`GFX11<"gfx42000", [42, 0, 0], 0xf0>;`:                                                       "which spells gfx4200",
		`GFX11<"gfx42-generic", [42, 0, 0], 0xf0>;`:                                                  "covers no GPU",
		`GFX11<"gfx4200", [42, 0, 0], 0x100>;`:                                                       "ELFMach",
		`GFX11<"gfx4200", [42, 0, 0], 0x41>;`:                                                        "ELFMach",
		`GFX11<"gfx4200", [42, 0], 0xf0>;`:                                                           "IsaVersion",
		`GFX125<"gfx4200", [42, 0, 0], 0xf0, [BufferWidth32]>;`:                                      "BufferResourceNumRecordsWidth",
		`GFX9<"gfx4200", [42, 0, 0], 0xf0> { let CoveredGPUs = [GFX908]; }`:                          "must end in -generic",
		`GFX9<"gfx42-generic", [42, 0, 0], 0xf0, [FeatureClusters]> { let CoveredGPUs = [GFX908]; }`: "clusters",
	} {
		wantComplaint(t, "def Added : "+def, want)
	}
}

func TestImpossibleFigures(t *testing.T) {
	const gfx13 = `def Added : GFX13<"gfx1320", [13, 2, 0], 0xf0`
	cases := map[string]string{
		gfx13 + `>;`: "",
		`def Added : GFX94<"gfx943", [9, 4, 3], 0xf0, []>;`:                          "AddressableLocalMemorySize",
		`def Added : GFX94<"gfx943", [9, 4, 3], 0xf0, [LDS64K]>;`:                    "LDSAllocGranule",
		`def Added : GFX13<"gfx1300", [13, 16, 0], 0xf0>;`:                           "one hex digit",
		`def Added : GFX6<"gfx500", [5, 0, 0], 0xf0>;`:                               "major of 6",
		`def Added : GFX13<"gfx1320", [13, 2, 0], 0x1f>;`:                            "one of R600's",
		`def Added : TeraScale<"r1", 0xf0, 64>;`:                                     "one of AMDGCN's",
		`def Added : TeraScale<"r1", 0, 64>;`:                                        "ELFMach",
		`def Added : Sets<"VGPRReach", 1024>;`:                                       "not alone",
		`def Added : GFX9<"gfx90d", [9, 0, 13], 0xf0> { let DefaultWaveSize = 32; }`: "came with gfx10",
		`def Added : VGPRs<256, 512, 8, 8>;`:                                         "at most the next",
		`def Added : VGPRs<1024, 1024, 8, 8>;`:                                       "six bits",
		`def Added : Sets<"LDSAllocGranule", 0>;`:                                    "cannot be set to 0",
		gfx13 + `, [Sets<"LDSBankCount", 0>]>;`:                                      "LDSBankCount",
		gfx13 + `, [Sets<"AddressableAGPRs", -1>]>;`:                                 "AddressableAGPRs",
		`def : Board<"X", [ID<1>]> { let GPU = GFX900; }`:                            "GPUSource",
		`let GPU = GFX9Generic, GPUSource = TheRock in def : Board<"X", []>;`:        "a real GPU",
		`let GPU = GFX900, GPUSource = TheRock in def : Board<"X", [ID<0x10000>]>;`:  "Device",
		`let GPU = GFX900, GPUSource = TheRock in def : Board<"X", [ID<1, [256]>]>;`: "Revisions",
		gfx13 + `> { let MinGenericVersion = 2; }
		def G : GFX13<"gfx13-2-generic", [13, 2, 0], 0xf1> { let CoveredGPUs = [Added]; }`: "below the MinGenericVersion",
	}
	for _, figure := range []string{
		"MaxWavesPerEU = 0", "MaxWavesPerEU = 256", "FullSIMDs = -1", "HalfSIMDs = 8", "HalfSIMDs = 3", "HalfSIMDs = 0",
		"DefaultWaveSize = 48", "DefaultWaveSize = 16", "BarriersPerCU = 0", "SGPRGranule = 0", "SGPRGranule = 107",
		"AddressableSGPRs = 109", "MaxSGPRs = 129", "TotalSGPRs = 100", "ASICRevision = 16",
		"GenericVersion = 1", "MinGenericVersion = 0", `Arch = "x86"`,
	} {
		column, _, _ := strings.Cut(figure, " ")
		cases[gfx13+"> { let "+figure+"; }"] = column
	}
	for def, want := range cases {
		wantComplaint(t, def, want)
	}
}

// wantComplaint puts a def in the place of the products, which come last and take the most time.
func wantComplaint(t *testing.T, def, want string) {
	t.Helper()
	const product = `let GPU = GFX900, GPUSource = TheRock in def : Board<"Any", [ID<2>]>;`
	_, got := generate(t, map[string]string{"products.td": product + def})
	if !strings.Contains(got, want) || (got == "") != (want == "") {
		t.Errorf("%s\ngot %q, want %q", def, got, want)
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
