package model

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// fillCells gives each row its cells. note, if not nil, sees the field behind each, and must be safe in parallel.
func (b *builder) fillCells(t *Table, note func(row *Row, c *Column, field tgparse.Value)) {
	// Structs, sets and problems change the builder, so those cells wait for one goroutine.
	type waiting struct {
		column *Column
		field  tgparse.Value
	}
	width := len(t.Columns)
	cells, later := make([]Cell, len(t.Rows)*width), make([][]waiting, len(t.Rows))
	td.InParallel(len(t.Rows), func(i int) {
		row := t.Rows[i]
		row.Cells = cells[i*width : (i+1)*width : (i+1)*width]
		for j, c := range t.Columns {
			if c.DerivedFrom != "" {
				continue
			}
			field := row.Record.Value(c.Name)
			if note != nil {
				note(row, c, field)
			}
			if c.Type.Leaf().Kind != Fields && !c.rules.isSet {
				var p *problem
				if row.Cells[j], p = b.cell(row, c, field); p == nil {
					continue
				}
			}
			later[i] = append(later[i], waiting{c, field})
		}
	})
	for i, row := range t.Rows {
		for _, w := range later[i] {
			row.Cells[w.column.Index] = b.settledCell(row, w.column, w.field)
		}
	}
}

// settledCell is cell, with its problem noted.
func (b *builder) settledCell(row *Row, c *Column, field tgparse.Value) Cell {
	cell, p := b.cell(row, c, field)
	if p != nil {
		b.problems.add(c, p)
	}
	return cell
}

var mistaken = Cell{Source: FromMistake}

// cell returns the one value that the row's field and features give, or the default.
func (b *builder) cell(row *Row, c *Column, field tgparse.Value) (Cell, *problem) {
	var one [1]Cell
	sources := one[:0] // with distinct values
	switch {
	case c.Name == DefName:
		if name := td.OwnName(row.Record); name != "" || !c.Optional && !c.rules.required.Span.IsValid() {
			value, why := b.fromText(name, &c.Type)
			if why != nil {
				return mistaken, row.misfitProblem(c, why)
			}
			sources = append(sources, Cell{Value: value, Source: FromField})
		}
	case field.Kind() == tgparse.Invalid:
		if _, failed := row.Record.Field(c.Name); failed {
			return mistaken, nil
		}
	case c.Name == coveredField && row.coversStranger(c):
		return mistaken, nil // checkGenerics reports it
	case c.rules.required.Span.IsValid() && c.Type.Kind.IsNumber() && isBlank(field):
	case !field.IsUnset():
		value, why := b.convert(field, &c.Type)
		if why != nil {
			return mistaken, row.misfitProblem(c, why)
		}
		sources = append(sources, Cell{Value: value, Source: FromField})
	}
	for _, s := range c.setters {
		switch {
		case !row.Has(s.Feature) && !row.tuning.has(s.Feature.Index):
		case s.Source == FromMistake:
			return mistaken, nil
		case !slices.ContainsFunc(sources, func(other Cell) bool { return other.Value.Equal(s.Value) }):
			sources = append(sources, s)
		}
	}
	var cell Cell
	switch {
	case len(sources) == 1:
		cell = sources[0]
	case len(sources) > 1 && c.rules.combine.Text == "max":
		cell = slices.MaxFunc(sources, func(x, y Cell) int { return x.Value.compare(y.Value) })
	case len(sources) > 1:
		return mistaken, row.conflictProblem(c, slices.Clone(sources))
	case c.Optional && (!c.inBody || c.Default.Kind == Absent):
	case !c.inBody || c.rules.required.Span.IsValid():
		return mistaken, row.missingProblem(c)
	case c.Default.Kind == Absent:
		return mistaken, nil // the default has an error
	default:
		cell.Value = c.Default
	}
	if c.rules.needsNumbers {
		return row.withinBounds(c, cell)
	}
	return cell, nil
}

// isBlank reports whether v is text with nothing in it, which as a number is zero.
func isBlank(v tgparse.Value) bool {
	s, isText := v.Text()
	return isText && strings.TrimSpace(s) == ""
}

// called returns the words for the row in a message.
func (r *Row) called() string {
	if r.Name != "" {
		return "'" + r.Name + "'"
	}
	return td.Called(r.Record)
}

// ErrorIn returns an error at the value in a cell, with notes on how the row came by it.
func (r *Row) ErrorIn(c *Column, code diag.Code, format string, args ...any) diag.Diagnostic {
	return r.errorIn(c, r.Cells[c.Index], 0, code, format, args...)
}

// errorIn is ErrorIn for a cell that the row may not have yet. element is as in a misfit.
func (r *Row) errorIn(c *Column, cell Cell, element int, code diag.Code, format string, args ...any) diag.Diagnostic {
	d := diag.Errorf(r.valueAt(c, cell), code, format, args...)
	if element > 0 && cell.Source == FromField {
		d.Span = td.ElementAt(r.Record, c.Name, element-1)
	}
	if cell.Source == FromFeature {
		d.Notes = append(r.ExplainFeature(cell.Feature), r.Record.Origin()...)
		return d
	}
	return r.withOrigin(d)
}

// withOrigin adds the place of the row's def, if d does not show it, and the loops and defms that made it.
func (r *Row) withOrigin(d diag.Diagnostic) diag.Diagnostic {
	return td.WithOrigin(d, r.Record, r.called())
}

func (r *Row) misfitProblem(c *Column, why *misfit) *problem {
	if why == reported {
		return nil
	}
	return &problem{code: why.code, missing: why.unresolved, describe: func() diag.Diagnostic {
		value := "the value " + td.Shown(r.Record.Value(c.Name))
		if why.code == diag.UnnamedValue || c.rules.isSet {
			value = "the value"
		}
		d := r.errorIn(c, Cell{Source: FromField}, why.element, why.code, "column '%s' cannot hold %s of %s: %s", c.Name, value, r.called(), why.reason)
		return c.withCure(d, why)
	}}
}

// withCure adds the line that would let c hold a record without a name.
func (c *Column) withCure(d diag.Diagnostic, why *misfit) diag.Diagnostic {
	if why.unnamed != nil && len(why.unnamed.Declared.Classes()) > 0 {
		class := why.unnamed.Declared.Classes()[0].Name()
		name := class + "Info"
		if name == c.owner.Name {
			name = class + "Fields"
		}
		d = report.WithHint(d, `keep its fields with: def %s : TableStruct<"%s">;`, name, class)
	}
	if why.code == diag.UnnamedValue && !c.inBody {
		d = report.WithHint(d, "if the column is not wanted, %s", c.owner.howToChooseColumns())
	}
	return d
}

func (r *Row) missingProblem(c *Column) *problem {
	return &problem{code: diag.MissingValue, missing: true, describe: func() diag.Diagnostic {
		d := td.ErrorAt(r.Record, diag.MissingValue, "%s has no value for column '%s'", r.called(), c.Name)
		if at := c.rules.required.Span; at.IsValid() {
			return d.WithNote(at, "the column is required here")
		}
		if c.owner.isSearchable() {
			d = d.WithNote(c.owner.Span, "table '%s' holds it", c.owner.Name)
		} else {
			d = d.WithNote(c.Span, "the column is not optional, since it is declared with a value")
		}
		return report.WithHint(d, "allow ? with: def : %s { let Optional = true; }", c.OptionClass())
	}}
}

func (r *Row) conflictProblem(c *Column, sources []Cell) *problem {
	return &problem{code: diag.ColumnConflict, describe: func() diag.Diagnostic {
		const mostSources = 8
		sources = sources[:min(len(sources), mostSources)]
		values := make([]string, len(sources))
		for i, s := range sources {
			values[i] = diag.Clip(s.Value.String())
		}
		d := td.ErrorAt(r.Record, diag.ColumnConflict, "%s gets different values for %s: %s", r.called(), c.Name, report.Series(values, "and"))
		for _, s := range sources {
			d.Notes = append(d.Notes, r.explain(c, s)...)
		}
		return d
	}}
}

// withinBounds returns the cell if it is of numbers, and all lie within the column's Min and Max.
func (r *Row) withinBounds(c *Column, cell Cell) (Cell, *problem) {
	value, element, want, at := c.rules.firstOutside(cell.Value)
	if want == "" {
		return cell, nil
	}
	return mistaken, &problem{code: diag.OutOfBounds, describe: func() diag.Diagnostic {
		verb := "is"
		if element > 0 {
			verb = "holds"
		}
		d := r.errorIn(c, cell, element, diag.OutOfBounds, "the %s of %s %s %s, want %s", c.Name, r.called(), verb, diag.Clip(value.String()), want)
		if at.IsValid() {
			d = d.WithNote(at, "the bound is declared here")
		}
		return d
	}}
}

// firstOutside finds a value in v that breaks a bound. If there is none, want is empty.
func (rules *columnRules) firstOutside(v Value) (value Value, element int, want string, at diag.Span) {
	switch {
	case v.Kind == Absent:
	case v.Kind == List:
		for i, elem := range v.List {
			if value, _, want, at = rules.firstOutside(elem); want != "" {
				return value, i + 1, want, at
			}
		}
	case v.Kind == Expr:
		return v, 0, "a number, which can be compared", diag.Span{}
	case rules.least != nil && v.compare(rules.least.Value) < 0:
		return v, 0, "at least " + rules.least.String(), rules.least.at
	case rules.most != nil && v.compare(rules.most.Value) > 0:
		return v, 0, "at most " + rules.most.String(), rules.most.at
	}
	return Value{}, 0, "", diag.Span{}
}
