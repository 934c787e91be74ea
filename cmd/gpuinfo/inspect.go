package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/codeobject"
	"github.com/tblgo/tblgo/targetparser/occupancy"
)

type inspectCommand struct {
	File     string   `arg:"" help:"A code object, bundle or offload binary, or an object file, library or program that holds them."`
	RunsOn   []string `sep:"none" placeholder:"TARGET" help:"Fail unless the file has code for this device, such as gfx90a:xnack-. Can be repeated."`
	MinWaves uint     `placeholder:"N" help:"Fail if a kernel cannot reach N waves per EU. With --runs-on, only the code for those devices counts."`
}

type objectReport struct {
	*codeobject.Object
	Type           string // in place of the number
	Loadable       bool
	WhyNotLoadable *string
	Kernels        []kernelReport
}

type kernelReport struct {
	*codeobject.Kernel
	PaddedVGPRs    *int // if the compiler added VGPRs to cap the waves
	Waves          *occupancy.Range
	LimitedBy      []occupancy.Resource
	WhyNoOccupancy *string
}

func (c inspectCommand) Run(out *output) error {
	var devices []targetparser.TargetID
	for _, spelling := range c.RunsOn {
		device, err := knownGPU(spelling)
		if err != nil {
			return fmt.Errorf("--runs-on: %w", err)
		}
		devices = append(devices, device)
	}
	objects, err := codeobject.Open(c.File)
	if err != nil {
		return err
	}
	reports := reportObjects(objects)
	if err := emit(out, reports, func() { printObjects(out, reports) }); err != nil {
		return err
	}
	if len(objects) == 0 {
		return fmt.Errorf("%s holds no AMD GPU code objects (bitcode and SPIR-V do not count)", c.File)
	}
	if len(devices) == 0 {
		return c.checkWaves(reports)
	}
	var failures []error
	for _, device := range devices {
		chosen, err := codeobject.Select(objects, device)
		failures = append(failures, err, c.checkWaves(reportObjects(chosen)))
	}
	return errors.Join(failures...)
}

func errorText(err error) *string {
	if err == nil {
		return nil
	}
	return new(err.Error())
}

func reportObjects(objects []codeobject.Object) []objectReport {
	reports := make([]objectReport, len(objects))
	for i := range objects {
		o := &objects[i]
		err := o.CheckLoadable()
		reports[i] = objectReport{o, o.Type.String(), err == nil, errorText(err), make([]kernelReport, len(o.Kernels))}
		for j := range o.Kernels {
			reports[i].Kernels[j] = reportKernel(o, &o.Kernels[j])
		}
	}
	return reports
}

func reportKernel(o *codeobject.Object, k *codeobject.Kernel) kernelReport {
	var r occupancy.Result
	m, usage, err := o.Usage(k)
	if err == nil {
		r, err = m.Occupancy(usage)
	}
	return kernelReport{k, optional(usage.VGPRs, usage.VGPRs > k.VGPRs), optional(r.Waves, err == nil), r.LimitedBy, errorText(err)}
}

func (o objectReport) name() string { return printable(cmp.Or(o.Target, "unknown processor")) }

func printObjects(out *output, objects []objectReport) {
	for i, o := range objects {
		if i > 0 {
			fmt.Fprintln(out)
		}
		facts := []string{fmt.Sprintf("code object v%d", o.Version), count(len(o.Kernels), "kernel")}
		if o.OSABI != codeobject.HSA {
			facts = []string{o.OSABI.String() + " code object"}
		}
		if objects[0].Bundle != objects[len(objects)-1].Bundle {
			facts = append(facts, "bundle "+itoa(o.Bundle))
		}
		if o.Member != "" {
			facts = append(facts, "in "+printable(o.Member))
		}
		if o.Loadable {
			fmt.Fprintf(out, "%s: %s, loadable\n", o.name(), join(facts))
		} else {
			fmt.Fprintf(out, "%s: %s\n  not loadable: %s\n", o.name(), join(facts), *o.WhyNotLoadable)
		}
		if len(o.Kernels) == 0 {
			continue
		}
		// The name comes last, since C++ names are long.
		rows := [][]string{{"WAVES/EU", "LIMITED BY", "VGPRS", "AGPRS", "SGPRS", "LDS", "SCRATCH", "SPILLS", "WG SIZE", "WAVE", "KERNEL"}}
		for _, k := range o.Kernels {
			waves, vgprs, name := "", itoa(k.VGPRs), printable(k.Name)
			if k.PaddedVGPRs != nil {
				vgprs += fmt.Sprintf(" (padded to %d)", *k.PaddedVGPRs)
			}
			if k.Waves != nil {
				waves = k.Waves.String()
			} else {
				name += " (" + *k.WhyNoOccupancy + ")"
			}
			rows = append(rows, []string{
				waves, join(k.LimitedBy), vgprs, itoa(k.AGPRs), itoa(k.SGPRs), itoa(k.LDS), itoa(k.Scratch),
				itoa(k.VGPRSpills + k.SGPRSpills), k.WorkGroupSize().String(), itoa(k.WaveSize), name,
			})
		}
		out.table("  ", rows)
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return itoa(n) + " " + noun
}

func (c inspectCommand) checkWaves(objects []objectReport) error {
	if c.MinWaves == 0 {
		return nil
	}
	var lines []string
	for _, o := range objects {
		if o.Version < codeobject.OldestReadVersion {
			lines = append(lines, fmt.Sprintf("  %s: its kernels cannot be read: %s", o.name(), *o.WhyNotLoadable))
		}
		for _, k := range o.Kernels {
			prefix := fmt.Sprintf("  %s: %s: ", o.name(), printable(k.Name))
			if k.Waves == nil {
				lines = append(lines, prefix+*k.WhyNoOccupancy)
			} else if uint(k.Waves.Max) < c.MinWaves {
				lines = append(lines, prefix+count(k.Waves.Max, "wave")+", limited by "+join(k.LimitedBy))
			}
		}
	}
	if lines == nil {
		return nil
	}
	return fmt.Errorf("not every kernel reaches %d waves per EU:\n%s", c.MinWaves, strings.Join(lines, "\n"))
}
