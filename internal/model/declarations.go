package model

import (
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

type declarationKind uint8

const (
	processorTable declarationKind = iota
	instructionTable
	genericTable
	genericEnum
	tableStruct
	legacyTable
	legacyEnum
)

// declaringClasses has the class of each kind that is declared by a def.
var declaringClasses = [...]string{
	processorTable: "ProcessorTable", instructionTable: "InstructionTable",
	genericTable: "GenericTable", genericEnum: "GenericEnum", tableStruct: "TableStruct",
}

// A declaration is a table, enum or struct that the input asks for.
type declaration struct {
	Heading
	kind   declarationKind
	record *tgparse.Record // nil for the legacy kinds
	class  *tgparse.Class  // of its rows or members; nil if there is no such class

	// The defs that give it options.
	tableOptions  td.Options
	columnRecords []*tgparse.Record
	indexes       []*tgparse.Record
	featureSets   []*tgparse.Record

	// What was built from it. begun keeps an enum or struct from being built twice.
	begun     bool
	table     *Table
	enum      *Enum
	structure *Struct
	shape     string // see builder.shape
}

// declarations lists every table, enum and struct of the input.
func declarations(recs *tgparse.Records) []*declaration {
	var all []*declaration
	for kind, class := range declaringClasses {
		for _, r := range recs.DerivedFrom(class) {
			d := &declaration{Heading: headingOf(r), kind: declarationKind(kind), record: r}
			if _, ours := r.Field(d.classField()); ours { // a file that does not include our class may have its own of that name
				d.class, all = recs.Class(td.Text(r, d.classField())), append(all, d)
			}
		}
	}
	if recs.Class("SearchableTable") == nil {
		return all
	}
	for c := range recs.Classes() {
		if !c.IsA("SearchableTable") || len(c.Superclasses()) != 1 {
			continue
		}
		all = append(all, &declaration{Heading: Heading{c.Name() + "sList", c.Span(), c.Doc()}, kind: legacyTable, class: c})
		if f, _ := c.Field("EnumNameField"); f.Value.Kind() == tgparse.String {
			all = append(all, &declaration{Heading: Heading{Name: c.Name() + "Values", Span: c.Span()}, kind: legacyEnum, class: c})
		}
	}
	return all
}

func headingOf(r *tgparse.Record) Heading { return Heading{r.Name(), r.Span(), r.Doc()} }

func (d *declaration) String() string { return d.Name }

// classField returns the field of the def that names its class.
func (d *declaration) classField() string {
	if d.kind == genericTable || d.kind == genericEnum {
		return "FilterClass"
	}
	return "_RowClass"
}

func (d *declaration) isSearchable() bool { return d.kind == genericTable || d.kind == legacyTable }

// what returns the word for d in a message.
func (d *declaration) what() string {
	switch d.kind {
	case genericEnum, legacyEnum:
		return "enum"
	case tableStruct:
		return "struct"
	}
	return "table"
}

// answersTo reports whether users may call d by name.
func (d *declaration) answersTo(name string) bool {
	return name == d.Name || d.record == nil && name == d.class.Name()
}

func (d *declaration) file() *diag.File {
	if d.record == nil {
		return d.Span.File
	}
	return td.FileOf(d.record)
}

// setting returns a field of the declaration's def or class, and where it was set.
func (d *declaration) setting(name string) (tgparse.Value, diag.Span) {
	if d.record != nil {
		return d.record.Value(name), td.SetAt(d.record, name)
	}
	f, _ := d.class.Field(name)
	return f.Value, d.Span
}

// isSound reports whether d has a name and a class. If not, it reports why.
func (b *builder) isSound(d *declaration) bool {
	if d.record == nil {
		return true
	}
	if !b.isNamed(d.record, "this "+d.what()) {
		return false
	}
	if d.record.Value(d.classField()).Kind() != tgparse.String {
		b.AddMissing(td.ErrorAt(d.record, diag.UnknownClass, "'%s' does not set %s", d.Name, d.classField()))
		return false
	}
	return d.class != nil || b.NamedClass(td.SettingOf(d.record, d.classField())) != nil
}

// isNamed reports whether r has a name of its own, which outputs need for it.
func (b *builder) isNamed(r *tgparse.Record, what string) bool {
	if td.OwnName(r) == "" {
		b.Add(td.ErrorAt(r, diag.UnnamedDef, "%s needs a name", what))
	}
	return td.OwnName(r) != ""
}
