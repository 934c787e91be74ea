package tablediff

import (
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/report"
)

// longList is the most elements of a list that a change shows whole.
const longList = 8

// transition says how a value changed. Of a long list, it gives only the elements that came or went.
func transition(from, to Value) string {
	if from.Kind != model.List || to.Kind != model.List || max(len(from.List), len(to.List)) <= longList {
		return fmt.Sprintf("%s -> %s", from, to)
	}
	// Without their common ends, an element that repeats is found at its right place.
	old, now := elementTexts(from), elementTexts(to)
	start := 0
	for start < min(len(old), len(now)) && old[start] == now[start] {
		start++
	}
	for min(len(old), len(now)) > start && old[len(old)-1] == now[len(now)-1] {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	lost, keptBefore := without(old[start:], now[start:], start)
	gained, keptAfter := without(now[start:], old[start:], start)
	var parts []string
	if len(lost) > 0 {
		parts = append(parts, "loses "+report.Series(lost, "and"))
	}
	if len(gained) > 0 {
		parts = append(parts, "gains "+report.Series(gained, "and"))
	}
	if !slices.Equal(keptBefore, keptAfter) {
		parts = append(parts, "has another order")
	}
	return report.Series(parts, "and")
}

func elementTexts(list Value) []string {
	texts := make([]string, len(list.List))
	for i, element := range list.List {
		texts[i] = quoteOddNames(element, true).String()
	}
	return texts
}

// without returns the elements that others lack, each with its index counted from start, and then the rest.
func without(elements, others []string, start int) (missing, kept []string) {
	available := map[string]int{}
	for _, text := range others {
		available[text]++
	}
	for i, text := range elements {
		if available[text] == 0 {
			missing = append(missing, fmt.Sprintf("%s at [%d]", text, start+i))
			continue
		}
		available[text]--
		kept = append(kept, text)
	}
	return missing, kept
}
