package model

import (
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// ErrorIn returns an error at the value in a cell, with notes on how the row came by it.
func (r *Row) ErrorIn(c *Column, code diag.Code, format string, args ...any) diag.Diagnostic {
	return r.placeAt(c, r.Cells[c.Index], 0, diag.Errorf(diag.Span{}, code, format, args...))
}

// placeAt puts d at the value of a cell that the row may not have yet. element is as in a conversionError.
func (r *Row) placeAt(c *Column, cell Cell, element int, d diag.Diagnostic) diag.Diagnostic {
	d.Span = r.valueAt(c, cell)
	if element > 0 && cell.Source == FromField {
		d.Span = td.ElementAt(r.Record, c.Name, element-1)
	}
	if cell.Source == FromFeature {
		d.Notes = append(r.ExplainFeature(cell.Feature), r.Record.Origin()...)
		return d
	}
	return td.WithOrigin(d, r.Record, r.called())
}

func (r *Row) conversionProblem(c *Column, err *conversionError) *problem {
	if err == alreadyReported {
		return nil
	}
	return &problem{code: err.code, missing: err.mayFollowFromLoading, describe: func() diag.Diagnostic {
		value := "the value"
		if err.code != diag.UnnamedValue && !c.rules.isSet && c.Name != DefName {
			value += " " + td.Shown(r.Record.Value(c.Name))
		}
		d := diag.Errorf(diag.Span{}, err.code, "column '%s' cannot hold %s of %s: %s", c.Name, value, r.called(), err.reason)
		return c.withCure(r.placeAt(c, Cell{Source: FromField}, err.element, d), err)
	}}
}

// withCure adds what would let c hold a value that it cannot.
func (c *Column) withCure(d diag.Diagnostic, err *conversionError) diag.Diagnostic {
	if err.cure != nil {
		d = err.cure(d)
	}
	if err.unnamed != nil && len(err.unnamed.Declared.Classes()) > 0 {
		class := err.unnamed.Declared.Classes()[0].Name()
		name := class + "Info"
		if name == c.owner.Name {
			name = class + "Fields"
		}
		d = report.WithHint(d, `keep its fields with: def %s : TableStruct<"%s">;`, name, class)
	}
	if err.code == diag.UnnamedValue && !c.inBody {
		d = report.WithHint(d, "if the column is not wanted, %s", c.owner.columnAdvice())
	}
	return d
}

func (r *Row) missingProblem(c *Column) *problem {
	return &problem{code: diag.MissingValue, missing: true, describe: func() diag.Diagnostic {
		d := td.ErrorAt(r.Record, diag.MissingValue, "%s has no value for column '%s'", r.called(), c.Name)
		switch {
		case c.rules.required.IsGiven():
			return d.WithNote(c.rules.required.Span, "the column is required here")
		case c.owner.form.traits.has(searchableConventions):
			d = d.WithNote(c.owner.Span, "table '%s' holds it", c.owner.Name)
		default:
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
		d := td.ErrorAt(r.Record, diag.ColumnConflict,
			"%s gets different values for %s: %s", r.called(), c.Name, report.Series(values, "and"))
		for _, s := range sources {
			d.Notes = append(d.Notes, r.explain(c, s)...)
		}
		return d
	}}
}

func (r *Row) breachProblem(c *Column, cell Cell, found *breach) *problem {
	return &problem{code: diag.OutOfBounds, describe: func() diag.Diagnostic {
		verb := "is"
		if found.element > 0 {
			verb = "holds"
		}
		d := diag.Errorf(diag.Span{}, diag.OutOfBounds,
			"the %s of %s %s %s, want %s", c.Name, r.called(), verb, diag.Clip(found.value.String()), found.want)
		d = r.placeAt(c, cell, found.element, d)
		if found.at.IsValid() {
			d = d.WithNote(found.at, "the bound is declared here")
		}
		return d
	}}
}
