package occupancy

import (
	"cmp"
	"errors"
	"fmt"
)

// A Kernel is what one kernel asks of the GPU. A resource left at 0 sets no limit.
type Kernel struct {
	WorkGroupSize Range // in work-items; the zero Range is AnyWorkGroupSize
	LDS           int   // bytes for each work-group, static and dynamic
	VGPRs         int
	// AGPRs are those that VGPRs does not count. The vgpr_count in a code object
	// has them already.
	AGPRs int
	SGPRs int // with the reserved ones, as in a code object's sgpr_count
}

// A Resource is something that can limit occupancy.
type Resource string

// The resources. VGPRs stands for VGPRs and AGPRs together.
const (
	VGPRs         Resource = "vgprs"
	SGPRs         Resource = "sgprs"
	LDS           Resource = "lds"
	WorkGroupSize Resource = "wg-size"  // barriers, or slots too few for one more group
	Hardware      Resource = "hardware" // the EU holds no more waves of any kernel
)

// A Result is the occupancy of a kernel. Its ranges span the work-group sizes.
type Result struct {
	Waves      Range      // per EU; Max is the figure that the compiler prints
	WavesPerCU Range      // per WGP in WGP mode
	LimitedBy  []Resource // each that alone would hold Waves.Max where it is

	// The waves per EU that each constraint allows.
	ByWorkGroup Range // size and LDS together
	ByVGPRs     int
	BySGPRs     int

	CombinedVGPRs int // VGPRs and AGPRs as one count
	// LargestWorkGroup is the most work-items whose registers fit at once.
	// A larger work-group cannot be launched.
	LargestWorkGroup int
}

// A LimitError reports a kernel that needs more than the GPU can give it.
type LimitError struct {
	GPU         string
	What        string // such as "VGPRs" or "bytes of LDS"
	Need, Limit int
}

func (e *LimitError) Error() string {
	if e.Limit == 0 {
		return fmt.Sprintf("the kernel needs %d %s, and %s has none", e.Need, e.What, e.GPU)
	}
	return fmt.Sprintf("the kernel needs %d %s, and %s allows %d", e.Need, e.What, e.GPU, e.Limit)
}

// Occupancy returns the occupancy of k. A kernel that needs more registers or
// LDS than the GPU can give it gets a [*LimitError], where LLVM prints 1.
func (m Model) Occupancy(k Kernel) (Result, error) {
	k, err := m.check(k)
	if err != nil {
		return Result{}, err
	}
	r := m.measure(k)
	r.LimitedBy = m.limitedBy(k, r)
	return r, nil
}

// check returns k with its defaults filled in, or why it cannot run.
func (m Model) check(k Kernel) (Kernel, error) {
	if m.SIMDs == 0 {
		return k, errors.New("the occupancy model was not made by New")
	}
	k.WorkGroupSize = cmp.Or(k.WorkGroupSize, AnyWorkGroupSize())
	if err := CheckWorkGroupSize(k.WorkGroupSize); err != nil {
		return k, err
	}
	type need struct {
		what        string
		have, limit int
	}
	needs := append(make([]need, 0, 6),
		need{"bytes of LDS", k.LDS, m.AddressableLDS},
		need{"SGPRs", k.SGPRs, m.GPU.MaxSGPRs()},
		need{"AGPRs", k.AGPRs, m.GPU.AddressableAGPRs()},
		need{"VGPRs", k.VGPRs, m.AddressableVGPRs})
	if k.AGPRs > 0 && m.unifiedVGPRs() {
		needs = append(needs, need{"VGPRs beside its AGPRs", k.VGPRs, m.AddressableVGPRs - m.GPU.AddressableAGPRs()})
	}
	for _, n := range needs {
		if n.have < 0 {
			return k, fmt.Errorf("a kernel cannot have %d %s", n.have, n.what)
		}
		if n.have > n.limit {
			return k, &LimitError{m.GPU.String(), n.what, n.have, n.limit}
		}
	}
	return k, nil
}

// measure is Occupancy for a checked kernel, without LimitedBy.
func (m Model) measure(k Kernel) Result {
	r := Result{
		ByWorkGroup:   m.wavesByGroups(k.WorkGroupSize, k.LDS),
		BySGPRs:       m.wavesBySGPRs(k.SGPRs),
		CombinedVGPRs: m.CombinedVGPRs(k.VGPRs, k.AGPRs),
	}
	r.ByVGPRs = m.wavesByVGPRs(r.CombinedVGPRs)
	byRegisters := min(r.ByVGPRs, r.BySGPRs)
	r.Waves = Range{min(r.ByWorkGroup.Min, byRegisters), min(r.ByWorkGroup.Max, byRegisters)}
	r.WavesPerCU = Range{r.Waves.Min * m.SIMDs, r.Waves.Max * m.SIMDs}
	r.LargestWorkGroup = min(byRegisters*m.SIMDs*m.WaveSize, AnyWorkGroupSize().Max)
	return r
}

func (m Model) limitedBy(k Kernel, r Result) []Resource {
	waves := r.Waves.Max
	if waves == m.MaxWavesPerEU {
		return []Resource{Hardware}
	}
	var limits []Resource
	if r.ByVGPRs == waves {
		limits = append(limits, VGPRs)
	}
	if r.BySGPRs == waves {
		limits = append(limits, SGPRs)
	}
	if r.ByWorkGroup.Max == waves {
		if m.wavesByGroups(k.WorkGroupSize, 0).Max > waves {
			return append(limits, LDS)
		}
		return append(limits, WorkGroupSize)
	}
	return limits
}
