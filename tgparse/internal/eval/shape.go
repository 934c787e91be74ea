package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// A shape says which slots and fields a record or class has, but not what they hold.
//
// The slots are the parameters, then a block for each parent, then the body's
// own fields and variables. A parent's block is laid out as in that class, so
// its expressions work unchanged, given the block's offset. A field that two
// parents both have lives in the first block, and is an alias in the second.
type shape struct {
	fields     fieldSet
	size       int // slots
	parents    []*Class
	supers     int   // superclasses, repeats included
	typ        *Type // of a def that has this shape
	assertions []assertion
	broken     bool // after an error, it may lack fields or parents

	joins joinSet
}

// A joinSet holds the joins that have been made to one shape. Most shapes have at most one, which is not worth a map.
type joinSet struct {
	first  *join
	others map[*body]*join
}

func (set *joinSet) find(b *body) *join {
	if set.first != nil && set.first.body == b {
		return set.first
	}
	return set.others[b]
}

func (set *joinSet) add(j *join) {
	switch {
	case set.first == nil:
		set.first = j
	case set.others == nil:
		set.others = map[*body]*join{j.body: j}
	default:
		set.others[j.body] = j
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
	to   fieldSlot
	// retyped says that the two declarations differ in type.
	retyped bool
}

// join returns the addition of a class to s, or nil after an error. The answer
// is cached, and only the stages before the check may ask a new question.
func (m *machine) join(s *shape, added *parent) *join {
	j := s.joins.find(added.body)
	if (j == nil || m.p.redeclared) && s.typ.derivesFrom(added.class) {
		m.fail(added.pos, diag.DuplicateParent, "'%s' is already a superclass", added.class.name).located = true
		return nil
	}
	if j == nil {
		j = m.newJoin(added.pos, s, added.class, added.body)
		s.joins.add(j)
	}
	return j
}

func (m *machine) newJoin(at pos, s *shape, class *Class, b *body) *join {
	class.isParent = true
	parent := b.shape
	next := &shape{
		fields:     s.fields,
		size:       s.size + parent.size,
		parents:    slices.Concat(s.parents, []*Class{class}),
		supers:     s.supers + parent.supers + 1,
		assertions: slices.Clip(s.assertions),
		broken:     s.broken || parent.broken,
	}
	if next.supers > maxSuperclasses {
		m.exceed(at, "this gives more superclasses", maxSuperclasses)
	}
	m.limitSlots(at, next.size)
	m.Charge(200 + 32*len(parent.assertions) + 8*next.supers)
	next.typ = m.p.types.withClass(s.typ, class)
	for _, c := range parent.assertions {
		next.assertions = append(next.assertions, assertion{c.cond, c.message, c.base + s.size})
	}
	j := &join{class: class, body: b, offset: s.size, result: next}
	if s.fields.count() == 0 {
		next.fields = parent.fields
		next.fields.shift += int32(s.size)
	} else {
		m.Charge(32 * parent.fields.count())
		m.p.mergeFields(j, s.fields)
	}
	return j
}

func (p *Program) mergeFields(j *join, have fieldSet) {
	for f := range j.body.shape.fields.fieldSlots() {
		slot := f.slot + int32(j.offset)
		if old := have.find(f.sym); old.Field != nil {
			j.repeats = append(j.repeats, repeat{slot, old, old.Type != f.Type})
			continue
		}
		if j.result.fields == have {
			j.result.fields = p.newTable(have)
		}
		j.result.fields.add(f.Field, slot)
	}
}

func (m *machine) limitSlots(at pos, n int) {
	if n > maxSlots {
		m.exceed(at, "this gives one record more fields and arguments", maxSlots)
	}
}
