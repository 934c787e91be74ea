package launch

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/targetparser/occupancy"
)

// Limits are what the back end compiles a kernel for.
type Limits struct {
	WorkGroupSize occupancy.Range
	WavesPerEU    occupancy.Range
	// The register budgets that follow from WavesPerEU.Min.
	MaxVGPRs, MaxSGPRs int
	// Dropped lists the requests that the back end ignores without a word.
	Dropped []Drop

	model occupancy.Model
	lds   int
}

// A Drop is a request that has no effect. The back end never clamps one.
type Drop struct {
	Attribute string // its name in LLVM IR
	Value     string
	Reason    string
}

func (d Drop) String() string {
	return fmt.Sprintf("%s=%q is ignored: %s", d.Attribute, d.Value, d.Reason)
}

const (
	flatAttribute  = "amdgpu-flat-work-group-size"
	wavesAttribute = "amdgpu-waves-per-eu"
)

// Effective returns the limits of a kernel with these attributes and that many
// bytes of static LDS. Text that is no attribute is an error, as is too much LDS.
func (a Attributes) Effective(m occupancy.Model, lds int) (Limits, error) {
	l := Limits{WorkGroupSize: occupancy.AnyWorkGroupSize(), model: m, lds: lds}
	if a.Graphics {
		l.WorkGroupSize.Max = m.WaveSize
	}
	if a.FlatWorkGroupSize != "" {
		size, err := parseRange(flatAttribute, a.FlatWorkGroupSize, "")
		if err != nil {
			return Limits{}, err
		}
		if err := occupancy.CheckWorkGroupSize(size); err != nil {
			l.Dropped = append(l.Dropped, Drop{flatAttribute, a.FlatWorkGroupSize, err.Error()})
		} else {
			l.WorkGroupSize = size
		}
	}
	r, err := m.Occupancy(occupancy.Kernel{WorkGroupSize: l.WorkGroupSize, LDS: lds})
	if err != nil {
		return Limits{}, err
	}
	top := r.ByWorkGroup.Max
	l.WavesPerEU = occupancy.Range{Min: min(m.WavesForGroups(1, l.WorkGroupSize.Max), top), Max: top}
	if a.WavesPerEU != "" {
		waves, err := parseRange(wavesAttribute, a.WavesPerEU, strconv.Itoa(m.MaxWavesPerEU))
		if err != nil {
			return Limits{}, err
		}
		if reason := l.refuse(waves); reason != "" {
			l.Dropped = append(l.Dropped, Drop{wavesAttribute, a.WavesPerEU, reason})
		} else {
			l.WavesPerEU = occupancy.Range{Min: waves.Min, Max: min(waves.Max, top)}
		}
	}
	l.MaxVGPRs, l.MaxSGPRs = m.MaxVGPRs(l.WavesPerEU.Min), m.MaxSGPRs(l.WavesPerEU.Min)
	return l, nil
}

// refuse says why a request for waves is dropped, given the default limits.
func (l Limits) refuse(waves occupancy.Range) string {
	switch most := l.model.MaxWavesPerEU; {
	case max(waves.Min, waves.Max) > most:
		return fmt.Sprintf("%s holds at most %d waves per EU", l.model.GPU, most)
	case waves.Min > waves.Max:
		return ErrMinAboveMax.Error()
	case waves.Min < l.WavesPerEU.Min:
		return fmt.Sprintf("a work-group of %d work-items already takes %d waves per EU", l.WorkGroupSize.Max, l.WavesPerEU.Min)
	case waves.Min > l.WavesPerEU.Max:
		return fmt.Sprintf("work-groups of %s work-items with %d bytes of LDS reach only %d waves per EU", l.WorkGroupSize, l.lds, l.WavesPerEU.Max)
	}
	return ""
}

// parseRange reads "min,max", or "min" if there is a default for max.
func parseRange(attribute, text, defaultMax string) (occupancy.Range, error) {
	first, second, _ := strings.Cut(text, ",")
	if strings.TrimSpace(second) == "" {
		second = defaultMax
	}
	lo, err1 := strconv.ParseUint(strings.TrimSpace(first), 0, 32)
	hi, err2 := strconv.ParseUint(strings.TrimSpace(second), 0, 32)
	if err1 != nil || err2 != nil {
		return occupancy.Range{}, fmt.Errorf("%s: got %q, want two numbers, such as \"1,8\"", attribute, text)
	}
	return occupancy.Range{Min: int(min(lo, math.MaxInt)), Max: int(min(hi, math.MaxInt))}, nil
}

// Occupancy returns the waves per EU of a kernel compiled under these limits,
// as in the "; Occupancy:" comment of its assembly. The compiler pads the
// registers to keep to WavesPerEU.Max, which a code object's metadata does not
// show. A result below WavesPerEU.Min misses the request, and the compiler warns.
func (l Limits) Occupancy(vgprs, agprs, sgprs int) (int, error) {
	m := l.model
	k := occupancy.Kernel{WorkGroupSize: l.WorkGroupSize, LDS: l.lds, VGPRs: vgprs, AGPRs: agprs, SGPRs: sgprs}
	r, err := m.Occupancy(k)
	if err != nil {
		return 0, err
	}
	k.VGPRs, k.AGPRs = max(r.CombinedVGPRs, m.MinVGPRs(l.WavesPerEU.Max)), 0
	k.SGPRs = max(sgprs, m.MinSGPRs(l.WavesPerEU.Max))
	r, err = m.Occupancy(k)
	return r.Waves.Max, err
}
