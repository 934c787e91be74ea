package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/occupancy"
)

// suggestion returns what to add to an error about an unknown name.
func suggestion(err error) string {
	if e, ok := errors.AsType[*occupancy.UnknownFeatureError](err); ok {
		return didYouMean(spell.Nearest(e.Name, slices.Values(occupancy.FeatureNames())))
	}
	e, ok := errors.AsType[*targetparser.UnknownProcessorError](err)
	if !ok {
		return ""
	}
	if near := cmp.Or(nearestProcessor(e.Name), nearestProduct(e.Name)); near != "" {
		return didYouMean(near)
	}
	return `; "gpuinfo list" shows the names, and "gpuinfo list --products" those of boards and chips`
}

func didYouMean(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", name)
}

func nearestProcessor(name string) string {
	const longest = 64 // far above any processor's name
	if len(name) > longest {
		return ""
	}
	name = strings.ToLower(name)
	names := append(targetparser.SubArch{}.Names(), targetparser.R600Names()...)
	for k := range targetparser.Kinds() {
		if misremembers(name, k) {
			return k.String()
		}
		if word, ok := k.SubArchName(); ok {
			names = append(names, word)
		}
	}
	if slices.Contains(names, name) {
		return name
	}
	// Many GPUs are one edit apart, so the likeliest slip is tried first.
	slices.SortStableFunc(names, func(a, b string) int { return slices.Compare(unlikeness(name, a), unlikeness(name, b)) })
	for _, candidate := range names {
		if spell.Within(name, slices.Values([]string{candidate}), 1) != "" {
			return candidate
		}
	}
	return spell.Nearest(name, slices.Values(names))
}

// nearestProduct also tries each name without its first words, as people leave those out.
// It never changes a digit: another number is another board, which may well have another GPU.
func nearestProduct(name string) string {
	whole := map[string]string{}
	var endings []string
	for p := range targetparser.Products() {
		for rest, more := strings.ToLower(p.String()), true; more; _, rest, more = strings.Cut(rest, " ") {
			if digits(rest) == digits(name) {
				whole[rest], endings = p.String(), append(endings, rest)
			}
		}
	}
	const shortest = 5 // below which one slip makes any name of any other
	if len(name) < shortest {
		return ""
	}
	return whole[spell.Within(strings.ToLower(name), slices.Values(endings), 1)]
}

func digits(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

// misremembers knows the slips that are not a matter of a letter or two: 90a and
// gfx9010 for gfx90a, and gfx10.3 for gfx10-3-generic.
func misremembers(name string, k targetparser.Kind) bool {
	isa := k.ISA()
	decimal := fmt.Sprintf("gfx%d%d%d", isa.Major, isa.Minor, isa.Stepping)
	return k.String() == "gfx"+name || k.String() == strings.ReplaceAll(name, ".", "-")+"-generic" ||
		name == decimal && k.String() == isa.Name()
}

// unlikeness orders candidates: two swapped letters first, then by how late and
// how slightly they begin to differ.
func unlikeness(name, candidate string) []int {
	a, b := []byte(name), []byte(candidate)
	same, gap := 0, 0
	for ; same < min(len(a), len(b)); same++ {
		gap = int(a[same]) - int(b[same])
		if gap != 0 {
			break
		}
	}
	slices.Sort(a)
	slices.Sort(b)
	letters := bytes.Compare(a, b)
	return []int{letters * letters, -same, gap * gap}
}
