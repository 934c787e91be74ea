package eval

import (
	"iter"
	"slices"

	"github.com/tblgo/tblgo/tgparse/internal/slab"
)

// A recordList is a list of records that only grows, and that can be searched by type.
type recordList struct {
	slab.List[*Record]

	// The records of each type form a chain. Its links are places in the list plus one, and 0 ends it.
	last     []int32          // by type id, the last record of that type
	previous slab.List[int32] // for each record, the one before it that has the same type
}

func (l *recordList) add(r *Record) {
	id := int(r.shape.typ.id)
	for len(l.last) <= id {
		l.last = append(l.last, 0)
	}
	l.Append(r)
	l.previous.Append(l.last[id])
	l.last[id] = int32(l.Len())
}

// places yields the place of each record that has one of the types, in no useful order.
func (l *recordList) places(types []*Type) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for _, t := range types {
			if int(t.id) >= len(l.last) {
				continue
			}
			for link := l.last[t.id]; link != 0; {
				place := link - 1
				if !yield(place) {
					return
				}
				link = l.previous.Get(int(place))
			}
		}
	}
}

// appendInOrder appends the records that have one of the types to found.
func (l *recordList) appendInOrder(found []*Record, types []*Type) []*Record {
	places := slices.Sorted(l.places(types))
	found = slices.Grow(found, len(places))
	for _, place := range places {
		found = append(found, l.Get(int(place)))
	}
	return found
}

// DerivedFrom returns the defs, then the instances, that derive from c.
func (p *Program) DerivedFrom(c *Class) (found []*Record) {
	types := c.typ.withNarrower()
	if slices.ContainsFunc(types, func(t *Type) bool { return len(t.Classes) == 1 && t.Classes[0].madeLate }) {
		p.CheckAll()
	}
	found = p.Defs.appendInOrder(nil, types)
	p.read(0, func(*machine) { // this waits for another caller's CheckAll, which adds instances
		found = p.Instances.appendInOrder(found, types)
	})
	return found
}

// withNarrower returns t, and the type of every record that derives from it.
func (t *Type) withNarrower() []*Type {
	types, seen := []*Type{t}, map[*Type]bool{t: true}
	for i := 0; i < len(types); i++ {
		for _, narrower := range types[i].narrower {
			if !seen[narrower] {
				seen[narrower], types = true, append(types, narrower)
			}
		}
	}
	return types
}
