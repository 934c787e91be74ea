package syntax

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// The form of a statement is the kinds of the tokens in its head, one byte
// each. Whether a head is grammatical, and which token plays which part,
// depends on nothing else. So participle runs once for each form: the 40,000
// statements of an LLVM target have a few hundred.

// In a form, these token kinds stand for the terminals of the grammar that are no token.
const (
	formOperand   = TokInt
	formStatement = TokDirective
	formMode      = TokInactive
)

// formKind returns how the grammar sees a token.
func formKind(k TokenKind) TokenKind {
	switch k {
	case TokIdent, TokLess, TokLBrace, TokColon, TokSemicolon, TokComma, TokEqual, TokIn, TokThen:
		return k
	}
	if k.StartsStatement() {
		return k
	}
	return formOperand
}

// formLexer shows a form to participle.
type formLexer struct {
	form []byte
	next int
}

func (formLexer) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF":       lexer.EOF,
		"Ident":     lexer.TokenType(TokIdent),
		"Operand":   lexer.TokenType(formOperand),
		"Angles":    lexer.TokenType(TokLess),
		"Braces":    lexer.TokenType(TokLBrace),
		"Mode":      lexer.TokenType(formMode),
		"Statement": lexer.TokenType(formStatement),
	}
}

func (formLexer) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	form, err := io.ReadAll(r)
	return &formLexer{form: form}, err
}

func (l *formLexer) Next() (lexer.Token, error) {
	pos := lexer.Position{Offset: l.next}
	if l.next == len(l.form) {
		return lexer.EOFToken(pos), nil
	}
	kind := TokenKind(l.form[l.next])
	l.next++
	return lexer.Token{Type: lexer.TokenType(kind), Value: kind.String(), Pos: pos}, nil
}

// match returns the rule for a form, or else the index of the token at fault.
func (s *reading) match(form []byte) (rule, int) {
	if r, ok := s.forms[string(form)]; ok {
		return r, 0
	}
	tree, err := grammar().ParseBytes("", form)
	if fault, ok := errors.AsType[participle.Error](err); ok {
		return nil, fault.Position().Offset
	}
	s.forms[string(form)] = tree.Rule
	return tree.Rule, 0
}

// readHead sets form and where for the statement at p.i, and moves past its head.
func (p *parser) readHead(end int) {
	p.form, p.where = p.form[:0], p.where[:0]
	for first := p.i; p.i < end && (p.i == first || !p.tokens[p.i].Kind.StartsStatement()); {
		kind := formKind(p.tokens[p.i].Kind)
		if kind == TokLBrace && p.tokens[p.i+1].Kind.StartsStatement() && needsGovernor(p.tokens[first].Kind) &&
			!governs(p.tokens[p.i-1].Kind) {
			kind = formStatement // a block that lacks its in or then is no part of the value before it
		}
		if kind == TokIdent && p.tokens[first].Kind == TokLet && p.modeAt(p.i) {
			kind = formMode
		}
		p.form, p.where = append(p.form, byte(kind)), append(p.where, p.i)
		p.skipGroup()
		if p.tokens[p.i-1].Kind == TokSemicolon {
			break
		}
	}
	if p.i < end && governs(p.tokens[p.i-1].Kind) {
		p.form, p.where = append(p.form, byte(formStatement)), append(p.where, p.i)
	}
	p.where = append(p.where, p.i)
}

// skipGroup moves past one token, or past a whole group if that token opens it.
func (p *parser) skipGroup() {
	if t := p.tokens[p.i]; t.Kind.Opens() {
		p.i += int(t.reach)
	}
	p.i++
}

// repair reports a head that does not match, with the token at index fault to
// blame. If it only lacks its semicolon, or is a statement followed by
// something else, repair returns the rule for that statement.
func (p *parser) repair(fault int) rule {
	form, where := p.form, p.where
	if r, _ := p.match(form[:fault]); r != nil {
		p.i = where[fault]
		return r
	}
	d := p.headError(fault)
	ended := fault == len(form) || p.startsLine(where[fault])
	r, _ := p.match(append(slices.Clone(form[:fault]), byte(TokSemicolon)))
	if r != nil && ended {
		d, p.i = p.missingSemicolon(where[fault]), where[fault]
	} else {
		r = nil
	}
	if !p.holdsBad(where[0], where[min(fault+2, len(form))]) {
		p.report(d)
	}
	return r
}

// headError describes the token at index fault of the form, and asks the grammar what would fit there.
func (p *parser) headError(fault int) diag.Diagnostic {
	at := p.where[fault]
	if fault == 0 && at > 0 && p.tokens[at].Kind == TokSemicolon && p.tokens[at-1].Kind == TokRBrace {
		return diag.Errorf(p.span(p.tokens[at]), diag.Syntax, "a ';' must not follow the '}' of a statement")
	}
	if fault == 0 {
		return p.unexpected(at, "a statement").
			WithSuggestion(spell.Nearest(p.span(p.tokens[at]).Text(), slices.Values(spellings[TokAssert:])))
	}
	const longestProbed = 200
	fits := func(k TokenKind) bool {
		r, next := p.match(append(slices.Clone(p.form[:fault]), byte(k)))
		return r != nil || next > fault
	}
	if fault > longestProbed {
		return p.unexpected(at, "the statement to end")
	}
	var want []string
	previous := TokenKind(p.form[fault-1])
	inValue := fits(formOperand) && (previous == formOperand || previous == TokIdent || previous == TokLess ||
		previous == TokLBrace)
	switch {
	case inValue:
	case previous == TokInclude:
		want = append(want, "a file name in quotes")
	case previous == TokDefset:
		want = append(want, "a type")
	case fits(formOperand) && previous != TokDef && previous != TokDefm:
		want = append(want, "a value")
	case fits(TokIdent):
		want = append(want, "a name")
	case fits(formStatement):
		want = append(want, "a statement")
	}
	for _, k := range []TokenKind{TokColon, TokComma, TokEqual, TokIn, TokThen, TokLBrace, TokSemicolon} {
		// A brace is worth naming where it opens a body, and not a value or the bits of a let.
		partOfHead := k == TokLBrace && (fits(formOperand) && p.form[0] != byte(TokDef) || fits(TokEqual))
		if fits(k) && !partOfHead {
			want = append(want, "'"+k.String()+"'")
		}
	}
	if n := len(want); n > 1 {
		want = append(want[:n-2], want[n-2]+" or "+want[n-1])
	}
	return p.unexpected(at, strings.Join(want, ", "))
}
