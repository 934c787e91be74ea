package model

import (
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// mostShown is the number of like errors beyond which one stands for all.
const mostShown = 20

// A problem is a mistake in one cell. A column that suits no row has thousands,
// so only those that are shown are put into words.
type problem struct {
	code diag.Code
	// missing says that an error in loading may be the cause.
	missing bool
	// ofDefault says that it is in the default of a class, which goes without saying if rows have such problems.
	ofDefault bool
	describe  func() diag.Diagnostic
}

// problems holds those of each column and kind until all cells are filled.
type problems struct {
	groups []*problemGroup
	byKey  map[problemKey]*problemGroup
}

type problemKey struct {
	column *Column
	code   diag.Code
}

type problemGroup struct {
	problemKey
	all []*problem
}

func (ps *problems) add(c *Column, p *problem) {
	key := problemKey{c, p.code}
	if ps.byKey[key] == nil {
		if ps.byKey == nil {
			ps.byKey = map[problemKey]*problemGroup{}
		}
		ps.byKey[key] = &problemGroup{problemKey: key}
		ps.groups = append(ps.groups, ps.byKey[key])
	}
	ps.byKey[key].all = append(ps.byKey[key].all, p)
}

// report adds one error for each place that needs mending.
func (ps *problems) report(r *report.Report) {
	for _, g := range ps.groups {
		g.all = slices.DeleteFunc(g.all, func(p *problem) bool { return p.missing && !r.IsWhole() })
		if len(g.all) > 1 && g.all[0].ofDefault {
			g.all = g.all[1:]
		}
		if len(g.all) == 0 {
			continue
		}
		if g.blamesColumn() {
			d := withCount(g.all[0].describe(), len(g.all)-1)
			if g.code == diag.BadValue && !g.column.inBody {
				d = report.WithHint(d, "if the column is not wanted, %s", g.column.owner.columnAdvice())
			}
			r.Add(d)
			continue
		}
		var firsts []diag.Diagnostic
		count := map[diag.Span]int{}
		for _, p := range g.all {
			d := p.describe()
			if count[d.Span]++; count[d.Span] == 1 {
				firsts = append(firsts, d)
			}
		}
		for _, d := range firsts {
			r.Add(withCount(d, count[d.Span]-1))
		}
	}
}

// blamesColumn reports whether one change to the column is likelier to be the cure than one to each cell.
func (g *problemGroup) blamesColumn() bool {
	switch g.code {
	case diag.UnnamedValue:
		return true
	case diag.BadValue, diag.MissingValue:
		return len(g.all) > mostShown || g.suitsNoRow()
	}
	return len(g.all) > 5*mostShown
}

func (g *problemGroup) suitsNoRow() bool {
	t := g.column.owner.table
	return t != nil && len(g.all) > 2 && len(g.all) > len(t.Rows)*9/10
}

func withCount(d diag.Diagnostic, more int) diag.Diagnostic {
	if more > 0 {
		d.Message += fmt.Sprintf(" (and %d more like it in this column)", more)
	}
	return d
}
