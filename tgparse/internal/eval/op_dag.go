package eval

import "github.com/tblgo/tblgo/tgparse/diag"

func con(m *machine, e *expr, args []Value) (Value, bool) {
	operator, name, size := unset, unset, 2
	for _, v := range args {
		if v.kind() != Dag || v.elems()[0].kind() != Def && v.elems()[0].kind() != Unset {
			return v, false
		}
	}
	for _, v := range args {
		switch own := v.elems()[0]; {
		case operator.kind() == Unset:
			operator = own
		case own.kind() == Def && own.p != operator.p:
			m.fail(e.pos, diag.BadDag, "!con needs dags with one operator, but got '%s' and '%s'", m.p.brief(operator), m.p.brief(own))
			return Value{}, true
		}
		if name.kind() == Unset {
			name = v.elems()[1]
		}
		size += int(v.len) - 2
	}
	m.checkSize(e.pos, uint64(size))
	pairs := m.values(size)[:2]
	pairs[0], pairs[1] = operator, name
	for _, v := range args {
		pairs = append(pairs, v.elems()[2:]...)
	}
	return m.dag(e.pos, pairs), true
}

func makeDag(m *machine, e *expr, args []Value) (Value, bool) {
	n := -1
	for _, list := range args[1:] {
		switch {
		case list.kind() == Unset:
		case list.kind() != List || n >= 0 && n != int(list.len):
			return list, false
		default:
			n = int(list.len)
		}
	}
	if n < 0 {
		return args[0], false
	}
	pairs := m.values(2 + 2*n)
	for i := range pairs {
		switch list := args[1+i%2]; {
		case i == 0:
			pairs[i] = args[0]
		case i == 1 || list.kind() == Unset:
			pairs[i] = unset
		default:
			pairs[i] = list.elems()[i/2-1]
		}
		if k := pairs[i].kind(); i%2 == 1 && k != String && k != Unset {
			return args[0], false
		}
	}
	return m.dag(e.pos, pairs), true
}

func getDagOp(m *machine, e *expr, args []Value) (Value, bool) {
	if args[0].kind() != Dag {
		return args[0], false
	}
	operator := args[0].elems()[0]
	if operator.kind() == Unset || !m.canHaveType(operator, e.typ) {
		m.fail(e.pos, diag.TypeMismatch, "the operator of this dag is %s, want a record of type %s", m.describe(operator), e.typ)
		return Value{}, true
	}
	return operator, true
}

// changed returns a dag in which the elements from i on are replaced.
func (m *machine) changed(e *expr, dag Value, i int, with ...Value) Value {
	pairs := m.clone(dag.elems())
	copy(pairs[i:], with)
	return m.dag(e.pos, pairs)
}

func setDagOp(m *machine, e *expr, args []Value) (Value, bool) {
	if args[0].kind() != Dag || args[1].kind() != Def {
		return args[0], false
	}
	return m.changed(e, args[0], 0, args[1], unset), true
}

func getDagOpName(_ *machine, _ *expr, args []Value) (Value, bool) {
	if args[0].kind() != Dag {
		return args[0], false
	}
	return args[0].elems()[1], true
}

func setDagOpName(m *machine, e *expr, args []Value) (Value, bool) {
	if args[0].kind() != Dag || args[1].kind() != String {
		return args[0], false
	}
	return m.changed(e, args[0], 1, args[1]), true
}

// dagIndex returns the element that holds the argument with the given number
// or name. It is 0 if there is none, which is reported.
func (m *machine) dagIndex(e *expr, dag, key Value) (index int, ok bool) {
	if dag.kind() != Dag || key.kind() != Int && key.kind() != String {
		return 0, false
	}
	pairs := dag.elems()
	if key.kind() == Int {
		if count := len(pairs)/2 - 1; key.n < 0 || key.n >= int64(count) {
			m.fail(e.pos, diag.IndexRange, "index %d is out of range for a dag of %d arguments", key.n, count)
			return 0, true
		}
		return 2 + 2*int(key.n), true
	}
	m.spend(e.pos, int(dag.weight()))
	for i := 2; i < len(pairs); i += 2 {
		if name := pairs[i+1]; name.kind() == String && name.str() == key.str() {
			return i, true
		}
	}
	m.fail(e.pos, diag.IndexRange, "%s has no argument named %s", m.describe(dag), m.p.brief(key))
	return 0, true
}

// getDagArg applies !getdagarg and !getdagname.
func getDagArg(m *machine, e *expr, args []Value) (Value, bool) {
	i, ok := m.dagIndex(e, args[0], args[1])
	switch {
	case i == 0:
		return Value{}, ok
	case e.op == opGetDagName:
		return args[0].elems()[i+1], true
	case !m.canHaveType(args[0].elems()[i], e.typ):
		return unset, true
	}
	return args[0].elems()[i], true
}

// setDagArg applies !setdagarg and !setdagname.
func setDagArg(m *machine, e *expr, args []Value) (Value, bool) {
	i, ok := m.dagIndex(e, args[0], args[1])
	switch {
	case i == 0:
		return Value{}, ok
	case e.op == opSetDagArg:
		return m.changed(e, args[0], i, args[2]), true
	case args[2].kind() != String:
		return m.changed(e, args[0], i+1, unset), true
	}
	return m.changed(e, args[0], i+1, args[2]), true
}
