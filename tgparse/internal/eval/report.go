package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// origin returns a note for each defm and loop turn from f outward.
func (p *Program) origin(f *frame) (notes []diag.Note) {
	const most = 20
	for ; f != nil && len(notes) < most; f = f.up {
		switch {
		case f.call == nil:
			message := fmt.Sprintf("in the turn of this foreach where %s is %s", f.scope.loopVar.name, p.brief(*f.item))
			notes = append(notes, diag.Note{Span: p.span(f.scope.loop.pos), Message: message})
		case f.call.defm == nil:
			notes = append(notes, diag.Note{Span: p.span(f.call.pos),
				Message: "in multiclass '" + f.call.target.name + "', inherited here"})
		default:
			notes = append(notes, diag.Note{Span: p.span(f.call.pos),
				Message: "in multiclass '" + f.call.target.name + "', used by this defm"})
		}
	}
	return notes
}

// report turns the problems into the program's diagnostics.
func (p *Program) report(list diag.List, stop *abort) {
	if stop != nil && stop.problem.cause != nil {
		p.problems = append(p.problems, stop.problem)
	}
	const mostAtOnePlace = 100
	seenCause, seenText := map[*cause]bool{}, map[string]bool{}
	count, last := map[pos]int{}, map[pos]int{}
	suggestions := 0
	for _, pr := range p.problems {
		if seenCause[pr.cause] {
			continue
		}
		seenCause[pr.cause] = true
		if later := p.Def(pr.undefined); pr.undefined != "" && later != nil && later.def != nil {
			pr.usedTooEarly(later)
		}
		d := p.diagnostic(pr)
		if d.Severity != diag.Info {
			key := diagnosticKey(d, pr.once)
			if seenText[key] {
				continue
			}
			seenText[key] = true
			count[pr.pos]++
			if count[pr.pos] > mostAtOnePlace && d.Code != diag.Limit {
				continue
			}
			last[pr.pos] = len(list)
		}
		if pr.missingDef != "" && suggestions < maxSuggestions {
			suggestions++
			d = d.WithSuggestion(spell.Nearest(pr.missingDef, p.eachDefName))
			d.Suggestion = "" // the name was computed, and is not the text at the span
		}
		list = append(list, d)
	}
	for at, n := range count {
		if n > mostAtOnePlace {
			list[last[at]] = list[last[at]].WithNote(diag.Span{}, "%d more at this place are not shown", n-mostAtOnePlace)
		}
	}
	if list.HasErrors() { // an error may have hidden the use
		list = slices.DeleteFunc(list, func(d diag.Diagnostic) bool { return d.Code == diag.UnusedArgument })
	}
	list.Sort()
	p.Diagnostics, p.problems = list, nil
}

func (p *Program) diagnostic(pr problem) diag.Diagnostic {
	d := diag.Diagnostic{Severity: pr.severity, Code: pr.code, Span: p.span(pr.pos), Message: pr.message}
	for _, n := range pr.notes {
		switch {
		case pr.severity == diag.Info:
		case n.frame != nil:
			d.Notes = append(d.Notes, p.origin(n.frame)...)
		default:
			d.Notes = append(d.Notes, diag.Note{Span: p.span(n.pos), Message: n.message})
		}
	}
	return d.WithSuggestion(pr.suggestion)
}

func diagnosticKey(d diag.Diagnostic, ignoreNotes bool) string {
	if ignoreNotes {
		d.Notes = nil
	}
	var b strings.Builder
	for _, n := range append([]diag.Note{{Span: d.Span, Message: d.Message}}, d.Notes...) {
		fmt.Fprintf(&b, "%p %d %q", n.Span.File, n.Span.Start, n.Message)
	}
	return b.String()
}
