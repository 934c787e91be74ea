package isa

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// genericCPU is the name that leaves the choice of a processor to the triple.
const genericCPU = "generic"

// A subtarget is what a table's Triple, CPU and Features choose.
type subtarget struct {
	// isChosen is false if the table gives none of the three. Then it has no features, and yet all predicates hold.
	isChosen     bool
	features     []*tgparse.Record // all that the input has
	featureNamed map[string]*tgparse.Record
	has          featureSet
	// triples is the TableTriple defs that apply.
	triples    []*tgparse.Record
	predicates map[*tgparse.Record]outcome // those that count for machine code
}

// An outcome is the value of a predicate. One that is not sound does not hold.
type outcome struct{ holds, sound bool }

// readSubtarget works out the table's features, and reports whether its options are sound.
func (s *reader) readSubtarget() bool {
	t := &s.subtarget
	t.features, t.featureNamed = s.allFeatures(), map[string]*tgparse.Record{}
	for _, f := range slices.Backward(t.features) {
		t.featureNamed[nameOf(f)] = f
	}
	delete(t.featureNamed, "")
	namesFeatures := td.Gives(s.table, "CPU") || td.Gives(s.table, "Features")
	if namesFeatures && s.Records.Class("Processor") == nil {
		s.AddMissing(diag.Errorf(s.table.Span(), diag.BadOption,
			"table '%s' has a CPU or Features, but there is no class 'Processor'", s.table.Name()))
		return false
	}
	t.isChosen = namesFeatures || td.Gives(s.table, "Triple")
	triples, ok := s.triplesOfArchitecture()
	if !ok {
		return false
	}
	// The When of a triple is held against the features that those without one give.
	t.triples = slices.DeleteFunc(slices.Clone(triples), func(r *tgparse.Record) bool { return td.Gives(r, "When") })
	if !s.enableFeatures() {
		return false
	}
	t.triples = slices.DeleteFunc(triples, func(r *tgparse.Record) bool { return !s.holds(r) })
	if !s.enableFeatures() {
		return false
	}
	s.evaluatePredicates()
	return true
}

// triplesOfArchitecture returns the TableTriple defs for the table's Triple, and reports whether that is known.
func (s *reader) triplesOfArchitecture() (triples []*tgparse.Record, ok bool) {
	triple := td.SettingOf(s.table, "Triple")
	architecture, _, _ := strings.Cut(triple.Text, "-")
	var known []string
	for _, r := range s.allRules("TableTriple") {
		names := td.Texts(s.Settings(r, "Architectures"))
		known = append(known, names...)
		if slices.Contains(names, architecture) {
			triples = append(triples, r)
		}
	}
	if triple.Text == "" || architecture != "" && len(triples) > 0 {
		return triples, true
	}
	known = slices.DeleteFunc(td.AppendNew(nil, known), func(name string) bool { return name == "" })
	d := diag.Errorf(triple.Span, diag.BadOption, "this instruction set has no architecture '%s'", architecture)
	if near := spell.Nearest(architecture, slices.Values(known)); near != "" {
		d = report.Suggest(d, architecture, near)
	} else if len(known) > 0 {
		d = report.WithHint(d, "it has %s", report.Some(known, namesShown, func(name string) string { return name }))
	} else {
		d = report.WithHint(d, "only LLVM's targets have triples, unless a TableTriple declares one")
	}
	s.AddMissing(d)
	return nil, false
}

// enableFeatures gives the subtarget the features of its processor, then those of its
// triples, and then the table's own. It reports whether all that they name is there.
func (s *reader) enableFeatures() bool {
	t := &s.subtarget
	t.has = make(featureSet, len(t.features))
	for _, f := range t.features {
		t.has[f] = false
	}
	cpu := td.Text(s.table, "CPU")
	isGeneric := cpu == "" || cpu == genericCPU
	namer := s.table
	triple := firstThatGives(t.triples, "CPU")
	if triple != nil && (cpu == "" || isGeneric && !td.Flag(triple, "KeepsGeneric")) {
		namer, cpu = triple, td.Text(triple, "CPU")
	}
	if cpu != "" && !s.enableProcessor(t.has, cpu) && !isBuiltIn(namer) {
		d := td.ErrorIn(namer, "CPU", diag.BadOption, "no processor is named '%s'", cpu)
		s.AddMissing(report.Suggest(d, cpu, report.Nearest(cpu, s.Records.DerivedFrom("Processor"), nameOf)))
		return false
	}
	allSound := true
	change := func(r *tgparse.Record, option string) {
		changes, sound := s.featureChanges(r, option)
		t.has.apply(changes)
		allSound = allSound && sound
	}
	for _, triple := range t.triples {
		if isGeneric {
			change(triple, "GenericFeatures")
		}
		change(triple, "Features")
	}
	change(s.table, "Features")
	return allSound
}

// firstThatGives returns the first of some defs that has an option, or nil.
func firstThatGives(defs []*tgparse.Record, option string) *tgparse.Record {
	for _, r := range defs {
		if td.Gives(r, option) {
			return r
		}
	}
	return nil
}

func (s *reader) evaluatePredicates() {
	t := &s.subtarget
	if !t.isChosen {
		return
	}
	t.predicates = map[*tgparse.Record]outcome{}
	for _, p := range s.Records.DerivedFrom("Predicate") {
		if td.Flag(p, "AssemblerMatcherPredicate") {
			holds, sound := condition(p.Value("AssemblerCondDag"), t.has)
			t.predicates[p] = outcome{holds, sound}
		}
	}
}

// enables reports whether the Predicates of an instruction hold. It is safe in parallel.
func (t *subtarget) enables(in *Instruction) bool {
	if !t.isChosen {
		return true
	}
	return t.enablesDef(in, in.Record) && (in.encodingDef == in.Record || t.enablesDef(in, in.encodingDef))
}

func (t *subtarget) enablesDef(in *Instruction, def *tgparse.Record) bool {
	for v := range def.Value("Predicates").Elems() {
		p, _ := v.Record()
		outcome, counts := t.predicates[p]
		if !counts {
			continue
		}
		in.gated = true
		if !outcome.sound {
			in.mistakes = append(in.mistakes, td.ErrorIn(p, "AssemblerCondDag", diag.BadValue,
				"the condition of %s is not made of features, all_of, any_of and not", td.Called(p)))
		}
		if !outcome.holds {
			return false
		}
	}
	return true
}
