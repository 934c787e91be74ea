package diag

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Format is a way to write diagnostics.
type Format uint8

// The formats.
const (
	Text   Format = iota // file:line:column, the source line and a caret
	Color                // Text, with a terminal's colours
	JSON                 // one array
	GitHub               // workflow commands, which become annotations
)

// Render writes the list in the given format.
func (l List) Render(w io.Writer, format Format) error {
	var out string
	switch format {
	case JSON:
		enc := json.NewEncoder(w)
		enc.SetIndent("", "  ")
		enc.SetEscapeHTML(false)
		return enc.Encode(l.forJSON())
	case GitHub:
		out = l.annotations()
	default:
		out = l.text(format == Color)
	}
	_, err := io.WriteString(w, out)
	return err
}

// Printable escapes whatever in s a terminal would act on and not show.
func Printable(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, n := utf8.DecodeRuneInString(s)
		if r == '\t' || unicode.IsGraphic(r) && (r != utf8.RuneError || n > 1) {
			b.WriteString(s[:n])
		} else {
			quoted := strconv.QuoteToASCII(s[:n])
			b.WriteString(quoted[1 : len(quoted)-1])
		}
		s = s[n:]
	}
	return b.String()
}

func place(s Span) string {
	if !s.IsValid() {
		return ""
	}
	return Printable(s.String()) + ": "
}

// allNotes returns d's notes, then the includes that led to its file.
func (d Diagnostic) allNotes() []Note {
	notes := append([]Note(nil), d.Notes...)
	for f := d.Span.File; f != nil && f.IncludedAt.IsValid() && d.Code != IncludeCycle; f = f.IncludedAt.File {
		notes = append(notes, Note{f.IncludedAt, filepath.Base(f.Name) + " is included here"})
	}
	return notes
}

func (l List) text(color bool) string {
	paint := func(code, s string) string {
		if !color || s == "" {
			return s
		}
		return "\x1b[" + code + "m" + s + "\x1b[0m"
	}
	var b strings.Builder
	entry := func(sev Severity, span Span, message string) {
		hue := [...]string{Error: "1;31", Warning: "1;35", Info: "1;36"}[sev]
		lines := strings.Split(strings.TrimRight(message, "\n"), "\n")
		for i := range lines {
			lines[i] = Printable(lines[i])
		}
		fmt.Fprintf(&b, "%s%s %s\n", paint("1", place(span)), paint(hue, sev.String()+":"), strings.Join(lines, "\n    "))
		if span.IsValid() {
			source, indent, marks := excerpt(span)
			fmt.Fprintf(&b, "%s\n%s%s\n", source, indent, paint("1;32", marks))
		}
	}
	for _, d := range l {
		entry(d.Severity, d.Span, d.Message)
		for _, n := range d.allNotes() {
			entry(Info, n.Span, n.Message)
		}
	}
	return b.String()
}

// excerptReach is how many bytes of a long line are shown on each side of the caret.
const excerptReach = 100

// excerpt returns the line of s, the blanks that lead up to s, and its underline.
func excerpt(s Span) (source, indent, marks string) {
	n, _ := s.File.Position(s.Start)
	line, text := s.File.Line(n), s.File.Text
	from, to := max(line.Start, s.Start-excerptReach), min(line.End, s.Start+excerptReach)
	for from < s.Start && !utf8.RuneStart(text[from]) {
		from++
	}
	for to > s.Start && to < line.End && !utf8.RuneStart(text[to]) {
		to--
	}
	before, after := Printable(text[from:s.Start]), Printable(text[s.Start:to])
	if from > line.Start {
		before = "..." + before
	}
	if to < line.End {
		after += "..."
	}
	marked := len(blanks(Printable(text[s.Start:min(max(s.End, s.Start), to)])))
	return before + after, blanks(before), "^" + strings.Repeat("~", max(marked-1, 0))
}

// blanks returns white space that is as wide as s on a terminal.
func blanks(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '\t':
			b.WriteByte('\t')
		case unicode.Is(unicode.Mn, r):
		case unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana),
			0x3000 <= r && r <= 0x303F, 0xFF01 <= r && r <= 0xFF60, 0x1F300 <= r && r <= 0x1FAFF:
			b.WriteString("  ")
		default:
			b.WriteByte(' ')
		}
	}
	return b.String()
}

// jsonNote is a message with its place spelt out. Lines and byte columns count from 1.
type jsonNote struct {
	File                             string
	Line, Column, EndLine, EndColumn int
	Message                          string
}

type jsonDiagnostic struct {
	Severity string
	Code     Code
	jsonNote
	Suggestion *string
	Notes      []jsonNote
}

func locate(s Span, message string) jsonNote {
	n := jsonNote{Message: message}
	if s.IsValid() {
		n.File = s.File.Name
		n.Line, n.Column = s.File.Position(s.Start)
		n.EndLine, n.EndColumn = s.File.Position(s.End)
	}
	return n
}

func (l List) forJSON() []jsonDiagnostic {
	out := make([]jsonDiagnostic, len(l))
	for i, d := range l {
		out[i] = jsonDiagnostic{d.Severity.String(), d.Code, locate(d.Span, d.Message), nil, []jsonNote{}}
		if d.Suggestion != "" {
			out[i].Suggestion = &d.Suggestion
		}
		for _, n := range d.allNotes() {
			out[i].Notes = append(out[i].Notes, locate(n.Span, n.Message))
		}
	}
	return out
}

func (l List) annotations() string {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	var b strings.Builder
	for _, d := range l {
		message := Printable(d.Message)
		for _, n := range d.allNotes() {
			message += "\n" + place(n.Span) + "note: " + Printable(n.Message)
		}
		fmt.Fprintf(&b, "::%s ", [...]string{Error: "error", Warning: "warning", Info: "notice"}[d.Severity])
		if at := locate(d.Span, ""); d.Span.IsValid() {
			fmt.Fprintf(&b, "file=%s,line=%d,col=%d,",
				property.Replace(Printable(filepath.ToSlash(at.File))), at.Line, at.Column)
			if at.EndLine == at.Line {
				fmt.Fprintf(&b, "endColumn=%d,", at.EndColumn)
			}
		}
		fmt.Fprintf(&b, "title=%s::%s\n", property.Replace(string(d.Code)), data.Replace(message))
	}
	return b.String()
}
