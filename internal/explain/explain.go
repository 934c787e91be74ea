// Package explain says how a record, or one of its values, came about.
package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// Text explains what query names: RECORD, or RECORD.FIELD. RECORD is the name
// of a def, a row, an alias or a feature. For a row, FIELD can also
// be a column or a feature.
func Text(records *tgparse.Records, tables *gen.Model, query string) (string, error) {
	s, member, err := finder{records, &tables.Model}.split(query)
	if err != nil {
		return "", err
	}
	p := &printer{subject: s}
	if member == "" {
		p.whole()
	} else if !p.member(member) {
		return "", s.noMember(member)
	}
	return p.String(), nil
}

type printer struct {
	subject
	strings.Builder
	last diag.Span // of the last step
}

// line writes one line, on which the user's text cannot act as anything else.
func (p *printer) line(format string, args ...any) {
	p.WriteString(diag.Printable(fmt.Sprintf(format, args...)) + "\n")
}

func (p *printer) step(at diag.Span, format string, args ...any) {
	p.last = at
	p.line("  %s: %s", cmp.Or(at.String(), "(no place)"), fmt.Sprintf(format, args...))
}

func (p *printer) steps(notes []diag.Note) {
	for _, n := range notes {
		p.step(n.Span, "%s", n.Message)
	}
}

func (p *printer) doc(text string) {
	for line := range strings.Lines(text) {
		p.line("%s", strings.TrimRight("  // "+line, " \n"))
	}
}

// whole lists every value of the record, each with the place that decided it.
func (p *printer) whole() {
	r := p.record
	p.line("%s", p.name)
	p.doc(r.Doc())
	var classes []string
	for _, c := range r.Superclasses() {
		classes = append(classes, c.Name())
	}
	p.step(r.Span(), "%s", strings.TrimSuffix("def "+r.Name()+" : "+strings.Join(classes, ", "), " : "))
	p.steps(r.Origin())
	for _, row := range p.rows {
		for _, alias := range row.Aliases {
			p.step(alias.Record.Span(), "also named '%s'", alias.Name)
		}
	}
	p.line("")
	for _, f := range r.Fields() {
		if _, _, isColumn := p.cell(f.Name); !isColumn {
			p.step(f.SetAt(), "%s = %s", f.Name, f.Value)
		}
	}
	for _, row := range p.rows {
		p.line("")
		p.line("in table %s", row.table.Name)
		p.options("the table", row.table.Options)
		for i, c := range row.table.Columns {
			at, source := c.Span, " (the default)"
			if notes := row.Explain(c); len(notes) > 0 {
				at = notes[len(notes)-1].Span
			}
			switch cell := row.Cells[i]; cell.Source {
			case model.FromField:
				source = ""
			case model.FromFeature:
				at, source = cell.Feature.Record.Span(), fmt.Sprintf(" (from feature '%s')", cell.Feature)
			case model.FromMistake:
				source = " (because of an error)"
			}
			p.step(at, "%s = %s%s", c.Name, row.Cells[i].Value, source)
		}
		if names := sortedNames(row.Features()); len(names) > 0 {
			p.line("  features: %s", strings.Join(names, ", "))
		}
		if names := sortedNames(row.TuneFeatures()); len(names) > 0 {
			p.line("  tuned with: %s", strings.Join(names, ", "))
		}
	}
}

// member explains one column, field or feature, and reports whether there is one of that name.
func (p *printer) member(name string) bool {
	field, isField := p.record.Field(name)
	if row, column, ok := p.cell(name); ok {
		p.line("%s.%s = %s", p.name, name, row.Cells[column.Index].Value)
		p.doc(column.Doc)
		if column.DerivedFrom != "" {
			field, isField = p.record.Field(column.DerivedFrom)
		}
		switch {
		case isField:
			p.history(field)
		case column.DerivedFrom != "" || column.Name == model.DefName:
			p.steps(row.Explain(column))
		default:
			p.step(column.Span, "declared in table %s, with the default %s", row.table.Name, column.Default)
		}
		p.setters(row, column)
		p.uses(row.table, column)
		return true
	}
	if isField {
		p.line("%s.%s = %s", p.name, name, field.Value)
		p.doc(field.Doc())
		p.history(field)
		return true
	}
	isCalled := func(f *model.Feature) bool { return f.Name == name || f.Record.Name() == name }
	for _, row := range p.rows {
		if i := slices.IndexFunc(row.table.Features, isCalled); i >= 0 {
			p.feature(row, row.table.Features[i])
			return true
		}
	}
	return false
}

// uses shows the options of a column, and the look-ups that have it in their keys.
func (p *printer) uses(t *model.Table, column *model.Column) {
	p.options("the column", column.Options)
	for _, l := range t.Lookups {
		if l.Name != "" && slices.Contains(l.Key, column) {
			p.step(l.Span, "the column is in the key of %s", l.Name)
			p.options(l.Name, l.Options)
		}
	}
}

func (p *printer) options(holder string, options model.Options) {
	for _, o := range options {
		p.step(o.Span, "%s has the option %s = %s", holder, o.Name, o.Value)
	}
}

func (p *printer) history(f tgparse.Field) {
	verbs := [...]string{
		tgparse.Declared: "declared", tgparse.Redeclared: "declared again", tgparse.Let: "overridden",
		tgparse.OuterLet: "overridden by an outer let", tgparse.Argument: "given the argument",
	}
	for _, s := range f.History() {
		what := verbs[s.Kind]
		if s.Mode != syntax.Replace {
			what = strings.Replace(what, "overridden", "added to", 1)
		}
		switch {
		case s.Kind == tgparse.Argument:
		case s.In != "":
			what += " in class " + s.In
		case s.Kind != tgparse.OuterLet:
			what += " in def " + p.record.Name()
		}
		p.step(s.Span, "%s: %s", what, excerpt(s.Span))
	}
	p.steps(p.record.Origin())
}

// setters shows the chain to the feature that decided a cell, and then to those that give other values.
func (p *printer) setters(row row, column *model.Column) {
	cell := row.Cells[column.Index]
	if cell.Source == model.FromFeature {
		p.steps(row.Explain(column))
		p.definition(cell.Feature)
	}
	for _, f := range row.table.Features {
		if f.Column != column || f == cell.Feature || row.Chain(f) == nil {
			continue
		}
		p.steps(row.ExplainFeature(f))
		value, _ := f.Record.Field("Value")
		text, ok := value.Value.Text()
		if !ok {
			text = value.Value.String()
		}
		outcome := ""
		if cell.Source != model.FromMistake {
			outcome = " as well; the result is " + cell.Value.String()
		}
		p.step(value.SetAt(), "'%s' gives %s the value %s%s", f, column.Name, text, outcome)
		p.definition(f)
	}
}

// definition shows a feature's own def, since its value may be written in a class that many share.
func (p *printer) definition(f *model.Feature) {
	if at := f.Record.Span(); at != p.last {
		p.step(at, "'%s' is defined here", f)
	}
	p.steps(f.Record.Origin())
}

func (p *printer) feature(row row, f *model.Feature) {
	verb := "lacks"
	if row.Has(f) {
		verb = "has"
	} else if row.Chain(f) != nil {
		verb = "is only tuned with"
	}
	p.line("%s %s the feature '%s'", p.name, verb, f)
	p.doc(f.Description)
	p.steps(row.ExplainFeature(f))
	p.definition(f)
}

// excerpt returns the start of the text of span, on one line.
func excerpt(span diag.Span) string {
	const longest = 120 // bytes
	var text string
	for line := range strings.Lines(span.Text()) {
		if text += " " + strings.TrimSpace(line); len(text) > longest {
			break
		}
	}
	return diag.ClipTo(strings.TrimSpace(text), longest)
}
