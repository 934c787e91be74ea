package targetparser

// Limits that hold for every AMDGCN GPU.
const (
	MinWavesPerEU        = 1
	MinFlatWorkGroupSize = 1
	MaxFlatWorkGroupSize = 1024
)

// A WaveSize is the number of lanes in a wave. Zero means the GPU's default.
type WaveSize int

// The wave sizes of AMDGCN.
const (
	Wave32 WaveSize = 32
	Wave64 WaveSize = 64
)

// SupportsWaveSize reports whether k can run waves of size w.
func (k Kind) SupportsWaveSize(w WaveSize) bool {
	if k == None {
		return false
	}
	return w == 0 || int(w) == k.DefaultWaveSize() ||
		w == Wave64 && k.Has(FeatureSupportsWave32) && !k.Has(FeatureWavefrontSize32)
}

// SupportsDynamicVGPRs reports whether k has a mode in which waves of size w
// allocate VGPRs as they run.
func (k Kind) SupportsDynamicVGPRs(w WaveSize) bool { return k.Has(FeatureGFX12Insts) && w != Wave64 }

// WorkGroupSIMDs returns the number of SIMDs that a work-group can spread over.
// Full means WGP mode on a GPU that has one, and otherwise makes no difference.
func (k Kind) WorkGroupSIMDs(full bool) int {
	if full {
		return k.FullSIMDs()
	}
	return k.HalfSIMDs()
}

// LocalMemorySize returns the bytes of LDS that the work-groups on four SIMDs
// (full) or on two share. It does not check that k has a mode with two.
func (k Kind) LocalMemorySize(full bool) int {
	size := k.AddressableLocalMemorySize()
	if k.Has(FeatureHalfAddressableLDS) {
		size *= 2
	}
	if !full {
		size /= 2
	}
	return size
}

// WorkGroupLocalMemorySize returns the most bytes of LDS that one work-group
// can have in a mode: what it can address, if that much is there.
func (k Kind) WorkGroupLocalMemorySize(full bool) int {
	return min(k.AddressableLocalMemorySize(), k.LocalMemorySize(full))
}

// TotalVGPRs returns the number of VGPRs that the waves of one SIMD share.
// Like the other VGPR queries, it does not check that k has the wave size.
func (k Kind) TotalVGPRs(w WaveSize) int { return k.VGPRFileSize() / k.passes(w) }

// AddressableVGPRs returns the most VGPRs that one wave can have. Where VGPRs
// and AGPRs share a file, it counts both.
func (k Kind) AddressableVGPRs(w WaveSize) int { return min(k.VGPRReach(), k.TotalVGPRs(w)) }

// VGPRGranule returns the size of the blocks in which VGPRs are handed out.
func (k Kind) VGPRGranule(w WaveSize) int { return k.granule(k.VGPRBlockSize(), w) }

// VGPREncodingGranule returns the unit in which a kernel descriptor counts VGPRs.
func (k Kind) VGPREncodingGranule(w WaveSize) int { return k.granule(k.VGPRDescriptorUnit(), w) }

// passes returns how many of the GPU's own registers one VGPR of a wave takes.
func (k Kind) passes(w WaveSize) int {
	if w == Wave64 && k.Has(FeatureSupportsWave32) {
		return 2
	}
	return 1
}

func (k Kind) granule(narrowest int, w WaveSize) int {
	const leastForWave32 = 8 // LLVM's answer for GPUs that have no wave32
	if w == Wave32 {
		return max(narrowest, leastForWave32)
	}
	return narrowest / k.passes(w)
}
