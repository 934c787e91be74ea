package codeobject

import (
	"cmp"
	"debug/elf"
	"errors"
	"fmt"
	"slices"
)

// readKernels reads each kernel's metadata from the notes, and finds its descriptor by its symbol.
func (o *Object) readKernels(f *elfFile) error {
	hasMetadata := false
	err := f.eachMetadataNote(func(note []byte) error {
		hasMetadata = true
		return o.addMetadata(note)
	})
	switch {
	case err != nil:
		return err
	case !hasMetadata && o.Type == elf.ET_DYN:
		return errors.New("corrupt: the code object has no metadata note")
	case len(o.Kernels) == 0:
		return nil
	}
	sites, err := f.descriptorSites(o.Kernels)
	if err != nil {
		return err
	}
	return f.readDescriptors(sites)
}

func (f *elfFile) eachMetadataNote(read func(payload []byte) error) error {
	const headerSize, align, metadataType = 12, 4, 32
	for i, s := range f.sections {
		if elf.SectionType(s.Type) != elf.SHT_NOTE {
			continue
		}
		notes, err := f.borrowSection("a section of notes", i)
		if err != nil {
			return err
		}
		for len(notes) >= headerSize {
			nameSize, size := uint64(f.order.Uint32(notes)), uint64(f.order.Uint32(notes[4:]))
			start := headerSize + alignUp(nameSize, align)
			if start+size > uint64(len(notes)) {
				return fmt.Errorf("cut short or corrupt: a note takes %d bytes, and its section has %d left", start+size, len(notes))
			}
			if owner := string(notes[headerSize:][:nameSize]); owner == "AMDGPU\x00" && f.order.Uint32(notes[8:]) == metadataType {
				if err := read(notes[start : start+size]); err != nil {
					return err
				}
			}
			notes = notes[min(alignUp(start+size, align), uint64(len(notes))):]
		}
	}
	return nil
}

// A site is where the descriptor of a kernel lies.
type site struct {
	kernel  *Kernel
	section uint16 // 0 until it is found
	address uint64
}

func (f *elfFile) descriptorSites(kernels []Kernel) ([]site, error) {
	index := -1
	for i, s := range f.sections {
		if kind := elf.SectionType(s.Type); kind == elf.SHT_SYMTAB || kind == elf.SHT_DYNSYM && index < 0 {
			index = i
		}
	}
	if index < 0 || !f.wide {
		return nil, errors.New("the code object has kernels but no 64-bit symbol table")
	}
	symbols, err := f.read("the symbol table", f.sections[index].Off, f.sections[index].Size)
	if err != nil {
		return nil, err
	}
	names, err := f.borrowSection("the names of the symbols", int(f.sections[index].Link))
	if err != nil {
		return nil, err
	}
	sites, bySymbol := make([]site, len(kernels)), make(map[string]*site, len(kernels))
	for i := range kernels {
		bySymbol[kernels[i].Symbol] = &sites[i]
	}
	// The fields of elf.Sym64 are picked out by hand, since a library has a million of them.
	for ; len(symbols) >= elf.Sym64Size; symbols = symbols[elf.Sym64Size:] {
		kind, section := elf.ST_TYPE(symbols[4]), f.order.Uint16(symbols[6:])
		if kind == elf.STT_FUNC || section == 0 {
			continue
		}
		name, err := f.nameAt(names, uint64(f.order.Uint32(symbols)), 0)
		if err != nil {
			return nil, err
		}
		if s := bySymbol[string(name)]; s != nil {
			s.section, s.address = section, f.order.Uint64(symbols[8:])
		}
	}
	for i := range kernels {
		k := &kernels[i]
		if sites[i].section == 0 {
			sites[i] = *bySymbol[k.Symbol] // of a later kernel with the same symbol
		}
		if sites[i].kernel = k; sites[i].section == 0 {
			return nil, fmt.Errorf("kernel %q: there is no symbol %q for its descriptor", k.Name, k.Symbol)
		}
	}
	return sites, nil
}

// readDescriptors takes one read for each run of descriptors that lie side by side.
func (f *elfFile) readDescriptors(sites []site) error {
	slices.SortFunc(sites, func(a, b site) int {
		return cmp.Or(cmp.Compare(a.section, b.section), cmp.Compare(a.address, b.address))
	})
	for len(sites) > 0 {
		first, n := sites[0], 1
		for n < len(sites) && sites[n].section == first.section && sites[n].address == sites[n-1].address+DescriptorSize {
			n++
		}
		var data []byte
		s, err := f.section(int(first.section))
		if err == nil {
			data, err = s.read("the descriptor", first.address-f.sections[first.section].Addr, uint64(n)*DescriptorSize)
		}
		if err != nil {
			return fmt.Errorf("kernel %q: %w", sites[n-1].kernel.Name, err)
		}
		for i, site := range sites[:n] {
			k := site.kernel
			k.Descriptor = ParseDescriptor([DescriptorSize]byte(data[i*DescriptorSize:]))
			if !k.hasMode {
				k.WGPMode = k.Descriptor.WGPMode()
			}
		}
		sites = sites[n:]
	}
	return nil
}
