package eval

import (
	"cmp"
	"maps"
	"strconv"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// renamedOperators holds the spellings that LLVM 22 dropped.
var renamedOperators = map[string]string{"!getop": "!getdagop", "!setop": "!setdagop"}

func operatorsByName() map[string]*operator {
	byName := make(map[string]*operator, len(operators))
	for _, op := range operators {
		byName[op.name] = op
	}
	return byName
}

func (c *compiler) operator(n *syntax.Node, want *Type) expr {
	word, at, operands := n.Name(), c.pos(n), n.Elems()
	name := c.text(&word)
	op := c.operators[name]
	if op == nil {
		near := cmp.Or(renamedOperators[name], c.nearest(name, maps.Keys(c.operators)))
		c.m.fail(c.pos(&word), diag.UnknownOperator, "unknown operator '%s'", name).suggest(near)
		return failedAt(at)
	}
	e := operationOf(op, at, op.gives)
	switch t := n.Type(); {
	case t != nil && op.typed == noType:
		c.m.fail(c.pos(t), diag.BadOperands, "%s takes no type", name)
		return failedAt(at)
	case t != nil && t.Kind == syntax.CodeType:
		c.m.fail(c.pos(t), diag.BadOperands, "an operator cannot take the type 'code'").suggest("string")
		return failedAt(at)
	case t != nil:
		e.typ = c.typ(t)
	case op.typed == requiredType:
		c.m.fail(at, diag.BadOperands, "%s needs a type, as in %[1]s<T>(...)", name)
		return failedAt(at)
	}
	switch {
	case op.compile != nil:
		return op.compile(c, e, operands, want)
	case !c.countFits(&e, len(operands), len(op.takes)-op.optional, len(op.takes), op.variadic):
		return failedAt(at)
	case !op.strict || want == nil || want == failedType:
	case e.typ == nil && want.Kind != value.List:
		return c.unwanted(at, "a list", want)
	case e.typ != nil && !e.typ.convertsTo(want):
		return c.unwanted(at, "a value of type "+e.typ.String(), want)
	}
	return c.plainOperator(e, operands, want)
}

func (c *compiler) countFits(e *expr, got, least, most int, variadic bool) bool {
	if got >= least && (got <= most || variadic) {
		return true
	}
	want := strconv.Itoa(least)
	if variadic {
		want = "at least " + want
	} else if most > least {
		want += " to " + strconv.Itoa(most)
	}
	c.m.fail(e.pos, diag.BadOperands, "wrong number of operands for %s: got %d, want %s", e.op().name, got, want)
	return false
}

// operandOf compiles an operand that must be of one of the given kinds.
func (c *compiler) operandOf(n *syntax.Node, want *Type, kinds operand) expr {
	e := c.value(n, want)
	if !kinds.accepts(e.typ) {
		return c.mismatch(&e, kinds.String())
	}
	return e
}

// plainOperator compiles the operands as the operator's takes says.
func (c *compiler) plainOperator(e expr, operands []syntax.Node, want *Type) expr {
	op, mark, failed := e.op(), c.exprs.Mark(), e.failed()
	for i := range operands {
		takes := op.operand(i)
		var wanted *Type
		switch {
		case takes&joined != 0:
			wanted = cmp.Or(e.typ, want)
		case takes&likeResult != 0:
			wanted = want
		case takes&likeFirst != 0:
			wanted = c.exprs.Since(mark)[0].typ
		case op.strict && op.gives != nil && takes&noContext == 0:
			wanted = takes.ownType()
		}
		arg := c.operandOf(&operands[i], wanted, takes)
		if takes&joined != 0 {
			e.typ = c.widen(wanted, &arg, "the result is")
		}
		failed = failed || arg.failed()
		c.exprs.Push(arg)
	}
	if op.infer != nil && !failed {
		e.setArgs(c.exprs.Since(mark))
		inferred := op.infer(c, e)
		if !inferred.is(op) || inferred.pos != e.pos { // it is an operand, or a constant
			c.exprs.Drop(mark)
			return inferred
		}
		e = inferred
	}
	return c.finish(e, mark)
}
