package eval

import "github.com/tblgo/tblgo/tgparse/diag"

// An infer function gets an operator with its operands, and returns it with its
// type, or returns what replaces it. It may push further operands.

func inferIf(c *compiler, e expr) expr {
	if e.typ = c.widen(e.args[1].typ, &e.args[2], "the other branch is"); e.typ == nil {
		c.m.fail(e.pos, diag.TypeMismatch, "the type of this !if is not known, since both branches are ?")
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

// inferListPart types !head, !tail and !listflatten.
func inferListPart(c *compiler, e expr) expr {
	list := &e.args[0]
	elem := list.typ.Elem
	if list.isConst() && list.val.len == 0 {
		c.m.fail(e.pos, diag.EmptyList, "%s of an empty list", operators[e.op].name)
		return failedAt(e.pos)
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
		c.m.fail(e.pos, diag.BadOperands, "!dag needs its arguments or their names, but both are ?")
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
		c.m.fail(e.pos, diag.TypeMismatch, "the operator of a dag is a record, and cannot be of type %s", e.typ)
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
