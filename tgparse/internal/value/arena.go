package value

import (
	"unsafe"

	"github.com/tblgo/tblgo/tgparse/internal/slab"
)

// Limits on one value, and on the memory in use at once.
const (
	MaxWeight  = 1 << 22 // elements, nested ones included
	MaxText    = 8 * MaxWeight
	MaxDepth   = 2000 // lists and dags within each other
	MaxScratch = 512 << 20
)

// Poison makes Release overwrite what it gives back, so that a value which is
// used too late is plainly wrong, and not right by luck. Tests set it.
var Poison bool

// An Owner is told of an Arena's work. Either method may panic to end it.
type Owner interface {
	// Spent takes the steps of work, and the bytes that were kept, since its last call.
	Spent(steps, bytes int)
	// Exceed says that a limit was passed. It must not return.
	Exceed(what string, limit int)
}

// An Arena makes values, and counts the work. Its scratch memory is taken and
// given back in stack order, so evaluating a record leaves no garbage and stays
// in the cache. Each goroutine needs its own.
type Arena struct {
	fuel, bytes int // steps until the owner is told again; bytes kept since it was
	values      stack[Value]
	text        stack[byte]

	owner      Owner
	maxScratch int
	keptValues slab.Slab[Value]
	keptText   slab.Slab[byte]
	unsetBits  []Value
}

// NewArena returns an Arena that may hold the given bytes of scratch memory.
func NewArena(owner Owner, maxScratch int) Arena { return Arena{owner: owner, maxScratch: maxScratch} }

// Spend counts n steps of work.
func (a *Arena) Spend(n int) {
	a.fuel -= n
	if a.fuel < 0 {
		a.refuel()
	}
}

func (a *Arena) refuel() {
	const ration = 1 << 15
	steps, bytes := ration-a.fuel, a.bytes
	a.fuel, a.bytes = ration, 0
	a.owner.Spent(steps, bytes)
}

// Charge counts memory that is about to be taken for good.
func (a *Arena) Charge(bytes int) {
	a.bytes += bytes
	a.Spend(bytes / 16)
}

// LimitWeight refuses a value of more than MaxWeight elements.
func (a *Arena) LimitWeight(elements uint64) {
	if elements > MaxWeight {
		a.owner.Exceed("this value has more elements", MaxWeight)
	}
}

// A Mark is the state of an Arena's scratch memory. The zero Mark is none in use.
type Mark struct {
	values top[Value]
	text   top[byte]
}

// Mark returns what Release needs.
func (a *Arena) Mark() Mark { return Mark{a.values.top, a.text.top} }

// Release gives back the scratch memory that was taken since the mark.
func (a *Arena) Release(m Mark) {
	if Poison {
		a.values.overwrite(m.values, OfInt(-0xDEAD))
		a.text.overwrite(m.text, '~')
	}
	a.values.top, a.text.top = m.values, m.text
}

// Make returns n values to build a list or a dag from. They hold old data, so all must be set.
func (a *Arena) Make(n int) []Value { return a.values.take(a, n) }

// Start returns the given values, with room to append up to n in all.
func (a *Arena) Start(n int, first ...Value) []Value { return append(a.Make(n)[:0], first...) }

// Clone returns a copy of values that may be changed.
func (a *Arena) Clone(values []Value) []Value { return a.Start(len(values), values...) }

// Keep returns v in memory that lasts.
func (a *Arena) Keep(v Value) Value {
	if !v.has(scratch) {
		return v
	}
	return a.copyOut(v)
}

func (a *Arena) copyOut(v Value) Value {
	v.tag &^= scratch
	if v.Kind() == String {
		v.p = unsafe.Pointer(unsafe.StringData(a.KeepText(v.Text())))
	} else {
		v.p = unsafe.Pointer(unsafe.SliceData(a.KeepAll(v.parts())))
	}
	return v
}

// KeepAll is Keep for several values, and for the slice that holds them.
func (a *Arena) KeepAll(values []Value) []Value {
	kept := a.makeKept(len(values))
	for i, v := range values {
		kept[i] = a.Keep(v)
	}
	return kept
}

func (a *Arena) makeKept(n int) []Value {
	a.Charge(n * Size)
	return a.keptValues.Make(n)
}

// KeepText returns a copy of s that lasts, and lies beside other such copies.
func (a *Arena) KeepText(s string) string {
	a.Charge(len(s))
	b := a.keptText.Clone(bytesOf(s))
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// A stack is the scratch memory for one type.
type stack[T byte | Value] struct {
	top    top[T]
	blocks [][]T
	size   int // of all blocks, in elements
}

type top[T byte | Value] struct {
	block      []T
	used, next int // elements of block, and blocks
	growing    []T // the last long list or string that was extended, with room to go on
}

// take returns n elements that hold old data.
func (s *stack[T]) take(a *Arena, n int) []T {
	if s.top.used+n > len(s.top.block) {
		s.advance(a, n)
	}
	from := s.top.used
	s.top.used += n
	return s.top.block[from : from+n : from+n]
}

// advance moves on to a block that has room for n elements.
func (s *stack[T]) advance(a *Arena, n int) {
	const smallest, largest = 32 << 10, 16 << 20 // bytes
	each, i := int(unsafe.Sizeof(*new(T))), s.top.next
	if i == len(s.blocks) {
		s.blocks = append(s.blocks, nil)
	}
	if len(s.blocks[i]) < n {
		size := max(n+n/8, min(max(s.size, smallest/each), largest/each))
		s.size += size - len(s.blocks[i])
		if s.size*each > a.maxScratch {
			a.owner.Exceed("evaluating this takes more MiB of memory", MaxScratch>>20)
		}
		a.Spend(size * each / 16)
		s.blocks[i] = make([]T, size)
	}
	s.top.block, s.top.used, s.top.next = s.blocks[i], 0, i+1
}

// holds reports whether p points into the part of the stack that is in use.
func (s *stack[T]) holds(p *T) bool {
	for i := s.top.next - 1; i >= 0; i-- {
		block := s.blocks[i]
		if uintptr(unsafe.Pointer(p))-uintptr(unsafe.Pointer(unsafe.SliceData(block))) < uintptr(len(block))*unsafe.Sizeof(*p) {
			return true
		}
	}
	return false
}

// adopt returns elems if they are in the stack, and otherwise a copy that is.
func (s *stack[T]) adopt(a *Arena, elems []T) []T {
	if len(elems) == 0 || s.holds(&elems[0]) {
		return elems
	}
	return append(s.take(a, len(elems))[:0], elems...)
}

// extend returns prefix with room for n elements in all. A long prefix that
// was itself the last result is not copied, so that building a list or a string
// in a !foldl takes linear time. It also returns how many elements it copied.
func (s *stack[T]) extend(a *Arena, prefix []T, n int) ([]T, int) {
	const long = 256
	if g := s.top.growing; len(prefix) > 0 && len(g) == len(prefix) && &g[0] == &prefix[0] && n <= cap(g) {
		s.top.growing = g[:n]
		return g[:len(prefix):n], 0
	}
	room := n
	if len(prefix) >= long {
		room *= 2
	}
	taken := s.take(a, room)
	if room > n {
		s.top.growing = taken[:n]
	}
	return append(taken[:0:n], prefix...), len(prefix)
}

// overwrite fills what was taken since the given top.
func (s *stack[T]) overwrite(since top[T], with T) {
	for i := max(since.next-1, 0); i < s.top.next; i++ {
		block := s.blocks[i]
		if i == s.top.next-1 {
			block = block[:s.top.used]
		}
		if i == since.next-1 {
			block = block[since.used:]
		}
		for j := range block {
			block[j] = with
		}
	}
}
