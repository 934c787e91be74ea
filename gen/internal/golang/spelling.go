package golang

import (
	"go/token"
	"strings"
	"unicode"
)

// exported spells s as a Go name with a capital first. Letters, digits and
// underscores stay, and + is "Plus". Anything else parts two words: the second
// gets a capital or, between digits, an underscore. The result may be empty or
// begin with something that has no capital.
func exported(s string) string { return identifier(s, true) }

// identifier is exported, but the first letter keeps its case unless capital is set.
func identifier(s string, capital bool) string {
	var b strings.Builder
	b.Grow(len(s))
	last, newWord := rune(0), capital
	for _, r := range s {
		switch {
		case r == '+':
			b.WriteString("Plus")
			last, newWord = 's', true
		case r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r):
			newWord = true
		default:
			if newWord {
				if unicode.IsDigit(last) && unicode.IsDigit(r) {
					b.WriteByte('_')
				}
				r = unicode.ToUpper(r)
			}
			b.WriteRune(r)
			last, newWord = r, false
		}
	}
	return b.String()
}

// exportedOr is exported, with lead before a result that Go would not export.
func exportedOr(lead, s string) string {
	name := exported(s)
	if name == "" || token.IsExported(name) {
		return name
	}
	return lead + name
}

// beginWith returns name with lead before it, unless it is there already.
func beginWith(lead, name string) string {
	if name == "" || len(name) > len(lead) && strings.HasPrefix(name, lead) {
		return name
	}
	return lead + name
}

// prefixed returns name after prefix. No name stays no name.
func prefixed(prefix, name string) string {
	if name == "" {
		return ""
	}
	return prefix + name
}

func isExportedName(s string) bool { return token.IsIdentifier(s) && token.IsExported(s) }

// unexported lowers the first word of name: ELFMach gives elfMach.
func unexported(name string) string {
	runes := []rune(name)
	for i := 0; i < len(runes) && unicode.IsUpper(runes[i]); i++ {
		if i > 0 && i+1 < len(runes) && unicode.IsLower(runes[i+1]) {
			break
		}
		runes[i] = unicode.ToLower(runes[i])
	}
	return string(runes)
}

// private returns a name for a part of the exported thing owner. It cannot be
// that of any other part, even from another run into the same package.
func private(owner, part string) string { return "_" + owner + "_" + part }
