package slab

import "strings"

// A Text keeps many short strings side by side. The zero Text is ready.
type Text struct{ chunk strings.Builder }

// Keep returns b as a string that lasts.
func (t *Text) Keep(b []byte) string {
	if len(b) > t.chunk.Cap()-t.chunk.Len() {
		size := min(max(2*t.chunk.Cap(), 64), chunkBytes)
		t.chunk.Reset()
		t.chunk.Grow(max(size, len(b)))
	}
	start := t.chunk.Len()
	t.chunk.Write(b)
	return t.chunk.String()[start:]
}
