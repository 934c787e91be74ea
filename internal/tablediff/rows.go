package tablediff

import (
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/export"
	"github.com/tblgo/tblgo/internal/model"
)

// same reports whether two values read the same. A change of type alone is
// the column's and not each cell's, and so is a field that a struct gains or loses.
func same(a, b model.Value) bool {
	switch {
	case a.Kind == model.Fields && b.Kind == model.Fields:
		for i, field := range a.Struct.Columns {
			if other := b.Struct.Column(field.Name); other != nil && !same(a.List[i], b.List[other.Index]) {
				return false
			}
		}
		return true
	case a.Kind == model.List && b.Kind == model.List:
		return slices.EqualFunc(a.List, b.List, same)
	}
	return a.Equal(b) || a.Kind != model.Absent && b.Kind != model.Absent && a.String() == b.String()
}

// sharedColumns returns the columns that both sides have, in the new side's order.
func sharedColumns(from, to *model.Table) (old, now []*model.Column) {
	for _, b := range to.Columns {
		if a := from.Column(b.Name); a != nil {
			old, now = append(old, a), append(now, b)
		}
	}
	return old, now
}

func (c *comparison) cells(p place, from, to *export.Cells) {
	old := c.from.tables[*p.table]
	for _, column := range to.Columns {
		if other := old.Column(column.Name); other != nil {
			if a, b := from.Cells[other.Index].Value, to.Cells[column.Index].Value; !same(a, b) {
				c.changed(p, "cell", column.Name, a, b).Breaking = cellBreaks(old, other)
			}
		}
	}
}

// rows pairs rows by name. Rows without names are only their cells: equal ones match, whatever
// their defs are called. The rest go by their def's name or, if anonymous, by the primary key.
func (c *comparison) rows(p place, from, to *export.Table) {
	if from.NamedRows && to.NamedRows {
		old, now := c.from.items(p, reflect.ValueOf(from.Rows)), c.to.items(p, reflect.ValueOf(to.Rows))
		c.list(p, string(model.RowPart), old, now, false)
		return
	}
	old := unnamedRows{Table: c.from.tables[from.Name], exported: from}
	now := unnamedRows{Table: c.to.tables[to.Name], exported: to}
	old.shared, now.shared = sharedColumns(old.Table, now.Table)
	if slices.EqualFunc(old.Rows, now.Rows, func(a, b *model.Row) bool { return old.equal(a, now, b) }) {
		return
	}
	old.count()
	now.count()
	c.list(p, string(model.RowPart), old.without(now), now.without(old), false)
	for _, l := range now.Lookups {
		i := slices.IndexFunc(old.Lookups, func(k *model.Lookup) bool { return k.ID() == l.ID() })
		if i >= 0 && l.AllowsRepeats && !l.Many {
			c.firstRows(p, old, now, old.Lookups[i], l)
		}
	}
}

// unnamedRows is one side's table, when its rows go by their cells.
type unnamedRows struct {
	*model.Table
	exported *export.Table
	shared   []*model.Column
	contents []string       // by row: its cells in the shared columns
	counts   map[string]int // by content
}

func (t unnamedRows) equal(a *model.Row, other unnamedRows, b *model.Row) bool {
	for i, column := range t.shared {
		if !same(a.Cells[column.Index].Value, b.Cells[other.shared[i].Index].Value) {
			return false
		}
	}
	return true
}

func (t *unnamedRows) count() {
	t.contents, t.counts = make([]string, len(t.Rows)), make(map[string]int, len(t.Rows))
	var content []byte
	for i, r := range t.Rows {
		content = appendCells(content[:0], r, t.shared)
		t.contents[i] = string(content)
		t.counts[t.contents[i]]++
	}
}

// appendCells appends bytes that differ for rows which differ in the columns.
func appendCells(id []byte, r *model.Row, columns []*model.Column) []byte {
	for _, column := range columns {
		id = appendValue(id, r.Value(column))
	}
	return id
}

func appendValue(id []byte, v model.Value) []byte {
	id = append(id, byte(v.Kind))
	if v.Kind != model.MemberRef { // which goes by its name, and not its number
		id = strconv.AppendInt(id, v.Int, 16)
	}
	id = append(append(strconv.AppendInt(append(id, ' '), int64(len(v.Text)), 16), ' '), v.Text...)
	for _, part := range v.List {
		id = appendValue(id, part)
	}
	return append(id, ')')
}

// without returns the rows that other does not have too.
func (t unnamedRows) without(other unnamedRows) []item {
	var items []item
	matched := map[string]int{}
	for i, content := range t.contents {
		if matched[content]++; matched[content] <= other.counts[content] {
			continue
		}
		row := &t.exported.Rows[i]
		name := row.Def
		if name == nil && len(t.PrimaryKey) > 0 {
			name = new(tuple(t.Rows[i], t.PrimaryKey))
		} else if name == nil {
			name = new(tuple(t.Rows[i], t.shared))
		}
		items = append(items, item{name: *name, value: reflect.ValueOf(row).Elem()})
	}
	return items
}

func tuple(r *model.Row, columns []*model.Column) string {
	var values []string
	for _, column := range columns {
		values = append(values, Value{r.Value(column)}.String())
	}
	return "(" + strings.Join(values, ", ") + ")"
}

// firstRows notes each key for which a look-up gives another row, though the one that
// it gave is still there. That is the one way in which the order of rows can matter.
func (c *comparison) firstRows(p place, old, now unnamedRows, from, to *model.Lookup) {
	gave := map[string]answer{}
	for row, a := range old.answers(from) {
		gave[old.contents[row]] = a
	}
	noted := map[[2]int]bool{}
	for row, gives := range now.answers(to) {
		before, ok := gave[now.contents[row]]
		for i := 0; ok && i < len(gives); i++ {
			was, is := before[i], gives[i]
			isStillThere := now.counts[old.contents[was]] > 0
			if old.contents[was] == now.contents[is] || !isStillThere || noted[[2]int{was, is}] {
				continue
			}
			noted[[2]int{was, is}] = true
			function := c.to.goName(model.Thing{Owner: now.Name, Part: model.LookupPart, Name: to.ID()})
			oldRow, newRow := tuple(old.Rows[was], old.shared), tuple(now.Rows[is], now.shared)
			c.changed(p, "result", function+tuple(now.Rows[row], to.Key), word(oldRow), word(newRow)).Breaking = true
		}
	}
}

// An answer is the rows that a look-up gives for a key: as it is written, and in a case that no row has.
type answer [2]int

// answers yields each row with the answer for its own key.
func (t unnamedRows) answers(l *model.Lookup) iter.Seq2[int, answer] {
	texts := slices.DeleteFunc(slices.Clone(l.Key), func(c *model.Column) bool { return c.Type.Kind != model.String })
	return func(yield func(int, answer) bool) {
		for _, group := range t.Groups(l) {
			exact := map[string]int{}
			for _, row := range group.Rows {
				spelling := string(appendCells(nil, t.Rows[row], texts))
				if _, ok := exact[spelling]; !ok {
					exact[spelling] = row
				}
				if !yield(row, answer{exact[spelling], group.Rows[0]}) {
					return
				}
			}
		}
	}
}
