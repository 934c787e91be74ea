package kfd

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tblgo/tblgo/targetparser"
)

func topology(nodes map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for node, text := range nodes {
		fsys["nodes/"+node+"/properties"] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func read(t *testing.T, fsys fs.FS) Topology {
	t.Helper()
	got, err := Read(fsys)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

const mi300 = `cpu_cores_count 0
simd_count 1216
max_waves_per_simd 8
lds_size_in_kb 64
wave_front_size 64
simd_per_cu 4
max_slots_scratch_cu 32
gfx_target_version 90402
vendor_id 4098
device_id 29857
drm_render_minor 128
num_cp_queues 24
capability 71303168
capability2 0
unique_id 18446744073709551615
num_xcc 8
a_later_key some words
`

func TestProperties(t *testing.T) {
	want := []GPU{{
		Node: 1, Name: "gfx942", Known: true, ISA: targetparser.ISA{Major: 9, Minor: 4, Stepping: 2},
		Target:       &targetparser.TargetID{Kind: targetparser.GFX942, SRAMECC: targetparser.On, XNACK: targetparser.Any},
		ASICRevision: 1, ComputeUnits: 304, SIMDsPerCU: 4, XCCs: 8, MaxWavesPerSIMD: 8, WaveSize: 64, LDS: 65536,
		ScratchSlotsPerCU: 32, ComputeQueues: 24, VendorID: 0x1002, DeviceID: 0x74a1, UniqueID: 1<<64 - 1, RenderMinor: 128,
		Product: targetparser.ProductInstinctMI300X, Boards: []targetparser.Product{targetparser.ProductInstinctMI300X},
		Integrated: new(false), SIMDs: 1216, UUID: "GPU-ffffffffffffffff",
	}}
	for _, text := range []string{mi300, "\ufeff" + strings.ReplaceAll(mi300, "\n", "\r\n")} {
		fsys := topology(map[string]string{"0": "simd_count 0\ngfx_target_version 0\n", "1": text})
		nodes, _ := fs.Sub(fsys, "nodes")
		for _, root := range []fs.FS{fsys, nodes} {
			if diff := cmp.Diff(want, read(t, root).GPUs, cmpopts.IgnoreFields(GPU{}, "Properties")); diff != "" {
				t.Error(diff)
			}
		}
	}
}

func TestNamesInNodeOrder(t *testing.T) {
	var got []string
	for _, g := range read(t, topology(map[string]string{
		"0":   "cpu_cores_count 8\nsimd_count 0",
		"1":   "gfx_target_version 90010\ncapability 0",
		"2":   "gfx_target_version 90012",
		"3":   "gfx_target_version 120500\ncapability 0\ncapability2 4194304",
		"4":   "gfx_target_version 120500\ncapability 4194304",
		"5":   "gfx_target_version 420001",
		"6":   "simd_count 256",
		"10":  "gfx_target_version 110501",
		"old": "gfx_target_version 90010",
	})).GPUs {
		if g.Known {
			got = append(got, g.Target.String())
		} else if g.Target == nil {
			got = append(got, "unknown "+g.Name)
		}
	}
	want := []string{"gfx90a:sramecc-", "gfx90c", "gfx1250-strict:sramecc-", "gfx1250:sramecc-", "unknown gfx4201", "unknown ", "gfx1151"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// denying fails as a device cgroup does: the file opens, and cannot be read.
type denying struct {
	fs.FS
	path string
}

type deniedFile struct{ fs.File }

func (deniedFile) Read([]byte) (int, error) { return 0, &fs.PathError{Op: "read", Err: syscall.EPERM} }

func (d denying) Open(name string) (fs.File, error) {
	f, err := d.FS.Open(name)
	if name == d.path {
		return deniedFile{f}, err
	}
	return f, err
}

func TestOrdinaryAbsences(t *testing.T) {
	if got := read(t, os.DirFS(filepath.Join(t.TempDir(), "none"))); got.GPUs != nil || got.Denied != nil {
		t.Errorf("no directory: got %+v", got)
	}
	fsys := topology(map[string]string{"1": mi300, "2": mi300})
	fsys["nodes/3/name"] = &fstest.MapFile{}
	if got := read(t, denying{fsys, "nodes/1/properties"}); len(got.GPUs) != 1 || got.GPUs[0].Node != 2 || !slices.Equal(got.Denied, []int{1}) {
		t.Errorf("got %+v, want node 2, with node 1 denied", got)
	}
}

func TestBadProperties(t *testing.T) {
	for text, want := range map[string]string{
		"gfx_target_version gfx90a":               `gfx_target_version: got "gfx90a"`,
		"gfx_target_version 90099":                "90099 is not the version of a GPU",
		"gfx_target_version 90010\nsimd_count -4": "simd_count",
		strings.Repeat("x", maxProperties+1):      "larger than",
	} {
		_, err := Read(topology(map[string]string{"7": text}))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "nodes/7/properties") {
			t.Errorf("got %v, want the file and %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(mi300)
	f.Fuzz(func(t *testing.T, text string) {
		got, _ := Read(topology(map[string]string{"1": text}))
		if slices.ContainsFunc(got.GPUs, func(g GPU) bool { return g.Known != (g.Target != nil) || g.ComputeUnits < 0 }) {
			t.Errorf("got %+v", got)
		}
	})
}
