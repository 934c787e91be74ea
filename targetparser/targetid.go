package targetparser

import (
	"errors"
	"fmt"
	"strings"
)

// A Setting is the state of xnack or sramecc in a target ID.
type Setting uint8

// The values are those of the ELF flags.
const (
	Unsupported Setting = iota // the GPU offers no choice
	Any                        // code runs either way; of a device, the mode is not known
	Off
	On
)

func (s Setting) String() string {
	if s > On {
		return fmt.Sprintf("Setting(%d)", uint8(s))
	}
	return [...]string{"unsupported", "any", "off", "on"}[s]
}

// MarshalText returns the setting's String.
func (s Setting) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (s *Setting) UnmarshalText(text []byte) error {
	for setting := range On + 1 {
		if setting.String() == string(text) {
			*s = setting
			return nil
		}
	}
	return fmt.Errorf("got the setting %q, want unsupported, any, off or on", text)
}

// A TargetID is a processor with its modes, as in gfx90a:sramecc+:xnack-.
// It describes either a piece of code or a device. The zero TargetID is a
// wildcard that matches every processor.
type TargetID struct {
	Kind    Kind
	SRAMECC Setting
	XNACK   Setting
}

// modeNames are the features of a target ID, in the order in which they are printed.
var modeNames = [...]string{"sramecc", "xnack"}

// modes returns the settings in the order of modeNames.
func (id *TargetID) modes() [len(modeNames)]*Setting { return [...]*Setting{&id.SRAMECC, &id.XNACK} }

// TargetID returns the ID that names k and chooses no mode.
func (k Kind) TargetID() TargetID {
	return TargetID{k, anyIf(k.Has(FeatureSRAMECCSupport)), anyIf(k.Has(FeatureXNACKOnOffModes))}
}

// Variants returns every ID that id leaves open: with each mode that is Any, off and on.
func (id TargetID) Variants() []TargetID {
	variants := []TargetID{id}
	for i, setting := range id.modes() {
		if *setting != Any {
			continue
		}
		for j, on := range variants {
			*variants[j].modes()[i], *on.modes()[i] = Off, On
			variants = append(variants, on)
		}
	}
	return variants
}

func anyIf(supported bool) Setting {
	if supported {
		return Any
	}
	return Unsupported
}

// ParseTargetID reads an ID such as "gfx90a:xnack+". It also takes the full form
// of [ParseTarget], and drops the triple. An empty processor, or "generic", is
// the wildcard. The error for a name that is not in the table wraps an
// [*UnknownProcessorError].
func ParseTargetID(s string) (TargetID, error) {
	if name, _, _ := strings.Cut(s, ":"); hasTriple(name) {
		t, err := ParseTarget(s)
		return t.ID, err
	}
	return parseTargetID(Triple{Arch: "amdgcn"}, s, s)
}

// hasTriple tells the full form from a name, which can have two dashes itself.
func hasTriple(s string) bool {
	return strings.HasPrefix(s, "amdg") || strings.Count(s, "-") >= 4
}

// parseTargetID reads s, which errors quote as whole.
func parseTargetID(triple Triple, s, whole string) (TargetID, error) {
	name, modifiers, more := strings.Cut(s, ":")
	k, err := triple.Processor(name)
	id := k.TargetID()
	for more && err == nil {
		var modifier string
		modifier, modifiers, more = strings.Cut(modifiers, ":")
		err = id.choose(modifier)
	}
	switch {
	case err == nil:
		return id, nil
	case name == whole:
		return TargetID{}, err
	}
	return TargetID{}, fmt.Errorf("target ID %q: %w", whole, err)
}

// choose applies one modifier, such as "xnack+".
func (id *TargetID) choose(modifier string) error {
	if modifier == "" {
		return errors.New("a colon is followed by no feature")
	}
	name := strings.TrimRight(modifier, "+-")
	for i, setting := range id.modes() {
		if name != modeNames[i] {
			continue
		}
		switch sign := modifier[len(name):]; {
		case len(sign) != 1:
			return fmt.Errorf("got %q, want %s+ or %s-", modifier, name, name)
		case id.Kind == None:
			return fmt.Errorf("%s needs a processor", modifier)
		case *setting == Unsupported:
			return fmt.Errorf("%s has no %s modes to choose from: leave out %q", id.Kind, name, ":"+modifier)
		case *setting != Any:
			return fmt.Errorf("%s is given twice", name)
		case sign == "+":
			*setting = On
		default:
			*setting = Off
		}
		return nil
	}
	return fmt.Errorf("unknown feature %q: want sramecc or xnack, then + or -", modifier)
}

// String returns the canonical form: the processor's own name, then sramecc and
// xnack if they are On or Off.
func (id TargetID) String() string {
	s := id.Kind.String()
	for i, setting := range id.modes() {
		switch *setting {
		case On:
			s += ":" + modeNames[i] + "+"
		case Off:
			s += ":" + modeNames[i] + "-"
		}
	}
	return s
}

// MarshalText returns the ID's String.
func (id TargetID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads what ParseTargetID does.
func (id *TargetID) UnmarshalText(text []byte) (err error) {
	*id, err = ParseTargetID(string(text))
	return err
}

// A Target is a target ID with its triple, as code objects and bundles spell it.
// Two Targets are == only if their triples are spelled alike; see Equivalent.
type Target struct {
	Triple Triple
	ID     TargetID
}

// ParseTarget reads the full form, arch-vendor-os-environment-ID, as in
// "amdgcn-amd-amdhsa--gfx90a:xnack+". The environment may be empty.
func ParseTarget(s string) (Target, error) {
	parts := strings.SplitN(s, "-", 5)
	if len(parts) != 5 {
		return Target{}, fmt.Errorf("target %q: want arch-vendor-os-environment-processor, such as amdgcn-amd-amdhsa--gfx90a", s)
	}
	triple := Triple{parts[0], parts[1], parts[2], parts[3]}
	if _, ok := triple.SubArch(); !ok {
		return Target{}, fmt.Errorf("target %q: %w", s, unknownArch(triple.Arch))
	}
	id, err := parseTargetID(triple, parts[4], s)
	if err != nil {
		return Target{}, err
	}
	return Target{triple, id}, nil
}

// String returns the full form. Only amdhsa has modes.
func (t Target) String() string {
	if !t.Triple.IsHSA() {
		return t.Triple.fourParts() + "-" + t.ID.Kind.String()
	}
	return t.Triple.fourParts() + "-" + t.ID.String()
}

// Equivalent reports whether the IDs are equal and the triples compatible.
func (t Target) Equivalent(u Target) bool { return t.ID == u.ID && t.Triple.Compatible(u.Triple) }
