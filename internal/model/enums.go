package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// enum returns the enum that d declares, and builds it the first time. It is nil after an error.
func (b *builder) enum(d *declaration) *Enum {
	if d.begun {
		return d.enum
	}
	if d.begun = true; !b.isSound(d) {
		return nil
	}
	defs := b.Records.DerivedFrom(d.class.Name())
	nameField, nameOK := b.enumField(d, "NameField", defs, "a string", tgparse.String)
	valueField, valueOK := b.enumField(d, "ValueField", defs, "a number", tgparse.Int, tgparse.Bits)
	if !nameOK || !valueOK {
		return nil
	}
	e := &Enum{Heading: d.Heading, Base: Type{Kind: Int}, class: d.class, memberOf: map[*tgparse.Record]*Member{}}
	numbered := valueField.Name != ""
	if numbered {
		e.Base = plainType(valueField.Type)
	}
	b.applyUnderlyingType(e, d)
	for _, r := range defs {
		m := b.member(e, r, nameField.Name, valueField.Name)
		e.Members, e.memberOf[r] = append(e.Members, m), m
	}
	// Members without numbers get them from this order.
	slices.SortStableFunc(e.Members, func(x, y *Member) int {
		if numbered {
			return e.ValueOf(x).compare(e.ValueOf(y))
		}
		return cmp.Or(cmp.Compare(x.Name, y.Name), cmp.Compare(x.Record.Name(), y.Record.Name()))
	})
	for i, m := range e.Members {
		if m.Index = i; !numbered {
			m.Value = int64(i)
		}
	}
	if _, why := fitNumber(integer(int64(max(len(defs)-1, 0)), false), &e.Base); why != nil && !numbered {
		_, at := d.setting("UnderlyingType")
		b.Add(diag.Errorf(at, why.code, "enum '%s' has %d members, but %s", e.Name, len(defs), why.reason))
	}
	d.enum, b.model.Enums = e, append(b.model.Enums, e)
	return e
}

// enumField returns the field that a setting of d names, or the zero Field if it names none.
func (b *builder) enumField(d *declaration, setting string, defs []*tgparse.Record, want string, kinds ...tgparse.Kind) (tgparse.Field, bool) {
	if d.kind == legacyEnum {
		setting = "Enum" + setting
	}
	v, at := d.setting(setting)
	if name, _ := v.Text(); name != "" {
		return b.typedField(d, setting, Setting{Text: name, Span: at}, defs, want, kinds...)
	}
	return tgparse.Field{}, true
}

// applyUnderlyingType gives an enum the size of the C++ type that its declaration names.
func (b *builder) applyUnderlyingType(e *Enum, d *declaration) {
	v, at := d.setting("UnderlyingType")
	given, _ := v.Text()
	if given == "" || d.kind == legacyEnum {
		return
	}
	name := strings.Join(strings.Fields(strings.TrimPrefix(given, "std::")), " ")
	for size, word := range map[int]string{8: "char", 16: "short", 32: "int", 64: "long long"} {
		switch exact := "int" + strconv.Itoa(size) + "_t"; {
		case name == exact || name == word || name == "signed "+word:
			e.Base.Kind, e.Base.Bits = Int, size
			return
		case name == "u"+exact || name == "unsigned "+word || name == "unsigned" && word == "int":
			e.Base.Kind, e.Base.Bits = Uint, size
			return
		}
	}
	b.Add(diag.Errorf(at, diag.BadOption, `UnderlyingType is %q, want a C++ integer type of a fixed size, such as "uint8_t"`, given))
}

func (b *builder) member(e *Enum, r *tgparse.Record, nameField, valueField string) *Member {
	m := &Member{Name: td.OwnName(r), Record: r}
	name, named := r.Value(nameField).Text()
	switch m.Name = cmp.Or(name, m.Name); {
	case nameField != "" && !named:
		b.AddMissing(td.ErrorAt(r, diag.MissingValue, "%s has no %s, which enum '%s' needs", td.Called(r), nameField, e.Name))
	case m.Name == "":
		b.Add(report.WithHint(td.ErrorAt(r, diag.NoName, "this member of enum '%s' has no name", e.Name), "name the def, or give the enum a NameField"))
	case !b.isStableName(r, m.Name):
		m.Name = ""
	}
	m.Label = cmp.Or(td.Label(r), m.Name)
	if valueField != "" {
		v, why := b.convert(r.Value(valueField), &e.Base)
		if why == reported {
			why = misfitf("it has none")
		}
		if why != nil {
			b.AddMissing(td.ErrorAt(r, why.code, "enum '%s' cannot hold the %s of %s: %s", e.Name, valueField, td.Called(r), why.reason))
		}
		m.Value = v.Int
	}
	return m
}

// ValueOf returns the number of a member.
func (e *Enum) ValueOf(m *Member) Value { return Value{Kind: e.Base.Kind, Int: m.Value} }
