package main

import (
	"slices"

	"github.com/tblgo/tblgo/targetparser"
)

// A figure is one column of the table, and how LLVM comes by it.
type figure struct {
	column string
	ours   func(targetparser.Kind) int
	// fields are the names under which a feature sets it, in one version of LLVM or another.
	fields []string
	// rule gives it where no feature does. LLVM then works it out in C++ from other features. The rules
	// are those of its versions 19 to 22, so a change to that C++ is not seen.
	rule rule
}

// A rule is a list of cases. The first counts whose feature a processor has, or that names none.
type rule []struct {
	feature string
	value   int
}

const (
	gfx8, gfx90a           = "gfx8-insts", "gfx90a-insts"
	gfx10, gfx103, gfx1250 = "gfx10-insts", "gfx10-3-insts", "gfx1250-insts"
	largeFile, wideReach   = "1536-physical-vgprs", "1024-addressable-vgprs"
	otherwise              = ""
)

// formerNames has the names that features had in older trees.
var formerNames = map[string][]string{largeFile: {"allocate1_5xvgprs", "gfx11-full-vgprs"}}

var ldsGranule = rule{
	{"addressablelocalmemorysize327680", 2048}, {"addressablelocalmemorysize163840", 1280},
	{"ci-insts", 512}, {otherwise, 256},
}

var figures = []figure{
	{
		column: "AddressableLocalMemorySize", ours: targetparser.Kind.AddressableLocalMemorySize,
		fields: []string{"AddressableLocalMemorySize", "LocalMemorySize"},
	},
	{
		column: "LDSBankCount", ours: targetparser.Kind.LDSBankCount,
		fields: []string{"LDSBankCount"}, rule: rule{{otherwise, 32}},
	},
	{
		column: "LDSAllocGranule", ours: targetparser.Kind.LDSAllocGranule,
		fields: []string{"LDSAllocationGranularity"}, rule: ldsGranule,
	},
	{
		column: "LDSEncodingGranule", ours: targetparser.Kind.LDSEncodingGranule,
		fields: []string{"LDSEncodingGranularity"}, rule: ldsGranule,
	},
	{
		column: "BufferResourceNumRecordsWidth", ours: bufferWidth,
		fields: []string{"BufferResourceNumRecordsWidth"}, rule: rule{{gfx1250, 45}, {otherwise, 32}},
	},
	{
		column: "MaxWavesPerEU", ours: targetparser.Kind.MaxWavesPerEU, fields: []string{"MaxWavesPerEU"},
		rule: rule{{gfx90a, 8}, {gfx103, 16}, {gfx10, 20}, {otherwise, 10}},
	},
	{column: "DefaultWaveSize", ours: targetparser.Kind.DefaultWaveSize, rule: rule{{gfx10, 32}, {otherwise, 64}}},
	{column: "FullSIMDs", ours: targetparser.Kind.FullSIMDs, rule: rule{{otherwise, 4}}},
	{
		column: "HalfSIMDs", ours: targetparser.Kind.HalfSIMDs,
		rule: rule{{"supports-wgp", 2}, {gfx1250, 4}, {gfx10, 2}, {otherwise, 4}},
	},
	{column: "BarriersPerCU", ours: targetparser.Kind.BarriersPerCU, rule: rule{{otherwise, 16}}},

	{column: "TotalSGPRs", ours: targetparser.Kind.TotalSGPRs, rule: rule{{gfx8, 800}, {otherwise, 512}}},
	{
		column: "AddressableSGPRs", ours: targetparser.Kind.AddressableSGPRs,
		rule: rule{{"sgpr-init-bug", 96}, {gfx10, 106}, {gfx8, 102}, {otherwise, 104}},
	},
	{column: "MaxSGPRs", ours: targetparser.Kind.MaxSGPRs, rule: rule{{gfx10, 108}, {gfx8, 112}, {otherwise, 104}}},
	{column: "SGPRGranule", ours: targetparser.Kind.SGPRGranule, rule: rule{{gfx10, 106}, {gfx8, 16}, {otherwise, 8}}},

	{
		column: "VGPRFileSize", ours: targetparser.Kind.VGPRFileSize,
		rule: rule{{gfx90a, 512}, {largeFile, 1536}, {gfx10, 1024}, {otherwise, 256}},
	},
	{
		column: "VGPRReach", ours: targetparser.Kind.VGPRReach,
		rule: rule{{gfx90a, 512}, {wideReach, 1024}, {otherwise, 256}},
	},
	{
		column: "VGPRBlockSize", ours: targetparser.Kind.VGPRBlockSize,
		rule: rule{{gfx90a, 8}, {largeFile, 24}, {gfx103, 16}, {gfx10, 8}, {otherwise, 4}},
	},
	{
		column: "VGPRDescriptorUnit", ours: targetparser.Kind.VGPRDescriptorUnit,
		rule: rule{{gfx90a, 8}, {wideReach, 16}, {gfx10, 8}, {otherwise, 4}},
	},
	{column: "AddressableAGPRs", ours: targetparser.Kind.AddressableAGPRs, rule: rule{{"mai-insts", 256}, {otherwise, 0}}},
}

func bufferWidth(k targetparser.Kind) int {
	width, _ := k.BufferResourceNumRecordsWidth()
	return width
}

// of returns LLVM's figure for an AMDGCN processor. It is 0 if the tree has it in a form that is not known here.
func (f figure) of(p processor) int {
	for _, field := range f.fields {
		if value, ok := p.fields[field]; ok {
			return value
		}
	}
	for _, c := range f.rule {
		if c.feature == otherwise || p.has(c.feature) {
			return c.value
		}
	}
	return 0
}

func (p processor) has(feature string) bool { return hasUnderAnyName(p.features, feature) }

func hasUnderAnyName(features map[string]bool, feature string) bool {
	return features[feature] || slices.ContainsFunc(formerNames[feature], func(name string) bool { return features[name] })
}
