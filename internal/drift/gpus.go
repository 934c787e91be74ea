package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
)

// differences has the GPUs that share each difference, so that one in a whole generation takes one line.
type differences map[string][]string

func (d differences) add(gpu targetparser.Kind, format string, args ...any) {
	what := fmt.Sprintf(format, args...)
	d[what] = append(d[what], gpu.String())
}

func (d differences) section(title string) section {
	s := section{title: title, isDrift: true}
	for _, what := range slices.Sorted(maps.Keys(d)) {
		s.addf("%s: %s", what, strings.Join(d[what], " "))
	}
	return s
}

// compareGPUs holds the table against a tree.
func compareGPUs(t tree) []section {
	missing := section{title: "GPUs that the definitions lack", isDrift: true}
	differentFigures, differentFeatures := differences{}, differences{}
	inTree := map[targetparser.Kind]bool{}
	for _, p := range t.processors {
		gpu, known := targetparser.Parse(p.name)
		if !known {
			missing.addf("%s", p.name)
		}
		if !known || gpu.String() != p.name {
			continue
		}
		inTree[gpu] = true
		if ours, _ := gpu.ELFMach(); p.elfMach != nil && ours != *p.elfMach {
			differentFigures.add(gpu, "ELFMach is %#x, and %#x in LLVM", ours, *p.elfMach)
		}
		if !gpu.IsAMDGCN() || gpu.IsPseudoTarget() {
			continue
		}
		for _, f := range figures {
			if theirs := f.of(p); f.ours(gpu) != theirs {
				differentFigures.add(gpu, "%s is %d, and %d in LLVM", f.column, f.ours(gpu), theirs)
			}
		}
		t.compareFeatures(gpu, p, differentFeatures)
	}
	return []section{
		missing, differentFigures.section("Figures that differ"), differentFeatures.section("Features that differ"),
		notInTree(inTree),
	}
}

// compareFeatures looks at the features that both sides define.
func (t tree) compareFeatures(gpu targetparser.Kind, p processor, found differences) {
	for feature := range targetparser.Features() {
		switch name := feature.String(); {
		case !hasUnderAnyName(t.features, name) || gpu.Has(feature) == p.has(name):
		case gpu.Has(feature):
			found.add(gpu, "%s is not on these in LLVM", name)
		default:
			found.add(gpu, "%s is on these only in LLVM", name)
		}
	}
}

// notInTree lists the GPUs that are newer than the tree, or retired from it.
func notInTree(gpus map[targetparser.Kind]bool) section {
	s := section{title: "Not in this tree, so not compared"}
	var names []string
	for gpu := range targetparser.Kinds() {
		if !gpus[gpu] {
			names = append(names, gpu.String())
		}
	}
	if names != nil {
		s.addf("%s", strings.Join(names, " "))
	}
	return s
}
