package kfd

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

// sysfs puts a topology where Linux has it, among other files. A text that begins with "->" makes a link.
func sysfs(nodes fstest.MapFS, files map[string]string) fstest.MapFS {
	sys := fstest.MapFS{}
	for name, file := range nodes {
		sys["devices/virtual/kfd/kfd/topology/"+name] = file
	}
	for name, text := range files {
		sys[name] = &fstest.MapFile{Data: []byte(text + "\n")}
		if target, isLink := strings.CutPrefix(text, "->"); isLink {
			sys[name] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
	}
	return sys
}

func readSys(t *testing.T, sys fs.FS) Topology {
	t.Helper()
	got, err := ReadSys(sys)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func shown[T any](value *T) string {
	if value == nil {
		return "none"
	}
	return fmt.Sprint(*value)
}

// The files and their values are those of Linux 6.12's amdgpu, and AMD's build of it for the version.
func TestReadSys(t *testing.T) {
	const (
		partition = "gfx_target_version 90402\nvendor_id 4098\ndevice_id 29857\nunique_id 7\n"
		card      = "devices/pci0000:00/0000:05:00.0/"
		apu       = "devices/pci0000:00/0000:c5:00.0/"
	)
	got := readSys(t, sysfs(topology(map[string]string{
		"1": partition + "location_id 1280\ndrm_render_minor 128",
		"2": partition + "location_id 1281\ndrm_render_minor 129",
		"3": "gfx_target_version 110003\ndrm_render_minor 136",
		"4": "gfx_target_version 420000",
	}), map[string]string{
		"module/amdgpu/version":    "6.12.12",
		"module/amdgpu/srcversion": "AC5C22E22EEDC97831DD74B",

		"devices/virtual/kfd/kfd/topology/nodes/1/gpu_id": "28851",
		"devices/virtual/kfd/kfd/topology/nodes/2/gpu_id": "51499",

		"bus/pci/devices/0000:05:00.0":     "->../../../" + card,
		"class/drm/renderD128/device":      "->../../../" + card,
		card + "drm/card1/dev":             "226:1",
		card + "drm/renderD128/dev":        "226:128",
		card + "current_compute_partition": "DPX",
		card + "current_memory_partition":  "NPS1",
		card + "mem_info_gtt_total":        "1082331758592",
		card + "product_name":              "AMD Instinct MI300X OAM",
		card + "board_info":                "type : oam",

		"class/drm/renderD129/device":                 "->../../../devices/platform/amdgpu_xcp_0",
		"devices/platform/amdgpu_xcp_0/drm/card2/dev": "226:2",

		"class/drm/renderD136/device": "->../../../" + apu,
		apu + "drm/card0/dev":         "226:0",
		apu + "mem_info_gtt_total":    "34359738368",
	}))
	var lines []string
	for _, g := range got.GPUs {
		lines = append(lines, fmt.Sprintf("%d card %s, integrated %s, GTT %d GiB: %s/%s %s",
			g.GPUID, shown(g.DRMCard), shown(g.Integrated), g.GTT>>30, g.ComputePartition, g.MemoryPartition, g.BoardName))
	}
	want := []string{
		"28851 card 1, integrated false, GTT 1008 GiB: DPX/NPS1 AMD Instinct MI300X OAM",
		"51499 card 2, integrated false, GTT 1008 GiB: DPX/NPS1 AMD Instinct MI300X OAM",
		"0 card 0, integrated true, GTT 32 GiB: / ",
		"0 card none, integrated none, GTT 0 GiB: / ",
	}
	if diff := cmp.Diff(want, lines); diff != "" {
		t.Error(diff)
	}
	if want := (Driver{Version: "6.12.12", SourceVersion: "AC5C22E22EEDC97831DD74B"}); got.Driver != want {
		t.Errorf("got %+v, want %+v", got.Driver, want)
	}
}

func TestSysWithoutGPUsOrWithBadNumbers(t *testing.T) {
	if got := readSys(t, fstest.MapFS{"class/net/lo/mtu": {}}); got.GPUs != nil {
		t.Errorf("got %+v", got)
	}
	const file = "class/drm/renderD128/device/mem_info_gtt_total"
	nodes := topology(map[string]string{"1": mi300})
	_, err := ReadSys(sysfs(nodes, map[string]string{file: "lots"}))
	if err == nil || !strings.Contains(err.Error(), file) {
		t.Errorf("got %v, want an error that names the file", err)
	}
}

// Which are APUs is from AMD's device_info, and LLVM's AMDGPUUsage for the MI300A.
func TestIntegrated(t *testing.T) {
	for properties, want := range map[string]string{
		"gfx_target_version 90012":                      "true",
		"gfx_target_version 110501":                     "true",
		"gfx_target_version 110000":                     "false",
		"gfx_target_version 90402\ndevice_id 29856":     "true",
		"gfx_target_version 90402\ndevice_id 29857":     "false",
		"gfx_target_version 90402":                      "none",
		"gfx_target_version 420000\ncpu_cores_count 16": "true",
	} {
		g := read(t, topology(map[string]string{"1": "vendor_id 4098\n" + properties})).GPUs[0]
		if got := shown(g.Integrated); got != want {
			t.Errorf("%q: got %s, want %s", properties, got, want)
		}
	}
}

// The rules are those of kfd_process_xnack_mode and amdgpu_gmc_noretry_set in Linux.
func TestXNACKOfAProcess(t *testing.T) {
	for _, c := range []struct{ versions, noRetry, env, want string }{
		{"90010", "", "HSA_XNACK=1", "on"},
		{"90010 110000", "", "HSA_XNACK=1 ROCR_VISIBLE_DEVICES=0", "off"},
		{"90010 80003", "", "HSA_XNACK=1", "on"},
		{"90010 90008", "", "HSA_XNACK=1", "any"},
		{"90010 90008", "-1", "HSA_XNACK=1", "off"},
		{"90010 90008", "0", "HSA_XNACK=1", "on"},
		{"90010", "1", "HSA_XNACK=1", "on"},
		{"90010", "0", "", "on"},
		{"90010", "0", "HSA_XNACK=0", "off"},
		{"90012", "", "", "any"},
		{"90012", "-1", "", "on"},
		{"90012 90006", "", "", "off"},
		{"100100", "0", "HSA_XNACK=1", "off"},
	} {
		nodes := map[string]string{}
		for i, version := range strings.Fields(c.versions) {
			nodes[fmt.Sprint(i)] = "gfx_target_version " + version
		}
		machine := readSys(t, sysfs(topology(nodes), map[string]string{"module/amdgpu/parameters/noretry": c.noRetry}))
		if got := view(t, machine, strings.Fields(c.env)...).Devices[0].RunsAs.XNACK; got.String() != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
