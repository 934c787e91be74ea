package gen

import (
	"cmp"
	"slices"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// setting returns a field of the declaration's def or class, and where it was set.
func (d *declaration) setting(name string) (tgparse.Value, diag.Span) {
	if d.record != nil {
		return d.record.Value(name), setAt(d.record, name)
	}
	f, _ := d.class.Field(name)
	return f.Value, d.span
}

// filterClass returns the class whose defs d collects, or nil after an error.
func (b *builder) filterClass(d *declaration) *tgparse.Class {
	if d.class != nil {
		return d.class
	}
	if !b.isNamed(d.record, "a table or enum") {
		return nil
	}
	return b.classIn(d.record, "FilterClass")
}

// enum returns the enum that d declares, and builds it the first time. It is nil after an error.
func (b *builder) enum(d *declaration) *Enum {
	if e, ok := b.enums[d.name]; ok {
		return e
	}
	defer func(table string) { b.building = table }(b.building)
	b.enums[d.name], b.building = nil, d.name
	class := b.filterClass(d)
	if class == nil {
		return nil
	}
	defs := b.recs.DerivedFrom(class.Name())
	lead := map[declarationKind]string{legacyEnum: "Enum"}[d.kind]
	nameField, nameOK := b.enumField(d, lead+"NameField", class, defs, "a string", tgparse.String)
	valueField, valueOK := b.enumField(d, lead+"ValueField", class, defs, "a number", tgparse.Int, tgparse.Bits)
	if !nameOK || !valueOK {
		return nil
	}
	e := &Enum{Name: d.name, Span: d.span, Doc: d.doc, class: class, base: Type{Kind: Int, goType: "int"}, memberOf: map[*tgparse.Record]*Member{}}
	e.GoName = b.declare(goName{name: exportedOr("Enum", d.name), what: "enum", source: d.name, span: d.span})
	e.iterator = b.declare(goName{name: "All" + e.GoName, what: "iterator", source: "All" + e.GoName, span: d.span})
	if valueField.Name != "" {
		e.base = typeOf(valueField.Type, nil, nil, nil)
	}
	for _, r := range defs {
		m := b.member(e, r, nameField.Name, valueField.Name)
		e.Members, e.memberOf[r] = append(e.Members, m), m
	}
	// Members without numbers get them from this order. Where numbers repeat, the first def's name stands for all.
	slices.SortStableFunc(e.Members, func(x, y *Member) int {
		if valueField.Name == "" {
			return cmp.Or(cmp.Compare(x.Name, y.Name), cmp.Compare(x.Record.Name(), y.Record.Name()))
		}
		return Value{Kind: e.base.Kind, Int: x.Value}.compare(Value{Int: y.Value})
	})
	for i, m := range e.Members {
		if valueField.Name == "" {
			m.Value = int64(i)
		}
		m.GoName = b.declare(goName{name: beginWith(e.GoName, exported(m.Name)), what: "member", source: label(m.Record), span: m.Record.Span()})
	}
	b.enums[d.name], b.model.Enums = e, append(b.model.Enums, e)
	return e
}

// enumField returns the field that a setting of d names, or the zero Field if it names none.
func (b *builder) enumField(d *declaration, setting string, class *tgparse.Class, defs []*tgparse.Record, want string, kinds ...tgparse.Kind) (tgparse.Field, bool) {
	v, at := d.setting(setting)
	name, _ := v.Text()
	if name == "" {
		return tgparse.Field{}, true
	}
	f, ok := b.declaredField(class, defs, name, at)
	if ok && !slices.Contains(kinds, f.Type.Kind()) {
		b.report(diag.Errorf(at, "bad-option", "%s names '%s', which is %s and not %s", setting, name, f.Type, want).
			WithNote(f.Span(), "the field is declared here"))
		return f, false
	}
	return f, ok
}

func (b *builder) member(e *Enum, r *tgparse.Record, nameField, valueField string) *Member {
	m := &Member{Name: r.Name(), Record: r}
	if nameField != "" {
		var ok bool
		if m.Name, ok = r.Value(nameField).Text(); !ok {
			b.reportMissing(errorAt(r, "missing-value", "'%s' has no %s, which enum '%s' needs", label(r), nameField, e.Name))
		}
	}
	if m.Name == "" {
		m.Name = r.Name()
	}
	if valueField != "" {
		v, err := (*Table)(nil).convert(r.Value(valueField), &e.base)
		if err != nil {
			b.reportMissing(errorAt(r, "bad-value", "enum '%s' cannot hold the %s of '%s': %v", e.Name, valueField, label(r), err))
		}
		m.Value = v.Int
	}
	return m
}
