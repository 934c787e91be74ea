package model

import (
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// An Option is one that the input gives.
type Option struct {
	*OptionSpec
	Value Value // true, an Int, a String, or a List of those
	Span  diag.Span

	elements []Setting // of a List
}

func (o Option) setting() Setting { return Setting{Text: o.Value.Text, Span: o.Span} }

// Options is those that one thing is given, in the order of their specs.
type Options []Option

func (all Options) find(name string) (Option, bool) {
	for _, o := range all {
		if o.Name == name {
			return o, true
		}
	}
	return Option{}, false
}

// Has reports whether the named option is given. For a bit, that means that it is true.
func (all Options) Has(name string) bool {
	_, found := all.find(name)
	return found
}

// Get returns an option that is a string. Of another, only the place is known.
func (all Options) Get(name string) Setting {
	o, _ := all.find(name)
	return o.setting()
}

// list returns the strings of an option that is a list.
func (all Options) list(name string) []Setting {
	o, _ := all.find(name)
	return o.elements
}

// An optionHolder is a thing whose options are to be read.
type optionHolder struct {
	subject Subject
	traits  traits
	called  string // the words for it in a message
	// own is the declaration, if its own def may give options too.
	own *declaration
}

func (d *declaration) optionHolder(subject Subject) optionHolder {
	h := optionHolder{subject: subject, traits: d.form.traits, called: d.called()}
	if subject == OfTable && d.isTableOfColumns() {
		h.own = d
	}
	return h
}

// readOptions returns the options that the defs give between them. It reports, and
// leaves out, one that is given twice, that the holder cannot have, or whose text is no choice.
func (b *builder) readOptions(h optionHolder, defs []*tgparse.Record) Options {
	var all Options
	for i := range optionSpecs {
		spec := &optionSpecs[i]
		if spec.Of != h.subject {
			continue
		}
		givers := slices.DeleteFunc(slices.Clone(defs), func(r *tgparse.Record) bool { return !spec.isGivenBy(r) })
		if h.own != nil && b.bodyGives(h.own, spec.Name) {
			givers = append(givers, h.own.record)
		}
		if len(givers) == 0 {
			continue
		}
		option := b.readOption(spec, givers)
		if b.isAllowed(h, option) && b.hasValidText(option) {
			all = append(all, option)
		}
	}
	return all
}

func (spec *OptionSpec) isGivenBy(r *tgparse.Record) bool {
	if spec.accumulates {
		return r.Value(spec.Name).Len() > 0
	}
	return td.Gives(r, spec.Name)
}

// bodyGives reports whether the def that makes d gives an option. Only a field
// of the form's own class can be one: in a ProcessorTable's body it is a column.
func (b *builder) bodyGives(d *declaration, option string) bool {
	declared, isOption := b.Records.Class(d.form.class).Field(option)
	if !isOption || !td.Gives(d.record, option) {
		return false
	}
	return d.record.Value(option).String() != declared.Value.String()
}

func (b *builder) readOption(spec *OptionSpec, givers []*tgparse.Record) Option {
	if spec.accumulates {
		var elements []Setting
		for _, r := range givers {
			elements = append(elements, b.Settings(r, spec.Name)...)
		}
		return listOption(spec, elements, td.SetAt(givers[0], spec.Name))
	}
	at := td.SetAt(givers[0], spec.Name)
	for _, r := range givers[1:] {
		b.Add(report.Repeated(td.SetAt(r, spec.Name), at))
	}
	option := Option{OptionSpec: spec, Span: at}
	switch v := givers[0].Value(spec.Name); v.Kind() {
	case tgparse.List:
		return listOption(spec, b.Settings(givers[0], spec.Name), at)
	case tgparse.Bit:
		option.Value = Value{Kind: Bool, Int: 1}
	case tgparse.String:
		text, _ := v.Text()
		option.Value = stringValue(text)
	default:
		n, _ := v.Int()
		option.Value = integer(n, false)
	}
	return option
}

func listOption(spec *OptionSpec, elements []Setting, at diag.Span) Option {
	return Option{OptionSpec: spec, Value: stringList(td.Texts(elements)), Span: at, elements: elements}
}

func (b *builder) isAllowed(h optionHolder, o Option) bool {
	if h.traits.has(o.needs) {
		return true
	}
	b.Add(diag.Errorf(o.Span, diag.BadOption,
		"%s cannot have the option %s, which is for %s", h.called, o.Name, o.Needs()))
	return false
}

func (b *builder) hasValidText(o Option) bool {
	return len(o.Choices) == 0 || b.IsChoice(o.Name, o.setting(), o.Choices)
}

// Needs describes what can have the option, as in "a ProcessorTable". It is empty if anything can.
func (spec *OptionSpec) Needs() string { return traitPhrases[spec.needs] }

// OptionOf returns the option that a field is in a def of the given class, or nil.
// suits is false if such a def is always refused that option.
func OptionOf(class *tgparse.Class, field string) (spec *OptionSpec, suits bool) {
	for name, subject := range subjectClasses {
		if !class.IsA(name) {
			continue
		}
		i := slices.IndexFunc(optionSpecs, func(s OptionSpec) bool { return s.Of == subject && s.Name == field })
		if i >= 0 {
			spec = &optionSpecs[i]
		}
	}
	if spec == nil {
		return nil, false
	}
	for _, f := range defForms {
		if class.IsA(f.class) {
			return spec, f.traits.has(spec.needs)
		}
	}
	return spec, true
}
