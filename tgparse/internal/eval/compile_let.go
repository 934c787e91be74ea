package eval

import (
	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/slab"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A let is one assignment of a let statement, or of a let in a body.
type let struct {
	sym       *symbol
	name, pos pos
	value     *expr    // a layer, if it changes the earlier value
	lastBit   int      // the highest that a patch sets
	fields    []*Field // those that it is known to set, if references are kept
}

func (c *compiler) outerLet(n *syntax.Node) *let {
	l := c.compileLet(n, nil)
	return &l
}

func (c *compiler) compileLet(n *syntax.Node, want *Type) let {
	name := n.Name()
	l := let{sym: c.symbolOf(&name), name: c.pos(&name), pos: pos{c.base + n.Assignment(), c.base + n.End}}
	switch {
	case n.Mode != syntax.Replace:
		l.value = c.exprs.New(c.extension(n, want))
		return l
	case n.Ranges() == nil:
		l.value = c.exprs.New(c.valueFor(l.sym, n.Value(), want))
		return l
	}
	bits := c.rangeList(n.Ranges())
	ok := bits.typ != failedType && c.setsEachOnce(bits)
	e := c.value(n.Value(), bits.typ)
	if ok && !e.failed() && e.typ != nil && !e.typ.convertsTo(bits.typ) {
		e = c.mismatch(&e, "a value of type "+bits.typ.String())
	}
	if !ok || e.failed() {
		l.value = c.exprs.New(failedAt(e.pos))
		return l
	}
	if e.isConst() {
		c.fit(&e, bits.typ)
	}
	mark, piece := c.exprs.Mark(), expr{kind: pieceExpr, pos: l.pos}
	c.pushRange(&piece, bits, e)
	piece.setArgs(c.exprs.Take(mark))
	l.value = c.exprs.New(expr{kind: patchExpr, pos: l.pos}.withArgs(c.exprs.Clone([]expr{piece})))
	l.lastBit = bits.highest
	return l
}

// extension compiles the value of a let append or a let prepend.
func (c *compiler) extension(n *syntax.Node, want *Type) expr {
	added := c.value(n.Value(), want)
	var join *operator
	switch {
	case n.Ranges() != nil:
		c.m.fail(c.pos(n.Ranges()), diag.TypeMismatch, "let %s changes a whole field, and cannot name bits", n.Mode)
	case added.failed():
	case added.typ.is(value.List):
		join = opListConcat
	case added.typ == stringType:
		join = opStrConcat
	case added.typ == dagType:
		join = opCon
	default:
		c.mismatch(&added, "a list, a string or a dag to "+n.Mode.String())
	}
	if join == nil {
		return failedAt(added.pos)
	}
	e := operationOf(join, added.pos, added.typ)
	e.kind, e.index = extendExpr, int32(n.Mode)
	return e.withArgs(c.exprs.Clone([]expr{added}))
}

func (c *compiler) bodyLet(n *syntax.Node) {
	want := failedType
	f := c.record.shape.fields.find(c.symbolOf(new(n.Name())))
	if f.Field != nil {
		want = f.Type
	}
	l := c.compileLet(n, want)
	if f.Field != nil && !l.value.isLayer() {
		c.assign(l.value, f.Field)
	}
	c.applyLet(&l, Let)
}

func (c *compiler) applyLet(l *let, how How) {
	r := c.record
	f := r.shape.fields.find(l.sym)
	if before := len(c.m.problems); !c.m.letApplies(l, f, r.shape) {
		if how == OuterLet && len(c.m.problems) > before {
			c.m.problems[before].add(r.pos, "the let applies to this record")
		}
		r.own().broken = true
		return
	}
	c.p.referFromLet(l, f.Field)
	e := l.value
	if e.kind == patchExpr {
		// One patch holds all the pieces that follow each other in a body.
		if l.sym.setIn == r.serial {
			if last := &c.steps.Since(0)[l.sym.setBy]; last.value.kind == patchExpr && last.how == how {
				c.patches.add(last.value, e.args()[0])
				return
			}
		}
		e = c.exprs.New(expr{kind: patchExpr, pos: e.pos, typ: f.Type}.withArgs(e.args()))
	}
	c.set(f, how, l.pos, e)
}

// openPatches holds the patches of one record that have more than one piece, and may get further ones.
type openPatches struct {
	patches []*expr  // the index of each is its place here, from 1
	pieces  [][]expr // their args; the memory serves the next record again
}

func (o *openPatches) add(patch *expr, piece expr) {
	if patch.index == 0 {
		n := len(o.patches)
		if n == len(o.pieces) {
			o.pieces = append(o.pieces, nil)
		}
		o.pieces[n] = append(o.pieces[n][:0], patch.args()...)
		o.patches, patch.index = append(o.patches, patch), int32(n+1)
	}
	pieces := &o.pieces[patch.index-1]
	*pieces = append(*pieces, piece)
	patch.setArgs(*pieces)
}

// close moves the pieces to memory that lasts.
func (o *openPatches) close(to *slab.Slab[expr]) {
	for _, patch := range o.patches {
		patch.setArgs(to.Clone(patch.args()))
	}
	o.patches = o.patches[:0]
}

// letApplies reports whether l can be applied to field f of a record of shape s.
func (m *machine) letApplies(l *let, f fieldSlot, s *shape) bool {
	before := len(m.problems)
	ok := m.letFits(l, f, s)
	if len(m.problems) > before {
		m.problems[before].once = true
	}
	return ok
}

func (m *machine) letFits(l *let, f fieldSlot, s *shape) bool {
	switch {
	case f.Field == nil && s.broken:
	case f.Field == nil:
		m.Spend(64 * s.fields.count())
		near := spell.Nearest(l.sym.name, s.fields.names())
		pr := m.fail(l.name, diag.UnknownField, "there is no field '%s' to set", l.sym.name).suggest(near)
		if near == "" {
			pr.add(pos{}, "let only changes a field that the record already has; to declare one, write its type in place of 'let'")
		}
	case l.value.kind == extendExpr:
		return m.assignable(&l.value.args()[0], f.Field)
	case l.value.kind != patchExpr:
		return m.assignable(l.value, f.Field)
	case f.Type == failedType:
	case f.Type.Kind != value.Bits:
		m.fail(l.name, diag.TypeMismatch, "'%s' is of type %s, so it has no bits to set", l.sym.name, f.Type)
	case l.lastBit >= f.Type.Width:
		m.fail(l.pos, diag.IndexRange, "bit %d is out of range for '%s', which is %s", l.lastBit, l.sym.name, f.Type)
	default:
		return true
	}
	return false
}
