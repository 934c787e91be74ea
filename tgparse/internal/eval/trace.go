package eval

import "github.com/tblgo/tblgo/tgparse/diag"

// How says in what way a field was given a value.
type How uint8

// The ways. They are tgparse's.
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
	Span  diag.Span // the whole assignment
	Value diag.Span // its value
	pos   pos       // of the value
	In    string    // the class whose body holds it
}

// A tracer finds the events of one field, by walking the steps again.
type tracer struct {
	p      *Program
	sym    *symbol
	events []Event
}

// A site is where a list of steps is applied.
type site struct {
	class *Class // nil for a def or a defm
	body  *body
	args  *expr // given to the class
	outer *site // where they were written
	frame *frame
}

// History returns the declaration of a field, and each override in turn.
func (r *Record) History(f *Field) []Event {
	if r.inst != nil {
		return r.inst.class.history(f, r.inst.body, r.inst.site.Load())
	}
	t := tracer{p: r.def.p, sym: f.read.sym}
	t.walk(r.def.steps, &site{frame: r.frame})
	for call := r.frame.caller(); call != nil; call = call.up.caller() {
		if defm, at := call.call.defm, (&site{frame: call.up}); defm != nil {
			for _, c := range defm.classes {
				t.parent(&site{c.class, c.body, c.args, at, nil})
			}
			for _, l := range defm.lets {
				if l.sym == t.sym {
					t.add(OuterLet, l.pos, l.value, at)
				}
			}
		}
	}
	return t.events
}

// History is Record.History for a class.
func (c *Class) History(f *Field) []Event { return c.history(f, c.body, nil) }

func (c *Class) history(f *Field, b *body, args *expr) []Event {
	t := tracer{p: c.p, sym: f.read.sym}
	t.parent(&site{class: c, body: b, args: args, outer: &site{}})
	return t.events
}

func (t *tracer) parent(at *site) {
	if at.body.shape.fields.find(t.sym).Field != nil {
		t.walk(at.body.steps, at)
	}
}

func (t *tracer) walk(steps []step, at *site) {
	for _, s := range steps {
		switch {
		case s.join != nil:
			t.parent(&site{s.join.class, s.join.body, s.value, at, nil})
		case s.field != nil && s.field.read.sym == t.sym:
			t.add(s.how, s.pos, s.value, at)
		}
	}
}

func (t *tracer) add(how How, whole pos, e *expr, at *site) {
	if how == Declared && len(t.events) > 0 {
		how = Redeclared
	}
	if e.op == opPatch {
		for i := range e.args {
			t.add(how, e.args[i].pos, &e.args[i].args[0], at)
		}
		return
	}
	for ; e != nil; how = Argument {
		event := Event{How: how, Span: t.p.span(whole), Value: t.p.span(e.pos), pos: e.pos}
		if at.class != nil {
			event.In = at.class.name
		}
		t.events = append(t.events, event)
		if e, at = passed(e, at); e != nil {
			whole = e.pos
		}
	}
}

// passed returns the argument that e stands for, if e only names a parameter.
func passed(e *expr, at *site) (*expr, *site) {
	if e.op == opCast && e.pos == e.args[0].pos { // one that the author did not write
		e = &e.args[0]
	}
	switch i := int(e.index); {
	case e.op == opSlot && at.body != nil && i < len(at.body.params):
		if at.args != nil && i < len(at.args.args) && at.args.args[i].op != opDefault {
			return &at.args.args[i], at.outer
		}
		return at.body.defaults[i], at
	case e.op == opFrame && at.frame != nil:
		if f := at.frame.at(int(e.val.n)); f.call != nil && i < len(f.call.args) {
			source, home := f.source(i)
			return source, &site{frame: home}
		}
	}
	return nil, nil
}
