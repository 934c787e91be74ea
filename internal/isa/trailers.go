package isa

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A trailerRule is a TableTrailingWords def.
type trailerRule struct {
	Trailer
	value         int64
	names, unless []string
	isOfType      func(*tgparse.Record) bool
	// seen has the operands that it looked at, each with whether one of that name can have the value.
	seen map[string]bool
	// givesWay says that the rule adds nothing where an earlier one has the same words of an instruction.
	givesWay bool
}

// applyTrailers applies the TableTrailingWords defs.
func (s *reader) applyTrailers() {
	for _, r := range s.rules("TableTrailingWords") {
		size, _ := r.Value("Size").Int()
		words := td.Texts(s.Settings(r, "Words"))
		if size < 1 || size > 8 || len(words) == 0 || len(words)*int(size) > MaxInstructionSize {
			s.Add(td.ErrorAt(r, diag.BadOption,
				"want one or more trailing words of 1 to 8 bytes, with at most %d bytes in all", MaxInstructionSize))
			continue
		}
		rule := &trailerRule{
			Trailer:  Trailer{Words: words, WordSize: int(size), Signed: td.Flag(r, "Signed")},
			names:    td.Texts(s.Settings(r, "Operands")),
			unless:   td.Texts(s.Settings(r, "Unless")),
			isOfType: s.typeTest(r),
			seen:     map[string]bool{},
			givesWay: isBuiltIn(r),
		}
		rule.value, _ = r.Value("Value").Int()
		applies := false
		for _, in := range s.instructionsOf(r) {
			if rule.apply(in) {
				applies = true
				s.checkWordNames(r, in, words)
			}
		}
		if !isBuiltIn(r) {
			s.checkTrailerRule(r, rule, applies)
		}
	}
}

// checkTrailerRule reports the parts of a rule that had no effect.
func (s *reader) checkTrailerRule(r *tgparse.Record, rule *trailerRule, applies bool) {
	for _, name := range s.Settings(r, "Unless") {
		if !slices.ContainsFunc(s.Instructions, func(in *Instruction) bool { return in.hasOperand(name.Text) }) {
			s.reportNoOperand(name)
		}
	}
	for _, name := range s.Settings(r, "Operands") {
		if canHold, seen := rule.seen[name.Text]; !seen {
			s.reportNoOperand(name)
		} else if !canHold {
			s.AddMissing(diag.Errorf(name.Span, diag.BadOption, "no operand '%s' can be %d", name.Text, rule.value))
		}
	}
	if !applies && len(rule.names) == 0 {
		s.AddMissing(td.ErrorAt(r, diag.BadOption,
			"these words follow no instruction, since no operand that counts can be %d", rule.value))
	}
}

// apply gives an instruction a trailer for each way in which it meets the rule, and reports whether there is one.
func (rule *trailerRule) apply(in *Instruction) bool {
	if slices.ContainsFunc(rule.unless, in.hasOperand) {
		return false
	}
	before := len(in.trailing)
	add := func(name string, t Trailer) {
		isEarlier := func(other Trailer) bool { return t.Within(other.Pattern) }
		if rule.givesWay && slices.ContainsFunc(in.Encoding.Trailers, isEarlier) {
			return
		}
		rule.seen[name], in.Encoding.Trailers = true, append(in.Encoding.Trailers, t)
		text := fmt.Sprintf("%s = %d adds %s, of %d bytes", name, rule.value, strings.Join(t.Words, ", "), t.WordSize)
		if t.Signed {
			text += ", signed"
		}
		in.trailing = append(in.trailing, text)
	}
	for i, written := range in.operands {
		if len(rule.names) > 0 && !slices.Contains(rule.names, written.name) || !rule.isOfType(written.def) {
			continue
		}
		o, t := &in.Encoding.Operands[i], rule.Trailer
		rule.see(o.Name)
		if held, ok := o.encode(rule.value); ok {
			t.Pattern = o.pattern(o.bits(), held)
			add(o.Name, t)
		}
	}
	for _, name := range rule.names {
		if n, constant := in.Record.Value(name).Int(); constant && n == rule.value {
			add(name, rule.Trailer)
		} else if constant {
			rule.see(name)
		}
	}
	return len(in.trailing) > before
}

func (rule *trailerRule) see(name string) {
	if !rule.seen[name] {
		rule.seen[name] = false
	}
}

// checkWordNames reports a trailing word that has the name of another operand.
func (s *reader) checkWordNames(r *tgparse.Record, in *Instruction, words []string) {
	for i, word := range words {
		if in.hasOperand(word) || slices.Contains(words[:i], word) {
			s.Add(td.ErrorIn(r, "Words", diag.BadOption, "an instruction would have two operands called '%s'", word))
		}
	}
}
