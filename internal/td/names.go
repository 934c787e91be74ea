package td

import (
	"strings"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// The evaluator names a record that has no name by this and a number, which any edit may change.
const MadeUpPrefix = "anonymous_"

// CutMadeUpName finds the first made-up name in s.
func CutMadeUpName(s string) (before, name, after string) {
	for from := 0; ; {
		i := strings.Index(s[from:], MadeUpPrefix)
		if i < 0 {
			return s, "", ""
		}
		start := from + i
		from = start + len(MadeUpPrefix)
		if after := strings.TrimLeft(s[from:], "0123456789"); len(after) < len(s[from:]) {
			return s[:start], s[start : len(s)-len(after)], after
		}
	}
}

// OwnName returns the name of r, or "" if the evaluator made up all or part of it.
func OwnName(r *tgparse.Record) string {
	if r.Anonymous() {
		return ""
	}
	if _, madeUp, _ := CutMadeUpName(r.Name()); madeUp != "" && !strings.Contains(r.Span().Text(), madeUp) {
		return "" // a def within an anonymous defm
	}
	return r.Name()
}

// Label is what people call r: its name or, if it has none, its Name. It may be empty.
func Label(r *tgparse.Record) string {
	if name := OwnName(r); name != "" {
		return name
	}
	name := Text(r, "Name")
	if _, madeUp, _ := CutMadeUpName(name); madeUp != "" {
		return ""
	}
	return name
}

// Called returns the words for r in a message.
func Called(r *tgparse.Record) string {
	if name := Label(r); name != "" {
		return "'" + name + "'"
	}
	if classes := r.Superclasses(); len(classes) > 0 {
		return "an unnamed " + classes[len(classes)-1].Name()
	}
	return "an unnamed def"
}

// Shown returns v for a message.
func Shown(v tgparse.Value) string {
	var s strings.Builder
	for rest := v.String(); rest != ""; {
		before, madeUp, after := CutMadeUpName(rest)
		if s.WriteString(before); madeUp != "" {
			s.WriteString("<unnamed>")
		}
		rest = after
	}
	return diag.Clip(s.String())
}
