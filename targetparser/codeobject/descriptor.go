package codeobject

import "github.com/tblgo/tblgo/targetparser"

// DescriptorSize is the size of a kernel descriptor in bytes.
const DescriptorSize = 64

// A Descriptor is what the hardware is told of a kernel. Its methods decode the
// bit fields; those whose meaning depends on the GPU take one.
type Descriptor struct {
	GroupSegmentFixedSize   uint32 // bytes of static LDS
	PrivateSegmentFixedSize uint32 // bytes of scratch for each work-item
	KernargSize             uint32
	EntryOffset             int64 // from the descriptor to the code
	Rsrc3, Rsrc1, Rsrc2     uint32
	Properties              Properties
	KernargPreload          uint16
}

// Properties are the flags of a descriptor.
type Properties uint16

// The first seven say what a wave finds in its user SGPRs.
const (
	EnablePrivateSegmentBuffer Properties = 1 << iota
	EnableDispatchPointer
	EnableQueuePointer
	EnableKernargPointer
	EnableDispatchID
	EnableFlatScratchInit
	EnablePrivateSegmentSize

	UsesWave32       Properties = 1 << 10
	UsesDynamicStack Properties = 1 << 11
)

// ParseDescriptor decodes a kernel descriptor.
func ParseDescriptor(b [DescriptorSize]byte) Descriptor {
	return Descriptor{
		GroupSegmentFixedSize:   le.Uint32(b[0:]),
		PrivateSegmentFixedSize: le.Uint32(b[4:]),
		KernargSize:             le.Uint32(b[8:]),
		EntryOffset:             int64(le.Uint64(b[16:])),
		Rsrc3:                   le.Uint32(b[44:]),
		Rsrc1:                   le.Uint32(b[48:]),
		Rsrc2:                   le.Uint32(b[52:]),
		Properties:              Properties(le.Uint16(b[56:])),
		KernargPreload:          le.Uint16(b[58:]),
	}
}

// bitField returns bits first to last of a word.
func bitField(word uint32, first, last int) int { return int(word >> first & (1<<(last-first+1) - 1)) }

// WaveSize returns the number of lanes in the kernel's waves.
func (d Descriptor) WaveSize(gpu targetparser.Kind) targetparser.WaveSize {
	if d.Properties&UsesWave32 != 0 || gpu.Has(targetparser.FeatureWavefrontSize32) {
		return targetparser.Wave32
	}
	return targetparser.Wave64
}

// VGPRs returns the vector registers that each wave is given, AGPRs included.
// That is the metadata's count rounded up, or more if the compiler padded it.
func (d Descriptor) VGPRs(gpu targetparser.Kind) int {
	return (bitField(d.Rsrc1, 0, 5) + 1) * gpu.VGPREncodingGranule(d.WaveSize(gpu))
}

// SGPRs returns the scalar registers that each wave is given, rounded up. From
// gfx10 on, a wave always gets all, and the descriptor has no count.
func (d Descriptor) SGPRs(gpu targetparser.Kind) int {
	if !countsSGPRs(gpu) {
		return gpu.MaxSGPRs()
	}
	return (bitField(d.Rsrc1, 6, 9) + 1) * sgprUnit
}

const sgprUnit = 8

func countsSGPRs(gpu targetparser.Kind) bool { return !gpu.Has(targetparser.FeatureGFX10Insts) }

// WGPMode reports whether a work-group can spread over two compute units.
func (d Descriptor) WGPMode() bool { return bitField(d.Rsrc1, 29, 29) != 0 }

// UserSGPRs returns how many SGPRs are set up before a wave starts.
func (d Descriptor) UserSGPRs(gpu targetparser.Kind) int {
	if gpu.Has(targetparser.FeatureGFX1250Insts) {
		return bitField(d.Rsrc2, 1, 6)
	}
	return bitField(d.Rsrc2, 1, 5)
}

// DynamicVGPRs reports whether waves allocate VGPRs as they run.
func (d Descriptor) DynamicVGPRs(gpu targetparser.Kind) bool {
	if gpu.Has(targetparser.FeatureGFX1250Insts) {
		return bitField(d.Rsrc3, 17, 17) != 0
	}
	return gpu.Has(targetparser.FeatureGFX12Insts) && bitField(d.Rsrc2, 6, 6) != 0
}

// FirstAGPR returns where the AGPRs begin, on a GPU that keeps them in the VGPR file.
func (d Descriptor) FirstAGPR(gpu targetparser.Kind) (int, bool) {
	const unit = 4
	if !gpu.Has(targetparser.FeatureGFX90AInsts) {
		return 0, false
	}
	return (bitField(d.Rsrc3, 0, 5) + 1) * unit, true
}

// ThreadGroupSplit reports whether the waves of a work-group can run on different compute units.
func (d Descriptor) ThreadGroupSplit(gpu targetparser.Kind) bool {
	return gpu.Has(targetparser.FeatureGFX90AInsts) && bitField(d.Rsrc3, 16, 16) != 0
}

// Preload returns the part of the arguments that is loaded into SGPRs, in 32-bit words.
func (d Descriptor) Preload() (offset, length int) {
	return bitField(uint32(d.KernargPreload), 7, 15), bitField(uint32(d.KernargPreload), 0, 6)
}
