package main

import (
	"fmt"
	"strings"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/occupancy"
)

type occupancyCommand struct {
	MCPU    string
	MTriple string
	MAttr   []string

	WGSize string
	VGPRs  int
	AGPRs  int
	SGPRs  int
	LDS    string

	DynamicVGPRBlockSize int

	Limits bool
	Sweep  occupancy.Resource
}

func (c *occupancyCommand) Declare() *urfave.Command {
	c.MTriple, c.WGSize, c.LDS = "amdgpu-amd-amdhsa", "1:1024", "0"
	mcpu := cli.Word(&c.MCPU, "mcpu", "The `GPU`, in any spelling that show takes.")
	mcpu.Required = true
	return &urfave.Command{
		Name:      "occupancy",
		Usage:     "Work out how many waves of a kernel fit, and what limits them.",
		UsageText: "gpuinfo occupancy --mcpu GPU [options]",
		Flags: []urfave.Flag{
			mcpu,
			cli.Word(&c.MTriple, "mtriple", "The `TRIPLE`. Only amdhsa sets SGPRs aside for a trap handler."),
			cli.List(&c.MAttr, "mattr", "Target `FEATURES`: +wavefrontsize64,+cumode,-trap-handler."),
			cli.Word(&c.WGSize, "wg-size,flat-workgroup-size", "Work-items in a work-group: `N`, MIN:MAX or MIN-MAX."),
			cli.Int(&c.VGPRs, "vgprs", "A wave has `N` VGPRs."),
			cli.Int(&c.AGPRs, "agprs", "A wave has `N` AGPRs that --vgprs does not count."),
			cli.Int(&c.SGPRs, "sgprs", "A wave has `N` SGPRs, with the reserved ones."),
			cli.Word(&c.LDS, "lds", "The `BYTES` of LDS in a work-group: 4096, 16k."),
			cli.Int(&c.DynamicVGPRBlockSize, "dynamic-vgpr-block-size",
				"Waves allocate VGPRs as they run, `N` at a time: 16 or 32."),
			cli.Switch(&c.Limits, "limits", "Also print the register budgets for each occupancy."),
			cli.Choice(&c.Sweep, "sweep", "Also draw occupancy against a `RESOURCE`: vgprs, sgprs, lds or wg-size.",
				"vgprs", "sgprs", "lds", "wg-size"),
		},
	}
}

type occupancyReport struct {
	Triple string
	Model  occupancy.Model
	Kernel occupancy.Kernel
	occupancy.Result
	Gains  []occupancy.Gain
	Limits []budget
	Sweep  []occupancy.Step
}

// A budget is the most registers with which a kernel reaches that many waves.
type budget struct {
	Waves, VGPRs, SGPRs, SGPRsWithReserved int
}

func (c occupancyCommand) Run(out *output) error {
	r, err := c.report(out)
	if err != nil {
		return err
	}
	return emit(out, r, func() {
		r.print(out)
		if c.Sweep != "" {
			r.draw(out, c.Sweep)
		}
	})
}

// knownGPUs reads any spelling of a processor that is in the table. It notes if that can mean more than one.
func knownGPUs(spelling string, out *output) (ids []targetparser.TargetID, _ error) {
	identities, err := targetparser.IdentifyAll(spelling)
	if err != nil {
		return nil, err
	}
	for _, identity := range identities {
		if !identity.Known {
			return nil, &targetparser.UnknownProcessorError{Name: identity.Name}
		}
		ids = append(ids, identity.ID)
	}
	if len(ids) > 1 {
		out.note(fmt.Sprintf("%q is sold with any of these GPUs: %s", spelling, join(ids)))
	}
	return ids, nil
}

func (c occupancyCommand) model(out *output) (occupancy.Model, error) {
	ids, err := knownGPUs(c.MCPU, out)
	if err != nil {
		return occupancy.Model{}, err
	}
	id := ids[0]
	triple := targetparser.ParseTriple(c.MTriple)
	if sub, ok := triple.SubArch(); !ok {
		return occupancy.Model{}, fmt.Errorf("got the triple %q, want one for AMDGCN, such as amdgcn-amd-amdhsa", c.MTriple)
	} else if !sub.IsZero() && !sub.Accepts(id.Kind) {
		return occupancy.Model{}, fmt.Errorf("%s is not a processor of %s", id.Kind, sub)
	}
	options := occupancy.Options{DynamicVGPRBlockSize: c.DynamicVGPRBlockSize, NoTrapHandler: !triple.IsHSA()}
	options, err = options.WithFeatures(id.Kind, targetparser.ParseOverrides(strings.Join(c.MAttr, ",")))
	if err != nil {
		return occupancy.Model{}, fmt.Errorf("-mattr: %w", err)
	}
	m, err := occupancy.New(id.Kind, options)
	if err == nil && c.DynamicVGPRBlockSize != 0 && !id.Kind.SupportsDynamicVGPRs(options.WaveSize) {
		err = fmt.Errorf("--dynamic-vgpr-block-size: %s has no dynamic VGPRs in wave%d: they need gfx12 or later, and wave32", id.Kind, m.WaveSize)
	}
	return m, err
}

func (c occupancyCommand) report(out *output) (r occupancyReport, err error) {
	r.Triple = c.MTriple
	r.Model, err = c.model(out)
	if err != nil {
		return r, err
	}
	// As in LLVM's tool, a negative count is one that is not given.
	r.Kernel = occupancy.Kernel{VGPRs: max(c.VGPRs, 0), AGPRs: max(c.AGPRs, 0), SGPRs: max(c.SGPRs, 0)}
	r.Kernel.WorkGroupSize, err = occupancy.ParseWorkGroupSize(c.WGSize)
	if err != nil {
		return r, fmt.Errorf("--wg-size: %w", err)
	}
	r.Kernel.LDS, err = occupancy.ParseBytes(c.LDS)
	if err != nil {
		return r, fmt.Errorf("--lds: %w", err)
	}
	m := r.Model
	r.Result, err = m.Occupancy(r.Kernel)
	if err != nil {
		return r, err
	}
	r.Gains, err = m.Gains(r.Kernel)
	if err != nil {
		return r, err
	}
	r.Gains = append([]occupancy.Gain{}, r.Gains...) // a list in JSON, also when empty
	for waves := m.MaxWavesPerEU; c.Limits && waves > 0; waves-- {
		r.Limits = append(r.Limits, budget{waves, m.MaxVGPRs(waves), m.MaxSGPRs(waves), m.MaxSGPRsWithReserved(waves)})
	}
	if c.Sweep != "" {
		r.Sweep, err = m.Sweep(r.Kernel, c.Sweep)
	}
	return r, err
}

func (r occupancyReport) print(out *output) {
	m, k := r.Model, r.Kernel
	unit := "CU"
	if m.WGPMode {
		unit = "WGP"
	}
	fmt.Fprintf(out, "%s, wave%d, %s mode: %d SIMDs of %d waves, %d bytes of LDS (%d for one work-group)\n",
		m.GPU, m.WaveSize, unit, m.SIMDs, m.MaxWavesPerEU, m.TotalLDS, m.AddressableLDS)

	vgprs := given(r.CombinedVGPRs)
	if k.AGPRs > 0 {
		vgprs += fmt.Sprintf(" (%d VGPRs and %d AGPRs)", k.VGPRs, k.AGPRs)
	}
	out.block("Constraints", [][]string{
		{"RESOURCE", "USE", "WAVES/EU"},
		{"Work-group", fmt.Sprintf("%s work-items, %d bytes of LDS", k.WorkGroupSize, k.LDS), r.ByWorkGroup.String()},
		{"VGPRs", vgprs, itoa(r.ByVGPRs)},
		{"SGPRs", given(k.SGPRs), itoa(r.BySGPRs)},
	})

	rows := [][]string{
		{"Waves per EU", fmt.Sprintf("%s of %d", r.Waves, m.MaxWavesPerEU)},
		{"Waves per " + unit, fmt.Sprintf("%s of %d", r.WavesPerCU, m.MaxWavesPerEU*m.SIMDs)},
		{"Limited by", join(r.LimitedBy)},
	}
	if r.LargestWorkGroup < k.WorkGroupSize.Max {
		rows = append(rows, []string{"Cannot launch", fmt.Sprintf("work-groups above %d work-items: their registers do not fit", r.LargestWorkGroup)})
	}
	for _, gain := range r.Gains {
		var changes []string
		for _, change := range gain.Changes {
			changes = append(changes, r.advice(change))
		}
		rows = append(rows, []string{fmt.Sprintf("For %d waves", gain.Waves), "use " + strings.Join(changes, ", and ")})
	}
	out.block("Occupancy", rows)

	if r.Limits != nil {
		rows = [][]string{{"WAVES/EU", "VGPRS", "SGPRS", "SGPRS WITH RESERVED"}}
		for _, b := range r.Limits {
			rows = append(rows, []string{itoa(b.Waves), itoa(b.VGPRs), itoa(b.SGPRs), itoa(b.SGPRsWithReserved)})
		}
		out.block("Register budgets", rows)
	}
}

func given(registers int) string {
	if registers == 0 {
		return "not given"
	}
	return itoa(registers)
}

func (r occupancyReport) advice(c occupancy.Change) string {
	if c.Resource == occupancy.WorkGroupSize {
		return fmt.Sprintf("work-groups of %d work-items", c.To)
	}
	units, _ := r.use(c.Resource)
	return fmt.Sprintf("at most %d %s (%d fewer)", c.To, units, c.From-c.To)
}

// use returns what a resource is counted in, and how much of it the kernel has.
func (r occupancyReport) use(resource occupancy.Resource) (units string, amount occupancy.Range) {
	switch resource {
	case occupancy.VGPRs:
		if r.Kernel.AGPRs > 0 {
			return "VGPRs and AGPRs", occupancy.Exactly(r.CombinedVGPRs)
		}
		return "VGPRs", occupancy.Exactly(r.CombinedVGPRs)
	case occupancy.SGPRs:
		return "SGPRs", occupancy.Exactly(r.Kernel.SGPRs)
	case occupancy.LDS:
		return "bytes of LDS", occupancy.Exactly(r.Kernel.LDS)
	}
	return "work-items", r.Kernel.WorkGroupSize
}

// draw prints the sweep as one bar for each step, and marks the kernel's own.
func (r occupancyReport) draw(out *output, resource occupancy.Resource) {
	const cellsPerWave = 2
	units, own := r.use(resource)
	var rows [][]string
	for _, step := range r.Sweep {
		bar := strings.Repeat("█", cellsPerWave*step.Waves) + strings.Repeat("·", cellsPerWave*(r.Model.MaxWavesPerEU-step.Waves))
		row := []string{step.Amount.String(), bar, fmt.Sprintf("%2d", step.Waves)}
		if step.Amount.Min <= own.Min && own.Max <= step.Amount.Max {
			row[2] += "  <- this kernel"
		}
		rows = append(rows, row)
	}
	out.block("Waves per EU by "+units, rows)
}
