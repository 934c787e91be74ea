package eval

import (
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// How says in what way a field was given a value.
type How uint8

// The ways.
const (
	Declared How = iota
	Redeclared
	Let
	OuterLet
	Argument
)

// An Event is one thing that happened to a field.
type Event struct {
	How   How
	Mode  syntax.LetMode
	Span  diag.Span // the whole assignment
	Value diag.Span // its value
	In    string    // the class whose body holds it

	value sited
}

// A sited is an expression together with the site at which it is evaluated.
type sited struct {
	*expr
	at *site
}

// A site is where a recipe is followed.
type site struct {
	env
	record *Record // nil for a class alone, and for the expression that made an instance
	recipe

	class *Class // nil for a def or a defm
	body  *body
	args  []expr // given to the class
	outer *site  // where they were written
}

// parent returns the site of a class that is added here, with its slots at the given offset.
func (at *site) parent(class *Class, b *body, args []expr, offset int) *site {
	return &site{env{base: at.base + offset}, at.record, b.recipe, class, b, args, at}
}

// A tracer finds the events of one field, by following the recipes again.
type tracer struct {
	p      *Program
	sym    *symbol
	events []Event
}

// History returns the declaration of a field, and each override in turn.
func (r *Record) History(f *Field) []Event {
	r.finalize()
	return r.history(f.sym)
}

func (r *Record) history(field *symbol) []Event {
	t := tracer{p: r.Program(), sym: field}
	if r.inst != nil {
		at := new(site).parent(r.inst.class, r.inst.body, r.inst.firstUse.Load().args(), 0)
		at.record = r
		t.walk(at)
		return t.events
	}
	t.walk(&site{env: env{frame: r.frame}, record: r, recipe: r.def.recipe})
	s := r.def.shape
	for call := r.frame.caller(); call != nil; call = call.up.caller() {
		defm, at := call.call.defm, &site{env: env{frame: call.up}, record: r}
		if defm == nil {
			continue
		}
		for _, c := range defm.classes {
			if j := s.joins.find(c.body); j != nil {
				t.walk(at.parent(c.class, c.body, c.args, j.offset))
				s = j.result
			}
		}
		for _, l := range defm.lets {
			if l.sym == t.sym {
				t.add(OuterLet, l.pos, l.value, at)
			}
		}
	}
	return t.events
}

// History is Record.History for a class.
func (c *Class) History(f *Field) []Event {
	t := tracer{p: c.p, sym: f.sym}
	t.walk(new(site).parent(c, c.body, nil, 0))
	return t.events
}

func (t *tracer) walk(at *site) {
	for _, parent := range at.parents {
		if parent.body.shape.fields.find(t.sym).Field != nil {
			t.walk(at.parent(parent.class, parent.body, parent.args, parent.offset))
		}
	}
	for _, s := range at.steps {
		if s.field != nil && s.field.sym == t.sym {
			t.add(s.how, s.pos, s.value, at)
		}
	}
}

func (t *tracer) add(how How, whole pos, e *expr, at *site) {
	if how == Declared && len(t.events) > 0 {
		how = Redeclared
	}
	if e.kind == patchExpr {
		for i := range e.args() {
			t.add(how, e.args()[i].pos, &e.args()[i].args()[0], at)
		}
		return
	}
	mode := syntax.Replace
	if e.kind == extendExpr {
		mode, e = syntax.LetMode(e.index), &e.args()[0]
	}
	for v := (sited{e, at}); v.expr != nil; how, mode = Argument, syntax.Replace {
		event := Event{How: how, Mode: mode, Span: t.p.span(whole), Value: t.p.span(v.pos), value: v}
		if v.at.class != nil {
			event.In = v.at.class.name
		}
		t.events = append(t.events, event)
		v = v.passed()
		if v.expr != nil {
			whole = v.pos
		}
	}
}

// passed returns the argument that e stands for, if e only names a parameter.
func (e sited) passed() sited {
	for !e.isConst() && len(e.args()) == 1 && e.pos == e.args()[0].pos { // a conversion that the author did not write
		e.expr = &e.args()[0]
	}
	switch i, at := int(e.index), e.at; {
	case e.kind == slotExpr && at.body != nil && i < len(at.body.params):
		if i < len(at.args) && at.args[i].kind != defaultExpr {
			return sited{&at.args[i], at.outer}
		}
		if at.body.hasDefault(i) {
			return sited{at.body.defaults[i], at}
		}
	case e.kind == frameExpr && at.frame != nil:
		if f := at.frame.at(e.depth()); f.isParameter(i) {
			return at.inFrame(f.source(i))
		}
	}
	return sited{}
}

// inFrame locates an expression that is written outside the record, in frame f.
func (at *site) inFrame(e *expr, f *frame) sited {
	return sited{e, &site{env: env{frame: f}, record: at.record}}
}
