// Package bitmatch works with patterns of up to 128 bits: which words they
// match, which hide others, and how to find the first that matches a word.
package bitmatch

import (
	"iter"
	"math/bits"
)

// A Word is 128 bits. Bit 0 is the lowest of the first half.
type Word [2]uint64

// Bit returns a word with just bit i set.
func Bit(i int) (w Word) {
	w[i/64] = 1 << (i % 64)
	return w
}

// And returns the bits that are set in both words.
func (w Word) And(v Word) Word { return Word{w[0] & v[0], w[1] & v[1]} }

// AndNot returns the bits that are set in w and not in v.
func (w Word) AndNot(v Word) Word { return Word{w[0] &^ v[0], w[1] &^ v[1]} }

// Or returns the bits that are set in either word.
func (w Word) Or(v Word) Word { return Word{w[0] | v[0], w[1] | v[1]} }

// Xor returns the bits in which the words differ.
func (w Word) Xor(v Word) Word { return Word{w[0] ^ v[0], w[1] ^ v[1]} }

// IsZero reports whether no bit is set.
func (w Word) IsZero() bool { return w[0]|w[1] == 0 }

// Has reports whether bit i is set.
func (w Word) Has(i int) bool { return w[i/64]>>(i%64)&1 != 0 }

// Count returns the number of bits that are set.
func (w Word) Count() int { return bits.OnesCount64(w[0]) + bits.OnesCount64(w[1]) }

// Ones yields each bit that is set, from the lowest on.
func (w Word) Ones() iter.Seq[int] {
	return func(yield func(int) bool) {
		for half, rest := range w {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(64*half + bits.TrailingZeros64(rest)) {
					return
				}
			}
		}
	}
}

// lowest returns the lowest bit that is set, of which there must be one.
func (w Word) lowest() int {
	if w[0] != 0 {
		return bits.TrailingZeros64(w[0])
	}
	return 64 + bits.TrailingZeros64(w[1])
}

// A Pattern matches the words that have its Bits wherever its Mask is set.
type Pattern struct{ Mask, Bits Word }

// Overlaps reports whether some word matches both patterns.
func (p Pattern) Overlaps(q Pattern) bool { return p.Bits.Xor(q.Bits).And(p.Mask).And(q.Mask).IsZero() }

// Within reports whether q matches every word that p does.
func (p Pattern) Within(q Pattern) bool { return p.Overlaps(q) && q.Mask.AndNot(p.Mask).IsZero() }

// And returns the pattern of the words that match both of two that overlap.
func (p Pattern) And(q Pattern) Pattern {
	return Pattern{p.Mask.Or(q.Mask), p.Bits.And(p.Mask).Or(q.Bits.And(q.Mask))}
}

// Without returns patterns of the words that match one of the given patterns, and not q.
func Without(patterns []Pattern, q Pattern) []Pattern {
	var rest []Pattern
	for _, p := range patterns {
		if !p.Overlaps(q) {
			rest = append(rest, p)
			continue
		}
		// Each part agrees with q up to one of the bits that only q decides, and differs in that.
		for i := range q.Mask.AndNot(p.Mask).Ones() {
			bit := Bit(i)
			rest = append(rest, p.And(Pattern{bit, bit.AndNot(q.Bits)}))
			p = p.And(Pattern{bit, q.Bits})
		}
	}
	return rest
}

// Escape returns a word that matches p and none of the others. hidden says that there is none.
//
// The question is as hard as satisfiability. Each step takes from budget,
// and once that is spent, Escape gives up: it returns a word of p, and false.
func (p Pattern) Escape(others []Pattern, budget *int) (w Word, hidden bool) {
	var near []Pattern
	var open Word // the bits that the widest of them decides, and p does not
	for _, q := range others {
		if !p.Overlaps(q) {
			continue
		}
		more := q.Mask.AndNot(p.Mask)
		if more.IsZero() {
			return Word{}, true
		}
		if near = append(near, q); open.IsZero() || more.Count() < open.Count() {
			open = more
		}
	}
	if *budget -= 4 + len(others); len(near) == 0 || *budget < 0 {
		return p.Bits.And(p.Mask), false
	}
	bit := Bit(open.lowest())
	for _, value := range []Word{{}, bit} {
		if w, hidden = p.And(Pattern{bit, value}).Escape(near, budget); !hidden {
			break
		}
	}
	return w, hidden
}
