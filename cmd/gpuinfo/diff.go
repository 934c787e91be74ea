package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/targetparser/survey"
)

type diffCommand struct {
	Old string
	New string
	selection
}

func (c *diffCommand) Declare() *urfave.Command {
	return &urfave.Command{
		Name:        "diff",
		Usage:       "Compare the kernels of two builds, and fail if one got worse.",
		Description: "OLD and NEW are files or directories, as for inspect, or what inspect --json printed.",
		Arguments:   []urfave.Argument{cli.Argument(&c.Old, "OLD"), cli.Argument(&c.New, "NEW")},
		Flags:       c.flags(),
	}
}

type diffReport struct {
	Worse, Changed, Added, Removed, Unchanged int // kernels; the worse are not among the changed

	Changes []changeReport // the worse first
}

type changeReport struct {
	Target, Name string
	Worse        []survey.Order
	Old, New     *sideReport

	change survey.Change
}

type sideReport struct {
	Target, File, Member string
	Bundle               int
	survey.Figures
	WhyNoOccupancy *string
}

func (c diffCommand) Run(out *output) error {
	options, err := c.options(out)
	if err != nil {
		return err
	}
	options.Complete = true
	var sides [2][]survey.Group
	for i, path := range []string{c.Old, c.New} {
		sides[i], err = readSide(path, options, out)
		if err != nil {
			return err
		}
	}
	r := reportDiff(survey.Compare(sides[0], sides[1]))
	if r.Worse+r.Changed+r.Unchanged == 0 {
		out.note("no kernel has the same target and name on both sides")
	}
	for _, old := range sides[0] {
		remains := slices.ContainsFunc(sides[1], func(g survey.Group) bool { return g.Name == old.Name })
		if !remains && len(options.Devices) == 0 {
			out.note("only " + c.Old + " has " + old.Name + "; --runs-on compares the code that a GPU gets from each side")
		}
	}
	if err := emit(out, r, func() { r.print(out, c.namer(survey.Names{})) }); err != nil || r.Worse == 0 {
		return err
	}
	return errors.New(survey.Count(r.Worse, "kernel") + " got worse")
}

func readSide(path string, options survey.Options, out *output) ([]survey.Group, error) {
	s := survey.New(options)
	objects := s.Objects(path)
	if isBaseline(path) {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		objects = s.Baseline(path, file)
	}
	groups := survey.Collect(objects)
	if err := finish(s, out); err != nil {
		return nil, err
	}
	kernels := 0
	for _, g := range groups {
		for _, o := range g.Objects {
			kernels += len(o.Kernels)
		}
	}
	if kernels == 0 {
		return nil, fmt.Errorf("%s has no kernels to compare", path)
	}
	return groups, nil
}

// isBaseline reports whether a side is JSON: a file that is named so or begins a list, or a pipe.
func isBaseline(path string) bool {
	info, err := os.Stat(path)
	switch {
	case err != nil || info.IsDir():
		return false
	case !info.Mode().IsRegular() || filepath.Ext(path) == ".json":
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	token, _ := json.NewDecoder(io.LimitReader(file, 1<<10)).Token()
	return token == json.Delim('[')
}

func reportDiff(comparison survey.Comparison) diffReport {
	r := diffReport{Unchanged: comparison.Unchanged, Changes: []changeReport{}}
	var others []changeReport
	for _, c := range comparison.Changes {
		k := c.Kernel()
		report := changeReport{k.Object.Name(), k.Name, append([]survey.Order{}, c.Worse()...), reportSide(c.Old), reportSide(c.New), c}
		switch {
		case len(report.Worse) > 0:
			r.Worse++
			r.Changes = append(r.Changes, report)
			continue
		case c.Old == nil:
			r.Added++
		case c.New == nil:
			r.Removed++
		default:
			r.Changed++
		}
		others = append(others, report)
	}
	r.Changes = append(r.Changes, others...)
	return r
}

func reportSide(k *survey.Kernel) *sideReport {
	if k == nil {
		return nil
	}
	return &sideReport{k.Object.Target, k.Object.File, k.Object.Member, k.Object.Bundle, k.Figures(), k.WhyNoOccupancy}
}

// diffColumns are the figures that the table of changes shows.
var diffColumns = []struct {
	title string
	text  func(*survey.Kernel) string
}{
	{"WAVES/EU", func(k *survey.Kernel) string { return cmp.Or(text(k.Waves), "none") }},
	{"VGPRS", vgprs},
	{"AGPRS", func(k *survey.Kernel) string { return itoa(k.AGPRs) }},
	{"SGPRS", sgprs},
	{"LDS", lds},
	{"SCRATCH", scratch},
	{"VGPR SPILLS", func(k *survey.Kernel) string { return spills(k, k.VGPRSpills) }},
	{"SGPR SPILLS", func(k *survey.Kernel) string { return spills(k, k.SGPRSpills) }},
	{"WG SIZE", func(k *survey.Kernel) string { return k.Takes.WorkGroupSize.String() }},
}

func (r diffReport) print(out *output, name func(*survey.Kernel) string) {
	header := []string{"CHANGE", "TARGET"}
	for _, column := range diffColumns {
		header = append(header, column.title)
	}
	rows := [][]string{append(header, "KERNEL")}
	for _, c := range r.Changes {
		rows = append(rows, c.row(name))
	}
	if len(r.Changes) > 0 {
		out.table("", rows)
		fmt.Fprintln(out)
	}
	fmt.Fprintf(out, "%d worse, %d otherwise changed, %d added, %d removed, %d unchanged\n", r.Worse, r.Changed, r.Added, r.Removed, r.Unchanged)
}

func (c changeReport) row(name func(*survey.Kernel) string) []string {
	k, before := c.change.Kernel(), cmp.Or(c.change.Old, c.change.New)
	row := []string{"changed", fromTo(before.Object.Name(), c.Target)}
	switch {
	case len(c.Worse) > 0:
		row[0] = "WORSE"
	case c.Old == nil:
		row[0] = "added"
	case c.New == nil:
		row[0] = "removed"
	}
	for _, column := range diffColumns {
		row = append(row, fromTo(column.text(before), column.text(k)))
	}
	last := withPlace(name(k), k.Object.Place())
	if why := c.reason(); why != "" {
		last += " (" + why + ")"
	}
	return append(row, last)
}

// reason says what got worse, where the columns do not show it.
func (c changeReport) reason() string {
	switch {
	case slices.Contains(c.Worse, survey.ByTarget):
		return "its target is lost"
	case slices.Contains(c.Worse, survey.ByLoaders):
		return c.change.New.Object.CheckLoadable().Error()
	}
	return ""
}

func fromTo(before, after string) string {
	if before == after {
		return after
	}
	return before + " -> " + after
}
