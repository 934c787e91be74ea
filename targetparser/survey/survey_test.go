package survey

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	tp "github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/codeobject"
	"github.com/tblgo/tblgo/targetparser/kfd"
	"github.com/tblgo/tblgo/targetparser/occupancy"
)

const samples = "../codeobject/testdata/"

func target(t *testing.T, spelling string) tp.TargetID {
	t.Helper()
	id, err := tp.ParseTargetID(spelling)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func TestAdvice(t *testing.T) {
	for _, c := range []struct {
		files, device string
		gpu           tp.Kind
		want          string // the end of the error
	}{
		{"v5-gfx1100.hsaco", "gfx1103", 0, "\nHSA_OVERRIDE_GFX_VERSION=11.0.0 would select the code for gfx1100. AMD does not support this, though gfx11-generic covers both GPUs and every kernel fits gfx1103."},
		{"v4-gfx906.hsaco", "gfx900", 0, "It fails if the code uses what gfx900 lacks: dl-insts, dot10-insts, dot1-insts, dot2-insts, dot7-insts."},
		{"v5-gfx90a_sramecc+_xnack-.hsaco", "gfx90a:sramecc+", 0, "\nHSA_XNACK=0 would select the code for gfx90a."},
		{"v5-gfx1100.hsaco", "gfx1101", tp.GFX1100, "\nHSA_OVERRIDE_GFX_VERSION=11.0.0 would select the code for gfx1100."},

		// No generic covers both.
		{"v5-gfx1100.hsaco", "gfx1201", 0, "the code is for gfx1100, not gfx1201"},
		{"v5-gfx1100.hsaco", "gfx1100", tp.GFX1201, "no generic covers both gfx1100 and gfx1201, so their instructions differ"},
		// Another file has no code for it.
		{"v5-gfx1100.hsaco v6-gfx942.hsaco", "gfx1103", 0, "v6-gfx942.hsaco"},
		// 32 waves of 180 VGPRs need 1440 in each of four SIMDs.
		{"v5-gfx1100.hsaco large-gfx1100.hsaco", "gfx1102", 0, "large does not fit: gfx1102 has the registers for a work-group of 640, not 1024."},
		{"large-gfx1100.hsaco", "gfx1100", tp.GFX1102, "not 1024"},
		{"large-gfx1100.hsaco", "gfx1101", 0, "every kernel fits gfx1101."},
	} {
		var paths []string
		for file := range strings.FieldsSeq(c.files) {
			paths = append(paths, samples+file)
		}
		s := New(Options{Devices: []Device{{Target: target(t, c.device), GPU: c.gpu}}})
		Collect(s.Objects(paths...))
		if err := s.Err(); err == nil || !strings.HasSuffix(err.Error(), c.want) {
			t.Errorf("%s on %s: got %v\nwant it to end in %q", c.files, c.device, err, c.want)
		}
	}
}

func TestDetected(t *testing.T) {
	gpu := func(node int, k tp.Kind) kfd.GPU {
		return kfd.GPU{Node: node, Known: true, ISA: k.ISA(), Target: new(k.TargetID())}
	}
	for want, gpus := range map[string][]kfd.GPU{
		"gfx1103 []": {gpu(1, tp.GFX1103), gpu(2, tp.GFX1103)},
		"gfx1103 [HSA_OVERRIDE_GFX_VERSION_1 HSA_OVERRIDE_GFX_VERSION_3]gfx1030 [HSA_OVERRIDE_GFX_VERSION_2]": {gpu(1, tp.GFX1103), gpu(2, tp.GFX1030), gpu(3, tp.GFX1103)},
		"no AMD GPUs are visible":             nil,
		`node 1: unknown processor "gfx4200"`: {{Node: 1, Name: "gfx4200", ISA: tp.ISA{Major: 42}}},
	} {
		topology := kfd.Topology{GPUs: gpus}
		view, _ := topology.View(func(string) (string, bool) { return "", false })
		devices, err := Detected(topology, view)
		got := ""
		for _, d := range devices {
			got += fmt.Sprint(d, " ", d.OverrideVariables)
		}
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDirectories(t *testing.T) {
	object, err := os.ReadFile(samples + "v6-gfx942.hsaco")
	if err != nil {
		t.Fatal(err)
	}
	outside, err := filepath.Abs(samples + "v5-gfx1100.hsaco")
	if err != nil {
		t.Fatal(err)
	}
	dir, other := t.TempDir(), t.TempDir()
	err = errors.Join(os.WriteFile(filepath.Join(other, "k"), object, 0o644), os.Symlink(dir, filepath.Join(other, "up")))
	if err != nil {
		t.Skip(err)
	}
	for name, data := range map[string][]byte{"lib.so.1": object, "README": []byte("text"), "cut.so": object[:100], "empty": nil} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for name, to := range map[string]string{
		"lib.so": "lib.so.1", "a": outside, "b": outside, "dangling": "none", "loop": ".", "c": other, "d": other,
	} {
		if err := os.Symlink(to, filepath.Join(dir, name)); err != nil {
			t.Skip(err)
		}
	}
	for _, root := range []string{dir, filepath.Join(dir, "loop")} {
		s := New(Options{})
		var got []string
		for o := range s.Objects(root) {
			got = append(got, o.Place())
		}
		err := s.Err()
		if !slices.Equal(got, []string{"lib.so.1", "a", "c/k"}) || err == nil ||
			!strings.Contains(err.Error(), "cut.so") || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %q and %v, want each object once, and an error for cut.so alone", got, err)
		}
		if notes := s.Notes(); len(notes) != 1 || !strings.HasSuffix(notes[0], "dangling is a link that leads nowhere") {
			t.Errorf("got the notes %q", notes)
		}
	}
}

// library makes a group from objects such as "a:8 b:4": each kernel's name and waves.
func library(objects ...string) []Group {
	var all []*Object
	for _, kernels := range objects {
		o := &Object{Object: &codeobject.Object{Target: "gfx90a"}}
		for kernel := range strings.FieldsSeq(kernels) {
			o.Object.Kernels = append(o.Object.Kernels, codeobject.Kernel{Name: kernel[:1]})
			o.Kernels = append(o.Kernels, Kernel{Kernel: &codeobject.Kernel{Name: kernel[:1]}, Object: o, Waves: new(occupancy.Exactly(int(kernel[2] - '0')))})
		}
		all = append(all, o)
	}
	return Collect(slices.Values(all))
}

func TestRepeatedNames(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"a:8 | a:4", "a:4 | a:8", ""},
		{"a:8 | a:4", "a:4 | a:6", "a 8>6 worse"},
		{"a:4 | a:8", "a:8", "a 4>0"},
		{"a:8", "a:2 | a:8", "a 0>2"},
		{"a:7 | a:3", "a:4 | a:8", "a 3>4, a 7>8"},
		// The names beside them tell that these two changed places.
		{"a:8 x:1 | a:4 y:1", "a:4 x:1 | a:8 y:1", "a 8>4 worse, a 4>8"},
		{"a:8 x:1", "a:4 y:1", "a 8>4 worse, y 0>1, x 1>0"},
	} {
		var got []string
		for _, change := range Compare(library(strings.Split(c.before, "|")...), library(strings.Split(c.after, "|")...)).Changes {
			waves := func(k *Kernel) int {
				if k == nil {
					return 0
				}
				return k.MostWaves()
			}
			got = append(got, fmt.Sprintf("%s %d>%d%s", change.Kernel().Name, waves(change.Old), waves(change.New), strings.Repeat(" worse", len(change.Worse()))))
		}
		if got := strings.Join(got, ", "); got != c.want {
			t.Errorf("%s to %s: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

// However the objects are ordered, a kernel that lost waves is found, and nothing else.
func TestOneLossAmongMany(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		before := make([]string, 1+random.IntN(12))
		for i := range before {
			before[i] = fmt.Sprintf("%c:%d %c:%d", 'a'+random.IntN(2), 2+random.IntN(7), 'x'+random.IntN(2), 2+random.IntN(7))
		}
		after := slices.Clone(before)
		random.Shuffle(len(after), func(i, j int) { after[i], after[j] = after[j], after[i] })
		after[0] = after[0][:2] + "1" + after[0][3:]
		changes := Compare(library(before...), library(after...)).Changes
		if len(changes) != 1 || !slices.Equal(changes[0].Worse(), []Order{ByWaves}) {
			t.Fatalf("%q to %q: got %+v", before, after, changes)
		}
	}
}

func TestWorse(t *testing.T) {
	kernel := func(code codeobject.Kernel, scratch int, waves *occupancy.Range) *Kernel {
		return &Kernel{Kernel: &code, Takes: Resources{Scratch: scratch}, Waves: waves}
	}
	four := &occupancy.Range{Min: 2, Max: 4}
	before := kernel(codeobject.Kernel{VGPRSpills: 2, SGPRSpills: 10}, 16, four)
	for want, after := range map[string]*Kernel{
		"[]":                  kernel(codeobject.Kernel{VGPRs: 99, SGPRSpills: 12}, 16, &occupancy.Range{Min: 1, Max: 4}),
		"[waves]":             kernel(codeobject.Kernel{}, 0, nil),
		"[spills] of VGPRs":   kernel(codeobject.Kernel{VGPRSpills: 3}, 0, four),
		"[spills] of SGPRs":   kernel(codeobject.Kernel{SGPRSpills: 13}, 0, four),
		"[scratch]":           kernel(codeobject.Kernel{}, 20, four),
		"[scratch] unbounded": kernel(codeobject.Kernel{UsesDynamicStack: true}, 0, four),
	} {
		if got := fmt.Sprint(Change{Old: before, New: after}.Worse()); !strings.HasPrefix(want, got) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// The full names are llvm-cxxfilt's.
func TestNames(t *testing.T) {
	long := strings.Repeat("x", 50)
	for mangled, want := range map[string][2]string{
		"scale":                          {"scale", "scale"},
		"_Znot_a_name":                   {"_Znot_a_name", "_Znot_a_name"},
		"_ZN4hand4gemmILi64EEEvPf":       {"void hand::gemm<64>(float*)", "hand::gemm<64>"},
		"_ZN50" + long + "1fINS_1TEEEvv": {"void " + long + "::f<" + long + "::T>()", "f<T>"},
		"_Z100" + long + long + "v":      {long + long + "()", long + long[:10] + "…" + long[:29]},
	} {
		names := Names{}
		if diff := cmp.Diff(want, [2]string{names.Full(mangled), names.Short(mangled)}); diff != "" {
			t.Errorf("%s: %s", mangled, diff)
		}
	}
}

func TestNamesThatGrowOrNest(t *testing.T) {
	doubling := "_Z1fI1XIiiE" // each further argument is X of two of the one before
	for _, digit := range "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		doubling += fmt.Sprintf("S0_IS%c_S%[1]c_E", digit)
	}
	if got := (Names{}).Full(doubling + "Evv"); len(got) != 1<<16 {
		t.Errorf("got %d bytes of a name that has billions", len(got))
	}
	for _, mangled := range []string{"_Z1f" + strings.Repeat("P", 16000) + "i", "_Z1f" + strings.Repeat("P", 1<<24) + "i"} {
		if got := (Names{}).Full(mangled); len(got) > max(len(mangled), 1<<16) {
			t.Errorf("%d bytes became %d", len(mangled), len(got))
		}
	}
}
