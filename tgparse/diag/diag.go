package diag

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/spell"
)

// Severity says whether a diagnostic stops the work.
type Severity uint8

// The severities. Only Error makes a run fail.
const (
	Error Severity = iota
	Warning
	Info // the output of a dump statement
)

func (s Severity) String() string { return [...]string{"error", "warning", "note"}[s] }

// A Diagnostic is one finding about the input.
type Diagnostic struct {
	Severity Severity
	Code     Code
	Span     Span
	Message  string
	Notes    []Note
	// Suggestion, if not empty, is text that should replace Span.
	Suggestion string
}

// A Note adds another place, or a hint if it has no span, to a diagnostic.
type Note struct {
	Span    Span
	Message string
}

// Errorf returns an error at span.
func Errorf(span Span, code Code, format string, args ...any) Diagnostic {
	return Diagnostic{Code: code, Span: span, Message: fmt.Sprintf(format, args...)}
}

// Clip shortens a name or value to what a message can hold.
func Clip(text string) string { return ClipTo(text, 160) }

// ClipTo cuts text after the given number of bytes, between characters, and marks the cut.
func ClipTo(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "..."
}

// WithNote returns d with one more note.
func (d Diagnostic) WithNote(span Span, format string, args ...any) Diagnostic {
	d.Notes = append(slices.Clip(d.Notes), Note{span, fmt.Sprintf(format, args...)})
	return d
}

// WithSuggestion returns d offering name in place of its span. An empty name,
// which is what spell.Nearest gives when nothing is close, changes nothing.
func (d Diagnostic) WithSuggestion(name string) Diagnostic {
	if name != "" {
		d.Suggestion = name
		d.Message += spell.Hint(name)
	}
	return d
}

// Error returns the diagnostic's first line.
func (d Diagnostic) Error() string {
	return place(d.Span) + d.Severity.String() + ": " + Printable(d.Message)
}

// A List is the diagnostics of one run. As an error, it reads as the rendered text.
type List []Diagnostic

// Sort puts the list in source order. Findings at one place keep their order.
func (l List) Sort() {
	slices.SortStableFunc(l, func(a, b Diagnostic) int { return a.Span.Compare(b.Span) })
}

// HasErrors reports whether the list holds more than warnings and notes.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error })
}

// Err returns the list if it holds an error, and nil if not.
func (l List) Err() error {
	if l.HasErrors() {
		return l
	}
	return nil
}

func (l List) Error() string { return strings.TrimSuffix(l.text(false), "\n") }
