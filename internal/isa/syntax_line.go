package isa

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// maxForms bounds those of one instruction. Each choice among the Formats of its operands makes one.
const maxForms = 256

// A lineReader works out the Syntax of one instruction.
type lineReader struct {
	*syntaxReader
	in *Instruction
	// listed is its OutOperandList and InOperandList.
	listed   []listedOperand
	trailer  *Trailer // that of the forms in hand, or nil
	mistakes []diag.Diagnostic
}

// A listedOperand is one of an instruction's lists. It may have parts, as an address has a base and an offset.
type listedOperand struct {
	name  string
	def   *tgparse.Record // its type, or nil
	parts []listedOperand
}

func newLineReader(s *syntaxReader, in *Instruction) *lineReader {
	outs, ins := in.Record.Value("OutOperandList"), in.Record.Value("InOperandList")
	l := &lineReader{syntaxReader: s, in: in, listed: make([]listedOperand, 0, outs.Len()+ins.Len())}
	for _, list := range []tgparse.Value{outs, ins} {
		for i := 0; list.Kind() == tgparse.Dag && i < list.Len(); i++ {
			l.listed = append(l.listed, listOperand(list.ArgName(i), list.Index(i)))
		}
	}
	return l
}

// listOperand reads a type, or a dag such as (Memory $base, $offset), which names the parts of one.
func listOperand(name string, v tgparse.Value) listedOperand {
	o := listedOperand{name: name}
	namesParts := v.Kind() == tgparse.Dag
	if namesParts {
		o.def, _ = v.Operator().Record()
	} else {
		o.def, _ = v.Record()
	}
	var types tgparse.Value
	if o.def != nil {
		types = o.def.Value("MIOperandInfo")
	}
	for i := 0; types.Kind() == tgparse.Dag && i < types.Len(); i++ {
		var part listedOperand
		part.def, _ = types.Index(i).Record()
		if namesParts && i < v.Len() {
			part.name = v.ArgName(i)
		}
		o.parts = append(o.parts, part)
	}
	return o
}

// find returns the operand or the part that has a name. One that no list has is just that name.
func (l *lineReader) find(name string) (o listedOperand, isListed bool) {
	for _, o := range l.listed {
		if o.name == name {
			return o, true
		}
		if i := slices.IndexFunc(o.parts, func(part listedOperand) bool { return part.name == name }); i >= 0 {
			return o.parts[i], true
		}
	}
	return listedOperand{name: name}, false
}

func (l *lineReader) addMistake(d diag.Diagnostic) { l.mistakes = append(l.mistakes, d) }

func (l *lineReader) read() Syntax {
	t := l.template()
	syntax := Syntax{Lead: strings.TrimLeft(singleSpaced(t.lead), " ")}
	if len(t.references) == 0 {
		syntax.Lead = strings.TrimRight(syntax.Lead, " ")
	}
	t.lead = ""
	syntax.Forms = l.forms(t)
	e := l.in.Encoding
	for i := range e.Trailers {
		l.trailer = &e.Trailers[i]
		if e.TrailerKind(l.trailer) == i+1 {
			syntax.Forms = append(syntax.Forms, l.forms(t)...)
		}
	}
	return syntax
}

// template returns the instruction's AsmString. Without one, it is the mnemonic and then each operand.
func (l *lineReader) template() template {
	if text := td.Text(l.in.Record, asmField); strings.TrimSpace(text) != "" {
		return parseTemplate(text)
	}
	t := template{lead: l.in.Mnemonic + " "}
	for i, o := range l.in.Encoding.Operands {
		if i > 0 {
			t.references[i-1].after = ", "
		}
		t.references = append(t.references, reference{name: o.Name})
	}
	return t
}

// forms returns those for the trailer in hand. The last also shows, raw, what the others hide.
func (l *lineReader) forms(t template) []Form {
	forms := expand(t, func(name string) []Form {
		o, isListed := l.find(name)
		if !isListed && l.in.isUsers {
			l.checkIsKnown(name)
		}
		return l.operandForms(o)
	})
	if len(forms) > maxForms {
		l.addMistake(td.ErrorAt(l.in.Record, diag.Limit,
			"the Formats of %s give more than %d ways to write it", l.in.called(), maxForms))
		forms = forms[:1]
	}
	e := l.in.Encoding
	for i := range forms {
		f := &forms[i]
		f.End = strings.TrimRight(f.End, " ")
		l.showTrailingWords(f)
		for j := range e.Operands {
			f.Hidden = f.Hidden.Or(e.Operands[j].places())
		}
		for j := range f.Slots {
			f.Hidden = f.Hidden.AndNot(f.Slots[j].Operand.places())
		}
		if f.Hidden.IsZero() {
			return forms[:i+1]
		}
	}
	last := forms[len(forms)-1]
	for _, o := range e.Operands {
		if !o.places().And(last.Hidden).IsZero() {
			last = last.then(Form{Slots: []Slot{{Before: " ", Operand: o}}})
		}
	}
	last.Hidden = bitmatch.Word{}
	return append(forms, last)
}

// showTrailingWords ends a form with those that it does not show yet.
func (l *lineReader) showTrailingWords(f *Form) {
	if l.trailer == nil {
		return
	}
	f.Trailer = l.in.Encoding.TrailerKind(l.trailer)
	for i := range l.trailer.Words {
		if !slices.ContainsFunc(f.Slots, func(s Slot) bool { return s.TrailingWord == i+1 }) {
			*f = f.then(Form{Slots: []Slot{l.trailingSlot(i, " ", Raw)}})
		}
	}
}

func (l *lineReader) trailingSlot(index int, before string, style Style) Slot {
	o := Operand{Name: l.trailer.Words[index], Scale: 1}
	if l.trailer.Signed {
		o.Sign = 1 << 63
	}
	return Slot{Before: before, Operand: o, TrailingWord: index + 1, Style: style}
}

// expand returns a form for each choice among those of the names in a template. The first name changes most slowly.
func expand(t template, formsOf func(name string) []Form) []Form {
	forms := []Form{{End: singleSpaced(t.lead)}}
	for _, ref := range t.references {
		choices := formsOf(ref.name)
		longer := make([]Form, 0, len(forms)*len(choices))
		for _, start := range forms {
			for _, choice := range choices {
				choice.End += singleSpaced(ref.after)
				longer = append(longer, start.then(choice))
			}
		}
		forms = longer[:min(len(longer), maxForms+1)]
	}
	return forms
}

// then returns f with more after it.
func (f Form) then(more Form) Form {
	if len(more.Slots) == 0 {
		f.End = singleSpaced(f.End + more.End)
		return f
	}
	first := len(f.Slots)
	f.Slots = slices.Concat(f.Slots, more.Slots)
	f.Slots[first].Before = singleSpaced(f.End + more.Slots[0].Before)
	f.End = more.End
	return f
}

// places returns the bits of the word that hold the operand.
func (o *Operand) places() bitmatch.Word { return o.pattern(o.bits(), 0).Mask }

// operandForms returns the ways to write an operand.
func (l *lineReader) operandForms(o listedOperand) []Form {
	rules := l.rulesFor(l.in, o.name, o.def)
	formatted, split := firstRule(rules, hasFormats), firstRule(rules, hasBits)
	isSplit := split != nil && len(split.bits) > 1
	inParts := isSplit || split == nil && len(o.parts) > 0 && o.parts[0].name != ""
	if !inParts {
		return l.applyFormats(formatted, []Form{l.valueForm(o, rules, split, 0)})
	}
	if formatted == nil {
		return []Form{l.rawParts(o)}
	}
	count := len(o.parts)
	if isSplit {
		count = len(split.bits)
	}
	parts := make([]Form, count)
	for i := range parts {
		var part listedOperand
		if i < len(o.parts) {
			part = o.parts[i]
		}
		if isSplit {
			part.name = o.name + strconv.Itoa(i)
		}
		parts[i] = l.valueForm(part, l.rulesFor(l.in, part.name, part.def), split, i)
	}
	return l.applyFormats(formatted, parts)
}

func hasFormats(r *textRule) bool { return len(r.formats) > 0 }
func hasBits(r *textRule) bool    { return len(r.bits) > 0 }

func firstRule(rules []*textRule, has func(*textRule) bool) *textRule {
	if i := slices.IndexFunc(rules, has); i >= 0 {
		return rules[i]
	}
	return nil
}

// applyFormats returns the forms of each of a rule's Formats. Without a rule there is one part, which stands alone.
func (l *lineReader) applyFormats(rule *textRule, parts []Form) []Form {
	if rule == nil {
		return parts
	}
	var forms []Form
	for i, format := range rule.formats {
		forms = append(forms, expand(format, func(name string) []Form {
			index, err := strconv.Atoi(name)
			if err == nil && index >= 0 && index < len(parts) {
				return parts[index : index+1]
			}
			if !isBuiltIn(rule.def) {
				l.addMistake(diag.Errorf(td.ElementAt(rule.def, "Formats", i), diag.BadOption,
					"got the name '%s', want the number of a part, from ${0} to ${%d}", name, len(parts)-1))
			}
			return []Form{unknownForm(name)}
		})...)
	}
	return forms
}

// rawParts returns the form of an operand whose parts no rule says how to join.
func (l *lineReader) rawParts(o listedOperand) Form {
	var f Form
	for _, part := range append([]listedOperand{o}, o.parts...) {
		if i := l.in.operandIndex(part.name); i >= 0 {
			slot := Slot{Operand: l.in.Encoding.Operands[i]}
			if len(f.Slots) > 0 {
				slot.Before = " "
			}
			f.Slots = append(f.Slots, slot)
		}
	}
	if len(f.Slots) == 0 {
		return unknownForm(o.name)
	}
	return f
}

// unknownForm stands for an operand of which the encoding says nothing.
func unknownForm(name string) Form { return Form{End: "<" + name + ">"} }

// checkIsKnown reports a name in the AsmString that is neither a field nor a trailing word.
func (l *lineReader) checkIsKnown(name string) {
	e := l.in.Encoding
	var known []string
	for _, o := range e.Operands {
		known = append(known, o.Name)
	}
	for _, t := range e.Trailers {
		known = append(known, t.Words...)
	}
	if _, isField := l.in.Record.Field(name); isField || slices.Contains(known, name) {
		return
	}
	d := td.ErrorIn(l.in.Record, asmField, diag.UnknownName,
		"the AsmString of %s has $%s, which is no operand", l.in.called(), name)
	if near := spell.Nearest(name, slices.Values(known)); near != "" {
		d.Message += "; did you mean '" + near + "'?"
	} else {
		d = report.WithHint(d, "a plain dollar is written $$")
	}
	l.addMistake(l.in.withOrigin(d))
}
