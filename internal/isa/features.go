package isa

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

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
func nameOf(r *tgparse.Record) string { return td.NameOf(r, "").Text }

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
func (s *reader) allFeatures() []*tgparse.Record {
	class := s.Records.Class("Processor")
	if class == nil {
		return nil
	}
	var all td.DefSet
	seenClass := map[*tgparse.Class]bool{}
	addClasses := func(list tgparse.Field, _ bool) {
		for _, class := range list.Type.Elem().Classes() {
			if !seenClass[class] {
				seenClass[class] = true
				all.Add(s.Records.DerivedFrom(class.Name()))
			}
		}
	}
	for _, field := range []string{"Features", "TuneFeatures"} {
		addClasses(class.Field(field))
		for _, p := range s.Records.DerivedFrom("Processor") {
			addClasses(p.Field(field))
		}
	}
	all.AddListed("Implies", math.MaxInt)
	return all.List()
}

// enableProcessor turns on the features of the processor with the given name, and reports whether there is one.
func (s *reader) enableProcessor(has featureSet, cpu string) bool {
	processors := s.Records.DerivedFrom("Processor")
	processor := named(processors, cpu)
	if alias := named(s.Records.DerivedFrom("ProcessorAlias"), cpu); processor == nil && alias != nil {
		processor = named(processors, td.Text(alias, "Alias"))
	}
	if processor == nil {
		return false
	}
	for _, f := range slices.Concat(td.Defs(processor, "Features"), td.Defs(processor, "TuneFeatures")) {
		has.enable(f)
	}
	return true
}

// A featureChange is one part of a text such as "+v,-c".
type featureChange struct {
	feature *tgparse.Record // nil if the input has none of that name
	enable  bool
}

// featureChanges reads an option of r such as "+v,-c", and reports whether it is sound.
// As for llvm-mc, a name without a sign is enabled, and capitals stand for small letters.
func (s *reader) featureChanges(r *tgparse.Record, option string) (changes []featureChange, sound bool) {
	sound = true
	for change := range strings.FieldsFuncSeq(td.Text(r, option), func(r rune) bool { return r == ',' }) {
		name, disables := strings.CutPrefix(change, "-")
		if !disables {
			name = strings.TrimPrefix(name, "+")
		}
		feature := cmp.Or(s.subtarget.featureNamed[name], s.subtarget.featureNamed[strings.ToLower(name)])
		if feature == nil && !isBuiltIn(r) {
			d := td.ErrorIn(r, option, diag.BadOption, "no feature is named '%s'", name)
			s.AddMissing(report.Suggest(d, name, report.Nearest(name, s.subtarget.features, nameOf)))
			sound = false
		}
		changes = append(changes, featureChange{feature, !disables})
	}
	return changes, sound
}

func (has featureSet) apply(changes []featureChange) {
	for _, c := range changes {
		switch {
		case c.feature == nil:
		case c.enable:
			has.enable(c.feature)
		default:
			has.disable(c.feature)
		}
	}
}

// satisfies reports whether the features are already as the changes would leave them.
func (has featureSet) satisfies(changes []featureChange) bool {
	return !slices.ContainsFunc(changes, func(c featureChange) bool { return has[c.feature] != c.enable })
}
