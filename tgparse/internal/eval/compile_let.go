package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/spell"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A let is one assignment of a let statement, or of a let in a body.
type let struct {
	sym       *symbol
	name, pos pos
	value     *expr // an opPatch of one piece if only some bits are set
	lastBit   int   // the highest of those
}

func (c *compiler) outerLet(n *syntax.Node) *let {
	l := c.compileLet(n, nil)
	return &l
}

func (c *compiler) compileLet(n *syntax.Node, want *Type) let {
	l := let{sym: c.symbolOf(&n.Args[0]), name: c.pos(&n.Args[0])}
	l.pos = pos{c.base + n.Assignment(), c.base + n.End}
	if n.Mode != syntax.Replace {
		c.m.fail(l.pos, diag.Syntax, "let %s is not supported", n.Mode)
	}
	if n.Args[1].Kind == syntax.Missing {
		l.value = c.exprs.New(c.value(&n.Args[2], want))
		return l
	}
	piece, last, ok := c.bitIndexes(opPiece, &n.Args[1])
	e := c.value(&n.Args[2], piece.typ)
	if ok && !e.failed() && e.typ != nil && !e.typ.convertsTo(piece.typ) {
		e = c.mismatch(&e, "a value of type "+piece.typ.String())
	}
	if !ok || e.failed() {
		l.value = c.exprs.New(failedAt(e.pos))
		return l
	}
	if e.isConst() {
		e = c.fitted(e, piece.typ)
	}
	piece.pos, piece.args = l.pos, c.exprs.Clone([]expr{e})
	l.value, l.lastBit = c.exprs.New(expr{op: opPatch, pos: l.pos, args: c.exprs.Clone([]expr{piece})}), last
	return l
}

func (c *compiler) bodyLet(n *syntax.Node) {
	want := failedType
	f := c.record.shape.fields.find(c.symbolOf(&n.Args[0]))
	if f.Field != nil {
		want = f.Type
	}
	l := c.compileLet(n, want)
	if f.Field != nil && l.value.op != opPatch {
		*l.value = c.assigned(*l.value, f.Field)
	}
	c.applyLet(&l, Let)
}

func (c *compiler) applyLet(l *let, how How) {
	r := c.record
	f := r.shape.fields.find(l.sym)
	if before := len(c.m.problems); !c.m.checkLet(l, f, r.shape) {
		if how == OuterLet && len(c.m.problems) > before {
			c.m.problems[before].add(r.pos, "the let applies to this record")
		}
		r.own().broken = true
		return
	}
	c.referToField(l.name, f.Field)
	e := l.value
	if e.op == opPatch {
		// One patch holds all the pieces that follow each other in a body.
		if l.sym.setIn == r.serial {
			if last := &c.steps.Since(0)[l.sym.setBy]; last.value.op == opPatch && last.how == how {
				last.value.args = append(last.value.args, e.args[0])
				return
			}
		}
		e = c.exprs.New(expr{op: opPatch, pos: e.pos, typ: f.Type, args: slices.Clip(e.args)})
	}
	c.set(f, how, l.pos, e)
}

// checkLet reports whether l can be applied to field f of a record of shape s.
func (m *machine) checkLet(l *let, f place, s *shape) bool {
	before := len(m.problems)
	ok := m.letFits(l, f, s)
	if len(m.problems) > before {
		m.problems[before].once = true
	}
	return ok
}

func (m *machine) letFits(l *let, f place, s *shape) bool {
	switch {
	case f.Field == nil && s.broken:
	case f.Field == nil:
		m.spend(l.name, 64*s.fields.count())
		near := spell.Nearest(l.sym.name, s.fields.names())
		pr := m.fail(l.name, diag.UnknownField, "there is no field '%s' to set", l.sym.name).suggest(near)
		if near == "" {
			pr.add(pos{}, "let only changes a field that the record already has; to declare one, write its type in place of 'let'")
		}
	case l.value.op != opPatch:
		return m.checkAssignable(l.value, f.Field)
	case f.Type == failedType:
	case f.Type.Kind != Bits:
		m.fail(l.name, diag.TypeMismatch, "'%s' is of type %s, so it has no bits to set", l.sym.name, f.Type)
	case l.lastBit >= f.Type.Width:
		m.fail(l.pos, diag.IndexRange, "bit %d is out of range for '%s', which is %s", l.lastBit, l.sym.name, f.Type)
	default:
		return true
	}
	return false
}

// checkAssignable reports whether the type of e allows it to be the value of f.
func (m *machine) checkAssignable(e *expr, f *Field) bool {
	if e.typ == nil || e.typ == f.Type || e.typ.convertsTo(f.Type) {
		return true
	}
	if e.isConst() {
		defer m.release(m.mark())
		if _, ok := m.convert(e.pos, e.val, f.Type); ok {
			return true
		}
	}
	m.fail(e.pos, diag.TypeMismatch, "got %s, but '%s' is of type %s", m.describeExpr(e), f.Name(), f.Type).
		add(f.read.pos, "'"+f.Name()+"' is declared here")
	return false
}

func (m *machine) describeExpr(e *expr) string {
	if e.isConst() || e.typ == nil {
		return m.describe(e.val)
	}
	return "a value of type " + e.typ.String()
}
