package bitmatch

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// A Tree narrows many patterns down to the few that a word could match.
//
// The root gathers bits from anywhere in the first half of the word, and each
// inner node looks at one run of bits. Both have a child for each value of their
// bits. A pattern that leaves some of those open goes to several children, so the
// bits are chosen to part the patterns well and to copy few.
type Tree struct {
	Root Gather
	// Children holds those of the root, and then those of all inner nodes.
	Children []Node
	// Leaves holds the patterns of each leaf, by index and in order.
	Leaves [][]int
	// Guesses has, for each child of the root, the likeliest pattern that no earlier one there overlaps, or -1.
	// A word that matches it needs no more of the tree.
	Guesses []int
}

// A Node of Width 0 is the leaf with the index First. In another, the Width bits
// from Shift on, added to First, give the index of the child. They lie in one half of the word.
type Node struct{ Shift, Width, First int }

// MaxSize bounds the children of a tree and the entries of its leaves, beyond twice the number of patterns.
const MaxSize = 1 << 20

const (
	// maxRootWidth and maxWidth bound the bits that the root and an inner node look at.
	maxRootWidth, maxWidth = 13, 11
	// maxCopies is how many more times than once an inner node may pass a pattern on, on average.
	maxCopies = 2
)

type treeBuilder struct {
	Tree
	patterns []Pattern
	extents  []Word
	weights  []float64
	built    map[string]Node // by the patterns below it
}

// NewTree returns a tree of the patterns. Each has an extent, which is the bits
// that a word must have for it to match. A node looks only within the extents of
// all its patterns, so a word that is cut short still leads to each that it
// begins, provided that it is as long as the shortest.
func NewTree(patterns []Pattern, extents []Word) *Tree {
	b := &treeBuilder{patterns: patterns, extents: extents, built: map[string]Node{}}
	all := make([]int, len(patterns))
	for i := range all {
		all[i] = i
		b.weights = append(b.weights, patterns[i].Weight())
	}
	budget := min(256*len(patterns)+4096, MaxSize)
	b.Root = b.bestGather(all, budget/2)
	b.addChildren(all, selector{Gather: b.Root}, budget)
	parts, _ := b.part(all, selector{Gather: b.Root})
	for _, members := range parts {
		b.Guesses = append(b.Guesses, b.guess(members))
	}
	return &b.Tree
}

// guess returns the heaviest of the first members that no earlier one overlaps.
func (b *treeBuilder) guess(members []int) int {
	const mostTried = 32
	best := -1
	for i, m := range members[:min(len(members), mostTried)] {
		overlaps := func(earlier int) bool { return b.patterns[m].Overlaps(b.patterns[earlier]) }
		if (best < 0 || b.weights[m] > b.weights[best]) && !slices.ContainsFunc(members[:i], overlaps) {
			best = m
		}
	}
	return best
}

// Weight estimates how often a pattern is met, to favour the common ones in the tree. Instruction
// sets give those the most room for operands, so it falls with the number of known bits.
// A power of two multiplies exactly, so that all machines make the same tree.
func (p Pattern) Weight() float64 { return math.Ldexp(1, -p.Mask.Count()/2) }

// A selector is the bits that a node looks at, in either half of the word.
type selector struct {
	Gather
	half int
}

func (n Node) selector() selector {
	shift := n.Shift % 64
	run := Gather{Mask: (1<<n.Width - 1) << shift, Factor: 1 << (64 - n.Width - shift), Width: n.Width}
	return selector{run, n.Shift / 64}
}

// node returns one for the members. It and those below it may take budget entries more than a leaf would.
func (b *treeBuilder) node(members []int, budget int) Node {
	var buffer [64]byte
	key := buffer[:0]
	for _, m := range members {
		key = binary.AppendUvarint(key, uint64(m))
	}
	n, ok := b.built[string(key)]
	if ok {
		return n
	}
	if len(members) > 1 {
		n = b.bestRun(members, budget)
	}
	if n.Width == 0 {
		n.First, b.Leaves = len(b.Leaves), append(b.Leaves, members)
	} else {
		n.First = b.addChildren(members, n.selector(), budget)
	}
	b.built[string(key)] = n
	return n
}

// addChildren adds a node for each value of the selector, and returns the index of the first.
func (b *treeBuilder) addChildren(members []int, s selector, budget int) (first int) {
	parts, total := b.part(members, s)
	budget -= cost(s.Width, total-len(members))
	first = len(b.Children)
	b.Children = append(b.Children, make([]Node, len(parts))...)
	for i, part := range parts {
		child := b.node(part, int(int64(budget)*int64(len(part))/int64(max(total, 1))))
		b.Children[first+i] = child
	}
	return first
}

// cost returns the entries that a node adds: its children, the end of each as a leaf, and the copies.
func cost(width, copies int) int { return 2<<width + copies }

// A census weighs, for each bit, the patterns that want it to be 0 and 1.
type census struct {
	zeros, ones [128]float64
	all         float64
	// extent is the bits that all of the patterns have.
	extent Word
}

func (b *treeBuilder) census(members []int, c *census) {
	c.extent = Word{math.MaxUint64, math.MaxUint64}
	for _, m := range members {
		p := &b.patterns[m]
		c.extent = c.extent.And(b.extents[m])
		c.all += b.weights[m]
		for half := range p.Mask {
			for rest := p.Mask[half]; rest != 0; rest &= rest - 1 {
				at := bits.TrailingZeros64(rest)
				one := float64(p.Bits[half] >> at & 1)
				c.ones[half*64+at] += one * b.weights[m]
				c.zeros[half*64+at] += (1 - one) * b.weights[m]
			}
		}
	}
}

// bestGather chooses the bits of the root, one at a time. Each is the one that
// best parts the members that the bits before it leave together.
func (b *treeBuilder) bestGather(members []int, budget int) (best Gather) {
	var whole census
	b.census(members, &whole)
	widest := min(bits.Len(uint(len(members)))+5, maxRootWidth)
	widen := func(mask uint64) bool {
		if bits.OnesCount64(mask) > widest {
			return false
		}
		wider, ok := newGather(mask)
		if !ok || cost(wider.Width, b.total(members, selector{Gather: wider})-len(members)) > budget {
			return false
		}
		best = wider
		return true
	}
	// Bits that no factor gathers can still be read as one run, with those between them.
	add := func(bit int) bool {
		mask := best.Mask | 1<<bit
		run := 1<<bits.Len64(mask) - uint64(1)<<bits.TrailingZeros64(mask)
		return widen(mask) || run&^whole.extent[0] == 0 && widen(run)
	}
	for best.Width < widest {
		parts, _ := b.part(members, selector{Gather: best})
		if !slices.ContainsFunc(b.partingBits(parts, whole.extent[0]), add) {
			break
		}
	}
	return best
}

// partingBits returns those of some bits that part members within the parts, the best first.
func (b *treeBuilder) partingBits(parts [][]int, choices uint64) []int {
	var pairs [64]float64 // the weight of the pairs of members that each bit parts
	for _, part := range parts {
		if len(part) < 2 {
			continue
		}
		var c census
		b.census(part, &c)
		for i := range pairs {
			pairs[i] += float64(c.zeros[i] * c.ones[i]) // the conversion forbids a fused multiply-add
		}
	}
	var parting []int
	for bit := range pairs {
		if choices>>bit&1 != 0 && pairs[bit] > 0 {
			parting = append(parting, bit)
		}
	}
	slices.SortStableFunc(parting, func(x, y int) int { return cmp.Compare(pairs[y], pairs[x]) })
	return parting
}

// bestRun returns the run of bits that is worth most, of those that copy few
// members and that the budget allows. Its Width is 0 if none parts the members.
func (b *treeBuilder) bestRun(members []int, budget int) (best Node) {
	var c census
	b.census(members, &c)
	// A bit is worth the share of members that it rules out, less something for
	// those that it copies and for the room that it takes.
	const perCopy, perBit = 0.25, 0.02
	var worth [128]float64
	var parts Word
	n := c.all
	for i := range worth {
		one, zero := c.ones[i], c.zeros[i]
		worth[i] = -perCopy*(n-one-zero)/n - perBit
		if one > 0 && zero > 0 {
			worth[i] += 2 * one * zero / (one + zero) / n
			parts = parts.Or(Bit(i))
		}
	}
	bestWorth, widest := math.Inf(-1), min(bits.Len(uint(len(members)))+2, maxWidth)
	for rest := parts.And(c.extent); !rest.IsZero(); {
		shift, sum := rest.lowest(), 0.0
		rest = rest.AndNot(Bit(shift))
		for i := shift; i < shift+widest && i/64 == shift/64 && c.extent.Has(i); i++ {
			sum += worth[i]
			if sum <= bestWorth {
				continue
			}
			run := Node{Shift: shift, Width: i + 1 - shift}
			copies := b.total(members, run.selector()) - len(members)
			if copies > maxCopies*len(members) || cost(run.Width, copies) > budget {
				break
			}
			bestWorth, best = sum, run
		}
	}
	return best
}

// open returns the selector's bits that p leaves open, and the value that it gives the others.
func (s selector) open(p *Pattern) (open, value uint64) {
	return s.Mask &^ p.Mask[s.half], s.Mask & p.Mask[s.half] & p.Bits[s.half]
}

// total returns the number of members in all children of the selector together.
func (b *treeBuilder) total(members []int, s selector) (total int) {
	for _, m := range members {
		open, _ := s.open(&b.patterns[m])
		total += 1 << bits.OnesCount64(open)
	}
	return total
}

// part returns the members of each child of the selector, and their total.
func (b *treeBuilder) part(members []int, s selector) (parts [][]int, total int) {
	each := func(visit func(child, member int)) {
		for _, m := range members {
			open, value := s.open(&b.patterns[m])
			for some := range subsets(open) {
				visit(s.Of(value|some), m)
			}
		}
	}
	sizes := make([]int, 1<<s.Width)
	each(func(child, _ int) { sizes[child]++; total++ })
	parts = make([][]int, len(sizes))
	room := make([]int, total)
	for i, size := range sizes {
		parts[i], room = room[:0:size], room[size:]
	}
	each(func(child, m int) { parts[child] = append(parts[child], m) })
	return parts, total
}
