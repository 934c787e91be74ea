package targetparser

import "fmt"

// A SubArch is an architecture word of a triple that narrows down the GPU:
// amdgpu9.0a for gfx90a, amdgpu11 for gfx11-generic, or amdgpu7 for all of gfx7.
// The zero SubArch, spelled amdgpu or amdgcn, narrows nothing.
type SubArch struct {
	kind   Kind // if shared, the first GPU that shares the word
	shared bool
}

// ParseSubArch reads an architecture word. Plain "amdgpu" and "amdgcn" give the
// zero SubArch and true.
func ParseSubArch(word string) (SubArch, bool) {
	if k, ok := LookupBySubArchName(word); ok {
		return SubArch{kind: k}, true
	}
	for k := range LookupBySharedSubArchName(word) {
		return SubArch{kind: k, shared: true}, true
	}
	return SubArch{}, word == "amdgpu" || word == "amdgcn"
}

// SubArch returns the subarch that means k alone. It is zero for None, R600, the
// pseudo targets and the retired GPUs.
func (k Kind) SubArch() SubArch {
	if _, ok := k.SubArchName(); !ok {
		return SubArch{}
	}
	return SubArch{kind: k}
}

// IsZero reports whether s is no subarch.
func (s SubArch) IsZero() bool { return s == SubArch{} }

// String returns the architecture word, which is "amdgpu" for the zero SubArch.
func (s SubArch) String() string {
	word, ok := s.kind.SubArchName()
	if s.shared {
		word, ok = s.kind.SharedSubArchName()
	}
	if !ok {
		return "amdgpu"
	}
	return word
}

// Kind returns the processor that s means. It is None for the zero SubArch and
// for amdgpu6, amdgpu7 and amdgpu8, which have no generic processor.
func (s SubArch) Kind() Kind {
	if s.shared {
		return None
	}
	return s.kind
}

// DefaultKind returns the processor to compile for when only s is given: its
// Kind, or the first GPU of amdgpu6, amdgpu7 or amdgpu8.
func (s SubArch) DefaultKind() Kind { return s.kind }

// ISA returns the ISA version of the DefaultKind.
func (s SubArch) ISA() ISA { return s.kind.ISA() }

// Major returns the widest subarch whose code runs on s. That is s itself if no
// other covers it, as with gfx90a.
func (s SubArch) Major() SubArch {
	if generic, ok := s.kind.Generic(); ok {
		return generic.SubArch()
	}
	if word, ok := s.kind.SharedSubArchName(); ok {
		s, _ = ParseSubArch(word)
	}
	return s
}

// Compatible reports whether some GPU belongs to both subarches: they are
// equal, either is zero, or one is the other's Major.
func (s SubArch) Compatible(t SubArch) bool {
	return s == t || s.IsZero() || t.IsZero() || s == t.Major() || t == s.Major()
}

// Accepts reports whether k may be named together with s. The zero SubArch
// accepts every AMDGCN processor, and only it accepts those that have no subarch.
func (s SubArch) Accepts(k Kind) bool {
	return k.IsAMDGCN() && (s.IsZero() || !k.SubArch().IsZero() && s.Compatible(k.SubArch()))
}

// Names lists the processors that s accepts, without the pseudo targets and the
// retired GPUs: canonical names first, then aliases.
func (s SubArch) Names() []string {
	return names(func(k Kind) bool { return s.Accepts(k) && !k.SubArch().IsZero() })
}

// R600Names lists the R600 GPUs: canonical names first, then aliases.
func R600Names() []string { return names(Kind.IsR600) }

func names(keep func(Kind) bool) []string {
	var canonical, aliases []string
	for k := range Kinds() {
		if keep(k) {
			canonical = append(canonical, k.String())
			aliases = append(aliases, k.Aliases()...)
		}
	}
	return append(canonical, aliases...)
}

func unknownArch(word string) error { return fmt.Errorf("unknown AMDGCN architecture %q", word) }

// MarshalText returns the subarch's String.
func (s SubArch) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what ParseSubArch does.
func (s *SubArch) UnmarshalText(text []byte) error {
	parsed, ok := ParseSubArch(string(text))
	if !ok {
		return unknownArch(string(text))
	}
	*s = parsed
	return nil
}
