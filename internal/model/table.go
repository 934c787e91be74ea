package model

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// beginTable gives the table of d all that a cell can refer to: its rows, their
// names, and its features. After an error d is left without a table.
func (b *builder) beginTable(d *declaration) {
	if !b.isSound(d) {
		return
	}
	t := b.newTable(d)
	defs, ok := d.form.rows(b, t)
	if !ok {
		return
	}
	t.addRows(defs)
	if t.NamedRows && !b.nameRows(t) {
		return
	}
	if t.has(processorConventions) {
		if !b.readFeatures(t) {
			return
		}
		b.readAliases(t)
	}
	d.table = t
}

func (b *builder) newTable(d *declaration) *Table {
	t := &Table{
		Heading:        d.Heading,
		Kind:           d.form.kind,
		Noun:           b.noun(d),
		Options:        d.options,
		InRoot:         d.file == b.root,
		NamedRows:      d.form.traits.has(namedRows),
		Naming:         d.form.naming,
		NameField:      d.options.Get("NameField").Text,
		Prefix:         d.options.Get("Prefix"),
		ConstantPrefix: d.options.Get("ConstantPrefix"),
		GoPackage:      d.goPackage(),
		HasAliases:     d.form.traits.has(processorConventions),
		declaration:    d,
	}
	if t.NamedRows && t.Naming == (Naming{}) {
		t.Naming = Naming{Type: d.class.Name(), Doc: d.class.Doc()}
	}
	return t
}

// completeTable gives the table of d its columns, cells and look-ups, and checks them.
func (b *builder) completeTable(d *declaration) {
	t := d.table
	if t == nil {
		return
	}
	b.readFeatureSets(t)
	complete := d.form.columns(b, t)
	b.finishColumns(&t.Layout, d)
	if !complete {
		return
	}
	b.built.Tables = append(b.built.Tables, t)
	for _, o := range t.Options {
		if o.table != nil {
			o.table(b, t, o)
		}
	}
	// A key adds rules to its columns, so look-ups come before cells.
	b.readLookups(t)
	b.readSetters(t)
	if t.NamedRows {
		b.readDefaults(t)
		b.fillCells(t, nil)
		b.numberRows(t)
	} else {
		b.fillAndSort(t)
	}
	b.checkKeys(t)
	if t.has(processorConventions) {
		b.checkBodyColumns(t)
		b.checkVersions(t)
		b.checkGenerics(t)
	}
}

func (t *Table) has(wanted traits) bool { return t.declaration.form.traits.has(wanted) }

// class returns that of the rows.
func (t *Table) class() *tgparse.Class { return t.declaration.class }

// noun returns what to call one record of d.
func (b *builder) noun(d *declaration) string {
	given := d.options.Get("Noun")
	if !given.IsGiven() {
		return cmp.Or(d.form.noun, words(d.class.Name()))
	}
	isOdd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != ' ' && r != '-' }
	noun := strings.Join(strings.Fields(given.Text), " ")
	if noun == "" || strings.ContainsFunc(given.Text, isOdd) {
		b.Add(diag.Errorf(given.Span, diag.BadOption, "Noun is %q, want words of letters and digits", given.Text))
		return "row"
	}
	return noun
}

// words spells the name of a class as prose: "GPUFamily" gives "GPU family".
func words(name string) string {
	var spaced []byte
	isUpper := func(i int) bool { return i < len(name) && unicode.IsUpper(rune(name[i])) }
	isLower := func(i int) bool { return i < len(name) && unicode.IsLower(rune(name[i])) }
	for i, c := range []byte(name) {
		switch {
		case c == '_':
			spaced = append(spaced, ' ')
		case isUpper(i) && isLower(i+1): // a word begins
			spaced = append(spaced, ' ', c+'a'-'A')
		case i > 0 && isUpper(i) && isLower(i-1): // an abbreviation begins
			spaced = append(spaced, ' ', c)
		default:
			spaced = append(spaced, c)
		}
	}
	return cmp.Or(strings.Join(strings.Fields(string(spaced)), " "), "row")
}
