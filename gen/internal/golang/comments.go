package golang

import (
	"go/build/constraint"
	"strings"
	"unicode"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// comment returns users' text as comment lines, which stay text whatever it holds.
func comment(indent, text string) string {
	var b strings.Builder
	for line := range strings.Lines(strings.Trim(text, "\n")) {
		line = "// " + diag.Printable(strings.TrimSuffix(line, "\n"))
		if constraint.IsPlusBuild(line) {
			line = strings.Replace(line, "+", `\+`, 1)
		}
		if strings.HasPrefix(strings.TrimSpace(line[2:]), "go:") { // linters take this for a misspelt directive
			line = strings.Replace(line, ":", `\:`, 1)
		}
		b.WriteString(indent + strings.TrimRightFunc(line, unicode.IsSpace) + "\n")
	}
	return b.String()
}

// doc returns the comment for a type or function: a sentence that begins with
// its name, which is a template, and then the user's text. If that begins with
// the name itself, it stands alone.
func (p *printer) doc(text, sentence string, pairs ...string) string {
	sentence = p.expand(sentence, pairs...)
	name, _, _ := strings.Cut(sentence, " ")
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return comment("", sentence)
	case strings.HasPrefix(text, name+" "):
		return comment("", text)
	}
	return comment("", sentence+"\n\n"+text)
}

// memberDoc returns the comment for a constant or field, which has one only if the user wrote it.
func memberDoc(name, text string) string {
	text = strings.TrimSpace(text)
	switch {
	case text == "" || strings.HasPrefix(text, name+" "):
	case strings.HasPrefix(text, "Deprecated:"): // tools look for this at the start of a paragraph
		text = name + " is deprecated.\n\n" + text
	default:
		text = name + ": " + text
	}
	return comment("\t", text)
}
