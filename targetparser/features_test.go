package targetparser

import (
	"errors"
	"maps"
	"strings"
	"testing"
)

func TestDefaultFeatures(t *testing.T) {
	const hsa = "amdgcn-amd-amdhsa"
	for _, c := range []struct {
		triple, gpu, overrides string
		have, lack             string // entries with their sign; names with no entry
		wantErr                string
	}{
		{triple: hsa, gpu: "gfx90a", have: "+mai-insts,+wavefrontsize64", lack: "wavefrontsize32,fast-fmaf,xnack-support,agpr-alloc,lds-alloc-granularity-512"},
		{triple: hsa, gpu: "gfx1100", have: "+wavefrontsize32", lack: "wavefrontsize64,supports-wgp,1536-physical-vgprs"},
		{triple: hsa, gpu: "gfx1100", overrides: "+wavefrontsize64,-dpp,+own", have: "+wavefrontsize64,-dpp,+own", lack: "wavefrontsize32"},
		{triple: hsa, gpu: "gfx1100", overrides: "-wavefrontsize32", have: "-wavefrontsize32", lack: "wavefrontsize64"},
		{triple: hsa, gpu: "gfx4200", have: "+wavefrontsize32", lack: "dpp"},
		{triple: hsa, lack: "wavefrontsize32,wavefrontsize64"},
		{triple: "amdgpu9.42-amd-amdhsa", have: "+gfx940-insts"},
		{triple: "amdgpu7-amd-amdhsa", have: "+ci-insts,+wavefrontsize64"},
		{triple: "spirv64-amd-amdhsa", have: "+wavefrontsize32,+wavefrontsize64,+mai-insts,+gfx13-insts", lack: "fmaf,supports-wgp"},
		{triple: "r600", gpu: "cayman", lack: "fmaf,wavefrontsize32"},
		{triple: hsa, gpu: "gfx1100", overrides: "+wavefrontsize32,+wavefrontsize64", wantErr: "both on or both off"},
		{triple: hsa, gpu: "gfx1100", overrides: "-wavefrontsize32,-wavefrontsize64", wantErr: "both on or both off"},
		{triple: hsa, gpu: "gfx90a", overrides: "+wavefrontsize32", wantErr: "gfx90a does not support +wavefrontsize32"},
		{triple: hsa, gpu: "gfx90a", overrides: "-wavefrontsize64", wantErr: "gfx90a does not support -wavefrontsize64"},
		{triple: hsa, gpu: "gfx1250", overrides: "+wavefrontsize64", wantErr: "gfx1250 does not support +wavefrontsize64"},
	} {
		got, err := ParseTriple(c.triple).DefaultFeatures(c.gpu, ParseOverrides(c.overrides))
		if (err != nil) != (c.wantErr != "") || err != nil && !strings.Contains(err.Error(), c.wantErr) {
			t.Errorf("%+v: got the error %v", c, err)
		}
		for name, want := range ParseOverrides(c.have) {
			if on, present := got[name]; !present || on != want {
				t.Errorf("%+v: %s is %v (present: %v)", c, name, on, present)
			}
		}
		for name := range ParseOverrides(c.lack) {
			if _, present := got[name]; present {
				t.Errorf("%+v: %s is present", c, name)
			}
		}
	}
	if _, err := GFX900.DefaultFeatures(ParseOverrides("wavefrontsize32")); !errors.As(err, new(*UnsupportedFeatureError)) {
		t.Errorf("got %v, want an UnsupportedFeatureError", err)
	}
}

func TestParseOverrides(t *testing.T) {
	if got, want := ParseOverrides("+a, -b,,c,-a"), map[string]bool{"a": false, "b": false, "c": true}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
