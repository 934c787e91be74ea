package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A recordBuilder is the class or def being compiled.
type recordBuilder struct {
	pos     pos    // of its name
	class   *Class // nil for a def
	body    *body
	ownName string // of a def, if it is a constant
	serial  int32

	shape      *shape
	ownsShape  bool // shape is not shared, and may be changed
	ownsFields bool // nor is its last table of fields
	inherited  fieldSet
}

// locate says that a problem arose in the def being compiled, if one is.
func (r *recordBuilder) locate(pr *problem) {
	switch {
	case r == nil || r.class != nil:
	case r.ownName == "":
		pr.add(r.pos, "in this def")
	default:
		pr.add(r.pos, "in def '"+r.ownName+"'")
	}
}

func (r *recordBuilder) setShape(s *shape) {
	r.shape = s
	if r.body != nil {
		r.body.shape = s
	}
}

// own returns the shape, to be changed.
func (r *recordBuilder) own() *shape {
	if !r.ownsShape {
		s := *r.shape
		s.joins, s.assertions = joinSet{}, slices.Clip(s.assertions)
		r.ownsShape = true
		r.setShape(&s)
	}
	return r.shape
}

func (c *compiler) newSlot(at pos) int32 {
	s := c.record.own()
	s.size++
	c.m.limitSlots(at, s.size)
	return int32(s.size - 1)
}

func (c *compiler) startRecord(r *recordBuilder) {
	c.records++
	r.shape, r.serial = c.empty, c.records
	c.record = r
}

// finishRecord compiles the parents, the enclosing lets and the body, and returns the recipe.
func (c *compiler) finishRecord(s *syntax.Stmt) recipe {
	r, scope := c.record, c.openScope()
	for i := range s.Parents {
		c.addParent(&s.Parents[i])
	}
	r.inherited = r.shape.fields
	for _, l := range c.lets {
		c.applyLet(l, OuterLet)
	}
	for i := range s.Items {
		c.item(&s.Items[i])
	}
	c.patches.close(&c.exprs.Slab)
	c.warnOfOverlaps(c.steps.Since(0))
	c.closeScope(scope)
	c.record = nil
	c.m.Charge(32 * (c.parents.Mark() + c.steps.Mark()))
	return recipe{parents: c.parents.Take(0), steps: c.steps.Take(0)}
}

// recipeSoFar returns a copy of the recipe that is being compiled.
func (c *compiler) recipeSoFar() recipe {
	return recipe{parents: c.parents.Clone(c.parents.Since(0)), steps: c.steps.Clone(c.steps.Since(0))}
}

func (c *compiler) classStmt(s *syntax.Stmt) {
	sym, at := c.symbolOf(&s.Name), c.pos(&s.Name)
	class := sym.class
	if class == nil || len(class.params)+class.shape.fields.count()+len(class.shape.parents) > 0 {
		class = &Class{name: sym.name, p: c.p}
		class.typ = c.p.types.add(&Type{Kind: value.Def, Classes: []*Class{class}})
		switch {
		case sym.class != nil:
			c.redefined(at, sym.class.pos, "class '"+sym.name+"'")
		case sym.alias != nil:
			c.redefined(at, sym.alias.pos, "type '"+sym.name+"'")
			fallthrough
		default:
			sym.class, c.p.Classes = class, append(c.p.Classes, class)
		}
	} else if class.isParent {
		c.p.redeclared = true
	}
	class.body, class.pos, class.start = &body{shape: c.empty}, at, c.base+s.Start
	c.p.refer(at, at, Reference{Kind: ClassSymbol, Name: sym.name})
	c.startRecord(&recordBuilder{pos: at, class: class, body: class.body})
	scope := c.openScope()
	c.bind(c.intern("NAME"), pos{}, classParam, expr{kind: nameExpr, flags: varies, typ: stringType})
	c.parameters(s.Params(), &class.signature, classParam, func(_ int, t *Type, byDefault *expr) expr {
		return c.slotFor(byDefault, t, spreads)
	})
	class.recipe = c.finishRecord(s)
	c.warnOfUnusedParams(scope, sym)
	c.closeScope(scope)
	if class.instantiated {
		c.prepareInstances(class)
	}
}

// slotFor gives the value of a parameter or a defvar a slot, and returns a use of it.
func (c *compiler) slotFor(e *expr, t *Type, flags uint8) expr {
	slot := c.newSlot(e.pos)
	c.steps.Push(step{slot: slot, value: e})
	if t == failedType {
		return failedAt(e.pos)
	}
	return expr{kind: slotExpr, flags: varies | flags, index: slot, typ: t}
}

func (c *compiler) defStmt(s *syntax.Stmt) {
	d := c.definitions.New(definition{
		p: c.p, pos: c.keyword(s), start: c.base + s.Start, own: c.inOwnFile(), enclosure: c.enclosure,
	})
	stmt := defStmt{definition: d}
	c.builder = recordBuilder{}
	r := &c.builder
	if name, ok := c.writtenName(s); ok {
		stmt.name = name
		if first := c.file.Text[s.Name.Start]; first != '"' && first != '!' {
			d.pos = c.pos(&s.Name)
		}
		if name.isConst() && !name.failed() {
			r.ownName = name.val.Text()
			c.p.refer(d.pos, d.pos, Reference{Kind: DefSymbol, Name: r.ownName})
		}
	} else {
		d.anonymous, stmt.number = true, c.p.newNumber()
	}
	r.pos = d.pos
	c.startRecord(r)
	d.recipe = c.finishRecord(s)
	d.shape = r.shape
	if c.out != nil {
		c.emit(c.defStmts.New(stmt))
		return
	}
	c.lastDef = stmt // it runs once, and so needs no memory of its own
	c.emit(&c.lastDef)
}

func (c *compiler) addParent(n *syntax.Node) {
	r := c.record
	p, ok := c.parent(n)
	switch {
	case !ok:
		r.own().broken = true
	case r.class != nil && p.class.IsA(r.class):
		chain := r.class.name + " -> "
		if p.class != r.class {
			chain += p.class.name + " -> "
		}
		c.m.fail(p.pos, diag.InheritanceCycle, "class '%s' derives from itself: %s%s", r.class.name, chain, r.class.name)
	default:
		j := c.m.join(r.shape, &p)
		if j == nil {
			return
		}
		r.setShape(j.result)
		r.ownsShape = false
		c.parents.Push(inheritance{j, p.args})
		if r.class != nil {
			r.class.addAncestor(p.class)
		}
	}
}

func (c *compiler) item(n *syntax.Node) {
	switch r := c.record; n.Kind {
	case syntax.Decl, syntax.FieldDecl:
		c.declare(n)
	case syntax.Let:
		c.bodyLet(n)
	case syntax.Defvar:
		name := n.Name()
		sym, at, e := c.symbolOf(&name), c.pos(&name), c.value(n.Value(), nil)
		if f := r.shape.fields.find(sym); f.Field != nil {
			c.redefined(at, f.read.pos, "'"+sym.name+"'")
		} else if c.freeAsVariable(sym, at) {
			if !e.isConst() {
				e = c.slotFor(c.exprs.New(e), e.typ, e.flags)
			}
			c.bind(sym, at, bodyVar, e)
		}
	case syntax.Assert, syntax.Dump:
		a := c.assertion(n.Condition(), n.Message())
		r.own().assertions = append(r.own().assertions, a)
	default:
		r.own().broken = true
	}
}

func (c *compiler) declare(n *syntax.Node) {
	r, f := c.record, c.newField(n)
	sym, at, declared := f.sym, f.read.pos, f.Type
	if b := sym.binding; b != nil && b.role == bodyVar {
		c.redefined(at, b.pos, "'"+sym.name+"'")
	}
	field, how := r.shape.fields.find(sym), Redeclared
	if field.Field == nil {
		c.warnOfNewField(f)
		field, how = fieldSlot{Field: f, slot: c.newSlot(at)}, Declared
		if !r.ownsFields {
			r.shape.fields, r.ownsFields = c.p.newTable(r.shape.fields), true
		}
		sym.isField = true
		r.shape.fields.add(f, field.slot)
	} else if declared.Kind == value.Bits && !declared.convertsTo(field.Type) {
		c.m.fail(at, diag.TypeMismatch, "'%s' is declared again as %s, but it is %s", sym.name, declared, field.Type).
			add(field.read.pos, "the first declaration is here")
		return
	}
	c.p.referToField(at, field.Field)
	// The field is set to ? before its value is compiled, since that value may name the field.
	e := c.exprs.New(c.unsetOf(at, field.Type))
	c.set(field, how, pos{at.start, c.base + n.End}, e)
	if n.Value() != nil {
		*e = c.valueFor(sym, n.Value(), declared)
		c.assign(e, field.Field)
	}
}

// set adds the step that gives a field a value.
func (c *compiler) set(f fieldSlot, how How, at pos, e *expr) {
	sym, index := f.sym, c.steps.Mark()
	if sym.setIn == c.record.serial && !e.isLayer() {
		c.warnOfOverwriting(&c.steps.Since(0)[sym.setBy], how, at, e)
	}
	sym.setIn, sym.setBy = c.record.serial, int32(index)
	c.steps.Push(step{how: how, slot: f.slot, pos: at, field: f.Field, value: e})
}

// unsetOf returns the value that a field of type t has until it is given one.
func (c *compiler) unsetOf(at pos, t *Type) expr {
	if t.Kind == value.Bits {
		return constant(at, t, c.m.UnsetBits(t.Width))
	}
	return constant(at, nil, value.NoValue())
}
