// Package td reads the defs of a .td file for the code that checks tables. It
// gives each value together with the place to blame, and the words to use for it.
package td

import (
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A Reader reads records, and reports those that are not as they should be.
type Reader struct {
	*report.Report
	Records *tgparse.Records
}

// A Setting is the text of an option, and its place. The zero Setting was not given.
type Setting struct {
	Text string
	Span diag.Span
}

// IsGiven reports whether the input has the option.
func (s Setting) IsGiven() bool { return s.Span.IsValid() }

// SettingOf returns r's string field, and where it was set.
func SettingOf(r *tgparse.Record, field string) Setting {
	return Setting{Text(r, field), SetAt(r, field)}
}

// Texts returns the text of each setting.
func Texts(settings []Setting) []string {
	texts := make([]string, len(settings))
	for i, s := range settings {
		texts[i] = s.Text
	}
	return texts
}

// Text returns r's string field, or "" if it has none.
func Text(r *tgparse.Record, field string) string {
	s, _ := r.Value(field).Text()
	return s
}

// Flag returns r's bit field, or false if it has none.
func Flag(r *tgparse.Record, field string) bool {
	set, _ := r.Value(field).Bool()
	return set
}

// Defs returns the defs in r's list field.
func Defs(r *tgparse.Record, field string) []*tgparse.Record {
	var all []*tgparse.Record
	for v := range r.Value(field).Elems() {
		if def, ok := v.Record(); ok {
			all = append(all, def)
		}
	}
	return all
}

// CheckedDefs is Defs for a list in which a ? is a mistake.
func (in Reader) CheckedDefs(r *tgparse.Record, field string) []*tgparse.Record {
	list := r.Value(field)
	all := make([]*tgparse.Record, 0, list.Len())
	for i := range list.Len() {
		element := list.Index(i)
		if def, ok := element.Record(); ok {
			all = append(all, def)
		} else if element.Kind() != tgparse.Invalid {
			in.AddMissing(diag.Errorf(ElementAt(r, field, i), diag.BadValue,
				"the %s of %s holds %s, want a def", field, Called(r), Shown(element)))
		}
	}
	return all
}

// Settings returns the strings in r's list field, in which a ? is a mistake.
func (in Reader) Settings(r *tgparse.Record, field string) []Setting {
	var all []Setting
	list := r.Value(field)
	for i := range list.Len() {
		element, at := list.Index(i), ElementAt(r, field, i)
		if s, ok := element.Text(); ok {
			all = append(all, Setting{s, at})
		} else {
			in.AddMissing(diag.Errorf(at, diag.BadOption, "%s holds %s, want a string", field, Shown(element)))
		}
	}
	return all
}

// NamedClass returns the class that an option names, or reports that there is none.
func (in Reader) NamedClass(name Setting) *tgparse.Class {
	class := in.Records.Class(name.Text)
	if class == nil {
		near := report.Nearest(name.Text, slices.Collect(in.Records.Classes()), (*tgparse.Class).Name)
		d := diag.Errorf(name.Span, diag.UnknownClass, "no class is named '%s'", name.Text)
		in.AddMissing(report.Suggest(d, name.Text, near))
	}
	return class
}
