package targetparser

import (
	"encoding/json"
	"strings"
	"testing"
)

func mustID(t testing.TB, s string) TargetID {
	t.Helper()
	id, err := ParseTargetID(s)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func TestParseTargetID(t *testing.T) {
	for _, c := range []struct {
		text, canonical string
		want            TargetID
	}{
		{"gfx90a", "gfx90a", TargetID{GFX90A, Any, Any}},
		{"gfx90a:xnack-:sramecc+", "gfx90a:sramecc+:xnack-", TargetID{GFX90A, On, Off}},
		{"carrizo:xnack+", "gfx801:xnack+", TargetID{GFX801, Unsupported, On}},
		{"gfx9-4-generic:sramecc-:xnack-", "gfx9-4-generic:sramecc-:xnack-", TargetID{GFX94Generic, Off, Off}},
		{"gfx1250:xnack-", "gfx1250:xnack-", TargetID{GFX1250, Any, Off}},
		{"gfx12-5-generic", "gfx12-5-generic", TargetID{GFX125Generic, Any, Unsupported}},
		{"amdgcn-amd-amdhsa--gfx906:xnack-", "gfx906:xnack-", TargetID{GFX906, Any, Off}},
		{"amdgcn-amd-amdhsa-unknown-gfx10-3-generic", "gfx10-3-generic", TargetID{Kind: GFX103Generic}},
		{"amdgpu9.0a-amd-amdhsa--:xnack+", "gfx90a:xnack+", TargetID{GFX90A, Any, On}},
		{"amdgpu11-amd-amdhsa--generic", "gfx11-generic", TargetID{Kind: GFX11Generic}},
		{"generic", "", TargetID{}},
		{"", "", TargetID{}},
	} {
		if got := mustID(t, c.text); got != c.want || got.String() != c.canonical {
			t.Errorf("%q: got %#v (%s), want %#v (%s)", c.text, got, got, c.want, c.canonical)
		}
	}
}

func TestTargetIDErrors(t *testing.T) {
	for text, want := range map[string]string{
		"gfx1031:xnack-":                 "gfx1031 has no xnack modes", // unsupported is not off (zig 23539)
		"gfx12-5-generic:xnack+":         "gfx12-5-generic has no xnack modes",
		"gfx900:sramecc+":                "gfx900 has no sramecc modes",
		"gfx90b:xnack+":                  `unknown processor "gfx90b"`,
		"gfx90a:xnack":                   `got "xnack", want xnack+ or xnack-`,
		"gfx90a:xnack+-":                 `got "xnack+-"`,
		"gfx90a:xnack+:xnack+":           "xnack is given twice",
		"gfx90a:":                        "followed by no feature",
		"gfx90a::xnack+":                 "followed by no feature",
		"gfx90a:+xnack":                  `unknown feature "+xnack"`,
		"gfx90a:ecc+":                    `unknown feature "ecc+"`,
		":xnack+":                        "xnack+ needs a processor",
		"cayman":                         "cayman is an r600 processor",
		"amdgcn-amd-amdhsa-gfx90a":       "want arch-vendor-os-environment-processor",
		"r600-amd-amdhsa--cayman":        `architecture "r600"`,
		"amdgpu9.99-amd-amdhsa--gfx90a":  `architecture "amdgpu9.99"`,
		"amdgpu9-amd-amdhsa--gfx90a":     "gfx90a is not a processor of amdgpu9",
		"x86_64-unknown-linux-gnu-znver": `architecture "x86_64"`,
	} {
		if _, err := ParseTargetID(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestTarget(t *testing.T) {
	parse := func(s string) Target {
		target, err := ParseTarget(s)
		if err != nil {
			t.Fatal(err)
		}
		return target
	}
	old, now := parse("amdgcn-amd-amdhsa--carrizo:xnack+"), parse("amdgpu8-amd-amdhsa-unknown-gfx801:xnack+")
	pal := parse("amdgcn-amd-amdpal--gfx801:xnack+")
	if old == now || !old.Equivalent(now) || !old.RunsOn(now) || old.Equivalent(pal) || old.RunsOn(pal) {
		t.Error("want the two HSA spellings to match each other, and not PAL")
	}
	if got, want := old.String()+" "+pal.String(), "amdgcn-amd-amdhsa--gfx801:xnack+ amdgcn-amd-amdpal--gfx801"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if family := parse("amdgpu7-amd-amdhsa--"); !family.RunsOn(parse("amdgpu7.01-amd-amdhsa--")) || family.RunsOn(now) {
		t.Error("want amdgpu7 to run on gfx701, and not on amdgpu8")
	}
}

func TestRunsOn(t *testing.T) {
	for _, c := range []struct{ code, device, whyNot string }{
		{"gfx90a", "gfx90a:sramecc+:xnack-", ""},
		{"gfx90a:xnack-", "gfx90a:sramecc+:xnack-", ""},
		{"gfx11-generic", "gfx1151", ""},
		{"gfx9-generic:xnack-", "gfx906:sramecc+:xnack-", ""},
		{"generic", "gfx942", ""},
		{"gfx942", "", ""},
		{"gfx90a:xnack+", "gfx90a:xnack-", "the code needs xnack on, and the device has it off"},
		{"gfx90a:sramecc-", "gfx90a", `the code needs sramecc off, and "gfx90a" does not say sramecc+ or sramecc-`},
		{"gfx1030", "gfx1031", "the code is for gfx1030, not gfx1031"},
		{"gfx1100", "gfx11-generic", "the code is for gfx1100, not gfx11-generic"},
		{"gfx9-generic", "gfx90a", "gfx9-generic does not cover gfx90a"},
		{"gfx11-generic", "gfx1170", "gfx11-generic does not cover gfx1170"},
		{"gfx12-5-generic", "gfx1250-strict", "gfx12-5-generic does not cover gfx1250-strict"},
	} {
		code, device := mustID(t, c.code), mustID(t, c.device)
		if got := code.WhyNot(device); got != c.whyNot || code.RunsOn(device) != (c.whyNot == "") {
			t.Errorf("%q on %q: got %v, %q; want %q", c.code, c.device, code.RunsOn(device), got, c.whyNot)
		}
	}
}

func ids(t *testing.T, text string) (all []TargetID) {
	for _, s := range strings.Fields(text) {
		all = append(all, mustID(t, s))
	}
	return all
}

func TestBest(t *testing.T) {
	device := mustID(t, "gfx942:sramecc+:xnack-")
	for candidates, want := range map[string]int{
		"generic gfx9-4-generic":                              1,
		"gfx9-4-generic:sramecc+:xnack- gfx942":               1,
		"gfx942 gfx942:xnack- gfx942:xnack+":                  1,
		"gfx942:xnack- gfx942:sramecc+:xnack- gfx9-4-generic": 1,
		"gfx942:xnack- gfx942:sramecc+":                       0,
		"gfx90a gfx942:xnack+":                                -1,
		"":                                                    -1,
	} {
		if got, ok := Best(device, ids(t, candidates)); got != want || ok != (want >= 0) {
			t.Errorf("%s: got %d, %v; want %d", candidates, got, ok, want)
		}
	}
}

func TestCheckCombination(t *testing.T) {
	for text, ok := range map[string]bool{
		"gfx90a:xnack+ gfx90a:xnack- gfx908": true,
		"gfx90a:xnack+ gfx908 gfx90a":        false,
		"gfx90a:xnack+ gfx90a:sramecc+":      false,
	} {
		if err := CheckCombination(ids(t, text)); (err == nil) != ok {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestJSONRoundTrip(t *testing.T) {
	type values struct {
		ID       TargetID
		ISA, Nil ISA
		Sub      SubArch
		Mode     Setting
	}
	in := values{ID: mustID(t, "gfx90a:xnack+"), ISA: GFX90A.ISA(), Sub: GFX700.SubArch().Major(), Mode: Off}
	text, err := json.Marshal(in)
	if want := `{"ID":"gfx90a:xnack+","ISA":"9.0.10","Nil":"0.0.0","Sub":"amdgpu7","Mode":"off"}`; err != nil || string(text) != want {
		t.Fatalf("got %s, %v; want %s", text, err, want)
	}
	var out values
	if err := json.Unmarshal(text, &out); err != nil || out != in {
		t.Errorf("got %+v, %v; want %+v", out, err, in)
	}
}

func FuzzSpellings(f *testing.F) {
	for _, s := range []string{"gfx90a:sramecc+:xnack-", "amdgpu9.0a-amd-amdhsa--", "9.0.10", "90010", "0x73f", "gfx4200", "amdgpu7"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if id, err := ParseTargetID(s); err == nil {
			if again := mustID(t, id.String()); again != id || !id.RunsOn(id) {
				t.Errorf("%q is %#v, whose text is %#v", s, id, again)
			}
		}
		if got, err := Identify(s); err == nil && (got.Name == "" || got.Known != (got.ID.Kind != None)) {
			t.Errorf("Identify(%q) = %+v", s, got)
		}
	})
}
