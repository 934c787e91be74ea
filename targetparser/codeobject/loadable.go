package codeobject

import (
	"debug/elf"
	"errors"
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/targetparser"
)

// A Runtime is software that loads code objects.
type Runtime string

// The runtimes whose rules are known. The other two load through the first, so
// they refuse whatever it does.
const (
	ROCmLoader  Runtime = "ROCm's loader"
	HIP         Runtime = "HIP"
	LLVMOffload Runtime = "LLVM's offload runtime" // of OpenMP
)

// A Refusal says why a runtime does not load an object.
type Refusal struct {
	By     Runtime
	Reason error
}

func (r Refusal) Error() string { return fmt.Sprintf("%s refuses it: %v", r.By, r.Reason) }

func (r Refusal) Unwrap() error { return r.Reason }

// Refusals returns the runtimes that do not load the object, each with its
// reason. If ROCm's loader is among them, it stands alone, for all.
func (o *Object) Refusals() []Refusal {
	if err := o.checkLoader(); err != nil {
		return []Refusal{{ROCmLoader, err}}
	}
	var refusals []Refusal
	if err := o.checkHIP(); err != nil {
		refusals = append(refusals, Refusal{HIP, err})
	}
	if err := o.checkLLVMOffload(); err != nil {
		refusals = append(refusals, Refusal{LLVMOffload, err})
	}
	return refusals
}

// CheckLoadable returns nil if every runtime loads the object, and else its
// Refusals. The error for a version after the newest wraps ErrNewer.
func (o *Object) CheckLoadable() (err error) {
	for _, refusal := range o.Refusals() {
		if err == nil {
			err = refusal
		} else {
			err = fmt.Errorf("%w; %w", err, refusal)
		}
	}
	return err
}

func (o *Object) checkLoader() error {
	const firstGenericVersion = 6
	id, unknown := o.knownTarget()
	switch {
	case o.OSABI != HSA:
		return fmt.Errorf("the code object is built for %s, not HSA", o.OSABI)
	case o.Version > NewestVersion:
		return o.newer()
	case unknown != nil && (o.Version > firstVersion || o.Flags != 0): // the first can name its GPU in a note alone
		return unknown
	case id.Kind.IsR600():
		return fmt.Errorf("%s is an R600 GPU, which has no HSA runtime", id.Kind)
	case id.Kind.IsGeneric() && o.Version < firstGenericVersion:
		return fmt.Errorf("%s needs code object version %d, not %d", id.Kind, firstGenericVersion, o.Version)
	case o.Type != elf.ET_DYN:
		return fmt.Errorf("the code object is not linked: got %v, want ET_DYN", o.Type)
	}
	return nil
}

func (o *Object) checkHIP() error {
	switch {
	case o.Stripped:
		return errors.New("it has no .strtab section: link it without stripping")
	case len(o.Kernels) > 0 && o.Kernels[0].NoMetadata: // those with metadata come first
		return errors.New("it has no metadata note")
	}
	return o.checkEntryAgrees()
}

// checkEntryAgrees fails if the code runs on no device for which HIP would choose its entry.
func (o *Object) checkEntryAgrees() error {
	entry, isHIP, err := o.entryTarget()
	code, known := o.TargetID()
	if !isHIP || !known || err != nil {
		return err
	}
	for _, device := range slices.Concat(entry.Variants(), code.Variants()) {
		if entry.RunsOn(device) && code.RunsOn(device) {
			return nil
		}
	}
	return fmt.Errorf("its entry in the bundle is for %s, and its code for %s", entry, code)
}

func (o *Object) checkLLVMOffload() error {
	id, _ := o.TargetID()
	switch {
	case o.Version < OldestVersion:
		return fmt.Errorf("it takes versions %d and %d, not %d (%s takes 1 to %[2]d)",
			OldestVersion, NewestVersion, o.Version, ROCmLoader)
	case id.Kind.ISA().Compare(targetparser.GFX700.ISA()) < 0:
		return fmt.Errorf("it takes %s and later, not %s", targetparser.GFX700, id.Kind)
	}
	return nil
}

func (o *Object) newer() error {
	return fmt.Errorf("%w: its ELF ABI version is %d, want at most %d",
		newerError("code object", o.Version, NewestVersion), o.Version-firstVersion, NewestVersion-firstVersion)
}
