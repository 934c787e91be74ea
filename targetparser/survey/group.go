package survey

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/targetparser/occupancy"
)

// A Group is the objects that have one Name: those for one target, on one GPU.
type Group struct {
	Name    string
	Objects []*Object
}

// Collect groups objects, in the order in which each group first comes. It drops
// the kernels' Args, which are most of the memory that they take.
func Collect(objects iter.Seq[*Object]) (groups []Group) {
	index := map[string]int{}
	for o := range objects {
		for i := range o.Object.Kernels {
			o.Object.Kernels[i].Args = nil
		}
		name := o.Name()
		if _, ok := index[name]; !ok {
			index[name], groups = len(groups), append(groups, Group{Name: name})
		}
		g := &groups[index[name]]
		g.Objects = append(g.Objects, o)
	}
	return groups
}

// Kernels returns those of all the group's objects.
func (g Group) Kernels() (kernels []*Kernel) {
	for _, o := range g.Objects {
		for i := range o.Kernels {
			kernels = append(kernels, &o.Kernels[i])
		}
	}
	return kernels
}

// A Summary is a group in a few figures.
type Summary struct {
	Name             string
	Objects, Kernels int

	Waves       *occupancy.Range // from the least of the kernels' highest occupancies to the most
	BelowFull   int              // kernels that something other than the hardware limits
	NoOccupancy int              // kernels
	WithSpills  int              // kernels
	WithScratch int              // kernels
	UpperBound  int              // kernels whose occupancy is only that
	MostVGPRs   int
	MostLDS     int
	MostScratch int
	MostSpills  int
}

// Summary sums the group up.
func (g Group) Summary() Summary {
	s := Summary{Name: g.Name, Objects: len(g.Objects)}
	count := func(n *int, counts bool) {
		if counts {
			*n++
		}
	}
	for _, k := range g.Kernels() {
		s.Kernels++
		count(&s.NoOccupancy, k.Waves == nil)
		count(&s.BelowFull, k.Waves != nil && !slices.Contains(k.LimitedBy, occupancy.Hardware))
		count(&s.WithSpills, k.Spills() > 0)
		count(&s.WithScratch, k.Takes.Scratch > 0 || k.DynamicStack())
		count(&s.UpperBound, k.UpperBound)
		s.MostVGPRs, s.MostLDS = max(s.MostVGPRs, k.Takes.VGPRs), max(s.MostLDS, k.Takes.LDS)
		s.MostScratch, s.MostSpills = max(s.MostScratch, k.Takes.Scratch), max(s.MostSpills, k.Spills())
		if waves := k.MostWaves(); waves > 0 {
			if s.Waves == nil {
				s.Waves = new(occupancy.Exactly(waves))
			}
			s.Waves.Min, s.Waves.Max = min(s.Waves.Min, waves), max(s.Waves.Max, waves)
		}
	}
	return s
}

// An Order is a way to sort kernels: by a figure with the worst first, or by name.
type Order string

// The orders.
const (
	ByWaves   Order = "waves"
	ByVGPRs   Order = "vgprs"
	BySGPRs   Order = "sgprs"
	ByLDS     Order = "lds"
	ByScratch Order = "scratch"
	BySpills  Order = "spills"
	ByName    Order = "name" // demangled
)

// Ways in which a kernel can get worse, beside the figures. They do not order kernels.
const (
	ByLoaders Order = "loaders" // a runtime no longer loads it
	ByTarget  Order = "target"  // it is gone, with all the code for a GPU that ran it
)

// Sort sorts kernels, and keeps the order of those that are equal.
func (order Order) Sort(kernels []*Kernel, names Names) {
	slices.SortStableFunc(kernels, func(a, b *Kernel) int {
		if order == ByName {
			return strings.Compare(names.Short(a.Name), names.Short(b.Name))
		}
		return order.compare(a, b)
	})
}

// compare is negative if a is worse.
func (order Order) compare(a, b *Kernel) int { return cmp.Compare(order.badness(b), order.badness(a)) }

func (order Order) badness(k *Kernel) int {
	switch order {
	case ByWaves:
		return -k.MostWaves()
	case ByVGPRs:
		return k.Takes.VGPRs
	case BySGPRs:
		return k.Takes.SGPRs
	case ByLDS:
		return k.Takes.LDS
	case ByScratch:
		return k.Takes.Scratch
	case BySpills:
		return k.Spills()
	}
	return 0
}
