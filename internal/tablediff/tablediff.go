// Package tablediff says what differs between the tables of two inputs.
// Things are matched by name, so their order and their source do not count.
package tablediff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/gen/model"
)

// Compare returns the changes that lead from one model to another, table by table.
func Compare(from, to *gen.Model) []Change {
	changes := []Change{}
	outer := comparer{changes: &changes}
	match(outer, "table", from.Tables, to.Tables, func(t *gen.Table) string { return t.Name }, func(a, b *gen.Table) {
		comparer{&changes, b.Name, nil}.tables(a, b)
	})
	match(outer, "enum", from.Enums, to.Enums, func(e *gen.Enum) string { return e.Name }, func(a, b *gen.Enum) {
		c := comparer{&changes, b.Name, nil}
		match(c, "member", a.Members, b.Members, func(m *gen.Member) string { return m.Name }, func(a, b *gen.Member) {
			c.values("value", b.Name, gen.Value{Kind: gen.Int, Int: a.Value}, gen.Value{Kind: gen.Int, Int: b.Value})
		})
	})
	return changes
}

// A comparer notes the changes within one table, or within one thing in it.
type comparer struct {
	changes *[]Change
	table   string
	of      *string
}

func (c comparer) within(name string) comparer { c.of = &name; return c }

func (c comparer) note(action Action, what, name string, from, to *Value) {
	*c.changes = append(*c.changes, Change{cmp.Or(c.table, name), action, what, c.of, name, from, to})
}

// values notes a change unless the two read the same. A change of type alone is the column's, and not each cell's.
func (c comparer) values(what, name string, from, to gen.Value) {
	if !from.Equal(to) && from.String() != to.String() {
		c.note(Changed, what, name, &Value{from}, &Value{to})
	}
}

func (c comparer) words(what, name, from, to string) {
	c.values(what, name, gen.Value{Kind: gen.Expr, Text: from}, gen.Value{Kind: gen.Expr, Text: to})
}

// match notes what was removed and added, and then calls both, which may be
// nil, for each pair. Things of one name are paired in their order.
func match[T any](c comparer, what string, from, to []T, name func(T) string, both func(a, b T)) {
	waiting := map[string][]int{}
	for i, a := range from {
		waiting[name(a)] = append(waiting[name(a)], i)
	}
	var added []T
	var pairs [][2]T
	paired := make([]bool, len(from))
	for _, b := range to {
		key := name(b)
		if queue := waiting[key]; len(queue) > 0 {
			pairs, paired[queue[0]], waiting[key] = append(pairs, [2]T{from[queue[0]], b}), true, queue[1:]
		} else {
			added = append(added, b)
		}
	}
	for i, a := range from {
		if !paired[i] {
			c.note(Removed, what, name(a), nil, nil)
		}
	}
	for _, b := range added {
		c.note(Added, what, name(b), nil, nil)
	}
	for _, pair := range pairs {
		if both != nil {
			both(pair[0], pair[1])
		}
	}
}

func (c comparer) tables(from, to *gen.Table) {
	var columns [][2]*gen.Column
	match(c, "column", from.Columns, to.Columns, func(c *gen.Column) string { return c.Name }, func(a, b *gen.Column) {
		columns = append(columns, [2]*gen.Column{a, b})
		c.words("type", b.Name, typeOf(a), typeOf(b))
		c.words("Go name", b.Name, a.GoName.Text, b.GoName.Text)
		c.values("default", b.Name, a.Default, b.Default)
	})
	match(c, "lookup", from.Lookups, to.Lookups, lookupName, nil)
	match(c, "feature", named(from.Features), named(to.Features), (*gen.Feature).String, func(a, b *gen.Feature) {
		c.values("description", b.Name, gen.Value{Kind: gen.String, Text: a.Description}, gen.Value{Kind: gen.String, Text: b.Description})
		match(c.within(b.Name), "implication", implied(a), implied(b), (*gen.Feature).String, nil)
	})
	oldRows, newRows := keyedRows(from, columns, 0), keyedRows(to, columns, 1)
	if to.Kind != model.ProcessorTable {
		oldRows, newRows = withoutEqual(oldRows, newRows), withoutEqual(newRows, oldRows)
	}
	match(c, "row", oldRows, newRows, func(r keyedRow) string { return r.key }, func(a, b keyedRow) {
		in := c.within(b.key)
		for _, pair := range columns {
			in.values("cell", pair[1].Name, a.Cells[pair[0].Index].Value, b.Cells[pair[1].Index].Value)
		}
		if from.Kind == model.ProcessorTable && to.Kind == model.ProcessorTable {
			match(in, "alias", a.Aliases, b.Aliases, func(a gen.Alias) string { return a.Name }, nil)
			match(in, "feature", named(a.Features()), named(b.Features()), (*gen.Feature).String, nil)
		}
	})
}

func typeOf(c *gen.Column) string {
	if c.Optional {
		return "optional " + c.Type.String()
	}
	return c.Type.String()
}

func lookupName(l *gen.Lookup) string {
	var key []string
	for _, c := range l.Key {
		key = append(key, c.Name)
	}
	if l.Many {
		return l.Name + "(" + strings.Join(key, ", ") + ") for many"
	}
	return l.Name + "(" + strings.Join(key, ", ") + ")"
}

// named returns the features that Go code sees.
func named(features []*gen.Feature) []*gen.Feature {
	return slices.DeleteFunc(slices.Clone(features), func(f *gen.Feature) bool { return f.Name == "" })
}

// implied returns the named features that f implies, directly or through features without a name.
func implied(f *gen.Feature) []*gen.Feature {
	all, seen := []*gen.Feature{f}, map[*gen.Feature]bool{f: true}
	for i := 0; i < len(all); i++ {
		for _, next := range all[i].Implies {
			if !seen[next] && (i == 0 || all[i].Name == "") {
				seen[next], all = true, append(all, next)
			}
		}
	}
	return named(all[1:])
}

// A keyedRow is a row with the name that it is matched by.
type keyedRow struct {
	*gen.Row
	key     string
	content string // in a searchable table, its cells in the columns that both sides have
}

// keyedRows names the rows of one side. An anonymous def gets a new number when
// another is added, so its row goes by its primary key, or else by all its cells.
func keyedRows(t *gen.Table, shared [][2]*gen.Column, side int) []keyedRow {
	var columns []*gen.Column
	for _, pair := range shared {
		columns = append(columns, pair[side])
	}
	rows := make([]keyedRow, len(t.Rows))
	for i, r := range t.Rows {
		rows[i] = keyedRow{Row: r, key: r.Name}
		if t.Kind == model.ProcessorTable {
			continue
		}
		rows[i].content = cells(r, columns)
		if r.Record.Anonymous() && len(t.PrimaryKey) > 0 {
			rows[i].key = cells(r, t.PrimaryKey)
		} else if r.Record.Anonymous() {
			rows[i].key = rows[i].content
		}
	}
	return rows
}

func cells(r *gen.Row, columns []*gen.Column) string {
	var values []string
	for _, c := range columns {
		values = append(values, r.Cells[c.Index].Value.String())
	}
	return "(" + strings.Join(values, ", ") + ")"
}

// withoutEqual drops the rows that others has too, whatever their defs are called.
func withoutEqual(rows, others []keyedRow) []keyedRow {
	count := map[string]int{}
	for _, r := range others {
		count[r.content]++
	}
	return slices.DeleteFunc(slices.Clone(rows), func(r keyedRow) bool {
		count[r.content]--
		return count[r.content] >= 0
	})
}
