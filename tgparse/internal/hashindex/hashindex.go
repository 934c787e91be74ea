// Package hashindex finds the members of a list by their hashes.
//
// With 100,000 defs, most of the cost of a look-up is missing the processor's
// cache. So an entry is eight bytes, where that of a map from names would be 24.
package hashindex

import (
	"iter"

	"github.com/tblgo/tblgo/tgparse/internal/slab"
)

// A Hash stands for the key of a member.
type Hash uint32

// An Index knows where in a list the members with each hash are. The caller keeps the list.
type Index struct {
	entries []entry // they use open addressing, and their number is a power of two
	count   int
}

type entry struct {
	hash   Hash
	number int32 // the member's place in the list, plus one; 0 in a free entry
}

// New returns the Index of an empty list.
func New() Index { return Index{entries: make([]entry, 256)} }

// Candidates yields the place of each member that has the hash.
func (x *Index) Candidates(hash Hash) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		mask := Hash(len(x.entries) - 1)
		for i := hash; x.entries[i&mask].number != 0; i++ {
			if e := x.entries[i&mask]; e.hash == hash && !yield(e.number-1) {
				return
			}
		}
	}
}

// Add notes the place of a new member.
func (x *Index) Add(hash Hash, place int) {
	x.count++
	if 2*x.count > len(x.entries) {
		x.grow()
	}
	x.insert(entry{hash, int32(place + 1)})
}

func (x *Index) grow() {
	old := x.entries
	x.entries = slab.Table[entry](2 * len(old))
	for _, e := range old {
		if e.number != 0 {
			x.insert(e)
		}
	}
}

func (x *Index) insert(e entry) {
	i, mask := e.hash, Hash(len(x.entries)-1)
	for x.entries[i&mask].number != 0 {
		i++
	}
	x.entries[i&mask] = e
}
