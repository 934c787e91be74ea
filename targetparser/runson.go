package targetparser

import "fmt"

// RunsOn reports whether code built for id runs on the device: the processor is
// the same, covers the device's, or is a wildcard, and the device is known to be
// in each mode that the code asks for.
func (id TargetID) RunsOn(device TargetID) bool {
	return id.servesKind(device.Kind) && id.modeClash(device) < 0
}

// WhyNot says why code built for id does not run on the device, or returns "" if it does.
func (id TargetID) WhyNot(device TargetID) string {
	if !id.servesKind(device.Kind) {
		if id.Kind.IsGeneric() {
			return fmt.Sprintf("%s does not cover %s", id.Kind, device.Kind)
		}
		return fmt.Sprintf("the code is for %s, not %s", id.Kind, device.Kind)
	}
	i := id.modeClash(device)
	if i < 0 {
		return ""
	}
	name, need, have := modeNames[i], *id.modes()[i], *device.modes()[i]
	if have < Off {
		return fmt.Sprintf("the code needs %s %s, and %q does not say %[1]s+ or %[1]s-", name, need, device)
	}
	return fmt.Sprintf("the code needs %s %s, and the device has it %s", name, need, have)
}

func (id TargetID) servesKind(device Kind) bool {
	return id.Kind == device || id.Kind == None || device == None || id.Kind.Covers(device)
}

// modeClash returns the first mode that the code needs and the device lacks, or -1.
func (id TargetID) modeClash(device TargetID) int {
	for i, need := range id.modes() {
		if *need >= Off && *need != *device.modes()[i] {
			return i
		}
	}
	return -1
}

// Best returns the index of the candidate that suits the device best, or -1 and
// false if none runs on it. Code for the GPU itself beats generic code, which
// beats a wildcard. Then the one that names more modes wins, then the first.
func Best(device TargetID, candidates []TargetID) (int, bool) {
	best, bestFit := -1, -1
	for i, code := range candidates {
		if fit := code.fit(); fit > bestFit && code.RunsOn(device) {
			best, bestFit = i, fit
		}
	}
	return best, best >= 0
}

// fit grows with how specific an ID is.
func (id TargetID) fit() int {
	const perStep = len(modeNames) + 1 // the processor outweighs all modes
	fit := 2 * perStep
	switch {
	case id.Kind == None:
		fit = 0
	case id.Kind.IsGeneric():
		fit = perStep
	}
	for _, setting := range id.modes() {
		if *setting >= Off {
			fit++
		}
	}
	return fit
}

// RunsOn is TargetID.RunsOn for targets, whose triples must be compatible too.
func (t Target) RunsOn(device Target) bool {
	return t.Triple.Compatible(device.Triple) && t.ID.RunsOn(device.ID)
}

// CheckCombination reports whether clang builds the IDs into one binary: a
// processor must name a mode in all of its IDs or in none.
func CheckCombination(ids []TargetID) error {
	first := map[Kind]TargetID{}
	for _, id := range ids {
		other, seen := first[id.Kind]
		if !seen {
			first[id.Kind] = id
			continue
		}
		for i, setting := range id.modes() {
			if (*setting >= Off) != (*other.modes()[i] >= Off) {
				return fmt.Errorf("%s and %s cannot be combined: only one of them names %s", other, id, modeNames[i])
			}
		}
	}
	return nil
}
