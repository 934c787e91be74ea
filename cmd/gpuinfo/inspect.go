package main

import (
	"errors"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/targetparser/survey"
)

type inspectCommand struct {
	Paths []string
	selection

	MinWaves   int
	MaxSpills  *int
	MaxScratch *int

	Summary bool
	All     bool
	Sort    survey.Order
	Top     int
}

func (c *inspectCommand) Declare() *urfave.Command {
	return &urfave.Command{
		Name:  "inspect",
		Usage: "List and check the code objects and kernels in files.",
		Description: "A PATH is a code object, bundle or offload binary; an object file, library or program\n" +
			"that holds them; an archive, wheel, zip or tar file; or a directory.",
		Arguments: []urfave.Argument{cli.Arguments(&c.Paths, "PATH")},
		Flags: append(c.flags(),
			cli.Count(&c.MinWaves, "min-waves", "Fail if a kernel cannot reach `N` waves per EU."),
			cli.OptionalCount(&c.MaxSpills, "max-spills", "Fail if a kernel spills more than `N` registers."),
			cli.OptionalCount(&c.MaxScratch, "max-scratch",
				"Fail if a kernel has more `BYTES` of scratch for each work-item, or a dynamic stack.")),
		MutuallyExclusiveFlags: []urfave.MutuallyExclusiveFlags{{Flags: [][]urfave.Flag{
			{cli.Switch(&c.Summary, "summary", "Print one line for each target, and no kernels.")},
			{
				cli.Switch(&c.All, "all", "List the kernels, however many there are."),
				cli.Choice(&c.Sort, "sort",
					"List the worst kernels first, by a `FIGURE`: waves, vgprs, sgprs, lds, scratch or spills; or by name.",
					"waves", "vgprs", "sgprs", "lds", "scratch", "spills", "name"),
				cli.Count(&c.Top, "top",
					"List only the first `N` kernels of each target. Without --sort, those with the fewest waves."),
			},
		}}},
	}
}

func (c inspectCommand) Run(out *output) error {
	if out.json && (c.Sort != "" || c.Top > 0) {
		return cli.UsageError("--sort and --top are for the listing: JSON keeps the order of the files")
	}
	options, err := c.options(out)
	if err != nil {
		return err
	}
	options.Limits = survey.Limits{MinWaves: c.MinWaves, MaxSpills: c.MaxSpills, MaxScratch: c.MaxScratch}
	s := survey.New(options)
	switch objects := s.Objects(c.Paths...); {
	case !out.json:
		c.print(out, survey.Collect(objects))
	case c.Summary:
		err = writeJSON(out, summaries(survey.Collect(objects)))
	default:
		err = survey.WriteJSON(out, objects)
	}
	return errors.Join(err, finish(s, out))
}
