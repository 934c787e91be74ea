package model

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// This file reads LLVM's ways to declare a table: a GenericTable with its
// SearchIndexes, and a class that derives from SearchableTable.

// typeOfPrefix begins the field with which a GenericTable gives a column its type.
const typeOfPrefix = "TypeOf_"

// filteredDefs returns the defs of the table's class that pass its FilterClassField.
func (b *builder) filteredDefs(t *Table) ([]*tgparse.Record, bool) {
	defs := b.Records.DerivedFrom(t.class().Name())
	if t.declaration.record.Value("FilterClassField").Kind() != tgparse.String {
		return defs, true
	}
	filter := t.declaration.settingOf("FilterClassField")
	if _, found := b.namedField(t.class(), filter); !found {
		return nil, true
	}
	values := make([]tgparse.Value, len(defs))
	td.InParallel(len(defs), func(i int) { values[i] = defs[i].Value(filter.Text) })
	var kept []*tgparse.Record
	for i, r := range defs {
		keep, isBit := values[i].Bool()
		if keep {
			kept = append(kept, r)
		}
		if !isBit {
			d := td.ErrorAt(r, diag.BadValue, "the %s of %s is neither true nor false", filter.Text, td.Called(r))
			b.AddMissing(d.WithNote(filter.Span, "table '%s' chooses its rows by that field", t.Name))
		}
	}
	return kept, true
}

// searchableColumns adds a column for each of the table's fields.
func (b *builder) searchableColumns(t *Table) bool {
	d := t.declaration
	names := b.searchableFields(d)
	if len(names) == 0 {
		b.AddMissing(diag.Errorf(d.Span, diag.NoColumns, "table '%s' has no Fields", t.Name))
		return false
	}
	complete := b.addNamedColumns(&t.Layout, d, names)
	for _, c := range t.Columns {
		c.Optional = false // as in LLVM, unless an option says otherwise
	}
	t.RowType = d.rowType()
	t.RowTypeVaries = slices.ContainsFunc(b.withRowType(t.RowType), func(other *declaration) bool {
		return other != d && b.shape(other) != b.shape(d)
	})
	if complete && d.record != nil {
		b.checkTypeOfFields(t)
	}
	return complete
}

// searchableFields returns the fields that a searchable table holds.
func (b *builder) searchableFields(d *declaration) []Setting {
	if d.record != nil {
		return append(b.Settings(d.record, "Fields"), d.options.list("Columns")...)
	}
	var names []Setting
	for _, f := range d.class.Fields() {
		if f.Owner() == nil || f.Owner().Name() != "SearchableTable" {
			names = append(names, Setting{Text: f.Name, Span: d.Span})
		}
	}
	return names
}

// rowType returns what TableGen calls the rows of a searchable table.
func (d *declaration) rowType() string {
	if d.record == nil {
		return d.class.Name()
	}
	return td.Text(d.record, "CppTypeName")
}

// withRowType returns the searchable tables whose rows have that name.
func (b *builder) withRowType(name string) []*declaration {
	if b.byRowType == nil {
		b.byRowType = map[string][]*declaration{}
		for _, d := range b.declared {
			if d.form.traits.has(searchableConventions) {
				b.byRowType[d.rowType()] = append(b.byRowType[d.rowType()], d)
			}
		}
	}
	return b.byRowType[name]
}

// shape returns text that is the same for two searchable tables if their
// columns are. It builds neither, so that choosing tables changes no RowTypeVaries.
func (b *builder) shape(d *declaration) string {
	if d.shape != "" || d.class == nil {
		return d.shape
	}
	var parts []string
	for _, name := range b.searchableFields(d) {
		f, _ := b.findField(d.class, name.Text)
		typ := plainType(f.Type)
		parts = append(parts, name.Text, typ.String())
		for _, t := range b.nearestTypes(d, typ.Leaf().Declared.Classes(), d.typeOfField(name.Text)) {
			parts = append(parts, t.Name)
		}
	}
	for _, r := range d.columnDefs {
		for _, option := range []string{"GoName", "GoType", "TypeOf", "Optional", "Set"} {
			if td.Gives(r, option) {
				parts = append(parts, td.Text(r, "Column"), option, r.Value(option).String())
			}
		}
	}
	d.shape = strings.Join(parts, "\n")
	return d.shape
}

// typeOfField returns what a GenericTable says about a column in LLVM's way, unless that is "code".
func (d *declaration) typeOfField(column string) Setting {
	if d.record == nil || !d.form.traits.has(searchableConventions) {
		return Setting{}
	}
	field := typeOfPrefix + column
	if d.record.Value(field).Kind() == tgparse.Invalid || td.Text(d.record, field) == "code" {
		return Setting{}
	}
	return td.SettingOf(d.record, field)
}

// checkTypeOfFields warns of a TypeOf_ field that just misses a column which has none.
func (b *builder) checkTypeOfFields(t *Table) {
	def := t.declaration.record
	untyped := slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool {
		_, isTyped := def.Field(typeOfPrefix + c.Name)
		return isTyped
	})
	for _, field := range def.FieldNames() {
		name, isType := strings.CutPrefix(field, typeOfPrefix)
		if !isType || t.Column(name) != nil {
			continue
		}
		if near := report.Nearest(name, untyped, func(c *Column) string { return c.Name }); near != "" {
			f, _ := def.Field(field)
			d := report.Warningf(f.Span(), diag.NearColumn, "table '%s' has no column '%s' for this type", t.Name, name)
			b.Add(d.WithSuggestion(typeOfPrefix + near))
		}
	}
}

// addSearchableLookup adds a look-up that works as LLVM's do. It returns the key, or nil after an error.
func (b *builder) addSearchableLookup(t *Table, h Heading, names []Setting, at diag.Span, many bool) []*Column {
	l := &Lookup{Heading: h, Many: many, IgnoreCase: true, AllowsRepeats: true}
	if b.setKey(t, l, names, at) {
		t.Lookups = append(t.Lookups, l)
	}
	return l.Key
}

// searchableFieldLookups adds a look-up for each of the SearchableFields of the table's class.
func (b *builder) searchableFieldLookups(t *Table) {
	fields, _ := t.class().Field("SearchableFields")
	for v := range fields.Value.Elems() {
		name, _ := v.Text()
		h := Heading{Name: "lookup" + t.RowType + "By" + name, Span: t.Span}
		b.addSearchableLookup(t, h, []Setting{{Text: name, Span: t.Span}}, t.Span, false)
	}
}

// primaryLookup adds the look-up for the PrimaryKey of a GenericTable.
func (b *builder) primaryLookup(t *Table) {
	def := t.declaration.record
	if def.Value("PrimaryKey").Kind() != tgparse.List {
		return
	}
	name, at := td.SettingOf(def, "PrimaryKeyName"), td.SetAt(def, "PrimaryKey")
	if name.Text == "" {
		b.AddMissing(diag.Errorf(at, diag.BadKey, "table '%s' has a PrimaryKey but no PrimaryKeyName", t.Name))
		return
	}
	h := Heading{Name: name.Text, Span: name.Span}
	t.PrimaryKey = b.addSearchableLookup(t, h, b.Settings(def, "PrimaryKey"), at, td.Flag(def, "PrimaryKeyReturnRange"))
}

func (b *builder) readSearchIndex(t *Table, r *tgparse.Record) {
	if !b.isNamed(r, "a search index") {
		return
	}
	h, names := headingOf(r), b.Settings(r, "Key")
	if h.Name == td.Text(t.declaration.record, "PrimaryKeyName") { // C++ overloads the two
		h.Name += "By" + strings.Join(td.Texts(names), "")
	}
	b.addSearchableLookup(t, h, names, td.SetAt(r, "Key"), td.Flag(r, "ReturnRange"))
}
