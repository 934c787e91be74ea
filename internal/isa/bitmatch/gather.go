package bitmatch

import (
	"iter"
	"math/bits"
	"slices"
)

// A Gather makes a small number of some bits of a word's first half, which need not be neighbours.
//
// Multiplying by a sum of powers of two adds up shifted copies of a number. The
// Factor has a power for each run of bits in the Mask, which moves that run to
// the top of the product. The other copies may land there too, so a Factor is
// used only if it still gives each value of the bits a number of its own.
type Gather struct {
	Mask, Factor uint64
	// Width is the number of bits in the result, which is (word & Mask) * Factor >> (64 - Width).
	Width int
}

// maxRuns bounds the runs of bits in a Gather, since every order of them may be tried.
const maxRuns = 5

// Of returns the number for a word's first half.
func (g Gather) Of(half uint64) int { return int(half & g.Mask * g.Factor >> (64 - g.Width)) }

// A run is neighbouring bits.
type run struct{ shift, width int }

func runsOf(mask uint64) []run {
	var runs []run
	for mask != 0 {
		shift := bits.TrailingZeros64(mask)
		width := bits.TrailingZeros64(^(mask >> shift))
		runs = append(runs, run{shift, width})
		mask &^= (1<<width - 1) << shift
	}
	return runs
}

// newGather returns one for the bits of mask, and reports whether it found any.
func newGather(mask uint64) (Gather, bool) {
	runs := runsOf(mask)
	if len(runs) > maxRuns {
		return Gather{}, false
	}
	return Gather{Mask: mask, Width: bits.OnesCount64(mask)}.place(runs, 64)
}

// place tries each order of the runs below the given bit of the product.
func (g Gather) place(runs []run, below int) (Gather, bool) {
	if len(runs) == 0 {
		return g, g.isOneToOne()
	}
	for i, r := range runs {
		to := below - r.width
		if to < r.shift {
			continue // a product moves bits only up
		}
		next := g
		next.Factor |= 1 << (to - r.shift)
		if found, ok := next.place(slices.Delete(slices.Clone(runs), i, i+1), to); ok {
			return found, true
		}
	}
	return Gather{}, false
}

func (g Gather) isOneToOne() bool {
	taken := make([]bool, 1<<g.Width)
	for value := range subsets(g.Mask) {
		if taken[g.Of(value)] {
			return false
		}
		taken[g.Of(value)] = true
	}
	return true
}

// subsets yields every number whose bits are all in mask.
func subsets(mask uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for some := mask; yield(some) && some != 0; {
			some = (some - 1) & mask
		}
	}
}
