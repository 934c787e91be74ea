package model

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// readOptions hands each option def to the declaration that it is for.
func (b *builder) readOptions() {
	byRecord := map[*tgparse.Record]*declaration{}
	for _, d := range b.declared {
		byRecord[d.record] = d
	}
	each := func(class string, add func(*declaration, *tgparse.Record)) {
		for _, r := range b.Records.DerivedFrom(class) {
			if table, _ := r.Value("Table").Record(); table != nil && byRecord[table] != nil {
				add(byRecord[table], r)
			} else if r.Value("Table").IsUnset() {
				b.AddMissing(td.ErrorAt(r, diag.BadOption, "this def does not set Table"))
			}
		}
	}
	each("SearchIndex", func(d *declaration, r *tgparse.Record) { d.indexes = append(d.indexes, r) })
	each("TableColumn", func(d *declaration, r *tgparse.Record) { d.columnRecords = append(d.columnRecords, r) })
	each("TableFeatureSet", func(d *declaration, r *tgparse.Record) { d.featureSets = append(d.featureSets, r) })
	each("TableOptions", func(d *declaration, r *tgparse.Record) {
		b.Gather(&d.tableOptions, r, "Prefix", "ConstantPrefix", "Columns", "NameField", "Noun")
	})
	searchable := slices.DeleteFunc(slices.Clone(b.declared), func(d *declaration) bool { return !d.isSearchable() })
	for _, r := range b.Records.DerivedFrom("SearchableColumn") {
		name := td.Text(r, "Table")
		if i := slices.IndexFunc(searchable, func(d *declaration) bool { return d.answersTo(name) }); i >= 0 {
			searchable[i].columnRecords = append(searchable[i].columnRecords, r)
		} else {
			near := report.Nearest(name, searchable, (*declaration).String)
			b.AddMissing(report.Suggest(td.ErrorIn(r, "Table", diag.UnknownTable, "no searchable table is named '%s'", name), name, near))
		}
	}
	for _, r := range b.Records.DerivedFrom("GoName") {
		if r.Value("From").Kind() != tgparse.Invalid && r.Value("To").Kind() != tgparse.Invalid {
			b.model.Renames = append(b.model.Renames, Rename{td.SettingOf(r, "From"), td.SettingOf(r, "To")})
		}
	}
	var file td.Options
	for _, r := range b.Records.DerivedFrom("TableFile") {
		b.Gather(&file, r, "GoBuild")
	}
	b.model.GoBuild = file.Get("GoBuild")
}

// refuse reports each of the named options that is given, since d has no use for it.
func (b *builder) refuse(d *declaration, o td.Options, names ...string) {
	for _, name := range names {
		if o[name] != nil {
			b.Add(diag.Errorf(td.SetAt(o[name], name), diag.BadOption, "%s '%s' cannot have the option %s", d.what(), d.Name, name))
			delete(o, name)
		}
	}
}

// noun returns what to call one record of d. By default that comes from the given name.
func (b *builder) noun(d *declaration, name string) string {
	given := d.tableOptions.Get("Noun")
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
