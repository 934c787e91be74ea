package bitmatch

import "iter"

// An Index finds the patterns that overlap a given one. Unlike a Tree, it holds each pattern once.
type Index struct {
	patterns []Pattern
	root     *indexNode
}

// An indexNode is a leaf with members, or parts its patterns by one bit.
type indexNode struct {
	members         []int
	bit             int
	zero, one, open *indexNode
}

// NewIndex returns an index of the patterns.
func NewIndex(patterns []Pattern) *Index {
	all := make([]int, len(patterns))
	for i := range all {
		all[i] = i
	}
	x := &Index{patterns: patterns}
	x.root = x.node(all)
	return x
}

func (x *Index) node(members []int) *indexNode {
	const fewEnough = 8 // to try each in turn
	if len(members) <= fewEnough {
		return &indexNode{members: members}
	}
	bit, ok := x.bestBit(members)
	if !ok {
		return &indexNode{members: members}
	}
	var zero, one, open []int
	for _, m := range members {
		switch p := &x.patterns[m]; {
		case !p.Mask.Has(bit):
			open = append(open, m)
		case p.Bits.Has(bit):
			one = append(one, m)
		default:
			zero = append(zero, m)
		}
	}
	return &indexNode{bit: bit, zero: x.node(zero), one: x.node(one), open: x.node(open)}
}

// bestBit returns the bit that is sure to rule out the most members, and reports whether any rules out one.
func (x *Index) bestBit(members []int) (best int, ok bool) {
	var counts [128][2]int
	for _, m := range members {
		p := &x.patterns[m]
		for bit := range p.Mask.Ones() {
			counts[bit][p.Bits[bit/64]>>(bit%64)&1]++
		}
	}
	most := 0
	for bit, count := range counts {
		if n := min(count[0], count[1]); n > most {
			best, most = bit, n
		}
	}
	return best, most > 0
}

// Overlapping yields the index of each pattern that overlaps p, in no particular order.
func (x *Index) Overlapping(p Pattern) iter.Seq[int] {
	return func(yield func(int) bool) { x.visit(x.root, &p, yield) }
}

// visit is Overlapping for the patterns below a node. It reports whether to go on.
func (x *Index) visit(n *indexNode, p *Pattern, yield func(int) bool) bool {
	if n.open == nil {
		for _, m := range n.members {
			if p.Overlaps(x.patterns[m]) && !yield(m) {
				return false
			}
		}
		return true
	}
	isOpen, isOne := !p.Mask.Has(n.bit), p.Bits.Has(n.bit)
	if (isOpen || !isOne) && !x.visit(n.zero, p, yield) {
		return false
	}
	if (isOpen || isOne) && !x.visit(n.one, p, yield) {
		return false
	}
	return x.visit(n.open, p, yield)
}
