package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/targetparser/occupancy"
	"github.com/tblgo/tblgo/targetparser/survey"
)

// selection holds the flags that inspect and diff share: which code, launched how.
type selection struct {
	RunsOn     []string
	Kernel     string
	Exclude    []string
	Skip       []string
	Launches   string
	WGSize     string
	DynamicLDS string
	Names      string
	machine
}

func (s *selection) flags() []urfave.Flag {
	s.DynamicLDS, s.Names = "0", "short"
	return []urfave.Flag{
		cli.Words(&s.RunsOn, "runs-on", "Take the code for `TARGET`, and fail if there is none: "+
			`gfx90a:xnack-, MI300X, or "detected" for this machine's. Can be repeated.`),
		&urfave.StringFlag{
			Name: "kernel", Destination: &s.Kernel,
			Usage: "Take the kernels whose name matches `REGEXP`, mangled or demangled.",
		},
		cli.Words(&s.Exclude, "exclude", "Leave out the kernels whose name matches `REGEXP`. Can be repeated."),
		cli.Words(&s.Skip, "skip",
			"Leave out the files and members of archives whose path matches `REGEXP`. Can be repeated."),
		cli.Word(&s.Launches, "launches",
			"Take kernels' launches from `FILE`, whose lines are a work-group size or \"any\", dynamic LDS, and a REGEXP."),
		cli.Word(&s.WGSize, "wg-size", "Work-items in a work-group of the launch: `N`, MIN:MAX or MIN-MAX."),
		cli.Word(&s.DynamicLDS, "dynamic-lds", "The `BYTES` of LDS that the launch adds: 4096, 16k."),
		cli.Choice(&s.Names, "names", "The `FORM` of kernels' names: short, full or mangled.", "short", "full", "mangled"),
		s.topologyFlag(),
	}
}

// detectedDevices is the value of --runs-on that stands for this machine's GPUs.
const detectedDevices = "detected"

func (s selection) options(out *output) (o survey.Options, err error) {
	if s.Topology != "" && !slices.Contains(s.RunsOn, detectedDevices) {
		return o, cli.UsageError("--topology needs --runs-on " + detectedDevices)
	}
	for _, spelling := range s.RunsOn {
		devices, err := s.devices(spelling, out)
		if err != nil {
			return o, fmt.Errorf("--runs-on: %w", err)
		}
		o.Devices = append(o.Devices, devices...)
	}
	if s.Kernel != "" {
		o.Kernels, err = regexp.Compile(s.Kernel)
		if err != nil {
			return o, fmt.Errorf("--kernel: %w", err)
		}
	}
	o.Exclude, err = compileAll(s.Exclude)
	if err != nil {
		return o, fmt.Errorf("--exclude: %w", err)
	}
	o.Skip, err = compileAll(s.Skip)
	if err != nil {
		return o, fmt.Errorf("--skip: %w", err)
	}
	if s.Launches != "" {
		o.Launches, err = readLaunches(s.Launches)
		if err != nil {
			return o, fmt.Errorf("--launches: %w", err)
		}
	}
	if s.WGSize != "" {
		o.Launch.WorkGroupSize, err = occupancy.ParseWorkGroupSize(s.WGSize)
		if err != nil {
			return o, fmt.Errorf("--wg-size: %w", err)
		}
	}
	o.Launch.DynamicLDS, err = occupancy.ParseBytes(s.DynamicLDS)
	if err != nil {
		return o, fmt.Errorf("--dynamic-lds: %w", err)
	}
	return o, nil
}

func compileAll(patterns []string) (compiled []*regexp.Regexp, _ error) {
	for _, pattern := range patterns {
		r, err := regexp.Compile(pattern)
		if err != nil {
			return nil, err
		}
		compiled = append(compiled, r)
	}
	return compiled, nil
}

func readLaunches(path string) ([]survey.KernelLaunch, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	launches, err := survey.ParseLaunches(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return launches, nil
}

func (s selection) devices(spelling string, out *output) (devices []survey.Device, _ error) {
	if spelling != detectedDevices {
		ids, err := knownGPUs(spelling, out)
		for _, id := range ids {
			devices = append(devices, survey.Device{Target: id})
		}
		return devices, err
	}
	topology, view, err := s.read(out)
	if err != nil {
		return nil, err
	}
	return survey.Detected(topology, view)
}

// namer returns what spells a kernel's name as --names asks.
func (s selection) namer(names survey.Names) func(*survey.Kernel) string {
	return func(k *survey.Kernel) string {
		switch s.Names {
		case "short":
			return survey.Printable(names.Short(k.Name))
		case "full":
			return survey.Printable(names.Full(k.Name))
		}
		return survey.Printable(k.Name)
	}
}

// finish prints the notes of a survey, and returns its error.
func finish(s *survey.Survey, out *output) error {
	for _, note := range s.Notes() {
		out.note(note)
	}
	return s.Err()
}
