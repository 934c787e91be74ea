package tablediff

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/tblgo/tblgo/internal/export"
	"github.com/tblgo/tblgo/internal/model"
)

// A row can imply thousands of features, and so can each of thousands of rows. So they are
// compared as sets of bits, in which a name has the same bit on both sides.

// featureSets makes such sets.
type featureSets struct {
	bitOf    map[string]int
	closures map[*model.Feature]*big.Int // each feature, with all that it implies
	names    []string                    // by bit
}

func (s *featureSets) of(features []*model.Feature) *big.Int {
	set := new(big.Int)
	for _, f := range features {
		set.Or(set, s.closure(f))
	}
	return set
}

func (s *featureSets) closure(f *model.Feature) *big.Int {
	if known := s.closures[f]; known != nil {
		return known
	}
	set := s.of(f.Implies)
	if f.Name != "" {
		set.SetBit(set, s.bit(f.Name), 1)
	}
	s.closures[f] = set
	return set
}

func (s *featureSets) bit(name string) int {
	if _, known := s.bitOf[name]; !known {
		s.bitOf[name] = len(s.names)
		s.names = append(s.names, name)
	}
	return s.bitOf[name]
}

// without returns the names that are in set and not in others, sorted.
func (s *featureSets) without(set, others *big.Int) []string {
	var names []string
	for i, word := range new(big.Int).AndNot(set, others).Bits() {
		for rest := uint(word); rest != 0; rest &= rest - 1 {
			names = append(names, s.names[i*bits.UintSize+bits.TrailingZeros(rest)])
		}
	}
	slices.Sort(names)
	return names
}

// rowFeatures notes the features that a row lost and gained. what is the word for one.
func (c *comparison) rowFeatures(p place, what string, from, to export.RowFeatures) {
	old, now := c.features.of(from.Row.Listed(from.Tuning)), c.features.of(to.Row.Listed(to.Tuning))
	for _, name := range c.features.without(old, now) {
		c.note(p, Removed, what, name)
	}
	for _, name := range c.features.without(now, old) {
		c.note(p, Added, what, name)
	}
}
