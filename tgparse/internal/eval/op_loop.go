package eval

import (
	"cmp"
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// The operators here declare variables, and evaluate a body for each element of
// a list. Their args are in the order in which they are written.

// bindLocal declares the variable of a !foreach or its like, and returns it as an operand.
func (c *compiler) bindLocal(n *syntax.Node, t *Type) expr {
	at := c.pos(n)
	c.locals++
	if n.Kind != syntax.Ident {
		c.m.fail(at, diag.BadOperands, "expected the name of a variable")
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
	e := variable(localExpr, sym, int32(c.locals-1), at, t)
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

// iteration compiles the operands (variable, items, body). The items must be of the given kinds, and
// the result has their type unless typed says otherwise. It may also replace the body after an error.
func (c *compiler) iteration(
	e expr, operands []syntax.Node, want, wantBody *Type, kinds operand, typed func(e, body *expr),
) expr {
	if !c.countFits(&e, len(operands), 3, 3, false) {
		return failedAt(e.pos)
	}
	items := c.operandOf(&operands[1], nil, kinds)
	elem := items.typ
	if elem.Kind == value.List {
		elem = elem.Elem
	}
	switch {
	case want == failedType || items.failed():
		wantBody = failedType
	case want != nil && want.Kind != items.typ.Kind:
		return c.unwanted(e.pos, (operand(1) << items.typ.Kind).String(), want)
	}
	mark := c.exprs.Mark()
	body := c.localBody(&operands[2], wantBody, operands, elem)
	e.typ = items.typ
	typed(&e, &body)
	c.exprs.Push(items)
	c.exprs.Push(body)
	return c.finish(e, mark)
}

func compileForeach(c *compiler, e expr, operands []syntax.Node, want *Type) expr {
	var wantBody *Type
	if want.is(value.List) {
		wantBody = want.Elem
	}
	return c.iteration(e, operands, want, wantBody, aList|aDag, func(e, body *expr) {
		switch {
		case e.typ.Kind != value.List:
		case body.typ == nil:
			*body = c.mismatch(body, "a value with a type")
		default:
			e.typ = c.p.types.listOf(body.typ)
		}
	})
}

func compileFilter(c *compiler, e expr, operands []syntax.Node, want *Type) expr {
	return c.iteration(e, operands, want, nil, aList, func(_, _ *expr) {})
}

func compileSort(c *compiler, e expr, operands []syntax.Node, want *Type) expr {
	return c.iteration(e, operands, want, nil, aList, func(_, key *expr) {
		if !anOrdered.accepts(key.typ) {
			*key = c.mismatch(key, "a number or a string as the key")
		}
	})
}

// with evaluates body with one more local variable.
func (m *machine) with(local Value, body *expr, at env) Value {
	m.Spend(1)
	m.locals = append(m.locals, local)
	v := m.eval(body, at)
	m.locals = m.locals[:len(m.locals)-1]
	return v
}

// iterating evaluates the body for each item. From those results, which it may
// overwrite, combine makes the elements of the list, or reports that it cannot.
func iterating(combine func(m *machine, items, results []Value) ([]Value, bool)) evalFunc {
	return func(m *machine, e *expr, at env) Value {
		items, body := m.eval(&e.args()[1], at), &e.args()[2]
		switch {
		case items.Failed():
			return items
		case items.Kind() == value.Dag && e.typ == dagType:
			return m.mapDag(items, body, at)
		case items.Kind() == value.List && e.typ != dagType:
			results := m.Make(items.Len())
			for i, item := range items.Parts() {
				results[i] = m.with(item, body, at)
				if results[i].Failed() {
					return Value{}
				}
			}
			m.at = e.pos
			if elems, ok := combine(m, items.Parts(), results); ok {
				return m.List(e.typ.id, elems)
			}
		}
		local := variableValue(&e.args()[0])
		return m.stuck(e, local, items, m.with(local, body, at))
	}
}

func (m *machine) mapDag(dag Value, body *expr, at env) Value {
	pairs := m.Clone(dag.Parts())
	for i := 0; i < len(pairs); i += 2 {
		if i > 0 && pairs[i].Kind() == value.Dag {
			pairs[i] = m.mapDag(pairs[i], body, at)
		} else {
			pairs[i] = m.with(pairs[i], body, at)
		}
	}
	m.at = body.pos
	return m.Dag(pairs)
}

func mapped(_ *machine, _, results []Value) ([]Value, bool) { return results, true }

func filtered(_ *machine, items, tests []Value) ([]Value, bool) {
	kept := tests[:0]
	for i, test := range tests {
		n, ok := test.Number()
		if !ok {
			return nil, false
		}
		if n != 0 {
			kept = append(kept, items[i])
		}
	}
	return kept, true
}

// sorted keeps the order of items whose keys are equal.
func sorted(m *machine, items, keys []Value) ([]Value, bool) {
	const stepsEach = 32
	m.Spend(stepsEach * len(items))
	order := make([]int, len(items))
	for i := range order {
		if _, ok := value.Compare(keys[0], keys[i]); !ok {
			return nil, false
		}
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		c, _ := value.Compare(keys[i], keys[j])
		return cmp.Or(c, i-j)
	})
	for to, from := range order {
		keys[to] = items[from]
	}
	return keys, true
}

func compileFoldl(c *compiler, e expr, operands []syntax.Node, _ *Type) expr {
	if !c.countFits(&e, len(operands), 5, 5, false) {
		return failedAt(e.pos)
	}
	mark := c.exprs.Mark()
	start, items := c.operandOf(&operands[0], nil, orOther), c.operandOf(&operands[1], nil, aList)
	c.exprs.Push(start)
	c.exprs.Push(items)
	elem := failedType
	if !items.failed() {
		elem = items.typ.Elem
	}
	body := c.localBody(&operands[4], nil, operands[2:], start.typ, elem)
	e.typ = start.typ
	if body.typ != start.typ && !body.failed() && !start.failed() {
		body = c.mismatch(&body, "one of type "+start.typ.String()+", like the start")
	}
	c.exprs.Push(body)
	return c.finish(e, mark)
}

func evalFoldl(m *machine, e *expr, at env) Value {
	args := e.args()
	total, items := m.eval(&args[0], at), m.eval(&args[1], at)
	step := func(total, item Value) Value {
		m.locals = append(m.locals, total)
		v := m.with(item, &args[4], at)
		m.locals = m.locals[:len(m.locals)-1]
		return v
	}
	if items.Kind() != value.List {
		a, b := variableValue(&args[2]), variableValue(&args[3])
		return m.stuck(e, total, items, a, b, step(a, b))
	}
	for _, item := range items.Parts() {
		if total.Failed() {
			break
		}
		total = step(total, item)
	}
	return total
}
