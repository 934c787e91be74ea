package survey

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ianlancetaylor/demangle"
)

// Names demangles the names of kernels, each once. Make it with Names{}. A name
// that is not C++, or cannot be demangled, stays as it is.
type Names map[nameKey]string

type nameKey struct {
	mangled string
	short   bool
}

// Full returns a name with its return type and parameters.
func (n Names) Full(mangled string) string { return n.get(nameKey{mangled, false}) }

// Short returns a name without those. One that is still too long for a table loses
// its namespaces, and then its middle.
func (n Names) Short(mangled string) string { return n.get(nameKey{mangled, true}) }

func (n Names) get(key nameKey) string {
	name, ok := n[key]
	if ok {
		return name
	}
	if key.short {
		name = shorten(demangled(key.mangled, demangle.NoParams))
	} else {
		name = demangled(key.mangled)
	}
	n[key] = name
	return name
}

func demangled(name string, options ...demangle.Option) string {
	// The demangler recurses, and a short name can stand for a vast one.
	const longestMangled, log2LongestDemangled = 16 << 10, 16
	if len(name) > longestMangled {
		return name
	}
	return demangle.Filter(name, append(options, demangle.LLVMStyle, demangle.MaxLength(log2LongestDemangled))...)
}

func shorten(name string) string {
	const head, tail = 60, 29
	fits := func() bool { return utf8.RuneCountInString(name) <= head+1+tail }
	if !fits() {
		name = withoutNamespaces(name)
	}
	if fits() {
		return name
	}
	runes := []rune(name)
	return string(runes[:head]) + "…" + string(runes[len(runes)-tail:])
}

func withoutNamespaces(name string) string {
	var b strings.Builder
	for part := range strings.SplitAfterSeq(name, "::") {
		if outer, ok := strings.CutSuffix(part, "::"); ok {
			if before := strings.TrimRightFunc(outer, isWordRune); before != outer {
				part = before
			}
		}
		b.WriteString(part)
	}
	return b.String()
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// Printable quotes a name from a file if a terminal would act on it.
func Printable(name string) string {
	if !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// Count returns a number with its noun, such as "1 wave" or "2 waves".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
