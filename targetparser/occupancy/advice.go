package occupancy

import (
	"cmp"
	"fmt"
	"slices"
)

// A Gain is one way to a higher occupancy.
type Gain struct {
	Waves   int      // the new Waves.Max
	Changes []Change // all are needed
}

// A Change takes one resource to a new amount. For the work-group size, From is
// the greatest size of the range, and To is one fixed size.
type Change struct {
	Resource Resource
	From, To int
}

// Gains returns the least changes to k that gain a wave per EU. There can be two
// ways, one with less LDS and one with another work-group size. There is none
// if the GPU holds no more waves, or if every kernel has too many SGPRs for more.
func (m Model) Gains(k Kernel) ([]Gain, error) {
	k, err := m.check(k)
	if err != nil {
		return nil, err
	}
	now := m.measure(k)
	want := now.Waves.Max + 1
	if want > m.wavesBySGPRs(0) {
		return nil, nil
	}
	k.VGPRs, k.AGPRs = now.CombinedVGPRs, 0
	next := k
	next.VGPRs = min(k.VGPRs, m.vgprShare(want))
	next.SGPRs = min(k.SGPRs, m.MaxSGPRsWithReserved(want))

	var gains []Gain
	for _, way := range m.regroup(next, want) {
		gains = append(gains, Gain{m.measure(way).Waves.Max, changes(k, way)})
	}
	return gains, nil
}

// regroup returns the kernels nearest to k whose size and LDS allow want waves.
func (m Model) regroup(k Kernel, want int) []Kernel {
	reaches := func(k Kernel) bool { return m.wavesByGroups(k.WorkGroupSize, k.LDS).Max >= want }
	if reaches(k) {
		return []Kernel{k}
	}
	var ways []Kernel
	if less, ok := m.withLessLDS(k, reaches); ok {
		ways = append(ways, less)
	}
	resized := m.resized(k)
	if i := slices.IndexFunc(resized, reaches); i >= 0 {
		ways = append(ways, resized[i])
	}
	if len(ways) > 0 {
		return ways
	}
	for _, other := range resized {
		if both, ok := m.withLessLDS(other, reaches); ok {
			return []Kernel{both}
		}
	}
	return nil
}

// withLessLDS lowers the LDS of k, one more resident work-group at a time, until it is enough.
func (m Model) withLessLDS(k Kernel, enough func(Kernel) bool) (Kernel, bool) {
	for groups := 1; groups <= m.slots(); groups++ {
		k.LDS = min(k.LDS, roundDown(m.TotalLDS/groups, m.ldsGranule()))
		if enough(k) {
			return k, true
		}
	}
	return k, false
}

// resized returns k with each size of whole waves, the nearest to its own first.
// Occupancy goes both up and down with the size, so no search can skip any.
func (m Model) resized(k Kernel) []Kernel {
	var all []Kernel
	from := k.WorkGroupSize.Max
	for size := m.WaveSize; size <= AnyWorkGroupSize().Max; size += m.WaveSize {
		k.WorkGroupSize = Exactly(size)
		all = append(all, k)
	}
	distance := func(k Kernel) int { return max(k.WorkGroupSize.Max-from, from-k.WorkGroupSize.Max) }
	slices.SortStableFunc(all, func(a, b Kernel) int { return cmp.Compare(distance(a), distance(b)) })
	return all
}

func changes(from, to Kernel) []Change {
	all := []Change{{VGPRs, from.VGPRs, to.VGPRs}, {SGPRs, from.SGPRs, to.SGPRs}, {LDS, from.LDS, to.LDS}}
	all = slices.DeleteFunc(all, func(c Change) bool { return c.From == c.To })
	if from.WorkGroupSize != to.WorkGroupSize {
		all = append(all, Change{WorkGroupSize, from.WorkGroupSize.Max, to.WorkGroupSize.Max})
	}
	return all
}

// A Step is a run of amounts of one resource that give the same occupancy.
type Step struct {
	Amount Range
	Waves  int // Waves.Max
}

// Sweep returns the occupancy of k for every amount of one resource that the GPU
// allows, with the rest unchanged. VGPRs are swept with the AGPRs counted in.
func (m Model) Sweep(k Kernel, resource Resource) ([]Step, error) {
	k, err := m.check(k)
	if err != nil {
		return nil, err
	}
	// Occupancy is the same within each unit: from just above one multiple to the next.
	var first, last, unit int
	var set func(int)
	switch resource {
	case VGPRs:
		first, last, unit, set = 1, m.AddressableVGPRs, 1, func(n int) { k.VGPRs, k.AGPRs = n, 0 }
	case SGPRs:
		first, last, unit, set = 0, m.GPU.MaxSGPRs(), 1, func(n int) { k.SGPRs = n }
	case LDS:
		first, last, unit, set = 0, m.AddressableLDS, m.ldsGranule(), func(n int) { k.LDS = n }
	case WorkGroupSize:
		first, last, unit, set = 1, AnyWorkGroupSize().Max, m.WaveSize, func(n int) { k.WorkGroupSize = Exactly(n) }
	default:
		return nil, fmt.Errorf("cannot sweep %q: want %s, %s, %s or %s", resource, VGPRs, SGPRs, LDS, WorkGroupSize)
	}
	var steps []Step
	for from := first; from <= last; {
		to := min(roundUp(from, unit), last)
		set(to)
		waves := m.measure(k).Waves.Max
		if n := len(steps); n > 0 && steps[n-1].Waves == waves {
			steps[n-1].Amount.Max = to
		} else {
			steps = append(steps, Step{Range{from, to}, waves})
		}
		from = to + 1
	}
	return steps, nil
}
