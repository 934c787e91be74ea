// Package launch follows a kernel's launch attributes from its source, through
// clang and LLVM's back end, to the limits that take effect. It also fills in
// the implicit arguments that a runtime passes to a kernel.
package launch

import (
	"errors"
	"fmt"
	"math"
	"strconv"
)

// A Language decides which attributes exist, and the default work-group size.
type Language int

// The source languages.
const (
	HIP Language = iota
	OpenCL
)

// A Function is the launch attributes of one function, as its source has them.
// Each list holds the attribute's arguments, and is nil if the attribute is absent.
type Function struct {
	Language Language
	Device   bool // not a kernel: it gets no attributes

	// LaunchBounds is HIP's __launch_bounds__(threads, waves). The second bound
	// counts waves per EU, not blocks as in CUDA; a third is ignored.
	LaunchBounds      []int64
	FlatWorkGroupSize []int64 // amdgpu_flat_work_group_size(min, max)
	WavesPerEU        []int64 // amdgpu_waves_per_eu(min) or (min, max)
	ReqdWorkGroupSize []int64 // OpenCL's reqd_work_group_size(x, y, z)

	// MaxThreadsPerBlock is clang's --gpu-max-threads-per-block for HIP. Nil is 1024.
	MaxThreadsPerBlock *uint32
}

// Attributes are a function's attributes in LLVM IR. An absent one is "".
type Attributes struct {
	FlatWorkGroupSize string // amdgpu-flat-work-group-size: "min,max"
	WavesPerEU        string // amdgpu-waves-per-eu: "min" or "min,max"
	// Graphics marks a graphics shader stage, whose default size is one wave.
	Graphics bool
	// Warnings tell of the source's attributes that were ignored.
	Warnings []string
}

// The mistakes that clang refuses. Errors wrap one of these.
var (
	ErrArguments    = errors.New("wrong arguments")
	ErrZeroMin      = errors.New("the maximum must be 0 if the minimum is")
	ErrMinAboveMax  = errors.New("the minimum is above the maximum")
	ErrZeroSize     = errors.New("each dimension must be above 0")
	ErrNotOpenCL    = errors.New("only an OpenCL kernel can have it")
	ErrSizeMismatch = errors.New("it must be exactly the product of reqd_work_group_size")
)

const (
	flatName   = "amdgpu_flat_work_group_size"
	wavesName  = "amdgpu_waves_per_eu"
	reqdName   = "reqd_work_group_size"
	boundsName = "__launch_bounds__"
)

// Attributes returns what clang makes of f, or the first error that it reports.
// The native attributes win over launch bounds, each on its own.
func (f Function) Attributes() (Attributes, error) {
	if err := f.check(); err != nil {
		return Attributes{}, err
	}
	var a Attributes
	var bounds [2]uint32
	for i, n := range f.LaunchBounds[:min(len(f.LaunchBounds), len(bounds))] {
		if n < 0 {
			a.Warnings = append(a.Warnings, fmt.Sprintf("%s: the negative bound %d is ignored", boundsName, n))
		} else if f.Language == HIP {
			bounds[i] = uint32(n)
		}
	}
	if f.Language != HIP && len(f.LaunchBounds) > 0 {
		a.Warnings = append(a.Warnings, boundsName+" is ignored outside HIP")
	}
	if f.Device {
		return a, nil
	}
	a.FlatWorkGroupSize = spell(f.size(bounds[0]), false)
	waves := [2]uint32{bounds[1], 0}
	if len(f.WavesPerEU) > 0 {
		waves = pair(f.WavesPerEU)
	}
	a.WavesPerEU = spell(waves, true)
	return a, nil
}

func (f Function) size(bound uint32) [2]uint32 {
	const hipDefault, openCLDefault = 1024, 256
	switch {
	case len(f.FlatWorkGroupSize) > 0:
		return pair(f.FlatWorkGroupSize)
	case len(f.ReqdWorkGroupSize) > 0:
		n := uint32(f.requiredSize())
		return [2]uint32{n, n}
	case bound > 0:
		return [2]uint32{1, bound}
	case f.Language == OpenCL:
		return [2]uint32{1, openCLDefault}
	case f.MaxThreadsPerBlock != nil:
		return [2]uint32{1, *f.MaxThreadsPerBlock}
	}
	return [2]uint32{1, hipDefault}
}

// requiredSize returns the product of reqd_work_group_size, or more than 32 bits if it overflows.
func (f Function) requiredSize() uint64 {
	product := uint64(1)
	for _, n := range f.ReqdWorkGroupSize {
		product = min(product*uint64(uint32(n)), math.MaxUint32+1)
	}
	return product
}

// pair reads arguments as clang does: as unsigned, so that -1 is 4294967295.
func pair(args []int64) (p [2]uint32) {
	for i, n := range args {
		p[i] = uint32(n)
	}
	return p
}

func spell(p [2]uint32, maxIsOptional bool) string {
	switch {
	case p[0] == 0:
		return ""
	case p[1] == 0 && maxIsOptional:
		return strconv.FormatUint(uint64(p[0]), 10)
	}
	return fmt.Sprintf("%d,%d", p[0], p[1])
}

func (f Function) check() error {
	for _, attr := range []struct {
		name        string
		args        []int64
		least, most int
		check       func() error
	}{
		{boundsName, f.LaunchBounds, 1, 3, func() error { return nil }},
		{flatName, f.FlatWorkGroupSize, 2, 2, func() error { return checkOrder(pair(f.FlatWorkGroupSize), false) }},
		{wavesName, f.WavesPerEU, 1, 2, func() error { return checkOrder(pair(f.WavesPerEU), true) }},
		{reqdName, f.ReqdWorkGroupSize, 3, 3, f.checkRequiredSize},
	} {
		if len(attr.args) == 0 {
			continue
		}
		err := checkArguments(attr.args, attr.least, attr.most)
		if err == nil {
			err = attr.check()
		}
		if err != nil {
			return fmt.Errorf("%s%v: %w", attr.name, attr.args, err)
		}
	}
	if len(f.FlatWorkGroupSize) > 0 && len(f.ReqdWorkGroupSize) > 0 {
		if n := uint32(f.requiredSize()); pair(f.FlatWorkGroupSize) != [2]uint32{n, n} {
			return fmt.Errorf("%s%v: %w, %d", flatName, f.FlatWorkGroupSize, ErrSizeMismatch, n)
		}
	}
	return nil
}

func checkArguments(args []int64, least, most int) error {
	if len(args) < least {
		return fmt.Errorf("%w: want at least %d", ErrArguments, least)
	}
	if len(args) > most {
		return fmt.Errorf("%w: want at most %d", ErrArguments, most)
	}
	for _, n := range args {
		if n < math.MinInt32 || n > math.MaxUint32 {
			return fmt.Errorf("%w: %d does not fit in 32 bits", ErrArguments, n)
		}
	}
	return nil
}

func checkOrder(p [2]uint32, maxIsOptional bool) error {
	switch {
	case p[0] == 0 && p[1] != 0:
		return ErrZeroMin
	case p[0] > p[1] && (p[1] != 0 || !maxIsOptional):
		return ErrMinAboveMax
	}
	return nil
}

func (f Function) checkRequiredSize() error {
	switch size := f.requiredSize(); {
	case size == 0:
		return ErrZeroSize
	case f.Language != OpenCL:
		return ErrNotOpenCL
	case size > math.MaxUint32:
		return fmt.Errorf("%w: the product does not fit in 32 bits", ErrArguments)
	}
	return nil
}
