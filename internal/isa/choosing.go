package isa

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A rule chooses defs by the name of a class or of a def, or by the text of a field, as in "Format=Branch*".

// A fieldTest is the last of those ways.
type fieldTest struct {
	field, text string
	isPrefix    bool
}

func parseFieldTest(choice string) (test fieldTest, ok bool) {
	test.field, test.text, ok = strings.Cut(choice, "=")
	test.text, test.isPrefix = strings.CutSuffix(test.text, "*")
	return test, ok
}

func (t fieldTest) accepts(text string) bool {
	return text == t.text || t.isPrefix && strings.HasPrefix(text, t.text)
}

// textOf returns that of a field of r: a string, the name of a def, or a number. NAME is r's own name.
func textOf(r *tgparse.Record, field string) string {
	if field == td.DefName {
		return r.Name()
	}
	v := r.Value(field)
	if text, ok := v.Text(); ok || v.Kind() == tgparse.Invalid {
		return text
	}
	return v.String()
}

// A chooser finds the instructions that a rule names, without a look at all of them for each rule.
type chooser struct {
	all   []*Instruction
	byDef map[*tgparse.Record][]*Instruction
	// byText has, for each field that a rule asked for, the indexes of the instructions with each text.
	byText map[string]map[string][]int
}

func newChooser(all []*Instruction) *chooser {
	return &chooser{all: all, byText: map[string]map[string][]int{}}
}

func (c *chooser) ofDefs(defs ...*tgparse.Record) []*Instruction {
	if c.byDef == nil {
		c.byDef = make(map[*tgparse.Record][]*Instruction, len(c.all))
		for _, in := range c.all {
			c.byDef[in.Record] = append(c.byDef[in.Record], in)
		}
	}
	var found []*Instruction
	for _, def := range defs {
		found = append(found, c.byDef[def]...)
	}
	return found
}

func (c *chooser) thatPass(test fieldTest) []*Instruction {
	byText := c.byText[test.field]
	if byText == nil {
		byText = map[string][]int{}
		for i, in := range c.all {
			text := textOf(in.Record, test.field)
			byText[text] = append(byText[text], i)
		}
		c.byText[test.field] = byText
	}
	indexes := byText[test.text]
	if test.isPrefix {
		indexes = nil
		for text, more := range byText {
			if test.accepts(text) {
				indexes = append(indexes, more...)
			}
		}
		slices.Sort(indexes)
	}
	found := make([]*Instruction, len(indexes))
	for i, index := range indexes {
		found[i] = c.all[index]
	}
	return found
}

// choose returns the instructions that a rule names. An empty name stands for all.
func (s *reader) choose(c *chooser, rule *tgparse.Record, name td.Setting) []*Instruction {
	if name.Text == "" {
		return c.all
	}
	if test, ok := parseFieldTest(name.Text); ok {
		found := c.thatPass(test)
		if len(found) == 0 && !isBuiltIn(rule) {
			s.AddMissing(diag.Errorf(name.Span, diag.BadOption, "no instruction has %s", name.Text))
		}
		return found
	}
	if s.Records.Class(name.Text) != nil {
		return c.ofDefs(s.Records.DerivedFrom(name.Text)...)
	}
	def := s.Records.Def(name.Text)
	if def == nil && !isBuiltIn(rule) {
		s.reportUnknownName(name)
	}
	return c.ofDefs(def)
}

// instructionsOf returns those that a rule's option Class names.
func (s *reader) instructionsOf(rule *tgparse.Record) []*Instruction {
	return s.choose(s.chooser, rule, td.SettingOf(rule, "Class"))
}

// typeTest returns a test for the types of operands that a rule's option OperandType names.
// An operand that has no type is tested as nil.
func (s *reader) typeTest(rule *tgparse.Record) func(*tgparse.Record) bool {
	name := td.SettingOf(rule, "OperandType")
	if name.Text == "" {
		return func(*tgparse.Record) bool { return true }
	}
	if def := s.Records.Def(name.Text); def != nil {
		return func(r *tgparse.Record) bool { return r == def }
	}
	test, isFieldTest := parseFieldTest(name.Text)
	isClass := s.Records.Class(name.Text) != nil
	if !isClass && strings.HasPrefix(name.Text, "OPERAND_") {
		test, isFieldTest = fieldTest{field: "OperandType", text: name.Text, isPrefix: true}, true
	}
	if isFieldTest {
		return func(r *tgparse.Record) bool { return r != nil && test.accepts(textOf(r, test.field)) }
	}
	if !isClass && !isBuiltIn(rule) {
		s.reportUnknownName(name)
	}
	return func(r *tgparse.Record) bool { return r != nil && r.IsA(name.Text) }
}

func (s *reader) reportUnknownName(name td.Setting) {
	d := diag.Errorf(name.Span, diag.UnknownClass, "no class or def is named '%s'", name.Text)
	if s.MaySearch() {
		near := report.Nearest(name.Text, slices.Collect(s.Records.Classes()), (*tgparse.Class).Name)
		if near == "" {
			near = report.Nearest(name.Text, s.Records.DerivedFrom(s.class.Name()), td.OwnName)
		}
		d = report.Suggest(d, name.Text, near)
	}
	s.AddMissing(d)
}
