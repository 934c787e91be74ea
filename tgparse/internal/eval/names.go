package eval

import (
	"iter"

	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// A nameIndex finds the members of a list by name. With 100,000 defs, most of the cost of a look-up
// is missing the processor's cache, so an entry is eight bytes, where a map's would be 24.
type nameIndex struct {
	entries []nameEntry // they use open addressing, and their number is a power of two
	count   int
}

type nameEntry struct {
	hash   uint32
	number int32 // the member's index in the list, plus one; 0 in a free entry
}

func hashName(name string) uint32 { return uint32(value.HashText(0, name)) }

// candidates yields the index of each member whose name has the hash.
func (x *nameIndex) candidates(hash uint32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		mask := uint32(len(x.entries) - 1)
		for i := hash; x.entries[i&mask].number != 0; i++ {
			if e := x.entries[i&mask]; e.hash == hash && !yield(e.number-1) {
				return
			}
		}
	}
}

// add takes the member at the given index, whose name is new.
func (x *nameIndex) add(hash uint32, index int) {
	x.count++
	if 2*x.count > len(x.entries) {
		old := x.entries
		x.entries = make([]nameEntry, 2*len(old))
		for _, e := range old {
			if e.number != 0 {
				x.place(e)
			}
		}
	}
	x.place(nameEntry{hash, int32(index + 1)})
}

func (x *nameIndex) place(e nameEntry) {
	i, mask := e.hash, uint32(len(x.entries)-1)
	for x.entries[i&mask].number != 0 {
		i++
	}
	x.entries[i&mask] = e
}

func newNameIndex() nameIndex { return nameIndex{entries: make([]nameEntry, 512)} }

// symbol returns the symbol of that name, or nil.
func (p *Program) symbol(name string) *symbol { return p.symbolByHash(name, hashName(name)) }

func (p *Program) symbolByHash(name string, hash uint32) *symbol {
	for i := range p.symbolNames.candidates(hash) {
		if p.symbols[i].name == name {
			return p.symbols[i]
		}
	}
	return nil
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
	for i := range p.defNames.candidates(hash) {
		if p.Defs[i].name == name {
			return p.Defs[i]
		}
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

func (p *Program) eachDefName(yield func(string) bool) {
	for _, r := range p.Defs {
		if !yield(r.name) {
			return
		}
	}
}
