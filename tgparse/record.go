package tgparse

import (
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/eval"
)

// A Record is a def, or what a Class<> expression made. There is one pointer for each.
type Record record

// These keep the evaluator out of the documentation. A struct would need a second object for each record.
type (
	record eval.Record
	class  eval.Class
)

func (r *Record) raw() *eval.Record { return (*eval.Record)(r) }

// Name returns the record's name, which is anonymous_N if it was given none.
func (r *Record) Name() string { return r.raw().Name() }

// Anonymous reports whether the record was given no name.
func (r *Record) Anonymous() bool { return r.raw().Anonymous() }

// HasMadeUpName reports whether the record is anonymous, or has a name that was made from
// the anonymous_N of another record or of a defm. Any edit of the input may change that number.
func (r *Record) HasMadeUpName() bool { return r.raw().HasMadeUpName() }

// Span returns the place of the def's name, of its keyword if it has none, or of the Class<> expression.
func (r *Record) Span() diag.Span { return r.raw().Span() }

// Origin returns a note for each defm and loop turn that made the record, innermost first.
func (r *Record) Origin() []diag.Note { return r.raw().Origin() }

// Doc returns the comment directly above the def, without its markers.
func (r *Record) Doc() string { return r.raw().Doc() }

// IsA reports whether the record derives from the class.
func (r *Record) IsA(class string) bool {
	c := r.raw().Program().Class(class)
	return c != nil && r.raw().IsA(c)
}

// Superclasses returns all classes that the record derives from, each after its own.
func (r *Record) Superclasses() []*Class { return classes(r.raw().AppendSuperclasses(nil)) }

// Fields returns the record's fields, inherited ones first.
func (r *Record) Fields() []Field {
	return fields(r.raw().Program(), r.raw(), r.raw().Fields(), r.raw().Values())
}

// FieldNames returns the names of Fields, and evaluates none of them.
func (r *Record) FieldNames() []string {
	decls := r.raw().Fields()
	names := make([]string, len(decls))
	for i, decl := range decls {
		names[i] = decl.Name()
	}
	return names
}

// FieldType returns the type of the field of that name, and does not evaluate it.
func (r *Record) FieldType(name string) (Type, bool) {
	decl := r.raw().Declaration(name)
	if decl == nil {
		return Type{}, false
	}
	return Type{decl.Type}, true
}

// Field returns the field of that name.
func (r *Record) Field(name string) (Field, bool) {
	decl, v := r.raw().Field(name)
	if decl == nil {
		return Field{}, false
	}
	return newField(r.raw().Program(), r.raw(), decl, v), true
}

// Value returns the value of a field. Its kind is Invalid if there is no such field.
func (r *Record) Value(name string) Value {
	_, v := r.raw().Field(name)
	return Value{r.raw().Program(), v}
}

// A Class is a TableGen class. There is one pointer for each.
type Class class

func (c *Class) raw() *eval.Class { return (*eval.Class)(c) }

// classes converts a list, and drops its repeats.
func classes(list []*eval.Class) []*Class {
	out, seen := make([]*Class, 0, len(list)), map[*eval.Class]bool{}
	for _, c := range list {
		if !seen[c] {
			out, seen[c] = append(out, (*Class)(c)), true
		}
	}
	return out
}

// Name returns the class's name.
func (c *Class) Name() string { return c.raw().Name() }

// Span returns the place of the class's name.
func (c *Class) Span() diag.Span { return c.raw().Span() }

// Doc returns the comment directly above the class, without its markers.
func (c *Class) Doc() string { return c.raw().Doc() }

// IsA reports whether c is, or derives from, the class.
func (c *Class) IsA(class string) bool {
	other := c.raw().Program().Class(class)
	return other != nil && c.raw().IsA(other)
}

// Superclasses returns all classes that c derives from, each after its own.
func (c *Class) Superclasses() []*Class { return classes(c.raw().Superclasses()) }

// Params returns the template arguments, with their defaults as in Fields.
func (c *Class) Params() []Field {
	params, values := c.raw().Params()
	return fields(c.raw().Program(), c.raw(), params, values)
}

// Fields returns the class's fields, inherited ones first. A value that
// depends on an argument or on another field has the kind Unresolved.
func (c *Class) Fields() []Field {
	list, values := c.raw().Fields()
	return fields(c.raw().Program(), c.raw(), list, values)
}

// Field returns the field of that name.
func (c *Class) Field(name string) (Field, bool) {
	decl, v := c.raw().Field(name)
	if decl == nil {
		return Field{}, false
	}
	return newField(c.raw().Program(), c.raw(), decl, v), true
}
