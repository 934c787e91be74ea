package export

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// Markdown returns a page with each table, its features and each enum as one of GitHub's tables.
func (d *Document) Markdown() ([]byte, error) {
	out := bytes.NewBufferString("<!-- " + Notice + " -->\n")
	for _, t := range d.Tables {
		t.rowGrid().markdown(out, "##")
		if len(t.Facts) > 0 {
			fieldGrid(Heading{Name: "Facts of " + t.Name}, t.Facts, "Value").markdown(out, "###")
		}
		if len(t.Features) > 0 {
			fieldGrid(Heading{Name: "Features of " + t.Name}, t.Features, "Description", "Implies").markdown(out, "###")
		}
	}
	for _, e := range d.Enums {
		e.grid().markdown(out, "##")
	}
	return out.Bytes(), nil
}

func (g grid) markdown(out *bytes.Buffer, level string) {
	fmt.Fprintf(out, "\n%s %s\n", level, markdownText(g.Name))
	if g.Doc != "" {
		fmt.Fprintf(out, "\n%s\n", markdownParagraph(g.Doc))
	}
	if len(g.columns) == 0 {
		return
	}
	out.WriteString("\n")
	rule := strings.Repeat("|---", len(g.columns)) + "|\n"
	for line := range g.lines() {
		for _, v := range line {
			out.WriteString("| ")
			out.WriteString(markdownText(plainText(v)))
			out.WriteByte(' ')
		}
		out.WriteString("|\n" + rule)
		rule = ""
	}
	gap := "\n"
	for _, c := range g.columns {
		if c.Doc != "" {
			fmt.Fprintf(out, "%s- **%s**: %s\n", gap, markdownText(c.Name), markdownParagraph(c.Doc))
			gap = ""
		}
	}
}

// markdownParagraph is markdownText for a comment, whose lines run together, and which may begin a line.
func markdownParagraph(s string) string {
	s = markdownText(strings.Join(strings.Fields(s), " "))
	if at := len(s) - len(strings.TrimLeft(s, "0123456789")); at < len(s) && strings.IndexByte("-+.)=", s[at]) >= 0 {
		return s[:at] + `\` + s[at:] // not a list or a rule
	}
	return s
}

func isWordCharacter(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// markdownText returns Markdown that shows s as it is, in a cell or after the start of a line.
func markdownText(s string) string {
	isWord := func(i int) bool { return 0 <= i && i < len(s) && isWordCharacter(rune(s[i])) }
	var b strings.Builder
	b.Grow(len(s))
	for i, r := range s {
		switch {
		case isWord(i), r == '_' && isWord(i-1) && isWord(i+1):
			b.WriteByte(s[i])
		case r == '\n':
			b.WriteString("<br>")
		case (r == ' ' || r == '\t') && (i == 0 || i == len(s)-1): // which a cell would lose
			fmt.Fprintf(&b, "&#%d;", r)
		case strings.ContainsRune("\\`*_[]<>|&~$#", r):
			b.WriteString(`\` + string(r))
		case r <= '~' && r >= ' ':
			b.WriteRune(r)
		default:
			_, size := utf8.DecodeRuneInString(s[i:])
			b.WriteString(diag.Printable(s[i : i+size]))
		}
	}
	return b.String()
}
