package gen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/tgparse"
)

// A Kind is a family of types that a column can have.
type Kind uint8

// The kinds.
const (
	Absent     Kind = iota // the value of an optional cell that has none
	Bool                   // bit
	Int                    // int
	Uint                   // bits<n>
	String                 // string, code, or the text of a dag
	Expr                   // a string that is a Go expression
	RecordName             // a def that has no constant
	RowRef                 // a processor of the same table
	FeatureRef             // a feature of the same table
	MemberRef              // a member of an enum
	List
)

// A Type is the type of a column.
type Type struct {
	Kind Kind
	Elem *Type // of a List

	goType   string
	declared tgparse.Type
	enum     *Enum
}

// String returns the type as Go spells it.
func (t Type) String() string { return t.goType }

// typeOf returns the Go type for a declared one. In a processor table, t and
// its classes say which records have constants; they are nil elsewhere.
func typeOf(declared tgparse.Type, t *Table, rowClass, featureClass *tgparse.Class) Type {
	typ := Type{Kind: String, goType: "string", declared: declared}
	holds := func(test func(*tgparse.Class) bool) bool { return slices.ContainsFunc(declared.Classes(), test) }
	switch declared.Kind() {
	case tgparse.Bit:
		typ.Kind, typ.goType = Bool, "bool"
	case tgparse.Int:
		typ.Kind, typ.goType = Int, "int"
	case tgparse.Bits:
		typ.Kind, typ.goType = Uint, unsignedType(declared.Width())
	case tgparse.List:
		elem := typeOf(declared.Elem(), t, rowClass, featureClass)
		typ.Kind, typ.goType, typ.Elem = List, "[]"+elem.goType, &elem
	case tgparse.Def:
		typ.Kind = RecordName
		switch {
		case rowClass != nil && holds(func(c *tgparse.Class) bool {
			return c.IsA(rowClass.Name()) || c.IsA("Processor") && rowClass.IsA(c.Name())
		}):
			typ.Kind, typ.goType = RowRef, t.api["Kind"]
		case featureClass != nil && holds(func(c *tgparse.Class) bool { return c.IsA(featureClass.Name()) }):
			typ.Kind, typ.goType = FeatureRef, t.api["Feature"]
		}
	}
	return typ
}

// unsignedType returns the smallest unsigned type of at least width bits, up to 64.
func unsignedType(width int) string {
	for _, size := range []int{8, 16, 32} {
		if width <= size {
			return "uint" + strconv.Itoa(size)
		}
	}
	return "uint64"
}

// A Value is the content of a cell.
type Value struct {
	Kind Kind
	// Int is a Bool as 0 or 1, an Int, the bits of a Uint, or the number of a constant.
	Int int64
	// Text is a String, Expr or RecordName, or the name of what a constant stands for.
	Text string
	List []Value

	constant string
}

// String returns v for people to read, with "?" for an absent value.
func (v Value) String() string {
	switch v.Kind {
	case Absent:
		return "?"
	case Bool:
		return strconv.FormatBool(v.Int != 0)
	case Int:
		return strconv.FormatInt(v.Int, 10)
	case Uint:
		return strconv.FormatUint(uint64(v.Int), 10)
	case String:
		return strconv.Quote(v.Text)
	case List:
		return "[" + joinValues(v.List, Value.String) + "]"
	}
	return v.Text
}

func joinValues(values []Value, spell func(Value) string) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = spell(v)
	}
	return strings.Join(parts, ", ")
}

// Equal reports whether v and w are the same. Constants are compared by name,
// so the two may come from different models.
func (v Value) Equal(w Value) bool {
	numbered := v.Kind == RowRef || v.Kind == FeatureRef || v.Kind == MemberRef
	return v.Kind == w.Kind && (numbered || v.Int == w.Int) && v.Text == w.Text && slices.EqualFunc(v.List, w.List, Value.Equal)
}

// compare orders two numbers of one kind.
func (v Value) compare(w Value) int {
	if v.Kind == Uint {
		return cmp.Compare(uint64(v.Int), uint64(w.Int))
	}
	return cmp.Compare(v.Int, w.Int)
}
