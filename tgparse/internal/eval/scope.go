package eval

import (
	"iter"
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A symbol is an interned name, with everything that it stands for.
type symbol struct {
	name    string
	id      value.FieldID // its index in Program.symbols
	isField bool          // some class or def declares it

	binding    *binding // the innermost variable in scope
	global     *binding // a top-level defvar, or a defset
	class      *Class
	multiclass *multiclass
	alias      *typeAlias

	// The last step that set the field, in the record whose serial number is setIn.
	setIn, setBy int32
}

// noSymbol stands for a name that has no symbol. It is never written.
var noSymbol symbol

type typeAlias struct {
	typ *Type
	pos pos
}

// A binding is a variable. Its expr is what a use of it compiles to, and has the place of its name.
type binding struct {
	expr
	name  *symbol
	role  role
	used  bool
	scope int      // how many scopes enclose it
	outer *binding // the one that it hides
}

// A role says how a variable ranks against a field of the same name.
type role uint8

const (
	outerVar   role = iota // from outside the record; a field hides it
	outerParam             // the same, for a parameter of a multiclass
	classParam             // a field hides it too
	bodyVar                // it hides a field
	localVar               // of a !foreach or its like; its index counts from the outermost
)

func (c *compiler) intern(name string) *symbol {
	hash := hashName(name)
	s := c.p.symbolByHash(name, hash)
	if s == nil {
		// A copy lies beside the other names, and not in a far part of the source.
		name = c.m.KeepText(name)
		s = c.symbols.New(symbol{name: name, id: value.FieldID(len(c.p.symbols))})
		c.p.symbolNames.Add(hash, len(c.p.symbols))
		c.p.symbols = append(c.p.symbols, s)
	}
	return s
}

func (c *compiler) symbolOf(n *syntax.Node) *symbol { return c.intern(c.text(n)) }

// openScope returns what closeScope needs.
func (c *compiler) openScope() int {
	c.scopes++
	return len(c.bound)
}

func (c *compiler) closeScope(mark int) {
	for _, b := range slices.Backward(c.bound[mark:]) {
		b.name.binding = b.outer
		c.spareBindings = append(c.spareBindings, b)
	}
	c.bound, c.scopes = c.bound[:mark], c.scopes-1
}

// bind declares a variable in the innermost scope.
func (c *compiler) bind(sym *symbol, at pos, r role, e expr) {
	e.pos = at
	if e.isVariable() {
		e.setParts(0, sym.id, e.number())
	}
	b := c.newBinding()
	*b = binding{expr: e, name: sym, role: r, scope: c.scopes, outer: sym.binding}
	if c.scopes == 0 {
		sym.global, c.globals = b, append(c.globals, b)
	} else {
		sym.binding, c.bound = b, append(c.bound, b)
	}
	c.p.referToBinding(at, b)
}

// newBinding returns the memory for a binding, which may be that of one whose scope has ended.
func (c *compiler) newBinding() *binding {
	last := len(c.spareBindings) - 1
	if last < 0 {
		return new(binding)
	}
	b := c.spareBindings[last]
	c.spareBindings = c.spareBindings[:last]
	return b
}

// identifier compiles a name. Where asText is set, as in the name of a def and
// to the right of #, only fields and local variables count, and any other name is its own text.
func (c *compiler) identifier(n *syntax.Node, asText bool) expr {
	// Most names of defs are used once or twice, and are not worth a symbol.
	name, at := c.text(n), c.pos(n)
	hash := hashName(name)
	sym := c.p.symbolByHash(name, hash)
	if sym == nil {
		sym = &noSymbol
	}
	b := sym.binding
	if b != nil && b.role == bodyVar && c.locals > 0 && b.outer != nil && b.outer.role == classParam {
		b = b.outer // within !foreach, llvm-tblgen finds the parameters first
	}
	if c.record != nil && (b == nil || b.role < bodyVar) {
		if f := c.record.shape.fields.find(sym); f.Field != nil {
			c.p.referToField(at, f.Field)
			e := variable(fieldExpr, sym, f.slot, at, f.Type)
			e.flags |= varies
			return e
		}
	}
	if b == nil && asText {
		c.warnOfPastedName(n, sym)
		return constant(at, stringType, c.m.String(name))
	}
	if b == nil {
		if r := c.p.defByHash(name, hash); r != nil {
			return c.defValue(at, r)
		}
		b = sym.global
	}
	if b == nil {
		return c.undefined(n, c.intern(name))
	}
	c.p.referToBinding(at, b)
	e := b.expr
	b.used = true
	e.pos = at
	if b.role == localVar {
		e.index = int32(c.locals) - 1 - e.index
		e.locals = int16(e.index) + 1
	}
	return e
}

func (c *compiler) defValue(at pos, r *Record) expr {
	if r.def != nil {
		c.p.refer(at, r.def.pos, Reference{Kind: DefSymbol, Name: r.name})
	}
	if r.shape.broken {
		return failedAt(at)
	}
	return constant(at, r.shape.typ, recordValue(r))
}

func (c *compiler) undefined(n *syntax.Node, sym *symbol) expr {
	at, rec := c.pos(n), c.record
	switch {
	case rec != nil && rec.ownName == sym.name && c.multiclass == nil:
		c.p.refer(at, rec.pos, Reference{Kind: DefSymbol, Name: sym.name})
		return expr{kind: selfExpr, flags: varies, pos: at, typ: rec.shape.typ}
	case rec != nil && rec.shape.broken || c.p.lost.covers(sym.name):
	case sym.class != nil:
		c.m.fail(at, diag.UnknownName, "'%s' is a class, and not a value; write '%s<>' for a record of it",
			sym.name, sym.name)
	case sym.name == "NAME":
		c.m.fail(at, diag.UnknownName, "NAME is only defined in a class or a multiclass")
	default:
		pr := c.m.fail(at, diag.UnknownName, "'%s' is not defined", sym.name)
		pr.suggest(c.nearest(sym.name, c.valueNames()))
		pr.undefined, pr.field = sym.name, c.setting
	}
	return failedAt(at)
}

// valueNames yields every name that could stand as a value here.
func (c *compiler) valueNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := range c.namesOf(func(s *symbol) bool {
			return s.binding != nil || s.global != nil || c.record != nil && c.record.shape.fields.find(s).Field != nil
		}) {
			if !yield(name) {
				return
			}
		}
		c.p.eachDefName(yield)
	}
}

func (c *compiler) namesOf(keep func(*symbol) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, s := range c.p.symbols[1:] {
			if keep(s) && !yield(s.name) {
				return
			}
		}
	}
}
