package model

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// options maps each option that is given to the def that gives it. Several defs
// may each give some of the options of one thing.
type options map[string]*tgparse.Record

// gather adds the options that r gives, from among names. An option is given
// unless it is ?, an empty string or a false bit.
func (b *builder) gather(o *options, r *tgparse.Record, names ...string) {
	for _, name := range names {
		v := r.Value(name)
		switch set, _ := v.Bool(); {
		case v.Kind() == tgparse.Invalid, v.Kind() == tgparse.Unset, v.Kind() == tgparse.Bit && !set:
		case v.Kind() == tgparse.String && text(r, name) == "":
		case (*o)[name] != nil:
			b.Add(Repeated(setAt(r, name), setAt((*o)[name], name)))
		case *o == nil:
			*o = options{name: r}
		default:
			(*o)[name] = r
		}
	}
}

// Repeated returns the error for an option that is given at two places.
func Repeated(second, first diag.Span) diag.Diagnostic {
	return diag.Errorf(second, diag.RepeatedOption, "this option is given twice").WithNote(first, "it is first given here")
}

// get returns an option that is a string. Of another, only the place is known.
func (o options) get(name string) Setting {
	if o[name] == nil {
		return Setting{}
	}
	return settingOf(o[name], name)
}

func settingOf(r *tgparse.Record, field string) Setting {
	return Setting{text(r, field), setAt(r, field)}
}

// readOptions hands each option def to the declaration that it is for.
func (b *builder) readOptions() {
	byRecord := map[*tgparse.Record]*declaration{}
	for _, d := range b.declared {
		byRecord[d.record] = d
	}
	each := func(class string, add func(*declaration, *tgparse.Record)) {
		for _, r := range b.recs.DerivedFrom(class) {
			if table, _ := r.Value("Table").Record(); table != nil && byRecord[table] != nil {
				add(byRecord[table], r)
			} else if r.Value("Table").IsUnset() {
				b.AddMissing(errorAt(r, diag.BadOption, "this def does not set Table"))
			}
		}
	}
	each("SearchIndex", func(d *declaration, r *tgparse.Record) { d.indexes = append(d.indexes, r) })
	each("TableColumn", func(d *declaration, r *tgparse.Record) { d.columnRecords = append(d.columnRecords, r) })
	each("TableFeatureSet", func(d *declaration, r *tgparse.Record) { d.featureSets = append(d.featureSets, r) })
	each("TableOperand", func(d *declaration, r *tgparse.Record) { d.operands = append(d.operands, r) })
	each("TableTrailingWords", func(d *declaration, r *tgparse.Record) { d.trailers = append(d.trailers, r) })
	each("TableOptions", func(d *declaration, r *tgparse.Record) {
		b.gather(&d.tableOptions, r, "Prefix", "ConstantPrefix", "Columns", "NameField", "Noun")
	})
	searchable := slices.DeleteFunc(slices.Clone(b.declared), func(d *declaration) bool { return !d.isSearchable() })
	for _, r := range b.recs.DerivedFrom("SearchableColumn") {
		name := text(r, "Table")
		if i := slices.IndexFunc(searchable, func(d *declaration) bool { return d.answersTo(name) }); i >= 0 {
			searchable[i].columnRecords = append(searchable[i].columnRecords, r)
		} else {
			near := nearest(name, searchable, (*declaration).String)
			b.AddMissing(Suggest(errorIn(r, "Table", diag.UnknownTable, "no searchable table is named '%s'", name), name, near))
		}
	}
	for _, r := range b.recs.DerivedFrom("GoName") {
		if r.Value("From").Kind() != tgparse.Invalid && r.Value("To").Kind() != tgparse.Invalid {
			b.model.Renames = append(b.model.Renames, Rename{settingOf(r, "From"), settingOf(r, "To")})
		}
	}
	var file options
	for _, r := range b.recs.DerivedFrom("TableFile") {
		b.gather(&file, r, "GoBuild")
	}
	b.model.GoBuild = file.get("GoBuild")
}

// oneOf returns an option that must be one of the choices. After an error it is not given.
func (b *builder) oneOf(o options, name string, choices ...string) Setting {
	got := o.get(name)
	if got.Text == "" || slices.Contains(choices, got.Text) {
		return got
	}
	quoted := make([]string, len(choices))
	for i, c := range choices {
		quoted[i] = strconv.Quote(c)
	}
	d := diag.Errorf(got.Span, diag.BadOption, "%s is %q, want %s", name, got.Text, Series(quoted, "or"))
	b.Add(Suggest(d, got.Text, spell.Nearest(got.Text, slices.Values(choices))))
	return Setting{}
}

// refuse reports each of the named options that is given, since d has no use for it.
func (b *builder) refuse(d *declaration, o options, names ...string) {
	for _, name := range names {
		if o[name] != nil {
			b.Add(diag.Errorf(setAt(o[name], name), diag.BadOption, "%s '%s' cannot have the option %s", d.what(), d.Name, name))
			delete(o, name)
		}
	}
}

// noun returns what to call one record of d. By default that comes from the given name.
func (b *builder) noun(d *declaration, name string) string {
	given := d.tableOptions.get("Noun")
	notOfWords := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != ' ' && r != '-' }
	if words := strings.Fields(given.Text); len(words) > 0 && !strings.ContainsFunc(given.Text, notOfWords) {
		return strings.Join(words, " ")
	} else if given.Text != "" {
		b.Add(diag.Errorf(given.Span, diag.BadOption, "Noun is %q, want words of letters and digits", given.Text))
	}
	return words(name)
}

// words spells the name of a class as prose: "GPUFamily" gives "GPU family".
func words(name string) string {
	var spaced []byte
	isUpper := func(i int) bool { return i < len(name) && unicode.IsUpper(rune(name[i])) }
	isLower := func(i int) bool { return i < len(name) && unicode.IsLower(rune(name[i])) }
	for i, c := range []byte(name) {
		switch beginsWord := isUpper(i) && isLower(i+1); {
		case c == '_':
			spaced = append(spaced, ' ')
		case beginsWord:
			spaced = append(spaced, ' ', c+'a'-'A')
		case i > 0 && isUpper(i) && isLower(i-1):
			spaced = append(spaced, ' ', c)
		default:
			spaced = append(spaced, c)
		}
	}
	if all := strings.Fields(string(spaced)); len(all) > 0 {
		return strings.Join(all, " ")
	}
	return "row"
}
