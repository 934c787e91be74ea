package outfile

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// Depfile returns the rule that target depends on inputs, as make and ninja read it.
func Depfile(target string, inputs []string) ([]byte, error) {
	var names []string
	for _, path := range slices.Concat([]string{target}, inputs) {
		name, err := makeName(path)
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return []byte(depfileText(names)), nil
}

// nextInput stands before each input of the rule.
const nextInput = " \\\n  "

// depfileText lays out a target and then its inputs, which are spelt for make already.
func depfileText(names []string) string {
	var text strings.Builder
	text.WriteString(names[0] + ":")
	for _, input := range names[1:] {
		text.WriteString(nextInput + input)
	}
	text.WriteString("\n")
	for _, input := range names[1:] {
		text.WriteString("\n" + input + ":\n") // so that make carries on once the file is gone
	}
	return text.String()
}

// makeName spells a path for make and ninja, or says why make would misread it.
func makeName(path string) (string, error) {
	drive := filepath.VolumeName(path)
	name := filepath.ToSlash(path[len(drive):])
	isSpecial := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune("=%;|\\*?[", r) }
	at := strings.IndexFunc(name, isSpecial)
	switch {
	case at >= 0:
	case strings.HasPrefix(name, "~"): // a home directory
		at = 0
	case strings.TrimRight(name, "):& ") != name: // an archive's member, another kind of rule, or a dropped blank
		at = len(name) - 1
	default:
		return filepath.ToSlash(drive) + strings.NewReplacer(" ", `\ `, "#", `\#`, ":", `\:`, "$", "$$").Replace(name), nil
	}
	return "", fmt.Errorf("a depfile cannot name %q, since make would misread the %q; "+
		"rename it, or reach it through a link", path, []rune(name[at:])[0])
}

// IsDepfile reports whether the file is just what Depfile gives, for some target and inputs.
func (f *File) IsDepfile() bool {
	const most = 64 << 20 // bytes, far more than the paths of any input
	old, err := f.Prefix(most)
	text := string(WithLF(old))
	rule, _, _ := strings.Cut(text, "\n\n")
	names := strings.Split(rule, nextInput)
	names[0] = strings.TrimSuffix(names[0], ":")
	hasMore := slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, "\n") })
	return err == nil && len(names) > 1 && !hasMore && text == depfileText(names)
}
