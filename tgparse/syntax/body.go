package syntax

import (
	"slices"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// items parses the body of a class or def, whose brace is at index open.
func (p *parser) items(open int) []Node {
	if open == 0 {
		return nil
	}
	mark, end := p.nodes.Mark(), p.closerOf(open)
	for start := open + 1; start < end && !p.stopped; {
		stop := p.itemEnd(start, end)
		n := p.confine(start, stop, (*parser).item)
		if n.Kind == Bad {
			n = p.salvageItem(n, start, stop)
		}
		p.nodes.Push(n)
		start = stop
	}
	return p.nodes.Take(mark)
}

// itemEnd returns where the item at start ends: after its semicolon, or
// before a word that can only begin the next item.
func (p *parser) itemEnd(start, end int) int {
	inValue := false
	for p.i = start; p.i < end; p.skipGroup() {
		switch k := p.peek(); {
		case k == TokSemicolon:
			return p.i + 1
		case k == TokEqual:
			inValue = true
		case p.i == start || p.tokens[p.i-1].Kind == TokField || p.i == start+1 && p.modeAt(p.i):
		case k.IsKeyword() && (k <= TokField || k.StartsStatement()), k == TokIdent && p.tokens[p.i+1].Kind == TokIdent:
			if p.tokens[p.i-1].Kind != TokEqual && (inValue || p.startsLine(p.i)) {
				return p.i
			}
		}
	}
	return end
}

// salvageItem turns a broken declaration into one whose value is Bad, so that its uses are not reported too.
func (p *parser) salvageItem(bad Node, start, end int) Node {
	for p.i = start; p.i < end && p.peek() != TokEqual; {
		p.skipGroup()
	}
	if p.i == end || p.i-start < 2 || p.tokens[p.i-1].Kind != TokIdent && p.tokens[start].Kind != TokLet {
		return bad
	}
	n := bad
	switch name := p.leafAt(Ident, p.i-1); p.tokens[start].Kind {
	case TokLet:
		field := start + 1
		if p.modeAt(field) {
			field++
		}
		if p.tokens[field].Kind == TokIdent {
			n.Kind, n.split, n.args = Let, p.tokens[field].Start, p.list(p.leafAt(Ident, field), Node{}, bad)
		}
	case TokDefvar:
		n.Kind, n.args = Defvar, p.list(name, bad)
	default:
		n.Kind, n.args = Decl, p.list(bad, name, bad)
	}
	return n
}

func (p *parser) item() Node {
	first, mark := p.tokens[p.i], p.nodes.Mark()
	var n Node
	switch {
	case p.accept(TokLet):
		mode, start := p.letMode(p.i), p.tokens[p.i].Start
		if p.modeAt(p.i) {
			p.i++
		}
		p.nodes.Push(p.leaf(Ident, p.expect(TokIdent, "the name of a field")))
		bits := Node{}
		if p.peek() == TokLBrace {
			bits = p.ranges()
		}
		p.nodes.Push(bits)
		n = p.assigned(Let, first, mark)
		n.Mode, n.split = mode, start
	case p.accept(TokDefvar):
		p.nodes.Push(p.leaf(Ident, p.expect(TokIdent, "a name")))
		n = p.assigned(Defvar, first, mark)
	case p.accept(TokAssert):
		p.pushValue()
		p.expect(TokComma, "',' and a message")
		p.pushValue()
		n = p.node(Assert, first.Start, mark)
	case p.accept(TokDump):
		p.pushValue()
		n = p.node(Dump, first.Start, mark)
	case first.Kind == TokIdent && p.tokens[p.i+1].Kind == TokEqual:
		d := diag.Errorf(p.span(first), diag.Syntax,
			"expected 'let' before '%s' to change a field, or a type to declare one", p.span(first).Text())
		d.Suggestion = "let " + p.span(first).Text()
		p.failWith(d)
	case typeKinds[first.Kind] == Missing && first.Kind != TokField:
		p.fail("a field, 'let', 'defvar', 'assert' or 'dump'")
	default:
		n = p.declaration()
	}
	if p.i == p.piece.end && !p.holdsBad(p.piece.start, p.i) {
		p.report(p.missingSemicolon(p.i))
	} else if p.i < p.piece.end {
		p.expect(TokSemicolon, "';'")
	}
	return n
}

// modeAt reports whether token i stands as the mode of a let. The words append and
// prepend are not reserved, so that is any word where an assignment starts, if a name follows.
func (p *parser) modeAt(i int) bool {
	before := p.tokens[i-1].Kind
	return (before == TokLet || before == TokComma) && p.tokens[i].Kind == TokIdent && p.tokens[i+1].Kind == TokIdent
}

// letMode returns the mode of the assignment that starts at token i. It reports a word that is none.
func (p *parser) letMode(i int) LetMode {
	if !p.modeAt(i) {
		return Replace
	}
	word := p.span(p.tokens[i])
	if mode := slices.Index(letModes[:], word.Text()); mode >= 0 {
		return LetMode(mode)
	}
	p.report(diag.Errorf(word, diag.Syntax, "only 'append' or 'prepend' can stand before the field of a let, and not %s",
		p.describe(i)).
		WithSuggestion(spell.Nearest(word.Text(), slices.Values(letModes[Append:]))))
	return Replace
}

// assigned reads "= value", and ends the node that began at first.
func (p *parser) assigned(kind NodeKind, first Token, mark int) Node {
	p.expect(TokEqual, "'='")
	p.pushValue()
	return p.node(kind, first.Start, mark)
}

func (p *parser) declaration() Node {
	first, mark, kind := p.tokens[p.i], p.nodes.Mark(), Decl
	if p.accept(TokField) {
		kind = FieldDecl
	}
	p.nodes.Push(p.typ())
	p.nodes.Push(p.leaf(Ident, p.expect(TokIdent, "a name")))
	if p.peek() == TokEqual {
		return p.assigned(kind, first, mark)
	}
	p.nodes.Push(Node{})
	return p.node(kind, first.Start, mark)
}

// parameters reads the <declarations> of a class or multiclass.
func (p *parser) parameters() Node {
	if p.tokens[p.i].reach == 1 {
		p.i++
		p.fail("a type")
	}
	return p.commaNode(Ranges, func(p *parser) { p.nodes.Push(p.declaration()) })
}
