package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

func evalDag(m *machine, e *expr, at env) Value {
	args := e.args()
	pairs := m.Start(2 * int(e.index))
	for i := range args {
		if arg := &args[i]; arg.kind == labelExpr {
			pairs[len(pairs)-1] = arg.val
		} else {
			pairs = append(pairs, m.eval(arg, at), value.NoValue())
		}
	}
	m.at = e.pos
	return m.Dag(pairs)
}

func con(m *machine, e *expr, args []Value) Value {
	if slices.ContainsFunc(args, func(dag Value) bool {
		own, _ := dag.Operator()
		return own.Kind() != value.Def && own.Kind() != value.Unset
	}) {
		return m.noResult(e, args)
	}
	operator, name, count := value.NoValue(), value.NoValue(), 0
	for _, dag := range args {
		own, ownName := dag.Operator()
		if operator.Kind() == value.Unset {
			operator = own
		} else if own.Kind() == value.Def && !value.Equal(own, operator) {
			return m.refuse(e, diag.BadDag, "!con needs dags with one operator, but got '%s' and '%s'",
				m.p.brief(operator), m.p.brief(own))
		}
		if name.Kind() == value.Unset {
			name = ownName
		}
		count += dag.Len()
	}
	m.LimitWeight(uint64(2 + 2*count))
	pairs := m.Start(2+2*count, operator, name)
	for _, dag := range args {
		pairs = append(pairs, dag.Parts()[2:]...)
	}
	return m.Dag(pairs)
}

func inferDag(c *compiler, e expr) expr {
	switch names := &e.args()[2]; {
	case names.typ == nil && e.args()[1].typ == nil:
		c.m.fail(e.pos, diag.BadOperands, "!dag needs its arguments or their names, but both are ?")
		return failedAt(e.pos)
	case names.typ != nil && names.typ.Elem != stringType:
		return c.mismatch(names, "a list<string> of names")
	}
	return e
}

func makeDag(m *machine, e *expr, args []Value) Value {
	values, names := args[1], args[2]
	hasValues, hasNames := values.Kind() == value.List, names.Kind() == value.List
	if hasValues == hasNames && (!hasValues || values.Len() != names.Len()) {
		return m.noResult(e, args)
	}
	count := max(values.Len(), names.Len())
	pairs := m.Start(2+2*count, args[0], value.NoValue())
	for i := range count {
		arg, name := value.NoValue(), value.NoValue()
		if hasValues {
			arg = values.Index(i)
		}
		if hasNames {
			name = names.Index(i)
		}
		if name.Kind() != value.String && name.Kind() != value.Unset {
			return m.noResult(e, args)
		}
		pairs = append(pairs, arg, name)
	}
	return m.Dag(pairs)
}

// withArg returns dag with another value and name for argument i, or for the operator if i is -1.
func (m *machine) withArg(dag Value, i int, arg, name Value) Value {
	pairs := m.Clone(dag.Parts())
	pairs[2+2*i], pairs[3+2*i] = arg, name
	return m.Dag(pairs)
}

func inferGetDagOp(c *compiler, e expr) expr {
	if e.typ.Kind != value.Def {
		c.m.fail(e.pos, diag.TypeMismatch, "the operator of a dag is a record, and cannot be of type %s", e.typ)
		return failedAt(e.pos)
	}
	return e
}

func getDagOp(m *machine, e *expr, args []Value) Value {
	operator, _ := args[0].Operator()
	if operator.Kind() == value.Unset || !m.canHaveType(operator, e.typ) {
		return m.refuse(e, diag.TypeMismatch, "the operator of this dag is %s, want a record of type %s",
			m.describe(operator), e.typ)
	}
	return operator
}

func setDagOp(m *machine, _ *expr, args []Value) Value {
	return m.withArg(args[0], -1, args[1], value.NoValue())
}

func getDagOpName(_ *machine, _ *expr, args []Value) Value {
	_, name := args[0].Operator()
	return name
}

func setDagOpName(m *machine, _ *expr, args []Value) Value {
	operator, _ := args[0].Operator()
	return m.withArg(args[0], -1, operator, args[1])
}

// onArgument applies an operator whose first operands are a dag, and the number or name of its argument i.
func onArgument(apply func(m *machine, e *expr, args []Value, i int) Value) applyFunc {
	return func(m *machine, e *expr, args []Value) Value {
		dag, key := args[0], args[1]
		if indexes(key, dag.Len()) {
			return apply(m, e, args, int(key.Int()))
		} else if key.Kind() == value.Int {
			return m.refuse(e, diag.IndexRange, "index %d is out of range for a dag of %d arguments", key.Int(), dag.Len())
		}
		m.Spend(int(dag.Weight()))
		for i := range dag.Len() {
			if _, name := dag.Arg(i); value.Equal(name, key) {
				return apply(m, e, args, i)
			}
		}
		return m.refuse(e, diag.IndexRange, "%s has no argument named %s", m.describe(dag), m.p.brief(key))
	}
}

func getDagArg(m *machine, e *expr, args []Value, i int) Value {
	if arg := args[0].Index(i); m.canHaveType(arg, e.typ) {
		return arg
	}
	return value.NoValue()
}

func getDagName(_ *machine, _ *expr, args []Value, i int) Value {
	_, name := args[0].Arg(i)
	return name
}

func setDagArg(m *machine, _ *expr, args []Value, i int) Value {
	_, name := args[0].Arg(i)
	return m.withArg(args[0], i, args[2], name)
}

func setDagName(m *machine, _ *expr, args []Value, i int) Value {
	name := args[2]
	if name.Kind() != value.String {
		name = value.NoValue()
	}
	return m.withArg(args[0], i, args[0].Index(i), name)
}
