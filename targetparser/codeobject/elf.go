package codeobject

import (
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// This file reads the little of ELF that is needed. debug/elf supplies the
// layouts but not the reading: its NewFile decompresses and copies what the
// headers tell it to, with no limit that a caller can set.

const elfMagic = elf.ELFMAG

type elfFile struct {
	span
	order    binary.ByteOrder
	wide     bool            // ELF64
	header   elf.Header64    // an ELF32 header is widened
	sections []elf.Section64 // likewise
}

func openELF(s span) (*elfFile, error) {
	const what = "the ELF header"
	ident, err := s.read(what, 0, elf.EI_NIDENT)
	if err != nil {
		return nil, err
	}
	f := &elfFile{span: s, order: le, wide: elf.Class(ident[elf.EI_CLASS]) == elf.ELFCLASS64}
	data := elf.Data(ident[elf.EI_DATA])
	if data == elf.ELFDATA2MSB {
		f.order = binary.BigEndian
	}
	switch {
	case data != elf.ELFDATA2LSB && data != elf.ELFDATA2MSB:
		err = fmt.Errorf("the ELF header has the unknown byte order %d", data)
	case f.wide:
		f.header, err = readRecord[elf.Header64](s, what, f.order, 0)
	case elf.Class(ident[elf.EI_CLASS]) == elf.ELFCLASS32:
		var h elf.Header32
		h, err = readRecord[elf.Header32](s, what, f.order, 0)
		f.header = elf.Header64{
			Ident: h.Ident, Type: h.Type, Machine: h.Machine, Flags: h.Flags,
			Shoff: uint64(h.Shoff), Shnum: h.Shnum, Shstrndx: h.Shstrndx,
		}
	default:
		err = fmt.Errorf("the ELF header has the unknown class %d", ident[elf.EI_CLASS])
	}
	if err != nil {
		return nil, err
	}
	switch {
	case f.header.Shoff == 0 && f.isCodeObject():
		return nil, errors.New("the code object has no section headers")
	case f.header.Shoff == 0:
		return f, nil
	}
	// A count too large for the header is kept in the first section's.
	err = f.readSections(max(uint64(f.header.Shnum), 1))
	if err == nil && f.header.Shnum == 0 {
		err = f.readSections(max(f.sections[0].Size, 1))
	}
	return f, err
}

func (f *elfFile) isCodeObject() bool { return elf.Machine(f.header.Machine) == elf.EM_AMDGPU }

// extent returns the size of the file, where nothing around it says: the end of its last part.
func (f *elfFile) extent() uint64 {
	headerSize := binary.Size(elf.Section32{})
	if f.wide {
		headerSize = binary.Size(elf.Section64{})
	}
	end := f.header.Shoff + uint64(len(f.sections)*headerSize)
	for _, s := range f.sections {
		if hasBytes(s) {
			end = max(end, s.Off+s.Size)
		}
	}
	return end
}

func hasBytes(s elf.Section64) bool {
	kind := elf.SectionType(s.Type)
	return kind != elf.SHT_NOBITS && kind != elf.SHT_NULL
}

func (f *elfFile) readSections(count uint64) (err error) {
	const what = "the table of ELF sections"
	if f.wide {
		f.sections, err = readTable[elf.Section64](f.span, what, f.order, f.header.Shoff, count)
		return err
	}
	narrow, err := readTable[elf.Section32](f.span, what, f.order, f.header.Shoff, count)
	f.sections = nil
	for _, s := range narrow {
		f.sections = append(f.sections, elf.Section64{
			Name: s.Name, Type: s.Type, Addr: uint64(s.Addr), Off: uint64(s.Off), Size: uint64(s.Size), Link: s.Link,
		})
	}
	return err
}

// section returns the bytes of the section with that index.
func (f *elfFile) section(index int) (span, error) {
	if index < 0 || index >= len(f.sections) {
		return span{}, fmt.Errorf("ELF section %d is referred to, and there are %d", index, len(f.sections))
	}
	s := f.sections[index]
	if !hasBytes(s) {
		return f.from(f.size), nil
	}
	return f.sub("an ELF section", s.Off, s.Size)
}

func (f *elfFile) borrowSection(what string, index int) ([]byte, error) {
	s, err := f.section(index)
	if err != nil {
		return nil, err
	}
	return s.borrow(what)
}

func (w *walker) elf(s span, p place) error {
	f, err := openELF(s)
	if err != nil {
		return err
	}
	sections, err := f.namedSections()
	if err != nil {
		return err
	}
	if !f.isCodeObject() {
		return w.hostFile(s, sections, p)
	}
	w.enterBundle(p)
	o, err := readObject(f)
	if err != nil {
		return err
	}
	o.Member, o.Entry, o.Bundle = p.member, p.entry, w.current.Number
	o.Stripped = !slices.ContainsFunc(sections, func(s section) bool { return s.name == ".strtab" })
	w.current.Objects = append(w.current.Objects, o)
	return nil
}

// namedSections also checks that every section lies in the file.
func (f *elfFile) namedSections() ([]section, error) {
	if len(f.sections) == 0 {
		return nil, nil
	}
	namesIndex := int(f.header.Shstrndx)
	if elf.SectionIndex(namesIndex) == elf.SHN_XINDEX {
		namesIndex = int(f.sections[0].Link)
	}
	names, err := f.borrowSection("the names of the ELF sections", namesIndex)
	if err != nil {
		return nil, err
	}
	sections := make([]section, len(f.sections))
	for i, header := range f.sections {
		name, err := f.nameAt(names, uint64(header.Name), 0)
		if err != nil {
			return nil, err
		}
		sections[i].name = string(name)
		sections[i].span, err = f.section(i)
		if err != nil {
			return nil, err
		}
	}
	return sections, nil
}
