package targetparser

// Fields of e_flags in a code object's ELF header, from version 4 on.
const (
	elfMachMask     = 0xff
	elfXNACKShift   = 8
	elfSRAMECCShift = 10
	elfUnusedBits   = 0xfff000
	elfGenericShift = 24
)

// ELFFlags are the e_flags of an ELF header, in code object version 4 or later.
type ELFFlags uint32

// ELFFlags returns the flags that a compiler writes for id.
func (id TargetID) ELFFlags() ELFFlags {
	mach, _ := id.Kind.ELFMach()
	// A GPU that has a feature but no choice of mode is marked "any".
	xnack := max(id.XNACK, anyIf(id.Kind.Has(FeatureXNACKSupport)))
	sramecc := max(id.SRAMECC, anyIf(id.Kind.Has(FeatureSRAMECCSupport)))
	return ELFFlags(mach) | ELFFlags(xnack)<<elfXNACKShift | ELFFlags(sramecc)<<elfSRAMECCShift |
		ELFFlags(id.Kind.GenericVersion())<<elfGenericShift
}

// ELFFlagsFromV3 converts the flags of code object version 3, which has one bit for each mode.
func ELFFlagsFromV3(flags uint32) ELFFlags {
	xnack, sramecc := ELFFlags(Off)+ELFFlags(flags>>8&1), ELFFlags(Off)+ELFFlags(flags>>9&1)
	return ELFFlags(flags&elfMachMask) | xnack<<elfXNACKShift | sramecc<<elfSRAMECCShift
}

// Mach returns the number of the processor, whether or not it is in the table.
func (f ELFFlags) Mach() int { return int(f & elfMachMask) }

// GenericVersion returns the version of generic code, or 0 for code of one GPU.
func (f ELFFlags) GenericVersion() int { return int(f >> elfGenericShift) }

// TargetID returns the ID that the flags stand for, and false if the processor
// is not in the table. As in ROCm's loader, a mode that the GPU does not offer
// is ignored.
func (f ELFFlags) TargetID() (TargetID, bool) {
	k, ok := LookupByELFMach(f.Mach())
	id := k.TargetID()
	if id.XNACK == Any {
		id.XNACK = max(Any, Setting(f>>elfXNACKShift&3))
	}
	if id.SRAMECC == Any {
		id.SRAMECC = max(Any, Setting(f>>elfSRAMECCShift&3))
	}
	return id, ok
}
