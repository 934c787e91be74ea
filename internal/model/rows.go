package model

import (
	"cmp"
	"fmt"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

func (t *Table) addRows(defs []*tgparse.Record) {
	rows := make([]Row, len(defs))
	t.Rows = make([]*Row, len(defs))
	td.InParallel(len(defs), func(i int) {
		rows[i] = Row{Label: td.Label(defs[i]), Index: i, Record: defs[i], table: t}
		t.Rows[i] = &rows[i]
	})
}

// nameField returns the field that names the rows, if they have it.
func (t *Table) nameField() string { return cmp.Or(t.NameField, "Name") }

// isStable reports whether r may go by name, which it may not if any edit could change that.
func (b *builder) isStable(r *tgparse.Record, name td.GivenName) bool {
	if name.IsMadeUp {
		b.Add(td.ErrorAt(r, diag.NoName,
			"this def needs a name: it goes by one that was made up, and that any edit may change"))
	}
	return !name.IsMadeUp
}

// nameRows gives each row the name that it goes by. Only a table that goes by the names
// of defs may have rows without one. The result is false if the NameField is of no use.
func (b *builder) nameRows(t *Table) bool {
	chosen := t.Options.Get("NameField")
	if chosen.IsGiven() && chosen.Text != DefName {
		if _, ok := b.typedField(t.class(), "NameField", chosen, "a string", tgparse.String); !ok {
			return false
		}
	}
	t.nameColumn = &Column{
		Name: t.nameField(), Index: rowNameIndex, Span: t.Span, Type: Type{Kind: String}, owner: t.declaration,
	}
	t.byName = make(map[string]*Row, len(t.Rows))
	t.byRecord = make(map[*tgparse.Record]*Row, len(t.Rows))
	var repeats []*Row
	for _, row := range t.Rows {
		name := td.NameOf(row.Record, t.NameField)
		t.byRecord[row.Record] = row
		row.Label = cmp.Or(td.OwnName(row.Record), name.Text)
		switch {
		case name.Text == "":
			if !name.IsLost && t.NameField != DefName {
				b.Add(t.unnamedRowError(row.Record))
			}
		case !b.isStable(row.Record, name):
			row.Label = ""
		case t.byName[name.Text] != nil:
			row.Name, row.Label = name.Text, ""
			repeats = append(repeats, row)
		default:
			row.Name = name.Text
			t.byName[name.Text] = row
		}
	}
	b.reportRepeatedNames(t, repeats)
	return true
}

const nameByDefs = `def : TableOptions<%s> { let NameField = "NAME"; }`

func (t *Table) unnamedRowError(r *tgparse.Record) diag.Diagnostic {
	d := td.ErrorAt(r, diag.NoName, "this %s has no %s", t.Noun, t.nameField())
	f, hasName := r.Field("Name")
	switch {
	case hasName && t.NameField == "" && f.Type.Kind() != tgparse.String:
		return d.WithNote(f.Span(), "this Name is %s and not a string; the option NameField chooses another field", f.Type)
	case r.HasMadeUpName():
		return report.WithHint(d, "allow rows without one with: "+nameByDefs, t.Name)
	}
	return d
}

// reportRepeatedNames reports the rows whose names an earlier row has. Where they are many, one error stands for all.
func (b *builder) reportRepeatedNames(t *Table, repeats []*Row) {
	for _, row := range repeats {
		d := usedTwice(row.Name, row.Record, t.byName[row.Name].Record)
		if len(repeats) > mostShown {
			d.Message += fmt.Sprintf(" (and %d more names repeat)", len(repeats)-1)
			b.Add(report.WithHint(d, "name the rows by their defs with: "+nameByDefs, t.Name))
			return
		}
		b.Add(d)
	}
}

// usedTwice returns the error for a name that two defs have, at the later one.
func usedTwice(name string, r, first *tgparse.Record) diag.Diagnostic {
	if r.Span().Compare(first.Span()) < 0 {
		r, first = first, r
	}
	d := td.ErrorAt(r, diag.DuplicateName, "the name '%s' is used twice", name)
	return d.WithNote(first.Span(), "it is first used here")
}

// called returns the words for the row in a message.
func (r *Row) called() string {
	if r.Name != "" {
		return "'" + r.Name + "'"
	}
	return td.Called(r.Record)
}
