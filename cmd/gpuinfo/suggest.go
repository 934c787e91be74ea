package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
	if near := nearestProcessor(e.Name); near != "" {
		return didYouMean(near)
	}
	return `; "gpuinfo list" shows the names`
}

func didYouMean(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", name)
}

func nearestProcessor(name string) string {
	names := append(targetparser.SubArch{}.Names(), targetparser.R600Names()...)
	for k := range targetparser.Kinds() {
		isa := k.ISA()
		// Two slips that are not a matter of a letter or two.
		decimal := fmt.Sprintf("gfx%d%d%d", isa.Major, isa.Minor, isa.Stepping)
		if k.String() == name+"-generic" || name == decimal && k.String() == isa.Name() {
			return k.String()
		}
		if word, ok := k.SubArchName(); ok {
			names = append(names, word)
		}
	}
	// Many GPUs are one edit apart. Among those, take one that begins alike.
	near := spell.Nearest(name, slices.Values(names))
	for n := len(name) - 1; n > 0 && near != ""; n-- {
		alike := slices.DeleteFunc(slices.Clone(names), func(s string) bool { return !strings.HasPrefix(s, name[:n]) })
		if better := spell.Within(name, slices.Values(alike), 1); better != "" {
			return better
		}
	}
	return near
}
