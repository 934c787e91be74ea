package export

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/tblgo/tblgo/internal/notice"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// Markdown returns a page with each table, its features and each enum as one of GitHub's tables.
func (d *Document) Markdown() ([]byte, error) {
	out := bytes.NewBufferString(notice.MarkdownLine + "\n")
	for _, t := range d.Tables {
		t.rowGrid().markdown(out, "##")
		if options := t.optionGrid(); options.height > 0 {
			options.markdown(out, "###")
		}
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
	at := len(s) - len(strings.TrimLeft(s, "0123456789"))
	if at < len(s) && strings.IndexByte("-+.)=", s[at]) >= 0 {
		return s[:at] + `\` + s[at:] // not a list or a rule
	}
	return s
}

func isWordCharacter(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// webAddress matches what GitHub makes a link of: an address without the punctuation that follows it, or a bare www.
var webAddress = sync.OnceValue(func() *regexp.Regexp {
	const (
		last   = `[\pL\pN/#@$&+=%-]`
		inner  = `(?:` + last + `|[.,:;!?*_~'\[\]])`
		parens = `\(` + inner + `*\)`
	)
	return regexp.MustCompile(`(?i:https?|ftp)://(?:` + inner + `|` + parens + `)*(?:` + last + `|` + parens + `)|www\.`)
})

// markdownText returns Markdown that shows s as it is, in a cell or after the start of a line.
//
// GitHub takes all from a web address to the next space for a link, backslashes too.
// So where that would hold an escape, the address is marked as a link by itself.
func markdownText(s string) string {
	if !strings.Contains(s, "://") && !strings.Contains(s, "www.") {
		return escapeMarkdown(s)
	}
	inner := strings.Trim(s, " ")
	before, after, _ := strings.Cut(s, inner)
	words := each(strings.Split(inner, " "), markdownWord)
	return escapeMarkdown(before) + strings.Join(words, " ") + escapeMarkdown(after)
}

func markdownWord(word string) string {
	if escapeMarkdown(word) == word {
		return word
	}
	var b strings.Builder
	done := 0
	for _, at := range webAddress().FindAllStringIndex(word, -1) {
		b.WriteString(escapeMarkdown(word[done:at[0]]))
		switch address := word[at[0]:at[1]]; {
		case address == "www.":
			b.WriteString(`www\.`) // without a scheme it cannot be marked, and stays text
		case strings.Contains(address, ";"): // it may hold what reads as an entity
			b.WriteString("<" + strings.ReplaceAll(address, "&", "&amp;") + ">")
		default:
			b.WriteString("<" + address + ">")
		}
		done = at[1]
	}
	return b.String() + escapeMarkdown(word[done:])
}

// escapeMarkdown takes the meaning from each character of s that has one in Markdown.
func escapeMarkdown(s string) string {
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
		case r <= '~' && r >= ' ', unicode.Is(unicode.Join_Control, r): // the joiners belong to Persian words and emoji
			b.WriteRune(r)
		default:
			_, size := utf8.DecodeRuneInString(s[i:])
			b.WriteString(diag.Printable(s[i : i+size]))
		}
	}
	return b.String()
}
