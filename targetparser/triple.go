package targetparser

import (
	"fmt"
	"strings"
)

// A Triple names an architecture, vendor, operating system and environment, as
// in amdgcn-amd-amdhsa. Its parts are kept as they were spelled.
type Triple struct {
	Arch, Vendor, OS, Environment string
}

// ParseTriple splits a triple. Missing parts are empty.
func ParseTriple(s string) Triple {
	var parts [4]string
	copy(parts[:], strings.SplitN(s, "-", len(parts)))
	return Triple{parts[0], parts[1], parts[2], parts[3]}
}

// String joins the parts, leaving out empty ones at the end.
func (t Triple) String() string { return strings.TrimRight(t.fourParts(), "-") }

func (t Triple) fourParts() string {
	return t.Arch + "-" + t.Vendor + "-" + t.OS + "-" + t.Environment
}

// SubArch returns the triple's subarch, and false if its architecture is not AMDGCN.
func (t Triple) SubArch() (SubArch, bool) { return ParseSubArch(t.Arch) }

// IsHSA reports whether the operating system is amdhsa.
func (t Triple) IsHSA() bool { return t.OS == "amdhsa" }

// Processor looks a name up among the processors of the triple's architecture,
// AMDGCN or R600. With a subarch, an empty name or "generic" is the subarch's Kind.
// Without one they are None, which is no error.
func (t Triple) Processor(name string) (Kind, error) {
	sub, amdgcn := t.SubArch()
	r600 := t.Arch == "r600"
	if !amdgcn && !r600 {
		return None, unknownArch(t.Arch)
	}
	k, ok := Parse(name)
	switch {
	case name == "" || k == PseudoGeneric:
		return sub.Kind(), nil
	case !ok:
		return None, &UnknownProcessorError{name}
	case r600 != k.IsR600():
		return None, fmt.Errorf("%s is an %s processor, not %s", name, k.Arch(), t.Arch)
	case !r600 && !sub.Accepts(k):
		return None, fmt.Errorf("%s is not a processor of %s", name, sub)
	}
	return k, nil
}

// Compatible reports whether code for the two triples can be mixed: they are
// AMDGCN with compatible subarches, and agree in the other parts. A part that
// is "unknown" equals an empty one.
func (t Triple) Compatible(u Triple) bool {
	a, okA := t.SubArch()
	b, okB := u.SubArch()
	return okA && okB && a.Compatible(b) &&
		samePart(t.Vendor, u.Vendor) && samePart(t.OS, u.OS) && samePart(t.Environment, u.Environment)
}

func samePart(a, b string) bool {
	unknown := func(s string) bool { return s == "" || s == "unknown" }
	return a == b || unknown(a) && unknown(b)
}

// Merge returns the triple with the more specific subarch, or u if neither is.
func (t Triple) Merge(u Triple) Triple {
	a, _ := t.SubArch()
	b, _ := u.SubArch()
	if a != b && (b.IsZero() || b == a.Major()) {
		return t
	}
	return u
}
