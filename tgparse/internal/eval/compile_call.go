package eval

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// parameters compiles the parameters of a class or multiclass into sig. For
// each, store keeps the default and returns a use of the parameter.
func (c *compiler) parameters(
	nodes []syntax.Node, sig *signature, r role, store func(i int, t *Type, byDefault *expr) expr,
) {
	for i := range nodes {
		n := &nodes[i]
		f := c.newField(n)
		sym, byDefault := f.sym, c.exprs.New(c.unsetOf(f.read.pos, f.Type))
		if b := sym.binding; b != nil && b.scope == c.scopes && b.pos.start != 0 {
			c.redefined(f.read.pos, b.pos, "parameter '"+sym.name+"'")
		}
		if n.Value() != nil {
			*byDefault = c.value(n.Value(), f.Type)
			c.pass(byDefault, f)
		}
		if f.Type.Kind == value.Bits && !byDefault.isConst() { // like a field, and unlike an argument, it is taken bit by bit
			*byDefault = c.inBraces(*byDefault, f.Type)
		}
		sig.params, sig.defaults = append(sig.params, f), append(sig.defaults, byDefault)
		if !sig.hasDefault(i) {
			sig.required = i + 1
		}
		c.bind(sym, f.read.pos, r, store(i, f.Type, byDefault))
	}
}

// newField compiles the type and name of a declaration.
func (c *compiler) newField(n *syntax.Node) *Field {
	name := n.Name()
	t, sym, at := c.typ(n.Type()), c.symbolOf(&name), c.pos(&name)
	if sym.name == "NAME" {
		c.m.fail(at, diag.ReservedName, "NAME is reserved for the name of the record")
	}
	f := c.fields.New(Field{
		Type: t, Loose: n.Kind == syntax.FieldDecl,
		sym: sym, read: variable(fieldExpr, sym, 0, at, t), start: c.base + n.Start,
	})
	if c.record != nil {
		f.Owner = c.record.class
	}
	return f
}

// arguments pushes one expression for each parameter of sig, which is declared at decl, up to the
// last that is given. It returns a number that tells different spellings of the arguments apart.
// Unless asWritten is set, each argument is converted to the type of its parameter.
func (c *compiler) arguments(n *syntax.Node, sig *signature, decl pos, asWritten bool) (spelling int32) {
	mark, callee := c.exprs.Mark(), c.text(new(n.Name()))
	args := n.Elems()
	var named []string
	complete := true
	for i := range args {
		arg, index := &args[i], i
		switch {
		case arg.Kind == syntax.Bad:
			index = -1
		case arg.Kind == syntax.Pair:
			named = append(named, c.text(arg.First()))
			index, arg = c.namedParam(arg.First(), sig, c.exprs.Since(mark)), arg.Second()
		case len(named) > 0:
			c.m.fail(c.pos(arg), diag.BadArgument, "an argument without a name cannot follow one with a name")
			index = -1
		case i == len(sig.params):
			c.m.fail(c.pos(arg), diag.BadArgument, "too many arguments: '%s' takes %d, but got %d",
				callee, len(sig.params), len(args)).
				add(decl, "'"+callee+"' is declared here")
			fallthrough
		case i > len(sig.params):
			index = -1
		}
		if index < 0 {
			complete = false
			continue
		}
		e := c.value(arg, sig.params[index].Type)
		if !asWritten {
			c.pass(&e, sig.params[index])
		}
		if len(named) > 0 && e.typ == nil {
			c.m.fail(e.pos, diag.BadArgument, "an argument with a name cannot be ?")
		}
		c.padArguments(mark, index+1)
		c.exprs.Since(mark)[index] = e
	}
	if complete {
		c.padArguments(mark, sig.required)
	} else {
		c.padArguments(mark, len(sig.params))
	}
	for i, args := 0, c.exprs.Since(mark); i < len(args); i++ {
		if args[i].kind != defaultExpr || sig.hasDefault(i) && complete {
			continue
		}
		args[i] = failedAt(c.pos(n))
		if complete {
			c.missingArgument(c.pos(n), callee, sig.params[i], sig.defaults[i])
		}
	}
	if len(named) == 0 {
		return 0
	}
	key := strings.Join(named, ",")
	if c.spellings[key] == 0 {
		c.spellings[key] = int32(len(c.spellings) + 1)
	}
	return c.spellings[key]
}

// padArguments marks arguments as left out, until count have been pushed since mark.
func (c *compiler) padArguments(mark, count int) {
	for c.exprs.Mark() < mark+count {
		c.exprs.Add().kind = defaultExpr
	}
}

// missingArgument reports a use that leaves out a parameter. If the author
// meant ? to be its default, that is one mistake, however many uses rely on it.
func (c *compiler) missingArgument(use pos, callee string, param *Field, written *expr) {
	name := param.Name()
	if written.pos == param.read.pos {
		c.m.fail(use, diag.BadArgument, "'%s' needs a value for its parameter '%s'", callee, name).
			add(param.read.pos, "'"+name+"' is declared here")
		return
	}
	const message = "? is no default, so every use of '%s' needs a value for '%s'"
	pr := c.m.fail(written.pos, diag.BadArgument, message, callee, name)
	pr.add(use, "this is the first use that leaves it out")
	pr.add(pos{}, "write a default without ?, or pass ? at each use")
	pr.once = true
}

// namedParam returns the index of the parameter that n names, or -1 after an error.
func (c *compiler) namedParam(n *syntax.Node, sig *signature, given []expr) int {
	name, at := c.text(n), c.pos(n)
	i := slices.IndexFunc(sig.params, func(f *Field) bool { return f.Name() == name })
	c.m.Spend(len(sig.params))
	switch {
	case i < 0:
		names := make([]string, len(sig.params))
		for i, p := range sig.params {
			names[i] = p.Name()
		}
		c.m.fail(at, diag.BadArgument, "there is no parameter '%s'", name).suggest(c.nearest(name, slices.Values(names)))
	case i < len(given) && given[i].kind != defaultExpr:
		c.m.fail(at, diag.BadArgument, "parameter '%s' is given twice", name).add(given[i].pos, "the first value is here")
		return -1
	default:
		c.p.refer(at, sig.params[i].read.pos, Reference{Kind: ArgumentSymbol, Name: name, Type: sig.params[i].Type})
	}
	return i
}

// class returns the class that n names, or nil after an error.
func (c *compiler) class(n *syntax.Node) *Class {
	sym, at := c.symbolOf(n), c.pos(n)
	switch {
	case sym.class != nil:
		c.p.refer(at, sym.class.pos, Reference{Kind: ClassSymbol, Name: sym.name})
	case c.p.lost.covers(sym.name):
	case sym.multiclass != nil:
		c.m.fail(at, diag.UnknownClass, "'%s' is a multiclass, and not a class; use it with defm", sym.name)
	case c.p.Def(sym.name) != nil:
		c.m.fail(at, diag.UnknownClass, "'%s' is a def, and not a class", sym.name)
	default:
		known := c.namesOf(func(s *symbol) bool { return s.class != nil })
		c.m.fail(at, diag.UnknownClass, "unknown class '%s'", sym.name).suggest(c.nearest(sym.name, known))
	}
	return sym.class
}

// parent compiles a class with its arguments, and reports whether the class is known.
func (c *compiler) parent(n *syntax.Node) (parent, bool) {
	class := c.class(new(n.Name()))
	if class == nil {
		return parent{}, false
	}
	p, mark := parent{class: class, body: class.body, pos: c.pos(new(n.Name()))}, c.exprs.Mark()
	c.arguments(n, &class.signature, class.pos, false)
	p.args = c.exprs.Take(mark)
	return p, true
}

func (c *compiler) instance(n *syntax.Node) expr {
	class, at := c.class(new(n.Name())), c.pos(n)
	if class == nil {
		return failedAt(at)
	}
	mark := c.exprs.Mark()
	spelling := c.arguments(n, &class.signature, class.pos, false)
	c.padArguments(mark, len(class.params))
	if class.shape.broken {
		c.exprs.Drop(mark)
		return failedAt(at)
	}
	if rec := c.record; rec != nil && rec.class == class {
		// The class is used inside its own body. If the arguments are constants, llvm-tblgen
		// makes the record now, with just the fields that are declared above this place.
		class.body = &body{signature: class.signature, shape: rec.shape, recipe: c.recipeSoFar()}
		defer func() { class.body = rec.body }()
	}
	class.instantiated = true
	c.prepareInstances(class)
	e := operationOf(opInstance, at, class.typ)
	e.setParts(opInstance.code, 0, spelling)
	e = c.finish(e, mark)
	class.madeLate = class.madeLate || !e.isConst()
	return e
}

func (c *compiler) prepareInstances(class *Class) {
	if class.instanceShape != nil {
		return
	}
	c.m.prepare(class.body)
	s := *class.shape
	s.parents, s.typ, s.joins = []*Class{class}, class.typ, joinSet{}
	if c.record != nil && c.record.class == class { // it is being compiled, so copy its fields before more are added
		s.fields = fieldSet{}
		for f := range class.shape.fields.fieldSlots() {
			if s.fields.fieldTable == nil {
				s.fields = c.p.newTable(s.fields)
			}
			s.fields.add(f.Field, f.slot)
		}
		c.m.Charge(32 * s.fields.count())
	}
	class.instanceShape = &s
	class.unnamed = c.exprs.New(variable(nameExpr, c.intern(class.name+":NAME"), 0, class.pos, stringType))
}
