package eval

import "github.com/tblgo/tblgo/tgparse/internal/value"

// A nameTable finds things by name in a list that is kept elsewhere. Unlike a
// map, it grows without reading the names again, and a look-up touches one
// cache line until the hash matches. With 200,000 defs that is most of the cost.
type nameTable[T interface{ key() string }] struct {
	entries []nameEntry // open addressing; the length is a power of two
	count   int
}

type nameEntry struct {
	hash  uint32
	index int32 // in the list, plus one
}

func hashName(name string) uint32 { return uint32(value.HashText(0, name)) }

// find returns the member of list that has the name, or the zero T.
func (t *nameTable[T]) find(list []T, name string, hash uint32) (found T) {
	for i, mask := int(hash), len(t.entries)-1; mask > 0 && t.entries[i&mask].index != 0; i++ {
		if e := t.entries[i&mask]; e.hash == hash && list[e.index-1].key() == name {
			return list[e.index-1]
		}
	}
	return found
}

// add notes that the name with this hash, which is new, is at index in the list.
func (t *nameTable[T]) add(hash uint32, index int) {
	if t.count++; 3*t.count > 2*len(t.entries) {
		old := t.entries
		t.entries = make([]nameEntry, max(256, 4*len(old)))
		for _, e := range old {
			if e.index != 0 {
				t.insert(e)
			}
		}
	}
	t.insert(nameEntry{hash, int32(index + 1)})
}

func (t *nameTable[T]) insert(e nameEntry) {
	i, mask := int(e.hash), len(t.entries)-1
	for t.entries[i&mask].index != 0 {
		i++
	}
	t.entries[i&mask] = e
}

func (s *symbol) key() string { return s.name }
func (r *Record) key() string { return r.name }

// symbol returns the symbol of that name, or nil.
func (p *Program) symbol(name string) *symbol {
	return p.byName.find(p.symbols, name, hashName(name))
}

// Def returns the record of that name, or nil.
func (p *Program) Def(name string) *Record { return p.defByHash(name, hashName(name)) }

func (p *Program) defByHash(name string, hash uint32) *Record {
	if r := p.defs.find(p.Defs, name, hash); r != nil {
		return r
	}
	return p.instanceNamed(name)
}

// Class returns the class of that name, or nil.
func (p *Program) Class(name string) *Class {
	if s := p.symbol(name); s != nil {
		return s.class
	}
	return nil
}

func (p *Program) defNames(yield func(string) bool) {
	for _, r := range p.Defs {
		if !yield(r.name) {
			return
		}
	}
}
