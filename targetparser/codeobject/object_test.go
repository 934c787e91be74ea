package codeobject

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	tp "github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/occupancy"
)

func sample(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func parse(t testing.TB, data []byte) []Object {
	t.Helper()
	objects, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return objects
}

// patched returns a copy of data with other bytes at an offset.
func patched(data []byte, offset int, with ...byte) []byte {
	data = bytes.Clone(data)
	copy(data[offset:], with)
	return data
}

func wantError(t *testing.T, what string, err error, words string) {
	t.Helper()
	if (err == nil) != (words == "") || err != nil && !strings.Contains(err.Error(), words) {
		t.Errorf("%s: got the error %v, want %q", what, err, words)
	}
}

// The figures are those of llvm-readelf --notes and llvm-objdump -D.
func TestKernel(t *testing.T) {
	o := parse(t, sample(t, "v5-gfx90a_sramecc+_xnack-.hsaco"))[0]
	if o.FullTarget != "amdgcn-amd-amdhsa-unknown-gfx90a:sramecc+:xnack-" || o.MetadataVersion != [2]int{1, 2} || o.Size != 7816 {
		t.Errorf("got %+v", o)
	}
	want := Kernel{
		Name: "scale", Symbol: "scale.kd", WaveSize: 64, MaxFlatWorkGroupSize: 1024, VGPRs: 2, SGPRs: 6, KernargSize: 12, KernargAlign: 8,
		Args:       []Arg{{Offset: 0, Size: 8, ValueKind: "global_buffer"}, {Offset: 8, Size: 4, ValueKind: "by_value"}},
		Descriptor: Descriptor{KernargSize: 12, Properties: EnablePrivateSegmentBuffer | EnableKernargPointer},
	}
	if diff := cmp.Diff(want, o.Kernels[0], cmpopts.IgnoreUnexported(Kernel{}), cmpopts.IgnoreFields(Descriptor{}, "EntryOffset", "Rsrc1", "Rsrc2")); diff != "" {
		t.Error(diff)
	}
	d := o.Kernels[0].Descriptor
	first, _ := d.FirstAGPR(tp.GFX90A)
	if got := []int{d.VGPRs(tp.GFX90A), d.SGPRs(tp.GFX90A), first, d.UserSGPRs(tp.GFX90A)}; !slices.Equal(got, []int{8, 8, 4, 6}) {
		t.Errorf("got VGPRs, SGPRs, first AGPR and user SGPRs of %v", got)
	}
}

func TestDescriptorsAgreeWithMetadata(t *testing.T) {
	for name := range samples {
		for _, o := range parse(t, sample(t, name)) {
			id, _ := o.TargetID()
			for _, k := range o.Kernels {
				d := k.Descriptor
				if int(d.GroupSegmentFixedSize) != k.LDS || int(d.KernargSize) != k.KernargSize || d.WGPMode() != k.WGPMode ||
					int(d.WaveSize(id.Kind)) != k.WaveSize || d.VGPRs(id.Kind) < k.VGPRs || d.SGPRs(id.Kind) < k.SGPRs {
					t.Errorf("%s, %s: %+v", name, o.Target, k)
				}
			}
		}
	}
}

// rsrc3 comes before rsrc1 and rsrc2 (mgpusim 34).
func TestDescriptorLayout(t *testing.T) {
	var b [DescriptorSize]byte
	for i := range b {
		b[i] = byte(i)
	}
	want := Descriptor{
		0x03020100, 0x07060504, 0x0b0a0908, 0x1716151413121110,
		0x2f2e2d2c, 0x33323130, 0x37363534, 0x3938, 0x3b3a,
	}
	if got := ParseDescriptor(b); got != want || got.Rsrc3&0xff != 44 || got.Rsrc1&0xff != 48 || got.Rsrc2&0xff != 52 {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestBitsThatDependOnTheGPU(t *testing.T) {
	d := Descriptor{Rsrc1: 2, Rsrc2: 1<<6 | 3<<1, Rsrc3: 1 << 16, Properties: UsesWave32, KernargPreload: 5<<7 | 3}
	offset, length := d.Preload()
	if got := []int{d.UserSGPRs(tp.GFX1200), d.UserSGPRs(tp.GFX1250), d.VGPRs(tp.GFX1100), d.VGPRs(tp.GFX1250), offset, length}; !slices.Equal(got, []int{3, 35, 24, 48, 5, 3}) {
		t.Errorf("got %v", got)
	}
	got := []bool{
		d.DynamicVGPRs(tp.GFX1200), d.DynamicVGPRs(tp.GFX1100), d.DynamicVGPRs(tp.GFX1250), Descriptor{Rsrc3: 1 << 17}.DynamicVGPRs(tp.GFX1250),
		d.ThreadGroupSplit(tp.GFX942), d.ThreadGroupSplit(tp.GFX908),
	}
	if !slices.Equal(got, []bool{true, false, false, true, true, false}) {
		t.Errorf("got %v", got)
	}
}

const abiVersionOffset, flagsOffset = 8, 48

func TestCheckLoadable(t *testing.T) {
	v5, generic := sample(t, "v5-gfx1100.hsaco"), sample(t, "v6-gfx11-generic.hsaco")
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"v5":               {v5, ""},
		"v6":               {generic, ""},
		"mach 0xeb":        {patched(v5, flagsOffset, 0xeb), ""},
		"v4":               {sample(t, "v4-gfx906.hsaco"), "5 and 6, not 4 (ROCm's loader takes 1 to 6)"},
		"v2":               {patched(v5, abiVersionOffset, 0), "versions 5 and 6, not 2"},
		"stripped":         {sample(t, "stripped.hsaco"), "HIP refuses it: it has no .strtab"},
		"both":             {patched(sample(t, "stripped.hsaco"), abiVersionOffset, 2), "stripping; LLVM's offload"},
		"generic v5":       {patched(generic, abiVersionOffset, 3), "gfx11-generic needs code object version 6"},
		"unknown mach":     {patched(v5, flagsOffset, 0xfe), `unknown processor "gfx1100" (number 0xfe)`},
		"R600 mach":        {patched(v5, flagsOffset, 0x0f), "cayman is an R600 GPU"},
		"PAL":              {sample(t, "pal-gfx1030.o"), "built for PAL"},
		"gfx600":           {patched(v5, flagsOffset, 0x20), "LLVM's offload runtime refuses it: it takes gfx700 and later"},
		"gfx700":           {patched(v5, flagsOffset, 0x22), ""},
		"no metadata":      {withoutMetadata(v5), "HIP refuses it: it has no metadata note"},
		"other entry":      {hipBundle("gfx942", v5), "HIP refuses it: its entry in the bundle is for gfx942"},
		"bogus entry":      {hipBundle("gfx1100:xnack-", v5), "names no known target"},
		"a narrower entry": {hipBundle("gfx1100", generic), ""},
		"not linked":       {sample(t, "capped-gfx900.o"), "not linked"},
	} {
		wantError(t, name, parse(t, c.data)[0].CheckLoadable(), c.want)
	}
}

// A later version is not called invalid (ROCR-Runtime 321).
func TestNewerVersion(t *testing.T) {
	data := patched(sample(t, "v6-gfx942.hsaco"), abiVersionOffset, 5)
	loadable := parse(t, data)[0].CheckLoadable()
	_, unreadable := Parse(bytes.ReplaceAll(data, []byte(".symbol"), []byte(".handle")))
	for _, err := range []error{loadable, unreadable} {
		wantError(t, "v7", err, "version 7 is newer than supported (the newest is 6): its ELF ABI version is 5, want at most 4")
		if !errors.Is(err, ErrNewer) || strings.Contains(err.Error(), "invalid") {
			t.Errorf("got %v", err)
		}
	}
}

func TestSelect(t *testing.T) {
	fat := sample(t, "plain.hipfb")
	generic := sample(t, "v6-gfx11-generic.hsaco")
	off := sample(t, "v5-gfx90a_sramecc+_xnack-.hsaco")
	on := patched(off, flagsOffset+1, 0x0f)
	native := sample(t, "v5-gfx1100.hsaco")
	two := slices.Concat(fat, bundleOf(generic))
	for _, c := range []struct {
		data                  []byte
		device, want, wantErr string
	}{
		{fat, "gfx1201", "gfx12-generic", ""},
		{fat, "gfx90a:sramecc-:xnack+", "gfx90a:xnack+", ""},
		{fat, "gfx90a:xnack-", "", "gfx90a:xnack+: the code needs xnack on, and the device has it off"},
		{bundleOf(generic, sample(t, "v5-gfx1100.hsaco")), "gfx1100", "gfx1100", ""},
		{two, "gfx1100", "gfx1100 gfx11-generic", ""},
		{two, "gfx1201", "", "no code object of bundle 2 runs on gfx1201"},
		{patched(generic, flagsOffset+3, 0), "gfx1100", "", "version 0 of gfx11-generic, and gfx1100 needs version 1"},
		{patched(generic, flagsOffset, 0xfe), "gfx1100", "", "unknown processor"},
		{bundleOf(on, off), "gfx90a:sramecc+", "gfx90a:sramecc+:xnack- gfx90a:sramecc+:xnack+", ""},
		{bundleOf(on, off), "gfx90a", "", `"gfx90a" does not say sramecc+ or sramecc-`},
		{bundleOf(off), "gfx90a:sramecc+", "", "the code needs xnack off"},
		{sample(t, "v6-gfx942.hsaco"), "gfx942", "gfx942", ""},
		// HIP chooses by the entries, and the loader then goes by the code (hip_fatbin.cpp).
		{hipBundle("gfx1101", native), "gfx1100", "", "its entry in the bundle is for gfx1101, and its code for gfx1100"},
		{hipBundle("gfx1101", native), "gfx1101", "", "its entry in the bundle is for gfx1101, and its code for gfx1100"},
		{hipBundle("gfx1100", generic), "gfx1100", "gfx11-generic", ""},
		{hipBundle("gfx1100", generic), "gfx1101", "", "HIP goes by its entry in the bundle, which is for gfx1100"},
		{hipBundle("gfx1101 gfx11-generic", native, generic), "gfx1101", "", "HIP takes another entry"},
		{patched(sample(t, "v6-gfx1250.hsaco"), flagsOffset+1, 0x06), "gfx1250:xnack-", "gfx1250:xnack-", ""},
		{patched(sample(t, "v6-gfx1250.hsaco"), flagsOffset+1, 0x06), "gfx1250:xnack+", "", "the code needs xnack off"},
		{bundleOf(), "gfx1100", "", "there are none"},
	} {
		device, _ := tp.ParseTargetID(c.device)
		chosen, err := Select(parse(t, c.data), device)
		wantError(t, c.device, err, c.wantErr)
		if got := targets(chosen); got != c.want {
			t.Errorf("%s: got %q, want %q", c.device, got, c.want)
		}
	}
}

// The figures of compiled kernels are the compiler's "; Occupancy:" comments.
func TestOccupancy(t *testing.T) {
	for _, c := range []struct {
		file          string
		kernel, waves int
		limit         occupancy.Resource
	}{
		{"capped-gfx900.o", 0, 2, occupancy.VGPRs},
		{"capped-gfx900.o", 1, 8, occupancy.WorkGroupSize},
		{"v6-gfx942.hsaco", 1, 4, occupancy.LDS}, // and not by the VGPRs that it is padded with
		{"generic-gfx940.hsaco", 0, 5, occupancy.VGPRs},
		{"by-hand-gfx942.hsaco", 0, 512 / 256, occupancy.VGPRs},
		{"by-hand-gfx1250.hsaco", 0, 1024 / 256, occupancy.VGPRs},
	} {
		o := parse(t, sample(t, c.file))[0]
		r, err := o.Occupancy(&o.Kernels[c.kernel])
		if err != nil || r.Waves.Max != c.waves || !slices.Equal(r.LimitedBy, []occupancy.Resource{c.limit}) {
			t.Errorf("%+v: got %+v, %v", c, r, err)
		}
	}
}

func TestModeFromTheDescriptor(t *testing.T) {
	data := bytes.ReplaceAll(sample(t, "v5-gfx1100.hsaco"), []byte(".workgroup_processor_mode"), []byte(".workgroup_processor_none"))
	if k := parse(t, data)[0].Kernels[0]; k.hasMode || !k.WGPMode {
		t.Errorf("got %+v, want WGP mode", k)
	}
}

// The figures are clang 22's for the same source, built for the GPU itself.
func TestGenericCodeOnAGPU(t *testing.T) {
	for gpu, want := range map[tp.Kind][]int{tp.GFX1100: {16, 8}, tp.GFX1102: {10, 8}, tp.GFX942: {5, 2}} {
		generic, _ := gpu.Generic()
		o := parse(t, sample(t, "generic-"+generic.String()+".hsaco"))[0]
		for i := range o.Kernels {
			m, usage, err := o.UsageOn(&o.Kernels[i], gpu)
			if r, _ := m.Occupancy(usage); err != nil || r.Waves.Max != want[i] {
				t.Errorf("%s on %s: got %s, %v; want %d", o.Kernels[i].Name, gpu, r.Waves, err, want[i])
			}
		}
	}
}

// hipBundle returns a bundle with an entry for each word of targets.
func hipBundle(targets string, images ...[]byte) []byte {
	var ids []string
	for target := range strings.FieldsSeq(targets) {
		ids = append(ids, "hipv4-amdgcn-amd-amdhsa--"+target)
	}
	return bundleWith(ids, images...)
}

// withoutMetadata gives the note another owner.
func withoutMetadata(object []byte) []byte {
	return bytes.Replace(object, []byte("AMDGPU\x00"), []byte("AMDCPU\x00"), 1)
}

// The figures are the compiler's, from the metadata that is taken away.
func TestKernelsFromDescriptors(t *testing.T) {
	for _, name := range []string{"v6-gfx942.hsaco", "v5-gfx1100.hsaco", "spills-128.hsaco", "capped-gfx900.o"} {
		whole, bare := parse(t, sample(t, name))[0], parse(t, withoutMetadata(sample(t, name)))[0]
		if len(bare.Kernels) != len(whole.Kernels) {
			t.Fatalf("%s: got %d kernels, want %d", name, len(bare.Kernels), len(whole.Kernels))
		}
		for _, want := range whole.Kernels {
			got := bare.Kernels[slices.IndexFunc(bare.Kernels, func(k Kernel) bool { return k.Name == want.Name })]
			if !got.NoMetadata || got.LDS != want.LDS || got.Scratch != want.Scratch || got.WaveSize != want.WaveSize ||
				got.WGPMode != want.WGPMode || got.VGPRs < want.VGPRs || got.SGPRs < want.SGPRs {
				t.Errorf("%s: got %+v, want the figures of %+v", name, got, want)
			}
		}
	}
}

func TestDynamicLDS(t *testing.T) {
	var got []string
	for _, k := range parse(t, sample(t, "dynamic-lds.hsaco"))[0].Kernels {
		if k.TakesDynamicLDS() {
			got = append(got, k.Name)
		}
	}
	if want := []string{"local_pointer", "extern_shared"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
