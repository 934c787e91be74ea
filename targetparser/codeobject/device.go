package codeobject

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/occupancy"
)

// CheckRunsOn returns nil if the object's code suits the device, or else why not.
// It does not ask whether the object is loadable.
func (o *Object) CheckRunsOn(device targetparser.TargetID) error {
	id, err := o.knownTarget()
	if err != nil {
		return err
	}
	if why := id.WhyNot(device); why != "" {
		return errors.New(why)
	}
	if have, need := o.Flags.GenericVersion(), device.Kind.MinGenericVersion(); id.Kind.Covers(device.Kind) && have < need {
		return fmt.Errorf("the code is version %d of %s, and %s needs version %d", have, id.Kind, device.Kind, need)
	}
	return nil
}

// Select returns the objects that a runtime would take for the device: the best
// one of each bundle. It is an error, with the reasons, if there are no objects
// or if any bundle has none that runs there. The objects of a bundle must be
// next to each other, as Read returns them.
func Select(objects []Object, device targetparser.TargetID) ([]Object, error) {
	if len(objects) == 0 {
		return nil, fmt.Errorf("no code object runs on %s: there are none", device)
	}
	var chosen []Object
	for rest := objects; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Bundle == rest[0].Bundle {
			n++
		}
		best, reasons := best(rest[:n], device)
		if best == nil {
			where := ""
			if n < len(objects) {
				where = fmt.Sprintf(" of bundle %d", rest[0].Bundle)
			}
			return nil, fmt.Errorf("no code object%s runs on %s:\n%s", where, device, strings.Join(reasons, "\n"))
		}
		chosen, rest = append(chosen, *best), rest[n:]
	}
	return chosen, nil
}

// best returns the object of a bundle that suits the device best, or a line for each that says why not.
func best(bundle []Object, device targetparser.TargetID) (*Object, []string) {
	var suitable []*Object
	var ids []targetparser.TargetID
	var reasons []string
	for i := range bundle {
		o := &bundle[i]
		id, known := o.TargetID()
		switch err := o.CheckRunsOn(device); {
		case err == nil:
			suitable, ids = append(suitable, o), append(ids, id)
		case known:
			reasons = append(reasons, fmt.Sprintf("  %s: %v", id, err))
		default:
			reasons = append(reasons, "  "+err.Error())
		}
	}
	if i, ok := targetparser.Best(device, ids); ok {
		return suitable[i], nil
	}
	return nil, reasons
}

// Usage returns the model of the object's GPU in the mode of k, and what k asks
// of it. Before working out an occupancy, a caller can narrow the work-group
// size to that of a launch, or add its dynamic LDS.
//
// The VGPRs are the metadata's, unless the compiler padded the descriptor's
// count to cap the waves, as it does for amdgpu_waves_per_eu.
func (o *Object) Usage(k *Kernel) (occupancy.Model, occupancy.Kernel, error) {
	id, err := o.knownTarget()
	if err != nil {
		return occupancy.Model{}, occupancy.Kernel{}, err
	}
	m, err := occupancy.New(id.Kind, occupancy.Options{
		WaveSize: cmp.Or(targetparser.WaveSize(k.WaveSize), k.Descriptor.WaveSize(id.Kind)),
		CUMode:   !k.WGPMode,
	})
	if err != nil {
		return occupancy.Model{}, occupancy.Kernel{}, err
	}
	usage := occupancy.Kernel{WorkGroupSize: k.WorkGroupSize(), LDS: k.LDS, VGPRs: k.VGPRs, SGPRs: k.SGPRs}
	padded := usage
	padded.VGPRs = k.Descriptor.VGPRs(id.Kind)
	plain, _ := m.Occupancy(usage) // the caller meets any error
	if r, err := m.Occupancy(padded); err == nil && r.Waves.Max < plain.Waves.Max {
		usage = padded
	}
	return m, usage, nil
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
