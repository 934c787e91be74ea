package model

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// predicateTest returns a test, safe in parallel, for the defs that the table's CPU and Features enable.
func (s *instructionSet) predicateTest() (enabled func(*instruction, *tgparse.Record) bool, ok bool) {
	cpu, changes := td.SettingOf(s.declaration.record, "CPU"), td.SettingOf(s.declaration.record, "Features")
	if cpu.Text == "" && changes.Text == "" {
		return func(*instruction, *tgparse.Record) bool { return true }, true
	}
	has, ok := s.cpuFeatures(cpu, changes)
	if !ok {
		return nil, false
	}
	type outcome struct{ holds, sound bool }
	outcomes := map[*tgparse.Record]outcome{}
	for _, p := range s.Records.DerivedFrom("Predicate") {
		if td.Flag(p, "AssemblerMatcherPredicate") {
			holds, sound := condition(p.Value("AssemblerCondDag"), has)
			outcomes[p] = outcome{holds, sound}
		}
	}
	return func(in *instruction, r *tgparse.Record) bool {
		for v := range r.Value("Predicates").Elems() {
			p, _ := v.Record()
			o, counts := outcomes[p]
			if in.gated = in.gated || counts; counts && !o.holds {
				if !o.sound {
					in.mistakes = append(in.mistakes, td.ErrorIn(p, "AssemblerCondDag", diag.BadValue,
						"the condition of %s is not made of features, all_of, any_of and not", td.Called(p)))
				}
				return false
			}
		}
		return true
	}, true
}

// condition evaluates an AssemblerCondDag. One that is not sound does not hold.
func condition(v tgparse.Value, has map[*tgparse.Record]bool) (holds, sound bool) {
	if feature, ok := v.Record(); ok {
		holds, sound = has[feature]
		return holds, sound
	}
	operator, ok := v.Operator().Record()
	if !ok {
		return false, false
	}
	count := 0
	for arg := range v.Elems() {
		if holds, sound = condition(arg, has); !sound {
			return false, false
		} else if holds {
			count++
		}
	}
	switch operator.Name() {
	case "all_of":
		return count == v.Len(), true
	case "any_of":
		return count > 0, true
	case "not":
		return count == 0 && v.Len() == 1, v.Len() == 1
	}
	return false, false
}

// cpuFeatures returns every feature, and whether the processor has it after the changes.
func (s *instructionSet) cpuFeatures(cpu, changes Setting) (has map[*tgparse.Record]bool, ok bool) {
	t := &Table{Heading: s.Heading, Noun: "processor", class: s.Records.Class("Processor")}
	if t.class == nil {
		s.AddMissing(diag.Errorf(s.Span, diag.BadOption, "table '%s' has a CPU or Features, but there is no class 'Processor'", s.Name))
		return nil, false
	}
	t.addRows(s.Records.DerivedFrom("Processor"))
	s.nameRows(t)
	s.aliases(t)
	if !s.features(t) {
		return nil, false
	}
	enabled := newBitset(len(t.Features))
	if row := t.Row(cpu.Text); row != nil {
		enabled.addAll(row.features)
		enabled.addAll(row.tuning)
	} else if cpu.Text != "" {
		d := diag.Errorf(cpu.Span, diag.BadOption, "no processor is named '%s'", cpu.Text)
		s.AddMissing(report.Suggest(d, cpu.Text, report.Nearest(cpu.Text, t.Rows, func(r *Row) string { return r.Name })))
		return nil, false
	}
	has, ok = make(map[*tgparse.Record]bool, len(t.Features)), true
	for _, f := range t.Features {
		has[f.Record] = enabled.has(f.Index)
	}
	for change := range strings.FieldsFuncSeq(changes.Text, func(r rune) bool { return r == ',' }) {
		sign, name := change[0], change[1:]
		i := slices.IndexFunc(t.Features, func(f *Feature) bool { return f.Name == name && name != "" })
		if sign != '+' && sign != '-' {
			s.Add(diag.Errorf(changes.Span, diag.BadOption, "want + or - before the feature '%s'", change))
		} else if i < 0 {
			d := diag.Errorf(changes.Span, diag.BadOption, "no feature is named '%s'", name)
			s.AddMissing(report.Suggest(d, name, report.Nearest(name, t.Features, (*Feature).String)))
		}
		if ok = ok && i >= 0 && (sign == '+' || sign == '-'); !ok {
			continue
		}
		for _, f := range t.Features {
			if f.Index == i || sign == '+' && t.Features[i].closure.has(f.Index) || sign == '-' && f.closure.has(i) {
				has[f.Record] = sign == '+'
			}
		}
	}
	return has, ok
}
