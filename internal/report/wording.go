package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// Warningf returns a warning at span.
func Warningf(span diag.Span, code diag.Code, format string, args ...any) diag.Diagnostic {
	d := diag.Errorf(span, code, format, args...)
	d.Severity = diag.Warning
	return d
}

// Notef returns a note at span.
func Notef(span diag.Span, format string, args ...any) diag.Note {
	return diag.Note{Span: span, Message: fmt.Sprintf(format, args...)}
}

// WithHint returns d with advice that has no place of its own.
func WithHint(d diag.Diagnostic, format string, args ...any) diag.Diagnostic {
	return d.WithNote(diag.Span{}, format, args...)
}

// Suggest offers name for the text that d points at. An editor gets a
// replacement only if that text is a plain string literal.
func Suggest(d diag.Diagnostic, wrong, name string) diag.Diagnostic {
	d = d.WithSuggestion(name)
	d.Suggestion = ""
	if name != "" && d.Span.Text() == `"`+wrong+`"` {
		d.Suggestion = `"` + name + `"`
	}
	return d
}

// Repeated returns the error for an option that is given at two places.
func Repeated(second, first diag.Span) diag.Diagnostic {
	return diag.Errorf(second, diag.RepeatedOption, "this option is given twice").
		WithNote(first, "it is first given here")
}

// Nearest returns the name among items that name was most likely meant to be, or "".
func Nearest[T any](name string, items []T, nameOf func(T) string) string {
	return spell.Nearest(name, func(yield func(string) bool) {
		for _, item := range items {
			if !yield(nameOf(item)) {
				return
			}
		}
	})
}

// Series returns "a", "a and b" or "a, b and c", with the given word for "and".
func Series(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Choices returns the texts that an option may have, as in `"all" or "any"`.
func Choices(choices []string) string {
	quoted := make([]string, len(choices))
	for i, choice := range choices {
		quoted[i] = strconv.Quote(choice)
	}
	return Series(quoted, "or")
}

// Some names the first few items and counts the others, as in "a, b and 3 more".
func Some[T any](items []T, shown int, nameOf func(T) string) string {
	var names []string
	for _, item := range items[:min(len(items), shown)] {
		names = append(names, nameOf(item))
	}
	if more := len(items) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	return Series(names, "and")
}
