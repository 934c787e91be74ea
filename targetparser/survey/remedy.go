package survey

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/codeobject"
	"github.com/tblgo/tblgo/targetparser/kfd"
)

// A remedy is another target that the environment can make a device ask for: that
// of a GPU under the same generic, by an override, or one with xnack off.
type remedy struct {
	target  targetparser.TargetID
	lacks   []string // the features of the target that the real GPU does not have
	misfit  error    // why its code is too much for the real GPU, if it is
	hasCode bool     // whether it selects any object, and not only SPIR-V
}

// remedies returns the least daring first: the GPU itself, then by the features
// that it lacks, then the nearest older version.
func (d Device) remedies() (all []*remedy) {
	gpu := d.gpu()
	kinds := []targetparser.Kind{gpu}
	if generic, ok := gpu.Generic(); ok {
		kinds = generic.CoveredGPUs()
	}
	for _, kind := range kinds {
		id := kind.TargetID()
		id.SRAMECC, id.XNACK = inherit(id.SRAMECC, d.Target.SRAMECC), inherit(id.XNACK, d.Target.XNACK)
		off := id
		off.XNACK = inherit(id.XNACK, targetparser.Off)
		for _, target := range slices.Compact([]targetparser.TargetID{id, off}) {
			if target != d.Target {
				all = append(all, &remedy{target: target, lacks: lacking(gpu, kind)})
			}
		}
	}
	distance := func(r *remedy) int {
		const newer = 1 << 30
		if n := gpu.ISA().KFDVersion() - r.target.Kind.ISA().KFDVersion(); n >= 0 {
			return n
		}
		return newer + r.target.Kind.ISA().KFDVersion()
	}
	slices.SortStableFunc(all, func(a, b *remedy) int { return cmp.Or(len(a.lacks)-len(b.lacks), distance(a)-distance(b)) })
	return all
}

// inherit returns the setting of a mode for a device that is taken for another GPU.
func inherit(offered, device targetparser.Setting) targetparser.Setting {
	switch {
	case offered == targetparser.Unsupported:
		return offered
	case device == targetparser.Unsupported:
		return targetparser.Off
	}
	return device
}

// lacking returns the instructions that code for other may use, and gpu does not have.
func lacking(gpu, other targetparser.Kind) (names []string) {
	for f := range targetparser.Features() {
		if other.Has(f) && !gpu.Has(f) && !targetparser.Traits().Has(f) {
			names = append(names, f.String())
		}
	}
	return names
}

// try reports whether the remedy selects code in the bundle.
func (r *remedy) try(b bundle, gpu targetparser.Kind) bool {
	chosen, _ := b.Select(r.target)
	if r.misfit == nil && r.target.Kind != gpu {
		r.misfit = misfit(chosen, gpu)
	}
	r.hasCode = r.hasCode || chosen != nil
	return chosen != nil || b.SPIRV
}

// misfit names a kernel that cannot be launched on gpu as it can on its own.
func misfit(objects []*codeobject.Object, gpu targetparser.Kind) error {
	for _, o := range objects {
		if err := o.CheckReadable(); err != nil {
			return err
		}
		for i := range o.Kernels {
			if err := fits(o, &o.Kernels[i], gpu); err != nil {
				return fmt.Errorf("%s does not fit: %w", Printable(Names{}.Short(o.Kernels[i].Name)), err)
			}
		}
	}
	return nil
}

func fits(o *codeobject.Object, k *codeobject.Kernel, gpu targetparser.Kind) error {
	m, usage, err := o.UsageOn(k, gpu)
	if err != nil {
		return err
	}
	there, err := m.Occupancy(usage)
	if err != nil {
		return err
	}
	own, err := o.Occupancy(k)
	if size := min(own.LargestWorkGroup, usage.WorkGroupSize.Max); there.LargestWorkGroup < size {
		return tooLarge(m, there, size)
	}
	return err
}

// advice says how to make the runtime select code, or why that is no use, or is "".
func (v *verdict) advice() string {
	useful := slices.DeleteFunc(slices.Clone(v.remedies), func(r *remedy) bool { return !r.hasCode })
	if v.missing == 0 || len(useful) == 0 {
		return ""
	}
	i := slices.IndexFunc(useful, func(r *remedy) bool { return r.misfit == nil })
	if i < 0 {
		return fmt.Sprintf("The code for %s is no way out: %v.", useful[0].target.Kind, useful[0].misfit)
	}
	r := useful[i]
	advice := fmt.Sprintf("%s would select the code for %s.", strings.Join(v.settings(r.target), " "), r.target.Kind)
	if r.target.Kind == v.gpu() {
		return advice
	}
	generic, _ := v.gpu().Generic()
	advice += fmt.Sprintf(" AMD does not support this, though %s covers both GPUs and every kernel fits %s.", generic, v.gpu())
	if len(r.lacks) > 0 {
		advice += fmt.Sprintf(" It fails if the code uses what %s lacks: %s.", v.gpu(), strings.Join(r.lacks, ", "))
	}
	return advice
}

// settings returns the variables that make the device ask for a target, with their values.
func (d Device) settings(target targetparser.TargetID) (all []string) {
	if target.Kind != d.Target.Kind {
		variables := d.OverrideVariables
		if len(variables) == 0 {
			variables = []string{targetparser.OverrideVariable}
		}
		for _, variable := range variables {
			all = append(all, variable+"="+target.Kind.ISA().String())
		}
	}
	if target.XNACK != inherit(target.XNACK, d.Target.XNACK) {
		all = append(all, kfd.XNACKVariable+"=0")
	}
	return all
}
