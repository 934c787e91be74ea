package golang

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
)

//go:embed keys.go
var keysSource string

// helperNeeds lists the helpers, each with those that it uses. All but optional are in keys.go.
var helperNeeds = [...]struct {
	name  string
	needs []string
}{
	{"optional", nil}, {"keyMix", nil}, {"keySlot", nil}, {"keyLoad", nil},
	{"keyCapitals", nil}, {"keyEqual", nil}, {"keyBit", nil},
	{"keyWords", []string{"keyLoad"}},
	{"keyPacked", []string{"keyMix"}},
	{"keyText", []string{"keyWords", "keyPacked"}},
	{"keyFolded", []string{"keyWords", "keyPacked", "keyCapitals"}},
}

// helper returns the name that a helper has in the generated file, which then declares it.
func (p *printer) helper(name string) (string, bool) {
	for _, h := range helperNeeds {
		if h.name == name {
			p.helpers[name] = true
			for _, needed := range h.needs {
				p.helper(needed)
			}
			return private(p.helperOwner, name), true
		}
	}
	return "", false
}

// printHelpers declares those that the file uses.
func (p *printer) printHelpers() {
	if p.helpers["optional"] {
		p.printReady("\ntype $optional[T any] struct {\n\tvalue T\n\tok    bool\n}\n")
	}
	placeholders := []string{"bits.", "$bits."}
	for _, h := range helperNeeds {
		placeholders = append(placeholders, h.name, "$"+h.name)
	}
	asTemplate := strings.NewReplacer(placeholders...)
	for function := range strings.SplitSeq(strings.ReplaceAll(keysSource, "\r", ""), "\n\n") {
		if name, _, _ := strings.Cut(strings.TrimPrefix(function, "// "), " "); p.helpers[name] {
			p.printReady("\n" + asTemplate.Replace(strings.TrimSpace(function)) + "\n")
		}
	}
}

// A search is the part of a function that finds the one candidate for a key.
type search struct {
	owner string // the exported function
	keys  int
	hash  func(seed uint64, key int) uint64
	// code is a template that turns $seed and the function's arguments into h, as hash does.
	code   string
	answer func(key int) int // what the slot of a key holds
}

// statements returns code that leaves the candidate's answer in i, and a function
// that declares the arrays which that code reads.
func (p *printer) statements(s search) (code string, declare func()) {
	table, err := newPerfectHash(s.keys, s.hash)
	if err != nil {
		p.err = fmt.Errorf("%s: %w", s.owner, err)
		return "", func() {}
	}
	shifts, slots := private(s.owner, "shifts"), private(s.owner, "slots")
	code = p.expand(s.code+"\n\ti := $slots[$keySlot(h, $shifts[h%$buckets], $size)]",
		"seed", strconv.FormatUint(table.seed, 10),
		"slots", slots, "shifts", shifts, "buckets", strconv.Itoa(len(table.shifts)), "size", strconv.Itoa(int(table.size)))
	return code, func() {
		// A free slot may hold any real answer, since the key is compared afterwards.
		for i, key := range table.slots {
			table.slots[i] = s.answer(max(key, 0))
		}
		p.numbers(shifts, "uint16", table.shifts)
		p.numbers(slots, "", table.slots)
	}
}

// hashesByName reports whether a row or feature is hashed by its name. The numbers
// in another package are that package's to change, unless its table declares them.
func (p *printer) hashesByName(typ *model.Type) bool {
	if typ.Table == nil || !p.tables[typ.Table].isImported {
		return false
	}
	return typ.Kind == model.FeatureRef || typ.Table.ValueColumn == nil
}

// hashCode returns a template for statements that stir the variable arg into the hash h.
func (p *printer) hashCode(arg string, typ *model.Type, foldsCase bool) string {
	switch {
	case foldsCase:
		return "\n\th = $keyFolded(h, " + arg + ")"
	case isText(typ):
		return "\n\th = $keyText(h, " + arg + ")"
	case p.hashesByName(typ):
		return "\n\th = $keyText(h, " + arg + ".String())"
	case typ.Kind == model.Bool:
		return "\n\th = $keyMix(h, $keyBit(" + arg + "))"
	case typ.Kind == model.Fields:
		var code strings.Builder
		for _, c := range typ.Struct.Columns {
			code.WriteString(p.hashCode(arg+"."+p.fields[c], &c.Type, false))
		}
		return code.String()
	}
	return "\n\th = $keyMix(h, uint64(" + arg + "))"
}

// hashValue does to v what the statements from hashCode do.
func (p *printer) hashValue(h uint64, v model.Value, typ *model.Type, foldsCase bool) uint64 {
	switch {
	case foldsCase:
		return keyFolded(h, v.Text)
	case isText(typ) || p.hashesByName(typ):
		return keyText(h, v.Text)
	case v.Kind == model.RowRef:
		return keyMix(h, uint64(typ.Table.Rows[v.Index].Number))
	case v.Kind == model.FeatureRef:
		return keyMix(h, uint64(p.tables[typ.Table].featureNumbers[v.Index]))
	case v.Kind == model.Fields:
		for i, c := range typ.Struct.Columns {
			h = p.hashValue(h, v.List[i], &c.Type, false)
		}
		return h
	}
	return keyMix(h, uint64(v.Int))
}

func isText(typ *model.Type) bool { return typ.Kind == model.String || typ.Kind == model.RecordName }

// A sample is the length of a text and up to 16 of its bytes. Where the samples of all keys differ,
// a look-up hashes only that, which takes no loop. It compares the whole text afterwards anyway.
type sample struct {
	a, b   uint64
	length int
}

func sampleOf(text string, foldsCase bool) sample {
	a, b := keyWords(text)
	if foldsCase {
		a, b = keyCapitals(a), keyCapitals(b)
	}
	return sample{a, b, len(text)}
}

// stir does what the statements from sampleCode do.
func (s sample) stir(h uint64) uint64 { return keyPacked(h, s.a, s.b, s.length) }

// sampleCode returns a template for statements that stir the sample of the variable arg into the hash h.
func sampleCode(arg string, foldsCase bool) string {
	// The underscore keeps the variables apart from every parameter, and from those of other columns.
	a, b := "_"+arg+"A", "_"+arg+"B"
	code := "\n\t" + a + ", " + b + " := $keyWords(" + arg + ")"
	if foldsCase {
		a, b = "$keyCapitals("+a+")", "$keyCapitals("+b+")"
	}
	return code + "\n\th = $keyPacked(h, " + a + ", " + b + ", len(" + arg + "))"
}

// samplesDiffer reports whether the samples tell apart all the texts in one column of the groups' keys.
func samplesDiffer(groups []model.Group, column int, foldsCase bool) bool {
	textOf := make(map[sample]string, len(groups))
	for _, g := range groups {
		text := g.Key[column].Text
		s := sampleOf(text, foldsCase)
		other, isKnown := textOf[s]
		if isKnown && other != text && (!foldsCase || !keyEqual(other, text)) {
			return false
		}
		textOf[s] = text
	}
	return true
}
