package gen

import (
	"cmp"
	"slices"
	"strings"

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

func sortRows(t *Table) {
	columns := slices.Concat(t.PrimaryKey, t.Columns)
	// Most rows differ in their first columns, so later ones are ranked only on demand.
	ranks := make([][]rank, len(t.Columns))
	order := make([]int, len(t.Rows))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		for _, c := range columns {
			if ranks[c.Index] == nil {
				ranks[c.Index] = rankColumn(t, c)
			}
			x, y := ranks[c.Index][i], ranks[c.Index][j]
			if x.number != y.number {
				return cmp.Compare(x.number, y.number)
			}
			if n := strings.Compare(x.text, y.text); n != 0 {
				return n
			}
		}
		return strings.Compare(t.Rows[i].Record.Name(), t.Rows[j].Record.Name())
	})
	rows := make([]*Row, len(order))
	for i, from := range order {
		rows[i] = t.Rows[from]
	}
	t.Rows = rows
}

func rankColumn(t *Table, c *Column) []rank {
	ranks := make([]rank, len(t.Rows))
	for i, row := range t.Rows {
		switch v := row.Cells[c.Index].Value; v.Kind {
		case String, Expr:
			// LLVM compares the C++ literal, closing quote and all.
			ranks[i].text = upperASCII(v.Text) + `"`
		case List:
			ranks[i].text = v.String()
		case RecordName, MemberRef:
			ranks[i] = rank{number: v.Int}
			if r, _ := row.Record.Value(c.Name).Record(); v.Kind == RecordName || c.Type.enum.class.IsA("Instruction") {
				ranks[i] = rankRecord(r)
			}
		default:
			ranks[i].number = v.Int
		}
	}
	return ranks
}

// rankRecord orders instructions and intrinsics as LLVM numbers them, and other defs by name.
func rankRecord(r *tgparse.Record) rank {
	switch {
	case r.IsA("Instruction") && flag(r, "isPseudo"):
		return rank{-1, r.Name()}
	case r.IsA("Intrinsic"):
		name := text(r, "LLVMName")
		if name == "" {
			name = "llvm." + strings.ReplaceAll(strings.TrimPrefix(r.Name(), "int_"), "_", ".")
		}
		return rank{text: text(r, "TargetPrefix") + "\x00" + name}
	}
	return rank{text: r.Name()}
}
