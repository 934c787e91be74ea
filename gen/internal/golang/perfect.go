package golang

import (
	"errors"
	"math"
	"math/bits"
	"slices"
)

// A perfectHash gives each of a fixed set of keys a slot of its own, by "hash
// and displace": the low bits of a key's hash choose a bucket of a few keys, and
// each bucket has a shift that was found to send its keys to free slots.
type perfectHash struct {
	seed   uint64
	shifts []int // by bucket
	size   uint  // there are 1<<size slots
	slots  []int // the key in each slot, or -1
}

// newPerfectHash places n distinct keys, each of which hash gives for a seed.
func newPerfectHash(n int, hash func(seed uint64, key int) uint64) (*perfectHash, error) {
	const seeds = 64 // the first nearly always serves
	hashes := make([]uint64, n)
	for seed := range uint64(seeds) {
		for i := range hashes {
			hashes[i] = hash(seed, i)
		}
		p := &perfectHash{seed: seed, size: uint(bits.Len(uint(n + n/8))), shifts: make([]int, 1<<bits.Len(uint(n/4|1)))}
		if p.place(hashes) {
			return p, nil
		}
	}
	return nil, errors.New("no perfect hash was found")
}

// place fills the slots, the fullest buckets first, and reports whether all fit.
func (p *perfectHash) place(hashes []uint64) bool {
	buckets, order := make([][]int, len(p.shifts)), make([]int, len(p.shifts))
	for i, h := range hashes {
		b := h % uint64(len(buckets))
		buckets[b] = append(buckets[b], i)
	}
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(buckets[b]) - len(buckets[a]) })
	p.slots = slices.Repeat([]int{-1}, 1<<p.size)
	for _, b := range order {
		for !p.fit(buckets[b], hashes, uint16(p.shifts[b])) {
			if p.shifts[b]++; p.shifts[b] > math.MaxUint16 {
				return false
			}
		}
	}
	return true
}

// fit puts keys in their slots for a shift, or changes nothing if one is taken.
func (p *perfectHash) fit(keys []int, hashes []uint64, shift uint16) bool {
	for i, key := range keys {
		slot := keySlot(hashes[key], shift, p.size)
		if p.slots[slot] >= 0 {
			for _, placed := range keys[:i] {
				p.slots[keySlot(hashes[placed], shift, p.size)] = -1
			}
			return false
		}
		p.slots[slot] = key
	}
	return true
}
