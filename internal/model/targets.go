package model

import (
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A target is what the records in a column can be: the rows or features of a
// table, the members of an enum, or a struct.
type target struct {
	*declaration
	as    Kind
	class *tgparse.Class
}

// targets lists all that there are. Only a table that is being built can be one.
func (b *builder) targets() []target {
	var all []target
	for _, d := range b.declared {
		switch {
		case d.class == nil:
		case d.kind == genericEnum:
			all = append(all, target{d, MemberRef, d.class})
		case d.kind == tableStruct:
			all = append(all, target{d, Fields, d.class})
		case d.table != nil && !d.isSearchable():
			all = append(all, target{d, RowRef, d.class})
			for _, class := range d.table.featureClasses {
				all = append(all, target{d, FeatureRef, class})
			}
		}
	}
	return all
}

// typeRecords decides what the records in a column become.
func (b *builder) typeRecords(c *Column, typeOf Setting) {
	leaf := c.Type.Leaf()
	if typeOf.Text == "" {
		typeOf = c.owner.typeOfField(c.Name)
	}
	c.rules.typeWasChosen = typeOf.Span.IsValid()
	if leaf.Kind != RecordName {
		if c.rules.typeWasChosen {
			b.Add(c.badOption(typeOf.Span, "TypeOf", "records"))
		}
		return
	}
	if typeOf.Text == "string" {
		return
	}
	found := b.nearestTargets(c.owner, leaf.Declared.Classes(), typeOf)
	switch {
	case len(found) == 1:
		b.aim(leaf, found[0])
	case len(found) > 1:
		d := diag.Errorf(c.Span, diag.AmbiguousType, "column '%s' of '%s' could have more than one type", c.Name, c.owner.Name)
		for _, t := range found {
			d = d.WithNote(t.Span, "%s '%s' suits it", t.what(), t.Name)
		}
		b.Add(report.WithHint(d, `choose with: def : %s { let TypeOf = "%s"; }`, c.OptionClass(), found[0].Name))
		leaf.Kind = Absent
	case c.rules.typeWasChosen:
		d := diag.Errorf(typeOf.Span, diag.BadOption, "no enum, struct or chosen table is named '%s'", typeOf.Text)
		b.AddMissing(report.Suggest(d, typeOf.Text, report.Nearest(typeOf.Text, b.targets(), target.String)))
		leaf.Kind = Absent
	}
}

// aim makes typ the type of t's values. After an error its kind is Absent.
func (b *builder) aim(typ *Type, t target) {
	typ.Kind, typ.Table = t.as, t.table
	switch t.as {
	case MemberRef:
		typ.Enum = b.enum(t.declaration)
	case Fields:
		typ.Struct = b.structOf(t.declaration)
	}
	if typ.Table == nil && typ.Enum == nil && typ.Struct == nil {
		typ.Kind = Absent
	}
}

// nearestTargets returns the targets that suit a column of owner equally well.
// If typeOf is given, that is at most one.
func (b *builder) nearestTargets(owner *declaration, classes []*tgparse.Class, typeOf Setting) []target {
	isA := func(class string) bool {
		return slices.ContainsFunc(classes, func(c *tgparse.Class) bool { return c.IsA(class) })
	}
	all := b.targets()
	if typeOf.Span.IsValid() {
		all = slices.DeleteFunc(all, func(t target) bool { return t.Name != typeOf.Text })
		if i := slices.IndexFunc(all, func(t target) bool { return isA(t.class.Name()) }); i >= 0 {
			return all[i : i+1]
		}
		return all[:min(len(all), 1)]
	}
	if owner.isSearchable() && (isA("Instruction") || isA("Intrinsic")) {
		return nil // LLVM has a way of its own for these
	}
	if owner.kind == processorTable && isA("Processor") && owner.table.allRowsAre(classes) {
		return []target{{owner, RowRef, owner.class}}
	}
	all = slices.DeleteFunc(all, func(t target) bool { return !isA(t.class.Name()) })
	for ; len(all) > 0 && len(classes) > 0; classes = parents(classes) {
		found := slices.DeleteFunc(slices.Clone(all), func(t target) bool { return !slices.Contains(classes, t.class) })
		if i := slices.IndexFunc(found, func(t target) bool { return t.declaration == owner }); i >= 0 {
			return found[i : i+1]
		}
		if found = slices.CompactFunc(found, func(s, t target) bool { return s.declaration == t.declaration }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// allRowsAre reports whether every row that t has derives from the classes.
func (t *Table) allRowsAre(classes []*tgparse.Class) bool {
	for _, c := range classes {
		isNot := func(row *Row) bool { return !row.Record.IsA(c.Name()) }
		if !t.class.IsA(c.Name()) && (c.IsA(t.class.Name()) || t.class.IsA("Processor") || slices.ContainsFunc(t.Rows, isNot)) {
			return false
		}
	}
	return true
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
