package gen

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

func (d *declaration) isSearchable() bool { return d.kind == genericTable || d.kind == legacyTable }

// typeName returns what TableGen calls the rows of a searchable table.
func (d *declaration) typeName() string {
	if d.class != nil {
		return d.class.Name()
	}
	return text(d.record, "CppTypeName")
}

// columnNames returns the fields that a searchable table holds.
func (d *declaration) columnNames() []string {
	if d.record != nil {
		return texts(d.record.Value("Fields"))
	}
	var names []string
	for _, f := range d.class.Fields() {
		if f.Owner() == nil || f.Owner().Name() != "SearchableTable" {
			names = append(names, f.Name)
		}
	}
	return names
}

func (b *builder) searchableTable(d *declaration, declared []*declaration) {
	class := b.filterClass(d)
	if class == nil {
		return
	}
	defs := b.filteredDefs(d, class)
	t := &Table{Name: d.name, Span: d.span, Doc: d.doc, recs: b.recs}
	if !b.searchableColumns(t, d, class, defs, declared) {
		return
	}
	b.model.Tables = append(b.model.Tables, t)
	name := "All" + exported(d.name)
	t.goName = b.declare(goName{name: name, what: "iterator", source: name, span: d.span})
	b.nameRowType(t, d)
	b.searchableLookups(t, d)
	b.searchableRows(t, defs)
}

// findField returns the declaration of a field: that in class or, if it has
// none, the widest among its defs.
func findField(class *tgparse.Class, defs []*tgparse.Record, name string) (widest tgparse.Field, found bool) {
	if f, ok := class.Field(name); ok {
		return f, true
	}
	width := func(t tgparse.Type) int {
		switch t.Kind() {
		case tgparse.Bits:
			return t.Width()
		case tgparse.Int:
			return 63
		}
		return 0
	}
	for _, r := range defs {
		if f, ok := r.Field(name); ok && (!found || width(f.Type) > width(widest.Type)) {
			widest, found = f, true
		}
	}
	return widest, found
}

// declaredField is findField for a name that is given at a place, where it reports a failure.
func (b *builder) declaredField(class *tgparse.Class, defs []*tgparse.Record, name string, at diag.Span) (tgparse.Field, bool) {
	f, ok := findField(class, defs, name)
	if !ok {
		near := nearest(name, class.Fields(), func(f tgparse.Field) string { return f.Name })
		d := diag.Errorf(stringAt(at, name), "unknown-field", "class '%s' has no field '%s'", class.Name(), name)
		b.reportMissing(suggest(d, name, near))
	}
	return f, ok
}

// searchableColumns finds the columns of t, and reports whether all are known.
func (b *builder) searchableColumns(t *Table, d *declaration, class *tgparse.Class, defs []*tgparse.Record, declared []*declaration) bool {
	names := d.columnNames()
	_, at := d.setting("Fields")
	if len(names) == 0 {
		b.reportMissing(diag.Errorf(d.span, "no-columns", "table '%s' has no Fields", t.Name))
	}
	complete := len(names) > 0
	for _, name := range names {
		if t.Column(name) != nil {
			b.report(diag.Errorf(at, "duplicate-column", "table '%s' lists the field '%s' twice", t.Name, name))
			continue
		}
		f, ok := b.declaredField(class, defs, name, at)
		c := &Column{Name: name, Field: f}
		if ok {
			c.Doc, c.Type = f.Doc(), typeOf(f.Type, nil, nil, nil)
			ok = b.applyTypeOf(c, d, declared)
		}
		t.addColumn(c)
		complete = complete && ok
	}
	if complete {
		b.applyColumnOptions(t, d)
		b.nameColumns(t, nil)
	}
	return complete
}

// applyTypeOf makes c a column of enum members if the table's TypeOf_ field says so.
func (b *builder) applyTypeOf(c *Column, d *declaration, declared []*declaration) bool {
	v, at := d.setting("TypeOf_" + c.Name)
	name, _ := v.Text()
	if v.Kind() == tgparse.Invalid || name == "code" || d.kind == legacyTable {
		return true
	}
	enums := slices.DeleteFunc(slices.Clone(declared), func(d *declaration) bool { return d.kind != genericEnum })
	i := slices.IndexFunc(enums, func(d *declaration) bool { return d.name == name })
	if i < 0 {
		err := diag.Errorf(at, "bad-option", `TypeOf_%s is %s, want "code" or the name of a GenericEnum`, c.Name, v)
		b.reportMissing(suggest(err, name, nearest(name, enums, func(d *declaration) string { return d.name })))
		return false
	}
	e := b.enum(enums[i])
	if e == nil {
		return false
	}
	if !c.Type.useEnum(e) {
		b.report(diag.Errorf(at, "bad-option", "the field '%s' is %s, so it cannot hold the members of enum '%s'", c.Name, c.Field.Type, name).
			WithNote(c.Field.Span(), "the field is declared here"))
		return false
	}
	return true
}

// useEnum turns a type of records, or of lists of them, into one of e's members.
func (t *Type) useEnum(e *Enum) bool {
	switch {
	case t.Kind == List && t.Elem.useEnum(e):
		t.goType = "[]" + t.Elem.goType
	case t.Kind == RecordName:
		t.Kind, t.goType, t.enum = MemberRef, e.GoName, e
	default:
		return false
	}
	return true
}

// nameRowType names the struct for t's rows. Tables share it if all that
// declare its name agree on its fields, whether they are built or not, so that
// choosing tables renames nothing.
func (b *builder) nameRowType(t *Table, d *declaration) {
	source := d.typeName()
	name := exportedOr("Row", source)
	differs := func(other *declaration) bool { return other != d && b.shape(other) != b.shape(d) }
	if slices.ContainsFunc(b.tablesOfType[source], differs) {
		name = exportedOr("Table", d.name) + name
		source = name
	}
	if first := b.rowTypes[source]; first != nil {
		t.rowType, t.sharesType = first.rowType, true
		return
	}
	b.rowTypes[source] = t
	t.rowType = b.declare(goName{name: name, what: "row type", source: source, span: d.span})
}

// shape returns text that is the same for two tables if their rows are the same struct.
func (b *builder) shape(d *declaration) string {
	if s, ok := b.shapes[d]; ok {
		return s
	}
	class := d.class
	if class == nil {
		class = b.recs.Class(text(d.record, "FilterClass"))
	}
	var parts []string
	for _, name := range d.columnNames() {
		parts = append(parts, name)
		if class != nil {
			f, ok := class.Field(name)
			if !ok {
				f, _ = findField(class, b.recs.DerivedFrom(class.Name()), name)
			}
			parts = append(parts, typeOf(f.Type, nil, nil, nil).goType)
		}
		if d.record != nil && text(d.record, "TypeOf_"+name) != "code" {
			parts[len(parts)-1] += text(d.record, "TypeOf_"+name)
		}
	}
	for _, r := range b.columnRecords[d] {
		parts = append(parts, text(r, "Column"), text(r, "GoName"), text(r, "GoType"))
	}
	b.shapes[d] = strings.Join(parts, "\n")
	return b.shapes[d]
}

// searchableLookups adds t's look-ups.
func (b *builder) searchableLookups(t *Table, d *declaration) {
	add := func(name string, span diag.Span, l *Lookup) {
		if l.ignoreCase = true; l.Key != nil {
			l.GoName = b.declare(goName{name: exportedOr("Lookup", name), what: "look-up", source: name, span: span})
			t.Lookups = append(t.Lookups, l)
		}
	}
	if d.kind == legacyTable {
		fields, at := d.setting("SearchableFields")
		for _, name := range texts(fields) {
			add("lookup"+d.typeName()+"By"+name, at, &Lookup{Key: b.key(t, []string{name}, at)})
		}
		return
	}
	if v, at := d.setting("PrimaryKey"); v.Kind() == tgparse.List {
		t.PrimaryKey = b.key(t, texts(v), at)
		if name := text(d.record, "PrimaryKeyName"); name != "" {
			add(name, setAt(d.record, "PrimaryKeyName"), &Lookup{Key: t.PrimaryKey, Many: flag(d.record, "PrimaryKeyReturnRange")})
		} else {
			b.reportMissing(diag.Errorf(at, "bad-key", "table '%s' has a PrimaryKey but no PrimaryKeyName", t.Name))
		}
	}
	for _, r := range b.indexes[d.record] {
		if !b.isNamed(r, "a search index") {
			continue
		}
		name, key := r.Name(), texts(r.Value("Key"))
		if name == text(d.record, "PrimaryKeyName") { // C++ overloads the two
			name += "By" + strings.Join(key, "")
		}
		add(name, r.Span(), &Lookup{Key: b.key(t, key, setAt(r, "Key")), Many: flag(r, "ReturnRange"), doc: r.Doc()})
	}
}

// key returns the named columns, or nil after an error.
func (b *builder) key(t *Table, names []string, at diag.Span) []*Column {
	if len(names) == 0 {
		b.reportMissing(diag.Errorf(at, "bad-key", "a key needs at least one column"))
	}
	var key []*Column
	for _, name := range names {
		at := stringAt(at, name)
		if c := b.column(t, name, at); c != nil && b.canBeKey(c, c.Type, at) {
			key = append(key, c)
		}
	}
	if len(key) < len(names) {
		return nil
	}
	return key
}
