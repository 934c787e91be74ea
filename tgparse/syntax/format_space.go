package syntax

// A gap is the least and the most blanks that belong between two words. More
// stay only where they make a column with nearby lines.
type gap struct{ least, most uint8 }

var (
	tight    = gap{0, 0}
	spaced   = gap{1, 1}
	optional = gap{0, 1}
)

func (l *layout) chooseGaps() {
	for i := int32(1); int(i) < len(l.words); i++ {
		l.words[i].gap = l.gapBefore(i)
	}
}

// gapBefore returns what belongs between word i and the one before it on its line.
func (l *layout) gapBefore(i int32) gap {
	a, b := &l.words[i-1], &l.words[i]
	switch {
	case b.Kind == TokComment && l.text[b.Start+1] == '/':
		return gap{1, 2}
	case b.Kind == TokComma, b.Kind == TokSemicolon && a.Kind != TokComment:
		return tight
	case b.Kind == TokComment && (a.Kind == TokComma || a.Kind == TokSemicolon):
		return gap{1, 2}
	case a.Kind == TokComment, b.Kind == TokComment:
		return optional
	case a.Kind.Opens() && b.Kind.Closes():
		return tight
	case b.Kind.Closes():
		return l.inside(b.opener)
	case a.Kind.Opens():
		return l.inside(i - 1)
	case a.Kind == TokComma:
		return spaced
	case a.Kind == TokDot, b.Kind == TokDot, b.Kind == TokLess, b.role == suffix:
		return tight
	case b.Kind == TokLParen && (a.Kind == TokBang || a.Kind == TokGreater && l.words[a.opener-1].Kind == TokBang):
		return tight
	case a.Kind == TokColon && b.Kind == TokVarName:
		return tight
	case b.Kind == TokColon && b.opener != none && l.words[b.opener].Kind == TokLParen:
		if l.words[l.code(i+1)].Kind == TokVarName {
			return tight
		}
		return optional // in !cond
	case a.Kind == TokPaste && (b.Kind == TokColon || b.Kind == TokLBrace):
		return spaced
	case isJoiner(b.Kind):
		return l.around(i)
	case isJoiner(a.Kind):
		return l.around(i - 1)
	case b.Kind == TokInt && l.text[b.Start] == '-' && (a.Kind == TokInt || a.Kind == TokIdent || a.Kind.Closes()):
		return optional // the range 7-0 is the tokens 7 and -0
	}
	return spaced
}

// inside returns the gap on the inner side of a bracket and of its partner.
func (l *layout) inside(opener int32) gap {
	switch w := &l.words[opener]; {
	case w.Kind == TokLBrace && w.role <= body:
		return spaced
	case w.Kind == TokLSquare && l.words[opener+1].Kind == TokLBrace:
		return spaced // "[{" would open a code block
	case w.role == listed && !l.startsLine(opener+1) && l.blanks(opener+1) > 0:
		return spaced
	}
	return tight
}

// isJoiner reports whether k is written both with and without blanks around it.
func isJoiner(k TokenKind) bool { return k == TokPaste || k == TokMinus || k == TokEllipsis }

// around returns the gap on both sides of a joiner: a blank, if the author put one on either.
func (l *layout) around(i int32) gap {
	next := &l.words[i+1]
	switch {
	case l.startsLine(i) && isDirective(l.text[next.Start:next.End]):
		return spaced // or the two might be read as one
	case l.startsLine(i), l.startsLine(i + 1), next.Kind == TokColon, next.Kind == TokLBrace:
		return optional
	case l.blanks(i) > 0, l.blanks(i+1) > 0:
		return spaced
	}
	return tight
}

func isDirective(word string) bool {
	s := scanner{text: "#" + word}
	return s.directiveAt(0) != ""
}
