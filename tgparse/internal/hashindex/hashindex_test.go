package hashindex_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tblgo/tblgo/tgparse/internal/hashindex"
)

func TestAgreesWithMap(t *testing.T) {
	t.Parallel()
	const hashes = 2000
	// The hashes crowd around zero, so that searches run over the end of the table.
	nth := func(n uint32) hashindex.Hash { return hashindex.Hash(math.MaxUint32 - hashes/2 + n) }

	random := rand.New(rand.NewPCG(1, 2))
	index := hashindex.New()
	want := map[hashindex.Hash][]int32{}
	for place := range int32(hashes) {
		hash := nth(random.Uint32N(hashes))
		index.Add(hash, int(place))
		want[hash] = append(want[hash], place)
	}
	for n := range uint32(hashes) {
		hash := nth(n)
		if got := slices.Sorted(index.Candidates(hash)); !slices.Equal(got, want[hash]) {
			t.Errorf("hash %#x: got the places %v, want %v", hash, got, want[hash])
		}
	}
}
