// Package survey answers questions about all the kernels in some files: whether
// they run on certain GPUs, whether they keep to limits, which are the worst, and
// whether a change made any worse.
//
// A [Survey] reads the files one bundle at a time. [Collect] groups what it finds
// by target, and [Compare] holds two such results against each other.
package survey

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/codeobject"
	"github.com/tblgo/tblgo/targetparser/occupancy"
)

// Options say what a survey looks at, and what it checks. The zero value takes
// everything, and checks nothing.
type Options struct {
	// Devices must each have code in every bundle. If there are any, only the
	// objects chosen for them are surveyed, with the occupancy that they have there.
	Devices []Device
	// Kernels keeps those whose name it matches, mangled or demangled.
	Kernels *regexp.Regexp
	Launch  Launch
	Limits  Limits
}

// A Launch is how the kernels are started.
type Launch struct {
	WorkGroupSize occupancy.Range // the zero Range is whatever a kernel allows
	DynamicLDS    int             // bytes
}

// A Survey is one pass over some files. Range over Objects, then ask for Notes and Err.
type Survey struct {
	options  Options
	names    Names
	verdicts []*verdict
	breaches []*breach
	kernels  int // that were kept
	objects  int // that were looked at
	notes    []string
	errs     []error
}

// New returns a survey that has read nothing yet.
func New(options Options) *Survey {
	s := &Survey{options: options, names: Names{}, breaches: options.Limits.breaches()}
	for _, device := range options.Devices {
		s.verdicts = append(s.verdicts, newVerdict(device))
	}
	return s
}

// Objects reads files, and those in and below directories. A file that cannot be
// read does not stop it, but shows in Err, as does a path with no GPU code.
func (s *Survey) Objects(paths ...string) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, root := range paths {
			if !s.read(root, yield) {
				return
			}
		}
	}
}

func (s *Survey) read(root string, yield func(*Object) bool) (more bool) {
	found, errs := false, len(s.errs)
	var remarks []string // on code that is no object
	for b, err := range bundles(root) {
		if err != nil {
			s.errs = append(s.errs, err)
			continue
		}
		if len(b.Objects) > 0 || len(s.verdicts) > 0 {
			found = true
		} else {
			remarks = append(remarks, Printable(b.file)+" "+b.otherCode())
		}
		for _, o := range s.choose(b) {
			if s.check(o) && !yield(o) {
				return false
			}
		}
	}
	switch remarks = slices.Compact(remarks); {
	case found:
		s.notes = append(s.notes, remarks...)
	case len(remarks) > 0:
		s.errs = append(s.errs, errors.New(strings.Join(remarks, "\n")))
	case len(s.errs) == errs:
		s.errs = append(s.errs, fmt.Errorf("%s holds no AMD GPU code objects", Printable(root)))
	}
	return true
}

// choose returns the objects of a bundle that count, each once for each GPU that runs it.
func (s *Survey) choose(b bundle) (chosen []*Object) {
	add := func(code *codeobject.Object, gpu targetparser.Kind) {
		chosen = append(chosen, &Object{Object: code, File: b.file, Device: gpu, below: b.below})
	}
	measurable := len(b.Objects) > 0
	for _, v := range s.verdicts {
		objects := v.judge(b)
		measurable = measurable && (objects != nil || !b.SPIRV)
		for _, code := range objects {
			if !slices.ContainsFunc(chosen, func(o *Object) bool { return o.Object == code && o.Device == v.gpu() }) {
				add(code, v.gpu())
			}
		}
	}
	if len(s.verdicts) == 0 {
		for i := range b.Objects {
			add(&b.Objects[i], targetparser.None)
		}
	}
	if !measurable {
		s.unchecked(b.where(), "it "+b.otherCode())
	}
	return chosen
}

// check measures the kernels of o that are wanted, and reports whether o is.
func (s *Survey) check(o *Object) bool {
	s.objects++
	if err := o.CheckReadable(); err != nil {
		s.unchecked(o.Where(), err.Error())
	}
	o.Kernels = make([]Kernel, 0, len(o.Object.Kernels))
	for i := range o.Object.Kernels {
		if k := &o.Object.Kernels[i]; s.wants(k.Name) {
			o.Kernels = append(o.Kernels, o.measure(k, s.options.Launch))
		}
	}
	for _, b := range s.breaches {
		for i := range o.Kernels {
			b.check(&o.Kernels[i], s.names)
		}
	}
	s.kernels += len(o.Kernels)
	return len(o.Kernels) > 0 || s.options.Kernels == nil
}

func (s *Survey) wants(name string) bool {
	pattern := s.options.Kernels
	return pattern == nil || pattern.MatchString(name) || pattern.MatchString(s.names.Full(name))
}

// unchecked counts code that cannot be measured against every limit.
func (s *Survey) unchecked(what, why string) {
	for _, b := range s.breaches {
		b.add(func() string { return what + ": " + why })
	}
}

// Notes returns what a reader should know of the result, and is no failure.
func (s *Survey) Notes() []string {
	notes := slices.Clone(s.notes)
	for _, v := range s.verdicts {
		notes = append(notes, v.notes()...)
	}
	return notes
}

// Err returns all that went wrong: files that could not be read, devices that lack
// code, kernels beyond a limit, and a pattern that matched nothing.
func (s *Survey) Err() error {
	errs := slices.Clone(s.errs)
	if s.options.Kernels != nil && s.objects > 0 && s.kernels == 0 {
		errs = append(errs, fmt.Errorf("no kernel's name matches %q", s.options.Kernels))
	}
	for _, v := range s.verdicts {
		errs = append(errs, v.err())
	}
	for _, b := range s.breaches {
		errs = append(errs, b.err())
	}
	return errors.Join(errs...)
}

// A tally counts findings, and keeps the first few.
type tally struct {
	count int
	lines []string
}

const mostLines = 20

// add calls line only if the finding is kept.
func (t *tally) add(line func() string) {
	if t.count++; t.count <= mostLines {
		t.lines = append(t.lines, line())
	}
}

// under returns the findings below a heading, or nil if there are none.
func (t *tally) under(heading string) error {
	if t.count == 0 {
		return nil
	}
	text := heading + ":\n  " + strings.Join(t.lines, "\n  ")
	if more := t.count - len(t.lines); more > 0 {
		text += fmt.Sprintf("\n  and %d more", more)
	}
	return errors.New(text)
}
