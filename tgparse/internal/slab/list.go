package slab

import "iter"

// A List is a long list that grows without being copied, and so leaves no garbage. The zero List is empty.
type List[T any] struct {
	pages  []*[pageSize]T
	length int
}

const pageSize = 256

// Len returns the number of elements.
func (l *List[T]) Len() int { return l.length }

// At returns element i, which stays where it is.
func (l *List[T]) At(i int) *T { return &l.pages[uint(i)/pageSize][uint(i)%pageSize] }

// Get returns a copy of element i.
func (l *List[T]) Get(i int) T { return *l.At(i) }

// All yields the elements in order.
func (l *List[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := range l.length {
			if !yield(l.Get(i)) {
				return
			}
		}
	}
}

// Extend adds n zero values at the end.
func (l *List[T]) Extend(n int) {
	l.length += n
	for len(l.pages)*pageSize < l.length {
		l.pages = append(l.pages, (*[pageSize]T)(Table[T](pageSize)))
	}
}

// Append adds v at the end.
func (l *List[T]) Append(v T) {
	l.Extend(1)
	*l.At(l.length - 1) = v
}
