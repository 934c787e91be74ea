package model

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A conversionError says why a type cannot hold a value.
type conversionError struct {
	code   diag.Code
	reason string
	// element counts from 1 to the element of a list that does not fit. It is 0 for the whole value.
	element int
	// outOfRange says that it is a number, which the column's GoType cannot hold.
	outOfRange bool
	// mayFollowFromLoading says that an error of the evaluator's may be the cause.
	mayFollowFromLoading bool
	// unnamed is the type in which a record has no name, if that is the reason.
	unnamed *Type
	// cure, if it is set, adds advice to the diagnostic.
	cure func(diag.Diagnostic) diag.Diagnostic
}

// alreadyReported stands for a value that another error took away.
var alreadyReported = &conversionError{}

func cannotConvert(format string, args ...any) *conversionError {
	return &conversionError{code: diag.BadValue, reason: fmt.Sprintf(format, args...)}
}

// convert returns v as a value of typ. It may run in parallel, unless typ holds a struct or a set.
func (b *builder) convert(v tgparse.Value, typ *Type) (Value, *conversionError) {
	switch {
	case v.Kind() == tgparse.Invalid || typ.Kind == Absent:
		return Value{}, alreadyReported
	case v.Kind() == tgparse.Unset:
		return Value{}, cannotConvert("? is not a value")
	case v.Kind() == tgparse.Unresolved:
		return Value{}, &conversionError{code: diag.BadValue, reason: "it is not a constant", mayFollowFromLoading: true}
	}
	switch typ.Declared.Kind() {
	case tgparse.Bit, tgparse.Int, tgparse.Bits:
		if n, ok := v.Int(); ok {
			return declaredNumber(integer(n, v.Kind() == tgparse.Bits), typ)
		}
		if v.Kind() == tgparse.Bits {
			return Value{}, whyNoNumber(v)
		}
	case tgparse.String:
		if text, ok := v.Text(); ok {
			return b.fromSpelling(v, text, typ)
		}
	case tgparse.Dag:
		if v.Kind() == tgparse.Dag && typ.set != nil {
			return b.convertSet(v, typ)
		}
		if v.Kind() == tgparse.Dag {
			return b.fromSpelling(v, v.String(), typ)
		}
	case tgparse.List:
		if v.Kind() == tgparse.List {
			return b.convertList(v, typ.Elem)
		}
	case tgparse.Def:
		if r, ok := v.Record(); ok {
			return b.fromRecord(r, typ)
		}
	}
	return Value{}, cannotConvert("want %s", typ.Declared)
}

func (b *builder) convertList(v tgparse.Value, elem *Type) (Value, *conversionError) {
	list := make([]Value, v.Len())
	isWhole := true
	for i := range list {
		element, err := b.convert(v.Index(i), elem)
		switch {
		case err == alreadyReported:
			isWhole = false // the structs that follow have mistakes of their own to report
		case err != nil:
			err.element = i + 1
			return Value{}, err
		}
		list[i] = element
	}
	if !isWhole {
		return Value{}, alreadyReported
	}
	return Value{Kind: List, List: list}, nil
}

// fromSpelling is fromText for the text of v.
func (b *builder) fromSpelling(v tgparse.Value, text string, typ *Type) (Value, *conversionError) {
	if td.SpellsMadeUpName(v) {
		return Value{}, &conversionError{code: diag.UnnamedValue, reason: "it spells out a record that has no name"}
	}
	value, err := b.fromText(text, typ)
	value.IsCode = value.Kind == Expr && v.IsCode()
	return value, err
}

// fromText returns text as a string, as the name of a row, as a number, or else as an expression.
func (b *builder) fromText(text string, typ *Type) (Value, *conversionError) {
	switch typ.Kind {
	case Absent:
		return Value{}, alreadyReported
	case String:
		return stringValue(text), nil
	case RowRef, MemberRef:
		return b.fromName(text, typ)
	}
	text = strings.TrimSpace(text)
	if !typ.Kind.IsNumber() {
		return Value{Kind: Expr, Text: text}, nil
	}
	if text == "" {
		return Value{Kind: typ.Kind}, nil
	}
	n, err := typ.parse(text)
	switch {
	case errors.Is(err, ErrNotNumber):
		return Value{Kind: Expr, Text: text}, nil
	case err != nil:
		return Value{}, outOfRange("%v", err)
	}
	return fitNumber(n, typ)
}

func (b *builder) fromRecord(r *tgparse.Record, typ *Type) (Value, *conversionError) {
	switch typ.Kind {
	case RowRef:
		row := typ.Table.byRecord[r]
		if row == nil {
			return Value{}, cannotConvert("%s is not a row of table '%s'", td.Called(r), typ.Table.Name)
		}
		if row.Name == "" && typ.Table.declaration.role == imported {
			return Value{}, cannotConvert("%s has no constant in its package", td.Called(r))
		}
		return row.reference(), nil
	case FeatureRef:
		f := typ.Table.featureOf[r]
		if f == nil || f.Name == "" {
			return Value{}, cannotConvert("%s is not a feature with a name", td.Called(r))
		}
		return Value{Kind: FeatureRef, Index: int32(f.Index), Text: f.Name}, nil
	case MemberRef:
		m := typ.Enum.memberOf[r]
		if m == nil {
			return Value{}, cannotConvert("%s is not a member of enum '%s'", td.Called(r), typ.Enum.Name)
		}
		return m.reference(), nil
	case Fields:
		return b.structValue(typ.Struct, r)
	}
	name := td.Label(r)
	if name == "" {
		const reason = "it holds the names of records, and this one has none"
		return Value{}, &conversionError{code: diag.UnnamedValue, reason: reason, unnamed: typ}
	}
	return Value{Kind: RecordName, Text: name}, nil
}

// fromFeatureText returns the value of typ that v, the string in a feature's Value, spells.
func (b *builder) fromFeatureText(v tgparse.Value, typ *Type) (Value, *conversionError) {
	if typ.Kind == List {
		return Value{}, cannotConvert("a feature cannot set a list")
	}
	text, _ := v.Text()
	switch typ.Declared.Kind() {
	case tgparse.String, tgparse.Dag:
		return b.fromSpelling(v, text, typ)
	case tgparse.Bit, tgparse.Int, tgparse.Bits:
		return parseNumber(text, typ)
	}
	r := b.Records.Def(text)
	switch {
	case typ.Kind == Absent:
		return Value{}, alreadyReported
	case r == nil:
		return Value{}, cannotConvert("no def has that name")
	}
	for _, class := range typ.Declared.Classes() {
		if !r.IsA(class.Name()) {
			return Value{}, cannotConvert("want a def of class '%s'", class.Name())
		}
	}
	return b.fromRecord(r, typ)
}

// reference returns the value that refers to the row.
func (r *Row) reference() Value {
	text := r.Name
	if text == "" {
		text = "#" + strconv.Itoa(r.Index+1)
	}
	return Value{Kind: RowRef, Index: int32(r.Index), Text: text}
}

// reference returns the value that refers to the member.
func (m *Member) reference() Value {
	return Value{Kind: MemberRef, Index: int32(m.Index), Int: m.Value, Text: m.Name}
}
