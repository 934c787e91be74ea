package kfd

import (
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/targetparser"
)

// Environment variables of a ROCm program.
const (
	VisibleVariable = "ROCR_VISIBLE_DEVICES" // chooses and orders its GPUs
	// HIPVisibleVariable then chooses among those, in a HIP program. CUDAVisibleVariable does if that is not set.
	HIPVisibleVariable  = "HIP_VISIBLE_DEVICES"
	CUDAVisibleVariable = "CUDA_VISIBLE_DEVICES"
	XNACKVariable       = "HSA_XNACK" // 0 or 1 asks for that mode
)

// A View is the GPUs as a HIP program sees them.
type View struct {
	// Devices are in the program's order. After them come those that it gets no number for.
	Devices []Device
	// HiddenBy lists the variables that left out any GPU.
	HiddenBy []string
	// WhyCutShort says why the end of a variable's list of devices does not count, or is "".
	WhyCutShort string
}

// A Device is a GPU that a program can use.
type Device struct {
	GPU
	// Index is its number among the program's GPUs. It is -1 if RunsAs is nil, since
	// the runtime skips a GPU that it does not know.
	Index int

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
// runtime and HIP do. It reads the three lists of visible devices, HSA_OVERRIDE_GFX_VERSION
// and its form for one node, HSA_XNACK and HSA_ENABLE_SRAMECC. An override that is
// malformed or empty is an error, as it is to the runtime.
func (t Topology) View(lookupEnv func(name string) (value string, set bool)) (View, error) {
	request, _ := lookupEnv(XNACKVariable)
	xnack := t.xnackMode(request)
	var v View
	for _, g := range t.GPUs {
		d, err := t.device(g, xnack, lookupEnv)
		if err != nil {
			return View{}, err
		}
		v.Devices = append(v.Devices, d)
	}
	if list, set := lookupEnv(VisibleVariable); set {
		chosen, why := runtimeDevices(v.Devices, list)
		v.narrow(VisibleVariable, chosen, why)
	}
	isUnknown := func(d Device) bool { return d.RunsAs == nil }
	unknown := slices.DeleteFunc(slices.Clone(v.Devices), func(d Device) bool { return !isUnknown(d) })
	v.Devices = slices.DeleteFunc(v.Devices, isUnknown)
	for _, variable := range []string{HIPVisibleVariable, CUDAVisibleVariable} {
		if list, set := lookupEnv(variable); set {
			chosen, why := hipDevices(v.Devices, variable, list)
			v.narrow(variable, chosen, why)
			break
		}
	}
	for i := range v.Devices {
		v.Devices[i].Index = i
	}
	v.Devices = append(v.Devices, unknown...)
	return v, nil
}

// narrow leaves the devices that a variable chose.
func (v *View) narrow(variable string, chosen []Device, whyCutShort string) {
	if len(chosen) < len(v.Devices) {
		v.HiddenBy = append(v.HiddenBy, variable)
	}
	v.Devices = chosen
	if v.WhyCutShort != "" && whyCutShort != "" {
		v.WhyCutShort += "; "
	}
	v.WhyCutShort += whyCutShort
}

// OverrideVariable returns the name of the variable that overrides the version of
// one GPU. Its number is the GPU's node, less the nodes before it that are Denied.
func (t Topology) OverrideVariable(g GPU) string {
	deniedBefore, _ := slices.BinarySearch(t.Denied, g.Node)
	return fmt.Sprintf("%s_%d", targetparser.OverrideVariable, g.Node-deniedBefore)
}

func (t Topology) device(g GPU, xnack targetparser.Setting, lookupEnv func(string) (string, bool)) (Device, error) {
	d := Device{GPU: g, Index: -1, RunsAs: g.targetAs(g.ISA)}
	for _, name := range []string{t.OverrideVariable(g), targetparser.OverrideVariable} {
		value, set := lookupEnv(name)
		if !set {
			continue
		}
		if value == "" {
			return d, fmt.Errorf("%s is set and empty, which keeps all but the newest ROCm from starting: unset it", name)
		}
		override, err := targetparser.ParseISA(value)
		if err != nil {
			return d, fmt.Errorf("%s: %w", name, err)
		}
		d.Override, d.OverriddenBy, d.RunsAs = override, name, g.targetAs(override)
		break
	}
	if d.RunsAs == nil {
		return d, nil
	}
	if value, _ := lookupEnv("HSA_ENABLE_SRAMECC"); value == "0" || value == "1" {
		choose(&d.RunsAs.SRAMECC, value == "1")
	}
	if xnack != targetparser.Any {
		choose(&d.RunsAs.XNACK, xnack == targetparser.On)
	}
	return d, nil
}
