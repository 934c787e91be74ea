package kfd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Two layers of ROCm each choose among the devices, by rules of their own: first the runtime, then HIP.

// runtimeDevices applies a value of ROCR_VISIBLE_DEVICES. The list ends at the first
// entry that does not name exactly one GPU, or names one again.
func runtimeDevices(all []Device, list string) (chosen []Device, whyCutShort string) {
	if list == "" {
		return nil, ""
	}
	for entry := range strings.SplitSeq(strings.TrimSuffix(list, ","), ",") {
		named := named(all, strings.ToUpper(strings.TrimSpace(entry)))
		var why string
		switch {
		case len(named) == 0:
			why = "names no GPU"
		case len(named) > 1:
			why = fmt.Sprintf("fits %d GPUs or partitions", len(named))
		case slices.ContainsFunc(chosen, func(d Device) bool { return d.Node == named[0].Node }):
			why = "names a GPU again"
		default:
			chosen = append(chosen, named[0])
			continue
		}
		return chosen, cutShort(VisibleVariable, entry, why)
	}
	return chosen, ""
}

func cutShort(variable, entry, why string) string {
	return fmt.Sprintf("%s counts only as far as %q, which %s", variable, entry, why)
}

// named returns the GPUs that an entry in capitals fits: by their index, which is
// written as in C, or by the start of their UUID.
func named(all []Device, entry string) (fitting []Device) {
	index, err := strconv.ParseInt(entry, 0, 32)
	isIndex := err == nil && !strings.ContainsAny(entry, "_O") && !strings.HasPrefix(entry, "0B") // Go's own forms
	for i, d := range all {
		if isIndex && int64(i) == index || len(entry) > len("GPU-") && strings.HasPrefix(strings.ToUpper(d.UUID), entry) {
			fitting = append(fitting, d)
		}
	}
	return fitting
}

// hipDevices applies the value of one of HIP's variables. The list ends at the first
// entry that names no GPU. One that names a GPU again is passed over.
func hipDevices(all []Device, variable, list string) (chosen []Device, whyCutShort string) {
	if quoted := strings.Trim(list, " "); len(quoted) > 1 && quoted[0] == '"' && strings.HasSuffix(quoted, `"`) {
		list = quoted[1 : len(quoted)-1]
		if list == "" {
			return all, ""
		}
	}
	if list == "" {
		return nil, ""
	}
	for entry := range strings.SplitSeq(strings.TrimSuffix(list, ","), ",") {
		i := hipIndex(all, entry)
		if i < 0 {
			return chosen, cutShort(variable, entry, "names no GPU")
		}
		if !slices.ContainsFunc(chosen, func(d Device) bool { return d.Node == all[i].Node }) {
			chosen = append(chosen, all[i])
		}
	}
	return chosen, ""
}

// hipIndex returns the first GPU that an entry fits, or -1: by its index in plain decimal, or by the start of its UUID.
func hipIndex(all []Device, entry string) int {
	for i, d := range all {
		if entry == strconv.Itoa(i) || strings.HasPrefix(entry, "GPU-") && strings.HasPrefix(d.UUID, entry) {
			return i
		}
	}
	return -1
}
