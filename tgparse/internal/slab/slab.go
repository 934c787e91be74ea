// Package slab hands out many small objects from a few large allocations.
package slab

import (
	"reflect"
)

// A Slab allocates values of one type. They are freed together, once none is in use.
// The zero Slab is ready.
type Slab[T any] struct {
	free  []T
	chunk int

	// After Reuse, chunks lists what has been allocated, and used says how much of it is taken.
	reusing bool
	chunks  [][]T
	used    int
}

// Reuse declares all values dead, and hands out their memory again. Make then returns old data.
func (s *Slab[T]) Reuse() { s.reusing, s.free, s.used = true, nil, 0 }

// chunkBytes is the size that chunks grow to. They start small, so that a small job stays small.
const chunkBytes = 64 << 10

// Make returns n zero values.
func (s *Slab[T]) Make(n int) []T {
	if n > len(s.free) {
		return s.makeInNewChunk(n)
	}
	out := s.free[:n:n]
	s.free = s.free[n:]
	return out
}

func (s *Slab[T]) makeInNewChunk(n int) []T {
	s.chunk = min(max(2*s.chunk, 16), max(chunkBytes/int(reflect.TypeFor[T]().Size()), 16))
	if n > s.chunk/4 {
		return make([]T, n)
	}
	if s.used < len(s.chunks) {
		s.free = s.chunks[s.used]
	} else if s.free = make([]T, s.chunk); s.reusing {
		s.chunks = append(s.chunks, s.free)
	}
	s.used++
	return s.Make(n)
}

// New returns a pointer to a copy of v.
func (s *Slab[T]) New(v T) *T {
	p := &s.Make(1)[0]
	*p = v
	return p
}

// Clone returns a copy of values.
func (s *Slab[T]) Clone(values []T) []T {
	if len(values) == 0 {
		return nil
	}
	out := s.Make(len(values))
	copy(out, values)
	return out
}

// A Stack builds lists whose lengths are not known ahead, and that nest.
type Stack[T any] struct {
	Slab[T]
	pending []T
}

// Mark starts a list.
func (s *Stack[T]) Mark() int { return len(s.pending) }

// Push adds v to the list that was started last.
func (s *Stack[T]) Push(v T) { s.pending = append(s.pending, v) }

// Add is Push for a zero value that the caller fills in, which is faster for a large one.
// It is valid until the next Push.
func (s *Stack[T]) Add() *T {
	s.pending = append(s.pending, *new(T))
	return &s.pending[len(s.pending)-1]
}

// Since returns what was pushed after mark. It is valid until the next Push.
func (s *Stack[T]) Since(mark int) []T { return s.pending[mark:] }

// Drop abandons the list that started at mark.
func (s *Stack[T]) Drop(mark int) { s.pending = s.pending[:mark] }

// Take ends the list that started at mark, and returns it.
func (s *Stack[T]) Take(mark int) []T {
	out := s.Clone(s.pending[mark:])
	s.Drop(mark)
	return out
}

// Table is make for values that are read before they are written, as those of a cache are.
// A fresh page faults once if it is first written, but twice if it is first read.
func Table[T any](n int) []T {
	table := make([]T, n)
	clear(table)
	return table
}
