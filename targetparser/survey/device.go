package survey

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/codeobject"
	"github.com/tblgo/tblgo/targetparser/kfd"
)

// A Device is a GPU that code is to run on.
type Device struct {
	Target targetparser.TargetID // that the runtime chooses code for
	// GPU is the hardware, if an override makes that differ from the Target. Else it may be None.
	GPU targetparser.Kind
	// OverrideVariables are those to set for an override of this device. If there are
	// none, it is HSA_OVERRIDE_GFX_VERSION, which changes every GPU of the machine.
	OverrideVariables []string
}

func (d Device) gpu() targetparser.Kind { return cmp.Or(d.GPU, d.Target.Kind) }

func (d Device) overridden() bool { return d.gpu() != d.Target.Kind }

func (d Device) String() string {
	if d.overridden() {
		return fmt.Sprintf("%s (a %s with an override)", d.Target, d.GPU)
	}
	return d.Target.String()
}

// Detected returns the different devices in a view of a topology. As the runtime
// does, it skips one that it does not know. It is an error if none is left.
func Detected(topology kfd.Topology, view kfd.View) ([]Device, error) {
	var devices []Device
	byNode := false // whether an override has to name its node
	for _, seen := range view.Devices {
		if seen.RunsAs == nil {
			continue
		}
		d := Device{Target: *seen.RunsAs, GPU: seen.RunsAs.Kind}
		if seen.Known {
			d.GPU = seen.Target.Kind
		}
		i := slices.IndexFunc(devices, func(other Device) bool { return other.Target == d.Target && other.GPU == d.GPU })
		if i < 0 {
			i, devices = len(devices), append(devices, d)
		}
		variable := topology.OverrideVariable(seen.GPU)
		devices[i].OverrideVariables = append(devices[i].OverrideVariables, variable)
		byNode = byNode || i > 0 || seen.OverriddenBy == variable
	}
	if len(devices) == 0 && len(view.Devices) > 0 {
		first := view.Devices[0]
		unknown := &targetparser.UnknownProcessorError{Name: cmp.Or(first.Override.Name(), first.Name)}
		return nil, fmt.Errorf("node %d: %w", first.Node, unknown)
	}
	if len(devices) == 0 {
		return nil, errors.New("no AMD GPUs are visible")
	}
	if !byNode {
		devices[0].OverrideVariables = nil
	}
	return devices, nil
}

// A verdict is whether a device can run all the bundles so far.
type verdict struct {
	Device
	bundles  int
	failed   int       // bundles
	missing  int       // those of them that have no code for the Target
	compiled int       // bundles that HIP has to compile
	files    tally     // with a bundle that failed
	lastFile string    // of those
	remedies []*remedy // that would select code in every bundle; the best first
}

func newVerdict(d Device) *verdict { return &verdict{Device: d, remedies: d.remedies()} }

// judge returns the objects that the device takes from a bundle.
func (v *verdict) judge(b bundle) []*codeobject.Object {
	v.bundles++
	if b.Unread != "" { // it need not be GPU code, so it says nothing against a remedy
		v.fail(b, "it "+b.otherCode())
		return nil
	}
	v.remedies = slices.DeleteFunc(v.remedies, func(r *remedy) bool { return !r.try(b, v.gpu()) })
	chosen, reasons := b.Select(v.Target)
	if chosen != nil {
		if err := v.refusal(chosen); err != nil {
			v.fail(b, err.Error())
		}
		return chosen
	}
	if b.SPIRV {
		v.compiled++
		return nil
	}
	if other := b.otherCode(); other != "" {
		reasons = append(reasons, "it "+other)
	}
	v.missing++
	if v.missing > 1 && len(b.Objects) > 0 {
		reasons = nil // one bundle's are enough
	}
	v.fail(b, reasons...)
	return nil
}

// fail counts a bundle, and describes it if it is the first of its file or member.
func (v *verdict) fail(b bundle, reasons ...string) {
	v.failed++
	if file := where(b.file, b.Member, 1); file != v.lastFile {
		v.lastFile = file
		v.files.add(func() string { return strings.Join(append([]string{b.where()}, reasons...), "\n    ") })
	}
}

// refusal says why objects that suit the device's target still do not run there.
func (v *verdict) refusal(chosen []*codeobject.Object) error {
	for _, o := range chosen {
		for _, refusal := range o.Refusals() {
			if refusal.By == codeobject.HIP && strings.HasPrefix(o.Entry, "hip") {
				return refusal
			}
		}
	}
	if !v.overridden() {
		return nil
	}
	if generic, _ := v.GPU.Generic(); !generic.Covers(v.Target.Kind) {
		return fmt.Errorf("no generic covers both %s and %s, so their instructions differ", v.Target.Kind, v.GPU)
	}
	return misfit(chosen, v.GPU)
}

func (v *verdict) notes() (notes []string) {
	if v.compiled > 0 {
		notes = append(notes, fmt.Sprintf("%s has no code object%s, but SPIR-V, which HIP would compile for it", v.Device, v.share(v.compiled)))
	}
	if v.overridden() && v.failed == 0 {
		notes = append(notes, fmt.Sprintf("an override gives %s the code for %s, which AMD does not support", v.GPU, v.Target.Kind))
	}
	return notes
}

// share returns words that say in how many of the bundles something holds, unless there is only one.
func (v *verdict) share(bundles int) string {
	if v.bundles == 1 {
		return ""
	}
	return fmt.Sprintf(" in %d of %d bundles", bundles, v.bundles)
}

func (v *verdict) err() error {
	err := v.files.under(fmt.Sprintf("no code object runs on %s%s", v.Device, v.share(v.failed)))
	if advice := v.advice(); err != nil && advice != "" {
		return fmt.Errorf("%w\n%s", err, advice)
	}
	return err
}
