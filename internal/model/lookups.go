package model

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// readLookups adds the look-ups that the table's declaration and other defs ask for.
func (b *builder) readLookups(t *Table) {
	d := t.declaration
	if d.form.lookups != nil {
		d.form.lookups(b, t)
	}
	for _, r := range d.lookupDefs {
		if r.IsA("SearchIndex") {
			b.readSearchIndex(t, r)
		} else {
			b.readTableLookup(t, r)
		}
	}
}

func (b *builder) readTableLookup(t *Table, r *tgparse.Record) {
	if !b.isNamed(r, "a look-up") {
		return
	}
	l := &Lookup{Heading: headingOf(r)}
	l.Options = b.readOptions(t.declaration.optionHolder(OfLookup), []*tgparse.Record{r})
	if !b.setKey(t, l, b.Settings(r, "Key"), td.SetAt(r, "Key")) {
		return
	}
	for _, o := range l.Options {
		if o.lookup != nil {
			o.lookup(b, l, o)
		}
	}
	t.Lookups = append(t.Lookups, l)
}

// addColumnLookup adds the look-up that the option Lookup of a column asks for.
func (b *builder) addColumnLookup(c *Column, o Option) {
	t := c.owner.table
	if b.canBeKey(c, o.Span) {
		l := &Lookup{Heading: Heading{Span: o.Span}, Key: []*Column{c}, Many: o.Value.Text == "many"}
		t.Lookups = append(t.Lookups, l)
	}
}

// setKey gives l the named columns as its key, and reports whether they can be one. at is the place of the list.
func (b *builder) setKey(t *Table, l *Lookup, names []Setting, at diag.Span) bool {
	if len(names) == 0 {
		b.AddMissing(diag.Errorf(at, diag.BadKey, "a key needs at least one column"))
		return false
	}
	var key []*Column
	for i, name := range names {
		c := b.keyColumn(t, name)
		isOrdered := l.Options.Has("Floor") && i == len(names)-1
		switch {
		case c == nil:
		case c.Type.Kind == List && slices.ContainsFunc(key, func(c *Column) bool { return c.Type.Kind == List }):
			b.Add(diag.Errorf(name.Span, diag.BadKey, "a key can have only one column of lists"))
		case isOrdered && b.canBeFloor(c, name.Span), !isOrdered && b.canBeKey(c, name.Span):
			key = append(key, c)
		}
	}
	if len(key) < len(names) {
		return false
	}
	l.Key = key
	return true
}

// keyColumn returns the column of t that a key names, which may be that of the rows' names.
func (b *builder) keyColumn(t *Table, name Setting) *Column {
	if t.NamedRows && t.Column(name.Text) == nil && name.Text == t.nameColumn.Name {
		return t.nameColumn
	}
	return b.column(&t.Layout, t.declaration, name)
}

// KeyType is the type of what a look-up in c is given: a list is searched by element.
func (c *Column) KeyType() *Type {
	if c.Type.Kind == List {
		return c.Type.Elem
	}
	return &c.Type
}

// canBeKey reports whether rows can be found by equal values in c.
func (b *builder) canBeKey(c *Column, at diag.Span) bool {
	if c.Descriptive {
		b.Add(diag.Errorf(at, diag.BadKey, "column '%s' cannot be a key, since programs cannot read it", c.Name))
		return false
	}
	if what := notComparable(c.KeyType(), 0); what != "" {
		d := diag.Errorf(at, diag.BadKey, "column '%s' cannot be a key, since it holds %s", c.Name, what)
		b.Add(d.WithNote(c.Span, "the column is declared here"))
		return false
	}
	if c.KeyType().parse != nil {
		c.needNumbers()
	}
	return true
}

// canBeFloor reports whether rows can be found by the order of the values in c.
func (b *builder) canBeFloor(c *Column, at diag.Span) bool {
	switch c.Type.Kind {
	case Float:
		c.needNumbers()
		return true
	case Int, Uint, String, Absent:
		return b.canBeKey(c, at)
	}
	b.Add(c.badOption(at, "Floor", "numbers or text at the end of its key"))
	return false
}

// notComparable returns what keeps the values of typ from being keys, or "".
func notComparable(typ *Type, depth int) string {
	switch typ.Kind {
	case List:
		return "lists"
	case Expr:
		return "expressions"
	case Float:
		return "fractions"
	case Fields:
		for _, c := range typ.Struct.Columns {
			switch {
			case c.Optional || depth > maxStructDepth:
				return "structs with optional fields"
			case c.Type.parse != nil && c.Type.Declared.Kind() == tgparse.String:
				return "structs with expressions"
			}
			if what := notComparable(&c.Type, depth+1); what != "" {
				return "structs with " + strings.TrimPrefix(what, "structs with ")
			}
		}
	}
	return ""
}

func (*builder) setFloor(l *Lookup, _ Option) { l.Floor = true }

func (b *builder) setIgnoreCase(l *Lookup, o Option) {
	l.IgnoreCase = true
	switch {
	case l.Floor && l.Folds(l.Key[len(l.Key)-1]):
		b.Add(diag.Errorf(o.Span, diag.BadOption, "Floor orders text by its bytes, so it cannot ignore case"))
	case !slices.ContainsFunc(l.Key, l.Folds):
		b.Add(diag.Errorf(o.Span, diag.BadOption, "IgnoreCase needs a column of text in the key"))
	}
}

// Folds reports whether the look-up ignores case in one column of its key. LLVM's match the name of a def exactly.
func (l *Lookup) Folds(c *Column) bool {
	kind := c.KeyType().Kind
	return l.IgnoreCase && (kind == String || kind == RecordName && !l.AllowsRepeats)
}

// checkKeys reports the rows that a look-up could not tell apart.
func (b *builder) checkKeys(t *Table) {
	for _, l := range t.Lookups {
		switch {
		case l.Many || l.AllowsRepeats:
		case l.Name == "":
			b.checkUnique(t, l, report.Notef(l.Span, "the look-up is declared unique here"))
		default:
			b.checkUnique(t, l, report.Notef(l.Span, "'%s' finds one row; it finds all with: let Many = true;", l.Name))
		}
	}
}

// checkUnique reports each row whose key an earlier row has. reason says why it may not.
func (b *builder) checkUnique(t *Table, l *Lookup, reason diag.Note) {
	for _, g := range t.Groups(l) {
		for _, i := range g.Rows[1:] {
			b.problems.add(l.Key[0], &problem{code: diag.DuplicateKey, missing: true, describe: func() diag.Diagnostic {
				d := l.repeatedKeyError(g, t.Rows[i], t.Rows[g.Rows[0]])
				d.Notes = append(d.Notes, reason)
				return d
			}})
		}
	}
}

func (l *Lookup) repeatedKeyError(g Group, row, first *Row) diag.Diagnostic {
	parts := make([]string, len(l.Key))
	for i, c := range l.Key {
		parts[i] = "the " + c.Name + " " + diag.Clip(g.Key[i].String())
	}
	d := td.ErrorAt(row.Record, diag.DuplicateKey,
		"%s and %s both have %s", row.called(), first.called(), report.Series(parts, "and"))
	if g.MixedCase {
		d.Message += ", apart from case"
	}
	for _, r := range []*Row{row, first} {
		d.Notes = append(d.Notes, r.Explain(l.Key[0])...)
	}
	return d
}
