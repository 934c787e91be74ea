package targetparser

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// An ISA is a version of the AMDGCN instruction set. It converts to a name and
// to the KFD's number by rule, so it also serves for a GPU that is not in the
// table; [ISA.Kind] tells which. The zero ISA is no GPU.
type ISA struct {
	Major, Minor, Stepping uint8
}

// OverrideVariable is the environment variable that makes ROCm treat a GPU as another.
const OverrideVariable = "HSA_OVERRIDE_GFX_VERSION"

const firstMajor = 6 // AMDGCN begins with gfx6

// makeISA checks that a version has a name: one hex digit each for minor and stepping.
func makeISA(major, minor, stepping uint64) (ISA, bool) {
	if major < firstMajor || major > 255 || minor > 15 || stepping > 15 {
		return ISA{}, false
	}
	return ISA{uint8(major), uint8(minor), uint8(stepping)}, true
}

// ParseISA reads a version such as "9.0.10". All three numbers are decimal.
func ParseISA(s string) (ISA, error) {
	parts := strings.SplitN(s, ".", 4)
	if len(parts) != 3 {
		return ISA{}, fmt.Errorf("ISA version %q: want major.minor.stepping, such as 10.3.0", s)
	}
	var n [3]uint64
	for i, part := range parts {
		var err error
		n[i], err = strconv.ParseUint(part, 10, 32)
		if err != nil {
			return ISA{}, fmt.Errorf("ISA version %q: %q is not a decimal number (gfx90a is 9.0.10)", s, part)
		}
	}
	v, ok := makeISA(n[0], n[1], n[2])
	if !ok {
		return ISA{}, fmt.Errorf("ISA version %q: want a major version from %d to 255, and the others up to 15", s, firstMajor)
	}
	return v, nil
}

// ParseOverride reads the value of HSA_OVERRIDE_GFX_VERSION. An empty value is
// no override: then set is false, and there is no error.
func ParseOverride(value string) (v ISA, set bool, err error) {
	if value == "" {
		return ISA{}, false, nil
	}
	v, err = ParseISA(value)
	if err != nil {
		return ISA{}, false, fmt.Errorf("%s: %w", OverrideVariable, err)
	}
	return v, true, nil
}

// ISAFromKFD converts a gfx_target_version of the Linux driver: 90010 is 9.0.10.
// It returns false for 0, which is a CPU, and for numbers that no GPU can have.
func ISAFromKFD(version int) (ISA, bool) {
	if version < 0 {
		return ISA{}, false
	}
	n := uint64(version)
	return makeISA(n/10000, n/100%100, n%100)
}

// ISAFromName returns the version of an AMDGCN processor in the table, or the
// one that a name such as gfx1400 spells.
func ISAFromName(name string) (ISA, bool) {
	if k, ok := Parse(name); ok {
		return k.ISA(), k.IsAMDGCN()
	}
	digits := strings.TrimPrefix(name, "gfx")
	end := len(digits) - 2
	if end < 1 {
		return ISA{}, false
	}
	major, err1 := strconv.ParseUint(digits[:end], 10, 8)
	rest, err2 := strconv.ParseUint(digits[end:], 16, 8)
	v, ok := makeISA(major, rest>>4, rest&15)
	// From 60 on, the digits are an old GPU's with the stepping in decimal: gfx9010.
	if err1 != nil || err2 != nil || !ok || major >= 10*firstMajor || v.Name() != name {
		return ISA{}, false
	}
	return v, true
}

// String returns the version as HSA_OVERRIDE_GFX_VERSION takes it: "9.0.10".
func (v ISA) String() string { return fmt.Sprintf("%d.%d.%d", v.Major, v.Minor, v.Stepping) }

// Name returns the name that the version spells, such as "gfx90a", or "" for the zero ISA.
func (v ISA) Name() string { return string(v.appendName(nil)) }

func (v ISA) appendName(b []byte) []byte {
	if v == (ISA{}) {
		return b
	}
	b = strconv.AppendUint(append(b, "gfx"...), uint64(v.Major), 10)
	b = strconv.AppendUint(b, uint64(v.Minor), 16)
	return strconv.AppendUint(b, uint64(v.Stepping), 16)
}

// KFDVersion returns the version as the Linux driver's gfx_target_version.
func (v ISA) KFDVersion() int { return int(v.Major)*10000 + int(v.Minor)*100 + int(v.Stepping) }

// Kind returns the plain GPU with this version: never a generic, a pseudo target
// or a variant such as gfx1250-strict. It returns false if the table has none.
func (v ISA) Kind() (Kind, bool) {
	var buf [16]byte
	if k, ok := Parse(string(v.appendName(buf[:0]))); ok && k.ISA() == v {
		return k, true
	}
	return None, false
}

// KindAtRevision is Kind for a chip whose ASIC revision is known, which can
// select a variant: revision 0 of 12.5.0 is gfx1250-strict.
func (v ISA) KindAtRevision(revision int) (Kind, bool) {
	for k := range Kinds() {
		if r, ok := k.ASICRevision(); ok && r == revision && k.ISA() == v {
			return k, true
		}
	}
	return v.Kind()
}

// Compare returns -1, 0 or +1 as v is older than w, the same, or newer.
func (v ISA) Compare(w ISA) int {
	return cmp.Or(cmp.Compare(v.Major, w.Major), cmp.Compare(v.Minor, w.Minor), cmp.Compare(v.Stepping, w.Stepping))
}

// MarshalText returns the version's String.
func (v ISA) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (v *ISA) UnmarshalText(text []byte) (err error) {
	if string(text) == (ISA{}).String() {
		*v = ISA{}
		return nil
	}
	*v, err = ParseISA(string(text))
	return err
}
