package eval

import (
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// This file is what the packages above see of records and values.

// Program returns the program that r belongs to.
func (r *Record) Program() *Program {
	if r.inst != nil {
		return r.inst.class.p
	}
	return r.def.p
}

// Name returns the record's name.
func (r *Record) Name() string {
	r.finalize()
	return r.name
}

// HasMadeUpName reports whether r is anonymous, or its name was made from an anonymous one.
func (r *Record) HasMadeUpName() bool { return r.madeUp }

// Anonymous reports whether r was given no name.
func (r *Record) Anonymous() bool { return r.inst != nil || r.def.anonymous }

// Span returns the place of a def's name or keyword, or of an instance's expression.
func (r *Record) Span() diag.Span {
	if r.inst != nil {
		r.finalize()
		return r.Program().span(r.inst.firstUse.Load().pos)
	}
	return r.def.p.span(r.def.pos)
}

// Doc returns the comment above a def.
func (r *Record) Doc() string {
	if r.inst != nil {
		return ""
	}
	return r.def.p.doc(r.def.start)
}

// Origin returns a note for each defm and loop turn that led to r, innermost first.
func (r *Record) Origin() []diag.Note { return r.Program().origin(r.frame) }

// IsA reports whether r derives from c.
func (r *Record) IsA(c *Class) bool { return r.shape.typ.derivesFrom(c) }

// AppendSuperclasses appends every superclass, each after its own.
func (r *Record) AppendSuperclasses(list []*Class) []*Class { return r.shape.superclasses(list) }

// A Layout is equal for records that have the same fields and superclasses.
type Layout struct{ shape *shape }

// Layout returns a key for whatever a caller derives from the fields and superclasses.
func (r *Record) Layout() Layout { return Layout{r.shape} }

// Fields returns the fields in order.
func (r *Record) Fields() []*Field { return r.shape.fields.list() }

// Span returns the place of the field's name.
func (f *Field) Span(p *Program) diag.Span { return p.span(f.read.pos) }

// Doc returns the comment above the field's declaration.
func (f *Field) Doc(p *Program) string { return p.doc(f.start) }

// Variable returns the name of the field that an open value refers to, and
// which of its bits, or -1 for the whole.
func (p *Program) Variable(v Value) (name string, bit int, ok bool) {
	switch v.Kind() {
	case value.Variable:
		return p.symbolIn(pointers.Source(v)).name, -1, true
	case value.FieldBit:
		return p.symbols[v.Field()].name, v.BitIndex(), true
	}
	return "", 0, false
}

// RecordOf returns the record of a Def, and nil for any other value.
func RecordOf(v Value) *Record { return recordOf(v) }
