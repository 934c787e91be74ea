package syntax

import "cmp"

// statements parses the tokens from start up to end.
func (p *parser) statements(start, end int) []*Stmt {
	mark := p.lists.Mark()
	for p.i = start; p.i < end && !p.stopped; {
		s := p.statement(end)
		if s.Keyword == TokElse && !s.Broken {
			p.errorAt(int(s.Start), int(s.Start)+len("else"), "this 'else' follows no 'if'")
			s.Broken = true
		}
		p.lists.Push(s)
	}
	return p.lists.Take(mark)
}

// statement parses the statement at p.i, in a list that ends at the given token.
func (p *parser) statement(end int) *Stmt {
	first := p.tokens[p.i]
	s := p.stmts.New(Stmt{Keyword: first.Kind, Start: first.Start, File: p.file})
	p.readHead(end)
	r, fault := p.match(p.form)
	if r == nil {
		r = p.repair(fault)
	}
	if r == nil {
		p.salvage(s)
		last := p.tokens[p.i-1].Kind
		p.body(s, governed{next: needsGovernor(s.Keyword) && p.i < end && last != TokSemicolon && last != TokRBrace}, end)
	} else {
		next := p.i
		p.governed = governed{}
		r.build(p, s)
		p.i = next
		p.body(s, p.governed, end)
	}
	s.End = p.tokens[p.i-1].End
	return s
}

// governed says where the statements of a block are. A rule's build leaves
// them for later, since parsing them reuses the parser's form.
type governed struct {
	braces int  // the index of the opening brace, or 0
	next   bool // the block is the one statement after the head
}

func (p *parser) body(s *Stmt, g governed, end int) {
	p.nesting++
	if p.nesting > MaxNesting {
		p.stopNesting(p.file.Span(s.Start, s.Start))
	}
	switch next := p.i; {
	case p.stopped:
	case g.next:
		s.Body = p.lists.Clone([]*Stmt{p.statement(end)})
	case g.braces != 0:
		s.Braced, s.Body = true, p.statements(g.braces+1, p.closerOf(g.braces))
		// Without its closing brace, nobody knows which statements are inside.
		s.Broken, p.i = s.Broken || p.wasForced(g.braces), next
	}
	if s.Keyword == TokIf && p.i < end && p.tokens[p.i].Kind == TokElse && !p.stopped {
		other := p.statement(end)
		s.Else, s.Broken = other.Body, s.Broken || other.Broken
	}
	p.nesting--
}

// salvage keeps the names in a statement that does not parse, so that their uses are not reported too.
func (p *parser) salvage(s *Stmt) {
	s.Broken, s.salvaged = true, true
	if !s.Keyword.StartsStatement() {
		s.Keyword = TokBad
	}
	if len(p.form) > 1 && TokenKind(p.form[1]) == TokIdent {
		s.Name = p.leafAt(Ident, p.where[1])
	}
	mark := p.nodes.Mark()
	for i := p.where[0]; i+1 < p.i; i++ {
		switch p.tokens[i].Kind {
		case TokDef, TokDefm, TokClass, TokMulticlass, TokDefvar, TokDeftype:
			if name := p.tokens[i+1]; name.Kind == TokIdent {
				p.nodes.Push(p.leaf(Ident, name))
			} else if name.Kind == TokString {
				p.nodes.Push(Node{Kind: Ident, Start: name.Start + 1, End: name.End - 1})
			}
		case TokDefset, TokInclude:
			p.nodes.Push(p.leafAt(Bad, i))
		}
	}
	s.args = p.nodes.Take(mark)
}

// index returns the token that a part stands for, or 0 if it was left out.
func (p *parser) index(pt *part) int {
	if pt.Pos.Offset == 0 {
		return 0
	}
	return p.where[pt.Pos.Offset]
}

func (p *parser) name(pt *part) Node { return p.leafAt(Ident, p.index(pt)) }

// whole parses the tokens of a run of parts with read, which must use them all.
func (p *parser) whole(parts []part, read func(*parser) Node) Node {
	if len(parts) == 0 {
		return Node{}
	}
	start, end := p.index(&parts[0]), p.where[parts[len(parts)-1].Pos.Offset+1]
	return p.confine(start, end, read)
}

// group parses the bracketed group of a part with read, and returns the parts of the result.
func (p *parser) group(pt *part, read func(*parser) Node) []Node {
	start := p.index(pt)
	if start == 0 {
		return nil
	}
	n := p.confine(start, p.closerOf(start)+1, read)
	if n.Kind == Bad {
		return []Node{n}
	}
	return n.args
}

func (p *parser) parents(list []parent) []Node {
	mark := p.nodes.Mark()
	for i := range list {
		n := p.name(&list[i].Name)
		n.Kind, n.split = Instance, n.End
		if open := p.index(&list[i].Args); open != 0 {
			n.args, n.End = p.group(&list[i].Args, (*parser).arguments), p.tokens[p.closerOf(open)].End
		}
		p.nodes.Push(n)
	}
	return p.nodes.Take(mark)
}

func (p *parser) list(nodes ...Node) []Node { return p.nodes.Clone(nodes) }

func (p *parser) valueOf(v value) Node { return p.whole(v.Parts, (*parser).value) }

func (p *parser) block(b *block) {
	p.governed = governed{braces: p.index(&b.Braces), next: p.index(&b.Braces) == 0}
}

func (r *classRule) build(p *parser, s *Stmt) {
	s.Name, s.args = p.name(&r.Name), p.group(&r.Params, (*parser).parameters)
	s.Parents, s.Items = p.parents(r.Parents), p.items(p.index(&r.Body))
}

func (r *defRule) build(p *parser, s *Stmt) {
	s.Name = p.whole(r.Name, (*parser).recordName)
	s.Parents, s.Items = p.parents(r.Parents), p.items(p.index(&r.Body))
}

func (r *multiclassRule) build(p *parser, s *Stmt) {
	s.Name, s.args = p.name(&r.Name), p.group(&r.Params, (*parser).parameters)
	s.Parents, p.governed.braces = p.parents(r.Parents), p.index(&r.Body)
}

func (r *defmRule) build(p *parser, s *Stmt) {
	s.Name, s.Parents = p.whole(r.Name, (*parser).recordName), p.parents(r.Parents)
}

func (r *letRule) build(p *parser, s *Stmt) {
	mark := p.nodes.Mark()
	for i := range r.Bindings {
		b := &r.Bindings[i]
		name, bits := p.name(&b.Name), Node{}
		first := cmp.Or(p.index(&b.Mode), p.index(&b.Name))
		if open := p.index(&b.Bits); open != 0 {
			bits = p.confine(open, p.closerOf(open)+1, (*parser).ranges)
		}
		v := p.valueOf(b.Value)
		start := p.tokens[first].Start
		p.nodes.Push(Node{Kind: Let, Mode: p.letMode(first), Start: start, split: start, End: v.End,
			args: p.list(name, bits, v)})
	}
	s.args = p.nodes.Take(mark)
	p.block(&r.Body)
}

func (r *foreachRule) build(p *parser, s *Stmt) {
	s.Name, s.args = p.name(&r.Name), p.list(p.whole(r.Items.Parts, (*parser).loopItems))
	p.block(&r.Body)
}

func (r *ifRule) build(p *parser, s *Stmt) {
	s.args = p.list(p.valueOf(r.Condition))
	p.block(&r.Body)
}

func (r *elseRule) build(p *parser, _ *Stmt) { p.block(&r.Body) }

func (r *defsetRule) build(p *parser, s *Stmt) {
	s.Name, s.args = p.name(&r.Name), p.list(p.whole(r.Type.Parts, (*parser).typ))
	p.governed.braces = p.index(&r.Body)
}

func (r *deftypeRule) build(p *parser, s *Stmt) {
	s.Name, s.args = p.name(&r.Name), p.list(p.whole(r.Type.Parts, (*parser).typ))
}

func (r *defvarRule) build(p *parser, s *Stmt) {
	s.Name, s.args = p.name(&r.Name), p.list(p.valueOf(r.Value))
}

func (r *assertRule) build(p *parser, s *Stmt) {
	s.args = p.list(p.valueOf(r.Condition), p.valueOf(r.Message))
}

func (r *dumpRule) build(p *parser, s *Stmt) { s.args = p.list(p.valueOf(r.Message)) }

func (r *includeRule) build(p *parser, s *Stmt) {
	i := p.index(&r.File)
	s.Name = p.confine(i, p.where[r.File.Pos.Offset+1], func(p *parser) Node {
		return p.leaf(String, p.expect(TokString, "a file name in quotes"))
	})
	s.Broken = s.Name.Kind == Bad
	if n := p.tokens[i-1].reach; n > 0 {
		s.Body = p.included[n-1]
	}
}
