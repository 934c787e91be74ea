package occupancy

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
)

// A Range is the numbers from Min to Max, with both ends.
type Range struct {
	Min, Max int
}

// Exactly returns the range that holds only n.
func Exactly(n int) Range { return Range{n, n} }

// String returns "4" or "4..8".
func (r Range) String() string {
	if r.Min == r.Max {
		return strconv.Itoa(r.Max)
	}
	return fmt.Sprintf("%d..%d", r.Min, r.Max)
}

// AnyWorkGroupSize returns the sizes that a kernel allows if it names none.
func AnyWorkGroupSize() Range {
	return Range{targetparser.MinFlatWorkGroupSize, targetparser.MaxFlatWorkGroupSize}
}

// CheckWorkGroupSize reports whether a GPU can run every size in the range.
func CheckWorkGroupSize(size Range) error {
	switch all := AnyWorkGroupSize(); {
	case size.Min > size.Max:
		return fmt.Errorf("the least work-group size, %d, is above the greatest, %d", size.Min, size.Max)
	case size.Min < all.Min || size.Max > all.Max:
		return fmt.Errorf("got a work-group size of %s, want %s", size, all)
	}
	return nil
}

// ParseWorkGroupSize reads "N", "MIN:MAX" or "MIN-MAX", and checks the range.
func ParseWorkGroupSize(s string) (Range, error) {
	first, second := s, s
	if i := strings.IndexAny(s, ":-"); i >= 0 {
		first, second = s[:i], s[i+1:]
	}
	lo, err1 := strconv.Atoi(strings.TrimSpace(first))
	hi, err2 := strconv.Atoi(strings.TrimSpace(second))
	if err1 != nil || err2 != nil {
		return Range{}, fmt.Errorf("got the work-group size %q, want N, MIN:MAX or MIN-MAX", s)
	}
	return Range{lo, hi}, CheckWorkGroupSize(Range{lo, hi})
}

// ParseBytes reads a decimal size with an optional k, kb, kib, m, mb or mib, in
// any case. All are powers of 1024.
func ParseBytes(s string) (int, error) {
	text := strings.ToLower(strings.TrimSpace(s))
	digits := strings.TrimRight(text, "kmib")
	var shift int
	n, err := strconv.ParseUint(strings.TrimSpace(digits), 10, 31)
	switch text[len(digits):] {
	case "":
	case "k", "kb", "kib":
		shift = 10
	case "m", "mb", "mib":
		shift = 20
	default:
		err = strconv.ErrSyntax
	}
	if err != nil || n<<shift >= 1<<31 {
		return 0, fmt.Errorf("got the size %q, want a number of bytes below 2 GiB, such as 4096 or 16k", s)
	}
	return int(n << shift), nil
}

// slots is the number of waves that the SIMDs of a work-group hold together.
func (m Model) slots() int { return m.MaxWavesPerEU * m.SIMDs }

func (m Model) wavesInGroup(size int) int { return ceilDiv(size, m.WaveSize) }

// WavesForGroups returns the waves per EU that it takes to hold that many
// work-groups of one size at once. This turns CUDA's second launch bound, which
// counts blocks, into HIP's, which counts waves.
func (m Model) WavesForGroups(groups, size int) int {
	return ceilDiv(groups*m.wavesInGroup(size), m.SIMDs)
}

// MaxLDS returns the compiler's LDS budget in bytes, for work-groups of up to
// size work-items that are to reach that many waves per EU.
func (m Model) MaxLDS(waves, size int) int {
	return m.TotalLDS / max(1, waves*m.SIMDs/max(1, m.wavesInGroup(size)))
}

// groups returns how many work-groups of that many waves fit, ignoring LDS.
func (m Model) groups(waves int) int {
	if waves == 1 {
		return m.slots() // a lone wave needs no barrier
	}
	return min(m.slots()/waves, m.Barriers)
}

// wavesByGroups returns the least and the most waves per EU over a range of sizes.
//
// Usually the smallest size packs best and the largest worst. But when LDS or
// barriers cap the number of groups, larger groups bring more waves, and the
// ends swap. Otherwise a size inside the range can beat either end: a group can
// shrink until one more would fit, or grow into the slots that are left over.
func (m Model) wavesByGroups(size Range, lds int) Range {
	byLDS := m.TotalLDS / max(roundUp(lds, m.ldsGranule()), 1)
	if byLDS == 0 {
		return Exactly(1)
	}
	small, large := m.wavesInGroup(size.Min), m.wavesInGroup(size.Max)
	smallGroups, largeGroups := min(byLDS, m.groups(small)), min(byLDS, m.groups(large))
	least, most := large*largeGroups, small*smallGroups
	if least >= most {
		least, most = most, least
	} else {
		if floor := ceilDiv(m.slots(), largeGroups+1) * largeGroups; least > floor {
			least -= largeGroups * min((least-floor)/largeGroups, large-small)
		}
		most += smallGroups * min((m.slots()-most)/smallGroups, large-small)
	}
	return Range{m.clampWaves(least / m.SIMDs), m.clampWaves(ceilDiv(most, m.SIMDs))}
}

func (m Model) ldsGranule() int { return max(m.GPU.LDSAllocGranule(), 1) }
