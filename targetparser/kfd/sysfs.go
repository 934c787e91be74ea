package kfd

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
)

// What sysfs has of a GPU outside the topology. The files are those that Linux describes in
// Documentation/gpu/amdgpu. Each came with some version of the driver, and many are only
// for some GPUs, so a file that is missing or may not be read leaves its field empty.

// A Driver is the amdgpu module.
type Driver struct {
	// Version is that of AMD's own build of the module. The one that comes with Linux has none.
	Version       string
	SourceVersion string // a checksum of its source
	// NoRetry is the module's parameter: 1 rules xnack out, 0 allows it, and -1 leaves it to each GPU's default.
	NoRetry *int
}

// ReadSys reads the topology from a file system whose root is /sys, and adds what the rest
// of sysfs says of the driver and of each GPU. Without the driver, the result is empty.
func ReadSys(sys fs.FS) (Topology, error) {
	t, err := readTopologyIn(sys)
	if err != nil {
		return Topology{}, err
	}
	r := sysReader{sys: sys}
	t.Driver = Driver{Version: r.text("module/amdgpu/version"), SourceVersion: r.text("module/amdgpu/srcversion")}
	if value, ok := r.number("module/amdgpu/parameters/noretry"); ok {
		t.Driver.NoRetry = new(int(value))
	}
	for i := range t.GPUs {
		r.readGPU(&t.GPUs[i])
	}
	if r.err != nil {
		return Topology{}, r.err
	}
	return t, nil
}

func readTopologyIn(sys fs.FS) (Topology, error) {
	// The second leads to the first through a link, and a copy of sysfs can have either.
	for _, dir := range []string{strings.TrimPrefix(TopologyDir, "/sys/"), "class/kfd/kfd/topology"} {
		if _, err := fs.Stat(sys, dir); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		topology, err := fs.Sub(sys, dir)
		if err != nil {
			return Topology{}, err
		}
		return Read(topology)
	}
	return Topology{}, nil
}

// A sysReader reads files that hold one value each.
type sysReader struct {
	sys fs.FS
	err error // of the files that hold no number, though they should
}

// text returns "" for a file that cannot be read. The driver also refuses a read while its GPU is being reset.
func (r *sysReader) text(file string) string {
	text, _ := readSmallFile(r.sys, file)
	return strings.TrimSpace(text)
}

func (r *sysReader) number(file string) (int64, bool) {
	text := r.text(file)
	if text == "" {
		return 0, false
	}
	n, err := strconv.ParseInt(text, 0, 64)
	if err != nil {
		r.err = errors.Join(r.err, fmt.Errorf("%s: got %.40q, want a number", file, text))
	}
	return n, err == nil
}

func (r *sysReader) exists(file string) bool {
	_, err := fs.Stat(r.sys, file)
	return err == nil
}

func (r *sysReader) readGPU(g *GPU) {
	// The first partition of a card is the PCI device. Each other has a DRM device
	// that the driver makes up, with nothing in it but its numbers.
	var drmDevice, card string
	if name, ok := g.RenderNode(); ok {
		drmDevice = path.Join("class/drm", name, "device")
		g.DRMCard = r.drmCard(drmDevice)
	}
	switch pciDevice := path.Join("bus/pci/devices", g.PCIAddress.String()); {
	case g.PCIAddress != PCIAddress{} && r.exists(pciDevice):
		card = pciDevice
	case drmDevice != "":
		card = drmDevice
	default:
		return
	}
	if revision, ok := r.number(path.Join(card, "revision")); ok {
		g.findProduct(int(revision))
	}
	if size, ok := r.number(path.Join(card, "mem_info_gtt_total")); ok {
		g.GTT = uint64(max(size, 0))
	}
	g.BoardName = r.text(path.Join(card, "product_name"))
	g.ComputePartition = r.text(path.Join(card, "current_compute_partition"))
	g.MemoryPartition = r.text(path.Join(card, "current_memory_partition"))
	// The driver gives an APU no board_info, but neither does one before Linux 6.7 to any other GPU.
	if r.exists(path.Join(card, "board_info")) {
		g.Integrated = new(false)
	}
}

// drmCard returns the N of the device's directory drm/cardN.
func (r *sysReader) drmCard(device string) *int {
	entries, _ := fs.ReadDir(r.sys, path.Join(device, "drm"))
	for _, entry := range entries {
		digits, isCard := strings.CutPrefix(entry.Name(), "card")
		if n, err := strconv.Atoi(digits); isCard && err == nil {
			return &n
		}
	}
	return nil
}
