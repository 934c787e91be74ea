package syntax

import "sort"

// A line that starts with a part of a statement's frame goes to that part's
// level. TableGen has no one way to indent the other lines, which continue a
// statement: patterns are drawn as trees, arguments stand under the first one
// or wherever they fit. Such a line gets an anchor, the word above that the
// author placed it by, and moves as that word does.

// An indenter shifts the lines of a layout, from the top down.
type indenter struct {
	*layout
	head  int32           // the first word of the line where the current statement starts
	above []int32         // the statement's words that no later line has passed on the left, from left to right
	lines map[int32]int32 // by column, the last word that started a line there
}

// indent shifts each line to its place, and reports whether any moved.
func (l *layout) indent() bool {
	moved := l.step()
	in := indenter{layout: l, lines: map[int32]int32{}}
	var shift int32
	for i := range int32(len(l.words)) {
		w := &l.words[i]
		if l.startsLine(i) {
			shift = 0
			if !w.fixed && (!w.broken || w.Kind != TokComment) {
				shift = in.place(i) - w.col
			}
			in.pass(w)
			if w.Kind != TokComment || w.anchor == none {
				in.lines[w.lastCol] = i
			}
		}
		w.col += shift
		if w.level != none && w.first != in.head && (w.Kind != TokLBrace || l.startsLine(i)) &&
			l.words[l.code(w.first)].level != none {
			in.head = w.first
		}
		if w.Kind != TokComment || !l.startsLine(i) {
			in.above = append(in.above, i)
		}
		if w.broken {
			shift = 0
			in.above = in.above[:0]
		}
	}
	return moved()
}

// pass forgets the words above that a line which starts with w hides.
func (in *indenter) pass(w *word) {
	if w.level != none {
		in.above = in.above[:0]
	}
	for n := len(in.above); n > 0 && w.Kind != TokComment && in.words[in.above[n-1]].lastCol >= w.lastCol; n-- {
		in.above = in.above[:n-1]
	}
}

// place returns the column for the line that word i starts, and sets its anchor.
func (in *indenter) place(i int32) int32 {
	w := &in.words[i]
	w.anchor = none
	switch {
	case in.continuesComment(i):
		return in.follow(w, i-1)
	case w.code == none:
		return 0
	case in.words[w.code].level == none:
		return in.continuation(i)
	}
	frame := &in.words[w.code]
	if w.opener != none {
		first := in.code(w.opener + 1)
		if first < i && in.words[first].first == in.words[w.opener].first && in.words[first].lastCol == w.lastCol &&
			w.Kind != TokRBrace && in.words[w.opener].role == body {
			return in.follow(w, first) // under an item that shares the line of its brace
		}
		if frame.Kind == TokRBrace && frame.first != i { // a comment ends the block
			if first == w.code {
				return frame.level + indentStep
			}
			return in.words[first].level
		}
	}
	return frame.level
}

// continuesComment reports whether word i carries on a comment that began after code.
func (in *indenter) continuesComment(i int32) bool {
	if i == 0 || in.words[i].Kind != TokComment {
		return false
	}
	last := &in.words[i-1]
	return last.Kind == TokComment && last.lastCol == in.words[i].lastCol && !last.broken && !last.fixed &&
		(!in.startsLine(i-1) && last.lastCol > in.words[last.first].lastCol || last.anchor != none)
}

// follow anchors w, and returns the column at which it keeps its distance from the anchor.
func (in *indenter) follow(w *word, anchor int32) int32 {
	w.anchor = anchor
	return in.words[anchor].col + w.lastCol - in.words[anchor].lastCol
}

// offset anchors w at a given distance.
func (in *indenter) offset(w *word, anchor, distance int32) int32 {
	w.anchor = anchor
	return in.words[anchor].col + distance
}

// continuation places a line within a statement.
func (in *indenter) continuation(i int32) int32 {
	w, head := &in.words[i], &in.words[in.head]
	base, first := in.head, int32(none) // the line that it hangs from, and the first word in its brackets
	if w.opener != none && in.words[w.opener].level == none {
		base, first = in.words[w.opener].first, in.code(w.opener+1)
	}
	hanging := first != none && in.words[first].first != base
	under, depth := in.under(i), w.lastCol-in.words[base].lastCol
	switch {
	case w.Kind.Closes() && w.lastCol == head.lastCol && depth < 0:
		return in.offset(w, in.head, 0)
	case w.Kind.Closes() && hanging && depth == indentStep && w.lastCol < in.words[first].lastCol:
		return in.follow(w, base)
	case w.Kind.Closes() && (w.lastCol <= head.lastCol || hanging && (under == none || under == in.words[first].first)):
		return in.offset(w, base, 0)
	case hanging && first < i && in.startsItem(i) && (under == none || w.lastCol <= head.lastCol):
		return in.offset(w, in.words[first].first, 0)
	case w.lastCol <= head.lastCol:
		return in.offset(w, base, indentStep)
	case hanging && first >= i && (depth == indentStep || depth == 2*indentStep):
		return in.follow(w, base)
	case hanging && first >= i && depth > 0 && base == in.head && !in.startsValue(under) && in.leftOf(i) == base:
		return in.offset(w, base, indentStep)
	case under != none:
		return in.follow(w, under)
	}
	return in.follow(w, in.leftOf(i))
}

// startsItem reports whether word i comes after a comma.
func (in *indenter) startsItem(i int32) bool {
	last := i - 1
	if in.words[last].Kind == TokComment && !in.startsLine(last) {
		last--
	}
	return in.words[last].Kind == TokComma
}

// startsValue reports whether word i, which may be none, is the first of a value or a parent class.
func (in *indenter) startsValue(i int32) bool {
	if i <= 0 {
		return false
	}
	before := in.words[i-1].Kind
	return before.Opens() || before == TokEqual || before == TokColon || before == TokComma
}

// under returns the word of its statement that word i stands directly under, or none.
func (in *indenter) under(i int32) int32 {
	col := in.words[i].lastCol
	for open := in.words[i].opener; open != none && in.words[open].level == none; open = in.words[open].opener {
		if open+1 < i && in.words[open+1].lastCol == col {
			return open + 1
		}
	}
	if n := in.reach(col); n > 0 && in.words[in.above[n-1]].lastCol == col {
		return in.above[n-1]
	}
	if sibling, ok := in.lines[col]; ok && sibling > in.head && in.words[sibling].opener == in.words[i].opener {
		return sibling
	}
	return none
}

// reach returns how many of the words above start at or before col.
func (in *indenter) reach(col int32) int {
	return sort.Search(len(in.above), func(n int) bool { return in.words[in.above[n]].lastCol > col })
}

// leftOf returns the anchor for a line that stands under no word: an open
// bracket a little to its left, or else the nearest line that is indented less.
func (in *indenter) leftOf(i int32) int32 {
	col, anchor := in.words[i].lastCol, in.head
	if n := in.reach(col); n > 0 {
		if first := in.words[in.above[n-1]].first; in.words[first].lastCol <= col && first > anchor {
			anchor = first
		}
	}
	for open := in.words[i].opener; open != none && in.words[open].level == none; open = in.words[open].opener {
		if at := in.words[open].lastCol; at <= col && at > in.words[anchor].lastCol && col-at <= 2*indentStep+1 {
			return open
		}
	}
	return anchor
}
