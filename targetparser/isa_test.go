package targetparser

import (
	"errors"
	"strings"
	"testing"
)

// The KFD's stepping is decimal and a name's is hex (ollama 3809).
func TestKFDVersions(t *testing.T) {
	for version, want := range map[int]string{
		90010: "gfx90a", 90012: "gfx90c", 110501: "gfx1151", 110001: "gfx1101", 420001: "gfx4201",
		0: "", -90010: "", 90016: "", 91600: "", 50000: "", 2560000: "",
	} {
		v, ok := ISAFromKFD(version)
		if v.Name() != want || ok != (want != "") || ok && v.KFDVersion() != version {
			t.Errorf("ISAFromKFD(%d) = %s (%q), %v; want %q", version, v, v.Name(), ok, want)
		}
	}
}

func TestNamesThatAreNone(t *testing.T) {
	for _, name := range []string{"gfx9010", "gfx9012", "gfx9", "gfx90", "gfx", "", "90a", "GFX90A", "gfx90A", "gfx0900", "gfx+900", "gfx90a:xnack+", "gfx10300"} {
		_, parsed := Parse(name)
		if _, converted := ISAFromName(name); parsed || converted {
			t.Errorf("%q: Parse gives %v and ISAFromName %v, want false", name, parsed, converted)
		}
	}
}

// A generic's name has no version that can be read off its end (rocm-libraries 1157).
func TestGenerics(t *testing.T) {
	for name, want := range map[string]int{"gfx9-4-generic": 9, "gfx10-3-generic": 10} {
		if k := mustParse(t, name); k.Generation() != want || !k.IsGeneric() {
			t.Errorf("%s is of generation %d, want a generic of %d", name, k.Generation(), want)
		}
	}
	if g, ok := GFX90A.Generic(); ok {
		t.Errorf("%s covers gfx90a", g)
	}
	if g, _ := GFX950.Generic(); g != GFX94Generic || None.Covers(GFX90A) || PseudoGeneric.IsGeneric() {
		t.Errorf("gfx950 has the generic %s, or None covers, or a pseudo target is generic", g)
	}
}

// An empty variable is no override (rocm-systems 5686).
func TestOverride(t *testing.T) {
	if _, set, err := ParseOverride(""); set || err != nil {
		t.Errorf("empty: got %v, %v", set, err)
	}
	v, set, err := ParseOverride("9.0.10")
	if k, _ := v.Kind(); k != GFX90A || !set || err != nil {
		t.Errorf("9.0.10: got %s, %v, %v", k, set, err)
	}
	for _, bad := range []string{"10.3", "10.3.0.0", "9.0.a", "gfx90a", "9.0.16", "0.0.0", "9..0", "-9.0.0", " ", "300.0.0"} {
		if _, set, err := ParseOverride(bad); set || err == nil || !strings.Contains(err.Error(), bad) {
			t.Errorf("%q: got %v, %v; want an error that quotes it", bad, set, err)
		}
	}
}

func TestThePlainGPUWins(t *testing.T) {
	for v, want := range map[ISA]Kind{
		{6, 0, 0}: GFX600, {7, 0, 0}: GFX700, {9, 0, 0}: GFX900, {11, 0, 3}: GFX1103, {12, 5, 0}: GFX1250,
		{9, 4, 0}: GFX940, {42, 0, 0}: None, {}: None, {1, 16, 0}: None,
	} {
		if got, ok := v.Kind(); got != want || ok != (want != None) {
			t.Errorf("%s is %q, %v; want %q", v, got, ok, want)
		}
	}
	for revision, want := range []Kind{GFX1250Strict, GFX1250} {
		if got, _ := GFX1250.ISA().KindAtRevision(revision); got != want {
			t.Errorf("revision %d of 12.5.0 is %s, want %s", revision, got, want)
		}
	}
}

func TestIdentify(t *testing.T) {
	for spelling, want := range map[string]string{
		"gfx90a": "gfx90a", "tahiti": "gfx600", "aruba": "cayman", "generic": "generic",
		"gfx90a:xnack+": "gfx90a:xnack+", "amdgcn-amd-amdhsa--gfx90a:xnack-": "gfx90a:xnack-",
		"amdgpu9.0a": "gfx90a", "amdgpu8": "gfx801", "amdgpu11": "gfx11-generic",
		"9.0.10": "gfx90a", "HSA_OVERRIDE_GFX_VERSION=10.3.0": "gfx1030", "110501": "gfx1151",
		"0x3f": "gfx90a", "0x73f": "gfx90a:xnack+", "0x1000054": "gfx11-generic",
	} {
		if got, err := Identify(spelling); err != nil || !got.Known || got.ID.String() != want || got.Name != got.ID.Kind.String() {
			t.Errorf("Identify(%q) = %+v, %v; want %s", spelling, got, err, want)
		}
	}
	for _, spelling := range []string{"gfx420a", "42.0.10", "420010"} {
		if got, err := Identify(spelling); err != nil || got != (Identity{Name: "gfx420a", ISA: ISA{42, 0, 10}}) {
			t.Errorf("Identify(%q) = %+v, %v; want an unknown gfx420a", spelling, got, err)
		}
	}
	for _, spelling := range []string{"gfx90b", "gfx9010", "gfx9", "amdgpu9.0b", "gfx90b:xnack+"} {
		if _, err := Identify(spelling); !errors.As(err, new(*UnknownProcessorError)) {
			t.Errorf("Identify(%q): got %v, want an unknown processor", spelling, err)
		}
	}
	for _, spelling := range []string{"", "0", "10.3", "0xff", "amdgcn", "HSA_OVERRIDE_GFX_VERSION="} {
		if got, err := Identify(spelling); err == nil {
			t.Errorf("Identify(%q) = %+v, want an error", spelling, got)
		}
	}
}

func TestELFFlagsFromV3(t *testing.T) {
	for flags, want := range map[uint32]string{0x12f: "gfx906:sramecc-:xnack+", 0x22f: "gfx906:sramecc+:xnack-", 0x2a: "gfx803"} {
		if id, _ := ELFFlagsFromV3(flags).TargetID(); id.String() != want {
			t.Errorf("%#x is %s, want %s", flags, id, want)
		}
	}
}
