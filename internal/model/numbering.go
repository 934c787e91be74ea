package model

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// The rows of a table count from 1. The options ValueField and Flags give them other numbers.

// FlagSeparator stands between the names in a combination of flags, and NoFlags is the name of the empty one.
const (
	FlagSeparator = "|"
	NoFlags       = "0"
)

// maxUnnumberedFlags is the bits in the type of flags that have no ValueField.
const maxUnnumberedFlags = 64

func (b *builder) setValueField(t *Table, o Option) {
	c := b.column(&t.Layout, t.declaration, o.setting())
	switch {
	case c == nil || c.Type.Kind == Absent:
	case c.Type.Kind != Int && c.Type.Kind != Uint:
		d := c.badOption(o.Span, o.Name, "integers")
		if c.Type.Declared.Kind() == tgparse.String {
			d = report.WithHint(d, `text such as "0644" becomes a number with: def : %s { let GoType = "uint32"; }`, c.OptionClass())
		}
		b.Add(d)
	case c.Options.Has("Optional"):
		d := diag.Errorf(c.Options.Get("Optional").Span, diag.BadOption, "column '%s' cannot be Optional", c.Name)
		b.Add(d.WithNote(o.Span, "it gives each row its number"))
	default:
		t.ValueColumn, t.NumberType = c, &c.Type
		c.Optional = false
		c.rules.required = o.setting()
		c.needNumbers()
	}
}

func (b *builder) setFlags(t *Table, o Option) {
	switch {
	case t.ValueColumn != nil:
		isNotNegative := func(v Value) bool { return v.Kind == Uint || v.Int >= 0 }
		t.ValueColumn.addRule(valueRule{"at least 0, as flags are", o.Span, isNotNegative})
	case t.Options.Has("ValueField"):
		return // which has its error
	case len(t.Rows) > maxUnnumberedFlags:
		b.Add(diag.Errorf(o.Span, diag.Limit,
			"table '%s' has %d flags, and the limit is %d", t.Name, len(t.Rows), maxUnnumberedFlags))
		return
	default:
		t.NumberType = &Type{Kind: Uint, Bits: maxUnnumberedFlags}
	}
	t.Flags = true
}

// numberRows gives each row its Number, once the cells are filled.
func (b *builder) numberRows(t *Table) {
	for i, row := range t.Rows {
		switch {
		case t.ValueColumn != nil:
			row.Number = row.Value(t.ValueColumn).Int
		case t.Flags:
			row.Number = 1 << i
		default:
			row.Number = int64(i + 1)
		}
	}
	if t.ValueColumn != nil {
		asKey := &Lookup{Key: []*Column{t.ValueColumn}}
		b.checkUnique(t, asKey, report.Notef(t.Options.Get("ValueField").Span, "that column numbers the rows"))
	}
	if t.Flags {
		b.checkFlagNames(t)
	}
}

// NumberOf returns the number of a row of a table that has a NumberType.
func (t *Table) NumberOf(row *Row) Value { return Value{Kind: t.NumberType.Kind, Int: row.Number} }

// checkFlagNames reports each name that would not read back from the text of a combination.
func (b *builder) checkFlagNames(t *Table) {
	for _, row := range t.Rows {
		names := row.names()
		hasSeparator := func(name string) bool { return strings.Contains(name, FlagSeparator) }
		switch {
		case slices.ContainsFunc(names, hasSeparator):
			b.Add(td.ErrorAt(row.Record, diag.NoName, "the name of a flag cannot hold %s, which joins flags", FlagSeparator))
		case slices.Contains(names, NoFlags) && row.Number != 0:
			b.Add(td.ErrorAt(row.Record, diag.NoName, "a flag cannot be named %s, which stands for no flags", NoFlags))
		}
	}
}
