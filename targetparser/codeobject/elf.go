package codeobject

import (
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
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
	if f.header.Shoff == 0 {
		return nil, errors.New("the ELF file has no section headers")
	}
	// A count too large for the header is kept in the first section's.
	if err = f.readSections(max(uint64(f.header.Shnum), 1)); err == nil && f.header.Shnum == 0 {
		err = f.readSections(max(f.sections[0].Size, 1))
	}
	return f, err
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
	if kind := elf.SectionType(s.Type); kind == elf.SHT_NOBITS || kind == elf.SHT_NULL {
		return f.from(f.size), nil
	}
	return f.sub("an ELF section", s.Off, s.Size)
}

func (f *elfFile) readSection(what string, index int) ([]byte, error) {
	s, err := f.section(index)
	if err != nil {
		return nil, err
	}
	return s.read(what, 0, s.size)
}

func (w *walker) elf(s span, p place) error {
	f, err := openELF(s)
	if err != nil {
		return err
	}
	for i := range f.sections {
		if _, err := f.section(i); err != nil {
			return err
		}
	}
	if elf.Machine(f.header.Machine) != elf.EM_AMDGPU {
		return w.hostSections(f, p)
	}
	o, err := readObject(f)
	if err != nil {
		return err
	}
	o.Member, o.Entry, o.Bundle = p.member, p.entry, w.inBundle(p).bundle
	w.objects = append(w.objects, o)
	return nil
}

func (w *walker) hostSections(f *elfFile, p place) error {
	namesIndex := int(f.header.Shstrndx)
	if elf.SectionIndex(namesIndex) == elf.SHN_XINDEX {
		namesIndex = int(f.sections[0].Link)
	}
	names, err := f.readSection("the names of the ELF sections", namesIndex)
	if err != nil {
		return err
	}
	for i, header := range f.sections {
		name, err := f.nameAt(names, uint64(header.Name), 0)
		if err != nil {
			return err
		}
		s, err := f.section(i)
		if err == nil {
			err = w.hostSection(string(name), s, p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// hostSection reads a section of a host's file if it is one that holds GPU code.
func (w *walker) hostSection(name string, s span, p place) error {
	// A Windows program keeps only the first eight bytes of a name.
	switch name {
	case ".hip_fatbin", ".hip_fat", ".llvm.offloading", ".llvm.of":
	default:
		return nil
	}
	if err := w.containers(s, p); err != nil {
		return fmt.Errorf("section %s: %w", name, err)
	}
	return nil
}

// metadataNotes returns the payload of each metadata note.
func (f *elfFile) metadataNotes() ([][]byte, error) {
	const headerSize, align, metadataType = 12, 4, 32
	var payloads [][]byte
	for i, s := range f.sections {
		if elf.SectionType(s.Type) != elf.SHT_NOTE {
			continue
		}
		notes, err := f.readSection("a section of notes", i)
		if err != nil {
			return nil, err
		}
		for len(notes) >= headerSize {
			nameSize, size := uint64(f.order.Uint32(notes)), uint64(f.order.Uint32(notes[4:]))
			start := headerSize + alignUp(nameSize, align)
			if start+size > uint64(len(notes)) {
				return nil, fmt.Errorf("cut short or corrupt: a note takes %d bytes, and its section has %d left", start+size, len(notes))
			}
			if owner := string(notes[headerSize:][:nameSize]); owner == "AMDGPU\x00" && f.order.Uint32(notes[8:]) == metadataType {
				payloads = append(payloads, notes[start:start+size])
			}
			notes = notes[min(alignUp(start+size, align), uint64(len(notes))):]
		}
	}
	return payloads, nil
}

// descriptorSymbols returns the symbols of the kernel descriptors, by name.
func (f *elfFile) descriptorSymbols() (map[string]elf.Sym64, error) {
	index := -1
	for i, s := range f.sections {
		if kind := elf.SectionType(s.Type); kind == elf.SHT_SYMTAB || kind == elf.SHT_DYNSYM && index < 0 {
			index = i
		}
	}
	if index < 0 || !f.wide {
		return nil, errors.New("the code object has kernels but no 64-bit symbol table")
	}
	s := f.sections[index]
	symbols, err := readTable[elf.Sym64](f.span, "the symbol table", f.order, s.Off, s.Size/elf.Sym64Size)
	if err != nil {
		return nil, err
	}
	names, err := f.readSection("the names of the symbols", int(s.Link))
	if err != nil {
		return nil, err
	}
	found := map[string]elf.Sym64{}
	for _, symbol := range symbols {
		if elf.ST_TYPE(symbol.Info) == elf.STT_FUNC || symbol.Shndx == 0 {
			continue
		}
		name, err := f.nameAt(names, uint64(symbol.Name), 0)
		if err != nil {
			return nil, err
		}
		if symbol.Size == DescriptorSize || strings.HasSuffix(string(name), ".kd") {
			found[string(name)] = symbol
		}
	}
	return found, nil
}

// descriptor reads the kernel descriptor at a symbol.
func (f *elfFile) descriptor(symbol elf.Sym64) (Descriptor, error) {
	s, err := f.section(int(symbol.Shndx))
	if err != nil {
		return Descriptor{}, err
	}
	data, err := s.read("the descriptor", symbol.Value-f.sections[symbol.Shndx].Addr, DescriptorSize)
	if err != nil {
		return Descriptor{}, err
	}
	return ParseDescriptor([DescriptorSize]byte(data)), nil
}
