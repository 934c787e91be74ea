package isa

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// predicateTest returns a test, safe in parallel, for the defs that the table's CPU and Features enable.
func (s *reader) predicateTest() (enabled func(*Instruction, *tgparse.Record) bool, ok bool) {
	cpu, changes := td.SettingOf(s.table, "CPU"), td.SettingOf(s.table, "Features")
	if cpu.Text == "" && changes.Text == "" {
		return func(*Instruction, *tgparse.Record) bool { return true }, true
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
	return func(in *Instruction, r *tgparse.Record) bool {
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

// A featureSet has every feature of the input, and whether it is enabled.
type featureSet map[*tgparse.Record]bool

// enable turns on a feature and all that it implies.
func (has featureSet) enable(feature *tgparse.Record) {
	if has[feature] {
		return
	}
	has[feature] = true
	for _, implied := range td.Defs(feature, "Implies") {
		has.enable(implied)
	}
}

// disable turns off a feature and all that imply it.
func (has featureSet) disable(feature *tgparse.Record) {
	if !has[feature] {
		return
	}
	has[feature] = false
	for other, enabled := range has {
		if enabled && slices.Contains(td.Defs(other, "Implies"), feature) {
			has.disable(other)
		}
	}
}

// nameOf returns what a processor or a feature goes by: its Name or, without that field, the name of its def.
func nameOf(r *tgparse.Record) string {
	if _, ok := r.Field("Name"); ok {
		return td.Text(r, "Name")
	}
	return td.OwnName(r)
}

// named returns the def that goes by a name, or nil.
func named(defs []*tgparse.Record, name string) *tgparse.Record {
	for _, r := range defs {
		if name != "" && nameOf(r) == name {
			return r
		}
	}
	return nil
}

// allFeatures returns the defs of the classes that processors list, and all that those imply.
func (s *reader) allFeatures(processors []*tgparse.Record) []*tgparse.Record {
	var all []*tgparse.Record
	seen, seenClass := map[*tgparse.Record]bool{}, map[*tgparse.Class]bool{}
	add := func(defs []*tgparse.Record) {
		for _, r := range defs {
			if !seen[r] {
				seen[r] = true
				all = append(all, r)
			}
		}
	}
	addClasses := func(list tgparse.Field, _ bool) {
		for _, class := range list.Type.Elem().Classes() {
			if !seenClass[class] {
				seenClass[class] = true
				add(s.Records.DerivedFrom(class.Name()))
			}
		}
	}
	for _, field := range []string{"Features", "TuneFeatures"} {
		addClasses(s.Records.Class("Processor").Field(field))
		for _, p := range processors {
			addClasses(p.Field(field))
		}
	}
	for i := 0; i < len(all); i++ {
		add(td.Defs(all[i], "Implies"))
	}
	return all
}

// cpuFeatures returns the features that the processor has after the changes.
func (s *reader) cpuFeatures(cpu, changes td.Setting) (has featureSet, ok bool) {
	if s.Records.Class("Processor") == nil {
		s.AddMissing(diag.Errorf(s.table.Span(), diag.BadOption,
			"table '%s' has a CPU or Features, but there is no class 'Processor'", s.table.Name()))
		return nil, false
	}
	processors := s.Records.DerivedFrom("Processor")
	features := s.allFeatures(processors)
	has = make(featureSet, len(features))
	for _, f := range features {
		has[f] = false
	}
	processor := named(processors, cpu.Text)
	if alias := named(s.Records.DerivedFrom("ProcessorAlias"), cpu.Text); processor == nil && alias != nil {
		processor = named(processors, td.Text(alias, "Alias"))
	}
	if processor != nil {
		for _, f := range slices.Concat(td.Defs(processor, "Features"), td.Defs(processor, "TuneFeatures")) {
			has.enable(f)
		}
	} else if cpu.Text != "" {
		d := diag.Errorf(cpu.Span, diag.BadOption, "no processor is named '%s'", cpu.Text)
		s.AddMissing(report.Suggest(d, cpu.Text, report.Nearest(cpu.Text, processors, nameOf)))
		return nil, false
	}
	return has, s.changeFeatures(has, features, changes)
}

// changeFeatures applies changes such as "+v,-c", and reports whether all are sound.
func (s *reader) changeFeatures(has featureSet, features []*tgparse.Record, changes td.Setting) bool {
	sound := true
	for change := range strings.FieldsFuncSeq(changes.Text, func(r rune) bool { return r == ',' }) {
		sign, name := change[0], change[1:]
		switch feature := named(features, name); {
		case sign != '+' && sign != '-':
			s.Add(diag.Errorf(changes.Span, diag.BadOption, "want + or - before the feature '%s'", change))
			sound = false
		case feature == nil:
			d := diag.Errorf(changes.Span, diag.BadOption, "no feature is named '%s'", name)
			s.AddMissing(report.Suggest(d, name, report.Nearest(name, features, nameOf)))
			sound = false
		case sign == '+':
			has.enable(feature)
		default:
			has.disable(feature)
		}
	}
	return sound
}
