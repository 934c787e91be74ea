package occupancy

import "github.com/tblgo/tblgo/targetparser"

// unifiedVGPRs reports whether VGPRs and AGPRs come from one file.
func (m Model) unifiedVGPRs() bool { return m.GPU.Has(targetparser.FeatureGFX90AInsts) }

// CombinedVGPRs returns the one count that stands for both kinds of vector
// register, as in a code object's metadata.
func (m Model) CombinedVGPRs(vgprs, agprs int) int {
	const agprAlignment = 4
	if m.unifiedVGPRs() && agprs > 0 {
		return roundUp(vgprs, agprAlignment) + agprs
	}
	return max(vgprs, agprs)
}

func (m Model) wavesByVGPRs(vgprs int) int {
	if vgprs < m.VGPRGranule {
		return m.MaxWavesPerEU
	}
	return m.clampWaves(m.TotalVGPRs / roundUp(vgprs, m.VGPRGranule))
}

// vgprShare is what each of that many waves gets of the file, in whole blocks.
func (m Model) vgprShare(waves int) int { return roundDown(m.TotalVGPRs/waves, m.VGPRGranule) }

// MaxVGPRs returns the compiler's VGPR budget for a kernel that is to reach
// that many waves per EU. With dynamic VGPRs it does not depend on the waves.
func (m Model) MaxVGPRs(waves int) int {
	if m.DynamicVGPRs {
		waves = 1
	}
	return min(m.vgprShare(m.clampWaves(waves)), m.AddressableVGPRs)
}

// MinVGPRs returns the count to which the compiler pads a kernel that is to
// have no more than that many waves per EU.
func (m Model) MinVGPRs(waves int) int {
	waves = m.clampWaves(waves)
	if m.DynamicVGPRs || m.vgprShare(waves) == m.vgprShare(m.MaxWavesPerEU) {
		return 0
	}
	waves = max(waves, m.wavesByVGPRs(m.AddressableVGPRs))
	return min(1+min(m.vgprShare(waves)-m.VGPRGranule, m.vgprShare(waves+1)), m.AddressableVGPRs)
}

// sharesSGPRs reports whether waves compete for SGPRs. From gfx10 on they do
// not: the one block that a wave gets holds all that it can address.
func (m Model) sharesSGPRs() bool { return m.GPU.SGPRGranule() < m.GPU.AddressableSGPRs() }

// leastSGPRs is what every kernel allocates, whatever it uses.
func (m Model) leastSGPRs() int {
	if m.GPU.Has(targetparser.FeatureSGPRInitBug) {
		return m.GPU.AddressableSGPRs()
	}
	return 0
}

func (m Model) wavesBySGPRs(sgprs int) int {
	perWave := roundUp(max(sgprs, m.leastSGPRs()), m.GPU.SGPRGranule()) + m.TrapSGPRs
	if !m.sharesSGPRs() || perWave == 0 {
		return m.MaxWavesPerEU
	}
	return m.clampWaves(m.GPU.TotalSGPRs() / perWave)
}

func (m Model) sgprShare(waves int) int {
	return roundDown(max(m.GPU.TotalSGPRs()/waves-m.TrapSGPRs, 0), m.GPU.SGPRGranule())
}

// MaxSGPRs returns the compiler's budget for the SGPRs that a kernel addresses,
// if it is to reach that many waves per EU.
func (m Model) MaxSGPRs(waves int) int {
	return min(m.MaxSGPRsWithReserved(waves), m.GPU.AddressableSGPRs())
}

// MaxSGPRsWithReserved is MaxSGPRs for a count that includes the reserved
// registers, as that of a [Kernel] does.
func (m Model) MaxSGPRsWithReserved(waves int) int {
	if !m.sharesSGPRs() {
		return m.GPU.MaxSGPRs()
	}
	return min(m.sgprShare(m.clampWaves(waves)), m.GPU.MaxSGPRs())
}

// MinSGPRs is MinVGPRs for SGPRs.
func (m Model) MinSGPRs(waves int) int {
	if !m.sharesSGPRs() || waves >= m.MaxWavesPerEU {
		return 0
	}
	return min(m.sgprShare(m.clampWaves(waves)+1)+1, m.GPU.AddressableSGPRs())
}
