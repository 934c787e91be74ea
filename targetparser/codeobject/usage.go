package codeobject

import (
	"cmp"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/occupancy"
)

// Registers returns the VGPRs and SGPRs that a wave of k takes.
//
// The GPU goes by the descriptor, which counts in blocks. The metadata's finer count
// stands only where it rounds up to the descriptor's. It does not if it was written
// by hand, or if the compiler padded the descriptor: to cap the waves, or to use up
// what the other limits leave.
func (o *Object) Registers(k *Kernel) (vgprs, sgprs int) {
	id, known := o.TargetID()
	if !known || !id.Kind.IsAMDGCN() {
		return k.VGPRs, k.SGPRs
	}
	d, gpu := k.Descriptor, id.Kind
	vgprs = refine(d.VGPRs(gpu), gpu.VGPREncodingGranule(d.WaveSize(gpu)), k.VGPRs)
	if !countsSGPRs(gpu) {
		return vgprs, min(k.SGPRs, d.SGPRs(gpu))
	}
	return vgprs, refine(d.SGPRs(gpu), sgprUnit, k.SGPRs)
}

// FixedSizes returns the bytes of static LDS and of scratch that k is given. Both
// the metadata and the descriptor state them, and a runtime may go by either.
func (k *Kernel) FixedSizes() (lds, scratch int) {
	return max(k.LDS, int(k.Descriptor.GroupSegmentFixedSize)), max(k.Scratch, int(k.Descriptor.PrivateSegmentFixedSize))
}

// Usage returns the model of the object's GPU in the mode of k, and what k asks
// of it. Before working out an occupancy, a caller can narrow the work-group
// size to that of a launch, or add its dynamic LDS.
//
// The registers are those of [Object.Registers] wherever that makes a difference.
// Otherwise they are the metadata's, so that mere padding is not named as a limit.
func (o *Object) Usage(k *Kernel) (occupancy.Model, occupancy.Kernel, error) {
	return o.UsageOn(k, targetparser.None)
}

// UsageOn is Usage on the GPU that runs the code, which can have more to give than
// a generic processor promises. None stands for the object's own.
func (o *Object) UsageOn(k *Kernel, gpu targetparser.Kind) (occupancy.Model, occupancy.Kernel, error) {
	id, err := o.knownTarget()
	if err != nil {
		return occupancy.Model{}, occupancy.Kernel{}, err
	}
	m, err := occupancy.New(cmp.Or(gpu, id.Kind), occupancy.Options{WaveSize: k.Descriptor.WaveSize(id.Kind), CUMode: !k.WGPMode})
	if err != nil {
		return occupancy.Model{}, occupancy.Kernel{}, err
	}
	lds, _ := k.FixedSizes()
	stated := occupancy.Kernel{WorkGroupSize: k.WorkGroupSize(), LDS: lds, VGPRs: k.VGPRs, SGPRs: k.SGPRs}
	taken := stated
	taken.VGPRs, taken.SGPRs = o.Registers(k)
	if taken == stated || !sameOccupancy(m, stated, taken) {
		return m, taken, nil
	}
	return m, stated, nil
}

func sameOccupancy(m occupancy.Model, a, b occupancy.Kernel) bool {
	ra, errA := m.Occupancy(a)
	rb, errB := m.Occupancy(b)
	size := a.WorkGroupSize.Max
	return errA == nil && errB == nil && ra.Waves == rb.Waves && min(ra.LargestWorkGroup, size) == min(rb.LargestWorkGroup, size)
}

// refine returns the fine count if it lies in the last block of the coarse one, which is never 0.
func refine(coarse, block, fine int) int {
	if n := max(fine, 1); coarse-block < n && n <= coarse {
		return fine
	}
	return coarse
}

// WorkGroupSize returns the sizes that the kernel can be launched with. Unless
// one is required, the metadata has only the greatest.
func (k *Kernel) WorkGroupSize() occupancy.Range {
	size := occupancy.AnyWorkGroupSize()
	if dims := k.ReqdWorkGroupSize; dims != nil && min(dims[0], dims[1], dims[2]) > 0 {
		tooLarge := size.Max + 1 // keeps the product from overflowing
		return occupancy.Exactly(min(dims[0], tooLarge) * min(dims[1], tooLarge) * min(dims[2], tooLarge))
	}
	size.Max = cmp.Or(k.MaxFlatWorkGroupSize, size.Max)
	return size
}

// Occupancy returns the occupancy of one of the object's kernels, over all the
// work-group sizes that it allows and with no dynamic LDS.
func (o *Object) Occupancy(k *Kernel) (occupancy.Result, error) {
	m, usage, err := o.Usage(k)
	if err != nil {
		return occupancy.Result{}, err
	}
	return m.Occupancy(usage)
}
