package gen

import (
	"slices"
	"strconv"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A generic is a processor whose code runs on each of those in this field.
const coveredField = "CoveredGPUs"

// checkGenerics checks that each generic promises only what all that it covers can keep.
func (b *builder) checkGenerics(t *Table) {
	coveredBy := map[*Row]*Row{}
	for _, generic := range t.Rows {
		var members []*Row
		for _, r := range records(generic.Record, coveredField) {
			row := t.byRecord[r]
			if why := notReal(row, generic); why != "" {
				b.report(errorAt(generic.Record, "generic-covers", "generic '%s' covers '%s', which is %s", generic.Name, rowName(row, r), why).
					WithNote(b.coveredAt(generic, r), "it is listed here").
					WithNote(r.Span(), "it is defined here"))
				continue
			}
			switch first := coveredBy[row]; first {
			case nil:
				coveredBy[row] = generic
			case generic:
				b.report(errorAt(generic.Record, "covered-twice", "generic '%s' covers '%s' twice", generic.Name, row.Name).
					WithNote(setAt(generic.Record, coveredField), "the list is set here"))
				continue
			default:
				b.report(errorAt(generic.Record, "covered-twice", "'%s' is covered by both '%s' and '%s'", row.Name, first.Name, generic.Name).
					WithNote(b.coveredAt(first, r), "'%s' lists it here", first.Name).
					WithNote(b.coveredAt(generic, r), "'%s' lists it here", generic.Name))
			}
			members = append(members, row)
		}
		if len(members) > 0 {
			b.checkGenericFeatures(generic, members)
			b.checkGenericCells(generic, members)
		}
	}
}

// coveredAt returns the place where generic lists r.
func (b *builder) coveredAt(generic *Row, r *tgparse.Record) diag.Span {
	if len(b.errs) >= maxSearches {
		return generic.Record.Span()
	}
	return listedAt(b.recs, generic.Record, coveredField, r)
}

// coversStranger reports whether generic covers a def that is not in its table.
func coversStranger(generic *Row) bool {
	return slices.ContainsFunc(records(generic.Record, coveredField), func(r *tgparse.Record) bool { return generic.table.byRecord[r] == nil })
}

func rowName(row *Row, r *tgparse.Record) string {
	if row == nil {
		return label(r)
	}
	return row.Name
}

// notReal returns what row is, if it is not a real processor that generic could cover.
func notReal(row, generic *Row) string {
	switch {
	case row == nil:
		return "not a row of table '" + generic.table.Name + "'"
	case row == generic:
		return "the generic itself"
	case row.Record.Value(coveredField).Len() > 0:
		return "a generic too"
	case flag(row.Record, "IsPseudoTarget"):
		return "a pseudo target"
	case generic.Record.Value("IsaVersion").Len() > 0 && row.Record.Value("IsaVersion").Kind() == tgparse.List && row.Record.Value("IsaVersion").Len() == 0:
		return "a processor without an IsaVersion"
	}
	return ""
}

// checkGenericFeatures reports each feature of generic that some members lack.
// A feature that is there only because such a one implies it is not reported again.
func (b *builder) checkGenericFeatures(generic *Row, members []*Row) {
	t := generic.table
	promised := slices.DeleteFunc(generic.Features(), func(f *Feature) bool { return f.Name == "" || f.Column != nil })
	lacking := map[*Feature][]*Row{}
	for _, row := range members {
		implied := newBitset(len(t.Features))
		for _, f := range promised {
			if !row.Has(f) {
				implied.addAll(f.closure)
			}
		}
		for _, f := range promised {
			if !row.Has(f) && !implied.has(f.index) {
				lacking[f] = append(lacking[f], row)
			}
		}
	}
	for _, f := range promised {
		rows := lacking[f]
		if rows == nil {
			continue
		}
		d := errorAt(generic.Record, "generic-feature", "generic '%s' has the feature '%s', but covers %s without it", generic.Name, f, someRows(rows))
		d.Notes = append(d.Notes, generic.ExplainFeature(f)...)
		for _, row := range rows[:min(len(rows), rowsShown)] {
			d = d.WithNote(row.Record.Span(), "'%s' lacks '%s'", row.Name, f)
		}
		b.reportMissing(d)
	}
}

func (b *builder) checkGenericCells(generic *Row, members []*Row) {
	for _, c := range generic.table.Columns {
		rule, mine := c.options.generic, generic.Cells[c.Index]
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
		relation := map[string]string{"equal": "equal to", "at most": "at most", "at least": "at least"}[rule]
		d := errorAt(generic.Record, "generic-column", "the %s of generic '%s' is %s, which is not %s that of %s",
			c.Name, generic.Name, clip(mine.Value.String()), relation, someRows(rows))
		d.Notes = append(d.Notes, generic.Explain(c)...)
		for _, row := range rows[:min(len(rows), rowsShown)] {
			d.Notes = append(d.Notes, row.Explain(c)...)
		}
		b.reportMissing(d.WithNote(setAt(c.options.setBy["Generic"], "Generic"), "the comparison is declared here"))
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
		return mine.compare(theirs) <= 0
	}
	return mine.compare(theirs) >= 0
}

// rowsShown is how many processors one error names.
const rowsShown = 3

func someRows(rows []*Row) string {
	var names []string
	for _, row := range rows[:min(len(rows), rowsShown)] {
		names = append(names, "'"+row.Name+"'")
	}
	if more := len(rows) - len(names); more > 0 {
		names = append(names, strconv.Itoa(more)+" more")
	}
	return series(names)
}
