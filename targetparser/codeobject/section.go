package codeobject

import (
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

// hostFile reads those sections of a host's file that hold GPU code.
func (w *walker) hostFile(sections []section, p place) error {
	var holders, entries, references []section
	for _, s := range sections {
		switch {
		case s.is(".hip_fatbin", ".llvm.offloading", ".llvm.offloading.relocatable"):
			holders = append(holders, s)
		case strings.HasPrefix(s.name, bundleMagic) && s.size > 0:
			entries = append(entries, s)
		case s.is(".rocm_kpack_ref", ".kpackrf"):
			references = append(references, s)
		}
	}
	read := w.containers
	if len(references) > 0 { // what kpack left of the code is of no use
		holders, read = references, w.kpackReference
	}
	for _, s := range holders {
		if err := read(s.span, p); err != nil {
			return fmt.Errorf("section %s: %w", s.name, err)
		}
	}
	// In an object file, the bundler gives each entry a section that is named after it.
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
