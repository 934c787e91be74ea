package kfd

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/tblgo/tblgo/targetparser"
)

// A GPU is one node of the topology. A number that the driver does not give is 0.
type GPU struct {
	Node  int
	GPUID uint32 // by which the driver's ioctls and its lists of processes name the node
	// Name is also given for a GPU that is not in the table. It is "" only if the
	// driver is too old to say which GPU it has, and its PCI ID is not known.
	Name  string
	Known bool // whether the GPU is in targetparser's table
	ISA   targetparser.ISA
	// Target has the GPU's sramecc mode. Its xnack mode is Any, since each process
	// chooses that. It is nil for a GPU that is not Known.
	Target       *targetparser.TargetID
	ASICRevision int

	// Product is the board if its PCI ID settles which, else the chip, or ProductNone.
	// Boards lists all that it can be. ReadSys knows more than Read: the PCI revision.
	Product targetparser.Product
	Boards  []targetparser.Product
	// Integrated says whether it shares a package and its memory with the CPU. It is nil if
	// neither the driver nor the table of products tells.
	Integrated *bool

	// These come only from ReadSys, and are empty where the driver does not give them.
	DRMCard          *int   // the N of /dev/dri/cardN; each partition has its own
	BoardName        string // as a server's board gives it
	ComputePartition string // the card's mode, such as "SPX" or "CPX"
	MemoryPartition  string // likewise, such as "NPS1" or "NPS4"
	GTT              uint64 // bytes of the system's memory that the card can map

	Card       int        // numbers the machine's cards from 0; partitions share one
	Partition  int        // of the card, from 0
	PCIAddress PCIAddress // of the card
	NUMANode   *int       // of the CPU that it is attached to
	HiveID     uint64     `json:",string"` // shared by GPUs that xGMI joins
	Links      []Link

	Memory      uint64 // bytes of its own
	MemoryBanks []MemoryBank

	ComputeUnits       int // over all dies
	SIMDs              int // likewise
	SIMDsPerCU         int
	XCCs               int // dies
	MaxWavesPerSIMD    int
	WaveSize           int
	LDS                int // bytes
	ScratchSlotsPerCU  int
	ComputeQueues      int
	VendorID, DeviceID int
	UniqueID           uint64 `json:",string"` // more bits than JSON's readers keep in a number
	// UUID is the UniqueID as ROCm spells it, and as ROCR_VISIBLE_DEVICES takes it:
	// GPU- and 16 hex digits. It is "" if there is none.
	UUID        string
	RenderMinor int // the N of /dev/dri/renderDN, or 0 if there is no such device

	// Properties holds every number in the node's file, under the driver's name for it.
	Properties map[string]uint64 `json:"-"`
}

// RenderNode returns the name of the GPU's device in /dev/dri, if it has one.
func (g GPU) RenderNode() (string, bool) {
	if g.RenderMinor == 0 {
		return "", false
	}
	return fmt.Sprintf("renderD%d", g.RenderMinor), true
}

const (
	versionKey    = "gfx_target_version"
	capabilityKey = "capability"
	simdsKey      = "simd_count"

	revisionShift = 22 // in the capability
	revisionMask  = 15
	sramECCBit    = 1 << 26
)

func (p *properties) isGPU() bool { return p.count(versionKey) > 0 || p.count(simdsKey) > 0 }

func (p *properties) gpu(node int) GPU {
	const kib = 1024
	g := GPU{
		Node:              node,
		PCIAddress:        pciAddress(p.number("domain", 32), p.number("location_id", 16)),
		HiveID:            p.number("hive_id", 64),
		Memory:            p.number("local_mem_size", 64),
		SIMDs:             p.count(simdsKey),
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
		Properties:        p.numbers(),
	}
	if g.SIMDsPerCU > 0 {
		g.ComputeUnits = g.SIMDs / g.SIMDsPerCU
	}
	if g.UniqueID != 0 {
		g.UUID = fmt.Sprintf("GPU-%016x", g.UniqueID)
	}
	g.ASICRevision = int(p.number(capabilityKey, 64) >> revisionShift & revisionMask)

	version := p.count(versionKey)
	var ok bool
	g.ISA, ok = targetparser.ISAFromKFD(version)
	if !ok && version != 0 {
		p.err = fmt.Errorf("%s %d is not the version of a GPU", versionKey, version)
	}
	g.ISA = g.correctedISA()
	g.Name = g.ISA.Name()
	g.Target = g.targetAs(g.ISA)
	if g.Target != nil {
		g.Name, g.Known = g.Target.Kind.String(), true
	}
	g.findProduct(targetparser.AnyRevision)
	g.Integrated = g.integratedByTable()
	if p.count("cpu_cores_count") > 0 { // an old driver makes one node of an APU
		g.Integrated = new(true)
	}
	return g
}

// integratedByTable goes by the product, or else by the GPU if all its products agree.
func (g GPU) integratedByTable() *bool {
	products := []targetparser.Product{g.Product}
	if g.Product == targetparser.ProductNone {
		kind, _ := g.ISA.Kind()
		products = kind.Products()
	}
	differs := func(p targetparser.Product) bool { return p.IsIntegrated() != products[0].IsIntegrated() }
	if len(products) == 0 || slices.ContainsFunc(products, differs) {
		return nil
	}
	return new(products[0].IsIntegrated())
}

// readID reads the node's gpu_id, which a copy of the topology can lack.
func (r *reader) readID(g *GPU, nodeDir string) error {
	file := sysReader{sys: r.fsys}
	id, _ := file.number(path.Join(nodeDir, "gpu_id"))
	g.GPUID = uint32(id)
	return file.err
}

func (g GPU) lookupPCI(revision int) targetparser.PCIMatch {
	if g.VendorID != targetparser.PCIVendor {
		return targetparser.PCIMatch{}
	}
	return targetparser.LookupPCI(g.DeviceID, revision)
}

// correctedISA goes by the PCI ID where the driver gives no version, and where
// ROCm's runtime does so: old drivers report some GPUs up to gfx10 as others.
func (g GPU) correctedISA() targetparser.ISA {
	const lastCorrected = 10
	p := g.lookupPCI(targetparser.AnyRevision).Product()
	if g.ISA.Major == 0 || g.ISA.Major <= lastCorrected && p != targetparser.ProductNone && p.GPUSource() == targetparser.ProductSourceLibhsakmt {
		return p.GPU().ISA()
	}
	return g.ISA
}

// findProduct names only a product that has the node's GPU, or its successor.
func (g *GPU) findProduct(revision int) {
	kind, _ := g.ISA.Kind()
	successor, _ := kind.Successor()
	if m := g.lookupPCI(revision); m.Product().GPU() == cmp.Or(successor, kind) {
		g.Product, g.Boards = m.Product(), m.Boards
	}
}

// targetAs returns the GPU's target if it is taken to have that version, or nil if the table has none.
func (g GPU) targetAs(isa targetparser.ISA) *targetparser.TargetID {
	capability, hasCapability := g.Properties[capabilityKey]
	kind, known := isa.Kind()
	if hasCapability {
		kind, known = isa.KindAtRevision(g.ASICRevision)
	}
	if !known {
		return nil
	}
	id := kind.TargetID()
	if hasCapability {
		choose(&id.SRAMECC, capability&sramECCBit != 0)
	}
	return &id
}

// choose sets a mode, if the GPU has it.
func choose(mode *targetparser.Setting, on bool) {
	switch {
	case *mode == targetparser.Unsupported:
	case on:
		*mode = targetparser.On
	default:
		*mode = targetparser.Off
	}
}

// A MemoryBank is one of a node's memories.
type MemoryBank struct {
	HeapType int    // 0 is the system's, 1 the GPU's own that the CPU can see, 2 the rest of its own
	Size     uint64 // bytes
	Flags    uint32
	Width    int // of its bus, in bits
	MaxClock int // MHz
}

func (r *reader) readMemory(g *GPU, nodeDir string) error {
	const public, private = 1, 2
	var own uint64
	_, err := r.each(path.Join(nodeDir, "mem_banks"), func(_ int, p *properties) error {
		bank := MemoryBank{p.count("heap_type"), p.number("size_in_bytes", 56), uint32(p.number("flags", 32)), p.count("width"), p.count("mem_clk_max")}
		if bank.HeapType == public || bank.HeapType == private {
			own += bank.Size
		}
		g.MemoryBanks = append(g.MemoryBanks, bank)
		return nil
	})
	g.Memory = max(g.Memory, own) // old drivers also give it among the node's properties
	return err
}
