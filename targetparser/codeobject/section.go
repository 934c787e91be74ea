package codeobject

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A section is one of an ELF or COFF file.
type section struct {
	name string
	span
}

// is also knows a name by its first eight bytes, which are all that a Windows program keeps.
func (s section) is(names ...string) bool {
	const kept = 8
	return slices.ContainsFunc(names, func(name string) bool { return s.name == name || s.name == name[:kept] })
}

// hostFile reads those sections of a host's file that are made for GPU code, and searches the rest.
func (w *walker) hostFile(file span, sections []section, p place) error {
	var holders, entries, references []section
	hasGCCCode := false
	for _, s := range sections {
		switch {
		case s.is(".hip_fatbin", ".llvm.offloading", ".llvm.offloading.relocatable"):
			holders = append(holders, s)
		case strings.HasPrefix(s.name, bundleMagic) && s.size > 0:
			entries = append(entries, s)
		case s.is(".rocm_kpack_ref", ".kpackrf"):
			references = append(references, s)
		case strings.HasPrefix(s.name, ".gnu.offload_lto_"):
			hasGCCCode = true
		}
	}
	rest := searchAhead(around(file, slices.Concat(holders, entries)))
	defer rest() // the file must not be read after it is given back
	read := w.containers
	if len(references) > 0 { // what kpack left of the code is of no use
		holders, read = references, w.kpackReference
	}
	for _, s := range holders {
		if err := read(s.span, p); err != nil {
			return fmt.Errorf("section %s: %w", s.name, err)
		}
	}
	if err := w.entrySections(entries, p); err != nil {
		return err
	}
	if hasGCCCode {
		w.leaveUnread(p, "GCC's intermediate code for offloading")
	}
	for _, s := range rest() {
		if err := w.search(s, p); err != nil {
			return err
		}
	}
	return nil
}

// around returns the parts of a file that lie in none of the sections.
func around(file span, sections []section) (parts []span) {
	slices.SortFunc(sections, func(a, b section) int { return cmp.Compare(a.start, b.start) })
	rest := file
	for _, s := range sections {
		before := rest
		before.size = max(s.start, rest.start) - rest.start
		parts = append(parts, before)
		rest = rest.from(max(s.start+s.size, rest.start) - rest.start)
	}
	return append(parts, rest)
}

// entrySections reads the bundle of an object file, where each entry has a section that is named after it.
func (w *walker) entrySections(entries []section, p place) error {
	for _, s := range entries {
		p = w.enterBundle(p)
		p.entry = strings.TrimPrefix(s.name, bundleMagic)
		if err := w.image(s.span, 0, s.size, p.entry, p); err != nil {
			return fmt.Errorf("section %q: %w", s.name, err)
		}
	}
	return nil
}

// kpackReference reads the MessagePack map that says where a file's code was moved to.
func (w *walker) kpackReference(s span, p place) error {
	data, err := s.read("the reference", 0, s.size)
	if err != nil {
		return err
	}
	var paths []string
	d := &decoder{rest: data}
	d.eachKey(func(key []byte) bool {
		if string(key) != "kpack_search_paths" {
			return false
		}
		d.eachElement(func() { paths = append(paths, d.text()) })
		return true
	})
	if d.require(len(paths) > 0, "it names no archive"); d.err != nil {
		return fmt.Errorf("corrupt: %w", d.err)
	}
	w.enterBundle(p)
	w.current.Elsewhere = append(w.current.Elsewhere, paths...)
	return nil
}
