package eval

import "github.com/tblgo/tblgo/tgparse/diag"

// This file is what the packages above see of records and values.

// Program returns the program that r belongs to.
func (r *Record) Program() *Program {
	if r.inst != nil {
		return r.inst.class.p
	}
	return r.def.p
}

// Name returns the record's name.
func (r *Record) Name() string { return r.name }

// Anonymous reports whether the name was made up.
func (r *Record) Anonymous() bool { return r.inst != nil || r.def.anonymous }

// Span returns the place of a def's name or keyword, or of an instance's expression.
func (r *Record) Span() diag.Span {
	if r.inst != nil {
		return r.Program().span(r.inst.site.Load().pos)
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

// Kind returns one of the kinds up to Unresolved.
func (v Value) Kind() Kind {
	switch k := v.kind(); {
	case k == word:
		return Bits
	case v == lateBit:
		return Unset
	case k > Unresolved:
		return Unresolved
	default:
		return k
	}
}

// Int returns a bit, an int, or bits that are all known and fit, as a number.
func (v Value) Int() (int64, bool) {
	for i := 64; v.kind() == Bits && i < int(v.len); i++ {
		if v.elems()[i].n != 0 {
			return 0, false
		}
	}
	return v.integer()
}

// Text returns the text of a String.
func (v Value) Text() string { return v.str() }

// IsCode reports whether v is a String that was written as code.
func (v Value) IsCode() bool { return v.kind() == String && v.has(isCode) }

// Record returns the record of a Def.
func (v Value) Record() *Record { return v.record() }

// Len returns the number of elements, bits or arguments.
func (v Value) Len() int {
	switch v.kind() {
	case List, Bits, word:
		return int(v.len)
	case Dag:
		return int(v.len)/2 - 1
	}
	return 0
}

// Index returns an element, bit or argument. For a Dag, -1 is the operator.
func (v Value) Index(i int) Value {
	switch v.kind() {
	case word:
		return bitValue(v.n>>i&1 != 0)
	case Dag:
		return v.elems()[2+2*i]
	}
	return v.elems()[i]
}

// ArgName returns the name of a Dag's argument, if it has one. -1 is the operator.
func (v Value) ArgName(i int) (string, bool) {
	if name := v.elems()[3+2*i]; name.kind() == String {
		return name.str(), true
	}
	return "", false
}

// Variable returns the name of the field that an Unresolved value refers to,
// and which of its bits, or -1 for the whole.
func (v Value) Variable() (name string, bit int, ok bool) {
	switch v.kind() {
	case variable:
		return v.expr().sym.name, -1, true
	case fieldBit:
		return v.symbol().name, int(v.n), true
	}
	return "", 0, false
}

// BitOf is Variable for a value that is one bit.
func (v Value) BitOf() (name string, bit int, ok bool) {
	if v.kind() == variable && v.expr().typ != bitType {
		return "", 0, false
	}
	name, bit, ok = v.Variable()
	return name, max(bit, 0), ok
}
