package golang

import (
	"slices"

	"github.com/tblgo/tblgo/internal/model"
)

// This file has the tables whose rows have no names or constants. A row is then a struct.

func (p *planner) nameIterator(t *model.Table, names *tableNames) {
	all := "All" + exported(t.Name)
	names.own = p.declare(name{goName: all, what: "iterator", source: all, span: t.Span})
}

// nameRowStruct names the struct for t's rows. Tables with one RowType
// share it, unless their columns differ; then each begins with its table's name.
func (p *planner) nameRowStruct(t *model.Table, names *tableNames) {
	source, goName := t.RowType, exportedOr("Row", t.RowType)
	if t.RowTypeVaries {
		goName = exportedOr("Table", t.Name) + goName
		source = goName
	}
	isSame := func(a, b *model.Column) bool {
		return p.fieldName(a) == p.fieldName(b) && p.fieldType(a) == p.fieldType(b)
	}
	if first := p.rowTypes[source]; first != nil && slices.EqualFunc(first.columns, t.Columns, isSame) {
		names.row, names.sharesRow = first, true
		for _, c := range t.Columns {
			p.fields[c] = p.fieldName(c)
		}
	} else {
		names.row = &structure{columns: t.Columns, indirect: slices.ContainsFunc(t.Columns, isIndirect)}
		names.row.name = p.declare(name{
			goName: goName, signature: structKind(t.Columns), what: "row type", source: source, span: t.Span,
		})
		p.rowTypes[source] = names.row
		p.nameFields(t.Columns, names.row.name, nil)
	}
	p.nameLookups(t, names, "", names.row.name)
}

func (p *printer) unnamedRows(t *model.Table, names *tableNames) {
	rows := private(names.own, "rows")
	p.scope = map[string]string{
		"Row": names.row.name, "rows": rows, "row": rows + "[i]", "zero": names.row.name + "{}",
		"All": names.own, "noun": t.Noun + " of the table " + exported(t.Name),
	}
	if names.row.indirect {
		p.scope["row"] += ".copy()"
	}
	if !names.sharesRow {
		p.structure(names.row, p.doc("", "$Row is a $noun."))
	}
	p.documented(t.Doc, "$All yields every $noun.", `func $All() $iter.Seq[$Row] {
	return func(yield func($Row) bool) {
		for i := range len($rows) {
			if !yield($row) {
				return
			}
		}
	}
}
`)
	p.lookups(t, names, 0)
	p.array(rows, names.row.stored(), len(t.Rows), func(i int, fields []line) (string, []line) {
		return "", p.appendCells(fields, t.Columns, t.Rows[i].Cells)
	})
}
