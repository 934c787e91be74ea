// Package spell finds the name that a misspelt one was meant to be.
package spell

import (
	"iter"
	"strings"
)

// Nearest returns the candidate closest to name, or "" if none is close enough
// to be a slip of the hand. Case is ignored, and ties go to the name that sorts first.
func Nearest(name string, candidates iter.Seq[string]) string {
	return Within(name, candidates, min((len(name)+1)/3, 4))
}

// Hint returns the end of a message that offers near, or "" if near is "".
func Hint(near string) string {
	if near == "" {
		return ""
	}
	return "; did you mean '" + near + "'?"
}

// Within is Nearest for candidates at most limit edits away.
func Within(name string, candidates iter.Seq[string], limit int) string {
	const longest = 200 // nobody types more, and the cost grows with the square
	if len(name) > longest {
		return ""
	}
	folded, best := strings.ToLower(name), ""
	for c := range candidates {
		if c == name || max(len(c)-len(name), len(name)-len(c)) > limit {
			continue
		}
		if d := distance(folded, strings.ToLower(c), limit); d < limit || d == limit && (best == "" || c < best) {
			best, limit = c, d
		}
	}
	return best
}

// distance counts the insertions, deletions, changes and swaps of neighbours
// that turn a into b. It gives up, with a result above limit, once it passes limit.
func distance(a, b string, limit int) int {
	var small [3 * 64]int
	n, rows := len(b)+1, small[:]
	if 3*n > len(rows) {
		rows = make([]int, 3*n)
	}
	older, last, row := rows[:n], rows[n:2*n], rows[2*n:3*n]
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		least := i
		for j := 1; j <= len(b); j++ {
			change := last[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, last[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
			least = min(least, row[j])
		}
		if least > limit {
			return limit + 1
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
