package model

import (
	"cmp"
	"math"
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
	Int                    // int, or another signed number
	Uint                   // bits<n>, or another unsigned number
	Float                  // a number that was given such a type
	String                 // string, code, or the text of a dag
	Expr                   // text that is an expression in the language of the output
	RecordName             // the name of a def
	RowRef                 // a row that goes by name
	FeatureRef             // a feature of a ProcessorTable
	MemberRef              // a member of an enum
	Fields                 // the fields of a record, as a Struct
	List
)

// IsNumber reports whether k is Int, Uint or Float.
func (k Kind) IsNumber() bool { return k == Int || k == Uint || k == Float }

// A Type is the type of a column.
type Type struct {
	Kind Kind
	// Bits is the size of a number: 8, 16, 32 or 64, or 0 for the machine's own.
	Bits int
	// Named is the column's GoType, on the type of its innermost values.
	Named    string
	Elem     *Type   // of a List
	Table    *Table  // of a RowRef or FeatureRef
	Enum     *Enum   // of a MemberRef
	Struct   *Struct // of Fields
	Declared tgparse.Type

	parse func(text string) (Value, error) // of a Named number
	set   *setExpander                     // of a List that is declared as a dag
}

// Leaf returns the type of the innermost values: t, unless it is a List.
func (t *Type) Leaf() *Type {
	for t.Kind == List {
		t = t.Elem
	}
	return t
}

var plainTypeNames = map[Kind]string{
	Bool: "bool", Int: "int", Uint: "uint", Float: "float", String: "string", RecordName: "string",
}

// String returns the type for people to read, as in "list<uint8>".
func (t Type) String() string {
	switch {
	case t.Named != "":
		return t.Named
	case t.Kind == List:
		return "list<" + t.Elem.String() + ">"
	case t.Kind == RowRef:
		return "row of " + t.Table.Name
	case t.Kind == FeatureRef:
		return "feature of " + t.Table.Name
	case t.Kind == MemberRef:
		return t.Enum.Name
	case t.Kind == Fields:
		return t.Struct.Name
	}
	name := plainTypeNames[t.Kind]
	if t.Bits != 0 {
		name += strconv.Itoa(t.Bits)
	}
	return name
}

// plainType returns the type for a declared one, with records as their names.
func plainType(declared tgparse.Type) Type {
	typ := Type{Kind: String, Declared: declared}
	switch declared.Kind() {
	case tgparse.Bit:
		typ.Kind = Bool
	case tgparse.Int:
		typ.Kind = Int
	case tgparse.Bits:
		typ.Kind, typ.Bits = Uint, SizeFor(declared.Width())
	case tgparse.List:
		elem := plainType(declared.Elem())
		typ.Kind, typ.Elem = List, &elem
	case tgparse.Def:
		typ.Kind = RecordName
	}
	return typ
}

// SizeFor returns the least of 8, 16 and 32 that is at least width, or else 64.
func SizeFor(width int) int {
	size := 8
	for size < min(width, 64) {
		size *= 2
	}
	return size
}

// A Value is the content of a cell. Its Kind is that of its type, or Absent. In
// a column of text with a Named type of numbers, it may also be Expr.
type Value struct {
	Kind Kind
	// IsCode says that an Expr was written between [{ and }].
	IsCode bool
	// Index is that of the Row, Feature or Member that the value refers to.
	Index int32
	// Int is a Bool as 0 or 1, an Int, the bits of a Uint or Float, or a member's value.
	Int int64
	// Text is a String, Expr or RecordName, or the name of what the value
	// refers to. For a row without a name it is its place in the table, as in "#1".
	Text string
	// List is the elements of a List, or Fields by Column.Index. Values may share it.
	List   []Value
	Struct *Struct // of Fields
}

func stringValue(s string) Value { return Value{Kind: String, Text: s} }

func stringList(texts []string) Value {
	list := make([]Value, len(texts))
	for i, s := range texts {
		list[i] = stringValue(s)
	}
	return Value{Kind: List, List: list}
}

// FloatValue returns f as a Value.
func FloatValue(f float64) Value {
	return Value{Kind: Float, Int: int64(math.Float64bits(f + 0))} // adding turns -0 into 0
}

// Float returns the number in a Float.
func (v Value) Float() float64 { return math.Float64frombits(uint64(v.Int)) }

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
	case Float:
		return strconv.FormatFloat(v.Float(), 'g', -1, 64)
	case String:
		return strconv.Quote(v.Text)
	case List, Fields:
		parts := make([]string, len(v.List))
		for i, part := range v.List {
			parts[i] = part.String()
			if v.Kind == Fields {
				parts[i] = v.Struct.Columns[i].Name + ": " + parts[i]
			}
		}
		if v.Kind == Fields {
			return "{" + strings.Join(parts, ", ") + "}"
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return v.Text
}

// Equal reports whether v and w are the same. References are compared by name,
// so the two may come from different models.
func (v Value) Equal(w Value) bool {
	sameNumber := v.Kind == MemberRef || v.Int == w.Int
	return v.Kind == w.Kind && sameNumber && v.Text == w.Text && slices.EqualFunc(v.List, w.List, Value.Equal)
}

// Compare orders two numbers or two strings. They are of one kind, or w is an Int.
func (v Value) Compare(w Value) int {
	switch {
	case v.Kind == String:
		return strings.Compare(v.Text, w.Text)
	case v.Kind == Float && w.Kind == Float:
		return cmp.Compare(v.Float(), w.Float())
	case v.Kind == Float:
		return cmp.Compare(v.Float(), float64(w.Int))
	case v.Kind == Uint && w.Kind == Int && w.Int < 0:
		return 1
	case v.Kind == Uint:
		return cmp.Compare(uint64(v.Int), uint64(w.Int))
	}
	return cmp.Compare(v.Int, w.Int)
}
