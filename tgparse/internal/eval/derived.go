package eval

import (
	"iter"
	"slices"

	"github.com/tblgo/tblgo/tgparse/internal/slab"
)

// A typeIndex finds the records of each type in a list that only grows. It numbers them from 1.
type typeIndex struct {
	last     []int32          // by type id, the number of its last record, or 0
	previous slab.List[int32] // for each record, the number of the one before it which has the same type, or 0
}

// add notes the next record of the list.
func (x *typeIndex) add(r *Record) {
	id := int(r.shape.typ.id)
	for len(x.last) <= id {
		x.last = append(x.last, 0)
	}
	x.previous.Append(x.last[id])
	x.last[id] = int32(x.previous.Len())
}

// places yields the place in the list of each record that has one of the types, in no useful order.
func (x *typeIndex) places(types []*Type) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for _, t := range types {
			if int(t.id) >= len(x.last) {
				continue
			}
			for n := x.last[t.id]; n != 0; n = *x.previous.At(int(n - 1)) {
				if !yield(n - 1) {
					return
				}
			}
		}
	}
}

// appendInOrder appends the records of the list that have one of the types.
func (x *typeIndex) appendInOrder(found, list []*Record, types []*Type) []*Record {
	places := slices.Sorted(x.places(types))
	found = slices.Grow(found, len(places))
	for _, place := range places {
		found = append(found, list[place])
	}
	return found
}

func (p *Program) addDef(r *Record) {
	p.Defs = slab.Append(p.Defs, r)
	p.defTypes.add(r)
}

func (p *Program) addInstance(r *Record) {
	p.Instances = append(p.Instances, r)
	p.instanceTypes.add(r)
}

// DerivedFrom returns the defs, then the instances, that derive from c.
func (p *Program) DerivedFrom(c *Class) (found []*Record) {
	types := c.typ.withNarrower()
	if slices.ContainsFunc(types, func(t *Type) bool { return len(t.Classes) == 1 && t.Classes[0].madeLate }) {
		p.CheckAll()
	}
	found = p.defTypes.appendInOrder(nil, p.Defs, types)
	p.read(0, func(*machine) { // this waits for another caller's CheckAll, which adds instances
		found = p.instanceTypes.appendInOrder(found, p.Instances, types)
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
