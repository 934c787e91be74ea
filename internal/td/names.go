package td

import (
	"cmp"
	"regexp"
	"sync"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// The evaluator makes up a name, such as anonymous_7, for a def or a defm that
// has none. Any edit may change the number, so no output may hold such a name.

// OwnName returns the name of r, or "" if the evaluator made up all or part of it.
func OwnName(r *tgparse.Record) string {
	if r.HasMadeUpName() {
		return ""
	}
	return r.Name()
}

// DefName stands for the name of a def, where that of a field is expected.
const DefName = "NAME"

// A GivenName is what a def goes by.
type GivenName struct {
	Text string
	// IsMadeUp says that the text holds the evaluator's number for an anonymous def.
	IsMadeUp bool
	// IsLost says that an error in loading took the name away.
	IsLost bool
}

// NameOf returns what r goes by: the given field or, by default, its Name. If it
// has no Name, that is the def's name.
func NameOf(r *tgparse.Record, field string) GivenName {
	if field == DefName {
		return GivenName{Text: OwnName(r)}
	}
	f, hasField := r.Field(cmp.Or(field, "Name"))
	if !hasField && field == "" {
		return GivenName{Text: OwnName(r)}
	}
	text, _ := f.Value.Text()
	return GivenName{Text: text, IsMadeUp: f.Value.IsMadeUp(), IsLost: hasField && f.Value.Kind() == tgparse.Invalid}
}

// Label is what people call r: its name or, if it has none, its Name. It may be empty.
func Label(r *tgparse.Record) string {
	if name := OwnName(r); name != "" {
		return name
	}
	name := NameOf(r, "Name")
	if name.IsMadeUp {
		return ""
	}
	return name.Text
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

// SpellsMadeUpName reports whether the text of v depends on a name that the evaluator made up.
func SpellsMadeUpName(v tgparse.Value) bool {
	switch v.Kind() {
	case tgparse.String:
		return v.IsMadeUp()
	case tgparse.Def:
		r, _ := v.Record()
		return r.HasMadeUpName()
	case tgparse.List, tgparse.Dag:
		for element := range v.Elems() {
			if SpellsMadeUpName(element) {
				return true
			}
		}
		return SpellsMadeUpName(v.Operator())
	}
	return false
}

var madeUpName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`anonymous_[0-9]+`) })

// Shown returns v for a message.
func Shown(v tgparse.Value) string {
	text := v.String()
	if SpellsMadeUpName(v) {
		text = madeUpName().ReplaceAllString(text, "<unnamed>")
	}
	return diag.Clip(text)
}
