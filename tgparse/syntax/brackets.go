package syntax

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// Brackets are paired as the tokens arrive. One that the author left open is
// closed at the first token that cannot be inside it, behind a TokBad that
// keeps the parser from reporting the same mistake again.

// A group is an open bracket.
type group struct {
	index      int  // of its token
	statements bool // braces around statements, and not a record's body or a value
}

// add appends a token to the batch.
func (p *parser) add(t Token) {
	switch k := t.Kind; {
	case p.tokensTaken+len(p.tokens) >= MaxTokens:
		p.stop(p.span(t), "the input has more tokens than the limit of %d", MaxTokens)
	case k.Opens():
		if p.nesting+len(p.groups) >= MaxNesting {
			p.stopNesting(p.span(t))
		}
		p.groups = append(p.groups, group{len(p.tokens), k == TokLBrace && p.expectsStatements()})
	case k.Closes():
		p.close(t)
		return
	case k == TokSemicolon:
		p.closeUpToBrace(t)
	case k.StartsStatement():
		p.startStatement(t)
	}
	p.tokens = append(p.tokens, t)
}

func (p *parser) span(t Token) diag.Span { return p.file.Span(t.Start, t.End) }

func (p *parser) innermost() *Token { return &p.tokens[p.groups[len(p.groups)-1].index] }

func (p *parser) inStatements() bool {
	return len(p.groups) == 0 || p.groups[len(p.groups)-1].statements
}

// governs reports whether a token of this kind is followed by a statement or a block of them.
func governs(k TokenKind) bool { return k == TokIn || k == TokThen || k == TokElse }

// needsGovernor reports whether the head of a statement with this keyword ends with in or then.
func needsGovernor(k TokenKind) bool { return k == TokLet || k == TokForeach || k == TokIf }

func (p *parser) afterGovernor() bool {
	return len(p.tokens) > 0 && governs(p.tokens[len(p.tokens)-1].Kind)
}

// expectsStatements reports whether a brace opened now holds statements.
func (p *parser) expectsStatements() bool {
	// After a misspelt keyword nothing is known, and a block is the guess that gives no more errors.
	return p.inStatements() && (p.afterGovernor() || p.head == TokMulticlass || p.head == TokDefset || p.head == 0)
}

// holdsStatements reports whether any number of statements may stand here.
func (p *parser) holdsStatements() bool { return p.inStatements() && !p.afterGovernor() }

func (p *parser) startStatement(t Token) {
	// A keyword that is used as a name, as in "int class = 1", is left to the parser.
	if next := p.nextByte(); next == '=' || next == ';' || next == ',' || next == '>' || next == ')' {
		if !p.inStatements() {
			return
		}
	}
	if t.Kind != TokInclude {
		p.closeUpToBrace(t)
	}
	if n := len(p.groups); n > 0 && p.groups[n-1].index == len(p.tokens)-1 && needsGovernor(p.head) {
		p.groups[n-1].statements = true // the author left out in or then
	}
	for t.Kind >= TokClass && !p.inStatements() {
		p.force(t)
	}
	if len(p.tokens) > batchSize && t.Kind != TokElse && p.betweenStatements() {
		p.flush()
	}
	if p.inStatements() {
		p.head = t.Kind
	}
}

// nextByte returns the next byte on the line that is not a blank.
func (p *parser) nextByte() byte { return p.at(p.skipBlanks(p.pos)) }

func (p *parser) closeUpToBrace(t Token) {
	for len(p.groups) > 0 && p.innermost().Kind != TokLBrace {
		p.force(t)
	}
	if t.Kind == TokSemicolon && p.inStatements() {
		p.head = 0
	}
}

func (p *parser) close(t Token) {
	if len(p.groups) == 0 || p.innermost().Kind != t.Kind-1 {
		if !p.closeTo(t) {
			return
		}
	}
	p.pop(t)
	if t.Kind == TokRBrace && p.inStatements() {
		p.head = 0
	}
}

func (p *parser) pop(closer Token) {
	p.innermost().reach = int32(len(p.tokens) - p.groups[len(p.groups)-1].index)
	p.groups = p.groups[:len(p.groups)-1]
	p.tokens = append(p.tokens, closer)
}

// closeTo deals with a closer that does not match the innermost bracket. It
// reports whether an outer one matches, and has become the innermost.
func (p *parser) closeTo(t Token) bool {
	for i, g := range slices.Backward(p.groups) {
		if kind := p.tokens[g.index].Kind; kind == t.Kind-1 {
			for len(p.groups) > i+1 {
				p.force(t)
			}
			return true
		} else if kind == TokLBrace {
			break
		}
	}
	if p.forced > 0 {
		p.forced--
	} else {
		p.errorAt(int(t.Start), int(t.End), "this '%s' closes nothing", t.Kind)
	}
	t.Kind = TokBad
	p.tokens = append(p.tokens, t)
	return false
}

// force closes the innermost bracket, because t cannot be inside it.
func (p *parser) force(t Token) {
	open := *p.innermost()
	if !p.cutShort && !p.endsBadly() {
		d := diag.Errorf(p.span(open), diag.Syntax, "this '%s' is not closed", open.Kind)
		if t.Kind != TokEOF {
			d = d.WithNote(p.span(t), "expected '%s' before this '%s'", open.Kind+1, t.Kind)
		}
		p.report(d)
	}
	p.forced++
	end := p.tokens[len(p.tokens)-1].End
	p.tokens = append(p.tokens, Token{Kind: TokBad, Start: end, End: end})
	p.pop(Token{Kind: open.Kind + 1, Start: end, End: end})
}

// endsBadly reports whether the innermost group holds a reported mistake that
// may have taken its closer, such as an unclosed string.
func (p *parser) endsBadly() bool {
	for _, t := range slices.Backward(p.tokens[p.groups[len(p.groups)-1].index:]) {
		if t.Kind == TokBad {
			return true
		}
	}
	return false
}

func (p *parser) closeAll() {
	for len(p.groups) > 0 {
		p.force(Token{})
	}
}

// closerOf returns the index of the token that closes the bracket at index open.
func (p *parser) closerOf(open int) int { return open + int(p.tokens[open].reach) }

// wasForced reports whether the bracket at index i was left open by the author.
func (p *parser) wasForced(i int) bool {
	closer := p.tokens[p.closerOf(i)]
	return closer.Start == closer.End
}
