// Package randtd writes random TableGen programs, for comparing tblgo with llvm-tblgen.
//
// The programs are well typed, and use no operation that can fail, so that
// nearly all are valid and the two tools must agree on every value.
package randtd

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A variable is anything that an expression can name.
type variable struct {
	name, typ string
	// rank orders fields. A field's value reads only lower ones, so that no let makes a cycle.
	rank int
}

type class struct {
	name           string
	params, fields []variable
	required       int      // how many parameters have no default
	ancestors      []string // itself too
}

type writer struct {
	*rand.Rand
	out     strings.Builder
	serial  int
	scope   []variable
	below   int // only variables of a lower rank may be read
	classes []class
	multis  []class // their fields are those that all their defs have
	defs    []variable
	inMulti bool
	loops   []string // the variables of the enclosing loops
	common  class    // every def derives from it, so that any let applies
}

var types = []string{"int", "bit", "bits<4>", "string", "list<int>", "list<string>", "dag", "Base", "list<Base>"}

// Program returns the program for a seed.
func Program(seed uint64) string {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 0)), below: unranked}
	w.line(`def op; def op2; class Base<int n> { int Id = n; string Tag = "t" # n; } def b0 : Base<0>; def b1 : Base<1>;`)
	w.class()
	w.common = w.classes[0]
	for range 4 + w.IntN(8) {
		switch w.IntN(6) {
		case 0, 1:
			w.class()
		case 2:
			w.multiclass()
		default:
			w.statement(2)
		}
	}
	w.encodings()
	w.passing()
	return w.out.String()
}

const unranked = 1 << 30

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.out, format+"\n", args...) }

func (w *writer) fresh(prefix string) string {
	w.serial++
	return fmt.Sprint(prefix, w.serial)
}

func pick[T any](w *writer, list []T) T { return list[w.IntN(len(list))] }

// scoped runs f, and forgets the variables that it declares.
func (w *writer) scoped(f func()) {
	n := len(w.scope)
	f()
	w.scope = w.scope[:n]
}

func (w *writer) params(c *class) string {
	var parts []string
	for i := range w.IntN(4) {
		p := variable{name: w.fresh("p"), typ: pick(w, types)}
		if c.required == i && w.IntN(3) > 0 {
			c.required, parts = i+1, append(parts, p.typ+" "+p.name)
		} else {
			parts = append(parts, p.typ+" "+p.name+" = "+w.value(p.typ, 1))
		}
		c.params, w.scope = append(c.params, p), append(w.scope, p)
	}
	if parts == nil {
		return ""
	}
	return "<" + strings.Join(parts, ", ") + ">"
}

func (w *writer) use(c class, depth int) string {
	var args []string
	named := false
	for _, p := range c.params[:c.required+w.IntN(len(c.params)-c.required+1)] {
		arg := w.value(p.typ, depth)
		named = named || w.IntN(8) == 0
		if named {
			arg = p.name + " = " + arg
		}
		args = append(args, arg)
	}
	return c.name + "<" + strings.Join(args, ", ") + ">"
}

// parents adds up to two more parents to c.
func (w *writer) parents(c *class, first ...class) string {
	var parts []string
	for range w.IntN(3) {
		if len(w.classes) > 0 {
			first = append(first, pick(w, w.classes))
		}
	}
	for _, p := range first {
		if !slices.Contains(c.ancestors, p.name) {
			parts = append(parts, w.use(p, 2))
			c.ancestors, c.fields = append(c.ancestors, p.ancestors...), append(c.fields, p.fields...)
		}
	}
	w.scope = append(w.scope, c.fields...)
	if parts == nil {
		return ""
	}
	return " : " + strings.Join(parts, ", ")
}

func (w *writer) body(c *class) {
	for range w.IntN(6) {
		switch choice := w.IntN(7); {
		case choice < 3 && len(c.fields) > 0:
			f := pick(w, c.fields)
			w.below = f.rank
			switch {
			case f.typ == "bits<4>" && choice == 0:
				w.line("  let %s{%s} = %s{1-0};", f.name, pick(w, []string{"1-0", "3...2", "0-1", "3, 1"}), w.atom("bits<4>"))
			case f.typ == "bits<4>" && choice == 1:
				w.line("  let %s{%d} = %s;", f.name, w.IntN(4), w.value("bit", 2))
			default:
				w.line("  let %s = %s;", f.name, w.value(f.typ, 3))
			}
			w.below = unranked
		case choice == 3:
			v := variable{name: w.fresh("v"), typ: pick(w, []string{"int", "string", "list<int>", "dag"}), rank: w.serial}
			w.line("  defvar %s = %s;", v.name, w.value(v.typ, 2))
			w.scope = append(w.scope, v)
		default:
			f := variable{name: w.fresh("F"), typ: pick(w, types), rank: w.serial}
			w.line("  %s %s = %s;", f.typ, f.name, w.value(f.typ, 3))
			c.fields, w.scope = append(c.fields, f), append(w.scope, f)
		}
	}
	w.line("}")
}

func (w *writer) class() {
	c := class{name: w.fresh("C")}
	w.scoped(func() {
		params := w.params(&c)
		w.line("class %s%s%s {", c.name, params, w.parents(&c))
		w.body(&c)
	})
	c.ancestors = append(c.ancestors, c.name)
	w.classes = append(w.classes, c)
}

func (w *writer) multiclass() {
	m := class{name: w.fresh("M")}
	w.inMulti = true
	w.scoped(func() {
		w.line("multiclass %s%s {", m.name, w.params(&m))
		w.scope = append(w.scope, variable{name: "NAME", typ: "string"})
		w.block(2)
	})
	w.inMulti, w.multis = false, append(w.multis, m)
}

func (w *writer) block(depth int) {
	w.scoped(func() {
		for range 1 + w.IntN(3) {
			w.statement(depth)
		}
	})
	w.line("}")
}

func (w *writer) recordName(prefix string) string {
	return strings.Join(append([]string{w.fresh(prefix)}, w.loops...), `#"_"#`)
}

func (w *writer) statement(depth int) {
	switch choice := w.IntN(10); {
	case choice == 0 && depth > 0:
		v := variable{name: w.fresh("i"), typ: "int"}
		w.line("foreach %s = %s in {", v.name,
			pick(w, []string{"0...2", "{1, 3-4}", "[5, 7]", "!range(!and(" + w.value("int", 1) + ", 3))"}))
		w.loops = append(w.loops, v.name)
		w.scoped(func() {
			w.scope = append(w.scope, v)
			w.block(depth - 1)
		})
		w.loops = w.loops[:len(w.loops)-1]
	case choice == 1 && depth > 0:
		w.line("if %s then {", w.value("bit", 2))
		w.block(0)
		w.line("else {")
		w.block(0)
	case choice == 2 && depth > 0 && len(w.common.fields) > 0:
		f := pick(w, w.common.fields)
		w.line("let %s = %s in {", f.name, w.value(f.typ, 2))
		w.block(depth - 1)
	case choice == 3:
		v := variable{name: w.fresh("g"), typ: pick(w, []string{"int", "string", "list<int>", "dag"})}
		w.line("defvar %s = %s;", v.name, w.value(v.typ, 2))
		w.scope = append(w.scope, v)
	case choice < 7 && len(w.multis) > 0:
		w.line("defm %s : %s;", w.recordName("m"), w.use(pick(w, w.multis), 2))
	default:
		w.def(depth == 2 && !w.inMulti)
	}
}

func (w *writer) def(global bool) {
	d := class{name: w.recordName("d")}
	w.scoped(func() {
		w.line("def %s%s {", d.name, w.parents(&d, w.common))
		w.body(&d)
	})
	for _, f := range d.fields {
		if global {
			w.defs = append(w.defs, variable{name: d.name + "." + f.name, typ: f.typ})
		}
	}
}
