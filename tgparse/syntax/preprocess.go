package syntax

import (
	"fmt"
	"strings"
)

// A branch is an #ifdef or #ifndef whose #endif has not been seen.
type branch struct {
	start, end int
	sawElse    bool
}

// CheckDefines returns an error if one of the names could not stand after #define.
func CheckDefines(names []string) error {
	for _, name := range names {
		if !isMacroName(name) {
			return fmt.Errorf("%q is not a macro name; a macro has no value, and is spelt with letters, digits and '_'", name)
		}
	}
	return nil
}

func isMacroName(name string) bool {
	s := scanner{text: name}
	return classes[s.at(0)]&isWordStart != 0 && s.skip(0, isWord) == len(name)
}

// directiveAt returns the word of the directive whose '#' is at i, or "".
func (s *scanner) directiveAt(i int) string {
	end := s.skip(i+1, isLetter)
	switch word := s.text[i+1 : end]; word {
	case "ifdef", "ifndef", "else", "endif", "define":
		if end == len(s.text) || strings.IndexByte(" \t\r\n", s.text[end]) >= 0 || s.commentAt(end) {
			return word
		}
	}
	return ""
}

// directive obeys the directive at start, and returns where scanning goes on.
func (s *scanner) directive(start int) int {
	word, macro, end := s.readDirective(start)
	taken := true
	switch {
	case word == "define":
		s.macros[macro] = true
	case word == "ifdef" || word == "ifndef":
		s.branches = append(s.branches, branch{start: start, end: start + 1 + len(word)})
		taken = s.macros[macro] == (word == "ifdef")
	case len(s.branches) == 0:
		s.errorAt(start, start+1+len(word), "#%s without #ifdef or #ifndef", word)
	default:
		taken = !s.switchBranch(word, start)
	}
	if taken {
		return end
	}
	return s.skipBranch(end)
}

// switchBranch handles an #else or #endif, and reports whether it was an #else.
func (s *scanner) switchBranch(word string, start int) bool {
	last := len(s.branches) - 1
	if word == "endif" {
		s.branches = s.branches[:last]
		return false
	}
	if s.branches[last].sawElse {
		s.errorAt(start, start+len("#else"), "a second #else for one #ifdef")
	}
	s.branches[last].sawElse = true
	return true
}

// readDirective reads a directive and the comments that follow it on its line.
func (s *scanner) readDirective(start int) (word, macro string, end int) {
	word = s.directiveAt(start)
	end = start + 1 + len(word)
	if word != "else" && word != "endif" {
		from := s.skipBlanks(end)
		macro = s.text[from:s.skip(from, isWord)]
		if !isMacroName(macro) {
			s.errorAt(start, end, "#%s needs a macro name", word)
			return word, "", s.lineEnd(end)
		}
		end = from + len(macro)
	}
	s.keep(TokDirective, start, end)
	for end = s.skipBlanks(end); s.commentAt(end); end = s.skipBlanks(end) {
		from := end
		end = s.comment(from)
		s.keep(TokComment, from, end)
	}
	if rest := s.lineEnd(end); rest > end {
		s.errorAt(end, rest, "only a comment may follow #%s on its line", word)
		end = rest
	}
	return word, macro, end
}

func (s *scanner) skipBlanks(i int) int {
	for s.at(i) == ' ' || s.at(i) == '\t' {
		i++
	}
	return i
}

// A branchStart is a place in a file, however often that is included.
type branchStart struct {
	file         string
	size, offset int
}

// skipBranch passes over the branch that starts at i and the directive that
// ends it. Only the starts of lines are looked at.
func (s *scanner) skipBranch(i int) int {
	start, depth, trivia := i, len(s.branches), s.trivia
	s.trivia = nil
	// A guarded file may be included dozens of times, and is searched for its #endif once.
	key := branchStart{s.file.Name, len(s.text), start}
	for i = max(i, s.skipped[key]); i < len(s.text); i = s.lineEnd(i) {
		previousLineEnd := i
		for i = s.skipBlanks(i + 1); s.at(i) == '/' && s.at(i+1) == '*'; {
			i = s.skipBlanks(s.comment(i))
		}
		if s.at(i) != '#' {
			continue
		}
		switch word := s.directiveAt(i); word {
		case "ifdef", "ifndef":
			s.branches = append(s.branches, branch{start: i, end: i + 1 + len(word)})
			_, _, i = s.readDirective(i)
		case "else", "endif":
			ours := len(s.branches) == depth
			if ours {
				s.trivia, s.skipped[key] = trivia, previousLineEnd
				s.keep(TokInactive, start, i)
			}
			s.switchBranch(word, i)
			_, _, i = s.readDirective(i)
			if ours {
				return i
			}
		}
	}
	s.trivia = trivia
	s.keep(TokInactive, start, len(s.text))
	s.endBranches()
	s.cutShort = true
	return len(s.text)
}

// endBranches reports a branch that is still open at the end of the file.
func (s *scanner) endBranches() {
	if n := len(s.branches); n > 0 && !s.cutShort {
		b := s.branches[n-1]
		s.errorAt(b.start, b.end, "this %s has no #endif", s.text[b.start:b.end])
	}
	s.branches = nil
}
