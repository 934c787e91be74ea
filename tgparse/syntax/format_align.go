package syntax

import (
	"cmp"
	"slices"
)

// Padding stays where it makes a column: words of one sort that start under
// each other on nearby lines, after words that end in different places. Words
// are placed from the left edge to the right, all lines at once, so that a
// column can widen when one of its lines needs more room.

// How many lines apart two neighbours in a column may be.
const (
	tableReach = 12
	otherReach = 2
)

// space sets the gaps within the lines, and reports whether any word moved.
func (l *layout) space() bool {
	moved := l.step()
	l.chooseGaps()
	var inner []int32
	for order := l.byColumn(); len(order) > 0; {
		col, n := l.words[order[0]].lastCol, 0
		for inner = inner[:0]; n < len(order) && l.words[order[n]].lastCol == col; n++ {
			if i := order[n]; !l.startsLine(i) && !l.words[i].fixed {
				inner = append(inner, i)
			}
		}
		l.placeInner(inner)
		for _, i := range order[:n] {
			if w := &l.words[i]; l.startsLine(i) && w.anchor != none {
				w.col += l.words[w.anchor].col - l.words[w.anchor].lastCol
			}
		}
		order = order[n:]
	}
	return moved()
}

// byColumn returns all words from left to right, and within a column from the top down.
func (l *layout) byColumn() []int32 {
	var widest int32
	for i := range l.words {
		widest = max(widest, l.words[i].col)
	}
	starts := make([]int32, widest+2)
	for i := range l.words {
		starts[l.words[i].col+1]++
	}
	for col := range widest {
		starts[col+1] += starts[col]
	}
	order := make([]int32, len(l.words))
	for i := range l.words {
		next := &starts[l.words[i].col]
		order[*next] = int32(i)
		*next++
	}
	return order
}

// placeInner places words that start in one column, none of them the first of its line.
func (l *layout) placeInner(words []int32) {
	padded := false
	for _, i := range words {
		w, before := &l.words[i], &l.words[i-1]
		blanks := l.blanks(i)
		if !l.isPadded(i) || !l.isRightAligned(i) {
			blanks = min(max(blanks, int32(w.gap.least)), int32(w.gap.most))
		}
		w.col, padded = before.end(before.col)+blanks, padded || l.isPadded(i)
	}
	if !padded {
		return
	}
	slices.SortStableFunc(words, func(i, j int32) int { return cmp.Compare(l.sortOf(i), l.sortOf(j)) })
	start := 0
	for n, i := range words {
		if n+1 == len(words) || l.sortOf(words[n+1]) != l.sortOf(i) ||
			l.words[words[n+1]].line-l.words[i].line > l.reachOf(i) {
			l.align(words[start : n+1])
			start = n + 1
		}
	}
}

// blanks returns the width of the gap that word i had before it.
func (l *layout) blanks(i int32) int32 {
	return l.words[i].lastCol - l.words[i-1].end(l.words[i-1].lastCol)
}

func (l *layout) isPadded(i int32) bool { return l.blanks(i) > int32(l.words[i].gap.most) }

// isTabular reports whether word i stands where tables have their columns.
// Elsewhere, padding that lines up is more often chance.
func (l *layout) isTabular(i int32) bool {
	k := l.words[i].Kind
	return k == TokComment || k == TokColon || k == TokEqual || l.words[i-1].Kind == TokComma
}

func (l *layout) reachOf(i int32) int32 {
	if l.isTabular(i) {
		return tableReach
	}
	return otherReach
}

// sortOf says which words can share a column with word i: the same sign, or
// any value after the same sign, within as many brackets.
func (l *layout) sortOf(i int32) int {
	w, sort := &l.words[i], 0
	switch k, before := w.Kind, l.words[i-1].Kind; {
	case k == TokComment:
		return -1
	case k.Closes(), k == TokLess, k == TokIn, k >= TokColon && k <= TokEqual, k == TokPaste, w.level != none:
		sort = int(k)
	case before == TokComma, before == TokEqual, before == TokColon, before.Opens():
		sort = 1<<8 | int(before)
	}
	return int(w.depth)<<9 | sort
}

// align keeps words under each other, if they are a column. The narrowest of their gaps keeps its width.
func (l *layout) align(words []int32) {
	var padded, ragged bool
	var col, end int32
	narrowest := l.blanks(words[0])
	for _, i := range words {
		padded, ragged = padded || l.isPadded(i), ragged || l.blanks(i) != narrowest
		col, end = max(col, l.words[i].col), max(end, l.words[i-1].end(l.words[i-1].col))
		narrowest = min(narrowest, l.blanks(i))
	}
	// Equal gaps line up whatever their width, so it takes more to call them a column.
	even := l.words[words[0]].Kind == TokComment || len(words) > 2 && l.isTabular(words[0])
	if len(words) == 1 || !padded || !ragged && !even {
		return
	}
	for n, i := range words {
		// A word without padding may be here by chance, so it gets some only beside a neighbour.
		line := l.words[i].line
		beside := n > 0 && l.words[words[n-1]].line == line-1 || n+1 < len(words) && l.words[words[n+1]].line == line+1
		if l.isPadded(i) || beside && l.words[i].gap != tight {
			l.words[i].col = max(col, end+narrowest)
		}
	}
}

// isRightAligned reports whether word i ends where a longer word of its kind does, on a nearby line.
func (l *layout) isRightAligned(i int32) bool {
	w, reach := &l.words[i], int32(tableReach)
	if w.Kind == TokIdent {
		reach = otherReach // names end under each other by chance more often
	} else if w.Kind != TokInt {
		return false
	}
	const far = 500 // words; it keeps very long lines linear
	for _, direction := range []int32{-1, 1} {
		for j := i + direction; j > 0 && int(j+1) < len(l.words) && (j-i)*direction < far; j += direction {
			v := &l.words[j]
			if (v.line-w.line)*direction > reach {
				break
			}
			if v.Kind == w.Kind && v.depth == w.depth && v.width > w.width && v.end(v.lastCol) == w.end(w.lastCol) &&
				l.words[j+1].Kind == l.words[i+1].Kind {
				return true
			}
		}
	}
	return false
}
