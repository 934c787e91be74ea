package syntax

import (
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// AllBranches returns the tokens of a file as if each branch of each #ifdef were
// taken, without comments and preprocessor lines. whole is false if some of the
// text was passed over, as after a comment that is not closed.
func AllBranches(file *diag.File) (tokens []Token, whole bool) {
	const deepest = 32 // a branch is scanned again for each that lies around it
	whole = true
	var scan func(start, end int32, depth int)
	scan = func(start, end int32, depth int) {
		s := newScanner(newReading(Config{}), file)
		s.text, s.pos = s.text[:end], int(start)
		s.trivia = func(t Token) {
			if t.Kind == TokInactive && depth < deepest {
				scan(t.Start, t.End, depth+1)
			} else if t.Kind == TokInactive {
				whole = false
			}
		}
		for t := s.next(); t.Kind != TokEOF; t = s.next() {
			tokens = append(tokens, t)
		}
		whole = whole && !s.cutShort
	}
	scan(0, int32(len(file.Text)), 0)
	return tokens, whole
}

// Includes returns the string of each include of a file, in its quotes, whichever macros are defined.
// whole is as for AllBranches.
func Includes(file *diag.File) (literals []string, whole bool) {
	tokens, whole := AllBranches(file)
	for i, t := range tokens {
		if i > 0 && t.Kind == TokString && tokens[i-1].Kind == TokInclude {
			literals = append(literals, strings.Clone(file.Text[t.Start:t.End]))
		}
	}
	return literals, whole
}

// IsName reports whether text is one name, and no reserved word.
func IsName(text string) bool {
	s := newScanner(newReading(Config{}), &diag.File{Text: text})
	t := s.next()
	return t.Kind == TokIdent && t.Start == 0 && int(t.End) == len(text)
}
