package model

import (
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A declaration is a table, enum or struct that the input asks for.
type declaration struct {
	Heading
	form   *form
	record *tgparse.Record // nil if a class makes the declaration
	class  *tgparse.Class  // of its rows or members; nil if there is no such class
	file   *diag.File
	role   role

	options Options
	// The other defs that name it.
	optionDefs, columnDefs, lookupDefs, featureSetDefs []*tgparse.Record

	// What was built from it. begun keeps an enum or struct from being built twice.
	begun     bool
	table     *Table
	enum      *Enum
	structure *Struct
	shape     string // see builder.shape
}

// findDeclarations lists every table, enum and struct of the input.
func (b *builder) findDeclarations() {
	b.named = map[string][]*declaration{}
	for _, f := range defForms {
		for _, r := range b.Records.DerivedFrom(f.class) {
			// A file that does not include our class may have its own of that name.
			if _, isOurs := r.Field(f.classField); !isOurs {
				continue
			}
			class := b.Records.Class(td.Text(r, f.classField))
			b.declare(&declaration{Heading: headingOf(r), form: f, record: r, class: class, file: td.FileOf(r)})
		}
	}
	if b.Records.Class("SearchableTable") == nil {
		return
	}
	for c := range b.Records.Classes() {
		if c.IsA("SearchableTable") && len(c.Superclasses()) == 1 {
			b.declareByClass(c)
		}
	}
}

// declareByClass adds the table and the enum of a class that derives from SearchableTable.
func (b *builder) declareByClass(c *tgparse.Class) {
	declare := func(h Heading, f *form) {
		d := &declaration{Heading: h, form: f, class: c, file: c.Span().File}
		b.declare(d)
		b.named[c.Name()] = append(b.named[c.Name()], d)
	}
	declare(Heading{Name: c.Name() + "sList", Span: c.Span(), Doc: c.Doc()}, classTableForm)
	if f, _ := c.Field("EnumNameField"); f.Value.Kind() == tgparse.String {
		declare(Heading{Name: c.Name() + "Values", Span: c.Span()}, classEnumForm)
	}
}

func (b *builder) declare(d *declaration) {
	b.declared = append(b.declared, d)
	b.named[d.Name] = append(b.named[d.Name], d)
}

// readOptionDefs hands each def that names a table to that table, and reads the options of each.
func (b *builder) readOptionDefs() {
	byRecord := make(map[*tgparse.Record]*declaration, len(b.declared))
	for _, d := range b.declared {
		byRecord[d.record] = d
	}
	each := func(class string, list func(*declaration) *[]*tgparse.Record) {
		for _, r := range b.Records.DerivedFrom(class) {
			if d := b.tableOfOption(r, byRecord); d != nil {
				*list(d) = append(*list(d), r)
			}
		}
	}
	each("TableOptions", func(d *declaration) *[]*tgparse.Record { return &d.optionDefs })
	each("TableColumnOptions", func(d *declaration) *[]*tgparse.Record { return &d.columnDefs })
	each("SearchIndex", func(d *declaration) *[]*tgparse.Record { return &d.lookupDefs })
	each("TableLookupOptions", func(d *declaration) *[]*tgparse.Record { return &d.lookupDefs })
	each("TableFeatureSet", func(d *declaration) *[]*tgparse.Record { return &d.featureSetDefs })
	for _, d := range b.declared {
		d.options = b.readOptions(d.optionHolder(OfTable), d.optionDefs)
	}
}

// tableOfOption returns what the field Table of r holds or names, or nil.
func (b *builder) tableOfOption(r *tgparse.Record, byRecord map[*tgparse.Record]*declaration) *declaration {
	table := r.Value("Table")
	switch table.Kind() {
	case tgparse.Def:
		def, _ := table.Record()
		return byRecord[def]
	case tgparse.Unset:
		b.AddMissing(td.ErrorAt(r, diag.BadOption, "this def does not set Table"))
	case tgparse.String:
		name, _ := table.Text()
		isNoTable := func(d *declaration) bool { return d.form.makes != aTable }
		if found := slices.DeleteFunc(slices.Clone(b.named[name]), isNoTable); len(found) > 0 {
			return found[0]
		}
		near := report.Nearest(name, slices.DeleteFunc(slices.Clone(b.declared), isNoTable), (*declaration).String)
		b.AddMissing(report.Suggest(td.ErrorIn(r, "Table", diag.UnknownTable, "no table is named '%s'", name), name, near))
	}
	return nil
}

func headingOf(r *tgparse.Record) Heading { return Heading{r.Name(), r.Span(), r.Doc()} }

func (d *declaration) String() string { return d.Name }

// called returns the words for d in a message.
func (d *declaration) called() string { return fmt.Sprintf("%s '%s'", d.form.makes, d.Name) }

func (d *declaration) goPackage() Setting { return d.options.Get("GoPackage") }

// isTableOfColumns reports whether an option def can hold d's def, and need not give its name.
func (d *declaration) isTableOfColumns() bool { return d.record != nil && d.record.IsA(tableOfColumns) }

// columnAdvice returns advice on leaving a column out.
func (d *declaration) columnAdvice() string { return fmt.Sprintf(d.form.columnAdvice, d.Name) }

// isSound reports whether d has a name and a class. If not, it reports why.
func (b *builder) isSound(d *declaration) bool {
	if d.record == nil {
		return true
	}
	if !b.isNamed(d.record, "this "+string(d.form.makes)) {
		return false
	}
	classField := d.form.classField
	if d.record.Value(classField).Kind() != tgparse.String {
		b.AddMissing(td.ErrorAt(d.record, diag.UnknownClass, "'%s' does not set %s", d.Name, classField))
		return false
	}
	return b.NamedClass(d.settingOf(classField)) != nil
}

// isNamed reports whether r has a name of its own, which outputs need for it.
func (b *builder) isNamed(r *tgparse.Record, what string) bool {
	if r.HasMadeUpName() {
		b.Add(td.ErrorAt(r, diag.UnnamedDef, "%s needs a name", what))
		return false
	}
	return true
}

// refuseBodyFields reports each field that the body of d's def adds, since nothing would read it.
func (b *builder) refuseBodyFields(d *declaration) {
	known := b.Records.Class(d.form.class)
	for _, f := range d.record.Fields() {
		if _, isKnown := known.Field(f.Name); isKnown || f.Owner() != nil {
			continue
		}
		found := diag.Errorf(f.Span(), diag.BadOption,
			"%s takes its fields from class '%s', and cannot add '%s'", d.called(), d.class.Name(), f.Name)
		b.Add(found.WithSuggestion(report.Nearest(f.Name, known.Fields(), fieldName)))
	}
}

func fieldName(f tgparse.Field) string { return f.Name }
