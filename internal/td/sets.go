package td

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse"
)

// A DefSet holds each def once, in the order in which they were added. The zero DefSet is empty.
type DefSet struct {
	list []*tgparse.Record
	has  map[*tgparse.Record]bool
}

// List returns the defs.
func (s *DefSet) List() []*tgparse.Record { return s.list }

// Has reports whether r is one of them.
func (s *DefSet) Has(r *tgparse.Record) bool { return s.has[r] }

// Add adds those of the defs that are new.
func (s *DefSet) Add(defs []*tgparse.Record) {
	if s.has == nil {
		s.has = make(map[*tgparse.Record]bool, len(defs))
	}
	for _, r := range defs {
		if !s.has[r] {
			s.has[r] = true
			s.list = append(s.list, r)
		}
	}
}

// AddListed adds the defs that the members list in a field, and those that they list in turn.
// It reads the field of no more than the given number of members.
func (s *DefSet) AddListed(field string, mostRead int) {
	for i := 0; i < len(s.list) && i < mostRead; i++ { // the list grows on the way
		s.Add(Defs(s.list[i], field))
	}
}

// AppendNew appends the items that a short list does not have yet.
func AppendNew[T comparable](list, items []T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
