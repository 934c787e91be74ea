package kfd

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// machine has two CPUs, an MI300X in two partitions on the first, and an MI210 on the second.
func machine() fstest.MapFS {
	const mi300 = "gfx_target_version 90402\nsimd_count 608\nsimd_per_cu 4\ncapability 67108864\nunique_id 43981\nhive_id 7\n"
	return topology(map[string]string{
		"0": "cpu_cores_count 64\nsimd_count 0",
		"1": "cpu_cores_count 64\nsimd_count 0",
		"2": mi300 + "location_id 1280\nsimd_id_base 2147487744",
		"3": mi300 + "location_id 1281",
		"4": "gfx_target_version 90010\nsimd_count 416\nsimd_per_cu 4\ncapability 67108864\nunique_id 1311768467463790320\ndomain 1\nlocation_id 58120",

		"2/mem_banks/0": "heap_type 1\nsize_in_bytes 103079215104\nwidth 8192\nmem_clk_max 1300",
		"3/mem_banks/0": "heap_type 1\nsize_in_bytes 103079215104",
		"4/mem_banks/0": "heap_type 1\nsize_in_bytes 268435456",
		"4/mem_banks/1": "heap_type 2\nsize_in_bytes 68451041280",
		"4/mem_banks/2": "heap_type 0\nsize_in_bytes 4096",

		"2/io_links/0":  "type 11\nnode_from 2\nnode_to 3\nweight 13",
		"2/io_links/1":  "type 2\nnode_from 2\nnode_to 0\nweight 20\nmin_bandwidth 312\nmax_bandwidth 64000",
		"2/p2p_links/0": "type 2\nnode_from 2\nnode_to 4\nweight 72",
		"3/io_links/0":  "type 2\nnode_from 3\nnode_to 0\nweight 20",
		"3/p2p_links/0": "type 2\nnode_from 3\nnode_to 4\nweight 61",
		"4/io_links/0":  "type 2\nnode_from 4\nnode_to 1\nweight 20",
		"4/p2p_links/0": "type 2\nnode_from 4\nnode_to 0\nweight 52",
	})
}

// view reads the environment from words of the form NAME=VALUE.
func view(t *testing.T, topology Topology, env ...string) View {
	t.Helper()
	v, err := topology.View(func(name string) (string, bool) {
		for _, setting := range env {
			if value, ok := strings.CutPrefix(setting, name+"="); ok {
				return value, true
			}
		}
		return "", false
	})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestCards(t *testing.T) {
	topology := read(t, machine())
	cards := view(t, topology).Cards()
	var got []string
	for _, c := range cards {
		last := c.Partitions[len(c.Partitions)-1]
		got = append(got, fmt.Sprintf("%s %s: partition %d, %d CUs, %d GiB, NUMA %d", last.PCIAddress, last.UUID, last.Partition, c.ComputeUnits, c.Memory>>30, *last.NUMANode))
	}
	want := []string{
		"0000:05:00.0 GPU-000000000000abcd: partition 1, 304 CUs, 192 GiB, NUMA 0",
		"0001:e3:01.0 GPU-123456789abcdef0: partition 0, 104 CUs, 64 GiB, NUMA 1",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
	first := topology.GPUs[0]
	links := []Link{{2, 3, XGMI, true, 13, 0, 0}, {2, 0, PCIe, true, 20, 312, 64000}, {2, 4, PCIe, false, 72, 0, 0}}
	if !slices.Equal(first.Links, links) || first.HiveID != 7 || first.Properties["simd_id_base"] != 2147487744 || first.MemoryBanks[0] != (MemoryBank{1, 96 << 30, 0, 8192, 1300}) {
		t.Errorf("got %+v", first)
	}
	if link, ok := cards[0].LinkTo(cards[1]); !ok || link.Weight != 61 {
		t.Errorf("got %+v, want the shorter of the two links", link)
	}

	var back []GPU
	data, err := json.Marshal(topology.GPUs)
	if err = errors.Join(err, json.Unmarshal(data, &back)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(topology.GPUs, back, cmpopts.IgnoreFields(GPU{}, "Properties")); diff != "" {
		t.Errorf("through JSON: %s", diff)
	}
}

func TestWhatIsOneCard(t *testing.T) {
	for want, nodes := range map[string][2]string{
		"0 0":               {"location_id 1280\nunique_id 1", "location_id 1281\nunique_id 2"},
		"0 1":               {"location_id 1280\nunique_id 1", "location_id 1280\nunique_id 2"},
		"0 0 by the ID":     {"location_id 1280\nunique_id 1", "location_id 1280\nunique_id 1"},
		"0 1 by the domain": {"location_id 1280", "location_id 1280\ndomain 1"},
		"0 1 by default":    {"", ""},
	} {
		const gpu = "gfx_target_version 90402\n"
		g := read(t, topology(map[string]string{"1": gpu + nodes[0], "2": gpu + nodes[1]})).GPUs
		if got := fmt.Sprint(g[0].Card, g[1].Card); !strings.HasPrefix(want, got) {
			t.Errorf("%q: got the cards %s, want %s", nodes, got, want)
		}
	}
	alone := read(t, denying{machine(), "nodes/2/properties"}).GPUs[0]
	if alone.Partition != 1 || alone.PCIAddress.String() != "0000:05:00.0" {
		t.Errorf("a partition alone: got %+v", alone)
	}
}

// The rules are those of amd_filter_device.cpp in ROCR-Runtime.
func TestVisibleDevices(t *testing.T) {
	topology := read(t, machine())
	for list, want := range map[string]string{
		"":                       "[]",
		"2,0":                    "[4 2]",
		"1 , 0x2,":               "[3 4]",
		"02":                     "[4]",
		"gpu-1234,0":             "[4 2]",
		"GPU-123456789abcdef0":   "[4]",
		"0,3,1":                  "[2] names no GPU",
		"0,-1,1":                 "[2] names no GPU",
		"0,,1":                   "[2] names no GPU",
		"0b1":                    "[] names no GPU",
		"GPU-":                   "[] names no GPU",
		"GPU-123456789abcdef00":  "[] names no GPU",
		"1,1,0":                  "[3] names a GPU again",
		"2,GPU-000000000000abcd": "[4] fits 2 GPUs or partitions",
	} {
		v := view(t, topology, "ROCR_VISIBLE_DEVICES="+list)
		var nodes []int
		for i, d := range v.Devices {
			if nodes = append(nodes, d.Node); d.Index != i {
				t.Errorf("%q: device %d has the index %d", list, i, d.Index)
			}
		}
		_, why, _ := strings.Cut(v.WhyCutShort, ", which")
		if got := fmt.Sprint(nodes) + why; got != want {
			t.Errorf("%q: got %s, want %s", list, got, want)
		}
	}
}

// The rules are those of rocdevice.cpp and flags.cpp in ROCm's clr. Node 1 has a GPU that no runtime knows.
func TestHIPDevices(t *testing.T) {
	nodes := machine()
	nodes["nodes/1/properties"].Data = []byte("gfx_target_version 420000")
	topology := read(t, nodes)
	for env, want := range map[string]string{
		"":                                "2 3 4 skipped",
		"HIP_VISIBLE_DEVICES=2,0,":        "4 2 skipped",
		"HIP_VISIBLE_DEVICES=":            "skipped",
		"HIP_VISIBLE_DEVICES=1,1,0":       "3 2 skipped",
		"HIP_VISIBLE_DEVICES=0,3,1":       "2 skipped cut",
		"HIP_VISIBLE_DEVICES=0,01":        "2 skipped cut",
		"HIP_VISIBLE_DEVICES=-1":          "skipped cut",
		`HIP_VISIBLE_DEVICES="1"`:         "3 skipped",
		"HIP_VISIBLE_DEVICES=GPU-1234":    "4 skipped",
		"HIP_VISIBLE_DEVICES=gpu-1234":    "skipped cut",
		"HIP_VISIBLE_DEVICES=GPU-0000000": "2 skipped",
		"CUDA_VISIBLE_DEVICES=1":          "3 skipped",
		"GPU_DEVICE_ORDINAL=1":            "2 3 4 skipped", // only OpenCL reads it

		"HIP_VISIBLE_DEVICES=0 CUDA_VISIBLE_DEVICES=1":     "2 skipped",
		"HIP_VISIBLE_DEVICES= CUDA_VISIBLE_DEVICES=1":      "skipped",
		"ROCR_VISIBLE_DEVICES=3,0,1 HIP_VISIBLE_DEVICES=1": "2 skipped",
		"ROCR_VISIBLE_DEVICES=3,2 HIP_VISIBLE_DEVICES=1":   "3",
	} {
		v := view(t, topology, strings.Fields(env)...)
		var got []string
		for i, d := range v.Devices {
			switch d.Index {
			case i:
				got = append(got, fmt.Sprint(d.Node))
			case -1:
				got = append(got, "skipped")
			}
		}
		if v.WhyCutShort != "" {
			got = append(got, "cut")
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%s: got %q, want %q", env, got, want)
		}
	}
}

func TestRunsAs(t *testing.T) {
	whole, container := read(t, machine()), read(t, denying{machine(), "nodes/2/properties"})
	for _, c := range []struct {
		topology Topology
		env      string
		want     string
	}{
		{whole, "HSA_XNACK=1 HSA_ENABLE_SRAMECC=0", "gfx942:sramecc-:xnack+ gfx942:sramecc-:xnack+ gfx90a:sramecc-:xnack+"},
		{whole, "HSA_OVERRIDE_GFX_VERSION=11.0.0 HSA_OVERRIDE_GFX_VERSION_3=10.3.0", "gfx1100 gfx1030 gfx1100"},
		{
			whole, "HSA_XNACK=0 HSA_OVERRIDE_GFX_VERSION=42.0.0 HSA_OVERRIDE_GFX_VERSION_4=9.0.8",
			"gfx908:sramecc+:xnack- <nil> <nil>",
		},
		{whole, "", "gfx942:sramecc+:xnack- gfx942:sramecc+:xnack- gfx90a:sramecc+:xnack-"},
		// The runtime numbers the nodes that it can use.
		{container, "HSA_OVERRIDE_GFX_VERSION=11.0.0 HSA_OVERRIDE_GFX_VERSION_3=10.3.0", "gfx1100 gfx1030"},
	} {
		var got []string
		for _, d := range view(t, c.topology, strings.Fields(c.env)...).Devices {
			got = append(got, fmt.Sprint(d.RunsAs))
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.env, got, c.want)
		}
	}
	_, err := whole.View(func(name string) (string, bool) { return "10.3", name != VisibleVariable })
	if err == nil || !strings.HasPrefix(err.Error(), "HSA_OVERRIDE_GFX_VERSION_2: ") {
		t.Errorf("got %v, want an error that names the variable", err)
	}
}

func TestWhatIsATopology(t *testing.T) {
	for file, want := range map[string]error{
		"README":                      ErrNoTopology,
		"1/status":                    ErrNoTopology,
		"nodes/list.txt":              ErrNoTopology,
		"nodes/0/properties":          nil,
		"topology/nodes/0/properties": nil,
	} {
		if _, err := Read(fstest.MapFS{file: {Data: []byte("cpu_cores_count 4")}}); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", file, err, want)
		}
	}
}

func TestProducts(t *testing.T) {
	for properties, want := range map[string]string{
		"gfx_target_version 90402\ndevice_id 29857":  "gfx942, Instinct MI300X, 1",
		"gfx_target_version 110000\ndevice_id 29772": "gfx1100, Navi 31, 4",
		"gfx_target_version 90400\ndevice_id 29856":  "gfx940, Instinct MI300A, 1",
		"gfx_target_version 110001\ndevice_id 29772": "gfx1101, , 0",
		"gfx_target_version 110000\ndevice_id 1":     "gfx1100, , 0",
		// With the revision 0xc8.
		"gfx_target_version 110000\ndevice_id 29772\nlocation_id 768": "gfx1100, Radeon RX 7900 XTX, 1",
		// libhsakmt goes by the ID: 0x6860, 0x1636 and 0x1304.
		"gfx_target_version 0\ndevice_id 26720":     "gfx900, Vega 10, 4",
		"gfx_target_version 90002\ndevice_id 5686":  "gfx90c, Renoir, 0",
		"gfx_target_version 110000\ndevice_id 4868": "gfx1100, , 0",
	} {
		nodes := topology(map[string]string{"1": "simd_count 4\nvendor_id 4098\n" + properties})
		g := readSys(t, sysfs(nodes, map[string]string{"bus/pci/devices/0000:03:00.0/revision": "0xc8"})).GPUs[0]
		if got := fmt.Sprintf("%s, %s, %d", g.Name, g.Product, len(g.Boards)); got != want {
			t.Errorf("%q: got %s, want %s", properties, got, want)
		}
	}
}
