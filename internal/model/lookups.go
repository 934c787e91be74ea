package model

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// columnLookups adds the look-ups that the options of a table's columns ask for.
func (b *builder) columnLookups(t *Table) {
	for _, c := range t.Columns {
		how := c.rules.lookup
		if how.Text == "" {
			continue
		}
		l := &Lookup{Heading: Heading{Span: how.Span}, Key: []*Column{c}, Many: how.Text == "many"}
		if t.Lookups = append(t.Lookups, l); l.Many {
			continue
		}
		for _, g := range t.Groups(l) {
			first := t.Rows[g.Rows[0]]
			for _, i := range g.Rows[1:] {
				row := t.Rows[i]
				b.problems.add(c, &problem{code: diag.DuplicateKey, missing: true, describe: func() diag.Diagnostic {
					d := td.ErrorAt(row.Record, diag.DuplicateKey, "%s and %s both have the %s %s", row.called(), first.called(), c.Name, diag.Clip(g.Key[0].String()))
					d.Notes = slices.Concat(d.Notes, row.Explain(c), first.Explain(c))
					return d.WithNote(how.Span, "the look-up is declared unique here")
				}})
			}
		}
	}
}

// KeyType is the type of what a look-up in c is given: a list is searched by element.
func (c *Column) KeyType() *Type {
	if c.Type.Kind == List {
		return c.Type.Elem
	}
	return &c.Type
}

// canBeKey reports whether c can be searched for values of typ. If so, its cells must be comparable.
func (b *builder) canBeKey(c *Column, typ *Type, at diag.Span) bool {
	what := notComparable(typ, 0)
	if what != "" {
		b.Add(diag.Errorf(at, diag.BadKey, "column '%s' cannot be a key, since it holds %s", c.Name, what).
			WithNote(c.Span, "the column is declared here"))
	}
	c.rules.needsNumbers = c.rules.needsNumbers || typ.Kind.IsNumber() && typ.parse != nil
	return what == ""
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

// A Group is the rows that have one key. If the look-up ignores case, their keys may differ in that.
type Group struct {
	Key  []Value // that of the first row
	Rows []int   // indexes into Table.Rows, in order
}

// Groups returns the keys of a look-up, in the order of their first rows. A row
// is in none if a cell of its key is absent, and in several if the key is a list.
func (t *Table) Groups(l *Lookup) []Group {
	var groups []Group
	index := make(map[string]int, len(t.Rows))
	var id []byte
	add := func(row int, key []Value) {
		id = id[:0]
		for _, v := range key {
			if v.Kind == Absent {
				return
			}
			if v.Kind == String && l.IgnoreCase {
				v.Text = FoldCase(v.Text)
			}
			id = appendIdentity(id, v)
		}
		i, ok := index[string(id)]
		if !ok {
			index[string(id)] = len(groups)
			groups = append(groups, Group{key, []int{row}})
		} else if g := &groups[i]; g.Rows[len(g.Rows)-1] != row {
			g.Rows = append(g.Rows, row)
		}
	}
	for i, row := range t.Rows {
		if first := row.Cells[l.Key[0].Index].Value; first.Kind == List {
			for j := range first.List {
				add(i, first.List[j:j+1])
			}
			continue
		}
		key := make([]Value, len(l.Key))
		for j, c := range l.Key {
			key[j] = row.Cells[c.Index].Value
		}
		add(i, key)
	}
	return groups
}

// appendIdentity appends bytes that are the same for two keys of one type just if the keys are.
func appendIdentity(id []byte, v Value) []byte {
	if v.Kind != MemberRef { // members with one value are one key
		id = append(binary.AppendVarint(id, int64(len(v.Text))), v.Text...)
	}
	for _, field := range v.List {
		id = appendIdentity(id, field)
	}
	return binary.AppendVarint(id, v.Int)
}

// FoldCase turns small ASCII letters into capitals. As in LLVM's look-ups, other scripts are left alone.
func FoldCase(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return 'a' <= r && r <= 'z' }) {
		return s
	}
	upper := []byte(s)
	for i, c := range upper {
		if 'a' <= c && c <= 'z' {
			upper[i] = c - 'a' + 'A'
		}
	}
	return string(upper)
}
