package isa

import (
	"cmp"
	"strings"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
)

const asmField = "AsmString"

// A template is text with names in it, as in an AsmString.
type template struct {
	lead       string
	references []reference
}

// A reference is one name in a template, and the text up to the next.
type reference struct{ name, after string }

// parseTemplate reads text as LLVM reads an AsmString. In it $name, ${name} and ${name:modifier} are
// names, and $$ is a dollar. Of the variants in {a|b} the first counts, and \ makes any of ${|}\ plain.
func parseTemplate(text string) template {
	var t template
	var plain []byte
	endPlain := func() {
		if last := len(t.references) - 1; last >= 0 {
			t.references[last].after = string(plain)
		} else {
			t.lead = string(plain)
		}
		plain = plain[:0]
	}
	inVariants, skipping := false, false
	for text != "" {
		c, name, length := text[0], "", 1
		switch {
		case len(text) > 1 && (c == '\\' && strings.ContainsAny(text[1:2], `${|}\`) || text[:2] == "$$"):
			c, length = text[1], 2
		case c == '$':
			name, length = cutName(text)
		case c == '{' || inVariants && (c == '|' || c == '}'):
			inVariants, skipping = c != '}', c == '|'
			text = text[1:]
			continue
		}
		text = text[length:]
		switch {
		case skipping:
		case name != "":
			endPlain()
			t.references = append(t.references, reference{name: name})
		default:
			plain = append(plain, c)
		}
	}
	endPlain()
	return t
}

// cutName returns the name that follows the dollar at the start of text, if any does, and the length of both.
func cutName(text string) (name string, length int) {
	if inner, _, closed := strings.Cut(text, "}"); closed && len(inner) > 2 && inner[1] == '{' {
		name, _, _ = strings.Cut(inner[2:], ":")
		return name, len(inner) + 1
	}
	isLetter := func(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
	length = 1
	for length < len(text) && (isLetter(text[length]) || length > 1 && isDigit(text[length])) {
		length++
	}
	return text[1:length], length
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isBlank(r rune) bool { return r <= ' ' }

// mnemonicOf returns the first word of r's AsmString, or else its Mnemonic, or else its name in small letters.
func mnemonicOf(r *tgparse.Record) string {
	t := parseTemplate(td.Text(r, asmField))
	word := strings.TrimLeftFunc(t.lead, isBlank)
	if end := strings.IndexFunc(word, isBlank); end >= 0 {
		word = word[:end]
	} else if len(t.references) > 0 {
		word = strings.TrimSuffix(word, ".")
	}
	return cmp.Or(word, td.Text(r, "Mnemonic"), strings.ToLower(td.OwnName(r)))
}

// singleSpaced returns text with a space for each run of blanks.
func singleSpaced(text string) string {
	if !strings.Contains(text, "  ") && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }) {
		return text
	}
	// The marks keep any blank at either end.
	spaced := strings.Join(strings.FieldsFunc("|"+text+"|", isBlank), " ")
	return spaced[1 : len(spaced)-1]
}
