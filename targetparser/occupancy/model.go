// Package occupancy works out how many waves of a kernel an AMD GPU holds at
// once, what limits that number, and the least change that raises it.
//
// Occupancy is counted in waves per EU, where an EU (execution unit) is one
// SIMD. The figures are those of LLVM's AMDGPU back end. Scratch memory is ignored.
package occupancy

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tblgo/tblgo/targetparser"
)

// Options are the modes that a kernel is compiled for. The zero value is what
// compilers choose for HSA.
type Options struct {
	WaveSize targetparser.WaveSize // 0 is the GPU's default
	// CUMode keeps a work-group on one compute unit, where the default is a pair
	// of them (a WGP). It changes nothing on a GPU without WGPs.
	CUMode bool
	// DynamicVGPRBlockSize is 16 or 32 if waves allocate VGPRs as they run, else 0.
	// It changes nothing where VGPRs and AGPRs share a file.
	DynamicVGPRBlockSize int
	// NoTrapHandler frees the SGPRs that HSA sets aside in each wave.
	NoTrapHandler bool
}

// WithFeatures returns the options as changed by LLVM's target features, such
// as those from [targetparser.ParseOverrides]. Features that do not bear on
// occupancy are ignored; one that would make another GPU of gpu is an error.
func (o Options) WithFeatures(gpu targetparser.Kind, features map[string]bool) (Options, error) {
	if _, err := gpu.DefaultFeatures(features); err != nil {
		return o, err
	}
	for _, name := range slices.Sorted(maps.Keys(features)) {
		on := features[name]
		switch f, known := targetparser.ParseFeature(name); {
		case f == targetparser.FeatureWavefrontSize32 && on:
			o.WaveSize = targetparser.Wave32
		case f == targetparser.FeatureWavefrontSize64 && on:
			o.WaveSize = targetparser.Wave64
		case name == "cumode":
			o.CUMode = on
		case name == "trap-handler":
			o.NoTrapHandler = !on
		case !known && !slices.Contains(backEndFeatures, name):
			return o, &UnknownFeatureError{name}
		case known && on != gpu.Has(f) && (targetparser.Traits().Has(f) || f == targetparser.FeatureGFX90AInsts):
			return o, fmt.Errorf("%s is a fact about the hardware, which cannot be changed for %s", name, gpu)
		}
	}
	return o, nil
}

// backEndFeatures are the modes that compilers pass beside the table's features.
var backEndFeatures = []string{"cumode", "trap-handler", "xnack", "sramecc", "tgsplit"}

// FeatureNames lists the names that WithFeatures accepts.
func FeatureNames() []string {
	names := slices.Clone(backEndFeatures)
	for f := range targetparser.Features() {
		names = append(names, f.String())
	}
	return names
}

// An UnknownFeatureError reports a name that is not among the FeatureNames.
type UnknownFeatureError struct {
	Name string
}

func (e *UnknownFeatureError) Error() string { return fmt.Sprintf("unknown feature %q", e.Name) }

// A Model is a GPU in one mode. Make one with New; the fields are for reading.
type Model struct {
	GPU           targetparser.Kind
	WaveSize      int
	WGPMode       bool
	MaxWavesPerEU int
	SIMDs         int // that a work-group spreads over: a CU's, or in WGP mode a WGP's
	Barriers      int // work-groups of more than one wave that those SIMDs can hold

	TotalLDS       int // bytes that the work-groups on those SIMDs share
	AddressableLDS int

	TotalVGPRs       int
	AddressableVGPRs int
	VGPRGranule      int
	DynamicVGPRs     bool

	TrapSGPRs int // added to each wave's allocation
}

const (
	trapSGPRs     = 16
	dynamicBlocks = 8 // most blocks of dynamic VGPRs in a wave
)

// New returns the model of an AMDGCN GPU or generic processor.
func New(gpu targetparser.Kind, o Options) (Model, error) {
	switch block := o.DynamicVGPRBlockSize; {
	case gpu.IsPseudoTarget():
		return Model{}, fmt.Errorf("%s is a pseudo target with no hardware: name a GPU", gpu)
	case gpu.IsR600():
		return Model{}, fmt.Errorf("%s is an R600 GPU: occupancy needs gfx6 or later", gpu)
	case !gpu.IsAMDGCN():
		return Model{}, errors.New("occupancy needs a known GPU")
	case !gpu.SupportsWaveSize(o.WaveSize):
		return Model{}, fmt.Errorf("%s has no waves of %d lanes", gpu, o.WaveSize)
	case block != 0 && block != 16 && block != 32:
		return Model{}, fmt.Errorf("got a dynamic VGPR block size of %d, want 16 or 32", block)
	}
	if o.WaveSize == 0 {
		o.WaveSize = targetparser.WaveSize(gpu.DefaultWaveSize())
	}
	hasWGP := gpu.Has(targetparser.FeatureSupportsWGP)
	full := !hasWGP || !o.CUMode
	m := Model{
		GPU:              gpu,
		WaveSize:         int(o.WaveSize),
		WGPMode:          hasWGP && full,
		MaxWavesPerEU:    gpu.MaxWavesPerEU(),
		SIMDs:            gpu.WorkGroupSIMDs(full),
		Barriers:         gpu.BarriersPerCU(),
		TotalLDS:         gpu.LocalMemorySize(full),
		AddressableLDS:   gpu.WorkGroupLocalMemorySize(full),
		TotalVGPRs:       gpu.TotalVGPRs(o.WaveSize),
		AddressableVGPRs: gpu.AddressableVGPRs(o.WaveSize),
		VGPRGranule:      gpu.VGPRGranule(o.WaveSize),
	}
	if m.WGPMode {
		m.Barriers *= 2
	}
	if o.DynamicVGPRBlockSize != 0 && !m.unifiedVGPRs() {
		m.DynamicVGPRs = true
		m.VGPRGranule = o.DynamicVGPRBlockSize
		m.AddressableVGPRs = dynamicBlocks * o.DynamicVGPRBlockSize
	}
	if !o.NoTrapHandler {
		m.TrapSGPRs = trapSGPRs
	}
	return m, nil
}

func (m Model) clampWaves(waves int) int { return max(1, min(waves, m.MaxWavesPerEU)) }

func ceilDiv(a, b int) int      { return (a + b - 1) / b }
func roundUp(x, unit int) int   { return ceilDiv(x, unit) * unit }
func roundDown(x, unit int) int { return x / unit * unit }
