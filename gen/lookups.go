package gen

import (
	"encoding/binary"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// columnLookups adds the look-ups that a processor table's columns ask for.
func (b *builder) columnLookups(t *Table, prefix string) {
	for _, c := range t.Columns {
		if c.options.lookup == "" {
			continue
		}
		at := setAt(c.options.setBy["Lookup"], "Lookup")
		if !b.canBeKey(c, c.keyType(), at) {
			continue
		}
		l := &Lookup{Key: []*Column{c}, Many: c.options.lookup == "many"}
		name := prefix + "LookupBy" + c.GoName
		l.GoName = b.declare(goName{name: name, what: "look-up", source: name, span: at})
		t.Lookups = append(t.Lookups, l)
		if l.Many {
			continue
		}
		for _, g := range t.groups(l) {
			first := t.Rows[g.rows[0]]
			for _, i := range g.rows[1:] {
				row := t.Rows[i]
				d := errorAt(row.Record, "duplicate-key", "'%s' and '%s' both have the %s %s", row.Name, first.Name, c.Name, clip(g.key[0].String()))
				d.Notes = append(append(d.Notes, row.Explain(c)...), first.Explain(c)...)
				b.reportMissing(d.WithNote(at, "the look-up is declared unique here"))
			}
		}
	}
}

// keyType is the type of what a look-up in c is given: a list is searched by element.
func (c *Column) keyType() Type {
	if c.Type.Kind == List {
		return *c.Type.Elem
	}
	return c.Type
}

func (b *builder) canBeKey(c *Column, typ Type, at diag.Span) bool {
	what := map[Kind]string{List: "lists", Expr: "Go expressions"}[typ.Kind]
	if what != "" {
		b.report(diag.Errorf(at, "bad-key", "column '%s' cannot be a key, since it holds %s", c.Name, what).
			WithNote(c.Field.Span(), "the column is declared here"))
	}
	return what == ""
}

// A group is the rows that a look-up finds for one key.
type group struct {
	key  []Value
	rows []int // indexes into Table.Rows, in order
}

// groups returns the keys of a look-up, in the order of their first rows.
func (t *Table) groups(l *Lookup) []group {
	var groups []group
	index := make(map[string]int, len(t.Rows))
	var id []byte
	add := func(row int, key []Value) {
		id = id[:0]
		for _, v := range key {
			switch {
			case v.Kind == Absent:
				return
			case v.Kind == String && l.ignoreCase:
				id = append(binary.AppendVarint(id, int64(len(v.Text))), upperASCII(v.Text)...)
			case v.isText():
				id = append(binary.AppendVarint(id, int64(len(v.Text))), v.Text...)
			default:
				id = binary.AppendVarint(id, v.Int)
			}
		}
		i, ok := index[string(id)]
		if !ok {
			index[string(id)] = len(groups)
			groups = append(groups, group{key, []int{row}})
		} else if g := &groups[i]; g.rows[len(g.rows)-1] != row {
			g.rows = append(g.rows, row)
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

func (v Value) isText() bool { return v.Kind == String || v.Kind == RecordName }

// upperASCII folds case as LLVM's look-ups do, which leave other scripts alone.
func upperASCII(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return 'a' <= r && r <= 'z' }) {
		return s
	}
	upper := []byte(s)
	for i, c := range upper {
		upper[i] = keyUpper(c)
	}
	return string(upper)
}
