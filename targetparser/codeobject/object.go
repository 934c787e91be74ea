package codeobject

import (
	"cmp"
	"debug/elf"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
)

// Code object versions.
const (
	OldestReadVersion = 3 // whose kernels are read
	OldestVersion     = 5 // that every runtime loads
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

// UnmarshalText reads what MarshalText writes.
func (a *OSABI) UnmarshalText(text []byte) error {
	for number := range math.MaxUint8 + 1 {
		if OSABI(number).String() == string(text) {
			*a = OSABI(number)
			return nil
		}
	}
	return fmt.Errorf("got the OS ABI %q, want HSA, PAL or Mesa3D", text)
}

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
	Member string // as in its Bundle

	Stripped bool // of its .strtab section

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
			return o, fmt.Errorf("%w: %w", o.newer(), err)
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

// CheckReadable returns nil if Kernels has the object's kernels, and else why it is empty.
func (o *Object) CheckReadable() error {
	if o.Version < OldestReadVersion {
		return fmt.Errorf("the kernels for %s cannot be read: that takes the HSA ABI, and version %d or later",
			cmp.Or(o.Target, "an unnamed GPU"), OldestReadVersion)
	}
	return nil
}

// TargetID returns the object's target, and false if its GPU is not in the table.
func (o *Object) TargetID() (targetparser.TargetID, bool) { return o.Flags.TargetID() }

// entryTarget returns the target that the object's entry in a HIP bundle names. HIP
// goes by that to choose an object, and only then looks at the object's own.
func (o *Object) entryTarget() (id targetparser.TargetID, isHIP bool, err error) {
	if !strings.HasPrefix(o.Entry, "hip") {
		return id, false, nil
	}
	// The triple before the processor has three parts or four.
	_, processor, _ := strings.Cut(o.Entry, "-gfx")
	id, err = targetparser.ParseTargetID("gfx" + processor)
	if err != nil {
		err = fmt.Errorf("its entry in the bundle, %q, names no known target", o.Entry)
	}
	return id, true, err
}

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
