package targetparser

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

func TestQueriesAllocateNothing(t *testing.T) {
	id, other := mustID(t, "gfx90a:xnack+"), mustID(t, "gfx90a:xnack-")
	for name, query := range map[string]func(Kind) bool{
		"Parse":        func(k Kind) bool { _, ok := Parse(k.String()); return ok },
		"ParseFeature": func(Kind) bool { _, ok := ParseFeature("dpp"); return ok },
		"Has":          func(k Kind) bool { return k.Has(FeatureDPP) || k.Features().Has(FeatureGWS) },
		"columns":      func(k Kind) bool { return k.MaxWavesPerEU()+k.LDSBankCount()+k.WorkGroupSIMDs(false) > 0 },
		"optional":     func(k Kind) bool { _, ok := k.BufferResourceNumRecordsWidth(); return ok },
		"registers":    func(k Kind) bool { return k.AddressableVGPRs(Wave64)+k.VGPRGranule(Wave32) > 0 },
		"LDS":          func(k Kind) bool { return k.WorkGroupLocalMemorySize(false) > 0 },
		"ISA":          func(k Kind) bool { _, ok := k.ISA().KindAtRevision(k.Generation()); return ok },
		"SubArch":      func(k Kind) bool { s, _ := ParseSubArch(k.SubArch().Major().String()); return s.Accepts(k) },
		"ELF":          func(k Kind) bool { _, ok := k.TargetID().ELFFlags().TargetID(); return ok },
		"ParseID":      func(Kind) bool { _, err := ParseTargetID("gfx90a:sramecc+:xnack-"); return err == nil },
		"RunsOn":       func(k Kind) bool { return id.RunsOn(other) || k.TargetID().RunsOn(id) },
	} {
		someTrue := false
		allocations := testing.AllocsPerRun(5, func() {
			for k := range Kinds() {
				someTrue = query(k) || someTrue
			}
		})
		if allocations != 0 || !someTrue {
			t.Errorf("%s: %v allocations; true for some GPU: %v", name, allocations, someTrue)
		}
	}
}

// randomNames returns AMDGCN names and aliases in a fixed random order, too
// many for a branch predictor to learn. If BENCH_NAMES names a file, they are
// written there, one to a line, so that LLVM can be timed on the same sequence.
func randomNames(b *testing.B) []string {
	all, random := SubArch{}.Names(), rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for range nameCount {
		text.WriteString(all[random.IntN(len(all))] + "\n")
	}
	if path := os.Getenv("BENCH_NAMES"); path != "" {
		if err := os.WriteFile(path, []byte(text.String()), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	return strings.Fields(text.String())
}

const nameCount = 1 << 16

func BenchmarkParse(b *testing.B) {
	names := randomNames(b)
	b.ResetTimer()
	for i := range b.N {
		if _, ok := Parse(names[i%nameCount]); !ok {
			b.Fatal(names[i%nameCount])
		}
	}
}

func BenchmarkScalar(b *testing.B) {
	for k := None; b.Loop(); k = (k + 1) % 64 {
		k.MaxWavesPerEU()
	}
}

func BenchmarkHas(b *testing.B) {
	for k := None; b.Loop(); k = (k + 1) % 64 {
		k.Has(FeatureMAIInsts)
	}
}

func BenchmarkTargetID(b *testing.B) {
	for b.Loop() {
		if _, err := ParseTargetID("gfx90a:sramecc+:xnack-"); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkRunsOn(b *testing.B) {
	code, device := mustID(b, "gfx9-4-generic:xnack-"), mustID(b, "gfx950:sramecc+:xnack-")
	for b.Loop() {
		code.RunsOn(device)
	}
}
