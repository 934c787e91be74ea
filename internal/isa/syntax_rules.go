package isa

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// textOptions are those of a TableOperand that change an operand's text, and never its value.
var textOptions = []string{
	"Print", "PrintSigned", "PrintScale", "PrintOffset", "Names", "NamesOf", "NameFormat", "Formats", "Bits",
}

var styles = map[string]Style{"%d": Decimal, "%+d": WithSign, "%#x": Hex}

// A textRule is a TableOperand that has some of the textOptions.
type textRule struct {
	def          *tgparse.Record
	operand      td.Setting            // empty for any
	instructions map[*Instruction]bool // nil for all
	isOfType     func(*tgparse.Record) bool
	used         atomic.Bool

	style         Style // Raw if it has no Print
	signed        bool
	scale, offset int64

	names tgparse.Value // a list, or unset
	// namesOf is the defs that have the names. If there are none, nameFormat is for the operand's own registers.
	namesOf    []*tgparse.Record
	hasNamesOf bool
	nameFormat *template

	formats []template
	bits    [][]term // for each part of the operand, the fields to join
}

func isTextRule(r *tgparse.Record) bool {
	return slices.ContainsFunc(textOptions, func(option string) bool { return td.Gives(r, option) })
}

// givesNames reports whether the rule has any way to name a value.
func (r *textRule) givesNames() bool { return r.names.Len() > 0 || r.nameFormat != nil }

func (s *syntaxReader) readTextRules() {
	for _, r := range s.rules("TableOperand") {
		if !isTextRule(r) {
			continue
		}
		rule := &textRule{def: r, operand: td.SettingOf(r, "Operand"), isOfType: s.typeTest(r), names: r.Value("Names")}
		if td.Gives(r, "Class") {
			rule.instructions = map[*Instruction]bool{}
			for _, in := range s.instructionsOf(r) {
				rule.instructions[in] = true
			}
		}
		s.readNumberOptions(rule)
		s.readNameOptions(rule)
		for _, format := range s.Settings(r, "Formats") {
			rule.formats = append(rule.formats, parseTemplate(format.Text))
		}
		for _, part := range s.Settings(r, "Bits") {
			rule.bits = append(rule.bits, s.readTerms(part))
		}
		s.textRules = append(s.textRules, rule)
	}
}

func (s *syntaxReader) readNumberOptions(rule *textRule) {
	r := rule.def
	rule.style = styles[s.OneOf(r, "Print", "%d", "%+d", "%#x")]
	rule.signed = td.Flag(r, "PrintSigned")
	rule.offset, _ = r.Value("PrintOffset").Int()
	rule.scale = 1
	if scale, given := r.Value("PrintScale").Int(); given && scale < 1 {
		s.Add(td.ErrorIn(r, "PrintScale", diag.BadOption, "PrintScale is %d, want 1 or more", scale))
	} else if given {
		rule.scale = scale
	}
	if !td.Gives(r, "Print") && changesNumber(r) {
		rule.style = Decimal
	}
}

// changesNumber reports whether a rule prints another number than the operand's value.
func changesNumber(r *tgparse.Record) bool {
	return td.Gives(r, "PrintSigned") || td.Gives(r, "PrintScale") || td.Gives(r, "PrintOffset")
}

func (s *syntaxReader) readNameOptions(rule *textRule) {
	r := rule.def
	if td.Gives(r, "NameFormat") {
		format := parseTemplate(td.Text(r, "NameFormat"))
		rule.nameFormat = &format
	}
	choices := s.Settings(r, "NamesOf")
	if len(choices) == 0 {
		return
	}
	if rule.nameFormat == nil {
		rule.nameFormat = &asmName
	}
	rule.hasNamesOf = true
	source := choices[0]
	if s.Records.Class(source.Text) != nil {
		rule.namesOf = s.Records.DerivedFrom(source.Text)
	} else if def := s.Records.Def(source.Text); def != nil {
		rule.namesOf = s.registersOf(def)
	} else if !isBuiltIn(r) {
		s.reportUnknownName(source)
	}
	for _, choice := range choices[1:] {
		test, ok := parseFieldTest(choice.Text)
		if !ok {
			s.Add(diag.Errorf(choice.Span, diag.BadOption, `got %q, want a test such as "isAltName=0"`, choice.Text))
			continue
		}
		fails := func(def *tgparse.Record) bool { return !test.accepts(textOf(def, test.field)) }
		rule.namesOf = slices.DeleteFunc(slices.Clone(rule.namesOf), fails)
	}
}

// readTerms reads one element of Bits.
func (s *syntaxReader) readTerms(part td.Setting) []term {
	var terms []term
	for _, text := range strings.Fields(strings.ReplaceAll(part.Text, ",", " ")) {
		t, err := parseTerm(text)
		if err != nil || t.field == "" {
			s.Add(diag.Errorf(part.Span, diag.BadOption, "got %q, want a field, or bits of one such as imm{7-4}", text))
			continue
		}
		terms = append(terms, t)
	}
	return terms
}

// rulesFor returns those that apply to an operand of an instruction, in order.
func (s *syntaxReader) rulesFor(in *Instruction, name string, operandType *tgparse.Record) []*textRule {
	if len(s.textRules) == 0 {
		return nil
	}
	s.mutex.Lock()
	ofType, known := s.rulesOf[operandType]
	if !known {
		ofType = slices.DeleteFunc(slices.Clone(s.textRules), func(r *textRule) bool { return !r.isOfType(operandType) })
		s.rulesOf[operandType] = ofType
	}
	s.mutex.Unlock()
	var rules []*textRule
	for _, r := range ofType {
		if (r.operand.Text == "" || r.operand.Text == name) && (r.instructions == nil || r.instructions[in]) {
			r.used.Store(true)
			rules = append(rules, r)
		}
	}
	return rules
}

func (s *syntaxReader) reportUnusedTextRules() {
	for _, r := range s.textRules {
		switch {
		case r.used.Load() || isBuiltIn(r.def):
		case r.operand.Text != "" && !slices.ContainsFunc(s.Instructions, func(in *Instruction) bool {
			return in.operandIndex(r.operand.Text) >= 0
		}):
			s.reportNoOperand(r.operand)
		default:
			s.AddMissing(td.ErrorAt(r.def, diag.BadOption, "no instruction shows an operand that this is for"))
		}
	}
}
