package td

import (
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// Options maps each option that is given to the def that gives it. Several defs
// may each give some of the options of one thing.
type Options map[string]*tgparse.Record

// Gather adds the options that r gives, from among names, and reports each that another def gave.
func (in Reader) Gather(o *Options, r *tgparse.Record, names ...string) {
	for _, name := range names {
		switch first := (*o)[name]; {
		case !Gives(r, name):
		case first != nil:
			in.Add(report.Repeated(SetAt(r, name), SetAt(first, name)))
		case *o == nil:
			*o = Options{name: r}
		default:
			(*o)[name] = r
		}
	}
}

// Gives reports whether r has the option, and as something other than ?, an empty string or a false bit.
func Gives(r *tgparse.Record, option string) bool {
	v := r.Value(option)
	switch v.Kind() {
	case tgparse.Invalid, tgparse.Unset:
		return false
	case tgparse.Bit:
		isSet, _ := v.Bool()
		return isSet
	case tgparse.String:
		text, _ := v.Text()
		return text != ""
	}
	return true
}

// Get returns an option that is a string. Of another, only the place is known.
func (o Options) Get(name string) Setting {
	if o[name] == nil {
		return Setting{}
	}
	return SettingOf(o[name], name)
}

// OneOf returns an option of r that must be one of the choices. It is "" if it is not given, and after an error.
func (in Reader) OneOf(r *tgparse.Record, name string, choices ...string) string {
	if !Gives(r, name) {
		return ""
	}
	got := SettingOf(r, name)
	if got.Text == "" || !in.IsChoice(name, got, choices) {
		return ""
	}
	return got.Text
}

// IsChoice reports whether the named option is one of the choices, and adds an error if it is not.
func (in Reader) IsChoice(name string, got Setting, choices []string) bool {
	if slices.Contains(choices, got.Text) {
		return true
	}
	d := diag.Errorf(got.Span, diag.BadOption, "%s is %q, want %s", name, got.Text, report.Choices(choices))
	in.Add(report.Suggest(d, got.Text, spell.Nearest(got.Text, slices.Values(choices))))
	return false
}
