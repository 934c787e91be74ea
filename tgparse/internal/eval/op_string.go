package eval

import (
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/ere"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

func strConcat(m *machine, _ *expr, args []Value) Value { return m.Concat(args) }

func inferInterleave(c *compiler, e expr) expr {
	if !anOrdered.accepts(e.args()[0].typ.Elem) {
		return c.mismatch(&e.args()[0], "a list of strings or numbers")
	}
	return e
}

func interleave(m *machine, e *expr, args []Value) Value {
	list, separator := args[0], args[1].Text()
	m.Spend(list.Len())
	m.LimitText(list.Len() * len(separator))
	b, isCode := m.buffer[:0], false
	madeUp := list.Len() > 1 && args[1].IsMadeUp()
	for i, v := range list.Parts() {
		madeUp = madeUp || v.IsMadeUp()
		if i > 0 { // llvm-tblgen does not look whether the first is code
			b, isCode = append(b, separator...), isCode || v.IsCode()
		}
		if v.Kind() == value.String {
			b = append(b, v.Text()...)
		} else if n, ok := v.Number(); ok {
			b = strconv.AppendInt(b, n, 10)
		} else {
			return m.noResult(e, args)
		}
	}
	m.buffer = b
	return m.Bytes(b).AsCode(isCode).MadeUpIf(madeUp)
}

func inferSubst(_ *compiler, e expr) expr {
	e.typ = e.args()[2].typ
	return e
}

func subst(m *machine, e *expr, args []Value) Value {
	target, with, in := args[0], args[1], args[2]
	switch k := in.Kind(); {
	case target.Kind() != k || with.Kind() != k:
		return m.noResult(e, args)
	case k == value.Def && value.Equal(in, target):
		return with
	case k == value.Def:
		return in
	case target.Len() == 0:
		return m.refuse(&e.args()[0], diag.BadSubst, "the text that !subst looks for is empty")
	}
	count := strings.Count(in.Text(), target.Text())
	m.Spend(in.Len()/8 + count)
	if count == 0 {
		return in.AsCode(false)
	}
	b, rest := m.Buffer(in.Len()+count*(with.Len()-target.Len())), in.Text()
	for range count {
		before, after, _ := strings.Cut(rest, target.Text())
		b, rest = append(append(b, before...), with.Text()...), after
	}
	return m.Bytes(append(b, rest...)).MadeUpIf(in.IsMadeUp() || with.IsMadeUp())
}

// byDefault gives an operator n as its last operand, if that is left out.
func byDefault(n int64) func(c *compiler, e expr) expr {
	return func(c *compiler, e expr) expr {
		if len(e.args()) < len(e.op().takes) {
			c.exprs.Push(constant(e.pos, intType, value.OfInt(n)))
		}
		return e
	}
}

// textFrom returns the text of s from start on, or reports that s is shorter.
func (m *machine) textFrom(e *expr, s Value, start int64) (string, bool) {
	if start < 0 || start > int64(s.Len()) {
		m.fail(e.pos, diag.IndexRange, "start %d is out of range for %s, which has %d bytes", start, m.describe(s), s.Len())
		return "", false
	}
	return s.Text()[start:], true
}

func substr(m *machine, e *expr, args []Value) Value {
	rest, ok := m.textFrom(e, args[0], args[1].Int())
	switch length := args[2].Int(); {
	case !ok:
		return Value{}
	case length < 0:
		return m.refuse(&e.args()[2], diag.IndexRange, "the length %d is negative", length)
	default:
		return m.String(rest[:min(length, int64(len(rest)))]).AsCode(args[0].IsCode()).MadeUpIf(args[0].IsMadeUp())
	}
}

func find(m *machine, e *expr, args []Value) Value {
	start := args[2].Int()
	rest, ok := m.textFrom(e, args[0], start)
	if !ok {
		return Value{}
	}
	m.Spend(len(rest) / 8)
	if i := strings.Index(rest, args[1].Text()); i >= 0 {
		return value.OfInt(start + int64(i))
	}
	return value.OfInt(-1)
}

// changeCase changes the 26 ASCII letters that start at from.
func changeCase(from byte) applyFunc {
	return func(m *machine, _ *expr, args []Value) Value {
		b := append(m.Buffer(args[0].Len()), args[0].Text()...)
		for i, c := range b {
			if c-from < 26 {
				b[i] ^= 'a' ^ 'A'
			}
		}
		return m.Bytes(b).MadeUpIf(args[0].IsMadeUp())
	}
}

// pattern compiles text, which is the value of e, or reports why it cannot.
func (m *machine) pattern(e *expr, text string) *ere.Regexp {
	re := m.patterns[text]
	if re == nil {
		re = m.compilePattern(e, text)
	}
	if re != nil && re.EscapedLetter() != 0 {
		m.warn(e.pos, diag.EscapedLetter, `in a pattern, \%c matches just the letter %[1]c; a class is written as in [[:digit:]]`, re.EscapedLetter()).once = true
	}
	return re
}

func (m *machine) compilePattern(e *expr, text string) *ere.Regexp {
	const bytesEach = 500 // for each byte of the text, and each instruction that it becomes
	m.Charge(bytesEach * len(text))
	re, err := ere.Compile(text)
	if err != nil {
		m.fail(e.pos, diag.BadPattern, "the pattern \"%s\" %v", diag.Clip(text), err)
		return nil
	}
	m.Charge(bytesEach * re.Size())
	if m.patterns == nil {
		m.patterns = map[string]*ere.Regexp{}
	}
	m.patterns[m.KeepText(text)] = re
	return re
}

func (m *machine) matches(re *ere.Regexp, s string) bool {
	m.Spend(len(s) / 8)
	if !re.MayMatch(s) {
		return false
	}
	m.Spend((1 + len(s)) * re.Size())
	return re.Match(s)
}

func match(m *machine, e *expr, args []Value) Value {
	re := m.pattern(&e.args()[1], args[1].Text())
	if re == nil {
		return Value{}
	}
	return value.OfBit(m.matches(re, args[0].Text()))
}

func repr(m *machine, e *expr, args []Value) Value {
	v, pr := args[0], printer{p: m.p, m: m}
	switch r := recordOf(v); {
	case v.Open():
		return m.noResult(e, args)
	case r == nil:
		m.buffer = pr.value(m.buffer[:0], v)
	case r == m.self:
		m.missed = true
		return m.refuse(e, diag.SelfReference, "a record cannot print itself while it is being defined")
	default:
		m.needsComplete(r)
		values, weight := m.resultOf(r, e.pos).appendTo(nil), uint64(0)
		for _, field := range values {
			weight += field.Weight()
		}
		m.at = e.pos
		m.LimitWeight(weight)
		m.buffer = pr.record(m.buffer[:0], r, values, func(b []byte) []byte { return b })
	}
	m.Spend(len(m.buffer))
	return m.Bytes(m.buffer).MadeUpIf(pr.madeUp)
}
