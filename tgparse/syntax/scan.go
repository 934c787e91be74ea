package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// A scanner cuts one file into tokens, and obeys its preprocessor lines.
type scanner struct {
	*reading
	file *diag.File
	text string
	pos  int

	lineStart bool     // only blanks and comments stand between pos and the line's start
	branches  []branch // the open #ifdefs
	cutShort  bool     // an unclosed comment, code block or branch took the rest of the file
	trivia    func(Token)
}

func newScanner(s *reading, file *diag.File) scanner {
	return scanner{reading: s, file: file, text: file.Text, lineStart: true}
}

// Tokens returns all of a file's tokens, with its comments, its preprocessor
// lines and the branches that are not taken. It follows no includes.
func Tokens(file *diag.File, defines []string) ([]Token, diag.List) {
	var tokens []Token
	s := newScanner(newReading(Config{Defines: defines}), file)
	s.trivia = func(t Token) { tokens = append(tokens, t) }
	for t := s.next(); t.Kind != TokEOF; t = s.next() {
		tokens = append(tokens, t)
	}
	return tokens, s.diagnostics
}

const (
	isDigit = 1 << iota
	isLetter
	isUnderscore
	isHex
	isWordStart = isLetter | isUnderscore
	isWord      = isWordStart | isDigit
)

var classes, signs = func() (class [256]uint8, sign [256]TokenKind) {
	for c := range byte(26) {
		class['a'+c], class['A'+c] = isLetter, isLetter
	}
	for _, c := range "abcdefABCDEF" {
		class[c] |= isHex
	}
	for c := '0'; c <= '9'; c++ {
		class[c] = isDigit | isHex
	}
	class['_'] = isUnderscore
	for k := TokLParen; k <= TokQuestion; k++ {
		sign[spellings[k][0]] = k
	}
	sign['['] = 0 // it may open a code block
	return class, sign
}()

// at returns the byte at offset i, or 0 past the end.
func (s *scanner) at(i int) byte {
	if i < len(s.text) {
		return s.text[i]
	}
	return 0
}

// skip returns the first offset from i on whose byte is not of the class.
func (s *scanner) skip(i int, class uint8) int {
	for text := s.text; i < len(text) && classes[text[i]]&class != 0; {
		i++
	}
	return i
}

func (s *scanner) token(kind TokenKind, start, end int) Token {
	s.pos, s.lineStart = end, false
	return Token{Kind: kind, Start: int32(start), End: int32(end)}
}

func (s *scanner) keep(kind TokenKind, start, end int) {
	if s.trivia != nil {
		s.trivia(Token{Kind: kind, Start: int32(start), End: int32(end)})
	}
}

func (s *scanner) errorAt(start, end int, format string, args ...any) {
	s.report(diag.Errorf(s.file.Span(int32(start), int32(end)), diag.Syntax, format, args...))
}

// next returns the next token that the parser should see.
func (s *scanner) next() Token {
	text := s.text
	for i := s.pos; i < len(text); {
		c := text[i]
		switch {
		case c == ' ':
			i++
		case classes[c]&isWordStart != 0:
			end := s.skip(i+1, isWord)
			return s.token(wordKind(text[i:end]), i, end)
		case signs[c] != 0:
			return s.token(signs[c], i, i+1)
		case c == '\n' || c == '\r':
			s.lineStart = true
			i++
		case c == '\t':
			i++
		case s.commentAt(i):
			end := s.comment(i)
			s.keep(TokComment, i, end)
			i = end
		case c == '#' && s.lineStart && s.directiveAt(i) != "":
			i = s.directive(i)
		default:
			return s.literal(i)
		}
	}
	s.endBranches()
	return s.token(TokEOF, len(text), len(text))
}

// literal scans the token at i, which is not a word or a plain sign.
func (s *scanner) literal(i int) Token {
	c, after := s.text[i], s.at(i+1)
	switch {
	case c == '"':
		return s.quoted(i)
	case c == '[' && after == '{':
		return s.code(i)
	case c == '[':
		return s.token(TokLSquare, i, i+1)
	case c == '#':
		return s.token(TokPaste, i, i+1)
	case c == '$' && classes[after]&isWordStart != 0:
		return s.token(TokVarName, i, s.skip(i+1, isWord))
	case c == '!' && classes[after]&isLetter != 0:
		return s.token(TokBang, i, s.skip(i+1, isLetter))
	case classes[c]&isDigit != 0, (c == '-' || c == '+') && classes[after]&isDigit != 0:
		return s.number(i)
	case c == '-':
		return s.token(TokMinus, i, i+1)
	case c == '.' && after != '.':
		return s.token(TokDot, i, i+1)
	case c == '.' && s.at(i+2) == '.':
		return s.token(TokEllipsis, i, i+3)
	case c == '.':
		s.errorAt(i, i+2, "a range is written with three dots")
		return s.token(TokBad, i, i+2)
	}
	return s.stray(i)
}

// stray reports the character at i, which starts no token.
func (s *scanner) stray(i int) Token {
	r, size := utf8.DecodeRuneInString(s.text[i:])
	end := i + size
	switch {
	case i == 0 && (strings.HasPrefix(s.text, "\xff\xfe") || strings.HasPrefix(s.text, "\xfe\xff")):
		s.errorAt(0, 0, "the file is saved as UTF-16; save it as UTF-8")
		s.cutShort, end = true, len(s.text)
	case r == 0:
		s.errorAt(i, end, "unexpected NUL character (U+0000); the file must be UTF-8 text")
		s.cutShort, end = true, len(s.text)
	case r == utf8.RuneError && size == 1:
		s.errorAt(i, end, "byte 0x%02X is not UTF-8; save the file as UTF-8", s.text[i])
	case strings.ContainsRune("'‘’“”", r):
		s.errorAt(i, end, "unexpected character %#U; a string is written between plain double quotes", r)
		if n := strings.IndexAny(s.text[end:s.lineEnd(end)], "'’”\""); n >= 0 {
			_, size = utf8.DecodeRuneInString(s.text[end+n:])
			end += n + size
		}
	default:
		s.errorAt(i, end, "unexpected character %#U", r)
	}
	for s.at(end) >= utf8.RuneSelf { // a word in another script is one mistake
		end++
	}
	return s.token(TokBad, i, end)
}

// number scans a number, or a name that starts with digits.
func (s *scanner) number(start int) Token {
	kind, end := TokInt, s.skip(start+1, isDigit)
	zero, letter, digit := s.text[start:end] == "0", s.at(end), s.at(end+1)
	switch {
	case classes[s.text[start]]&isDigit == 0: // signed, so decimal
	case letter == 'x' && classes[digit]&isHex != 0:
		if zero {
			end = s.skip(end+1, isHex)
		}
	case letter == 'b' && (digit == '0' || digit == '1'):
		if zero {
			for kind, end = TokBinary, end+1; s.at(end) == '0' || s.at(end) == '1'; {
				end++
			}
		}
	case classes[letter]&isWordStart != 0:
		return s.token(TokIdent, start, s.skip(end, isWord))
	}
	const alwaysFits = 18
	if end-start > alwaysFits {
		if _, err := IntValue(s.text[start:end]); err != nil {
			s.errorAt(start, end, "this number does not fit in 64 bits")
			kind = TokBad
		}
	}
	return s.token(kind, start, end)
}

func (s *scanner) quoted(start int) Token {
	kind, text := TokString, s.text
	i := start + 1
	for ; i < len(text) && text[i] != '\n' && text[i] != '\r'; i++ {
		switch text[i] {
		case '"':
			return s.token(kind, start, i+1)
		case '\\':
			if strings.IndexByte(`\'"tn`, s.at(i+1)) >= 0 {
				i++
			} else if kind != TokBad && s.lineEnd(i) > i+1 {
				s.errorAt(i, i+2, `unknown escape; a string may hold \\, \', \", \t and \n`)
				kind = TokBad
			}
		}
	}
	s.errorAt(start, start+1, "this string is not closed on its line")
	return s.token(TokBad, start, i)
}

func (s *scanner) code(start int) Token {
	// As in llvm-tblgen, the character after a brace is never itself looked
	// at as a brace: "}}]" does not end a block.
	for i := start + 2; i < len(s.text); i += 2 {
		n := strings.IndexByte(s.text[i:], '}')
		if n < 0 {
			break
		}
		i += n
		if s.at(i+1) == ']' {
			return s.token(TokCode, start, i+2)
		}
	}
	hint := ""
	if strings.Contains(s.text[start:], "}}]") {
		hint = "; put a space between the braces of '}}]'"
	}
	s.errorAt(start, start+2, "this code block is not closed with '}]'%s", hint)
	s.cutShort = true
	return s.token(TokBad, start, len(s.text))
}

func (s *scanner) lineEnd(i int) int {
	// Looking in windows keeps a file with only one kind of line break linear.
	const window = 256
	for ; i < len(s.text); i += window {
		part := s.text[i:min(i+window, len(s.text))]
		lf := strings.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := strings.IndexByte(part, '\r'); cr >= 0 {
			return i + cr
		}
		if lf >= 0 {
			return i + lf
		}
	}
	return len(s.text)
}

func (s *scanner) commentAt(i int) bool {
	return s.at(i) == '/' && (s.at(i+1) == '/' || s.at(i+1) == '*')
}

// comment returns the end of the comment at start. Block comments nest.
func (s *scanner) comment(start int) int {
	if s.text[start+1] == '/' {
		return s.lineEnd(start)
	}
	for i, depth := start+2, 1; i+1 < len(s.text); i++ {
		switch s.text[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			depth, i = depth-1, i+1
			if depth == 0 {
				return i + 1
			}
		}
	}
	s.errorAt(start, start+2, "this comment is not closed; comments nest, so each '/*' needs its '*/'")
	s.cutShort = true
	return len(s.text)
}
