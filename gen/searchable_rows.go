package gen

import (
	"runtime"
	"sync"

	"github.com/tblgo/tblgo/tgparse"
)

// filteredDefs returns the defs of class that pass the table's FilterClassField.
func (b *builder) filteredDefs(d *declaration, class *tgparse.Class) []*tgparse.Record {
	defs := b.recs.DerivedFrom(class.Name())
	v, at := d.setting("FilterClassField")
	name, ok := v.Text()
	if !ok || d.kind == legacyTable {
		return defs
	}
	if _, ok := b.declaredField(class, defs, name, at); !ok {
		return nil
	}
	values := make([]tgparse.Value, len(defs))
	inParallel(len(defs), func(i int) { values[i] = defs[i].Value(name) })
	var kept []*tgparse.Record
	for i, r := range defs {
		if keep, ok := values[i].Bool(); keep {
			kept = append(kept, r)
		} else if !ok {
			b.reportMissing(errorAt(r, "bad-value", "the %s of '%s' is neither true nor false", name, label(r)).
				WithNote(at, "table '%s' chooses its rows by that field", d.name))
		}
	}
	return kept
}

// searchableRows reads the rows of t, and sorts them.
func (b *builder) searchableRows(t *Table, defs []*tgparse.Record) {
	width := len(t.Columns)
	rows, cells, order := make([]Row, len(defs)), make([]Cell, len(defs)*width), newOrder(t, len(defs))
	inParallel(len(defs), func(i int) {
		r := defs[i]
		rows[i] = Row{Name: label(r), Record: r, table: t, Cells: cells[i*width : (i+1)*width : (i+1)*width]}
		for j, c := range t.Columns {
			v := r.Value(c.Name)
			if value, err := t.convert(v, &c.Type); err != nil {
				rows[i].Cells[j].Source = FromMistake
			} else {
				rows[i].Cells[j] = Cell{Value: value, Source: FromField}
				order.noteRecord(i, c, v)
			}
		}
	})
	t.Rows = make([]*Row, len(defs))
	for i := range rows {
		t.Rows[i] = &rows[i]
		b.reportCells(&rows[i])
	}
	order.sort()
}

// reportCells says why each of a row's cells that has no value has none.
func (b *builder) reportCells(row *Row) {
	for _, c := range row.table.Columns {
		if row.Cells[c.Index].Source != FromMistake {
			continue
		}
		if v := row.Record.Value(c.Name); v.Kind() != tgparse.Invalid && !v.IsUnset() {
			b.fieldCell(row, c, v)
		} else {
			b.reportMissing(errorAt(row.Record, "missing-value", "'%s' has no value for column '%s'", row.Name, c.Name).
				WithNote(row.table.Span, "table '%s' holds it", row.table.Name))
		}
	}
}

// inParallel calls do for each number below n. Reading a field evaluates it, so
// the thousands of rows in LLVM's tables are worth sharing among the cores.
func inParallel(n int, do func(i int)) {
	const leastShare = 128
	share := max(n/runtime.GOMAXPROCS(0)+1, leastShare)
	var group sync.WaitGroup
	run := func(from int) {
		for i := from; i < min(from+share, n); i++ {
			do(i)
		}
	}
	for from := share; from < n; from += share {
		group.Go(func() { run(from) })
	}
	run(0)
	group.Wait()
}
