package eval

import (
	"github.com/tblgo/tblgo/tgparse/internal/hashindex"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

func hashName(name string) hashindex.Hash { return hashindex.Hash(value.HashText(0, name)) }

// symbol returns the symbol of that name, or nil.
func (p *Program) symbol(name string) *symbol { return p.symbolByHash(name, hashName(name)) }

func (p *Program) symbolByHash(name string, hash hashindex.Hash) *symbol {
	for i := range p.symbolNames.Candidates(hash) {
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

func (p *Program) defByHash(name string, hash hashindex.Hash) *Record {
	for i := range p.defNames.Candidates(hash) {
		if r := p.Defs.Get(int(i)); r.name == name {
			return r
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
	for r := range p.Defs.All() {
		if !yield(r.name) {
			return
		}
	}
}
