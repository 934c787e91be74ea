package eval

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

func constant(at pos, t *Type, v Value) expr { return expr{flags: spreads, pos: at, typ: t, val: v} }
func failedAt(at pos) expr                   { return constant(at, failedType, Value{}) }

// operationOf returns an operation that has no operands yet.
func operationOf(op *operator, at pos, t *Type) expr {
	return expr{kind: operationExpr, pos: at, typ: t, val: value.ExprParts(op.code, 0, 0)}
}

func (c *compiler) mismatch(e *expr, want string) expr {
	c.m.fail(e.pos, diag.TypeMismatch, "got %s, want %s", c.m.describeExpr(e), want)
	return failedAt(e.pos)
}

// value compiles an expression. want, which may be nil, is the type that its
// context expects; it gives an empty list its type.
func (c *compiler) value(n *syntax.Node, want *Type) expr { return c.operand(n, want, false) }

// valueFor is value for what a field is set to.
func (c *compiler) valueFor(field *symbol, n *syntax.Node, want *Type) expr {
	c.setting = field.name
	e := c.value(n, want)
	c.setting = ""
	return e
}

// operand is value with the asText of identifier.
func (c *compiler) operand(n *syntax.Node, want *Type, asText bool) expr {
	at := c.pos(n)
	switch n.Kind {
	case syntax.Ident:
		return c.identifier(n, asText)
	case syntax.Int:
		number, _ := syntax.IntValue(c.text(n))
		c.warnOfLeadingZero(n, number)
		return constant(at, intType, value.OfInt(number))
	case syntax.Bool:
		return constant(at, intType, value.OfTruth(c.text(n) == "true"))
	case syntax.Binary:
		number, _ := syntax.IntValue(c.text(n))
		e := constant(at, intType, value.OfInt(number))
		c.fit(&e, c.bitsType(at, int64(n.End-n.Start)-2))
		return e
	case syntax.String:
		return constant(at, stringType, c.m.String(c.stringText(n)))
	case syntax.Code:
		return constant(at, stringType, c.m.String(c.file.Text[n.Start+2:n.End-2]).AsCode(true))
	case syntax.Unset:
		return constant(at, nil, value.NoValue())
	case syntax.List:
		return c.list(n, want)
	case syntax.BitList:
		return c.bitList(n)
	case syntax.Dag:
		return c.dag(n)
	case syntax.Instance:
		return c.instance(n)
	case syntax.Operator:
		return c.operator(n, want)
	case syntax.Select:
		return c.selection(n, c.leftOperand(n.Base(), want, asText))
	case syntax.Index:
		return c.indexed(n, c.leftOperand(n.Base(), want, asText))
	case syntax.BitSlice:
		return c.bitSlice(n, c.leftOperand(n.Base(), want, asText))
	case syntax.Paste:
		return c.paste(n, want, asText)
	case syntax.Pair:
		c.m.fail(at, diag.Syntax, "only !cond and !switch take pairs with ':'")
	}
	return failedAt(at)
}

// leftOperand compiles what stands before a suffix or a #. As in llvm-tblgen,
// the type that is wanted of the whole is wanted of it too.
func (c *compiler) leftOperand(n *syntax.Node, want *Type, asText bool) expr {
	before := len(c.m.problems)
	e := c.operand(n, want, asText)
	if len(c.m.problems) > before {
		if pr := &c.m.problems[before]; pr.code == diag.UnwantedType && pr.pos == e.pos && len(pr.notes) == 0 {
			pr.add(pos{}, "TableGen wants that type of what stands before '[', '{', '.' or '#' too; give this part a name with defvar")
		}
	}
	return e
}

// unwanted reports a list or an operator that its context cannot take.
func (c *compiler) unwanted(at pos, got string, want *Type) expr {
	c.m.fail(at, diag.UnwantedType, "got %s, want a value of type %s", got, want)
	return failedAt(at)
}

func (c *compiler) stringText(n *syntax.Node) string {
	if len(n.Elems()) == 0 {
		return syntax.StringValue(c.text(n))
	}
	var b strings.Builder
	for part := range n.Children() {
		b.WriteString(syntax.StringValue(c.text(part)))
	}
	return b.String()
}

func (c *compiler) dag(n *syntax.Node) expr {
	mark, args := c.exprs.Mark(), n.Elems()
	for i := range args {
		var name *syntax.Node
		switch arg := &args[i]; arg.Kind {
		case syntax.VarName:
			c.exprs.Push(constant(c.pos(arg), nil, value.NoValue()))
			name = arg
		case syntax.Pair:
			c.exprs.Push(c.value(arg.First(), nil))
			name = arg.Second()
		default:
			c.exprs.Push(c.value(arg, nil))
			continue
		}
		label := c.exprs.Add()
		label.kind, label.val = labelExpr, c.m.String(c.text(name)[1:])
	}
	e := operationOf(opDag, c.pos(n), dagType)
	e.index = int32(len(args))
	return c.finish(e, mark)
}

func (c *compiler) selection(n *syntax.Node, x expr) expr {
	name := new(n.Name())
	sym, at := c.symbolOf(name), c.pos(n)
	if x.failed() {
		return failedAt(at)
	}
	if !x.typ.is(value.Def) {
		c.m.fail(c.pos(name), diag.UnknownField, "%s has no fields, so it has no '%s'", c.m.describeExpr(&x), sym.name)
		return failedAt(at)
	}
	var room [4]*shape
	shapes := room[:0]
	if x.isConst() {
		shapes = append(shapes, recordOf(x.val).shape)
	} else {
		for _, class := range x.typ.Classes {
			shapes = append(shapes, class.shape)
		}
	}
	for _, s := range shapes {
		if f := s.fields.find(sym); f.Field != nil {
			c.p.referToField(c.pos(name), f.Field)
			mark := c.exprs.Mark()
			c.exprs.Push(x)
			e := operationOf(opSelect, at, f.Type)
			e.setParts(opSelect.code, sym.id, 0)
			return c.finish(e, mark)
		}
	}
	var names []string
	for _, s := range shapes {
		names = slices.AppendSeq(names, s.fields.names())
		if s.broken {
			return failedAt(at)
		}
	}
	c.m.fail(c.pos(name), diag.UnknownField, "%s has no field '%s'", c.m.describeExpr(&x), sym.name).
		suggest(c.nearest(sym.name, slices.Values(names)))
	return failedAt(at)
}

// paste compiles a chain of #, which joins lists if it starts with one, and otherwise text.
func (c *compiler) paste(n *syntax.Node, want *Type, asText bool) expr {
	parts := n.Elems()
	mark, e := c.exprs.Mark(), c.leftOperand(&parts[0], want, asText)
	whole := operationOf(opStrConcat, c.pos(n), stringType)
	if e.typ.is(value.List) || e.failed() && want.is(value.List) {
		whole = operationOf(opListConcat, whole.pos, e.typ)
	}
	for i := range parts {
		switch {
		case i > 0 && whole.op() == opListConcat:
			e = c.value(&parts[i], want)
			if !e.failed() && e.typ != nil && e.typ.Kind != value.List {
				e = c.mismatch(&e, "a list to paste to a list")
			}
		case i > 0:
			c.pasting = !asText
			e = c.operand(&parts[i], nil, true)
			c.pasting = false
		}
		switch {
		case whole.op() == opListConcat || e.typ == stringType || e.failed():
		case e.typ == nil:
			e = c.mismatch(&e, "something to paste")
		default:
			e = c.operation(opCast, e.pos, stringType, e)
		}
		c.exprs.Push(e)
	}
	if len(parts) == 1 {
		c.exprs.Drop(mark)
		return e
	}
	return c.finish(whole, mark)
}
