// Package ere matches POSIX extended regular expressions as LLVM does.
//
// Go's dialect differs in ways that would change an answer: it reads UTF-8 and
// not bytes, a backslash makes classes and works in brackets, and so on. So a
// pattern is read here, and written out again in a form that can only mean one
// thing to package regexp. A form that has no counterpart there is an error.
package ere

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Regexp is a compiled pattern.
type Regexp struct {
	re      *regexp.Regexp
	literal string // every match holds this
	size    int
	escaped byte
}

// Compile reads a pattern. The text of its error reads on from "the pattern".
func Compile(pattern string) (*Regexp, error) {
	t := translator{rest: pattern}
	t.alternatives(0)
	if t.err == nil && t.rest != "" {
		t.err = errors.New("has a ')' that closes nothing")
	}
	if t.err != nil {
		return nil, t.err
	}
	tree, err := syntax.Parse(t.out.String(), syntax.Perl)
	if err != nil {
		return nil, errors.New("repeats or nests too much")
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	r := &Regexp{size: len(program.Inst), escaped: t.escaped}
	for _, part := range tree.Sub {
		text := string(part.Rune)
		if tree.Op == syntax.OpConcat && part.Op == syntax.OpLiteral && part.Flags&syntax.FoldCase == 0 && isASCII(text) &&
			len(text) > len(r.literal) {
			r.literal = text
		}
	}
	r.re, err = regexp.Compile(t.out.String())
	return r, err
}

// Size returns how many steps a match may take for each byte.
func (r *Regexp) Size() int { return r.size }

// EscapedLetter returns a letter that follows a backslash, or 0. It matches just
// itself, though its author may have meant a class, as in \d.
func (r *Regexp) EscapedLetter() byte { return r.escaped }

// MayMatch is a quick test that is true whenever Match is.
func (r *Regexp) MayMatch(s string) bool { return strings.Contains(s, r.literal) }

// Match reports whether some part of s matches.
func (r *Regexp) Match(s string) bool {
	if isASCII(s) {
		return r.re.MatchString(s)
	}
	runes := make([]rune, len(s)) // one for each byte
	for i := range runes {
		runes[i] = rune(s[i])
	}
	return r.re.MatchString(string(runes))
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// A translator writes a pattern in Go's syntax. Its first error ends the input.
type translator struct {
	rest    string
	out     strings.Builder
	err     error
	escaped byte // see Regexp.EscapedLetter
}

func (t *translator) fail(format string, args ...any) {
	if t.err == nil {
		t.rest, t.err = "", fmt.Errorf(format, args...)
	}
}

func (t *translator) accept(prefix string) (ok bool) {
	t.rest, ok = strings.CutPrefix(t.rest, prefix)
	return ok
}

func (t *translator) next() byte {
	if t.rest == "" {
		t.fail("ends too early")
		return 0
	}
	c := t.rest[0]
	t.rest = t.rest[1:]
	return c
}

func (t *translator) literal(c byte) { fmt.Fprintf(&t.out, `\x%02x`, c) }

// alternatives reads up to the end, or to a ')'. It is within depth groups.
func (t *translator) alternatives(depth int) {
	const deepest = 400
	if depth > deepest {
		t.fail("nests deeper than the limit of %d groups", deepest)
	}
	for {
		before := len(t.rest)
		for t.rest != "" && t.rest[0] != '|' && t.rest[0] != ')' {
			t.piece(depth)
		}
		if len(t.rest) == before {
			t.fail("is empty, or has an empty alternative")
		}
		if !t.accept("|") {
			return
		}
		t.out.WriteByte('|')
	}
}

func (t *translator) atRepetition() bool {
	return t.rest != "" && strings.IndexByte("*+?", t.rest[0]) >= 0 ||
		len(t.rest) > 1 && t.rest[0] == '{' && isDigit(t.rest[1])
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// piece reads an atom and its repetition.
func (t *translator) piece(depth int) {
	if t.atRepetition() {
		t.fail("has a '%c' that repeats nothing", t.rest[0])
		return
	}
	switch c := t.next(); c {
	case '(':
		t.out.WriteString("(?:")
		if !strings.HasPrefix(t.rest, ")") && t.rest != "" {
			t.alternatives(depth + 1)
		}
		t.out.WriteByte(')')
		if !t.accept(")") {
			t.fail("has a '(' that is not closed")
		}
	case '^':
		t.out.WriteString(`\A`)
		return
	case '$':
		t.out.WriteString(`(?:\z)`)
	case '.':
		t.out.WriteString(`(?s:.)`)
	case '[':
		t.bracket()
	case '\\':
		c = t.next()
		if isDigit(c) && c != '0' {
			t.fail("has the back-reference \\%c, which is not supported", c)
		}
		if 'a' <= c|0x20 && c|0x20 <= 'z' {
			t.escaped = c
		}
		t.literal(c)
	default:
		t.literal(c)
	}
	if !t.atRepetition() {
		return
	}
	if c := t.next(); c == '{' {
		t.bounds()
	} else {
		t.out.WriteByte(c)
	}
}

// bounds reads the rest of {n}, {n,} or {n,m}.
func (t *translator) bounds() {
	const most = 255
	text, rest, closed := strings.Cut(t.rest, "}")
	from, to, isRange := strings.Cut(text, ",")
	if !isRange || to == "" {
		to = from
	}
	low, errLow := strconv.ParseUint(from, 10, 64)
	high, errHigh := strconv.ParseUint(to, 10, 64)
	switch t.rest = rest; {
	case !closed || errLow != nil || errHigh != nil || low > high || high > most:
		t.fail("has a count that is not {n}, {n,} or {n,m}, with n up to m and m up to %d", most)
	case strings.HasSuffix(text, ","):
		fmt.Fprintf(&t.out, "{%d,}", low)
	default:
		fmt.Fprintf(&t.out, "{%d,%d}", low, high)
	}
}

var classes = []string{"alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space",
	"upper", "xdigit"}

// bracket reads the rest of [...].
func (t *translator) bracket() {
	t.out.WriteByte('[')
	if t.accept("^") {
		t.out.WriteByte('^')
	}
	if t.accept("]") {
		t.literal(']')
	} else if t.accept("-") {
		t.literal('-')
	}
	for t.rest != "" && t.rest[0] != ']' && !strings.HasPrefix(t.rest, "-]") {
		t.member()
	}
	if t.accept("-") {
		t.literal('-')
	}
	t.out.WriteByte(']')
	if !t.accept("]") {
		t.fail("has a '[' that is not closed")
	}
}

// member reads a class, a byte or a range within brackets.
func (t *translator) member() {
	switch {
	case t.accept("[:"):
		name, rest, closed := strings.Cut(t.rest, ":]")
		t.rest = rest
		if !closed || !slices.Contains(classes, name) {
			t.fail("has a [:class:] that is not one of %s", strings.Join(classes, ", "))
		}
		t.out.WriteString("[:" + name + ":]")
	case t.accept("[="):
		if strings.HasPrefix(t.rest, "-") || strings.HasPrefix(t.rest, "]") {
			t.fail("has '%c' as an equivalence class", t.rest[0])
		}
		t.literal(t.oneByte("=]"))
	case t.rest[0] == '-':
		t.fail("has a '-' in brackets that is neither first, last nor in a range")
	default:
		low := t.endPoint()
		t.literal(low)
		if strings.HasPrefix(t.rest, "-]") || !t.accept("-") {
			return
		}
		high := t.endPoint()
		if low > high || high >= utf8.RuneSelf { // LLVM's order of other bytes depends on the machine
			t.fail("has a range that runs backwards or leaves ASCII, which is not supported")
		}
		t.out.WriteByte('-')
		t.literal(high)
	}
}

func (t *translator) endPoint() byte {
	if t.accept("[.") {
		return t.oneByte(".]")
	}
	return t.next()
}

// oneByte reads the rest of [.c.] or [=c=].
func (t *translator) oneByte(closer string) byte {
	c := t.next()
	if !t.accept(closer) {
		t.fail("has more than one byte in [%cc%s, which is not supported", closer[0], closer)
	}
	return c
}
