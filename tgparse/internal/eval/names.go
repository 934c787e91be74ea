package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// A nameTable finds things by name. With 100,000 defs, most of the cost of a look-up
// is missing the processor's cache, so an entry is four bytes, where a map's would be 24.
type nameTable[T interface{ key() string }] struct {
	// The entries use open addressing, and their number is a power of two. Each has
	// an index plus one in the bits below that number, and those of its hash above.
	entries []uint32
	members []T
	hashes  []uint32 // of the members
}

func hashName(name string) uint32 { return uint32(value.HashText(0, name)) }

// find returns the member that has the name, or the zero T.
func (t *nameTable[T]) find(name string, hash uint32) (found T) {
	if len(t.entries) == 0 {
		return found
	}
	for i, mask := hash, uint32(len(t.entries)-1); t.entries[i&mask] != 0; i++ {
		if e := t.entries[i&mask]; (e^hash)&^mask == 0 && t.members[e&mask-1].key() == name {
			return t.members[e&mask-1]
		}
	}
	return found
}

// add takes a member whose name is new.
func (t *nameTable[T]) add(member T, hash uint32) {
	from := len(t.hashes)
	if 2*from >= len(t.entries) {
		t.entries, from = make([]uint32, max(1024, 4*len(t.entries))), 0
		room := len(t.entries)/2 - len(t.members)
		t.members, t.hashes = slices.Grow(t.members, room), slices.Grow(t.hashes, room)
	}
	t.members, t.hashes = append(t.members, member), append(t.hashes, hash)
	for index, mask := from, uint32(len(t.entries)-1); index < len(t.hashes); index++ {
		i := t.hashes[index]
		for t.entries[i&mask] != 0 {
			i++
		}
		t.entries[i&mask] = t.hashes[index]&^mask | uint32(index+1)
	}
}

func (s *symbol) key() string { return s.name }
func (r *Record) key() string { return r.name }

// symbol returns the symbol of that name, or nil.
func (p *Program) symbol(name string) *symbol {
	return p.byName.find(name, hashName(name))
}

// fieldOf returns the field of s that has the name. Its Field is nil if there is none.
func (p *Program) fieldOf(s *shape, name string) fieldSlot {
	if sym := p.symbol(name); sym != nil {
		return s.fields.find(sym)
	}
	return fieldSlot{}
}

// Find is Def for a caller, who may name an instance that a load on demand has not made yet.
func (p *Program) Find(name string) *Record {
	if _, numbered := anonymousNumber(name); numbered {
		p.CheckAll()
	}
	return p.Def(name)
}

// Def returns the record of that name, or nil.
func (p *Program) Def(name string) *Record { return p.defByHash(name, hashName(name)) }

func (p *Program) defByHash(name string, hash uint32) *Record {
	if r := p.defs.find(name, hash); r != nil {
		return r
	}
	return p.numberedRecord(name)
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
