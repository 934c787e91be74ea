package syntax

import "github.com/tblgo/tblgo/tgparse/diag"

func (p *parser) peek() TokenKind { return p.tokens[p.i].Kind }

func (p *parser) accept(k TokenKind) bool {
	if p.tokens[p.i].Kind != k {
		return false
	}
	p.i++
	return true
}

func (p *parser) expect(k TokenKind, want string) Token {
	if !p.accept(k) {
		p.fail(want)
	}
	return p.tokens[p.i-1]
}

func (p *parser) leaf(kind NodeKind, t Token) Node {
	return Node{Kind: kind, Start: t.Start, End: t.End}
}

func (p *parser) leafAt(kind NodeKind, i int) Node { return p.leaf(kind, p.tokens[i]) }

// node makes a node of the tokens from offset start on, and of what was pushed since mark.
func (p *parser) node(kind NodeKind, start int32, mark int) Node {
	return Node{Kind: kind, Start: start, End: p.tokens[p.i-1].End, args: p.nodes.Take(mark)}
}

func (p *parser) pair(kind NodeKind, a, b Node) Node {
	return Node{Kind: kind, Start: a.Start, End: b.End, args: p.list(a, b)}
}

// commas reads the group that opens at p.i, and has item push each of its items.
func (p *parser) commas(item func(*parser), finalComma bool) {
	closer := p.peek() + 1
	for p.i++; !p.accept(closer); {
		item(p)
		if p.peek() == closer {
			continue
		}
		if !p.accept(TokComma) {
			p.fail("',' or '" + closer.String() + "'")
		}
		if !finalComma && p.peek() == closer {
			p.failWith(diag.Errorf(p.span(p.tokens[p.i-1]), diag.Syntax, "a comma is not allowed before '%s'", closer))
		}
	}
}

// commaNode returns the group that opens at p.i as one node.
func (p *parser) commaNode(kind NodeKind, item func(*parser)) Node {
	start, mark := p.tokens[p.i].Start, p.nodes.Mark()
	p.commas(item, false)
	return p.node(kind, start, mark)
}

func (p *parser) value() Node { return p.pasted(true) }

// pushValue pushes the value at p.i. Most are one token, and are written in place.
func (p *parser) pushValue() {
	t := p.tokens[p.i]
	if kind := leafKinds[t.Kind]; kind != Missing && endsValue(p.tokens[p.i+1].Kind) {
		n := p.nodes.Add()
		n.Kind, n.Start, n.End = kind, t.Start, t.End
		p.i++
		return
	}
	p.nodes.Push(p.value())
}

func endsValue(k TokenKind) bool {
	return k == TokComma || k == TokColon || k == TokSemicolon || k.Closes()
}

// pushPair replaces the two nodes that were pushed since mark with a Pair of them.
func (p *parser) pushPair(mark int) { p.nodes.Push(p.node(Pair, p.nodes.Since(mark)[0].Start, mark)) }

// recordName reads the name of a def or defm, where a brace starts the body.
func (p *parser) recordName() Node { return p.pasted(false) }

func (p *parser) pasted(bitSlices bool) Node {
	first := p.operand(bitSlices)
	if p.peek() != TokPaste {
		return first
	}
	mark := p.nodes.Mark()
	p.nodes.Push(first)
	for p.accept(TokPaste) {
		if k := p.peek(); k == TokColon || k == TokSemicolon || k == TokLBrace {
			break // a final # pastes nothing, but still makes a string
		}
		p.nodes.Push(p.operand(bitSlices))
	}
	return p.node(Paste, first.Start, mark)
}

// operand reads a simple value and its suffixes.
func (p *parser) operand(bitSlices bool) Node {
	n := p.simple()
	for nesting := p.nesting; ; p.nesting++ {
		switch k := p.peek(); {
		case k != TokDot && k != TokLSquare && (k != TokLBrace || !bitSlices):
			p.nesting = nesting
			return n
		case p.nesting > MaxNesting:
			p.stopNesting(p.span(p.tokens[p.i]))
			panic(bailout{})
		case k == TokDot:
			p.i++
			field := p.expect(TokIdent, "the name of a field")
			n = Node{Kind: Select, Start: n.Start, End: field.End, split: field.Start, args: p.list(n)}
		case k == TokLSquare:
			n = p.pair(Index, n, p.ranges())
		default:
			n = p.pair(BitSlice, n, p.ranges())
		}
	}
}

var leafKinds = [...]NodeKind{
	TokIdent: Ident, TokString: String, TokInt: Int, TokBinary: Binary, TokCode: Code,
	TokQuestion: Unset, TokTrue: Bool, TokFalse: Bool,
	TokMulticlass: Missing,
}

func (p *parser) simple() Node {
	t, mark := p.tokens[p.i], p.nodes.Mark()
	switch t.Kind {
	case TokIdent:
		p.i++
		if p.peek() != TokLess {
			return p.leaf(Ident, t)
		}
		n := p.arguments()
		n.Start, n.split = t.Start, t.End
		return n
	case TokString:
		if p.tokens[p.i+1].Kind != TokString {
			p.i++
			return p.leaf(String, t)
		}
		for p.accept(TokString) {
			p.nodes.Push(p.leafAt(String, p.i-1))
		}
		return p.node(String, t.Start, mark)
	case TokLSquare:
		return p.listLiteral()
	case TokLBrace:
		return p.commaNode(BitList, (*parser).pushValue)
	case TokLParen:
		return p.dag()
	case TokBang:
		return p.operator()
	}
	if leafKinds[t.Kind] == Missing {
		p.fail("a value")
	}
	p.i++
	return p.leaf(leafKinds[t.Kind], t)
}

// typeArgument pushes the <type> at p.i, and reports whether there is one.
func (p *parser) typeArgument() bool {
	if !p.accept(TokLess) {
		return false
	}
	p.nodes.Push(p.typ())
	p.expect(TokGreater, "'>'")
	return true
}

func (p *parser) listLiteral() Node {
	open, mark := p.i, p.nodes.Mark()
	p.skipGroup() // the type comes last, but is kept first
	typed := p.typeArgument()
	end := p.i
	p.i = open
	p.commas((*parser).pushValue, true)
	p.i = end
	n := p.node(List, p.tokens[open].Start, mark)
	n.typed = typed
	return n
}

func (p *parser) operator() Node {
	name, mark := p.tokens[p.i], p.nodes.Mark()
	p.i++
	typed := p.typeArgument()
	if p.peek() != TokLParen {
		p.fail("'('")
	}
	p.commas(func(p *parser) {
		mark := p.nodes.Mark()
		p.pushValue()
		if p.accept(TokColon) {
			p.pushValue()
			p.pushPair(mark)
		}
	}, p.span(name).Text() == "!cond")
	n := p.node(Operator, name.Start, mark)
	n.typed, n.split = typed, name.End
	return n
}

func (p *parser) dag() Node {
	start, mark := p.tokens[p.i].Start, p.nodes.Mark()
	p.i++
	switch t := p.tokens[p.i]; p.span(t).Text() {
	case "?", "[", "!cast", "!getdagop", "!getop":
	default:
		if t.Kind != TokIdent {
			p.fail("a record as the operator of this dag")
		}
	}
	p.pushDagArgument()
	for more := p.peek() != TokRParen; more; more = p.accept(TokComma) {
		p.pushDagArgument()
	}
	p.expect(TokRParen, "',' or ')'")
	return p.node(Dag, start, mark)
}

func (p *parser) pushDagArgument() {
	if p.accept(TokVarName) {
		p.nodes.Push(p.leafAt(VarName, p.i-1))
		return
	}
	mark := p.nodes.Mark()
	p.pushValue()
	if p.accept(TokColon) {
		p.nodes.Push(p.leaf(VarName, p.expect(TokVarName, "a $name")))
		p.pushPair(mark)
	}
}

// arguments reads the <values> given to a class or multiclass.
func (p *parser) arguments() Node {
	return p.commaNode(Instance, func(p *parser) {
		if p.peek() != TokIdent || p.tokens[p.i+1].Kind != TokEqual {
			p.pushValue()
			return
		}
		mark := p.nodes.Mark()
		p.nodes.Push(p.leafAt(Ident, p.i))
		p.i += 2
		p.pushValue()
		p.pushPair(mark)
	})
}

// ranges reads a group of indexes, in any kind of bracket.
func (p *parser) ranges() Node {
	open, mark := p.tokens[p.i], p.nodes.Mark()
	if open.reach == 1 {
		p.i++
		p.fail("an index")
	}
	p.commas(func(p *parser) { p.nodes.Push(p.rangePiece()) }, open.Kind == TokLSquare)
	if p.tokens[p.i-2].Kind == TokComma {
		p.nodes.Push(Node{})
	}
	return p.node(Ranges, open.Start, mark)
}

func (p *parser) rangePiece() Node {
	first := p.value()
	if p.accept(TokEllipsis) || p.accept(TokMinus) {
		return p.pair(Range, first, p.value())
	}
	if t := p.tokens[p.i]; t.Kind == TokInt && p.text[t.Start] == '-' { // 3-0 scans as 3 and -0
		p.i++
		return p.pair(Range, first, Node{Kind: Int, Start: t.Start + 1, End: t.End})
	}
	return first
}

// loopItems reads what a foreach statement runs over.
func (p *parser) loopItems() Node {
	if p.peek() == TokLBrace {
		return p.ranges()
	}
	return p.rangePiece()
}

var typeKinds = [...]NodeKind{
	TokIdent: Ident, TokBit: BitType, TokBits: BitsType, TokIntType: IntType, TokStringType: StringType,
	TokCodeType: CodeType, TokDag: DagType, TokList: ListType, TokMulticlass: Missing,
}

func (p *parser) typ() Node {
	t, mark := p.tokens[p.i], p.nodes.Mark()
	kind := typeKinds[t.Kind]
	if kind == Missing {
		p.fail("a type")
	}
	switch p.i++; kind {
	case BitsType:
		p.expect(TokLess, "'<' and a width")
		p.nodes.Push(p.leaf(Int, p.expect(TokInt, "a number as the width")))
		p.expect(TokGreater, "'>'")
	case ListType:
		if !p.typeArgument() {
			p.fail("'<' and the type of the elements")
		}
	}
	return p.node(kind, t.Start, mark)
}
