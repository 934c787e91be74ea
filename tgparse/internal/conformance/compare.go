package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// differences returns how tblgo's records differ from llvm-tblgen's. source is all the text that they come from.
//
// Three things may differ, since no reader of the records can rely on them:
//   - the number in anonymous_N;
//   - an operator that stays unresolved in a "field" member, for which ? may stand;
//   - a class instance that llvm-tblgen builds within an expression, and that no record names.
func differences(want, got dump, source string) []string {
	prints := fingerprint([2]dump{want, got})
	c := comparison{want: want, got: got, wantPrints: prints[0], gotPrints: prints[1]}
	return append(c.named(), c.numbered(namelessDefParents(source))...)
}

type comparison struct {
	want, got             dump
	wantPrints, gotPrints fingerprints
}

func (c comparison) named() []string {
	var found []string
	for _, name := range slices.Sorted(maps.Keys(c.want)) {
		switch body, ok := c.got[name]; {
		case isNumbered(name):
		case !ok:
			found = append(found, "missing record "+name)
		case !c.equal(c.want[name], body):
			if want, got, ok := c.firstDifference(c.want[name], body); ok {
				found = append(found, fmt.Sprintf("%s: got %.200s, want %.200s",
					name, strings.TrimSpace(got), strings.TrimSpace(want)))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.got)) {
		if _, ok := c.want[name]; !ok && !isNumbered(name) {
			found = append(found, "extra record "+name)
		}
	}
	return found
}

func (c comparison) equal(want, got string) bool {
	return c.wantPrints.of(outlineOf(want)) == c.gotPrints.of(outlineOf(got))
}

// unresolvedField matches a member of a text dump that holds an operator, and captures its declaration.
var unresolvedField = regexp.MustCompile(`^(  field [^=]*= ).*![a-z]+[<(]`)

// firstDifference returns the first pair of lines that may not differ as they do.
func (c comparison) firstDifference(wantBody, gotBody string) (want, got string, found bool) {
	wantLines, gotLines := strings.Split(wantBody+"\nno more members", "\n"),
		strings.Split(gotBody+"\nno more members", "\n")
	for i := range min(len(wantLines), len(gotLines)) {
		want, got = wantLines[i], gotLines[i]
		if c.equal(want, got) {
			continue
		}
		if match := unresolvedField.FindStringSubmatch(want); match == nil || !strings.HasPrefix(got, match[1]) {
			return want, got, true
		}
	}
	return "", "", false
}

// numbered pairs off the anonymous records, and reports those that are left over.
func (c comparison) numbered(defParents map[string]bool) []string {
	unpaired := map[uint64]int{}
	for _, mark := range c.gotPrints {
		unpaired[mark]++
	}
	var found []string
	for _, name := range slices.Sorted(maps.Keys(c.wantPrints)) {
		classes := classesOf(c.want[name])
		plain, _ := unnumber(name)
		fromStatement := plain != anonymous || slices.ContainsFunc(classes, func(class string) bool {
			return defParents[class]
		})
		unpaired[c.wantPrints[name]]--
		if unpaired[c.wantPrints[name]] < 0 && fromStatement {
			found = append(found, fmt.Sprintf("missing record %s %v", name, classes))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.gotPrints)) {
		if unpaired[c.gotPrints[name]] > 0 {
			unpaired[c.gotPrints[name]]--
			found = append(found, fmt.Sprintf("extra record %s %v", name, classesOf(c.got[name])))
		}
	}
	return found
}

func classesOf(body string) []string {
	line, _, _ := strings.Cut(body, "\n")
	return strings.Fields(strings.TrimPrefix(line, "\t//"))
}

var namelessDef = regexp.MustCompile(`\bdef\s*(?:""|\sNAME)?\s*:\s*(\w+)`)

// namelessDefParents returns the classes whose anonymous records may come from a def, and so must all be there.
// A dump does not tell those from class instances, and the parser under test must not be the one to say.
func namelessDefParents(source string) map[string]bool {
	parents := map[string]bool{}
	for _, match := range namelessDef.FindAllStringSubmatch(source, -1) {
		parents[match[1]] = true
	}
	return parents
}
