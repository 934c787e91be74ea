package eval

import (
	"iter"
	"sync/atomic"

	"github.com/tblgo/tblgo/tgparse/internal/slab"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// A Field is the first declaration of a field, or a parameter.
type Field struct {
	Type  *Type
	Loose bool   // declared with the keyword field, so it may stay unresolved
	Owner *Class // nil if a def declares it

	sym   *symbol
	read  expr  // a fieldExpr that names it, and has the place of its name
	start int32 // of the declaration
}

// Name returns the field's name.
func (f *Field) Name() string { return f.sym.name }

// A fieldSet is a chain of tables. Classes that add no field share their parent's.
type fieldSet struct {
	*fieldTable
	shift  int32 // to be added to each slot in it
	serial int32 // of the table, for the fieldCache
}

type fieldTable struct {
	earlier fieldSet
	first   int32 // how many fields earlier has
	own     []member
	slots   []int32 // of own; they lie apart, since each record reads all of them
	index   []int32 // a hash table by symbol, of indexes into own plus one

	all atomic.Pointer[[]*Field]
}

type member struct {
	*Field
	symbol value.FieldID
}

// A fieldSlot is where a record keeps a field: in which slot while it is
// evaluated, and at which index of its values afterwards.
type fieldSlot struct {
	*Field
	slot, ordinal int32
}

func (s fieldSet) count() int {
	if s.fieldTable == nil {
		return 0
	}
	return int(s.first) + len(s.own)
}

func symbolHash(id value.FieldID) int { return int(uint32(id) * 0x9E3779B1 >> 8) }

// find returns the slot of a field. Its Field is nil if there is none.
func (s fieldSet) find(sym *symbol) fieldSlot {
	if !sym.isField {
		return fieldSlot{}
	}
	hash := symbolHash(sym.id)
	for t, shift := s.fieldTable, s.shift; t != nil; t, shift = t.earlier.fieldTable, shift+t.earlier.shift {
		for mask, h := len(t.index)-1, hash; t.index[h&mask] != 0; h++ {
			if i := t.index[h&mask] - 1; t.own[i].symbol == sym.id {
				return fieldSlot{t.own[i].Field, t.slots[i] + shift, t.first + i}
			}
		}
	}
	return fieldSlot{}
}

// A fieldCache remembers the results of find, whose walk misses the processor's cache at each table.
type fieldCache [1 << 10]cachedField

type cachedField struct {
	key       uint64 // the table's serial, and the symbol's id
	fieldSlot        // without the set's shift
}

func (m *machine) find(s fieldSet, name value.FieldID) fieldSlot {
	if s.fieldTable == nil {
		return fieldSlot{}
	}
	if m.found == nil {
		m.found = (*fieldCache)(slab.Table[cachedField](len(m.found)))
	}
	key := uint64(s.serial)<<32 | uint64(name)
	e := &m.found[value.Mix(key, 0)%uint64(len(m.found))]
	if e.key != key || e.Field == nil {
		e.key, e.fieldSlot = key, fieldSet{fieldTable: s.fieldTable}.find(m.p.symbols[name])
	}
	return fieldSlot{e.Field, e.slot + s.shift, e.ordinal}
}

// fieldSlots yields every field, in order.
func (s fieldSet) fieldSlots() iter.Seq[fieldSlot] {
	return func(yield func(fieldSlot) bool) { s.walk(0, yield) }
}

func (s fieldSet) walk(shift int32, yield func(fieldSlot) bool) bool {
	if s.fieldTable == nil {
		return true
	}
	shift += s.shift
	if !s.earlier.walk(shift, yield) {
		return false
	}
	for i, f := range s.own {
		if !yield(fieldSlot{f.Field, s.slots[i] + shift, s.first + int32(i)}) {
			return false
		}
	}
	return true
}

// list returns the fields in order.
func (s fieldSet) list() []*Field {
	if s.fieldTable == nil {
		return nil
	}
	if all := s.all.Load(); all != nil && len(*all) == s.count() {
		return *all
	}
	all := make([]*Field, 0, s.count())
	for f := range s.fieldSlots() {
		all = append(all, f.Field)
	}
	s.all.Store(&all)
	return all
}

func (s fieldSet) names() iter.Seq[string] {
	return func(yield func(string) bool) {
		s.walk(0, func(f fieldSlot) bool { return yield(f.Name()) })
	}
}

// newTable starts a table for more fields than s has.
func (p *Program) newTable(s fieldSet) fieldSet {
	p.fieldTables++
	return fieldSet{fieldTable: &fieldTable{earlier: s, first: int32(s.count())}, serial: p.fieldTables}
}

func (t *fieldTable) add(f *Field, slot int32) {
	t.own, t.slots = append(t.own, member{f, f.sym.id}), append(t.slots, slot)
	from := len(t.own) - 1
	if 2*len(t.own) > len(t.index) {
		t.index, from = make([]int32, max(8, 4*len(t.index))), 0
	}
	for i, mask := from, len(t.index)-1; i < len(t.own); i++ {
		h := symbolHash(t.own[i].symbol)
		for t.index[h&mask] != 0 {
			h++
		}
		t.index[h&mask] = int32(i + 1)
	}
}
