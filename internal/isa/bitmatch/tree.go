package bitmatch

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// A Tree narrows many patterns down to the few that a word could match.
//
// Each inner node looks at one run of bits, and has a child for each value of
// it. A pattern that leaves some of those bits open goes to several children, so
// the runs are chosen to part the patterns well and to copy few.
type Tree struct {
	Root Node
	// Children holds those of all inner nodes, and Leaves the patterns of each leaf, by index and in order.
	Children []Node
	Leaves   [][]int
}

// A Node of Width 0 is the leaf with the index First. In another, the Width bits
// from Shift on, added to First, give the index of the child. They lie in one half of the word.
type Node struct{ Shift, Width, First int }

// MaxSize bounds the children of a tree and the entries of its leaves, beyond twice the number of patterns.
const MaxSize = 1 << 20

const (
	maxWidth = 11
	// leafSize is the number of patterns that are quicker to try in turn than to part.
	leafSize = 2
	// maxCopies is how many more times than once a node may pass a pattern on, on average.
	maxCopies = 2
)

type treeBuilder struct {
	Tree
	patterns []Pattern
	extents  []Word
	built    map[string]Node // by the patterns below it
}

// NewTree returns a tree of the patterns. Each has an extent, which is the bits
// that a word must have for it to match. A node looks only within the extents of
// all its patterns, so a word that is cut short still leads to each that it begins.
func NewTree(patterns []Pattern, extents []Word) *Tree {
	b := &treeBuilder{patterns: patterns, extents: extents, built: map[string]Node{}}
	all := make([]int, len(patterns))
	for i := range all {
		all[i] = i
	}
	b.Root = b.node(all, min(256*len(patterns)+4096, MaxSize))
	return &b.Tree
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
	if len(members) > leafSize {
		n = b.bestRun(members, budget)
	}
	if n.Width == 0 {
		n.First, b.Leaves = len(b.Leaves), append(b.Leaves, members)
	} else {
		parts, total := b.part(members, n)
		budget -= cost(n, total-len(members))
		n.First, b.Children = len(b.Children), append(b.Children, make([]Node, len(parts))...)
		for i, part := range parts {
			child := b.node(part, int(int64(budget)*int64(len(part))/int64(total)))
			b.Children[n.First+i] = child
		}
	}
	b.built[string(key)] = n
	return n
}

// cost returns the entries that a node adds: its children, the end of each as a leaf, and the copies.
func cost(n Node, copies int) int { return 2<<n.Width + copies }

// bestRun returns the run of bits that is worth most, of those that copy few
// members and that the budget allows. Its Width is 0 if none parts the members.
func (b *treeBuilder) bestRun(members []int, budget int) (best Node) {
	var known, ones [128]int32
	extent := Word{math.MaxUint64, math.MaxUint64}
	for _, m := range members {
		p := &b.patterns[m]
		extent = extent.And(b.extents[m])
		for half := range p.Mask {
			for rest := p.Mask[half]; rest != 0; rest &= rest - 1 {
				at := bits.TrailingZeros64(rest)
				known[half*64+at]++
				ones[half*64+at] += int32(p.Bits[half] >> at & 1)
			}
		}
	}
	// A bit is worth the share of members that it rules out, less something for those that it copies and for the room that it takes.
	const perCopy, perBit = 0.25, 0.02
	var worth [128]float64
	var parts Word
	n := float64(len(members))
	for i := range worth {
		one, zero := float64(ones[i]), float64(known[i]-ones[i])
		if worth[i] = -perCopy*(n-one-zero)/n - perBit; one > 0 && zero > 0 {
			worth[i] += 2 * one * zero / (one + zero) / n
			parts = parts.Or(Bit(i))
		}
	}
	bestWorth, widest := math.Inf(-1), min(bits.Len(uint(len(members)))+2, maxWidth)
	for rest := parts.And(extent); !rest.IsZero(); {
		shift, sum := rest.lowest(), 0.0
		rest = rest.AndNot(Bit(shift))
		for i := shift; i < shift+widest && i/64 == shift/64 && extent.Has(i); i++ {
			if sum += worth[i]; sum <= bestWorth {
				continue
			}
			run := Node{Shift: shift, Width: i + 1 - shift}
			if copies := b.total(members, run) - len(members); copies > maxCopies*len(members) || cost(run, copies) > budget {
				break
			}
			bestWorth, best = sum, run
		}
	}
	return best
}

// open returns the bits of n's run that p leaves open, and the value that it gives the others.
func (n Node) open(p *Pattern) (open, value uint64) {
	all, half, shift := uint64(1)<<n.Width-1, n.Shift/64, n.Shift%64
	open = all &^ (p.Mask[half] >> shift)
	return open, p.Bits[half] >> shift & all &^ open
}

// total returns the number of members in all children of n together.
func (b *treeBuilder) total(members []int, n Node) (total int) {
	for _, m := range members {
		open, _ := n.open(&b.patterns[m])
		total += 1 << bits.OnesCount64(open)
	}
	return total
}

// part returns the members of each child of n, and their total.
func (b *treeBuilder) part(members []int, n Node) (parts [][]int, total int) {
	each := func(visit func(child uint64, member int)) {
		for _, m := range members {
			open, value := n.open(&b.patterns[m])
			for some := open; ; some = (some - 1) & open {
				if visit(value|some, m); some == 0 {
					break
				}
			}
		}
	}
	sizes := make([]int, 1<<n.Width)
	each(func(child uint64, _ int) { sizes[child]++; total++ })
	parts = make([][]int, len(sizes))
	room := make([]int, total)
	for i, size := range sizes {
		parts[i], room = room[:0:size], room[size:]
	}
	each(func(child uint64, m int) { parts[child] = append(parts[child], m) })
	return parts, total
}
