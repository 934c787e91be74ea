package codeobject

import (
	"debug/elf"
	"errors"
	"fmt"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
)

// Code object versions.
const (
	OldestReadVersion = 3 // whose kernels are read
	OldestVersion     = 5 // that is loadable
	NewestVersion     = 6
)

// An OSABI is the runtime that an object is built for.
type OSABI uint8

// The runtimes of AMD GPUs.
const (
	HSA    OSABI = 64
	PAL    OSABI = 65
	Mesa3D OSABI = 66
)

func (a OSABI) String() string {
	if a < HSA || a > Mesa3D {
		return fmt.Sprintf("OS ABI %d", uint8(a))
	}
	return [...]string{"HSA", "PAL", "Mesa3D"}[a-HSA]
}

// MarshalText returns the ABI's String.
func (a OSABI) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// An Object is one code object: the kernels for one target.
type Object struct {
	// Target is the canonical target ID, such as "gfx90a:xnack+". For a GPU that
	// is not in the table it is what the metadata says, if anything.
	Target  string
	Version int // of the code object format; 0 unless the ABI is HSA

	OSABI OSABI
	Type  elf.Type
	Flags targetparser.ELFFlags // converted, if the Version is below 4
	Size  int64                 // bytes, uncompressed

	FullTarget      string // with its triple, as the metadata spells it
	MetadataVersion [2]int

	// Bundle numbers the file's bundles from 1. The objects of one bundle are the
	// same code for different targets. A lone object is a bundle of its own.
	Bundle int
	Entry  string // the ID of its entry in a clang bundle
	Member string // the name of its member in an archive

	// Kernels is empty for version 2 and for other ABIs, whose metadata is different.
	Kernels []Kernel
}

// ErrNewer is wrapped by errors about a format that is newer than this package.
var ErrNewer = errors.New("newer than supported")

func newerError(format string, version, newest int) error {
	return fmt.Errorf("%s version %d is %w (the newest is %d)", format, version, ErrNewer, newest)
}

const firstVersion = 2 // what an ABI version of 0 stands for

func readObject(f *elfFile) (Object, error) {
	h := f.header
	o := Object{
		OSABI: OSABI(h.Ident[elf.EI_OSABI]),
		Type:  elf.Type(h.Type),
		Flags: targetparser.ELFFlags(h.Flags),
		Size:  int64(f.size),
	}
	if o.OSABI == HSA {
		o.Version = int(h.Ident[elf.EI_ABIVERSION]) + firstVersion
	}
	switch {
	case o.Version == firstVersion && h.Flags <= 3: // two flags, and no processor
		o.Flags = 0
	case o.Version < 4:
		o.Flags = targetparser.ELFFlagsFromV3(h.Flags)
	}
	if o.Version >= OldestReadVersion {
		if err := o.readKernels(f); err != nil && o.Version > NewestVersion {
			return o, fmt.Errorf("%w: %w", o.CheckLoadable(), err)
		} else if err != nil {
			return o, err
		}
	}
	if id, ok := o.TargetID(); ok {
		o.Target = id.String()
	} else if parts := strings.SplitN(o.FullTarget, "-", 5); len(parts) == 5 {
		o.Target = parts[4]
	}
	return o, nil
}

func (o *Object) readKernels(f *elfFile) error {
	notes, err := f.metadataNotes()
	if err != nil {
		return err
	}
	for _, note := range notes {
		if err := o.addMetadata(note); err != nil {
			return err
		}
	}
	if len(notes) == 0 && o.Type == elf.ET_DYN {
		return errors.New("corrupt: the code object has no metadata note")
	}
	if len(o.Kernels) == 0 {
		return nil
	}
	symbols, err := f.descriptorSymbols()
	if err != nil {
		return err
	}
	for i := range o.Kernels {
		k := &o.Kernels[i]
		symbol, ok := symbols[k.Symbol]
		if !ok {
			return fmt.Errorf("kernel %q: there is no symbol %q for its descriptor", k.Name, k.Symbol)
		}
		if k.Descriptor, err = f.descriptor(symbol); err != nil {
			return fmt.Errorf("kernel %q: %w", k.Name, err)
		}
		if !k.hasMode {
			k.WGPMode = k.Descriptor.WGPMode()
		}
	}
	return nil
}

// TargetID returns the object's target, and false if its GPU is not in the table.
func (o *Object) TargetID() (targetparser.TargetID, bool) { return o.Flags.TargetID() }

// knownTarget is TargetID with an error that names what is unknown.
func (o *Object) knownTarget() (targetparser.TargetID, error) {
	id, ok := o.TargetID()
	switch {
	case ok:
		return id, nil
	case o.Target == "":
		return id, fmt.Errorf("unknown processor number %#x", o.Flags.Mach())
	}
	return id, fmt.Errorf("unknown processor %q (number %#x)", o.Target, o.Flags.Mach())
}

// CheckLoadable returns nil if an HSA runtime can load the object: it is linked,
// has the HSA ABI and version 5 or 6, and is for a known processor. The error
// for a later version wraps ErrNewer.
func (o *Object) CheckLoadable() error {
	const firstGenericVersion = 6
	id, unknown := o.knownTarget()
	switch {
	case o.OSABI != HSA:
		return fmt.Errorf("the code object is built for %s, not HSA", o.OSABI)
	case o.Version < OldestVersion:
		return fmt.Errorf("code object version %d is too old: rebuild it as version %d or above (-mcode-object-version=%[2]d)", o.Version, OldestVersion)
	case o.Version > NewestVersion:
		return fmt.Errorf("%w: its ELF ABI version is %d, want at most %d",
			newerError("code object", o.Version, NewestVersion), o.Version-firstVersion, NewestVersion-firstVersion)
	case unknown != nil:
		return unknown
	case !id.Kind.IsAMDGCN():
		return fmt.Errorf("%s is an R600 GPU, which has no HSA runtime", id.Kind)
	case id.Kind.IsGeneric() && o.Version < firstGenericVersion:
		return fmt.Errorf("%s needs code object version %d, not %d", id.Kind, firstGenericVersion, o.Version)
	case o.Type != elf.ET_DYN:
		return fmt.Errorf("the code object is not linked: got %v, want ET_DYN", o.Type)
	}
	return nil
}
