package eval

import (
	"cmp"
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// The operators here choose which operands to evaluate, or evaluate one many times.

// choose evaluates !if.
func (m *machine) choose(e *expr, at env) Value {
	reads := m.fieldReads
	cond := m.eval(&e.args[0], at)
	n, ok := cond.integer()
	if !ok {
		return m.undecided(e, at, 0, cond)
	}
	readField := m.fieldReads != reads
	return chosen(m.eval(&e.args[2-truth(n != 0)], at), readField)
}

// firstTrue evaluates !cond, whose args are pairs, and !switch, whose pairs
// stand between a key and a default.
func (m *machine) firstTrue(e *expr, at env) Value {
	reads, pairs, key := m.fieldReads, e.args, Value{}
	if e.op == opSwitch {
		if key, pairs = m.eval(&e.args[0], at), e.args[1:]; key.has(open) {
			return m.undecided(e, at, 0, key)
		}
	}
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		cond := m.eval(&pairs[0], at)
		n, ok := cond.integer()
		if e.op == opSwitch {
			order, known := compare(key, cond)
			n, ok = truth(order == 0), known
		}
		if !ok {
			return m.undecided(e, at, len(e.args)-len(pairs), cond)
		}
		if n != 0 {
			pairs = pairs[1:]
			break
		}
	}
	if len(pairs) == 0 {
		return m.noneTrue(e, at)
	}
	readField := m.fieldReads != reads
	v := m.eval(&pairs[0], at)
	return chosen(m.convertAt(&pairs[0], v, e.typ), readField)
}

func (m *machine) noneTrue(e *expr, at env) Value {
	m.fail(e.pos, diag.NoTrueCondition, "no condition of this !cond is true%s", m.variablesIn(e, at))
	return Value{}
}

// undecided returns what is left of e when its operand i, a condition, is cond and not a number.
func (m *machine) undecided(e *expr, at env, i int, cond Value) Value {
	if cond.kind() == Failed {
		return cond
	}
	operands := m.values(len(e.args))
	for j := range operands {
		before := len(m.problems)
		if operands[j] = cond; j != i {
			operands[j] = m.eval(&e.args[j], at)
		}
		if len(m.problems) > before && j > i {
			m.problems, operands[j] = m.problems[:before], unset // it might never have been chosen
		}
	}
	return m.stuck(e, operands...)
}

// logic evaluates !and and !or, which stop once the result is certain.
func (m *machine) logic(e *expr, at env) Value {
	certain := -truth(e.op == opOr)
	result := ^certain
	for i := range e.args {
		v := m.eval(&e.args[i], at)
		n, ok := v.integer()
		switch {
		case v.kind() == Failed:
			return v
		case !ok:
			mark := len(m.stack)
			if i > 0 {
				m.stack = append(m.stack, intValue(result))
			}
			m.stack = append(m.stack, v)
			return m.operate(e, e.args[i+1:], at, mark)
		case n == certain:
			return intValue(n)
		case e.op == opOr:
			result |= n
		default:
			result &= n
		}
	}
	return intValue(result)
}

// with evaluates body with one more local variable.
func (m *machine) with(local Value, body *expr, at env) Value {
	m.spend(body.pos, 1)
	m.locals = append(m.locals, local)
	v := m.eval(body, at)
	m.locals = m.locals[:len(m.locals)-1]
	return v
}

// iterate evaluates !foreach, !filter and !sort.
func (m *machine) iterate(e *expr, at env) Value {
	items, body := m.eval(&e.args[1], at), &e.args[2]
	switch {
	case items.kind() == Failed:
		return items
	case items.kind() == Dag:
		return m.mapDag(items, body, at)
	case items.kind() == List:
		results := m.values(int(items.len))
		for i, item := range items.elems() {
			if results[i] = m.with(item, body, at); results[i].kind() == Failed {
				return Value{}
			}
		}
		ok := true
		switch e.op {
		case opFilter:
			results, ok = filter(items.elems(), results)
		case opSort:
			results, ok = m.sortBy(e, items.elems(), results)
		}
		if ok {
			return m.list(e.pos, e.typ, results)
		}
	}
	local := variableValue(&e.args[0])
	return m.stuck(e, local, items, m.with(local, body, at))
}

func (m *machine) mapDag(dag Value, body *expr, at env) Value {
	pairs := m.clone(dag.elems())
	for i := 0; i < len(pairs); i += 2 {
		if i > 0 && pairs[i].kind() == Dag {
			pairs[i] = m.mapDag(pairs[i], body, at)
		} else {
			pairs[i] = m.with(pairs[i], body, at)
		}
	}
	return m.dag(body.pos, pairs)
}

// filter overwrites tests with the items for which they are true.
func filter(items, tests []Value) ([]Value, bool) {
	kept := tests[:0]
	for i, test := range tests {
		n, ok := test.integer()
		if !ok {
			return nil, false
		}
		if n != 0 {
			kept = append(kept, items[i])
		}
	}
	return kept, true
}

// sortBy overwrites keys with the items in their order. Equal ones keep theirs.
func (m *machine) sortBy(e *expr, items, keys []Value) ([]Value, bool) {
	const stepsEach = 32
	m.spend(e.pos, stepsEach*len(items))
	order := make([]int, len(items))
	for i := range order {
		if _, ok := compare(keys[0], keys[i]); !ok {
			return nil, false
		}
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		c, _ := compare(keys[i], keys[j])
		return cmp.Or(c, i-j)
	})
	for to, from := range order {
		keys[to] = items[from]
	}
	return keys, true
}

func (m *machine) foldl(e *expr, at env) Value {
	total, items := m.eval(&e.args[0], at), m.eval(&e.args[1], at)
	step := func(total, item Value) Value {
		m.locals = append(m.locals, total)
		v := m.with(item, &e.args[4], at)
		m.locals = m.locals[:len(m.locals)-1]
		return v
	}
	if items.kind() != List {
		a, b := variableValue(&e.args[2]), variableValue(&e.args[3])
		return m.stuck(e, total, items, a, b, step(a, b))
	}
	for _, item := range items.elems() {
		if total.kind() == Failed {
			break
		}
		total = step(total, item)
	}
	return total
}
