package eval

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// The operators here evaluate only the operand that they choose.

type evalFunc = func(m *machine, e *expr, at env) Value

func inferIf(c *compiler, e expr) expr {
	e.typ = c.widen(e.args()[1].typ, &e.args()[2], "the other branch is")
	if e.typ == nil {
		c.m.fail(e.pos, diag.TypeMismatch, "the type of this !if is not known, since both branches are ?")
		e.typ = failedType
	}
	if i := constantBranch(&e); i >= 0 {
		return e.args()[i]
	}
	return e
}

// constantBranch returns which operand of e is its value, if constants decide that, and else -1.
func constantBranch(e *expr) int {
	if e.failed() {
		return -1
	}
	return branchOfCond(len(e.args()), func(i int) Value {
		if !e.args()[i].isConst() {
			return Value{}
		}
		return e.args()[i].val
	})
}

// branchOfCond takes pairs of a condition and a value, and perhaps a last value for all other cases, as !if has.
func branchOfCond(count int, operand func(int) Value) int {
	i := 0
	for ; i+1 < count; i += 2 {
		if n, ok := operand(i).Number(); !ok {
			return -1
		} else if n != 0 {
			return i + 1
		}
	}
	if i == count {
		return -1
	}
	return i
}

func branchOfSwitch(count int, operand func(int) Value) int {
	key := operand(0)
	i := branchOfCond(count-1, func(i int) Value { return matchesKey(key, operand(i+1)) })
	if i < 0 {
		return i
	}
	return i + 1
}

// matchesKey returns whether a case of a !switch is its key, or Failed if that is not known.
func matchesKey(key, label Value) Value {
	if order, ok := value.Compare(key, label); ok {
		return value.OfTruth(order == 0)
	}
	return Value{}
}

func evalIf(m *machine, e *expr, at env) Value {
	args := e.args()
	reads := m.fieldReads
	cond := m.eval(&args[0], at)
	n, ok := cond.Number()
	if !ok {
		return m.undecided(e, at, 0, cond)
	}
	branch, decided := &args[1], m.fieldReads
	if n == 0 {
		branch = &args[2]
	}
	return chosen(m.eval(branch, at), reads, decided)
}

func compileCond(c *compiler, e expr, operands []syntax.Node, want *Type) expr {
	if !c.countFits(&e, len(operands), 1, 0, true) || !c.arePairs(&e, operands, true) {
		return failedAt(e.pos)
	}
	mark := c.exprs.Mark()
	for i := range operands {
		c.exprs.Push(c.value(operands[i].First(), nil))
		c.pushCase(&e, operands[i].Second(), want)
	}
	c.requireType(&e)
	e.setArgs(c.exprs.Since(mark))
	i := constantBranch(&e)
	if i < 0 {
		return c.finish(e, mark)
	}
	switch v := e.args()[i]; {
	case v.isConst():
		c.exprs.Drop(mark)
		c.fit(&v, e.typ)
		return v
	case v.typ.isA(e.typ) || v.typ == bitType && e.typ.Kind == value.Bits: // the conversion cannot fail
		c.exprs.Drop(mark)
		c.cast(&v, e.typ)
		return v
	}
	return c.finish(e, mark)
}

func compileSwitch(c *compiler, e expr, operands []syntax.Node, want *Type) expr {
	last := len(operands) - 1
	if !c.countFits(&e, len(operands), 2, 0, true) ||
		!c.arePairs(&e, operands[:1], false) || !c.arePairs(&e, operands[1:last], true) ||
		!c.arePairs(&e, operands[last:], false) {
		return failedAt(e.pos)
	}
	mark := c.exprs.Mark()
	var key *Type
	pushKey := func(n *syntax.Node) {
		arg := c.operandOf(n, nil, anOrdered|aRecord)
		key = c.widen(key, &arg, "the key is")
		if key == failedType {
			arg = failedAt(arg.pos)
		}
		c.exprs.Push(arg)
	}
	pushKey(&operands[0])
	for i := 1; i < last; i++ {
		pushKey(operands[i].First())
		c.pushCase(&e, operands[i].Second(), want)
	}
	c.pushCase(&e, &operands[last], want)
	c.requireType(&e)
	return c.finish(e, mark)
}

// arePairs reports whether the nodes are all pairs, or all not, as e's operator wants.
func (c *compiler) arePairs(e *expr, nodes []syntax.Node, want bool) bool {
	i := slices.IndexFunc(nodes, func(n syntax.Node) bool { return (n.Kind == syntax.Pair) != want })
	if i >= 0 {
		c.m.fail(c.pos(&nodes[i]), diag.BadOperands, "this does not fit the form %s", e.op().usage())
	}
	return i < 0
}

// pushCase compiles one of the values that e may have, and widens e's type to hold it.
func (c *compiler) pushCase(e *expr, n *syntax.Node, want *Type) {
	v := c.value(n, want)
	e.typ = c.widen(e.typ, &v, "the values before it are")
	c.exprs.Push(v)
}

func (c *compiler) requireType(e *expr) {
	if e.typ == nil {
		c.m.fail(e.pos, diag.TypeMismatch, "the type of this %s is not known, since all its values are ?", e.op().name)
		e.typ = failedType
	}
}

func evalCond(m *machine, e *expr, at env) Value {
	args := e.args()
	reads := m.fieldReads
	for i := 0; i < len(args); i += 2 {
		cond := m.eval(&args[i], at)
		if n, ok := cond.Number(); !ok {
			return m.undecided(e, at, i, cond)
		} else if n != 0 {
			return m.caseValue(e, at, i+1, reads)
		}
	}
	return m.refuse(e, diag.NoTrueCondition, "no condition of this !cond is true%s", m.variablesIn(e, at))
}

func evalSwitch(m *machine, e *expr, at env) Value {
	reads, asked, answer := m.fieldReads, 0, Value{}
	i := branchOfSwitch(len(e.args()), func(i int) Value {
		asked, answer = i, m.eval(&e.args()[i], at)
		return answer
	})
	if i < 0 {
		return m.undecided(e, at, asked, answer)
	}
	return m.caseValue(e, at, i, reads)
}

// caseValue returns operand i as the value of a !cond or !switch, converted to the type of the whole.
// That type may not hold it, as int does not hold { 1, x{0} }. It then stays as it is, as in an !if.
func (m *machine) caseValue(e *expr, at env, i, reads int) Value {
	decided := m.fieldReads
	v := m.eval(&e.args()[i], at)
	if converted, ok := m.convert(v, e.typ); ok {
		v = converted
	}
	return chosen(v, reads, decided)
}

// undecided returns what is left of e when its operand i, a condition, is cond and does not decide it.
func (m *machine) undecided(e *expr, at env, i int, cond Value) Value {
	if cond.Failed() {
		return cond
	}
	operands := m.Make(len(e.args()))
	for j := range operands {
		before := len(m.problems)
		operands[j] = cond
		if j != i {
			operands[j] = m.eval(&e.args()[j], at)
		}
		if len(m.problems) > before && j > i {
			m.problems, operands[j] = m.problems[:before], value.NoValue() // it might never have been chosen
		}
	}
	return m.stuck(e, operands...)
}

// variablesIn returns ", where x is 1" for the first variables that the conditions of a !cond read.
func (m *machine) variablesIn(e *expr, at env) string {
	var parts []string
	var walk func(e *expr)
	walk = func(e *expr) {
		if e.isVariable() {
			part := m.p.symbolIn(e).name + " is " + m.p.brief(m.eval(e, at))
			if len(parts) < 3 && !slices.Contains(parts, part) {
				parts = append(parts, part)
			}
		}
		for i := 0; i < len(e.args()) && !e.isConst(); i++ {
			walk(&e.args()[i])
		}
	}
	for i := 0; i < len(e.args()); i += 2 {
		walk(&e.args()[i])
	}
	if len(parts) == 0 {
		return ""
	}
	return ", where " + strings.Join(parts, " and ")
}
