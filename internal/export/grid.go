package export

import (
	"cmp"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
)

// A grid is a table or enum as people see it, in Markdown or a spreadsheet.
type grid struct {
	Heading
	height  int
	columns []gridColumn
}

type gridColumn struct {
	Heading
	cell func(row int) model.Value
}

// add adds a column, under a name that no other has.
func (g *grid) add(h Heading, cell func(row int) model.Value) {
	for slices.ContainsFunc(g.columns, func(c gridColumn) bool { return c.Name == h.Name }) {
		h.Name += "_"
	}
	g.columns = append(g.columns, gridColumn{h, cell})
}

// addField adds a column for a field of items, unless that is empty in them all.
func addField[T any](g *grid, items []T, name string) {
	cell := func(row int) model.Value { return ValueOf(reflect.ValueOf(&items[row]).Elem().FieldByName(name)) }
	for row := range items {
		if plainText(cell(row)) != "" {
			g.add(Heading{Name: name}, cell)
			return
		}
	}
}

func (t *Table) rowGrid() grid {
	g := grid{Heading: t.Heading, height: len(t.Rows)}
	name := cmp.Or(t.NameField, "Name")
	if t.NamedRows {
		g.add(Heading{Name: name}, func(row int) model.Value { return text(t.Rows[row].Name) })
	}
	for i, c := range t.Columns {
		g.add(c.Heading, func(row int) model.Value { return t.Rows[row].Cells.Cells[i].Value })
	}
	for _, field := range []string{"Aliases", "Features", "TuneFeatures"} {
		addField(&g, t.Rows, field)
	}
	return g
}

// fieldGrid has a row for each of items, with its Name and the other fields that are named.
func fieldGrid[T any](h Heading, items []T, fields ...string) grid {
	g := grid{Heading: h, height: len(items)}
	for _, field := range append([]string{"Name"}, fields...) {
		addField(&g, items, field)
	}
	return g
}

// optionGrid lists the options of a table, of its columns and of its look-ups that no other grid shows.
func (t *Table) optionGrid() grid {
	type line struct {
		Name, Of string
		Value    model.Value
	}
	var lines []line
	add := func(of string, options Options) {
		for _, o := range options.Direct() {
			lines = append(lines, line{o.Name, of, o.Value})
		}
	}
	add(t.Name, t.Options)
	for _, c := range t.Columns {
		add(c.Name, c.Options)
	}
	for _, l := range t.Lookups {
		add(l.Name, l.Options)
	}
	return fieldGrid(Heading{Name: "Options of " + t.Name}, lines, "Of", "Value")
}

func (e *Enum) grid() grid { return fieldGrid(e.Heading, e.Members, "Value") }

// lines yields the names of the columns, and then each row. It reuses the slice.
func (g grid) lines() iter.Seq[[]model.Value] {
	return func(yield func([]model.Value) bool) {
		line := each(g.columns, func(c gridColumn) model.Value { return text(c.Name) })
		for row := 0; yield(line) && row < g.height; row++ {
			for i, c := range g.columns {
				line[i] = c.cell(row)
			}
		}
	}
}

// plainText returns a cell for people to read. Text is quoted only within a list or
// struct, and in a list of texts only where its ends would be in doubt.
func plainText(v model.Value) string {
	switch {
	case v.Kind == model.Absent:
		return ""
	case isText(v):
		return v.Text
	case v.Kind != model.List:
		return v.String()
	}
	return strings.Join(each(v.List, func(element model.Value) string {
		switch s := element.Text; {
		case !isText(element):
			return element.String()
		case s == "" || strings.ContainsAny(s, `,"`) || s != strings.TrimSpace(s):
			return strconv.Quote(s)
		}
		return element.Text
	}), ", ")
}
