package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// The formatter only moves tokens sideways: each stays on its line. It gives
// every token a column and then works on those numbers alone, in rounds of two
// steps. The first shifts whole lines (format_indent.go), and the second sets
// the gaps within them (format_space.go). Both keep what the author lined up.
// A round can undo an alignment that was an accident, which the next round then
// stops keeping, so rounds repeat until nothing moves.

const (
	indentStep = 2
	tabWidth   = 8
	maxRounds  = 20 // a guard; real files settle in a few
)

// Format returns source, the text of the named file as it was saved, with its
// indentation and spacing set. Every line keeps its number and its line ending.
// If the file has syntax errors, the error is a diag.List of them.
func Format(name, source string) (string, error) {
	file := diag.NewFile(name, source)
	statements, errs := Parse(file, Config{})
	if errs.HasErrors() {
		return "", errs
	}
	tokens, _ := Tokens(file, nil)
	l := newLayout(file.Text, tokens)
	for range maxRounds {
		l.markStatements(statements, 0)
		if shifted, spaced := l.indent(), l.space(); !shifted && !spaced {
			break
		}
	}
	text := l.render()
	if at, ok := firstChange(file, tokens, text); ok {
		return "", diag.List{diag.Errorf(at, diag.Internal, "formatting would change the meaning here; please report this")}
	}
	return savedLike(source, text), nil
}

// A layout is a file's tokens with their places.
type layout struct {
	text  string
	words []word
}

// A word is a token with its place. Columns count characters from 0, and other
// words are named by their index.
type word struct {
	Token
	role    role
	gap     gap   // what belongs between it and the word before
	fixed   bool  // its line is left as it is
	broken  bool  // it holds a line break, so it ends at the column width
	depth   int16 // brackets around it
	line    int32 // counts only lines that hold a word
	first   int32 // the word that starts its line, or the line where a broken word before it began
	code    int32 // see layout.code
	opener  int32 // the bracket that it closes or is inside, or none
	level   int32 // for a part of a statement's frame, the indentation that it has at the start of a line; else none
	anchor  int32 // for the first word of a line, the word that it moves with, or none
	width   int32
	col     int32
	lastCol int32 // its column before the current step
}

const none = -1

// A role tells apart brackets that are spelt alike.
type role uint8

const (
	plain  role = iota // for a brace, that of a block of statements
	body               // the braces around a record's fields
	listed             // the braces of {0, 1}
	suffix             // the brackets of x[1] and x{7-0}
)

func newLayout(text string, tokens []Token) *layout {
	l := &layout{text: text, words: make([]word, len(tokens))}
	var end, col, line, first int32
	opener := int32(none)
	for i, t := range tokens {
		w := &l.words[i]
		*w = word{Token: t, level: none, anchor: none, opener: opener}
		var startsLine bool
		w.col, startsLine = advance(col, text[end:t.Start])
		if startsLine {
			line, first = line+1, int32(i)
		}
		col, w.broken = advance(w.col, text[t.Start:t.End])
		w.line, w.first, w.width, end = line, first, col, t.End
		if !w.broken {
			w.width = int32(utf8.RuneCountInString(text[t.Start:t.End]))
			col = w.col + w.width
		}
		if opener != none {
			w.depth = l.words[opener].depth + 1
		}
		switch {
		case t.Kind.Opens():
			opener = int32(i)
		case t.Kind.Closes():
			opener = l.words[opener].opener
		case t.Kind == TokDirective, t.Kind == TokInactive:
			l.words[first].fixed = true
		}
	}
	code := int32(none)
	for i := len(l.words) - 1; i >= 0; i-- {
		w := &l.words[i]
		if w.Kind != TokComment && w.Kind != TokDirective && w.Kind != TokInactive {
			code = int32(i)
		}
		w.code, w.fixed = code, l.words[w.first].fixed
	}
	return l
}

// advance returns the column after text that starts at col, and whether it holds a line break.
func advance(col int32, text string) (after int32, broken bool) {
	for _, r := range text {
		switch r {
		case '\n', '\r':
			col, broken = 0, true
		case '\t':
			col += tabWidth - col%tabWidth
		default:
			col++
		}
	}
	return col, broken
}

// end returns the column after w, if it starts at col.
func (w *word) end(col int32) int32 {
	if w.broken {
		return w.width
	}
	return col + w.width
}

func (l *layout) startsLine(i int32) bool { return l.words[i].first == i }

// at returns the first word that starts at or after offset.
func (l *layout) at(offset int32) int32 {
	i, _ := slices.BinarySearchFunc(l.words, offset, func(w word, offset int32) int { return int(w.Start - offset) })
	return int32(i)
}

// code returns the first word from i on that the parser sees, or none.
func (l *layout) code(i int32) int32 { return l.words[i].code }

// step starts a step of a round. Its result reports whether the step moved a word.
func (l *layout) step() (moved func() bool) {
	for i := range l.words {
		l.words[i].lastCol = l.words[i].col
	}
	return func() bool {
		return slices.ContainsFunc(l.words, func(w word) bool { return w.col != w.lastCol })
	}
}

func (l *layout) render() string {
	out := make([]byte, 0, len(l.text)+len(l.text)/8)
	var end, col int32
	for i := range l.words {
		w := &l.words[i]
		before := l.text[end:w.Start]
		if cut := strings.LastIndexAny(before, "\r\n") + 1; cut > 0 {
			for _, c := range []byte(before[:cut]) {
				if c == '\n' || c == '\r' {
					out = append(out, c)
				}
			}
			before, col = before[cut:], 0
		}
		if w.fixed {
			out = append(out, before...)
		} else {
			for ; col < w.col; col++ {
				out = append(out, ' ')
			}
		}
		out = append(out, spelling(l.text, w.Token)...)
		end, col = w.End, w.end(w.col)
	}
	if len(out) > 0 {
		out = append(out, '\n')
	}
	return string(out)
}

// spelling returns a token's text, without the blanks that end a line comment.
func spelling(text string, t Token) string {
	if t.Kind == TokComment {
		return strings.TrimRight(text[t.Start:t.End], " \t")
	}
	return text[t.Start:t.End]
}

// firstChange returns the first of a file's tokens that text does not have in
// its turn. It stands between a mistake in the rules and the user's file.
func firstChange(file *diag.File, tokens []Token, text string) (diag.Span, bool) {
	if text == file.Text {
		return diag.Span{}, false
	}
	after, _ := Tokens(&diag.File{Text: text}, nil)
	for i, t := range tokens {
		if i == len(after) || spelling(text, after[i]) != spelling(file.Text, t) {
			return file.Span(t.Start, t.End), true
		}
	}
	return file.Span(0, 0), len(after) != len(tokens)
}

// savedLike gives text the byte-order mark of source, and each of its lines the
// ending that it has there. llvm-tblgen keeps a carriage return in a code block.
func savedLike(source, text string) string {
	const mark = "\uFEFF"
	if strings.HasPrefix(source, mark) {
		text = mark + text
	}
	if !strings.Contains(source, "\r\n") {
		return text
	}
	var b strings.Builder
	ending := "\n"
	for line := range strings.Lines(text) {
		if saved, rest, ok := strings.Cut(source, "\n"); ok {
			source, ending = rest, "\n"
			if strings.HasSuffix(saved, "\r") {
				ending = "\r\n"
			}
		}
		b.WriteString(strings.TrimSuffix(line, "\n"))
		b.WriteString(ending)
	}
	return b.String()
}
