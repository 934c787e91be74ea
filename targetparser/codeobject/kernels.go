package codeobject

import (
	"bytes"
	"cmp"
	"debug/elf"
	"fmt"
	"slices"
)

// readKernels reads each kernel's metadata from the notes, and finds its descriptor by its
// symbol. A descriptor that no metadata names is a kernel too, since ROCm's loader needs no more.
func (o *Object) readKernels(f *elfFile) error {
	if err := f.eachMetadataNote(o.addMetadata); err != nil {
		return err
	}
	sites, err := o.descriptorSites(f)
	if err != nil {
		return err
	}
	return o.readDescriptors(f, sites)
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

// A location is where a symbol lies.
type location struct {
	section uint16 // 0 for a symbol that is not defined
	address uint64
}

// A site is where the descriptor of a kernel lies.
type site struct {
	location
	kernel int // its index in the object
}

// descriptorSuffix ends the name of a descriptor's symbol.
const descriptorSuffix = ".kd"

// descriptorSites returns the site of each kernel, after it has added the kernels that have no metadata.
func (o *Object) descriptorSites(f *elfFile) ([]site, error) {
	sites, bySymbol := make([]site, len(o.Kernels)), make(map[string]*site, len(o.Kernels))
	for i := range o.Kernels {
		bySymbol[o.Kernels[i].Symbol] = &sites[i]
	}
	var bare []site
	err := f.eachDataSymbol(func(name []byte, at location) {
		if s := bySymbol[string(name)]; s != nil {
			s.location = at
		} else if kernel, ok := bytes.CutSuffix(name, []byte(descriptorSuffix)); ok {
			bare = append(bare, site{at, len(o.Kernels)})
			o.Kernels = append(o.Kernels, Kernel{Name: string(kernel), Symbol: string(name), NoMetadata: true})
		}
	})
	if err != nil {
		return nil, err
	}
	for i := range sites {
		k := &o.Kernels[i]
		if sites[i].section == 0 {
			sites[i] = *bySymbol[k.Symbol] // of a later kernel with the same symbol
		}
		if sites[i].section == 0 {
			return nil, fmt.Errorf("kernel %q: there is no symbol %q for its descriptor", k.Name, k.Symbol)
		}
		sites[i].kernel = i
	}
	return append(sites, bare...), nil
}

// eachDataSymbol calls visit for each symbol that is defined and is no function. The name is only lent.
func (f *elfFile) eachDataSymbol(visit func(name []byte, at location)) error {
	index := -1
	for i, s := range f.sections {
		if kind := elf.SectionType(s.Type); kind == elf.SHT_SYMTAB || kind == elf.SHT_DYNSYM && index < 0 {
			index = i
		}
	}
	if index < 0 || !f.wide {
		return nil
	}
	symbols, err := f.read("the symbol table", f.sections[index].Off, f.sections[index].Size)
	if err != nil {
		return err
	}
	names, err := f.borrowSection("the names of the symbols", int(f.sections[index].Link))
	if err != nil {
		return err
	}
	// The fields of elf.Sym64 are picked out by hand, since a library has a million of them.
	for ; len(symbols) >= elf.Sym64Size; symbols = symbols[elf.Sym64Size:] {
		kind, section := elf.ST_TYPE(symbols[4]), f.order.Uint16(symbols[6:])
		if kind == elf.STT_FUNC || section == 0 || elf.SectionIndex(section) == elf.SHN_ABS {
			continue
		}
		name, err := f.nameAt(names, uint64(f.order.Uint32(symbols)), 0)
		if err != nil {
			return err
		}
		visit(name, location{section, f.order.Uint64(symbols[8:])})
	}
	return nil
}

// readDescriptors takes one read for each run of descriptors that lie side by side.
func (o *Object) readDescriptors(f *elfFile, sites []site) error {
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
			return fmt.Errorf("kernel %q: %w", o.Kernels[sites[n-1].kernel].Name, err)
		}
		for i, site := range sites[:n] {
			k := &o.Kernels[site.kernel]
			k.Descriptor = ParseDescriptor([DescriptorSize]byte(data[i*DescriptorSize:]))
			if !k.hasMode {
				k.WGPMode = k.Descriptor.WGPMode()
			}
			if k.NoMetadata {
				o.fillFromDescriptor(k)
			}
		}
		sites = sites[n:]
	}
	return nil
}

// fillFromDescriptor gives a kernel without metadata the figures that its descriptor has.
func (o *Object) fillFromDescriptor(k *Kernel) {
	d := k.Descriptor
	k.LDS, k.Scratch, k.KernargSize = int(d.GroupSegmentFixedSize), int(d.PrivateSegmentFixedSize), int(d.KernargSize)
	k.UsesDynamicStack = d.Properties&UsesDynamicStack != 0
	id, known := o.TargetID()
	if !known || !id.Kind.IsAMDGCN() {
		return
	}
	k.WaveSize, k.VGPRs, k.SGPRs = int(d.WaveSize(id.Kind)), d.VGPRs(id.Kind), d.SGPRs(id.Kind)
}
