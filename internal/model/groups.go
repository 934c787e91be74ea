package model

import (
	"encoding/binary"
	"slices"
	"strings"
)

// A Group is the rows that have one key.
type Group struct {
	Key  []Value // that of the first row
	Rows []int   // indexes into Table.Rows, in order
	// MixedCase says that the rows spell the key in more than one way.
	MixedCase bool
}

// Groups returns the keys of a look-up, in the order of their first rows. A row
// is in none if a cell of its key is absent, and in several if one is a list.
func (t *Table) Groups(l *Lookup) []Group {
	var groups []Group
	index := make(map[string]int, len(t.Rows))
	var id []byte
	add := func(row int, key []Value) {
		id = l.appendIdentity(id[:0], key)
		i, isKnown := index[string(id)]
		if !isKnown {
			index[string(id)] = len(groups)
			groups = append(groups, Group{Key: slices.Clone(key), Rows: []int{row}})
			return
		}
		g := &groups[i]
		g.MixedCase = g.MixedCase || l.differsInCase(g.Key, key)
		if g.Rows[len(g.Rows)-1] != row {
			g.Rows = append(g.Rows, row)
		}
	}
	listAt := slices.IndexFunc(l.Key, func(c *Column) bool { return c.Type.Kind == List })
	key := make([]Value, len(l.Key))
	for i, row := range t.Rows {
		for j, c := range l.Key {
			key[j] = row.Value(c)
		}
		switch {
		case slices.ContainsFunc(key, func(v Value) bool { return v.Kind == Absent }):
		case listAt < 0:
			add(i, key)
		default:
			for _, element := range key[listAt].List {
				key[listAt] = element
				add(i, key)
			}
		}
	}
	return groups
}

// Runs returns the groups of a look-up with Floor. Those that differ only in the
// last column of the key are one run, in the order of that column.
func (t *Table) Runs(l *Lookup) [][]Group {
	var runs [][]Group
	index := map[string]int{}
	last := len(l.Key) - 1
	for _, g := range t.Groups(l) {
		id := string(l.appendIdentity(nil, g.Key[:last]))
		if _, isKnown := index[id]; !isKnown {
			index[id] = len(runs)
			runs = append(runs, nil)
		}
		runs[index[id]] = append(runs[index[id]], g)
	}
	for _, run := range runs {
		slices.SortFunc(run, func(a, b Group) int { return a.Key[last].Compare(b.Key[last]) })
	}
	return runs
}

// differsInCase reports whether two keys that match are spelt differently.
func (l *Lookup) differsInCase(key, other []Value) bool {
	for i, c := range l.Key {
		if l.Folds(c) && key[i].Text != other[i].Text {
			return true
		}
	}
	return false
}

// appendIdentity appends bytes that are the same for two keys, or for their first parts, just if those match.
func (l *Lookup) appendIdentity(id []byte, key []Value) []byte {
	for i, v := range key {
		if l.Folds(l.Key[i]) {
			v.Text = FoldCase(v.Text)
		}
		id = appendValueIdentity(id, v)
	}
	return id
}

func appendValueIdentity(id []byte, v Value) []byte {
	if v.Kind != MemberRef { // members with one value are one key
		id = binary.AppendVarint(id, int64(len(v.Text)))
		id = append(id, v.Text...)
	}
	for _, field := range v.List {
		id = appendValueIdentity(id, field)
	}
	return binary.AppendVarint(id, v.Int)
}

// FoldCase turns small ASCII letters into capitals. As in LLVM's look-ups, other scripts are left alone.
func FoldCase(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return 'a' <= r && r <= 'z' }) {
		return s
	}
	upper := []byte(s)
	for i, c := range upper {
		if 'a' <= c && c <= 'z' {
			upper[i] = c - 'a' + 'A'
		}
	}
	return string(upper)
}
