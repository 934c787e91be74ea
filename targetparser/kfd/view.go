package kfd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
)

// Environment variables of a ROCm program.
const (
	VisibleVariable = "ROCR_VISIBLE_DEVICES" // chooses and orders its GPUs
	XNACKVariable   = "HSA_XNACK"            // 0 or 1 asks for that mode
)

// A View is the GPUs as a ROCm program sees them.
type View struct {
	Devices []Device // in the program's order
	// WhyCutShort says why the end of ROCR_VISIBLE_DEVICES does not count, or is "".
	WhyCutShort string
}

// A Device is a GPU that a program can use.
type Device struct {
	GPU
	Index int // among the program's GPUs

	// Override is the version that ROCm takes the GPU to have, and OverriddenBy the
	// variable that says so. Both are zero if none does.
	Override     targetparser.ISA
	OverriddenBy string
	// RunsAs is the target that ROCm chooses code for: Target, or the Override's,
	// with the modes that the environment or the driver's default settles.
	// It is nil if that is not in the table.
	RunsAs *targetparser.TargetID
}

// View applies an environment, such as [os.LookupEnv], to the topology as ROCm's
// runtime does. It reads ROCR_VISIBLE_DEVICES, HSA_OVERRIDE_GFX_VERSION and its
// form for one node, HSA_XNACK and HSA_ENABLE_SRAMECC. A malformed override is an
// error, as it is to the runtime.
func (t Topology) View(lookupEnv func(name string) (value string, set bool)) (View, error) {
	getenv := func(name string) string {
		value, _ := lookupEnv(name)
		return value
	}
	var v View
	for _, g := range t.GPUs {
		d, err := t.device(g, getenv)
		if err != nil {
			return View{}, err
		}
		v.Devices = append(v.Devices, d)
	}
	if list, set := lookupEnv(VisibleVariable); set {
		v = visible(v.Devices, list)
	}
	for i := range v.Devices {
		v.Devices[i].Index = i
	}
	return v, nil
}

// OverrideVariable returns the name of the variable that overrides the version of
// one GPU. Its number is the GPU's node, less the nodes before it that are Denied.
func (t Topology) OverrideVariable(g GPU) string {
	deniedBefore, _ := slices.BinarySearch(t.Denied, g.Node)
	return fmt.Sprintf("%s_%d", targetparser.OverrideVariable, g.Node-deniedBefore)
}

func (t Topology) device(g GPU, getenv func(string) string) (d Device, err error) {
	d = Device{GPU: g, RunsAs: g.targetAs(g.ISA)}
	for _, name := range []string{t.OverrideVariable(g), targetparser.OverrideVariable} {
		if value := getenv(name); value != "" {
			if d.Override, err = targetparser.ParseISA(value); err != nil {
				return d, fmt.Errorf("%s: %w", name, err)
			}
			d.OverriddenBy, d.RunsAs = name, g.targetAs(d.Override)
			break
		}
	}
	if d.RunsAs == nil {
		return d, nil
	}
	if value := getenv("HSA_ENABLE_SRAMECC"); value == "0" || value == "1" {
		choose(&d.RunsAs.SRAMECC, value == "1")
	}
	// Any process can turn xnack off. To turn it on is up to the process only from
	// gfx90a on; before, that is settled when the driver loads.
	hardware, _ := g.ISA.Kind()
	switch value := getenv(XNACKVariable); {
	case value == "0", value != "1" && hardware.XNACKOffByDefault():
		choose(&d.RunsAs.XNACK, false)
	case value == "1" && hardware.Has(targetparser.FeatureGFX90AInsts):
		choose(&d.RunsAs.XNACK, true)
	}
	return d, nil
}

// visible applies a value of ROCR_VISIBLE_DEVICES. The list ends at the first
// entry that does not name exactly one GPU, or names one again.
func visible(all []Device, list string) (v View) {
	if list == "" {
		return v
	}
	for entry := range strings.SplitSeq(strings.TrimSuffix(list, ","), ",") {
		named := named(all, strings.ToUpper(strings.TrimSpace(entry)))
		var why string
		switch {
		case len(named) == 0:
			why = "names no GPU"
		case len(named) > 1:
			why = fmt.Sprintf("fits %d GPUs or partitions", len(named))
		case slices.ContainsFunc(v.Devices, func(d Device) bool { return d.Node == named[0].Node }):
			why = "names a GPU again"
		default:
			v.Devices = append(v.Devices, named[0])
			continue
		}
		v.WhyCutShort = fmt.Sprintf("%s counts only as far as %q, which %s", VisibleVariable, entry, why)
		break
	}
	return v
}

// named returns the GPUs that an entry in capitals fits: by their index, which is
// written as in C, or by the start of their UUID.
func named(all []Device, entry string) (fitting []Device) {
	index, err := strconv.ParseInt(entry, 0, 32)
	isIndex := err == nil && !strings.ContainsAny(entry, "_O") && !strings.HasPrefix(entry, "0B") // Go's own forms
	for i, d := range all {
		if isIndex && int64(i) == index || len(entry) > len("GPU-") && strings.HasPrefix(strings.ToUpper(d.UUID), entry) {
			fitting = append(fitting, d)
		}
	}
	return fitting
}
