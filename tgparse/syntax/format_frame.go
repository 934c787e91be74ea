package syntax

// The frame of a statement is its first word, its else, and the braces of its
// blocks and body. The tree gives these their indentation, and tells the
// brackets of values apart.

// markStatements marks statements whose lines are indented to level.
func (l *layout) markStatements(list []*Stmt, level int32) {
	for _, s := range list {
		l.markStatement(s, level)
	}
}

func (l *layout) markStatement(s *Stmt, level int32) {
	start := l.at(s.Start)
	l.words[start].level = level
	for n := range s.Nodes() {
		l.markValue(n)
	}
	if s.Keyword == TokForeach && s.Value().Kind == Ranges {
		l.words[l.at(s.Value().Start)].role = listed
	}
	for i := range s.Items {
		l.words[l.at(s.Items[i].Start)].level = level + indentStep
	}

	end := l.at(s.End)
	for i := start; i < end; i++ {
		switch w := &l.words[i]; {
		case w.Kind == TokElse:
			w.level = level
			s = &Stmt{Keyword: TokElse, Body: s.Else}
			start = i
		case w.Kind == TokLBrace && w.role <= body:
			i = l.markBlock(s, start, i, level)
		case len(s.Body) > 0 && w.Start == s.Body[0].Start:
			inner := level
			if w.first > start && l.code(w.first) == i {
				inner = l.innerLevel(s, start, i, level, true)
			}
			l.markStatement(s.Body[0], inner)
			i = l.at(s.Body[0].End) - 1
		}
	}
}

// markBlock marks the block or body of s that opens at the given brace, and returns its closing brace.
func (l *layout) markBlock(s *Stmt, start, brace, level int32) int32 {
	closer := brace + 1
	if n := len(s.Body); n > 0 {
		closer = l.at(s.Body[n-1].End)
	}
	for l.words[closer].opener != brace || l.words[closer].Kind != TokRBrace {
		closer++
	}
	l.words[brace].level, l.words[closer].level = level, level
	if len(s.Items) > 0 {
		l.words[brace].role = body
	}
	if len(s.Body) > 0 {
		labelled := int(closer+1) < len(l.words) && l.words[closer+1].Kind == TokComment && !l.startsLine(closer+1)
		long := l.words[closer].line-l.words[brace].line > sectionLines
		l.markStatements(s.Body, l.innerLevel(s, start, l.at(s.Body[0].Start), level, labelled || long))
	}
	return closer
}

// sectionLines is the length above which a block counts as a section of its file.
const sectionLines = 10

// innerLevel returns the indentation of the statements that s governs. A let
// often stands over a whole section of a file, or is a remark on the next def.
// Then its statements stay level with it, if the author put the first one so.
func (l *layout) innerLevel(s *Stmt, start, inner, level int32, mayBeLevel bool) int32 {
	head, first := l.words[start].first, l.words[inner].first
	if (s.Keyword == TokLet || s.Keyword == TokDefset) && mayBeLevel && first != head &&
		l.words[first].col <= l.words[head].col {
		return level
	}
	return level + indentStep
}

func (l *layout) markValue(n *Node) {
	switch n.Kind {
	case BitList:
		l.words[l.at(n.Start)].role = listed
	case Ranges:
		l.words[l.at(n.Start)].role = suffix
	}
	for child := range n.Children() {
		l.markValue(child)
	}
}
