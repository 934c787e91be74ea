package model

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
)

// Where several rows have one key, LLVM's look-ups give the first in its table.
// That table is sorted by the primary key and then by every column in turn, so
// ours has the same order.

// A rank is what one cell is sorted by.
type rank struct {
	number int64
	text   string
}

// An order sorts the rows of a table.
type order struct {
	table *Table
	// ranks is by column, then row. Most rows differ in their first columns, so
	// a column is ranked on demand, unless that would read its records again.
	ranks [][]rank
}

// fillAndSort gives the rows of a table their cells, and puts them in LLVM's order.
func (b *builder) fillAndSort(t *Table) {
	o := newOrder(t)
	b.fillCells(t, o.noteRecord)
	o.sort()
	for i, row := range t.Rows {
		row.Name, row.Index = row.Label, i
	}
}

func newOrder(t *Table) order {
	o := order{t, make([][]rank, len(t.Columns))}
	for i, c := range t.Columns {
		byNumber := c.Type.Kind == MemberRef && c.rules.typeWasChosen && !c.Type.Enum.class.IsA("Instruction")
		if c.Type.Declared.Kind() == tgparse.Def && c.Type.Kind != Fields && !byNumber {
			o.ranks[i] = make([]rank, len(t.Rows))
		}
	}
	return o
}

// noteRecord ranks a cell that holds a record, while the row's def is at hand.
func (o order) noteRecord(row *Row, c *Column, v tgparse.Value) {
	if r, ok := v.Record(); ok && o.ranks[c.Index] != nil {
		o.ranks[c.Index][row.Index] = rankRecord(r)
	}
}

func (o order) sort() {
	t := o.table
	columns := slices.Concat(t.PrimaryKey, t.Columns)
	indexes := make([]int, len(t.Rows))
	for i := range indexes {
		indexes[i] = i
	}
	slices.SortFunc(indexes, func(i, j int) int {
		for _, c := range columns {
			if o.ranks[c.Index] == nil {
				o.ranks[c.Index] = rankColumn(t, c)
			}
			x, y := &o.ranks[c.Index][i], &o.ranks[c.Index][j]
			if x.number != y.number {
				return cmp.Compare(x.number, y.number)
			}
			if n := strings.Compare(x.text, y.text); n != 0 {
				return n
			}
		}
		return strings.Compare(t.Rows[i].Record.Name(), t.Rows[j].Record.Name())
	})
	rows := make([]*Row, len(indexes))
	for i, from := range indexes {
		rows[i] = t.Rows[from]
	}
	t.Rows = rows
}

func rankColumn(t *Table, c *Column) []rank {
	ranks := make([]rank, len(t.Rows))
	for i, row := range t.Rows {
		switch v := &row.Cells[c.Index].Value; v.Kind {
		case String, Expr:
			// LLVM compares the C++ literal, closing quote and all.
			ranks[i].text = FoldCase(v.Text) + `"`
		case List, Fields, RowRef:
			ranks[i].text = v.String()
		case Float: // the bits of a negative number grow as it falls
			ranks[i].number = v.Int ^ v.Int>>63&math.MaxInt64
		default:
			ranks[i].number = v.Int
		}
	}
	return ranks
}

// rankRecord orders instructions and intrinsics as LLVM numbers them, and other defs by name.
func rankRecord(r *tgparse.Record) rank {
	switch {
	case r.IsA("Instruction") && td.Flag(r, "isPseudo"):
		return rank{-1, r.Name()}
	case r.IsA("Intrinsic"):
		name := td.Text(r, "LLVMName")
		if name == "" {
			name = "llvm." + strings.ReplaceAll(strings.TrimPrefix(r.Name(), "int_"), "_", ".")
		}
		return rank{text: td.Text(r, "TargetPrefix") + "\x00" + name}
	}
	return rank{text: r.Name()}
}
