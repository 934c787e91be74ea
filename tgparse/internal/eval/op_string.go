package eval

import (
	"math"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unsafe"

	"github.com/tblgo/tblgo/tgparse/diag"
)

func strConcat(m *machine, e *expr, args []Value) (Value, bool) {
	size, flags := 0, uint32(0)
	for _, v := range args {
		if v.kind() != String {
			return v, false
		}
		size, flags = size+int(v.len), flags|v.tag&isCode
	}
	for _, v := range args {
		if int(v.len) == size { // the others are empty
			v.tag |= flags
			return v, true
		}
	}
	m.checkTextSize(e.pos, size)
	b, copied := m.textArena.extend(m, unsafe.Slice((*byte)(args[0].p), args[0].len), size)
	m.spend(e.pos, (size-len(b)+copied)/8)
	for _, v := range args[1:] {
		b = append(b, v.str()...)
	}
	return textValue(b, flags), true
}

func interleave(m *machine, e *expr, args []Value) (Value, bool) {
	list, separator := args[0], args[1]
	if list.kind() != List || separator.kind() != String {
		return list, false
	}
	m.spend(e.pos, int(list.len))
	m.checkTextSize(e.pos, int(list.len)*int(separator.len))
	b, flags := m.buffer[:0], uint32(0)
	for i, v := range list.elems() {
		if i > 0 { // llvm-tblgen does not look whether the first is code
			b, flags = append(b, separator.str()...), flags|v.tag&isCode
		}
		if v.kind() == String {
			b = append(b, v.str()...)
		} else if n, ok := v.integer(); ok {
			b = strconv.AppendInt(b, n, 10)
		} else {
			return list, false
		}
	}
	m.buffer = b
	v := m.copyText(e.pos, b)
	v.tag |= flags
	return v, true
}

func subst(m *machine, e *expr, args []Value) (Value, bool) {
	target, with, in := args[0], args[1], args[2]
	switch k := in.kind(); {
	case target.kind() != k || with.kind() != k || k != Def && k != String:
		return in, false
	case k == Def && in.p == target.p:
		return with, true
	case k == Def:
		return in, true
	case target.len == 0:
		m.fail(e.args[0].pos, diag.BadSubst, "the text that !subst looks for is empty")
		return Value{}, true
	}
	rest := in.str()
	m.spend(e.pos, len(rest)/8)
	count := strings.Count(rest, target.str())
	if in.tag &^= isCode; count == 0 {
		return in, true
	}
	b := m.text(e.pos, len(rest)+count*int(with.len-target.len))
	m.spend(e.pos, count)
	for range count {
		before, after, _ := strings.Cut(rest, target.str())
		b, rest = append(append(b, before...), with.str()...), after
	}
	return textValue(append(b, rest...), 0), true
}

// optionalInt returns operand i, or the default if there are fewer.
func optionalInt(args []Value, i int, otherwise int64) (int64, bool) {
	if i >= len(args) {
		return otherwise, true
	}
	return args[i].n, args[i].kind() == Int
}

func (m *machine) checkStart(e *expr, start int64, s Value) bool {
	ok := start >= 0 && start <= int64(s.len)
	if !ok {
		m.fail(e.pos, diag.IndexRange, "start %d is out of range for %s, which has %d bytes", start, m.describe(s), s.len)
	}
	return ok
}

func substr(m *machine, e *expr, args []Value) (Value, bool) {
	s, start := args[0], args[1].n
	length, ok := optionalInt(args, 2, math.MaxInt64)
	switch {
	case !ok || s.kind() != String || args[1].kind() != Int:
		return s, false
	case !m.checkStart(e, start, s):
		return Value{}, true
	case length < 0:
		m.fail(e.args[2].pos, diag.IndexRange, "the length %d is negative", length)
		return Value{}, true
	}
	rest := s.str()[start:]
	return stringValue(rest[:min(length, int64(len(rest)))], s.tag&(isCode|scratch)), true
}

func find(m *machine, e *expr, args []Value) (Value, bool) {
	s, target := args[0], args[1]
	start, ok := optionalInt(args, 2, 0)
	switch {
	case !ok || s.kind() != String || target.kind() != String:
		return s, false
	case !m.checkStart(e, start, s):
		return Value{}, true
	}
	m.spend(e.pos, int(s.len)/8)
	if i := strings.Index(s.str()[start:], target.str()); i >= 0 {
		return intValue(start + int64(i)), true
	}
	return intValue(-1), true
}

// changeCase changes ASCII letters only.
func changeCase(m *machine, e *expr, args []Value) (Value, bool) {
	if args[0].kind() != String {
		return args[0], false
	}
	from := byte('a')
	if e.op == opToLower {
		from = 'A'
	}
	b := append(m.text(e.pos, int(args[0].len)), args[0].str()...)
	for i, c := range b {
		if c-from < 26 {
			b[i] ^= 'a' ^ 'A'
		}
	}
	return textValue(b, 0), true
}

// A pattern is a POSIX extended regular expression.
type pattern struct {
	*regexp.Regexp
	literal string // every match holds this
	size    int
}

// pattern compiles text, or reports why it cannot.
func (m *machine) pattern(at pos, text string) *pattern {
	p := m.patterns[text]
	if p != nil {
		return p
	}
	const bytesEach = 500 // for each byte of the text, and each instruction that it becomes
	m.charge(at, bytesEach*len(text))
	text = strings.Clone(text)
	// A line break is a character like any other, which regexp.CompilePOSIX cannot be told.
	tree, err := syntax.Parse(text, syntax.OneLine|syntax.MatchNL)
	if err == nil {
		p = &pattern{size: len(text)}
		p.Regexp, err = regexp.Compile(tree.String())
	}
	if err != nil {
		m.fail(at, diag.BadPattern, "%s", diag.Clip(strings.TrimPrefix(err.Error(), "error parsing regexp: ")))
		return nil
	}
	if program, err := syntax.Compile(tree.Simplify()); err == nil {
		p.size = len(program.Inst)
		m.charge(at, bytesEach*p.size)
	}
	for _, part := range tree.Sub {
		if tree.Op == syntax.OpConcat && part.Op == syntax.OpLiteral && part.Flags&syntax.FoldCase == 0 && len(part.Rune) > len(p.literal) {
			p.literal = string(part.Rune)
		}
	}
	if m.patterns == nil {
		m.patterns = map[string]*pattern{}
	}
	m.patterns[text] = p
	return p
}

func (m *machine) matches(at pos, p *pattern, s string) bool {
	if m.spend(at, len(s)/8); !strings.Contains(s, p.literal) {
		return false
	}
	m.spend(at, (1+len(s))*p.size)
	return p.MatchString(s)
}

func match(m *machine, e *expr, args []Value) (Value, bool) {
	if args[0].kind() != String || args[1].kind() != String {
		return args[0], false
	}
	re := m.pattern(e.args[1].pos, args[1].str())
	if re == nil {
		return Value{}, true
	}
	return bitValue(m.matches(e.pos, re, args[0].str())), true
}

func repr(m *machine, e *expr, args []Value) (Value, bool) {
	pr := printer{p: m.p, m: m}
	switch v := args[0]; {
	case v.has(open):
		return v, false
	case v.kind() != Def:
		m.buffer = pr.value(m.buffer[:0], v)
	case v.record() == m.self:
		m.missed = true
		m.fail(e.pos, diag.SelfReference, "a record cannot print itself while it is being defined")
		return Value{}, true
	default:
		values, weight := m.resultOf(v.record(), e.pos).values, uint64(0)
		for _, field := range values {
			weight += field.weight()
		}
		m.checkSize(e.pos, weight)
		m.newest = max(m.newest, v.record().index+int32(truth(v.record().inst == nil)))
		m.buffer = pr.record(m.buffer[:0], v.record(), values, func(b []byte) []byte { return b })
	}
	m.spend(e.pos, len(m.buffer))
	return m.copyText(e.pos, m.buffer), true
}
