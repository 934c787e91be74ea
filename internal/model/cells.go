package model

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
)

// fillCells gives each row its cells. observe, if not nil, sees the field behind each, and must be safe in parallel.
func (b *builder) fillCells(t *Table, observe func(row *Row, c *Column, field tgparse.Value)) {
	// Structs, sets and problems change the builder, so those cells wait for one goroutine.
	waiting := make([][]*Column, len(t.Rows))
	width := len(t.Columns)
	cells := make([]Cell, len(t.Rows)*width)
	td.InParallel(len(t.Rows), func(i int) {
		row := t.Rows[i]
		row.Cells = cells[i*width : (i+1)*width : (i+1)*width]
		for _, c := range t.Columns {
			if c.derive != nil {
				row.Cells[c.Index] = Cell{Value: c.derive(row), Source: FromField}
				continue
			}
			field := row.Record.Value(c.Name)
			if observe != nil {
				observe(row, c, field)
			}
			if c.Type.Leaf().Kind == Fields || c.rules.isSet {
				waiting[i] = append(waiting[i], c)
				continue
			}
			cell, p := b.cell(row, c, field)
			row.Cells[c.Index] = cell
			if p != nil {
				waiting[i] = append(waiting[i], c)
			}
		}
	})
	for i, row := range t.Rows {
		for _, c := range waiting[i] {
			row.Cells[c.Index] = b.checkedCell(row, c)
		}
	}
}

// checkedCell is cell, with its problem noted.
func (b *builder) checkedCell(row *Row, c *Column) Cell {
	cell, p := b.cell(row, c, row.Record.Value(c.Name))
	if p != nil {
		b.problems.add(c, p)
	}
	return cell
}

// mistaken is the cell that an error leaves.
var mistaken = Cell{Source: FromMistake}

// cell returns the one value that the row's field and features give, or the default.
func (b *builder) cell(row *Row, c *Column, field tgparse.Value) (Cell, *problem) {
	own, err := b.ownValue(row, c, field)
	if err != nil {
		return mistaken, row.conversionProblem(c, err)
	}
	var buffer [1]Cell
	sources := buffer[:0] // with distinct values
	if own.Kind != Absent {
		sources = append(sources, Cell{Value: own, Source: FromField})
	}
	for _, setter := range c.setters {
		if !row.Has(setter.Feature) && !row.tuning.has(setter.Feature) {
			continue
		}
		if setter.Source == FromMistake {
			return mistaken, nil
		}
		if !slices.ContainsFunc(sources, func(other Cell) bool { return other.Value.Equal(setter.Value) }) {
			sources = append(sources, setter)
		}
	}

	var cell Cell
	switch {
	case len(sources) == 1:
		cell = sources[0]
	case len(sources) > 1 && c.rules.combine.IsGiven():
		cell = slices.MaxFunc(sources, func(x, y Cell) int { return x.Value.Compare(y.Value) })
	case len(sources) > 1:
		return mistaken, row.conflictProblem(c, slices.Clone(sources))
	case c.Optional && (!c.inBody || c.Default.Kind == Absent):
		return Cell{}, nil
	case !c.inBody || c.rules.required.IsGiven():
		return mistaken, row.missingProblem(c)
	case c.Default.Kind == Absent:
		return mistaken, nil // the default has an error
	default:
		cell.Value = c.Default
	}
	if len(c.rules.values) == 0 {
		return cell, nil
	}
	if found := c.rules.firstBreach(cell.Value); found != nil {
		return mistaken, row.breachProblem(c, cell, found)
	}
	return cell, nil
}

// ownValue returns what the row's own def gives the column, which may be Absent.
func (b *builder) ownValue(row *Row, c *Column, field tgparse.Value) (Value, *conversionError) {
	required := c.rules.required.IsGiven()
	switch {
	case c.Name == DefName:
		name := td.OwnName(row.Record)
		if name == "" && (c.Optional || required) {
			return Value{}, nil
		}
		return b.fromText(name, &c.Type)
	case field.Kind() == tgparse.Invalid:
		if _, failed := row.Record.FieldType(c.Name); failed {
			return Value{}, alreadyReported
		}
		return Value{}, nil
	case field.IsUnset(), required && c.Type.Kind.IsNumber() && isBlank(field):
		return Value{}, nil
	case c.Name == coveredField && row.coversNonRow(c):
		return Value{}, alreadyReported // by checkGenerics
	}
	return b.convert(field, &c.Type)
}

// isBlank reports whether v is text with nothing in it, which as a number is zero.
func isBlank(v tgparse.Value) bool {
	s, isText := v.Text()
	return isText && strings.TrimSpace(s) == ""
}
