// Package survey answers questions about all the kernels in some files: whether
// they run on certain GPUs, whether they keep to limits, which are the worst, and
// whether a change made any worse.
//
// A [Survey] reads the files one bundle at a time. [Collect] groups what it finds
// by target, and [Compare] holds two such results against each other. One of
// them can be stored by [WriteJSON], and read again by [Survey.Baseline].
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
)

// Options say what a survey looks at, and what it checks. The zero value takes
// everything, and checks nothing.
type Options struct {
	// Devices must each have code in every bundle. If there are any, only the
	// objects chosen for them are surveyed, with the occupancy that they have there.
	Devices []Device
	// Kernels keeps those whose name it matches, mangled or demangled.
	Kernels *regexp.Regexp
	// Exclude leaves out the kernels whose name any of them matches, likewise.
	Exclude []*regexp.Regexp
	// Skip leaves out the files, directories and members of archives whose path, with slashes, any of them matches.
	Skip []*regexp.Regexp

	// Launches are those of certain kernels, and the first that matches counts. Launch is that of all others.
	Launches []KernelLaunch
	Launch   Launch

	Limits Limits
	// Complete makes it an error if there is code that cannot be measured. Any of the Limits does so too.
	Complete bool
}

// A Survey is one pass over some files. Range over Objects, then ask for Notes and Err.
type Survey struct {
	options    Options
	names      Names
	verdicts   []*verdict
	breaches   []*breach
	unmeasured tally                  // code that fails the survey, since it could not be checked
	matches    map[*regexp.Regexp]int // of each pattern in the options
	objects    int                    // that were looked at
	bounded    int                    // kernels whose Waves are only an upper bound
	notes      []string
	errs       []error
}

// New returns a survey that has read nothing yet.
func New(options Options) *Survey {
	s := &Survey{options: options, names: Names{}, breaches: options.Limits.breaches(), matches: map[*regexp.Regexp]int{}}
	s.options.Complete = options.Complete || len(s.breaches) > 0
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
			if !s.read(root, s.bundles(root), yield) {
				return
			}
		}
	}
}

// read yields the objects that count, from the bundles of one path.
func (s *Survey) read(root string, bundles iter.Seq2[bundle, error], yield func(*Object) bool) (more bool) {
	found, errs, skipped := false, len(s.errs), s.skipped()
	var previous bundle
	var remarks []string // on code that is no object
	for b, err := range bundles {
		if err != nil {
			s.errs = append(s.errs, err)
			continue
		}
		b.follow(previous)
		previous = b
		found = found || len(b.Objects) > 0 || len(s.verdicts) > 0
		chosen, otherCodeCounts := s.choose(b)
		if otherCodeCounts {
			remarks = append(remarks, where(b.file, b.Member, 1)+" "+b.otherCode())
		}
		for _, o := range chosen {
			if s.check(o) && !yield(o) {
				return false
			}
		}
	}
	remarks = slices.Compact(remarks)
	switch {
	case s.options.Complete && len(remarks) > 0:
		for _, remark := range remarks {
			s.unmeasured.add(func() string { return remark })
		}
	case found:
		s.notes = append(s.notes, remarks...)
	case len(remarks) > 0:
		s.errs = append(s.errs, errors.New(strings.Join(remarks, "\n")))
	case len(s.errs) == errs && s.skipped() == skipped:
		s.errs = append(s.errs, fmt.Errorf("%s holds no AMD GPU code objects", Printable(root)))
	}
	return true
}

// choose returns the objects of a bundle that count, each once for each GPU that runs
// it. It also reports whether the bundle has code that counts, and is no object.
func (s *Survey) choose(b bundle) (chosen []*Object, otherCodeCounts bool) {
	add := func(code *codeobject.Object, gpu targetparser.Kind) {
		chosen = append(chosen, &Object{Object: code, File: b.file, Device: gpu, below: b.below, inMember: b.inMember})
	}
	if len(s.verdicts) == 0 {
		for i := range b.Objects {
			add(&b.Objects[i], targetparser.None)
		}
		return chosen, b.otherCode() != ""
	}
	for _, v := range s.verdicts {
		objects := v.judge(b)
		// The verdict tells of any other code. Only a measure is missing, if SPIR-V lets it pass.
		otherCodeCounts = otherCodeCounts || objects == nil && b.SPIRV && s.options.Complete
		for _, code := range objects {
			if !slices.ContainsFunc(chosen, func(o *Object) bool { return o.Object == code && o.Device == v.gpu() }) {
				add(code, v.gpu())
			}
		}
	}
	return chosen, otherCodeCounts
}

// check measures the kernels of o that are wanted, and reports whether o is.
func (s *Survey) check(o *Object) bool {
	s.objects++
	if err := o.CheckReadable(); err != nil && s.options.Complete {
		s.unmeasured.add(func() string { return o.Where() + ": " + err.Error() })
	} else if err != nil {
		s.notes = append(s.notes, o.Where()+": "+err.Error())
	}
	o.loaders = loadersOf(o.Object)
	o.Kernels = make([]Kernel, 0, len(o.Object.Kernels))
	for i := range o.Object.Kernels {
		code := &o.Object.Kernels[i]
		if !s.wants(code.Name) {
			continue
		}
		launch, statesLDS := s.launchOf(code.Name)
		k := o.measure(code, launch)
		if k.DynamicLDS && !statesLDS {
			k.UpperBound = true
			s.bounded++
		}
		o.Kernels = append(o.Kernels, k)
	}
	for _, b := range s.breaches {
		for i := range o.Kernels {
			b.check(&o.Kernels[i], s.names)
		}
	}
	return len(o.Kernels) > 0 || s.options.Kernels == nil
}

// Notes returns what a reader should know of the result, and is no failure.
func (s *Survey) Notes() []string {
	notes := slices.Clone(s.notes)
	for _, v := range s.verdicts {
		notes = append(notes, v.notes()...)
	}
	if s.bounded > 0 && s.options.Limits.MinWaves > 0 {
		notes = append(notes, fmt.Sprintf("no launch gives the dynamic LDS of %s, whose waves are only an upper bound",
			Count(s.bounded, "kernel")))
	}
	return append(notes, s.selectionNotes()...)
}

// Err returns all that went wrong: files that could not be read, devices that lack
// code, kernels beyond a limit, code that could not be checked, and a pattern that matched nothing.
func (s *Survey) Err() error {
	errs := slices.Clone(s.errs)
	if s.objects == 0 && s.skipped() > 0 && len(s.errs) == 0 {
		errs = append(errs, errors.New("no AMD GPU code objects are left, but for those that are skipped"))
	}
	if s.options.Kernels != nil && s.objects > 0 && s.matches[s.options.Kernels] == 0 {
		errs = append(errs, fmt.Errorf("no kernel's name matches %q", s.options.Kernels))
	}
	for _, v := range s.verdicts {
		errs = append(errs, v.err())
	}
	for _, b := range s.breaches {
		errs = append(errs, b.err())
	}
	errs = append(errs, s.unmeasured.under("some code could not be checked"))
	return errors.Join(errs...)
}
