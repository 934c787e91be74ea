package survey

import (
	"cmp"
	"fmt"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/codeobject"
	"github.com/tblgo/tblgo/targetparser/occupancy"
)

// An Object is a code object, with the kernels that a survey kept.
type Object struct {
	*codeobject.Object
	File    string
	Device  targetparser.Kind // that it was chosen for, or None
	Kernels []Kernel

	below    string // see bundle
	inMember int    // likewise
	loaders  Loaders
}

// Loaders says which runtimes load an object.
type Loaders struct {
	ROCmLoader, HIP, LLVMOffload bool
}

func loadersOf(o *codeobject.Object) Loaders {
	l := Loaders{true, true, true}
	for _, refusal := range o.Refusals() {
		switch refusal.By {
		case codeobject.ROCmLoader: // the others load through it
			return Loaders{}
		case codeobject.HIP:
			l.HIP = false
		case codeobject.LLVMOffload:
			l.LLVMOffload = false
		}
	}
	return l
}

// lost reports whether a runtime that loaded the old object refuses this one.
func (l Loaders) lost(old Loaders) bool {
	return old.ROCmLoader && !l.ROCmLoader || old.HIP && !l.HIP || old.LLVMOffload && !l.LLVMOffload
}

// Name returns the object's target, and the GPU that runs it if that is another.
func (o *Object) Name() string {
	name := Printable(cmp.Or(o.Target, "unknown processor"))
	if id, _ := o.TargetID(); o.Device != targetparser.None && o.Device != id.Kind {
		name += " on " + o.Device.String()
	}
	return name
}

// Where names the object's file, and its member and bundle there.
func (o *Object) Where() string { return where(o.File, o.Member, o.inMember) }

// Place is Where without the path that the survey was given. It is "" for the first bundle of that file.
func (o *Object) Place() string { return where(o.below, o.Member, o.inMember) }

// A Kernel is a kernel with its occupancy.
type Kernel struct {
	*codeobject.Kernel
	Object *Object `json:"-"`

	Takes          Resources
	Waves          *occupancy.Range // per EU, over the sizes of the launch; nil if there is no occupancy
	LimitedBy      []occupancy.Resource
	WhyNoOccupancy *string

	DynamicLDS bool // see [codeobject.Kernel.TakesDynamicLDS]
	UpperBound bool // whether Waves is only that, since the launch does not say how much dynamic LDS it adds
}

// Resources are what the GPU gives a kernel, which its metadata can understate.
type Resources struct {
	WorkGroupSize occupancy.Range // of the launch
	VGPRs, SGPRs  int             // see [codeobject.Object.Registers]
	LDS           int             // with the launch's dynamic LDS
	Scratch       int
}

// Spills returns the number of spilled registers of both kinds.
func (k *Kernel) Spills() int { return k.VGPRSpills + k.SGPRSpills }

// MostWaves returns the kernel's highest occupancy, or 0 if it has none.
func (k *Kernel) MostWaves() int {
	if k.Waves == nil {
		return 0
	}
	return k.Waves.Max
}

// DynamicStack reports whether the kernel can need more scratch than it states.
func (k *Kernel) DynamicStack() bool {
	return k.UsesDynamicStack || k.Descriptor.Properties&codeobject.UsesDynamicStack != 0
}

func (o *Object) measure(code *codeobject.Kernel, launch Launch) Kernel {
	k := Kernel{Kernel: code, Object: o, Takes: Resources{WorkGroupSize: code.WorkGroupSize()}}
	k.Takes.VGPRs, k.Takes.SGPRs = o.Registers(code)
	k.Takes.LDS, k.Takes.Scratch = code.FixedSizes()
	k.Takes.LDS += launch.DynamicLDS
	k.DynamicLDS = code.TakesDynamicLDS()
	if r, err := k.launch(launch.WorkGroupSize); err != nil {
		k.WhyNoOccupancy = new(err.Error())
	} else {
		k.Waves, k.LimitedBy = new(r.Waves), r.LimitedBy
	}
	return k
}

// launch narrows the kernel's work-group sizes to those asked for, if any are, and returns its occupancy.
func (k *Kernel) launch(size occupancy.Range) (r occupancy.Result, err error) {
	asked := size != occupancy.Range{}
	if allowed := k.Takes.WorkGroupSize; asked {
		if size.Min > allowed.Max || size.Max < allowed.Min {
			return r, fmt.Errorf("the kernel takes work-groups of %s, not %s", allowed, size)
		}
		k.Takes.WorkGroupSize = occupancy.Range{Min: max(size.Min, allowed.Min), Max: min(size.Max, allowed.Max)}
	}
	m, usage, err := k.Object.UsageOn(k.Kernel, k.Object.Device)
	if err != nil {
		return r, err
	}
	usage.WorkGroupSize, usage.LDS = k.Takes.WorkGroupSize, k.Takes.LDS
	r, err = m.Occupancy(usage)
	if err == nil && asked && r.LargestWorkGroup < usage.WorkGroupSize.Min {
		err = tooLarge(m, r, usage.WorkGroupSize.Min)
	}
	return r, err
}

func tooLarge(m occupancy.Model, r occupancy.Result, size int) error {
	return fmt.Errorf("%s has the registers for a work-group of %d, not %d", m.GPU, r.LargestWorkGroup, size)
}
