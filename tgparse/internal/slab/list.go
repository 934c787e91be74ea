package slab

// A List is a long list that grows without being copied, and so leaves no garbage. The zero List is empty.
type List[T any] struct {
	pages  []*[pageSize]T
	length int
}

const pageSize = 512

// Len returns the number of elements.
func (l *List[T]) Len() int { return l.length }

// At returns element i, which stays where it is.
func (l *List[T]) At(i int) *T { return &l.pages[uint(i)/pageSize][uint(i)%pageSize] }

// Append adds v at the end.
func (l *List[T]) Append(v T) {
	if l.length == len(l.pages)*pageSize {
		l.pages = append(l.pages, new([pageSize]T))
	}
	*l.At(l.length) = v
	l.length++
}
