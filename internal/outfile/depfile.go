package outfile

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
)

var makeEscapes = strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$")

// WriteDepfile writes the rule that target depends on inputs, as make and ninja read it.
func WriteDepfile(path, target string, inputs []string) error {
	escape := func(name string) string { return makeEscapes.Replace(filepath.ToSlash(name)) }
	rule, empty := escape(target)+":", ""
	file, err := Open(path, func(text []byte) bool { return filepath.Ext(path) == ".d" || bytes.HasPrefix(text, []byte(rule)) })
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, input := range inputs {
		if strings.ContainsAny(input, "\n\r") {
			return fmt.Errorf("a depfile cannot name %q", input)
		}
		if name := escape(input); !seen[name] {
			seen[name] = true
			rule += " \\\n  " + name
			empty += "\n" + name + ":\n" // so that make carries on once the file is gone
		}
	}
	return file.Replace([]byte(rule + "\n" + empty))
}
