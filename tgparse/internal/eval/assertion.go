package eval

import (
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// An assertion is an assert or a dump, in a class or def whose slots start at base.
type assertion struct {
	cond, message *expr // cond is nil in a dump
	base          int
}

// assertion compiles an assert, or a dump if cond is nil.
func (c *compiler) assertion(cond, message *syntax.Node) assertion {
	text := c.value(message, nil)
	if cond != nil {
		return assertion{cond: c.exprs.New(c.value(cond, nil)), message: c.exprs.New(text)}
	}
	if text.isConst() && text.val.Kind() == value.Def {
		text = c.operation(opRepr, text.pos, stringType, text)
	}
	return assertion{message: c.exprs.New(text)}
}

func (a assertion) run(x *expander, f *frame) {
	x.evaluate(f, -1, func() { x.m.runAssertion(a, env{frame: f}) })
}

// runAssertion runs an assert or a dump.
func (m *machine) runAssertion(a assertion, at env) {
	if a.cond == nil {
		if v := m.eval(a.message, at); v.Kind() == value.String {
			m.fail(a.message.pos, diag.Dump, "%s", v.Text()).severity = diag.Info
		} else {
			m.unusable(a.message, v, "the text of this dump")
		}
		return
	}
	v := m.eval(a.cond, at)
	if n, ok := v.Number(); !ok {
		m.unusable(a.cond, v, "the condition of this assert")
	} else if n == 0 {
		before := len(m.problems)
		message := m.eval(a.message, at)
		m.problems = m.problems[:before]
		if message.Kind() == value.String {
			m.fail(a.cond.pos, diag.Assertion, "assertion failed: %s", message.Text())
		} else {
			m.fail(a.cond.pos, diag.Assertion, "assertion failed")
		}
	}
}
