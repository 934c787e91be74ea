package survey

import (
	"hash/maphash"
	"slices"

	"github.com/tblgo/tblgo/targetparser"
	"github.com/tblgo/tblgo/targetparser/occupancy"
)

// Figures are what Compare looks at in a kernel.
type Figures struct {
	Waves                  occupancy.Range // zero if it has no occupancy
	VGPRs, AGPRs, SGPRs    int             // as the metadata states them
	Takes                  Resources
	DynamicStack           bool
	VGPRSpills, SGPRSpills int
	DynamicLDS             bool
	Loaders                Loaders // of its object
}

// Figures returns the kernel's.
func (k *Kernel) Figures() Figures {
	f := Figures{
		VGPRs: k.VGPRs, AGPRs: k.AGPRs, SGPRs: k.SGPRs, Takes: k.Takes, DynamicStack: k.DynamicStack(),
		VGPRSpills: k.VGPRSpills, SGPRSpills: k.SGPRSpills, DynamicLDS: k.DynamicLDS, Loaders: k.loaders(),
	}
	if k.Waves != nil {
		f.Waves = *k.Waves
	}
	return f
}

func (k *Kernel) loaders() Loaders {
	if k.Object == nil {
		return Loaders{}
	}
	return k.Object.loaders
}

// A Change is a kernel before and after. One is nil if it was added or removed.
type Change struct {
	Old, New *Kernel

	targetLost bool
}

// Kernel returns the new kernel, or the old one if that is all.
func (c Change) Kernel() *Kernel {
	if c.New == nil {
		return c.Old
	}
	return c.New
}

// Worse returns how the kernel got worse: its highest occupancy fell, it gained spills or
// scratch, or a runtime no longer loads it. A VGPR is spilled to memory, so fewer spills of
// SGPRs do not make up for one. A kernel that was added did not get worse, nor did one that
// was removed, unless a GPU that ran it has no code left in the build or in its file.
func (c Change) Worse() (ways []Order) {
	before, after := c.Old, c.New
	if c.targetLost {
		return []Order{ByTarget}
	}
	if before == nil || after == nil {
		return nil
	}
	if after.MostWaves() < before.MostWaves() {
		ways = append(ways, ByWaves)
	}
	if after.Spills() > before.Spills() || after.VGPRSpills > before.VGPRSpills {
		ways = append(ways, BySpills)
	}
	if after.Takes.Scratch > before.Takes.Scratch || after.DynamicStack() && !before.DynamicStack() {
		ways = append(ways, ByScratch)
	}
	if after.loaders().lost(before.loaders()) {
		ways = append(ways, ByLoaders)
	}
	return ways
}

// A Comparison is the difference between two surveys.
type Comparison struct {
	Changes   []Change // in the order of the new kernels, then those that were removed
	Unchanged int
}

// Compare matches kernels by target and name, and returns those whose Figures differ.
// In surveys for devices, code for another target on the same GPU matches too.
//
// A name counts without the hash, inode or line that a compiler puts into it.
// Names repeat, since each source file can have its own kernel of a name. So kernels
// are first matched where they have more in common: the file and member, and the
// names beside them in their object. Among those that are still alike, equal
// figures match first, and the rest from the worst down.
func Compare(before, after []Group) Comparison {
	seed := maphash.MakeSeed()
	olds, news := candidates(before, seed), candidates(after, seed)
	for _, forget := range []func(*likeness){
		func(*likeness) {},
		func(l *likeness) { l.name = withoutBuild(l.name) },
		func(l *likeness) { l.neighbours = 0 },
		func(l *likeness) { l.name = withoutLine(l.name) },
		func(l *likeness) { l.file, l.member = "", "" },
		func(l *likeness) {
			if l.device != targetparser.None {
				l.target = ""
			}
		},
	} {
		alike := map[likeness]*[2][]*candidate{}
		for side, all := range [][]*candidate{olds, news} {
			for _, c := range all {
				if c.match != nil {
					continue
				}
				if forget(&c.likeness); alike[c.likeness] == nil {
					alike[c.likeness] = new([2][]*candidate)
				}
				sides := alike[c.likeness]
				sides[side] = append(sides[side], c)
			}
		}
		for _, sides := range alike {
			match(sides[0], sides[1])
		}
	}

	var result Comparison
	for _, c := range news {
		if c.match != nil && c.match.Figures() == c.Figures() {
			result.Unchanged++
		} else {
			result.Changes = append(result.Changes, Change{Old: c.match, New: c.Kernel})
		}
	}
	remaining := reachOf(after)
	for _, c := range olds {
		if c.match == nil {
			// In a survey for devices, the verdict says whether each has code.
			lost := c.Object.Device == targetparser.None && remaining.lacks(c.Object)
			result.Changes = append(result.Changes, Change{Old: c.Kernel, targetLost: lost})
		}
	}
	return result
}

// A likeness is what two kernels must share to be matched.
type likeness struct {
	name, target string
	device       targetparser.Kind
	file, member string
	neighbours   uint64 // a hash of the names in the object, in any order
}

type candidate struct {
	*Kernel
	likeness likeness
	match    *Kernel // on the other side
}

func candidates(groups []Group, seed maphash.Seed) (all []*candidate) {
	for _, g := range groups {
		for _, o := range g.Objects {
			l := likeness{target: o.Target, device: o.Device, file: o.below, member: o.Member}
			for i := range o.Object.Kernels {
				l.neighbours += maphash.String(seed, withoutBuild(o.Object.Kernels[i].Name))
			}
			for i := range o.Kernels {
				l.name = o.Kernels[i].Name
				all = append(all, &candidate{Kernel: &o.Kernels[i], likeness: l})
			}
		}
	}
	return all
}

// match pairs off kernels that are alike.
func match(olds, news []*candidate) {
	pair := func(a, b *candidate) { a.match, b.match = b.Kernel, a.Kernel }
	if len(olds) > 1 || len(news) > 1 {
		equal := map[Figures][]*candidate{}
		for _, c := range olds {
			equal[c.Figures()] = append(equal[c.Figures()], c)
		}
		for _, c := range news {
			if waiting := equal[c.Figures()]; len(waiting) > 0 {
				pair(waiting[0], c)
				equal[c.Figures()] = waiting[1:]
			}
		}
		olds, news = worstFirst(olds), worstFirst(news)
	}
	for i := range min(len(olds), len(news)) {
		pair(olds[i], news[i])
	}
}

// worstFirst returns the candidates that have no match yet.
func worstFirst(all []*candidate) []*candidate {
	all = slices.DeleteFunc(all, func(c *candidate) bool { return c.match != nil })
	slices.SortStableFunc(all, func(a, b *candidate) int {
		for _, order := range []Order{ByWaves, BySpills, ByScratch, ByVGPRs, ByLDS} {
			if n := order.compare(a.Kernel, b.Kernel); n != 0 {
				return n
			}
		}
		return 0
	})
	return all
}
