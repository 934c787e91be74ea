package model

import (
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

const (
	// A generic is a row whose code runs on each of those in this field.
	coveredField = "CoveredGPUs"
	versionField = "IsaVersion"
)

// checkVersions checks that each IsaVersion is empty or fits a name such as gfx90a.
// That rule is AMD's, so it holds only in a table whose rows can be generics.
func (b *builder) checkVersions(t *Table) {
	canBeGeneric := func(row *Row) bool { return row.Record.Value(coveredField).Kind() != tgparse.Invalid }
	if !slices.ContainsFunc(t.Rows, canBeGeneric) {
		return
	}
	for _, row := range t.Rows {
		version := row.Record.Value(versionField)
		if version.Kind() != tgparse.List || version.Len() == 0 {
			continue
		}
		complain := func(format string, args ...any) {
			d := td.ErrorAt(row.Record, diag.ISAVersion,
				"the IsaVersion %s of %s %s", td.Shown(version), row.called(), fmt.Sprintf(format, args...))
			b.Add(d.WithNote(td.SetAt(row.Record, versionField), "it is set here"))
		}
		if version.Len() != 3 {
			complain("is neither empty nor [major, minor, stepping]")
			continue
		}
		for i, part := range []string{"major version", "minor version", "stepping"} {
			switch n, _ := version.Index(i).Int(); {
			case i == 2 && (n < 0 || n > 15):
				complain("has the %s %d, want one hex digit (0 to 15)", part, n)
			case n < 0 || n > 255:
				complain("has the %s %d, want a byte (0 to 255)", part, n)
			}
		}
	}
}

// checkGenerics checks that each generic promises only what those that it covers can keep.
func (b *builder) checkGenerics(t *Table) {
	coveredBy, rules := map[*Row]*Row{}, t.featureRules()
	for _, generic := range t.Rows {
		var members []*Row
		for _, r := range td.Defs(generic.Record, coveredField) {
			row := t.byRecord[r]
			if why := whyNotCoverable(row, generic); why != "" {
				name := td.Called(r)
				if row != nil {
					name = row.called()
				}
				b.Add(td.ErrorAt(generic.Record, diag.GenericCovers,
					"generic %s covers %s, which is %s", generic.called(), name, why).
					WithNote(b.coveredAt(generic, r), "it is listed here").
					WithNote(r.Span(), "it is defined here"))
				continue
			}
			switch first := coveredBy[row]; first {
			case nil:
				coveredBy[row] = generic
			case generic:
				b.Add(td.ErrorAt(generic.Record, diag.CoveredTwice, "generic %s covers %s twice", generic.called(), row.called()).
					WithNote(td.SetAt(generic.Record, coveredField), "the list is set here"))
				continue
			default:
				b.Add(td.ErrorAt(generic.Record, diag.CoveredTwice,
					"%s is covered by both %s and %s", row.called(), first.called(), generic.called()).
					WithNote(b.coveredAt(first, r), "%s lists it here", first.called()).
					WithNote(b.coveredAt(generic, r), "%s lists it here", generic.called()))
			}
			members = append(members, row)
		}
		if len(members) > 0 {
			b.checkGenericFeatures(generic, members, rules)
			b.checkGenericCells(generic, members)
		}
	}
}

// coveredAt returns the place where generic lists r.
func (b *builder) coveredAt(generic *Row, r *tgparse.Record) diag.Span {
	if !b.MaySearch() {
		return generic.Record.Span()
	}
	return td.ListedAt(generic.Record, coveredField, r)
}

// coversNonRow reports whether c refers to rows of the generic's table, and it covers a def that is none.
func (r *Row) coversNonRow(c *Column) bool {
	t := c.Type.Leaf().Table
	if t == nil || t != r.table || !t.has(processorConventions) {
		return false
	}
	isNoRow := func(def *tgparse.Record) bool { return t.byRecord[def] == nil }
	return slices.ContainsFunc(td.Defs(r.Record, coveredField), isNoRow)
}

// whyNotCoverable returns what row is, if generic cannot cover it.
func whyNotCoverable(row, generic *Row) string {
	switch {
	case row == nil:
		return "not a row of table '" + generic.table.Name + "'"
	case row == generic:
		return "the generic itself"
	case row.Record.Value(coveredField).Len() > 0:
		return "a generic too"
	case td.Flag(row.Record, "IsPseudoTarget"):
		return "a pseudo target"
	}
	version := row.Record.Value(versionField)
	if generic.Record.Value(versionField).Len() > 0 && version.Kind() == tgparse.List && version.Len() == 0 {
		return "a row without an IsaVersion"
	}
	return ""
}

// featureRules returns, for each feature that generics compare, who must have it: "all" or "any".
func (t *Table) featureRules() map[*Feature]Setting {
	rules, declared := map[*Feature]Setting{}, false
	for _, set := range t.FeatureSets {
		if set.generic.Text == "" {
			continue
		}
		declared = true
		for _, f := range set.Features {
			if rules[f].Text != "any" {
				rules[f] = set.generic
			}
		}
	}
	for _, f := range t.Features {
		if !declared && f.Name != "" && f.Column == nil {
			rules[f] = Setting{Text: "all"}
		}
	}
	return rules
}

// checkGenericFeatures reports each feature of generic that too many members lack.
// A feature that is there only because such a one implies it is not reported again.
func (b *builder) checkGenericFeatures(generic *Row, members []*Row, rules map[*Feature]Setting) {
	lacking, broken := map[*Feature][]*Row{}, []*Feature(nil)
	excused := map[*Row]bitset{} // what each member lacks because it lacks something else
	for _, f := range generic.Features() {
		rule := rules[f].Text
		if rule == "" {
			continue
		}
		rows := slices.DeleteFunc(slices.Clone(members), func(row *Row) bool { return row.Has(f) })
		if len(rows) == 0 || rule == "any" && len(rows) < len(members) {
			continue
		}
		lacking[f], broken = rows, append(broken, f)
		for _, row := range rows {
			if excused[row] == nil {
				excused[row] = newBitset(len(generic.table.Features))
			}
			excused[row].addAll(f.closure)
		}
	}
	for _, f := range broken {
		rows := slices.DeleteFunc(lacking[f], func(row *Row) bool { return excused[row].has(f.Index) })
		if len(rows) == 0 {
			continue
		}
		covers := someRows(rows) + " without it"
		if rules[f].Text == "any" {
			covers, rows = "nothing that has it", nil
		}
		d := td.ErrorAt(generic.Record, diag.GenericFeature,
			"generic %s has the feature '%s', but covers %s", generic.called(), f, covers)
		d.Notes = append(d.Notes, generic.ExplainFeature(f)...)
		for _, row := range rows[:min(len(rows), rowsShown)] {
			d = d.WithNote(row.Record.Span(), "%s lacks '%s'", row.called(), f)
		}
		if at := rules[f].Span; at.IsValid() {
			d = d.WithNote(at, "the comparison is declared here")
		}
		b.AddMissing(d)
	}
}

func (b *builder) checkGenericCells(generic *Row, members []*Row) {
	for _, c := range generic.table.Columns {
		rule, mine := c.rules.generic.Text, generic.Cells[c.Index]
		if rule == "" || mine.Source == FromMistake {
			continue
		}
		rows := slices.DeleteFunc(slices.Clone(members), func(row *Row) bool {
			theirs := row.Cells[c.Index]
			return theirs.Source == FromMistake || satisfies(mine.Value, rule, theirs.Value)
		})
		if len(rows) == 0 {
			continue
		}
		if rule == "equal" {
			rule = "equal to"
		}
		d := td.ErrorAt(generic.Record, diag.GenericColumn, "the %s of generic %s is %s, which is not %s that of %s",
			c.Name, generic.called(), diag.Clip(mine.Value.String()), rule, someRows(rows))
		d.Notes = append(d.Notes, generic.Explain(c)...)
		for _, row := range rows[:min(len(rows), rowsShown)] {
			d.Notes = append(d.Notes, row.Explain(c)...)
		}
		b.AddMissing(d.WithNote(c.rules.generic.Span, "the comparison is declared here"))
	}
}

// satisfies compares a generic's value with a member's. A generic without a
// value promises no bound, and a member without one keeps none.
func satisfies(mine Value, rule string, theirs Value) bool {
	switch {
	case rule == "equal":
		return mine.Equal(theirs)
	case mine.Kind == Absent || theirs.Kind == Absent:
		return mine.Kind == Absent
	case rule == "at most":
		return mine.Compare(theirs) <= 0
	}
	return mine.Compare(theirs) >= 0
}

// rowsShown is how many rows one error names.
const rowsShown = 3

func someRows(rows []*Row) string { return report.Some(rows, rowsShown, (*Row).called) }
