package outfile

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
)

// Depfile returns the rule that target depends on inputs, as make and ninja read it.
func Depfile(target string, inputs []string) ([]byte, error) {
	rule, err := makeName(target)
	if err != nil {
		return nil, err
	}
	text, empty := bytes.NewBufferString(rule+":"), []byte{}
	for _, input := range inputs {
		name, err := makeName(input)
		if err != nil {
			return nil, err
		}
		text.WriteString(" \\\n  " + name)
		empty = fmt.Appendf(empty, "\n%s:\n", name) // so that make carries on once the file is gone
	}
	return fmt.Appendf(text.Bytes(), "\n%s", empty), nil
}

// makeName spells a path for make and ninja, or says why make would misread it.
func makeName(path string) (string, error) {
	drive := filepath.VolumeName(path)
	name := filepath.ToSlash(path[len(drive):])
	at := strings.IndexFunc(name, func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune("=%;|\\*?[", r) })
	switch {
	case at >= 0:
	case strings.HasPrefix(name, "~"): // a home directory
		at = 0
	case strings.TrimRight(name, "):& ") != name: // a member of an archive, another kind of rule, or a blank that make drops
		at = len(name) - 1
	default:
		return filepath.ToSlash(drive) + strings.NewReplacer(" ", `\ `, "#", `\#`, ":", `\:`, "$", "$$").Replace(name), nil
	}
	return "", fmt.Errorf("a depfile cannot name %q, since make would misread the %q; rename it, or reach it through a link", path, []rune(name[at:])[0])
}

// IsDepfileFor reports whether the file is an earlier form of the depfile text:
// it has a rule for the same target or, if its name ends in .d, for any.
func (f *File) IsDepfileFor(text []byte) bool {
	rule := regexp.MustCompile(`\A(?:\\ |\S)*[^\s:]:(?:\s|\z)`)
	old := bytes.TrimSpace(rule.Find(f.Head))
	return len(old) > 0 && (filepath.Ext(f.Name) == ".d" || bytes.HasPrefix(text, old))
}
