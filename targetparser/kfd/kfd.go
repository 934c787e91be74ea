// Package kfd finds a machine's AMD GPUs in the topology that Linux's amdgpu
// driver publishes. It needs no ROCm and no cgo.
package kfd

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"

	"github.com/tblgo/tblgo/targetparser"
)

// TopologyDir is where Linux has the topology.
const TopologyDir = "/sys/devices/virtual/kfd/kfd/topology"

// A Topology is the GPUs of a machine.
type Topology struct {
	GPUs []GPU // in the order of their nodes
	// Denied lists the nodes that may not be read. In a container, those are the
	// GPUs that belong to others.
	Denied []int
}

// A GPU is one node of the topology. A number that the driver does not give is 0.
type GPU struct {
	Node int
	// Name is also given for a GPU that is not in the table. It is "" only if the
	// driver is too old to say which GPU it has.
	Name  string
	Known bool // whether the GPU is in targetparser's table
	ISA   targetparser.ISA
	// Target has the GPU's sramecc mode. Its xnack mode is Any, since each process
	// chooses that. It is nil for a GPU that is not Known.
	Target       *targetparser.TargetID
	ASICRevision int

	ComputeUnits       int // over all dies
	SIMDsPerCU         int
	XCCs               int // dies
	MaxWavesPerSIMD    int
	WaveSize           int
	LDS                int // bytes
	ScratchSlotsPerCU  int
	ComputeQueues      int
	VendorID, DeviceID int
	UniqueID           uint64 `json:",string"` // more bits than JSON's readers keep in a number
	RenderMinor        int    // the N of /dev/dri/renderDN
}

// Detect reads this machine's topology. Without the driver, or on a system
// other than Linux, it is empty.
func Detect() (Topology, error) { return Read(os.DirFS(TopologyDir)) }

// Read reads a topology directory, or the directory "nodes" inside one. It is no
// error if there is no such directory, or if a node is a CPU, vanishes, or may not be read.
func Read(fsys fs.FS) (Topology, error) {
	dir := "nodes"
	entries, err := fs.ReadDir(fsys, dir)
	if errors.Is(err, fs.ErrNotExist) {
		dir = "."
		entries, err = fs.ReadDir(fsys, dir)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Topology{}, err
	}
	var nodes []int
	for _, entry := range entries {
		if n, err := strconv.Atoi(entry.Name()); err == nil && strconv.Itoa(n) == entry.Name() {
			nodes = append(nodes, n)
		}
	}
	slices.Sort(nodes)

	var t Topology
	for _, node := range nodes {
		if err := t.add(fsys, node, path.Join(dir, strconv.Itoa(node), "properties")); err != nil {
			return Topology{}, err
		}
	}
	return t, nil
}

func (t *Topology) add(fsys fs.FS, node int, file string) error {
	p, err := readProperties(fsys, file)
	switch {
	case errors.Is(err, fs.ErrPermission):
		t.Denied = append(t.Denied, node)
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	}
	gpu, isGPU := p.gpu(node)
	if p.err != nil {
		return fmt.Errorf("%s: %w", file, p.err)
	}
	if isGPU {
		t.GPUs = append(t.GPUs, gpu)
	}
	return nil
}

const (
	versionKey    = "gfx_target_version"
	capabilityKey = "capability"

	revisionShift = 22 // in the capability
	revisionMask  = 15
	sramECCBit    = 1 << 26
)

func (p *properties) gpu(node int) (GPU, bool) {
	version, simds := p.count(versionKey), p.count("simd_count")
	if version == 0 && (p.has(versionKey) || simds == 0) {
		return GPU{}, false
	}
	const kib = 1024
	g := GPU{
		Node:              node,
		SIMDsPerCU:        p.count("simd_per_cu"),
		XCCs:              p.count("num_xcc"),
		MaxWavesPerSIMD:   p.count("max_waves_per_simd"),
		WaveSize:          p.count("wave_front_size"),
		LDS:               p.count("lds_size_in_kb") * kib,
		ScratchSlotsPerCU: p.count("max_slots_scratch_cu"),
		ComputeQueues:     p.count("num_cp_queues"),
		VendorID:          p.count("vendor_id"),
		DeviceID:          p.count("device_id"),
		UniqueID:          p.number("unique_id", 64),
		RenderMinor:       p.count("drm_render_minor"),
	}
	if g.SIMDsPerCU > 0 {
		g.ComputeUnits = simds / g.SIMDsPerCU
	}
	var ok bool
	if g.ISA, ok = targetparser.ISAFromKFD(version); !ok && version != 0 {
		p.err = fmt.Errorf("%s %d is not the version of a GPU", versionKey, version)
	}
	g.Name = g.ISA.Name()

	capability := p.number(capabilityKey, 64)
	g.ASICRevision = int(capability >> revisionShift & revisionMask)
	kind, known := g.ISA.Kind()
	if p.has(capabilityKey) {
		kind, known = g.ISA.KindAtRevision(g.ASICRevision)
	}
	if !known {
		return g, true
	}
	id := kind.TargetID()
	if id.SRAMECC == targetparser.Any && p.has(capabilityKey) {
		id.SRAMECC = targetparser.Off
		if capability&sramECCBit != 0 {
			id.SRAMECC = targetparser.On
		}
	}
	g.Name, g.Known, g.Target = kind.String(), true, &id
	return g, true
}
