package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// enumOf returns the enum that d declares, and builds it the first time. It is nil after an error.
func (b *builder) enumOf(d *declaration) *Enum {
	if d.begun {
		return d.enum
	}
	d.begun = true
	if !b.isSound(d) {
		return nil
	}
	nameField, hasNames := b.enumField(d, "NameField", "a string", tgparse.String)
	valueField, hasValues := b.enumField(d, "ValueField", "a number", tgparse.Int, tgparse.Bits)
	if !hasNames || !hasValues {
		return nil
	}
	e := &Enum{
		Heading: d.Heading, Base: Type{Kind: Int}, ValueField: valueField.Name,
		class: d.class, memberOf: map[*tgparse.Record]*Member{}, byName: map[string]*Member{},
	}
	if e.ValueField != "" {
		e.Base = plainType(valueField.Type)
	}
	b.applyUnderlyingType(e, d)
	for _, r := range b.Records.DerivedFrom(d.class.Name()) {
		m := &Member{Name: b.memberName(e, r, nameField.Name), Value: b.memberValue(e, r), Record: r}
		m.Label = cmp.Or(td.Label(r), m.Name)
		e.Members = append(e.Members, m)
		e.memberOf[r] = m
	}
	b.orderMembers(e, d)
	d.enum = e
	b.built.Enums = append(b.built.Enums, e)
	return e
}

// orderMembers sorts them by value. Those without values are sorted by name, and then counted from 0.
func (b *builder) orderMembers(e *Enum, d *declaration) {
	isNumbered := e.ValueField != ""
	slices.SortStableFunc(e.Members, func(x, y *Member) int {
		if isNumbered {
			return e.ValueOf(x).Compare(e.ValueOf(y))
		}
		return cmp.Or(cmp.Compare(x.Name, y.Name), cmp.Compare(x.Label, y.Label))
	})
	for i, m := range e.Members {
		m.Index = i
		if !isNumbered {
			m.Value = int64(i)
		}
		if e.byName[m.Name] == nil && m.Name != "" {
			e.byName[m.Name] = m
		}
	}
	if isNumbered || len(e.Members) == 0 {
		return
	}
	if _, err := fitNumber(integer(int64(len(e.Members)-1), false), &e.Base); err != nil {
		at := d.settingOf("UnderlyingType").Span
		b.Add(diag.Errorf(at, err.code, "enum '%s' has %d members, but %s", e.Name, len(e.Members), err.reason))
	}
}

// enumField returns the field that a setting of d names, or the zero Field if it names none.
func (b *builder) enumField(d *declaration, setting, want string, kinds ...tgparse.Kind) (tgparse.Field, bool) {
	if d.record == nil {
		setting = "Enum" + setting
	}
	name := d.settingOf(setting)
	if name.Text == "" {
		return tgparse.Field{}, true
	}
	return b.typedField(d.class, setting, name, want, kinds...)
}

// cppIntegers has the C++ types of a fixed size, each as its signed and its unsigned spellings.
var cppIntegers = []struct {
	bits             int
	signed, unsigned []string
}{
	{8, []string{"int8_t", "char", "signed char"}, []string{"uint8_t", "unsigned char"}},
	{16, []string{"int16_t", "short", "signed short"}, []string{"uint16_t", "unsigned short"}},
	{32, []string{"int32_t", "int", "signed int"}, []string{"uint32_t", "unsigned int", "unsigned"}},
	{64, []string{"int64_t", "long long", "signed long long"}, []string{"uint64_t", "unsigned long long"}},
}

// applyUnderlyingType gives an enum the size of the C++ type that its def names.
func (b *builder) applyUnderlyingType(e *Enum, d *declaration) {
	given := d.settingOf("UnderlyingType")
	if given.Text == "" || d.record == nil {
		return
	}
	name := strings.Join(strings.Fields(strings.TrimPrefix(given.Text, "std::")), " ")
	for _, t := range cppIntegers {
		switch {
		case slices.Contains(t.signed, name):
			e.Base.Kind, e.Base.Bits = Int, t.bits
			return
		case slices.Contains(t.unsigned, name):
			e.Base.Kind, e.Base.Bits = Uint, t.bits
			return
		}
	}
	b.Add(diag.Errorf(given.Span, diag.BadOption,
		`UnderlyingType is %q, want a C++ integer type of a fixed size, such as "uint8_t"`, given.Text))
}

// memberName returns the name of the member that r gives, or "" after an error.
func (b *builder) memberName(e *Enum, r *tgparse.Record, nameField string) string {
	name := td.NameOf(r, cmp.Or(nameField, DefName))
	switch {
	case name.Text != "":
		if b.isStable(r, name) {
			return name.Text
		}
	case nameField == "":
		d := td.ErrorAt(r, diag.NoName, "this member of enum '%s' has no name", e.Name)
		b.Add(report.WithHint(d, "name the def, or give the enum a NameField"))
	case r.Value(nameField).Kind() == tgparse.String:
		d := td.ErrorIn(r, nameField, diag.NoName, "the %s of %s is empty, but enum '%s' names its members by it",
			nameField, td.Called(r), e.Name)
		b.Add(td.WithOrigin(d, r, td.Called(r)))
	default:
		b.AddMissing(td.ErrorAt(r, diag.MissingValue, "%s has no %s, which enum '%s' needs", td.Called(r), nameField, e.Name))
	}
	return ""
}

// memberValue returns the number that r declares, or 0 if the enum has no ValueField.
func (b *builder) memberValue(e *Enum, r *tgparse.Record) int64 {
	if e.ValueField == "" {
		return 0
	}
	v, err := b.convert(r.Value(e.ValueField), &e.Base)
	if err == alreadyReported {
		err = cannotConvert("it has none")
	}
	if err != nil {
		b.AddMissing(td.ErrorAt(r, err.code,
			"enum '%s' cannot hold the %s of %s: %s", e.Name, e.ValueField, td.Called(r), err.reason))
	}
	return v.Int
}

// ValueOf returns the number of a member.
func (e *Enum) ValueOf(m *Member) Value { return Value{Kind: e.Base.Kind, Int: m.Value} }
