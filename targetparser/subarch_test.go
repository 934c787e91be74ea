package targetparser

import (
	"slices"
	"testing"
)

func mustSubArch(t *testing.T, word string) SubArch {
	t.Helper()
	s, ok := ParseSubArch(word)
	if !ok {
		t.Fatalf("ParseSubArch(%q) fails", word)
	}
	return s
}

func TestSubArchAgreesWithKind(t *testing.T) {
	for k := range Kinds() {
		if k.IsR600() || k.IsPseudoTarget() || k.IsRetired() {
			if !k.SubArch().IsZero() {
				t.Errorf("%s has the subarch %s", k, k.SubArch())
			}
		} else if s := mustSubArch(t, k.SubArch().String()); s.Kind() != k || s.ISA() != k.ISA() || !s.Accepts(k) || !s.Major().Accepts(k) {
			t.Errorf("%s has the subarch %s, which is %s", k, s, s.Kind())
		}
	}
}

func TestSubArchWithoutAKind(t *testing.T) {
	for word, want := range map[string]Kind{"amdgpu6": GFX600, "amdgpu7": GFX700, "amdgpu8": GFX801, "amdgpu": None} {
		if s := mustSubArch(t, word); s.Kind() != None || s.DefaultKind() != want || s.String() != word || s.Major() != s {
			t.Errorf("%s: got %s, kind %q, default %q, major %s", word, s, s.Kind(), s.DefaultKind(), s.Major())
		}
	}
	for _, word := range []string{"", "amdgpu9.0", "amdgpu10", "amdgpu9.0A", "r600", "amdgcn9"} {
		if _, ok := ParseSubArch(word); ok {
			t.Errorf("ParseSubArch(%q) succeeds", word)
		}
	}
}

func TestCompatibleAndMerge(t *testing.T) {
	for _, c := range []struct {
		a, b       string
		compatible bool
		merged     string
	}{
		{"amdgpu9.06", "amdgpu9", true, "amdgpu9.06"},
		{"amdgpu9", "amdgpu9.06", true, "amdgpu9.06"},
		{"amdgpu8.03", "amdgpu8", true, "amdgpu8.03"},
		{"amdgpu9.0a", "amdgcn", true, "amdgpu9.0a"},
		{"amdgpu", "amdgcn", true, "amdgcn"},
		{"amdgpu9.0a", "amdgpu9", false, "amdgpu9"},
		{"amdgpu8.10", "amdgpu8", false, "amdgpu8"},
		{"amdgpu9.00", "amdgpu9.06", false, "amdgpu9.06"},
		{"amdgpu12.50s", "amdgpu12.5", false, "amdgpu12.5"},
		{"amdgpu99", "amdgpu9", false, "amdgpu9"},
	} {
		a, b := ParseTriple(c.a+"-amd-amdhsa"), ParseTriple(c.b+"-amd-amdhsa-unknown")
		if a.Compatible(b) != c.compatible || b.Compatible(a) != c.compatible || a.Merge(b).Arch != c.merged {
			t.Errorf("%s and %s: got %v and %s, want %v and %s", a, b, a.Compatible(b), a.Merge(b), c.compatible, c.merged)
		}
	}
	if ParseTriple("amdgcn-amd-amdhsa").Compatible(ParseTriple("amdgcn-amd-amdpal")) {
		t.Error("amdhsa is compatible with amdpal")
	}
}

func TestNames(t *testing.T) {
	for word, want := range map[string][]string{
		"amdgpu6":    {"gfx600", "gfx601", "gfx602", "tahiti", "pitcairn", "verde", "hainan", "oland"},
		"amdgpu9.06": {"gfx906", "gfx9-generic"},
	} {
		if got := mustSubArch(t, word).Names(); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", word, got, want)
		}
	}
	if all := (SubArch{}).Names(); all[0] != "gfx600" || slices.Contains(all, "generic") || !(SubArch{}).Accepts(PseudoGeneric) {
		t.Errorf("got %v; want no pseudo target listed, though they are accepted", all)
	}
	if got := R600Names(); len(got) != 26 || got[0] != "r600" || got[16] != "rv630" {
		t.Errorf("got %v, want 16 names and then 10 aliases", got)
	}
}

func TestTripleProcessor(t *testing.T) {
	for _, c := range []struct {
		triple, name string
		want         Kind
	}{
		{"amdgcn-amd-amdhsa", "fiji", GFX803},
		{"r600", "aruba", Cayman},
		{"r600", "fiji", None},
		{"amdgcn", "aruba", None},
		{"x86_64-linux-gnu", "fiji", None},
		{"amdgpu9", "generic-hsa", None},
	} {
		if got, err := ParseTriple(c.triple).Processor(c.name); got != c.want || (err == nil) != (c.want != None) {
			t.Errorf("%s, %s: got %q, %v; want %q", c.triple, c.name, got, err, c.want)
		}
	}
}
