package main

import (
	"bytes"
	"errors"
	"fmt"
	"iter"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/codeobject"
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
			"that holds them; or a directory.",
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
		err = streamJSON(out, objects)
	}
	return errors.Join(err, finish(s, out))
}

type objectReport struct {
	*survey.Object
	Type           string // in place of the number
	Device         *targetparser.Kind
	Loadable       bool
	WhyNotLoadable *string
	RefusedBy      []codeobject.Runtime
	Kernels        struct{} `json:",omitzero"` // they are written one by one
}

type kernelReport struct {
	*survey.Kernel
	PaddedVGPRs *int // if the descriptor takes more than the metadata states
}

func reportObject(o *survey.Object) objectReport {
	r := objectReport{
		Object: o, Type: o.Type.String(), Device: nonZero(o.Device),
		Loadable: true, RefusedBy: []codeobject.Runtime{},
	}
	if err := o.CheckLoadable(); err != nil {
		r.Loadable, r.WhyNotLoadable = false, new(err.Error())
	}
	for _, refusal := range o.Refusals() {
		r.RefusedBy = append(r.RefusedBy, refusal.By)
	}
	return r
}

// streamJSON writes a list of objects as they are read, with a line for each kernel.
func streamJSON(out *output, objects iter.Seq[*survey.Object]) error {
	var buffer bytes.Buffer
	fields, lines := newEncoder(&buffer), newEncoder(&buffer)
	fields.SetIndent("  ", "  ")
	opening := "[\n  "
	for o := range objects {
		buffer.Reset()
		buffer.WriteString(opening)
		if err := fields.Encode(reportObject(o)); err != nil {
			return err
		}
		buffer.Truncate(buffer.Len() - len("\n  }\n"))
		buffer.WriteString(",\n    \"Kernels\": [")
		for i := range o.Kernels {
			k := &o.Kernels[i]
			if i > 0 {
				buffer.WriteByte(',')
			}
			buffer.WriteString("\n      ")
			if err := lines.Encode(kernelReport{k, optional(k.Takes.VGPRs, k.Takes.VGPRs > k.VGPRs)}); err != nil {
				return err
			}
			buffer.Truncate(buffer.Len() - len("\n"))
		}
		buffer.WriteString("\n    ]\n  }")
		if _, err := out.Write(buffer.Bytes()); err != nil {
			return nil // it shows when the output is flushed
		}
		opening = ",\n  "
	}
	if buffer.Len() == 0 {
		fmt.Fprintln(out, "[]")
	} else {
		fmt.Fprintln(out, "\n]")
	}
	return nil
}
