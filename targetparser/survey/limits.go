package survey

import (
	"fmt"
	"strings"
)

// Limits are what every kernel must keep to. Code that cannot be measured breaks them.
type Limits struct {
	MinWaves   int  // of a kernel's highest occupancy
	MaxSpills  *int // VGPRs and SGPRs together
	MaxScratch *int // bytes for each work-item; a dynamic stack is above any
}

// A breach collects the kernels that break one limit.
type breach struct {
	tally
	rule    string
	breaks  func(*Kernel) bool
	explain func(*Kernel) string
}

func (l Limits) breaches() (all []*breach) {
	if l.MinWaves > 0 {
		all = append(all, &breach{
			rule:    "reaches " + Count(l.MinWaves, "wave") + " per EU",
			breaks:  func(k *Kernel) bool { return k.MostWaves() < l.MinWaves },
			explain: explainWaves,
		})
	}
	if l.MaxSpills != nil {
		all = append(all, &breach{
			rule:    "keeps to " + Count(*l.MaxSpills, "spill"),
			breaks:  func(k *Kernel) bool { return k.Spills() > *l.MaxSpills || k.NoMetadata },
			explain: explainSpills,
		})
	}
	if l.MaxScratch != nil {
		all = append(all, &breach{
			rule:    "keeps to " + Count(*l.MaxScratch, "byte") + " of scratch",
			breaks:  func(k *Kernel) bool { return k.Takes.Scratch > *l.MaxScratch || k.DynamicStack() },
			explain: explainScratch,
		})
	}
	return all
}

func explainWaves(k *Kernel) string {
	if k.Waves == nil {
		return *k.WhyNoOccupancy
	}
	var limits []string
	for _, resource := range k.LimitedBy {
		limits = append(limits, string(resource))
	}
	return Count(k.Waves.Max, "wave") + ", limited by " + strings.Join(limits, ", ")
}

func explainSpills(k *Kernel) string {
	if k.NoMetadata {
		return "it has no metadata, so its spills are not known"
	}
	return fmt.Sprintf("spills %s and %s", Count(k.VGPRSpills, "VGPR"), Count(k.SGPRSpills, "SGPR"))
}

func explainScratch(k *Kernel) string {
	if k.DynamicStack() {
		return Count(k.Takes.Scratch, "byte") + ", and a dynamic stack"
	}
	return Count(k.Takes.Scratch, "byte")
}

func (b *breach) check(k *Kernel, names Names) {
	if b.breaks(k) {
		b.add(func() string {
			return fmt.Sprintf("%s: %s: %s: %s", k.Object.Where(), k.Object.Name(), Printable(names.Short(k.Name)), b.explain(k))
		})
	}
}

func (b *breach) err() error { return b.under("not every kernel " + b.rule) }
