package targetparser

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/targetparser/internal/tsv"
)

func mustParse(t testing.TB, name string) Kind {
	t.Helper()
	k, ok := Parse(name)
	if !ok {
		t.Fatalf("Parse(%q) fails", name)
	}
	return k
}

func list[T any](items []T) string {
	var words []string
	for _, item := range items {
		words = append(words, fmt.Sprint(item))
	}
	return cmp.Or(strings.Join(words, ","), "-")
}

func cell[T any](value T, present bool) string {
	if !present {
		return "-"
	}
	return fmt.Sprint(value)
}

// row spells what the package says of k as processors.tsv would.
// GPUs that were added since, and are not listed there, are left out.
func row(k Kind, listed map[string]bool) map[string]string {
	choose := func(yes bool, a, b string) string { return map[bool]string{true: a, false: b}[yes] }
	mode := func(support, choice Feature) string {
		return choose(k.Has(choice), "selectable", choose(k.Has(support), "fixed", "no"))
	}
	mach, _ := k.ELFMach()
	gcn, hasLDS := k.IsAMDGCN(), k.IsAMDGCN() || k.LDSAllocGranule() > 0
	r := map[string]string{
		"name":                          k.String(),
		"arch":                          k.Arch(),
		"kind":                          choose(k.IsPseudoTarget(), "pseudo", choose(k.IsGeneric(), "generic", "gpu")),
		"isa_version":                   cell(k.ISA(), gcn),
		"elf_mach":                      fmt.Sprintf("0x%02x", mach),
		"aliases":                       list(k.Aliases()),
		"covered_gpus":                  list(slices.DeleteFunc(k.CoveredGPUs(), func(gpu Kind) bool { return !listed[gpu.String()] })),
		"subarch":                       cell(k.SubArch(), !k.SubArch().IsZero()),
		"major_subarch":                 cell(k.SubArch().Major(), !k.SubArch().IsZero()),
		"family":                        cmp.Or(k.Family(), "-"),
		"MaxWavesPerEU":                 cell(k.MaxWavesPerEU(), gcn),
		"FullSIMDs":                     cell(k.WorkGroupSIMDs(true), gcn),
		"HalfSIMDs":                     cell(k.WorkGroupSIMDs(false), gcn),
		"BufferResourceNumRecordsWidth": cell(k.BufferResourceNumRecordsWidth()),
		"LDSBankCount":                  cell(k.LDSBankCount(), gcn),
		"AddressableLocalMemorySize":    cell(k.AddressableLocalMemorySize(), hasLDS),
		"physical_lds":                  cell(k.LocalMemorySize(true), hasLDS),
		"lds_alloc_granule":             cell(k.LDSAllocGranule(), hasLDS),
		"lds_encoding_granule":          cell(k.LDSEncodingGranule(), hasLDS),
		"xnack":                         mode(FeatureXNACKSupport, FeatureXNACKOnOffModes),
		"sramecc":                       mode(FeatureSRAMECCSupport, FeatureSRAMECCOnOffModes),
		"total_sgprs":                   cell(k.TotalSGPRs(), gcn),
		"addressable_sgprs":             cell(k.AddressableSGPRs(), gcn),
		"sgpr_granule":                  cell(k.SGPRGranule(), gcn),
		"frontend_features":             list(slices.Collect(k.Features().All())),
	}
	for _, w := range []WaveSize{Wave32, Wave64} {
		size, has := strconv.Itoa(int(w)), k.SupportsWaveSize(w)
		r["wave"+size] = choose(has, "yes", "no")
		r["total_vgprs_w"+size] = cell(k.TotalVGPRs(w), gcn && has)
		r["addressable_vgprs_w"+size] = cell(k.AddressableVGPRs(w), gcn && has)
		r["vgpr_granule_w"+size] = cell(k.VGPRGranule(w), gcn && has)
	}
	return r
}

func TestEveryCell(t *testing.T) {
	rows, listed := tsv.Read(t, "testdata/processors.tsv", 80), map[string]bool{}
	for _, r := range rows {
		listed[r.Text("name")] = true
	}
	for _, r := range rows {
		k := mustParse(t, r.Text("name"))
		got, want := row(k, listed), maps.Clone(r.Cells())
		for column, value := range want {
			if value == "?" || column == "notes" {
				delete(got, column)
				delete(want, column)
			}
		}
		if diff := gocmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", k, diff)
		}
		if size := fmt.Sprintf("fixed wave size %d ", k.DefaultWaveSize()); k.IsR600() && !strings.HasPrefix(r.Text("notes"), size) {
			t.Errorf("%s has a %s, want %q", k, size, r.Text("notes"))
		}
		for _, alias := range k.Aliases() {
			if got := mustParse(t, alias); got != k {
				t.Errorf("Parse(%q) = %s, want %s", alias, got, k)
			}
		}
	}
}

func TestFeaturesAreInLLVMsOrder(t *testing.T) {
	data, err := os.ReadFile("testdata/features.txt")
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Fields(string(data))
	var got []string
	for f := range Features() {
		if parsed, ok := ParseFeature(f.String()); !ok || parsed != f {
			t.Errorf("ParseFeature(%q) = %v, %v", f, parsed, ok)
		}
		if slices.Contains(want, f.String()) {
			got = append(got, f.String())
		}
	}
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestKindOrder(t *testing.T) {
	group := func(k Kind) int {
		return slices.Index([]bool{k.IsR600(), k.IsPseudoTarget(), !k.IsGeneric(), true}, true)
	}
	if !slices.IsSortedFunc(slices.Collect(Kinds()), func(a, b Kind) int { return group(a) - group(b) }) {
		t.Error("want R600, then the pseudo targets, the GPUs and the generics")
	}
}

func TestDefaults(t *testing.T) {
	for _, k := range []Kind{None, R600, Cayman, PseudoGeneric, PseudoGenericHSA, Kind(250)} {
		_, hasWidth := k.BufferResourceNumRecordsWidth()
		got := []int{
			k.MaxWavesPerEU(), k.WorkGroupSIMDs(true), k.WorkGroupSIMDs(false), k.LDSBankCount(), k.AddressableLocalMemorySize(),
			k.LocalMemorySize(false), k.TotalSGPRs(), k.AddressableSGPRs(), k.SGPRGranule(),
			k.TotalVGPRs(Wave32), k.AddressableVGPRs(Wave64), k.VGPRGranule(Wave32), k.VGPRGranule(Wave64), k.Generation(),
		}
		if want := []int{10, 4, 4, 32, 32768, 16384, 512, 104, 8, 256, 256, 8, 4, 0}; !slices.Equal(got, want) || hasWidth {
			t.Errorf("%q: got %v and a width (%v), want %v and none", k, got, hasWidth, want)
		}
	}
}

func TestQueriesWithAMode(t *testing.T) {
	for _, c := range []struct {
		query     string
		got, want int
	}{
		{"gfx1100 pool in CU mode", GFX1100.LocalMemorySize(false), 65536},
		{"gfx1100 work-group in WGP mode", GFX1100.WorkGroupLocalMemorySize(true), 65536},
		{"gfx1310 work-group in CU mode", GFX1310.WorkGroupLocalMemorySize(false), 98304},
		{"gfx1250 addressable, wave64", GFX1250.AddressableVGPRs(Wave64), 512},
		{"gfx90a granule, wave32", GFX90A.VGPRGranule(Wave32), 8},
		{"gfx1100 total, default size", GFX1100.TotalVGPRs(0), 1536},
		{"gfx900 encoding", GFX900.VGPREncodingGranule(Wave64), 4},
		{"gfx942 encoding", GFX942.VGPREncodingGranule(Wave64), 8},
		{"gfx1100 encoding, wave32", GFX1100.VGPREncodingGranule(Wave32), 8},
		{"gfx1100 encoding, wave64", GFX1100.VGPREncodingGranule(Wave64), 4},
		{"gfx1250 encoding", GFX1250.VGPREncodingGranule(Wave32), 16},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %d, want %d", c.query, c.got, c.want)
		}
	}
}

// TestAgainstClang leaves out only what docs/defs.md lists as a difference.
func TestAgainstClang(t *testing.T) {
	for _, r := range tsv.Read(t, "testdata/clang-gpus.tsv", 107) {
		k := mustParse(t, r.Text("name"))
		if k.IsPseudoTarget() {
			continue
		}
		check := func(column, got string) {
			if want := r.Text(column); got != want {
				t.Errorf("%s: %s is %s, and clang says %s", r.Text("name"), column, got, want)
			}
		}
		bit := func(b bool) string { return map[bool]string{false: "0", true: "1"}[b] }
		id := k.TargetID()
		check("canonical", k.String())
		check("arch", k.Arch())
		check("e_flags", fmt.Sprintf("%#x", uint32(id.ELFFlags())))
		if back, ok := ELFFlags(r.Int("e_flags")).TargetID(); !ok || back != id {
			t.Errorf("flags %s give %#v, want %#v", r.Text("e_flags"), back, id)
		}
		if k.IsR600() {
			continue
		}
		if k != GFX1250 && k != GFX1251 {
			check("xnack", bit(id.XNACK == Any))
		}
		check("wave32", bit(k.SupportsWaveSize(Wave32)))
		check("default_wave", strconv.Itoa(k.DefaultWaveSize()))
		check("wgp", bit(k.Has(FeatureSupportsWGP)))
		check("max_waves_per_eu", strconv.Itoa(k.MaxWavesPerEU()))
		if k != GFX125Generic {
			check("sramecc", bit(id.SRAMECC == Any))
		}
		if k.Generation() == 13 {
			continue
		}
		check("wave64", bit(k.SupportsWaveSize(Wave64)))
		check("addressable_lds", strconv.Itoa(k.AddressableLocalMemorySize()))
		features, err := k.DefaultFeatures(nil)
		if err != nil {
			t.Fatal(err)
		}
		for name := range ParseOverrides(r.Text("default_features")) {
			if !features[name] && (name != "cube-insts" || !k.Has(FeatureGFX940Insts)) {
				t.Errorf("%s lacks clang's default feature %s", k, name)
			}
		}
	}
}
