package eval

import "slices"

// A typeIndex lists the records of each type, from the last to the first. It
// numbers them from 1: the defs, then the instances.
type typeIndex struct {
	last     []int32 // by type id, the number of its last record, or 0
	previous []int32 // by number, that of the record before it which has the same type, or 0
}

// update adds the records that p has gained.
func (x *typeIndex) update(p *Program) {
	if x.last == nil {
		x.last, x.previous = make([]int32, len(p.types.all)), []int32{0}
	}
	end := 1 + len(p.Defs) + len(p.Instances)
	x.previous = slices.Grow(x.previous, end-len(x.previous))
	for n := len(x.previous); n < end; n++ {
		id := p.record(n).shape.typ.id
		x.previous, x.last[id] = append(x.previous, x.last[id]), int32(n)
	}
}

// record returns the record that has number n in a typeIndex.
func (p *Program) record(n int) *Record {
	if n <= len(p.Defs) {
		return p.Defs[n-1]
	}
	return p.Instances[n-1-len(p.Defs)]
}

// DerivedFrom returns the defs, then the instances, that derive from c.
func (p *Program) DerivedFrom(c *Class) (found []*Record) {
	types := c.typ.withNarrower()
	if slices.ContainsFunc(types, func(t *Type) bool { return len(t.Classes) == 1 && t.Classes[0].madeLate }) {
		p.CheckAll()
	}
	p.read(0, func(*machine) {
		index := &p.readers.byType
		index.update(p)
		var numbers []int32
		for _, t := range types {
			for n := index.last[t.id]; n != 0; n = index.previous[n] {
				numbers = append(numbers, n)
			}
		}
		slices.Sort(numbers)
		found = make([]*Record, len(numbers))
		for i, n := range numbers {
			found[i] = p.record(int(n))
		}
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
