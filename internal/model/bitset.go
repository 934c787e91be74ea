package model

import (
	"iter"
	"math/bits"
)

// A bitset holds numbers from 0 up to 64 times its length.
type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }

func (s bitset) has(i int) bool { return i/64 < len(s) && s[i/64]>>(i%64)&1 != 0 }

func (s bitset) add(i int) { s[i/64] |= 1 << (i % 64) }

func (s bitset) addAll(t bitset) {
	for i, word := range t {
		s[i] |= word
	}
}

// pick yields the items whose indexes are in s.
func pick[T any](s bitset, items []T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(items[i*64+bits.TrailingZeros64(word)]) {
					return
				}
			}
		}
	}
}
