package eval

import (
	"cmp"
	"maps"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/tgparse/syntax"
)

// renamedOperators holds the spellings that LLVM 22 dropped.
var renamedOperators = map[string]string{"!getop": "!getdagop", "!setop": "!setdagop"}

func (c *compiler) operator(n *syntax.Node, want *Type) expr {
	name, at, operands := c.text(head(n)), c.pos(n), n.Args
	code, ok := operatorByName[name]
	if !ok {
		near := cmp.Or(renamedOperators[name], c.nearest(name, maps.Keys(operatorByName)))
		c.m.fail(c.pos(head(n)), "unknown-operator", "unknown operator '%s'", name).suggest(near)
		return failedAt(at)
	}
	op := &operators[code]
	e := expr{op: code, pos: at, typ: op.gives}
	switch {
	case n.Typed && op.typed == noType:
		c.m.fail(c.pos(&operands[0]), "bad-operands", "%s takes no type", name)
		return failedAt(at)
	case n.Typed && operands[0].Kind == syntax.CodeType:
		c.m.fail(c.pos(&operands[0]), "bad-operands", "an operator cannot take the type 'code'").suggest("string")
		return failedAt(at)
	case n.Typed:
		e.typ, operands = c.typ(&operands[0]), operands[1:]
	case op.typed == requiredType:
		c.m.fail(at, "bad-operands", "%s needs a type, as in %[1]s<T>(...)", name)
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
	c.m.fail(e.pos, "bad-operands", "wrong number of operands for %s: got %d, want %s", operators[e.op].name, got, want)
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

// An infer function gets an operator with its operands, and returns it with its
// type, or returns what replaces it. It may push further operands.

func inferIf(c *compiler, e expr) expr {
	if e.typ = c.widen(e.args[1].typ, &e.args[2], "the other branch is"); e.typ == nil {
		c.m.fail(e.pos, "type-mismatch", "the type of this !if is not known, since both branches are ?")
		e.typ = failedType
	}
	if n, ok := e.args[0].val.integer(); ok && e.args[0].isConst() && !e.failed() {
		return e.args[2-truth(n != 0)]
	}
	return e
}

func inferComparison(c *compiler, e expr) expr {
	if e.typ = bitType; c.widen(e.args[0].typ, &e.args[1], "the other operand is") == failedType {
		return failedAt(e.pos)
	}
	return e
}

func inferInterleave(c *compiler, e expr) expr {
	if e.typ = stringType; !anOrdered.accepts(e.args[0].typ.Elem) {
		return c.mismatch(&e.args[0], "a list of strings or numbers")
	}
	return e
}

func inferSubst(_ *compiler, e expr) expr {
	e.typ = e.args[2].typ
	return e
}

func inferSplat(c *compiler, e expr) expr {
	e.typ = c.p.types.listOf(e.args[0].typ)
	return e
}

// inferListPart types !head, !tail and !listflatten. Of a written list, they go by the first element.
func inferListPart(c *compiler, e expr) expr {
	list := &e.args[0]
	elem := list.typ.Elem
	switch {
	case list.isConst() && list.val.len == 0:
		c.m.fail(e.pos, "empty-list", "%s of an empty list", operators[e.op].name)
		return failedAt(e.pos)
	case list.op == opList && list.args[0].typ != nil && e.op == opHead:
		elem = list.args[0].typ
	}
	if e.typ = list.typ; e.op == opHead || e.op == opListFlatten && elem.Kind == List {
		e.typ = elem
	}
	return e
}

// inferRange gives !range all three operands.
func inferRange(c *compiler, e expr) expr {
	e.typ = c.p.types.listOf(intType)
	first, count := e.args[0], len(e.args)
	if first.typ.Kind == List {
		if count > 1 {
			return c.mismatch(&first, "an int, since more operands follow")
		}
		first = c.operation(opSize, first.pos, intType, first)
	}
	if count == 1 {
		all := c.exprs.Since(0)
		all[len(all)-1] = constant(e.pos, intType, intValue(0))
		c.exprs.Push(first)
	}
	if count < 3 {
		c.exprs.Push(constant(e.pos, intType, intValue(1)))
	}
	return e
}

func inferDag(c *compiler, e expr) expr {
	switch names := &e.args[2]; {
	case names.typ == nil && e.args[1].typ == nil:
		c.m.fail(e.pos, "bad-operands", "!dag needs its arguments or their names, but both are ?")
		return failedAt(e.pos)
	case names.typ != nil && names.typ.Elem != stringType:
		return c.mismatch(names, "a list<string> of names")
	}
	e.typ = dagType
	return e
}

func inferGetDagOp(c *compiler, e expr) expr {
	if e.typ == nil {
		e.typ = anyRecord
	} else if e.typ.Kind != Def {
		c.m.fail(e.pos, "type-mismatch", "the operator of a dag is a record, and cannot be of type %s", e.typ)
		return failedAt(e.pos)
	}
	return e
}

// inferQuery types !isa, !exists and !instances, and keeps the type asked about as their second operand.
func inferQuery(c *compiler, e expr) expr {
	asked := e.typ
	e.typ = intType
	switch {
	case e.op == opIsA && e.args[0].typ != nil:
		if converts := e.args[0].typ.convertsTo(asked); converts || asked.Kind != Def {
			return constant(e.pos, intType, intValue(truth(converts)))
		}
	case e.op == opInstances:
		if e.typ = c.p.types.listOf(asked); len(e.args) == 0 {
			c.exprs.Push(constant(e.pos, stringType, stringValue(".*", 0)))
		}
		if c.record != nil { // there it waits until the record is made
			e.flags |= varies
		}
	}
	c.exprs.Push(expr{typ: asked, val: unset})
	return e
}

// cases compiles !cond and !switch.
func (c *compiler) cases(e expr, operands []syntax.Node, want *Type) expr {
	mark, isSwitch := c.exprs.Mark(), e.op == opSwitch
	if !c.checkCount(&e, len(operands), 1+2*int(truth(isSwitch)), 0, true) {
		return failedAt(e.pos)
	}
	var key *Type
	for i := range operands {
		n := &operands[i]
		switch alone := isSwitch && (i == 0 || i == len(operands)-1); {
		case alone == (n.Kind == syntax.Pair):
			form := "!cond(condition: value, ...)"
			if isSwitch {
				form = "!switch(key, case: value, ..., default)"
			}
			c.m.fail(c.pos(n), "bad-operands", "this does not fit the form %s", form)
			c.exprs.Drop(mark)
			return failedAt(e.pos)
		case isSwitch && i < len(operands)-1:
			label := n
			if i > 0 {
				label = &n.Args[0]
			}
			arg := c.checked(label, nil, anOrdered|aRecord)
			if key = c.widen(key, &arg, "the key is"); key == failedType {
				arg = failedAt(arg.pos)
			}
			if c.exprs.Push(arg); i == 0 {
				continue
			}
		case !isSwitch:
			c.exprs.Push(c.value(&n.Args[0], nil))
		}
		if n.Kind == syntax.Pair {
			n = &n.Args[1]
		}
		arg := c.value(n, want)
		e.typ = c.widen(e.typ, &arg, "the values before it are")
		c.exprs.Push(arg)
	}
	if e.typ == nil {
		c.m.fail(e.pos, "type-mismatch", "the type of this %s is not known, since all its values are ?", operators[e.op].name)
		e.typ = failedType
	}
	if v, ok := c.decided(&e, c.exprs.Since(mark)); ok {
		c.exprs.Drop(mark)
		return v
	}
	return c.finish(e, mark)
}

// decided returns the value of a !cond whose first true condition is a constant, as are those before it.
func (c *compiler) decided(e *expr, pairs []expr) (expr, bool) {
	for ; e.op == opCond && !e.failed() && len(pairs) > 0 && pairs[0].isConst(); pairs = pairs[2:] {
		n, ok := pairs[0].val.integer()
		switch v := pairs[1]; {
		case !ok:
			return expr{}, false
		case n == 0:
		case v.typ == nil || v.typ.isA(e.typ):
			return v, true
		default:
			return c.operation(opCast, v.pos, e.typ, v), true
		}
	}
	return expr{}, false
}

// bindLocal declares the variable of a !foreach or its like, and returns it as an operand.
func (c *compiler) bindLocal(n *syntax.Node, t *Type) expr {
	at := c.pos(n)
	c.locals++
	if n.Kind != syntax.Ident {
		c.m.fail(at, "bad-operands", "expected the name of a variable")
		return failedAt(at)
	}
	sym := c.symbolOf(n)
	if b := sym.binding; b != nil && b.role == localVar && b.scope < c.scopes {
		c.redefined(at, b.pos, "'"+sym.name+"'")
	} else if c.record != nil {
		if f := c.record.shape.fields.find(sym); f.Field != nil {
			c.redefined(at, f.read.pos, "'"+sym.name+"'")
		}
	}
	e := expr{op: opLocal, flags: spreads, index: int32(c.locals - 1), pos: at, typ: t, sym: sym}
	c.bind(sym, at, localVar, e)
	return e
}

// localBody compiles an operand in which the given variables are in scope, and pushes the variables.
func (c *compiler) localBody(n *syntax.Node, want *Type, vars []syntax.Node, types ...*Type) expr {
	scope := c.openScope()
	for i, t := range types {
		c.exprs.Push(c.bindLocal(&vars[i], t))
	}
	body := c.value(n, want)
	c.closeScope(scope)
	c.locals -= len(types)
	body.locals = max(body.locals-int16(len(types)), 0)
	return body
}

// iteration compiles !foreach, !filter and !sort.
func (c *compiler) iteration(e expr, operands []syntax.Node, want *Type) expr {
	if !c.checkCount(&e, len(operands), 3, 3, false) {
		return failedAt(e.pos)
	}
	kinds := aList
	if e.op == opForeach {
		kinds |= aDag
	}
	items := c.checked(&operands[1], nil, kinds)
	elem := items.typ
	if elem.Kind == List {
		elem = elem.Elem
	}
	var wantBody *Type
	switch {
	case want == failedType || items.failed():
		wantBody = failedType
	case want != nil && want.Kind != items.typ.Kind:
		return c.unwanted(e.pos, (operand(1) << items.typ.Kind).String(), want)
	case want.is(List) && e.op == opForeach:
		wantBody = want.Elem
	}
	mark := c.exprs.Mark()
	body := c.localBody(&operands[2], wantBody, operands, elem)
	switch e.typ = items.typ; {
	case e.op == opSort && !anOrdered.accepts(body.typ):
		body = c.mismatch(&body, "a number or a string as the key")
	case e.op != opForeach || items.typ.Kind != List:
	case body.typ == nil:
		body = c.mismatch(&body, "a value with a type")
	default:
		e.typ = c.p.types.listOf(body.typ)
	}
	c.exprs.Push(items)
	c.exprs.Push(body)
	return c.finish(e, mark)
}

func (c *compiler) foldl(e expr, operands []syntax.Node) expr {
	if !c.checkCount(&e, len(operands), 5, 5, false) {
		return failedAt(e.pos)
	}
	mark := c.exprs.Mark()
	start, items := c.checked(&operands[0], nil, aTyped), c.checked(&operands[1], nil, aList)
	c.exprs.Push(start)
	c.exprs.Push(items)
	elem := failedType
	if !items.failed() {
		elem = items.typ.Elem
	}
	body := c.localBody(&operands[4], nil, operands[2:], start.typ, elem)
	if e.typ = start.typ; body.typ != start.typ && !body.failed() && !start.failed() {
		body = c.mismatch(&body, "one of type "+start.typ.String()+", like the start")
	}
	c.exprs.Push(body)
	return c.finish(e, mark)
}
