package gen

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
)

//go:embed keys.go
var keysSource string

// helperNeeds lists the functions of keys.go, each with those that it calls.
var helperNeeds = map[string][]string{
	"keyMix": nil, "keySlot": nil, "keyLoad": nil, "keyUpper": nil, "keyBit": nil,
	"keyWords": {"keyMix", "keyLoad"}, "keyPacked": {"keyMix"}, "keyText": {"keyWords", "keyPacked"},
	"keyFolded": {"keyMix", "keyUpper"}, "keyEqual": {"keyUpper"},
}

// helper returns the name that a function of keys.go has in the generated file.
func (p *printer) helper(name string) string {
	p.helpers[name] = true
	for _, needed := range helperNeeds[name] {
		p.helper(needed)
	}
	return p.helperPrefix + name
}

// printHelpers copies the functions of keys.go that the file uses.
func (p *printer) printHelpers() {
	var renames []string
	for name := range helperNeeds {
		renames = append(renames, name, p.helperPrefix+name)
	}
	rename := strings.NewReplacer(renames...)
	for function := range strings.SplitSeq(strings.ReplaceAll(keysSource, "\r", ""), "\n\n") {
		if name, _, _ := strings.Cut(strings.TrimPrefix(function, "// "), " "); p.helpers[name] {
			p.printReady("\n" + rename.Replace(strings.TrimSpace(function)) + "\n")
		}
	}
}

// A search is the part of a look-up that finds the one candidate for a key.
type search struct {
	owner  string // the exported function
	groups []group
	fold   bool
	answer func(group int) int // what the slot of a group holds
}

// statements returns code that leaves the candidate's answer in i, and a function
// that declares the arrays which that code reads. hash is code that turns $seed
// and the key into h.
func (p *printer) statements(s search, hash string) (code string, declare func()) {
	table, err := newPerfectHash(s.groups, s.fold)
	if err != nil {
		p.err = fmt.Errorf("%s: %w", s.owner, err)
		return "", func() {}
	}
	shifts, slots := private(s.owner, "shifts"), private(s.owner, "slots")
	code = p.expand(hash, []string{"seed", strconv.FormatUint(table.seed, 10)}) +
		fmt.Sprintf("\n\ti := %s[%s(h, %s[h%%%d], %d)]", slots, p.helper("keySlot"), shifts, len(table.shifts), table.size)
	return code, func() {
		// A free slot may hold any real answer, since the key is compared afterwards.
		for i, group := range table.slots {
			table.slots[i] = s.answer(max(group, 0))
		}
		p.numbers(shifts, "uint16", table.shifts)
		p.numbers(slots, "", table.slots)
	}
}

// hashOf returns code that does to args what hashKey does to a key like this one.
func (p *printer) hashOf(key []Value, args []string, ignoreCase bool) string {
	lines := make([]string, len(key))
	for i, v := range key {
		arg, mix, form := args[i], "keyMix", "h = %s(h, %s)"
		switch {
		case v.Kind == String && ignoreCase:
			mix = "keyFolded"
		case v.isText():
			mix = "keyText"
		case v.Kind == Bool:
			arg = p.helper("keyBit") + "(" + arg + ")"
		default:
			arg = "uint64(" + arg + ")"
		}
		if i == 0 {
			form = "h := %s($seed, %s)"
		}
		lines[i] = fmt.Sprintf(form, p.helper(mix), arg)
	}
	return strings.Join(lines, "\n\t")
}

// A nameParser is a function from a name to a constant.
type nameParser struct {
	goName, result, doc string
	names               []string
	// entry is the struct that holds names[i] in its field name, and constant its constant.
	entry, constant string
}

// Comparing words takes half the time of comparing strings, which branches on their length.
const parserTemplate = `func $parse(name string) ($result, bool) {
	a, b := $keyWords(name)
	$find
	if e := &$entry; $packed[i] == [2]uint64{a, b} && len(e.name) == len(name) && (len(name) <= 16 || e.name == name) {
		return $constant, true
	}
	return 0, false
}
`

func (p *printer) parser(n nameParser) {
	pairs := []string{"parse", n.goName, "result", n.result, "entry", n.entry, "constant", n.constant, "packed", private(n.goName, "words")}
	if len(n.names) == 0 {
		p.documented("", n.doc, "func $parse(name string) ($result, bool) {\n\treturn 0, false\n}\n", pairs...)
		return
	}
	groups := make([]group, len(n.names))
	words := []byte("\nvar " + private(n.goName, "words") + " = [...][2]uint64{\n")
	for i, name := range n.names {
		groups[i].key = []Value{{Kind: String, Text: name}}
		a, b := keyWords(name)
		words = fmt.Appendf(words, "\t{%#x, %#x},\n", a, b)
	}
	s := search{owner: n.goName, groups: groups, answer: func(i int) int { return i }}
	find, declare := p.statements(s, "h := "+p.helper("keyPacked")+"($seed, a, b, len(name))")
	p.documented("", n.doc, parserTemplate, append(pairs, "find", find, "keyWords", p.helper("keyWords"))...)
	declare()
	p.topBlock(append(words, "}\n"...))
}
