package eval

import (
	"iter"
	"slices"
	"sync/atomic"
	"unsafe"
)

// A Field is the first declaration of a field, or a parameter.
type Field struct {
	Type  *Type
	Loose bool   // declared with the keyword field, so it may stay unresolved
	Owner *Class // nil if a def declares it

	read  expr  // an opField that names it, and has the place of its name
	start int32 // of the declaration
}

// Name returns the field's name.
func (f *Field) Name() string { return f.read.sym.name }

// A shape says which slots and fields a record or class has, but not what they hold.
//
// The slots are the parameters, then a block for each parent, then the body's
// own fields and variables. A parent's block is laid out as in that class, so
// its expressions work unchanged, given the block's offset. A field that two
// parents both have lives in the first block, and is an alias in the second.
type shape struct {
	fields  fieldSet
	size    int // slots
	parents []*Class
	supers  int   // superclasses, repeats included
	typ     *Type // of a def that has this shape
	checks  []check
	broken  bool // after an error, it may lack fields or parents

	joins map[*body]*join
}

// A check is an assert or a dump, in a class or def whose slots start at base.
type check struct {
	cond, message *expr // cond is nil in a dump
	base          int
}

// A fieldSet is a chain of tables. Classes that add no field share their parent's.
type fieldSet struct {
	*fieldTable
	shift int32 // to be added to each slot in it
}

type fieldTable struct {
	earlier fieldSet
	first   int32 // how many fields earlier has
	own     []member
	index   []int32 // a hash table by symbol, of indexes into own plus one

	all atomic.Pointer[[]*Field]
}

type member struct {
	*Field
	symbol, slot int32
}

// A place is where a record keeps a field: in which slot while it is
// evaluated, and at which index of its values afterwards.
type place struct {
	*Field
	slot, ordinal int32
}

func (s fieldSet) count() int {
	if s.fieldTable == nil {
		return 0
	}
	return int(s.first) + len(s.own)
}

func symbolHash(id int32) int { return int(uint32(id) * 0x9E3779B1 >> 8) }

// find returns the place of a field. Its Field is nil if there is none.
func (s fieldSet) find(sym *symbol) place {
	if !sym.isField {
		return place{}
	}
	hash := symbolHash(sym.id)
	for t, shift := s.fieldTable, s.shift; t != nil; t, shift = t.earlier.fieldTable, shift+t.earlier.shift {
		for mask, h := len(t.index)-1, hash; t.index[h&mask] != 0; h++ {
			if i := t.index[h&mask] - 1; t.own[i].symbol == sym.id {
				return place{t.own[i].Field, t.own[i].slot + shift, t.first + i}
			}
		}
	}
	return place{}
}

// A fieldCache remembers the results of find, whose walk misses the processor's cache at each table.
type fieldCache [1 << 11]struct {
	table *fieldTable
	sym   *symbol
	place // without the set's shift
}

func (m *machine) find(s fieldSet, sym *symbol) place {
	if s.fieldTable == nil {
		return place{}
	}
	if m.found == nil {
		m.found = new(fieldCache)
	}
	e := &m.found[mix(uint64(uintptr(unsafe.Pointer(s.fieldTable))), uint64(uintptr(unsafe.Pointer(sym))))%uint64(len(m.found))]
	if e.table != s.fieldTable || e.sym != sym || e.Field == nil {
		e.table, e.sym, e.place = s.fieldTable, sym, fieldSet{fieldTable: s.fieldTable}.find(sym)
	}
	return place{e.Field, e.slot + s.shift, e.ordinal}
}

// places yields every field, in order.
func (s fieldSet) places() iter.Seq[place] {
	return func(yield func(place) bool) { s.walk(0, yield) }
}

func (s fieldSet) walk(shift int32, yield func(place) bool) bool {
	if s.fieldTable == nil {
		return true
	}
	if shift += s.shift; !s.earlier.walk(shift, yield) {
		return false
	}
	for i, f := range s.own {
		if !yield(place{f.Field, f.slot + shift, s.first + int32(i)}) {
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
	for f := range s.places() {
		all = append(all, f.Field)
	}
	s.all.Store(&all)
	return all
}

func (s fieldSet) names() iter.Seq[string] {
	return func(yield func(string) bool) {
		s.walk(0, func(f place) bool { return yield(f.Name()) })
	}
}

// extend starts a table for more fields.
func (s fieldSet) extend() fieldSet {
	return fieldSet{fieldTable: &fieldTable{earlier: s, first: int32(s.count())}}
}

func (t *fieldTable) add(f *Field, slot int32) {
	t.own = append(t.own, member{f, f.read.sym.id, slot})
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

// A join is the addition of one parent to a shape.
type join struct {
	class   *Class
	body    *body
	offset  int
	repeats []repeat // the parent's fields that the shape already has
	result  *shape
}

type repeat struct {
	from int32
	to   place
	// retyped says that the two declarations differ in type.
	retyped bool
}

// join returns the addition of a class to s. The answer is cached, and only
// the stages before the check may ask a new question.
func (m *machine) join(at pos, s *shape, class *Class, b *body) *join {
	if j := s.joins[b]; j != nil {
		return j
	}
	parent := b.shape
	next := &shape{
		fields:  s.fields,
		size:    s.size + parent.size,
		parents: append(slices.Clip(s.parents), class),
		supers:  s.supers + parent.supers + 1,
		checks:  slices.Clip(s.checks),
		broken:  s.broken || parent.broken,
	}
	if next.supers > maxSuperclasses {
		m.exceed(at, "this gives more superclasses", maxSuperclasses)
	}
	m.checkSlots(at, next.size)
	m.charge(at, 200+32*len(parent.checks)+8*next.supers)
	next.typ = m.p.types.recordOf(next.parents)
	for _, c := range parent.checks {
		next.checks = append(next.checks, check{c.cond, c.message, c.base + s.size})
	}
	j := &join{class: class, body: b, offset: s.size, result: next}
	if s.fields.count() == 0 {
		next.fields = fieldSet{parent.fields.fieldTable, parent.fields.shift + int32(s.size)}
	} else {
		m.charge(at, 32*parent.fields.count())
		j.mergeFields(s.fields)
	}
	if s.joins == nil {
		s.joins = map[*body]*join{}
	}
	s.joins[b] = j
	return j
}

func (j *join) mergeFields(have fieldSet) {
	for f := range j.body.shape.fields.places() {
		slot := f.slot + int32(j.offset)
		if old := have.find(f.read.sym); old.Field != nil {
			j.repeats = append(j.repeats, repeat{slot, old, old.Type != f.Type})
			continue
		}
		if j.result.fields == have {
			j.result.fields = have.extend()
		}
		j.result.fields.add(f.Field, slot)
	}
}

func (m *machine) checkSlots(at pos, n int) {
	if n > maxSlots {
		m.exceed(at, "this gives one record more fields and arguments", maxSlots)
	}
}
