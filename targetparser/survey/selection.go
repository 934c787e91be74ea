package survey

import (
	"fmt"
	"regexp"
)

// Which files and kernels a survey looks at, and how it takes them to be launched.
// It counts what each pattern matches, since one that matches nothing is likely a slip.

// skips reports whether a file, a directory or a member of an archive is left out.
func (s *Survey) skips(path string) bool {
	for _, pattern := range s.options.Skip {
		if pattern.MatchString(path) {
			s.matches[pattern]++
			return true
		}
	}
	return false
}

// skipped returns how many paths were left out so far.
func (s *Survey) skipped() (paths int) {
	for _, pattern := range s.options.Skip {
		paths += s.matches[pattern]
	}
	return paths
}

// matchesKernel tries a kernel's name both mangled and demangled.
func (s *Survey) matchesKernel(pattern *regexp.Regexp, name string) bool {
	if !pattern.MatchString(name) && !pattern.MatchString(s.names.Full(name)) {
		return false
	}
	s.matches[pattern]++
	return true
}

func (s *Survey) wants(name string) bool {
	if s.options.Kernels != nil && !s.matchesKernel(s.options.Kernels, name) {
		return false
	}
	for _, pattern := range s.options.Exclude {
		if s.matchesKernel(pattern, name) {
			return false
		}
	}
	return true
}

// launchOf returns a kernel's launch, and whether that says how much LDS it adds.
func (s *Survey) launchOf(name string) (_ Launch, statesLDS bool) {
	for _, l := range s.options.Launches {
		if s.matchesKernel(l.Kernels, name) {
			return l.Launch, true
		}
	}
	return s.options.Launch, s.options.Launch.DynamicLDS > 0
}

// selectionNotes says what was left out on request, and which launches were of no use.
func (s *Survey) selectionNotes() (notes []string) {
	for _, pattern := range s.options.Skip {
		notes = append(notes, fmt.Sprintf("skipped %s by %#q", Count(s.matches[pattern], "path"), pattern))
	}
	for _, pattern := range s.options.Exclude {
		notes = append(notes, fmt.Sprintf("excluded %s by %#q", Count(s.matches[pattern], "kernel"), pattern))
	}
	for _, l := range s.options.Launches {
		if s.matches[l.Kernels] == 0 {
			notes = append(notes, fmt.Sprintf("no kernel takes the launch for %#q", l.Kernels))
		}
	}
	return notes
}
