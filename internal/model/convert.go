package model

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A misfit says why a type cannot hold a value.
type misfit struct {
	code   diag.Code
	reason string
	// element counts from 1 to the element of a list that does not fit. It is 0 for the whole value.
	element int
	// outOfRange says that it is a number, which the column's GoType cannot hold.
	outOfRange bool
	// unresolved says that the evaluator left the value open, perhaps after an error of its own.
	unresolved bool
	// unnamed is the type in which a record has no name, if that is the reason.
	unnamed *Type
}

// reported stands for a value that an earlier error took away.
var reported = &misfit{}

func misfitf(format string, args ...any) *misfit {
	return &misfit{code: diag.BadValue, reason: fmt.Sprintf(format, args...)}
}

// convert returns v as a value of typ. It may run in parallel, unless typ holds a struct or a set.
func (b *builder) convert(v tgparse.Value, typ *Type) (Value, *misfit) {
	switch {
	case v.Kind() == tgparse.Invalid || typ.Kind == Absent:
		return Value{}, reported
	case v.Kind() == tgparse.Unset:
		return Value{}, misfitf("? is not a value")
	case v.Kind() == tgparse.Unresolved:
		return Value{}, &misfit{code: diag.BadValue, reason: "it is not a constant", unresolved: true}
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
		if s, ok := v.Text(); ok {
			return b.fromText(s, typ)
		}
	case tgparse.Dag:
		if v.Kind() == tgparse.Dag && typ.set != nil {
			return b.convertSet(v, typ)
		}
		if v.Kind() == tgparse.Dag {
			return b.fromText(v.String(), typ)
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
	return Value{}, misfitf("want %s", typ.Declared)
}

func (b *builder) convertList(v tgparse.Value, elem *Type) (Value, *misfit) {
	list := make([]Value, v.Len())
	var first *misfit
	for i := range list {
		var why *misfit
		if list[i], why = b.convert(v.Index(i), elem); why == reported {
			first = reported // the structs that follow have mistakes of their own to report
		} else if why != nil {
			why.element = i + 1
			return Value{}, why
		}
	}
	if first != nil {
		return Value{}, first
	}
	return Value{Kind: List, List: list}, nil
}

func (b *builder) fromText(s string, typ *Type) (Value, *misfit) {
	for _, name, rest := td.CutMadeUpName(s); name != ""; _, name, rest = td.CutMadeUpName(rest) {
		if b.isMadeUp(name) {
			return Value{}, &misfit{code: diag.UnnamedValue, reason: "it spells out a record that has no name"}
		}
	}
	if typ.Kind == String {
		return Value{Kind: String, Text: s}, nil
	}
	s = strings.TrimSpace(s)
	if typ.Kind.IsNumber() {
		if s == "" {
			return Value{Kind: typ.Kind}, nil
		}
		if n, ok := typ.parse(s); ok {
			return fitNumber(n, typ)
		}
	}
	return Value{Kind: Expr, Text: s}, nil
}

func (b *builder) fromRecord(r *tgparse.Record, typ *Type) (Value, *misfit) {
	switch typ.Kind {
	case RowRef:
		if row := typ.Table.byRecord[r]; row != nil {
			return Value{Kind: RowRef, Index: int32(row.Index), Text: row.reference()}, nil
		}
		return Value{}, misfitf("%s is not a row of table '%s'", td.Called(r), typ.Table.Name)
	case FeatureRef:
		if f := typ.Table.featureOf[r]; f != nil && f.Name != "" {
			return Value{Kind: FeatureRef, Index: int32(f.Index), Text: f.Name}, nil
		}
		return Value{}, misfitf("%s is not a feature with a name", td.Called(r))
	case MemberRef:
		if m := typ.Enum.memberOf[r]; m != nil {
			return Value{Kind: MemberRef, Index: int32(m.Index), Int: m.Value, Text: m.Name}, nil
		}
		return Value{}, misfitf("%s is not a member of enum '%s'", td.Called(r), typ.Enum.Name)
	case Fields:
		return b.structValue(typ.Struct, r)
	}
	if name := td.Label(r); name != "" {
		return Value{Kind: RecordName, Text: name}, nil
	}
	return Value{}, &misfit{code: diag.UnnamedValue, reason: "it holds the names of records, and this one has none", unnamed: typ}
}

// parse returns the value of typ that a feature's Value spells.
func (b *builder) parse(s string, typ *Type) (Value, *misfit) {
	if typ.Kind == List {
		return Value{}, misfitf("a feature cannot set a list")
	}
	switch typ.Declared.Kind() {
	case tgparse.String, tgparse.Dag:
		return b.fromText(s, typ)
	case tgparse.Bit, tgparse.Int, tgparse.Bits:
		return parseNumber(s, typ)
	}
	r := b.Records.Def(s)
	switch {
	case typ.Kind == Absent:
		return Value{}, reported
	case r == nil:
		return Value{}, misfitf("no def has that name")
	}
	for _, class := range typ.Declared.Classes() {
		if !r.IsA(class.Name()) {
			return Value{}, misfitf("want a def of class '%s'", class.Name())
		}
	}
	return b.fromRecord(r, typ)
}

// reference returns the text of a value that refers to the row.
func (r *Row) reference() string {
	if r.Name == "" {
		return "#" + strconv.Itoa(r.Index+1)
	}
	return r.Name
}
