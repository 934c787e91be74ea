package eval

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

func cast(m *machine, e *expr, args []Value) Value {
	v := args[0]
	n, isNumber := v.Number()
	switch r := recordOf(v); {
	case e.typ == stringType && r != nil:
		if r.name == "" && r.inst != nil {
			m.needOrder()
		}
		return m.nameOf(r)
	case e.typ == stringType && isNumber:
		const longest = 20
		return m.Bytes(strconv.AppendInt(m.Buffer(longest), n, 10))
	case e.typ.Kind == value.Def && v.Kind() == value.String:
		return m.castName(e, v.Text())
	}
	return m.convertAt(e, v, e.typ)
}

// lookup returns the def of that name if it is within the horizon, and whether one comes later.
func (m *machine) lookup(name string) (r *Record, later bool) {
	m.Spend(4 + len(name)/8)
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
	r, later := m.lookup(name)
	switch {
	case later:
		m.fail(e.pos, diag.UnknownDef, "").usedTooEarly(m.p.Def(name))
	case r == nil && m.p.lost.covers(name):
	case r == nil:
		m.fail(e.pos, diag.UnknownDef, "no def is named '%s'", diag.Clip(name)).missingDef = strings.Clone(name)
	case r.shape.broken:
	case !m.isA(r.shape.typ.id, e.typ):
		m.fail(e.pos, diag.TypeMismatch, "got %s, want a record of type %s", m.describe(recordValue(r)), e.typ)
	default:
		return recordValue(r)
	}
	return Value{}
}

// asking makes t the type of e, and keeps its type argument as its number.
func asking(e expr, t *Type) expr {
	e.setParts(e.op().code, 0, int32(e.typ.id))
	e.typ = t
	return e
}

// typeArgument returns the T of an operation !name<T>(...).
func (p *Program) typeArgument(e *expr) *Type {
	if e.number() == 0 {
		return e.typ
	}
	return p.types.all[e.number()]
}

func inferIsA(_ *compiler, e expr) expr {
	if t := e.args()[0].typ; t != nil {
		if converts := t.convertsTo(e.typ); converts || e.typ.Kind != value.Def {
			return constant(e.pos, intType, value.OfTruth(converts))
		}
	}
	return asking(e, intType)
}

func isA(m *machine, e *expr, args []Value) Value {
	v, t := args[0], m.p.typeArgument(e)
	is := m.canHaveType(v, t)
	if !is && t.Kind == value.Def && v.Open() {
		return m.noResult(e, args)
	}
	return value.OfTruth(is)
}

func inferExists(_ *compiler, e expr) expr { return asking(e, intType) }

func exists(m *machine, e *expr, args []Value) Value {
	r, _ := m.lookup(args[0].Text())
	if r == nil && m.p.lost.covers(args[0].Text()) || r != nil && r.shape.broken {
		return Value{}
	}
	if r != nil && m.record != nil && m.record.inst != nil {
		m.p.demand.askedExists.Store(true)
	}
	return value.OfTruth(r != nil && m.isA(r.shape.typ.id, m.p.typeArgument(e)))
}

func inferInstances(c *compiler, e expr) expr {
	if len(e.args()) == 0 {
		c.exprs.Push(constant(e.pos, stringType, c.m.String(".*")))
	}
	if c.record != nil { // within a class or def it is not folded, since it counts the records up to that def
		e.flags |= varies
	}
	if !slices.Contains(c.p.demand.listed, e.typ) {
		c.m.Spend(len(c.p.Classes))
		c.p.demand.listed = append(c.p.demand.listed, e.typ)
	}
	return asking(e, c.p.types.listOf(e.typ))
}

// hasInstances reports whether some Class<> expression makes records of type t.
func (p *Program) hasInstances(t *Type) bool {
	return slices.ContainsFunc(p.Classes, func(c *Class) bool { return c.instantiated && c.typ.isA(t) })
}

func instances(m *machine, e *expr, args []Value) Value {
	re, t := m.pattern(&e.args()[0], args[0].Text()), m.p.typeArgument(e)
	if re == nil {
		return Value{}
	}
	m.missed = m.missed || e.flags&varies != 0
	m.Spend(len(m.p.Classes))
	if m.p.hasInstances(t) {
		if m.p.mode < atOnce && m.order != settled {
			panic(&abort{needs: atOnce})
		}
		m.unrepeatable = true
	}
	var found []Value
	types := m.typesDerivedFrom(t)
	for _, list := range []*recordList{&m.p.Defs, &m.p.Instances} {
		for place := range list.places(types) {
			r := list.Get(int(place))
			m.Spend(2)
			if r != m.self && r.index <= m.now && m.matches(re, r.name) {
				found = append(found, recordValue(r))
			}
		}
	}
	const stepsEach = 64
	m.Spend(stepsEach * len(found))
	slices.SortFunc(found, func(a, b Value) int { return compareNumeric(recordOf(a).name, recordOf(b).name) })
	return m.List(e.typ.id, found)
}

// typesDerivedFrom returns the types of the records that derive from t, if that is a class.
func (m *machine) typesDerivedFrom(t *Type) []*Type {
	if t.Kind != value.Def {
		return nil
	}
	types := t.withNarrower()
	const stepsEach = 16
	m.Spend(stepsEach * len(types))
	return slices.DeleteFunc(types, func(narrower *Type) bool { return !narrower.derivesFrom(t.Classes[0]) })
}

// compareNumeric orders names with their runs of digits as numbers, so that r9 comes before r10.
func compareNumeric(a, b string) int {
	for a != "" && b != "" {
		n, k := digitsAtStart(a), digitsAtStart(b)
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

func digitsAtStart(s string) (n int) {
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}

func initialized(m *machine, e *expr, args []Value) Value {
	if args[0].Open() {
		return m.noResult(e, args)
	}
	return value.OfTruth(args[0].Kind() != value.Unset)
}
