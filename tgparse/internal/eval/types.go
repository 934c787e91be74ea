package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/tgparse/internal/hashindex"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// A Type is a TableGen type. Types are interned, and made only while compiling.
// The nil Type is that of ?, which fits everywhere.
type Type struct {
	Kind    value.Kind
	Width   int      // of Bits
	Elem    *Type    // of a List
	Classes []*Class // of a Def: it derives from all of them

	id       value.TypeID
	narrower []*Type // of a Def: some types that derive from it, which lead to those of all such records
}

var (
	failedType = &Type{Kind: value.Failed, id: 0}
	bitType    = &Type{Kind: value.Bit, id: value.BitType}
	intType    = &Type{Kind: value.Int, id: 2}
	stringType = &Type{Kind: value.String, id: 3}
	dagType    = &Type{Kind: value.Dag, id: 4}
	anyRecord  = &Type{Kind: value.Def, id: 5}
)

type typeTable struct {
	all     []*Type // by id
	lists   []*Type // by the id of the element type
	bits    map[int]*Type
	records hashindex.Index // of those in all that have several classes
	unions  map[[2]*Type]*Type
}

func newTypeTable() typeTable {
	all := []*Type{failedType, bitType, intType, stringType, dagType, anyRecord}
	return typeTable{
		all:     all,
		lists:   make([]*Type, len(all)),
		bits:    map[int]*Type{},
		records: hashindex.New(),
		unions:  map[[2]*Type]*Type{},
	}
}

func (tt *typeTable) add(t *Type) *Type {
	t.id = value.TypeID(len(tt.all))
	tt.all, tt.lists = append(tt.all, t), append(tt.lists, nil)
	return t
}

func (tt *typeTable) listOf(elem *Type) *Type {
	if elem == failedType {
		return failedType
	}
	if tt.lists[elem.id] == nil {
		t := tt.add(&Type{Kind: value.List, Elem: elem})
		tt.lists[elem.id] = t
	}
	return tt.lists[elem.id]
}

func (tt *typeTable) bitsOf(width int) *Type {
	t := tt.bits[width]
	if t == nil {
		t = tt.add(&Type{Kind: value.Bits, Width: width})
		tt.bits[width] = t
	}
	return t
}

// recordOf returns the type of records that derive from all of the classes. It sorts them.
func (tt *typeTable) recordOf(classes []*Class) *Type {
	slices.SortFunc(classes, compareNames)
	return tt.recordOfSorted(slices.Compact(classes))
}

func compareNames(a, b *Class) int { return strings.Compare(a.name, b.name) }

// withClass returns the type of a record of type t that is given a further parent.
func (tt *typeTable) withClass(t *Type, class *Class) *Type {
	if t == anyRecord {
		return class.typ
	}
	var room [16]*Class
	place, _ := slices.BinarySearchFunc(t.Classes, class, compareNames)
	both := tt.recordOfSorted(slices.Insert(append(room[:0], t.Classes...), place, class))
	t.narrower = append(t.narrower, both)
	class.typ.narrower = append(class.typ.narrower, both)
	return both
}

func (tt *typeTable) recordOfSorted(classes []*Class) *Type {
	switch len(classes) {
	case 0:
		return anyRecord
	case 1:
		return classes[0].typ
	}
	hash := hashOfClasses(classes)
	for id := range tt.records.Candidates(hash) {
		if slices.Equal(tt.all[id].Classes, classes) {
			return tt.all[id]
		}
	}
	t := tt.add(&Type{Kind: value.Def, Classes: append([]*Class(nil), classes...)})
	tt.records.Add(hash, int(t.id))
	return t
}

func hashOfClasses(classes []*Class) hashindex.Hash {
	var hash uint64
	for _, c := range classes {
		hash = value.Mix(hash, uint64(c.typ.id))
	}
	return hashindex.Hash(hash)
}

// union returns the type that can hold values of both types, or nil.
func (tt *typeTable) union(a, b *Type) *Type {
	switch {
	case a == b:
		return a
	case a == failedType || b == failedType:
		return failedType
	case a.Kind == value.Def && b.Kind == value.Def:
		t := tt.unions[[2]*Type{a, b}]
		if t == nil {
			t = tt.recordOf(sharedClasses(nil, a.Classes, b))
			tt.unions[[2]*Type{a, b}] = t
		}
		return t
	case a.convertsTo(b):
		return b
	case b.convertsTo(a):
		return a
	case a.Kind == value.List && b.Kind == value.List:
		if elem := tt.union(a.Elem, b.Elem); elem != nil {
			return tt.listOf(elem)
		}
	}
	return nil
}

// sharedClasses appends the nearest of classes and their ancestors that t derives from.
func sharedClasses(found, classes []*Class, t *Type) []*Class {
	for _, c := range classes {
		if t.derivesFrom(c) {
			found = append(found, c)
		} else {
			found = sharedClasses(found, c.shape.parents, t)
		}
	}
	return found
}

func (t *Type) derivesFrom(c *Class) bool {
	for _, own := range t.Classes {
		if own.IsA(c) {
			return true
		}
	}
	return false
}

// isA reports whether a value of type t is, unchanged, one of type u.
func (t *Type) isA(u *Type) bool {
	switch {
	case t == u:
		return true
	case t.Kind != u.Kind:
		return false
	case t.Kind == value.List:
		return t.Elem.isA(u.Elem)
	}
	for _, c := range u.Classes {
		if !t.derivesFrom(c) {
			return t.broken()
		}
	}
	return t.Kind == value.Def
}

// broken reports whether an error has hidden some of the classes that t derives from.
func (t *Type) broken() bool {
	return slices.ContainsFunc(t.Classes, func(c *Class) bool { return c.shape.broken })
}

// convertsTo reports whether some value of type t can be made one of type u.
func (t *Type) convertsTo(u *Type) bool {
	switch {
	case t == u || t == failedType || u == failedType:
		return true
	case t.Kind == value.List && u.Kind == value.List:
		return t.Elem.convertsTo(u.Elem)
	case t.isInteger() && u.isInteger():
		return t == intType || u == intType || t.width() == u.width()
	}
	return t.isA(u)
}

func (t *Type) isInteger() bool {
	return t.Kind == value.Bit || t.Kind == value.Bits || t.Kind == value.Int
}

func (t *Type) width() int {
	if t.Kind == value.Bit {
		return 1
	}
	return t.Width
}

// is reports whether t, which may be nil, is of the given kind.
func (t *Type) is(k value.Kind) bool { return t != nil && t.Kind == k }

func (t *Type) String() string {
	switch {
	case t == nil:
		return "?"
	case t.Kind == value.Bits:
		return "bits<" + strconv.Itoa(t.Width) + ">"
	case t.Kind == value.List:
		return "list<" + t.Elem.String() + ">"
	case t.Kind == value.Def && len(t.Classes) == 1:
		return t.Classes[0].name
	case t.Kind == value.Def:
		names := make([]string, len(t.Classes))
		for i, c := range t.Classes {
			names[i] = c.name
		}
		return "{" + strings.Join(names, ", ") + "}"
	}
	return [...]string{value.Failed: "<error>", value.Bit: "bit", value.Int: "int", value.String: "string",
		value.Dag: "dag"}[t.Kind]
}
