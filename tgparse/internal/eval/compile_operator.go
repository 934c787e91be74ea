package eval

import (
	"cmp"
	"maps"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// renamedOperators holds the spellings that LLVM 22 dropped.
var renamedOperators = map[string]string{"!getop": "!getdagop", "!setop": "!setdagop"}

func (c *compiler) operator(n *syntax.Node, want *Type) expr {
	name, at, operands := c.text(head(n)), c.pos(n), n.Args
	code, ok := operatorByName[name]
	if !ok {
		near := cmp.Or(renamedOperators[name], c.nearest(name, maps.Keys(operatorByName)))
		c.m.fail(c.pos(head(n)), diag.UnknownOperator, "unknown operator '%s'", name).suggest(near)
		return failedAt(at)
	}
	op := &operators[code]
	e := expr{op: code, pos: at, typ: op.gives}
	switch {
	case n.Typed && op.typed == noType:
		c.m.fail(c.pos(&operands[0]), diag.BadOperands, "%s takes no type", name)
		return failedAt(at)
	case n.Typed && operands[0].Kind == syntax.CodeType:
		c.m.fail(c.pos(&operands[0]), diag.BadOperands, "an operator cannot take the type 'code'").suggest("string")
		return failedAt(at)
	case n.Typed:
		e.typ, operands = c.typ(&operands[0]), operands[1:]
	case op.typed == requiredType:
		c.m.fail(at, diag.BadOperands, "%s needs a type, as in %[1]s<T>(...)", name)
		return failedAt(at)
	}
	switch code {
	case opCond, opSwitch:
		return c.cases(e, operands, want)
	case opForeach, opFilter, opSort:
		return c.iteration(e, operands, want)
	case opFoldl:
		return c.foldl(e, operands)
	}
	if !c.checkCount(&e, len(operands), len(op.takes)-op.optional, len(op.takes), op.variadic) {
		return failedAt(at)
	}
	return c.plainOperator(e, operands, want)
}

func (c *compiler) checkCount(e *expr, got, least, most int, variadic bool) bool {
	if got >= least && (got <= most || variadic) {
		return true
	}
	want := strconv.Itoa(least)
	if variadic {
		want = "at least " + want
	} else if most > least {
		want += " to " + strconv.Itoa(most)
	}
	c.m.fail(e.pos, diag.BadOperands, "wrong number of operands for %s: got %d, want %s", operators[e.op].name, got, want)
	return false
}

func (o operand) accepts(t *Type) bool {
	if t == nil {
		return o&orUnset != 0
	}
	return t == failedType || o>>t.Kind&1 != 0
}

// expected returns the one type that stands for all of o, or nil.
func (o operand) expected() *Type {
	switch o {
	case aNumber:
		return intType
	case aString:
		return stringType
	case aDag:
		return dagType
	}
	return nil
}

func (o operand) String() string {
	var words []string
	for _, choice := range []struct {
		operand
		word string
	}{{aNumber, "a number"}, {anInt, "an int"}, {aString, "a string"}, {aList, "a list"}, {aDag, "a dag"}, {aRecord, "a record"}} {
		if o&choice.operand == choice.operand {
			words, o = append(words, choice.word), o&^choice.operand
		}
	}
	return strings.Join(words, " or ")
}

// checked compiles an operand that must be of one of the given kinds.
func (c *compiler) checked(n *syntax.Node, want *Type, kinds operand) expr {
	e := c.value(n, want)
	if !kinds.accepts(e.typ) {
		return c.mismatch(&e, kinds.String())
	}
	return e
}

// resultKind returns the type that llvm-tblgen holds against the context
// before it reads the operands of e, or nil if it does not.
func (op *operator) resultKind(e *expr) *Type {
	switch {
	case e.op >= opEq && e.op <= opGe:
		return bitType
	case e.op == opInterleave:
		return stringType
	case len(op.takes) == 2, e.op == opSubstr, e.op == opFind:
		return e.typ
	}
	return nil
}

func (c *compiler) plainOperator(e expr, operands []syntax.Node, want *Type) expr {
	op, mark, failed := &operators[e.op], c.exprs.Mark(), e.failed()
	joinsLists := e.op == opListConcat || e.op == opListRemove
	if got := op.resultKind(&e); got != nil && want != nil && !got.convertsTo(want) {
		return c.unwanted(e.pos, "a value of type "+got.String(), want)
	}
	if (joinsLists || e.op == opListSplat) && want != nil && want != failedType && want.Kind != List {
		return c.unwanted(e.pos, "a list", want)
	}
	if joinsLists {
		e.typ = want
	}
	for i := range operands {
		var expected *Type
		switch {
		case joinsLists:
			expected = e.typ
		case i > 0 && (e.op == opIf || e.op == opSubst):
			expected = want
		case i == 1 && e.op >= opEq && e.op <= opGe:
			expected = c.exprs.Since(mark)[0].typ
		case len(op.takes) == 2 && op.gives != nil:
			expected = op.takes[min(i, 1)].expected()
		}
		arg := c.checked(&operands[i], expected, op.takes[min(i, len(op.takes)-1)])
		if joinsLists {
			e.typ = c.widen(e.typ, &arg, "the result is")
		}
		failed = failed || arg.failed()
		c.exprs.Push(arg)
	}
	if op.infer != nil && !failed {
		e.args = c.exprs.Since(mark)
		inferred := op.infer(c, e)
		if inferred.op != e.op || inferred.pos != e.pos { // it is an operand, or a constant
			c.exprs.Drop(mark)
			return inferred
		}
		e = inferred
	}
	return c.finish(e, mark)
}
