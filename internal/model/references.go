package model

import (
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A recordType is what the records in a column can become: the rows or
// features of a table, the members of an enum, or a struct.
type recordType struct {
	*declaration
	kind  Kind
	class *tgparse.Class // of the records
}

// recordTypes holds all that there are. A table is one only once it has its rows.
type recordTypes struct {
	all     []recordType
	byClass map[*tgparse.Class][]recordType
	byName  map[string][]recordType
}

func indexRecordTypes(declared []*declaration) recordTypes {
	types := recordTypes{byClass: map[*tgparse.Class][]recordType{}, byName: map[string][]recordType{}}
	add := func(d *declaration, kind Kind, class *tgparse.Class) {
		t := recordType{d, kind, class}
		types.all = append(types.all, t)
		types.byClass[class] = append(types.byClass[class], t)
		types.byName[d.Name] = append(types.byName[d.Name], t)
	}
	for _, d := range declared {
		switch {
		case d.class == nil || d.record == nil:
		case d.form.makes == anEnum:
			add(d, MemberRef, d.class)
		case d.form.makes == aStruct:
			add(d, Fields, d.class)
		case d.table != nil && d.table.NamedRows:
			add(d, RowRef, d.class)
			for _, class := range d.table.featureClasses {
				add(d, FeatureRef, class)
			}
		}
	}
	return types
}

// typeReferences decides what the records in a column become, or the names if it holds strings and has a TypeOf.
func (b *builder) typeReferences(c *Column) {
	leaf := c.Type.Leaf()
	typeOf := c.Options.Get("TypeOf")
	holdsNames := typeOf.IsGiven() && leaf.Kind == String && leaf.Declared.Kind() != tgparse.Dag
	if !typeOf.IsGiven() {
		typeOf = c.owner.typeOfField(c.Name)
	}
	c.rules.typeWasChosen = typeOf.IsGiven()
	if leaf.Kind != RecordName && !holdsNames {
		if typeOf.IsGiven() {
			b.Add(c.badOption(typeOf.Span, "TypeOf", "records or names"))
		}
		return
	}
	if typeOf.Text == "string" {
		return
	}
	found := b.nearestTypes(c.owner, leaf.Declared.Classes(), typeOf)
	switch {
	case len(found) == 1 && holdsNames && found[0].kind == Fields:
		b.Add(c.badOption(typeOf.Span, "the TypeOf of a struct", "records"))
		leaf.Kind = Absent
	case len(found) == 1:
		b.setRecordType(leaf, found[0])
	case len(found) > 1:
		b.Add(c.ambiguityError(found))
		leaf.Kind = Absent
	case typeOf.IsGiven():
		b.reportUnknownType(typeOf)
		leaf.Kind = Absent
	}
}

func (c *Column) ambiguityError(found []recordType) diag.Diagnostic {
	d := diag.Errorf(c.Span, diag.AmbiguousType, "column '%s' of '%s' could have more than one type", c.Name, c.owner.Name)
	for _, t := range found {
		d = d.WithNote(t.Span, "%s suits it", t.called())
	}
	return report.WithHint(d, `choose with: def : %s { let TypeOf = "%s"; }`, c.OptionClass(), found[0].Name)
}

// reportUnknownType says why a TypeOf names no recordType.
func (b *builder) reportUnknownType(name Setting) {
	for _, d := range b.named[name.Text] {
		switch {
		case d.form.makes != aTable:
		case !d.form.traits.has(namedRows):
			found := diag.Errorf(name.Span, diag.BadOption,
				"the rows of %s have no constants that a cell could hold", d.called())
			b.Add(report.WithHint(found, "those of a TableOf do"))
			return
		case d.role == checked || d.role == referable:
			found := diag.Errorf(name.Span, diag.BadOption, "this run does not write %s", d.called())
			b.Add(report.WithHint(found, "choose it too with --table, or give it the GoPackage in which it is generated"))
			return
		default:
			return // it has an error of its own
		}
	}
	d := diag.Errorf(name.Span, diag.BadOption, "no table, enum or struct is named '%s'", name.Text)
	near := report.Nearest(name.Text, b.types.all, recordType.String)
	if ofClass := b.types.byClass[b.Records.Class(name.Text)]; len(ofClass) > 0 {
		near = ofClass[0].Name
	}
	b.AddMissing(report.Suggest(d, name.Text, near))
}

// setRecordType makes typ the type of t's values. After an error its kind is Absent.
func (b *builder) setRecordType(typ *Type, t recordType) {
	typ.Kind, typ.Table = t.kind, t.table
	switch t.kind {
	case MemberRef:
		typ.Enum = b.enumOf(t.declaration)
	case Fields:
		typ.Struct = b.structOf(t.declaration)
	}
	if typ.Table == nil && typ.Enum == nil && typ.Struct == nil {
		typ.Kind = Absent
	}
}

// nearestTypes returns the types that suit a column of owner equally well,
// given the classes of its records. If typeOf is given, that is at most one.
func (b *builder) nearestTypes(owner *declaration, classes []*tgparse.Class, typeOf Setting) []recordType {
	isA := func(class string) bool {
		return slices.ContainsFunc(classes, func(c *tgparse.Class) bool { return c.IsA(class) })
	}
	if typeOf.IsGiven() {
		// A table with features is several types: its rows, unless the records are its features.
		named := b.types.byName[typeOf.Text]
		i := slices.IndexFunc(named, func(t recordType) bool { return isA(t.class.Name()) })
		if i >= 0 {
			return named[i : i+1]
		}
		return named[:min(len(named), 1)]
	}
	traits := owner.form.traits
	if traits.has(searchableConventions) && (isA("Instruction") || isA("Intrinsic")) {
		return nil // LLVM has a way of its own for these
	}
	if traits.has(processorConventions) && isA("Processor") && owner.table.allRowsAre(classes) {
		return []recordType{{owner, RowRef, owner.class}}
	}
	for ; len(classes) > 0; classes = parents(classes) {
		var found []recordType
		for _, class := range classes {
			found = append(found, b.types.byClass[class]...)
		}
		own := slices.IndexFunc(found, func(t recordType) bool { return t.declaration == owner })
		if own >= 0 {
			return found[own : own+1]
		}
		if len(found) > 0 {
			return slices.CompactFunc(found, func(s, t recordType) bool { return s.declaration == t.declaration })
		}
	}
	return nil
}

// parents returns the classes that are one step above the given ones.
func parents(classes []*tgparse.Class) []*tgparse.Class {
	var all []*tgparse.Class
	for _, c := range classes {
		above := c.Superclasses()
		for _, p := range above {
			isBetween := func(q *tgparse.Class) bool { return q != p && q.IsA(p.Name()) }
			if !slices.ContainsFunc(above, isBetween) && !slices.Contains(all, p) {
				all = append(all, p)
			}
		}
	}
	return all
}
