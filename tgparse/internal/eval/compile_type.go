package eval

import (
	"slices"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

func (c *compiler) bitsType(at pos, width int64) *Type {
	if width < 0 || width > maxWidth {
		c.m.fail(at, diag.Limit, "a width of %d bits is outside the limit of 0 to %d", width, maxWidth)
		return failedType
	}
	return c.p.types.bitsOf(int(width))
}

func (c *compiler) typ(n *syntax.Node) *Type {
	switch n.Kind {
	case syntax.BitType:
		return bitType
	case syntax.IntType:
		return intType
	case syntax.StringType, syntax.CodeType:
		return stringType
	case syntax.DagType:
		return dagType
	case syntax.BitsType:
		width, _ := syntax.IntValue(c.text(n.Width()))
		return c.bitsType(c.pos(n.Width()), width)
	case syntax.ListType:
		return c.p.types.listOf(c.typ(n.Type()))
	case syntax.Ident:
		if sym := c.symbolOf(n); sym.alias != nil {
			c.p.refer(c.pos(n), sym.alias.pos, Reference{Kind: TypeSymbol, Name: sym.name, Type: sym.alias.typ})
			return sym.alias.typ
		} else if near := c.nearTypeWord(sym); near != "" {
			c.m.fail(c.pos(n), diag.UnknownClass, "unknown type '%s'", sym.name).suggest(near)
		} else if class := c.class(n); class != nil {
			return class.typ
		}
	}
	return failedType
}

// nearTypeWord returns the keyword that an unknown type was meant to be, if any.
func (c *compiler) nearTypeWord(sym *symbol) string {
	switch {
	case sym.class != nil || c.p.lost.covers(sym.name):
		return ""
	case sym.name == "bool":
		return "bit"
	}
	return spell.Nearest(sym.name, slices.Values([]string{"bit", "code", "dag", "int", "string", "let"}))
}

// widen returns the type that holds both t, which may be nil, and that of e.
func (c *compiler) widen(t *Type, e *expr, what string) *Type {
	switch {
	case e.typ == nil || e.typ == t:
		return t
	case t == nil:
		return e.typ
	}
	union := c.p.types.union(t, e.typ)
	if union == nil {
		c.m.fail(e.pos, diag.TypeMismatch, "got %s, but %s of type %s", c.m.describeExpr(e), what, t)
		return failedType
	}
	return union
}
