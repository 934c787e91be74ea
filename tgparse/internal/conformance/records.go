package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A dump is one tool's records by name. Each is a line of superclasses, then a line for each member.
type dump map[string]string

// readText reads the defs in the output of --print-records.
func readText(output string) (dump, error) {
	_, defs, ok := strings.Cut(output, "------------- Defs -----------------\n")
	if !ok {
		return nil, errors.New("it has no list of defs")
	}
	records := dump{}
	for block := range strings.SplitSeq(strings.TrimSuffix(strings.TrimPrefix(defs, "def "), "\n}\n"), "\n}\ndef ") {
		if block != "" {
			name, body, _ := strings.Cut(block, " {")
			records[name] += body // a code value may hold what looks like a second def of the name
		}
	}
	return records, nil
}

var unresolvedJSON = regexp.MustCompile(`\{"kind":"complex","printable":"(?:[^"\\]|\\.)*"\}`)

// readJSON reads the output of --dump-json. An unresolved operator becomes null, as ? is.
func readJSON(output string) (dump, error) {
	const indexKey, versionKey = "!instanceof", "!tablegen_json_version"
	var top map[string]json.RawMessage
	if err := json.Unmarshal([]byte(unresolvedJSON.ReplaceAllLiteralString(output, "null")), &top); err != nil {
		return nil, err
	}
	var index map[string][]string
	if err := json.Unmarshal(top[indexKey], &index); err != nil {
		return nil, fmt.Errorf("%s: %w", indexKey, err)
	}
	records := dump{versionKey: string(top[versionKey]), indexKey: memberLines(index, func(names []string) string {
		return fmt.Sprintf("%q", slices.DeleteFunc(names, isNumbered))
	})}
	delete(top, indexKey)
	delete(top, versionKey)
	for name, raw := range top {
		var members map[string]json.RawMessage
		var classes []string
		if err := errors.Join(json.Unmarshal(raw, &members), json.Unmarshal(members["!superclasses"], &classes)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if isNumbered(name) {
			delete(members, "!locs") // of equal class instances, either may be the one that is kept
		}
		records[name] = strings.Join(classes, " ") + memberLines(members, func(value json.RawMessage) string {
			return string(value)
		})
	}
	return records, nil
}

func memberLines[V any](members map[string]V, format func(V) string) string {
	var lines strings.Builder
	for _, key := range slices.Sorted(maps.Keys(members)) {
		lines.WriteString("\n" + key + " = " + format(members[key]))
	}
	return lines.String()
}
