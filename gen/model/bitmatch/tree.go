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
)

type treeBuilder struct {
	Tree
	patterns []Pattern
	extents  []Word
	budget   int
	built    map[string]Node // by the patterns below it
}

// NewTree returns a tree of the patterns. Each has an extent, which is the bits
// that a word must have for it to match. A node looks only within the extents of
// all its patterns, so a word that is cut short still leads to each that it begins.
func NewTree(patterns []Pattern, extents []Word) *Tree {
	b := &treeBuilder{patterns: patterns, extents: extents, budget: min(64*len(patterns)+4096, MaxSize), built: map[string]Node{}}
	all := make([]int, len(patterns))
	for i := range all {
		all[i] = i
	}
	b.Root = b.node(all)
	return &b.Tree
}

func (b *treeBuilder) node(members []int) Node {
	var buffer [64]byte
	key := buffer[:0]
	for _, m := range members {
		key = binary.AppendUvarint(key, uint64(m))
	}
	n, ok := b.built[string(key)]
	if ok {
		return n
	}
	var parts [][]int
	if len(members) > leafSize {
		n = b.bestRun(members)
		parts = b.part(members, n)
	}
	if parts == nil {
		n, b.Leaves = Node{First: len(b.Leaves)}, append(b.Leaves, members)
	} else {
		n.First, b.Children = len(b.Children), append(b.Children, make([]Node, len(parts))...)
		for i, part := range parts {
			child := b.node(part)
			b.Children[n.First+i] = child
		}
	}
	b.built[string(key)] = n
	return n
}

// bestRun returns the run of bits that is worth most. Its Width is 0 if no bit parts the members.
func (b *treeBuilder) bestRun(members []int) (best Node) {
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
			if sum += worth[i]; sum > bestWorth {
				bestWorth, best = sum, Node{Shift: shift, Width: i + 1 - shift}
			}
		}
	}
	return best
}

// part returns the members that each value of n's bits leaves, or nil if there are no bits or no budget for that.
func (b *treeBuilder) part(members []int, n Node) [][]int {
	if n.Width == 0 {
		return nil
	}
	all := uint64(1)<<n.Width - 1
	run := func(w Word) uint64 { return w[n.Shift/64] >> (n.Shift % 64) & all }
	total := 0
	for _, m := range members {
		total += 1 << bits.OnesCount64(all&^run(b.patterns[m].Mask))
	}
	cost := total - len(members) + 2<<n.Width
	if cost > b.budget {
		return nil
	}
	b.budget -= cost
	each := func(visit func(value uint64, member int)) {
		for _, m := range members {
			open := all &^ run(b.patterns[m].Mask)
			for some := open; ; some = (some - 1) & open {
				if visit(run(b.patterns[m].Bits)&^open|some, m); some == 0 {
					break
				}
			}
		}
	}
	sizes, parts, room := make([]int, all+1), make([][]int, all+1), make([]int, total)
	each(func(value uint64, _ int) { sizes[value]++ })
	for i, size := range sizes {
		parts[i], room = room[:0:size], room[size:]
	}
	each(func(value uint64, m int) { parts[value] = append(parts[value], m) })
	return parts
}
