package targetparser

import (
	"errors"
	"fmt"
	"maps"
	"strings"
)

// ErrWaveSizeConflict means that overrides turn both wave sizes on, or both off.
var ErrWaveSizeConflict = errors.New("wavefrontsize32 and wavefrontsize64 cannot be both on or both off")

// An UnsupportedFeatureError reports an override that contradicts the only wave size of a GPU.
type UnsupportedFeatureError struct {
	Kind    Kind
	Feature string // with its sign, as in "+wavefrontsize32"
}

func (e *UnsupportedFeatureError) Error() string {
	return fmt.Sprintf("%s does not support %s", e.Kind, e.Feature)
}

// ParseOverrides reads a list such as "+wavefrontsize64,-dpp", as given to -mattr.
// A name without a sign is on, and the last mention of a name wins. Names are not
// checked, since back ends know more features than front ends do.
func ParseOverrides(list string) map[string]bool {
	overrides := map[string]bool{}
	for item := range strings.SplitSeq(list, ",") {
		name, off := strings.CutPrefix(strings.TrimSpace(item), "-")
		if !off {
			name = strings.TrimPrefix(name, "+")
		}
		if name != "" {
			overrides[name] = !off
		}
	}
	return overrides
}

// DefaultFeatures returns the target features, by name, that a compiler's front
// end gives to k: its own features without the [Traits], and a wave size.
// Overrides always win, and may be nil. R600 and None get only the overrides.
func (k Kind) DefaultFeatures(overrides map[string]bool) (map[string]bool, error) {
	if !k.IsAMDGCN() {
		return withOverrides(FeatureSet{}, overrides), nil
	}
	return k.amdgcnFeatures(true, overrides)
}

// DefaultFeatures is Kind.DefaultFeatures for a processor's name under a triple,
// as clang applies it. An empty name stands for the subarch, an unknown name has
// no feature but a wave size, and SPIR-V on amdhsa has those of all GPUs.
func (t Triple) DefaultFeatures(processor string, overrides map[string]bool) (map[string]bool, error) {
	sub, amdgcn := t.SubArch()
	switch {
	case strings.HasPrefix(t.Arch, "spirv") && t.IsHSA():
		var all FeatureSet
		for k := range Kinds() {
			if k.IsAMDGCN() {
				all = all.Union(k.Features())
			}
		}
		return withOverrides(all, overrides), nil
	case !amdgcn:
		return None.DefaultFeatures(overrides)
	case processor == "":
		return sub.DefaultKind().amdgcnFeatures(!sub.IsZero(), overrides)
	}
	k, _ := Parse(processor)
	if !k.IsAMDGCN() {
		k = None
	}
	return k.amdgcnFeatures(true, overrides)
}

func (k Kind) amdgcnFeatures(needWaveSize bool, overrides map[string]bool) (map[string]bool, error) {
	size, err := k.chooseWaveSize(overrides)
	if err != nil {
		return nil, err
	}
	features := k.Features()
	if needWaveSize {
		features = features.With(size)
	}
	return withOverrides(features, overrides), nil
}

// chooseWaveSize returns the feature of the wave size that the overrides leave.
func (k Kind) chooseWaveSize(overrides map[string]bool) (Feature, error) {
	on32, given32 := overrides[FeatureWavefrontSize32.String()]
	on64, given64 := overrides[FeatureWavefrontSize64.String()]
	if given32 && given64 && on32 == on64 {
		return 0, ErrWaveSizeConflict
	}
	for _, pair := range [...][2]Feature{
		{FeatureWavefrontSize32, FeatureWavefrontSize64},
		{FeatureWavefrontSize64, FeatureWavefrontSize32},
	} {
		fixed, other := pair[0], pair[1]
		if !k.Has(fixed) {
			continue
		}
		if overrides[other.String()] {
			return 0, &UnsupportedFeatureError{k, "+" + other.String()}
		}
		if on, given := overrides[fixed.String()]; given && !on {
			return 0, &UnsupportedFeatureError{k, "-" + fixed.String()}
		}
		return fixed, nil
	}
	if on64 {
		return FeatureWavefrontSize64, nil
	}
	return FeatureWavefrontSize32, nil
}

func withOverrides(features FeatureSet, overrides map[string]bool) map[string]bool {
	result := make(map[string]bool, features.Len()+len(overrides))
	for f := range features.Difference(Traits()).All() {
		result[f.String()] = true
	}
	maps.Copy(result, overrides)
	return result
}
