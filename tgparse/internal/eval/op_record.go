package eval

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
)

func cast(m *machine, e *expr, args []Value) (Value, bool) {
	v := args[0]
	switch {
	case e.typ == stringType && v.kind() == Def:
		if v.record().name == "" && v.record().inst != nil {
			m.needOrder()
		}
		return stringValue(v.record().name, 0), true
	case e.typ == stringType:
		if n, ok := v.integer(); ok {
			const longest = 20
			return textValue(strconv.AppendInt(m.text(e.pos, longest), n, 10), 0), true
		}
	case e.typ.Kind == Def && v.kind() == String:
		return m.castName(e, v.str()), true
	}
	return m.convert(e.pos, v, e.typ)
}

// lookup returns the def of that name if it is within the horizon, and whether one comes later.
func (m *machine) lookup(at pos, name string) (r *Record, later bool) {
	m.spend(at, 4+len(name)/8)
	switch r = m.p.Def(name); {
	case r == nil:
		// Until the last statement has run, any name may yet be defined.
		m.missed = m.missed || !m.p.expanded
		if strings.HasPrefix(name, anonymousPrefix) {
			m.needOrder()
		}
	case r.inst != nil:
	case r.index > m.now:
		m.missed = true
		return nil, true
	default:
		m.newest = max(m.newest, r.index)
	}
	return r, false
}

func (m *machine) castName(e *expr, name string) Value {
	r, later := m.lookup(e.pos, name)
	switch {
	case later:
		m.fail(e.pos, diag.UnknownDef, "'%s' is used before it is defined", name).add(m.p.Def(name).def.pos, "it is defined here")
	case r == nil && m.p.lost.covers(name):
	case r == nil:
		m.fail(e.pos, diag.UnknownDef, "no def is named '%s'", diag.Clip(name)).missingDef = strings.Clone(name)
	case r.shape.broken:
	case !m.isA(r.shape.typ, e.typ):
		m.fail(e.pos, diag.TypeMismatch, "got %s, want a record of type %s", m.describe(recordValue(r)), e.typ)
	default:
		return recordValue(r)
	}
	return Value{}
}

func isA(m *machine, e *expr, args []Value) (Value, bool) {
	v, t := args[0], e.args[1].typ
	switch {
	case v.kind() == Unset:
		return v, false
	case m.canHaveType(v, t):
		return intValue(1), true
	}
	return intValue(0), t.Kind != Def || !v.has(open)
}

func exists(m *machine, e *expr, args []Value) (Value, bool) {
	if args[0].kind() != String {
		return args[0], false
	}
	r, _ := m.lookup(e.pos, args[0].str())
	if r == nil && m.p.lost.covers(args[0].str()) || r != nil && r.shape.broken {
		return Value{}, true
	}
	return intValue(truth(r != nil && r.shape.typ.isA(e.args[1].typ))), true
}

func instances(m *machine, e *expr, args []Value) (Value, bool) {
	if args[0].kind() != String {
		return args[0], false
	}
	re, t := m.pattern(e.args[0].pos, args[0].str()), e.args[1].typ
	if re == nil {
		return Value{}, true
	}
	m.missed = m.missed || e.flags&varies != 0
	candidates := [][]*Record{m.p.Defs[:min(int(m.now)+1, len(m.p.Defs))]}
	m.spend(e.pos, len(m.p.Classes))
	if slices.ContainsFunc(m.p.Classes, func(c *Class) bool { return c.instantiated && c.typ.isA(t) }) {
		m.needOrder()
		candidates, m.unrepeatable = append(candidates, m.p.Instances), true
	}
	var found []Value
	var last *shape
	derives := false
	for _, records := range candidates {
		m.spend(e.pos, 2*len(records))
		for _, r := range records {
			if r.shape != last {
				last, derives = r.shape, t.Kind == Def && r.shape.typ.derivesFrom(t.Classes[0])
			}
			if derives && r != m.self && r.index <= m.now && m.matches(e.pos, re, r.name) {
				found = append(found, recordValue(r))
			}
		}
	}
	const stepsEach = 64
	m.spend(e.pos, stepsEach*len(found))
	slices.SortFunc(found, func(a, b Value) int { return compareNumeric(a.record().name, b.record().name) })
	return m.list(e.pos, e.typ, m.clone(found)), true
}

// compareNumeric orders names with their runs of digits as numbers, so that r9 comes before r10.
func compareNumeric(a, b string) int {
	digits := func(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }
	for a != "" && b != "" {
		n, k := digits(a), digits(b)
		if n == 0 || k == 0 {
			n, k = 1, 1
		}
		if c := cmp.Or(n-k, strings.Compare(a[:n], b[:k])); c != 0 {
			return c
		}
		a, b = a[n:], b[k:]
	}
	return len(a) - len(b)
}

func initialized(_ *machine, _ *expr, args []Value) (Value, bool) {
	return intValue(truth(args[0].kind() != Unset)), !args[0].has(open)
}
