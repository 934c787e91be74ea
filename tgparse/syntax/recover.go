package syntax

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// bailout is the panic that carries the parser from a syntax error to confine.
type bailout struct{}

// confine parses the tokens from start up to end with read, which must use them
// all. A syntax error among them gives a Bad node.
func (p *parser) confine(start, end int, read func(*parser) Node) (n Node) {
	mark, nesting, done := p.nodes.Mark(), p.nesting, false
	defer func() {
		if done {
			return
		}
		if r := recover(); r != (bailout{}) {
			panic(r)
		}
		p.nodes.Drop(mark)
		p.nesting = nesting
		n = Node{Kind: Bad, Start: p.tokens[start].Start, End: p.tokens[end-1].End}
	}()
	p.i, p.piece.start, p.piece.end = start, start, end
	n = read(p)
	if p.i < end {
		p.failAfter()
	}
	done = true
	return n
}

// failAfter reports a token that cannot follow the value before it.
func (p *parser) failAfter() {
	if p.startsLine(p.i) && p.tokens[p.piece.end].Kind == TokSemicolon {
		p.failWith(p.missingSemicolon(p.i))
	}
	p.failWith(diag.Errorf(p.span(p.tokens[p.i]), diag.Syntax, "unexpected %s after %s",
		p.describe(p.i), p.describe(p.i-1)))
}

// fail reports that the next token is not what was wanted.
func (p *parser) fail(want string) { p.failWith(p.unexpected(p.i, want)) }

func (p *parser) failWith(d diag.Diagnostic) {
	if !p.holdsBad(p.piece.start, p.piece.end) {
		p.report(d)
	}
	panic(bailout{})
}

// holdsBad reports whether a mistake among these tokens has been reported already.
func (p *parser) holdsBad(start, end int) bool {
	return slices.ContainsFunc(p.tokens[start:end], func(t Token) bool { return t.Kind == TokBad }) ||
		p.cutShort && p.tokens[end].Kind == TokEOF
}

func (p *parser) unexpected(i int, want string) diag.Diagnostic {
	return diag.Errorf(p.span(p.tokens[i]), diag.Syntax, "expected %s, got %s", want, p.describe(i))
}

// missingSemicolon points at the end of the token before i, where the sign belongs.
func (p *parser) missingSemicolon(i int) diag.Diagnostic {
	end := p.tokens[i-1].End
	d := diag.Errorf(p.file.Span(end, end), diag.Syntax, "expected ';' after %s", p.describe(i-1))
	d.Suggestion = ";"
	return d
}

func (p *parser) describe(i int) string {
	switch t := p.tokens[i]; {
	case t.Kind == TokEOF:
		return "the end of the file"
	case t.Kind == TokString:
		return "a string"
	case t.Kind == TokCode:
		return "a code block"
	case t.Kind.IsKeyword():
		return "the keyword '" + t.Kind.String() + "'"
	default:
		return "'" + diag.Clip(p.span(t).Text()) + "'"
	}
}

func (p *parser) startsLine(i int) bool {
	return i > 0 && strings.ContainsAny(p.text[p.tokens[i-1].End:p.tokens[i].Start], "\r\n")
}
