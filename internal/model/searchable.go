package model

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

func (b *builder) searchableTable(d *declaration) {
	if !b.isSound(d) {
		return
	}
	defs := b.filteredDefs(d)
	t := &Table{Heading: d.Heading, Kind: SearchableTable, Noun: "row", RowType: d.rowType(), class: d.class}
	names := b.listOption(d, "Fields")
	if d.kind == legacyTable {
		for _, name := range d.columnNames() {
			names = append(names, Setting{Text: name, Span: d.Span})
		}
	}
	if len(names) == 0 {
		b.AddMissing(diag.Errorf(d.Span, diag.NoColumns, "table '%s' has no Fields", t.Name))
		return
	}
	complete := b.addNamedColumns(&t.Layout, d, defs, names)
	for _, c := range t.Columns {
		c.Optional = false // as in LLVM, unless an option says otherwise
	}
	if b.finishColumns(&t.Layout, d); !complete {
		return
	}
	d.table, b.model.Tables = t, append(b.model.Tables, t)
	t.RowTypeVaries = slices.ContainsFunc(b.declared, func(other *declaration) bool {
		return other != d && other.isSearchable() && other.rowType() == t.RowType && b.shape(other) != b.shape(d)
	})
	if d.record != nil {
		b.checkTypeOfNames(t, d.record)
	}
	b.searchableLookups(t, d)
	t.addRows(defs)
	order := newOrder(t)
	b.fillCells(t, order.noteRecord)
	order.sort()
	for i, row := range t.Rows {
		row.Name, row.Index = row.Label, i
	}
}

// listOption returns the strings in a list of the declaration's def or class.
func (b *builder) listOption(d *declaration, name string) []Setting {
	if d.record != nil {
		return b.Settings(d.record, name)
	}
	var all []Setting
	list, at := d.setting(name)
	for v := range list.Elems() {
		s, _ := v.Text()
		all = append(all, Setting{Text: s, Span: at})
	}
	return all
}

// rowType returns what TableGen calls the rows of a searchable table.
func (d *declaration) rowType() string {
	if d.record == nil {
		return d.class.Name()
	}
	return td.Text(d.record, "CppTypeName")
}

// columnNames returns the fields that a searchable table holds.
func (d *declaration) columnNames() []string {
	var names []string
	if d.record != nil {
		for v := range d.record.Value("Fields").Elems() {
			name, _ := v.Text()
			names = append(names, name)
		}
		return names
	}
	for _, f := range d.class.Fields() {
		if f.Owner() == nil || f.Owner().Name() != "SearchableTable" {
			names = append(names, f.Name)
		}
	}
	return names
}

// filteredDefs returns the defs of the table's class that pass its FilterClassField.
func (b *builder) filteredDefs(d *declaration) []*tgparse.Record {
	defs := b.Records.DerivedFrom(d.class.Name())
	v, at := d.setting("FilterClassField")
	name, ok := v.Text()
	if !ok || d.kind == legacyTable {
		return defs
	}
	if _, _, ok := b.namedField(d.class, defs, Setting{Text: name, Span: at}); !ok {
		return nil
	}
	values := make([]tgparse.Value, len(defs))
	td.InParallel(len(defs), func(i int) { values[i] = defs[i].Value(name) })
	var kept []*tgparse.Record
	for i, r := range defs {
		if keep, ok := values[i].Bool(); keep {
			kept = append(kept, r)
		} else if !ok {
			b.AddMissing(td.ErrorAt(r, diag.BadValue, "the %s of %s is neither true nor false", name, td.Called(r)).
				WithNote(at, "table '%s' chooses its rows by that field", d.Name))
		}
	}
	return kept
}

// shape returns text that is the same for two searchable tables if their
// columns are. It builds neither, so that choosing tables changes no RowTypeVaries.
func (b *builder) shape(d *declaration) string {
	if d.shape != "" || d.class == nil {
		return d.shape
	}
	var parts []string
	for _, name := range d.columnNames() {
		f, ok := d.class.Field(name)
		if !ok {
			f, _, _ = findField(d.class, b.Records.DerivedFrom(d.class.Name()), name)
		}
		typ := plainType(f.Type)
		parts = append(parts, name, typ.String())
		for _, t := range b.nearestTargets(d, typ.Leaf().Declared.Classes(), d.typeOfField(name)) {
			parts = append(parts, t.Name)
		}
	}
	for _, r := range d.columnRecords {
		if given := td.Text(r, "GoName") + " " + td.Text(r, "GoType") + " " + td.Text(r, "TypeOf"); given != "  " || td.Flag(r, "Optional") || td.Flag(r, "Set") {
			parts = append(parts, td.Text(r, "Column"), given, r.Value("Optional").String(), r.Value("Set").String())
		}
	}
	d.shape = strings.Join(parts, "\n")
	return d.shape
}

// typeOfField returns what a GenericTable says about a column in LLVM's way, unless that is "code".
func (d *declaration) typeOfField(column string) Setting {
	if d.kind != genericTable {
		return Setting{}
	}
	if v := d.record.Value("TypeOf_" + column); v.Kind() == tgparse.Invalid || td.Text(d.record, "TypeOf_"+column) == "code" {
		return Setting{}
	}
	return td.SettingOf(d.record, "TypeOf_"+column)
}

// searchableLookups adds t's look-ups.
func (b *builder) searchableLookups(t *Table, d *declaration) {
	add := func(h Heading, key []*Column, many bool) {
		if key != nil {
			t.Lookups = append(t.Lookups, &Lookup{Heading: h, Key: key, Many: many, IgnoreCase: true})
		}
	}
	if d.kind == legacyTable {
		for _, name := range b.listOption(d, "SearchableFields") {
			add(Heading{Name: "lookup" + t.RowType + "By" + name.Text, Span: name.Span}, b.key(t, d, []Setting{name}, name.Span), false)
		}
		return
	}
	primary := td.SettingOf(d.record, "PrimaryKeyName")
	if v, at := d.setting("PrimaryKey"); v.Kind() == tgparse.List {
		t.PrimaryKey = b.key(t, d, b.Settings(d.record, "PrimaryKey"), at)
		if primary.Text != "" {
			add(Heading{Name: primary.Text, Span: primary.Span}, t.PrimaryKey, td.Flag(d.record, "PrimaryKeyReturnRange"))
		} else {
			b.AddMissing(diag.Errorf(at, diag.BadKey, "table '%s' has a PrimaryKey but no PrimaryKeyName", t.Name))
		}
	}
	for _, r := range d.indexes {
		if !b.isNamed(r, "a search index") {
			continue
		}
		h, names := headingOf(r), b.Settings(r, "Key")
		if h.Name == primary.Text { // C++ overloads the two
			h.Name += "By"
			for _, name := range names {
				h.Name += name.Text
			}
		}
		add(h, b.key(t, d, names, td.SetAt(r, "Key")), td.Flag(r, "ReturnRange"))
	}
}

// key returns the named columns, or nil after an error.
func (b *builder) key(t *Table, d *declaration, names []Setting, at diag.Span) []*Column {
	if len(names) == 0 {
		b.AddMissing(diag.Errorf(at, diag.BadKey, "a key needs at least one column"))
	}
	var key []*Column
	for _, name := range names {
		if c := b.column(&t.Layout, d, name); c != nil && b.canBeKey(c, &c.Type, name.Span) {
			key = append(key, c)
		}
	}
	if len(key) < len(names) {
		return nil
	}
	return key
}
