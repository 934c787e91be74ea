package isa

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// The names of an operand's values come from rules, from its TypeOf, or from its class of registers.

// asmName is the NameFormat of a rule that gives none.
var asmName = parseTemplate("$AsmName")

// ownRegisters is the rule for the registers of an instruction that is not LLVM's.
var ownRegisters = &textRule{nameFormat: &asmName}

// A namesKey is all that some Names depend on.
type namesKey struct {
	rules       string // their addresses
	operandType *tgparse.Record
	typeOf      string
	// held is the bits of the operand that its pieces hold, and set those that its field gives a value.
	held, set, fixed, sign, scale uint64
}

// cachedNames returns the Names for a key, which are nil if there are none. It calls fill to find them.
func (s *syntaxReader) cachedNames(key namesKey, fill func(*Names)) *Names {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	names, known := s.namesCache[key]
	if known {
		return names
	}
	names = &Names{}
	fill(names)
	// The first name of each value is the printed one.
	slices.SortStableFunc(names.Printed, func(a, b Name) int { return cmp.Compare(a.Bits, b.Bits) })
	names.Printed = slices.CompactFunc(names.Printed, func(a, b Name) bool { return a.Bits == b.Bits })
	if len(names.Printed) == 0 {
		names = nil
	}
	s.namesCache[key] = names
	return names
}

// add gives a value a name, and perhaps aliases.
func (n *Names) add(held uint64, texts ...string) {
	n.Printed = append(n.Printed, Name{held, singleSpaced(texts[0])})
	for i, text := range texts {
		if !slices.Contains(texts[:i], text) && i > 0 {
			n.Aliases = append(n.Aliases, Name{held, singleSpaced(text)})
		}
	}
}

// namesOfType returns those of the rows of an operand's TypeOf.
func (s *syntaxReader) namesOfType(o *Operand) *Names {
	key := namesKey{typeOf: o.TypeOf.Text, held: o.bits(), fixed: o.Fixed, sign: o.Sign, scale: o.Scale}
	return s.cachedNames(key, func(names *Names) {
		for _, row := range s.Rows(o.TypeOf.Text) {
			if held, fits := o.encode(row.Number); fits {
				names.add(held, row.Names...)
			}
		}
	})
}

// namesByRules returns those that some rules give the values of a field.
func (l *lineReader) namesByRules(rules []*textRule, operandType *tgparse.Record, f field) *Names {
	if len(rules) == 0 {
		return nil
	}
	key := namesKey{operandType: operandType, held: f.bits(), set: f.set, fixed: f.Fixed}
	for _, rule := range rules {
		key.rules += fmt.Sprintf("%p", rule)
	}
	return l.cachedNames(key, func(names *Names) {
		for _, rule := range rules {
			for i := range rule.names.Len() {
				text, isNamed := rule.names.Index(i).Text()
				if isNamed && uint64(i)&^f.bits() == f.Fixed {
					names.add(uint64(i)&f.bits(), text)
				}
			}
			if rule.hasNamesOf {
				l.addDefNames(names, rule, rule.namesOf, f)
			} else if rule.nameFormat != nil {
				l.addDefNames(names, rule, l.registersOf(operandType), f)
			}
		}
	})
}

// registersOf returns those of a RegisterClass or a RegisterOperand, or else nil.
func (s *syntaxReader) registersOf(def *tgparse.Record) []*tgparse.Record {
	if class := registerClassOf(def); class != nil {
		return s.Registers(class)
	}
	return nil
}

func registerClassOf(def *tgparse.Record) *tgparse.Record {
	if def != nil && def.IsA("RegisterOperand") {
		def, _ = def.Value("RegClass").Record()
	}
	if def != nil && def.IsA("RegisterClass") {
		return def
	}
	return nil
}

// addDefNames adds the names of some defs. As in LLVM's encoder, a field holds as many of the
// bits of a def's number as it has room for. A value that two defs would share gets no name.
func (l *lineReader) addDefNames(names *Names, rule *textRule, defs []*tgparse.Record, f field) {
	spellings := map[uint64][]string{}
	var order []uint64
	for _, def := range defs {
		number, ok := def.Value("HWEncoding").Int()
		if !ok {
			number, ok = def.Value("Encoding").Int()
		}
		texts := spellingsOf(def, rule.nameFormat)
		if !ok || texts == nil {
			if rule.def != nil && !isBuiltIn(rule.def) {
				l.addMistake(td.ErrorAt(rule.def, diag.BadOption,
					"%s needs an HWEncoding or an Encoding, and a text in each field of the NameFormat", td.Called(def)))
			}
			return
		}
		if uint64(number)&f.set != f.Fixed {
			continue
		}
		held := uint64(number) & f.bits()
		switch earlier, isShared := spellings[held]; {
		case !isShared:
			spellings[held], order = texts, append(order, held)
		case len(earlier) > 0 && earlier[0] != texts[0]:
			spellings[held] = nil
		}
	}
	for _, held := range order {
		if texts := spellings[held]; texts != nil {
			names.add(held, texts...)
		}
	}
}

// spellingsOf returns a format with the fields of a def filled in, or nil if it lacks one.
// A list such as AltNames gives a spelling for each element, and then one for the def's AsmName.
func spellingsOf(def *tgparse.Record, format *template) []string {
	spellings := []string{format.lead}
	for _, ref := range format.references {
		var texts []string
		value := def.Value(ref.name)
		if value.Kind() == tgparse.List {
			for element := range value.Elems() {
				if text, _ := element.Text(); text != "" {
					texts = append(texts, text)
				}
			}
			value = def.Value("AsmName")
		}
		if text, _ := value.Text(); text != "" {
			texts = append(texts, text)
		}
		var longer []string
		for _, start := range spellings {
			for _, text := range texts {
				longer = append(longer, start+text+ref.after)
			}
		}
		spellings = longer[:min(len(longer), maxSpellings)]
	}
	return spellings
}

// maxSpellings bounds the names of one def.
const maxSpellings = 16
