package tgparse

import (
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/eval"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A Field is a field of one record or class, with its value there.
type Field struct {
	Name  string
	Type  Type
	Value Value

	decl   *eval.Field
	holder holder
}

// A holder is a record or a class.
type holder interface {
	History(*eval.Field) []eval.Event
}

func newField(p *eval.Program, h holder, decl *eval.Field, v eval.Value) Field {
	return Field{decl.Name(), Type{decl.Type}, Value{p, v}, decl, h}
}

func fields(p *eval.Program, h holder, decls []*eval.Field, values []eval.Value) []Field {
	out := make([]Field, len(values))
	for i, v := range values {
		out[i] = newField(p, h, decls[i], v)
	}
	return out
}

// Span returns the place of the name in the field's first declaration.
func (f Field) Span() diag.Span {
	if f.decl == nil {
		return diag.Span{}
	}
	return f.decl.Span(f.Value.program)
}

// Doc returns the comment directly above that declaration, without its markers.
func (f Field) Doc() string {
	if f.decl == nil {
		return ""
	}
	return f.decl.Doc(f.Value.program)
}

// Owner returns the class that first declared the field, or nil if the def did.
func (f Field) Owner() *Class {
	if f.decl == nil {
		return nil
	}
	return (*Class)(f.decl.Owner)
}

func (f Field) events() []eval.Event {
	if f.decl == nil {
		return nil
	}
	return f.holder.History(f.decl)
}

// SetAt returns the expression that gave the field its value, or last added to it.
// Where that only
// names a template argument, it is the argument that was passed. It is Span if nothing set the field.
func (f Field) SetAt() diag.Span {
	if events := f.events(); len(events) > 0 {
		return events[len(events)-1].Value
	}
	return f.Span()
}

// ElementAt returns the expression that gave element i of a list. It follows
// the element through arguments, variables, other fields and list operators, as
// far as it stays the same. It is SetAt if there is no such element.
//
// It evaluates the record again, so it suits a message and not a loop over all rows.
func (f Field) ElementAt(i int) diag.Span {
	events := f.events()
	if len(events) == 0 || f.Value.Kind() != List || i < 0 || i >= f.Value.Len() {
		return f.SetAt()
	}
	return f.Value.program.ElementAt(events, f.Value.v, i)
}

// History returns the field's declaration, then each override, in the order in which they apply.
func (f Field) History() []Step {
	var steps []Step
	for _, e := range f.events() {
		steps = append(steps, Step{Kind: stepKinds[e.How], Span: e.Span, In: e.In, Mode: e.Mode})
	}
	return steps
}

// A Step is one thing that gave a field a value.
type Step struct {
	Kind StepKind
	Span diag.Span // from the mode or the field's name to the end of the value; for an Argument, the value
	In   string    // the class in which it is written, or ""
	// Mode says whether a Let or an OuterLet replaces the value so far, or adds to it.
	Mode syntax.LetMode
}

// A StepKind says how a field was given a value.
type StepKind uint8

// The kinds of step.
const (
	Declared   StepKind = iota
	Redeclared          // by a later declaration or parent
	Let                 // in a body
	OuterLet            // let ... in
	Argument            // what was passed for the parameter that the step before names
)

var stepKinds = [...]StepKind{
	eval.Declared: Declared, eval.Redeclared: Redeclared, eval.Let: Let, eval.OuterLet: OuterLet, eval.Argument: Argument,
}
