package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/targetparser/codeobject"
	"github.com/tblgo/tblgo/targetparser/survey"
)

// mostListed is the most kernels that inspect lists unasked.
const mostListed = 1000

func (c inspectCommand) print(out *output, groups []survey.Group) {
	if len(groups) == 0 {
		return
	}
	sums, kernels := summaries(groups), 0
	for _, s := range sums {
		kernels += s.Kernels
	}
	asked := c.All || c.Sort != "" || c.Top > 0 || c.Kernel != ""
	if c.Summary || !asked && kernels > mostListed {
		printSummaries(out, sums)
		var objects []*survey.Object
		for _, g := range groups {
			objects = append(objects, g.Objects...)
		}
		for _, line := range refusals(objects) {
			fmt.Fprintf(out, "\n%s\n", line)
		}
		for _, s := range sums {
			if s.UpperBound > 0 {
				fmt.Fprintf(out, "\n%s: the waves of %s are an upper bound, for want of their dynamic LDS\n",
					s.Name, survey.Count(s.UpperBound, "kernel"))
			}
		}
		if !c.Summary {
			fmt.Fprintf(out, "\nTo list some of the %d kernels, use --kernel, or --top with --sort. --all lists them all.\n", kernels)
		}
		return
	}
	l := listing{inspectCommand: c, names: survey.Names{}}
	for i, g := range groups {
		if i > 0 {
			fmt.Fprintln(out)
		}
		l.printGroup(out, g)
	}
	if l.bracketed {
		fmt.Fprintln(out, "\nRegisters are what the descriptor takes. Where the metadata disagrees, its count is in brackets.")
	}
	if l.bounded {
		fmt.Fprintln(out, "\n+dynamic marks a kernel whose launch adds LDS, so its waves are an upper bound.",
			"Give the amount with --dynamic-lds or --launches.")
	}
}

func summaries(groups []survey.Group) []survey.Summary {
	all := []survey.Summary{}
	for _, g := range groups {
		all = append(all, g.Summary())
	}
	return all
}

func printSummaries(out *output, summaries []survey.Summary) {
	rows := [][]string{{"TARGET", "OBJECTS", "KERNELS", "WAVES/EU", "BELOW FULL", "NO OCCUPANCY", "WITH SPILLS", "WITH SCRATCH", "MOST VGPRS", "MOST LDS"}}
	for _, s := range summaries {
		rows = append(rows, []string{
			s.Name, itoa(s.Objects), itoa(s.Kernels), text(s.Waves), itoa(s.BelowFull), itoa(s.NoOccupancy),
			itoa(s.WithSpills), itoa(s.WithScratch), itoa(s.MostVGPRs), itoa(s.MostLDS),
		})
	}
	out.table("", rows)
}

// refusals returns a line for each reason that a runtime has to refuse some of the objects.
func refusals(objects []*survey.Object) (lines []string) {
	counts := map[string]int{}
	for _, o := range objects {
		for _, refusal := range o.Refusals() {
			line := refusal.Error()
			counts[line]++
			if counts[line] == 1 {
				lines = append(lines, line)
			}
		}
	}
	for i := 0; len(objects) > 1 && i < len(lines); i++ {
		lines[i] = fmt.Sprintf("%d of %d objects: %s", counts[lines[i]], len(objects), lines[i])
	}
	return lines
}

type listing struct {
	inspectCommand
	names     survey.Names
	bracketed bool // whether registers printed a second count
	bounded   bool // whether lds printed its mark
}

func (l *listing) place(o *survey.Object) string {
	if len(l.Paths) > 1 {
		return o.Where()
	}
	return o.Place()
}

// printGroup lists the kernels for one target.
func (l *listing) printGroup(out *output, g survey.Group) {
	kernels := g.Kernels()
	facts := []string{describeObjects(g.Objects)}
	if slices.ContainsFunc(g.Objects, func(o *survey.Object) bool { return o.CheckReadable() == nil }) {
		facts = append(facts, survey.Count(len(kernels), "kernel"))
	}
	if place := l.place(g.Objects[0]); len(g.Objects) == 1 && place != "" {
		facts = append(facts, "in "+place)
	}
	refused := refusals(g.Objects)
	if refused == nil {
		facts = append(facts, "loadable")
	}
	fmt.Fprintf(out, "%s: %s\n", g.Name, join(facts))
	for _, line := range refused {
		fmt.Fprintf(out, "  %s\n", line)
	}
	if len(kernels) == 0 {
		return
	}
	if l.Sort != "" || l.Top > 0 {
		cmp.Or(l.Sort, survey.ByWaves).Sort(kernels, l.names)
		kernels = kernels[:min(len(kernels), cmp.Or(l.Top, len(kernels)))]
	}
	// The name comes last, since C++ names are long.
	rows := [][]string{{"WAVES/EU", "LIMITED BY", "VGPRS", "AGPRS", "SGPRS", "LDS", "SCRATCH", "SPILLS", "WG SIZE", "WAVE", "KERNEL"}}
	name := l.namer(l.names)
	for _, k := range kernels {
		last := name(k)
		if len(g.Objects) > 1 {
			last = withPlace(last, l.place(k.Object))
		}
		if k.Waves == nil {
			last += " (" + *k.WhyNoOccupancy + ")"
		}
		l.bracketed = l.bracketed || k.Takes.VGPRs != k.VGPRs || k.Takes.SGPRs != k.SGPRs
		l.bounded = l.bounded || k.UpperBound
		rows = append(rows, []string{
			text(k.Waves), join(k.LimitedBy), vgprs(k), itoa(k.AGPRs), sgprs(k), lds(k), scratch(k),
			spills(k, k.Spills()), k.Takes.WorkGroupSize.String(), itoa(k.WaveSize), last,
		})
	}
	out.table("  ", rows)
}

func describeObjects(objects []*survey.Object) string {
	var formats []string
	for _, o := range objects {
		format := "v" + itoa(o.Version)
		if o.OSABI != codeobject.HSA {
			format = "for " + o.OSABI.String()
		}
		formats = append(formats, format)
	}
	if len(objects) == 1 {
		return "code object " + formats[0]
	}
	slices.Sort(formats)
	return fmt.Sprintf("%d code objects (%s)", len(objects), join(slices.Compact(formats)))
}

// withPlace returns a kernel's name, and its place if there is more to say than the path that the user gave.
func withPlace(name, place string) string {
	if place == "" {
		return name
	}
	return name + "  [" + place + "]"
}

func vgprs(k *survey.Kernel) string { return registers(k.Takes.VGPRs, k.VGPRs) }
func sgprs(k *survey.Kernel) string { return registers(k.Takes.SGPRs, k.SGPRs) }

func registers(taken, stated int) string {
	if taken == stated {
		return itoa(taken)
	}
	return itoa(taken) + " (" + itoa(stated) + ")"
}

func scratch(k *survey.Kernel) string {
	if k.DynamicStack() {
		return itoa(k.Takes.Scratch) + "+stack"
	}
	return itoa(k.Takes.Scratch)
}

func lds(k *survey.Kernel) string {
	if k.UpperBound {
		return itoa(k.Takes.LDS) + "+dynamic"
	}
	return itoa(k.Takes.LDS)
}

// spills prints a count of the kernel's spills, which only metadata can give.
func spills(k *survey.Kernel, count int) string {
	if k.NoMetadata {
		return "?"
	}
	return itoa(count)
}
