package eval

import "unsafe"

// An arena is scratch memory that is taken and given back in stack order.
// Evaluating a record allocates only here, so that checking it leaves no
// garbage and stays in the cache. What must outlive the record goes through keep.
type arena[T byte | Value] struct {
	blocks [][]T
	top    arenaMark[T]
	size   int // of all blocks, in elements
}

type arenaMark[T byte | Value] struct {
	block      []T
	used, next int // elements of block, and blocks
	growing    []T // the last long list or string that was extended, with room to go on
}

// take returns n elements that hold old data.
func (a *arena[T]) take(m *machine, n int) []T {
	if a.top.used+n > len(a.top.block) {
		a.advance(m, n)
	}
	from := a.top.used
	a.top.used += n
	return a.top.block[from : from+n : from+n]
}

// advance moves on to a block that has room for n elements.
func (a *arena[T]) advance(m *machine, n int) {
	const smallest, largest = 32 << 10, 16 << 20 // bytes
	each, i := int(unsafe.Sizeof(*new(T))), a.top.next
	if i == len(a.blocks) {
		a.blocks = append(a.blocks, nil)
	}
	if len(a.blocks[i]) < n {
		size := max(n+n/8, min(max(a.size, smallest/each), largest/each))
		if a.size += size - len(a.blocks[i]); a.size*each > m.maxScratch {
			m.exceed(pos{}, "evaluating this takes more MiB of memory", maxScratch>>20)
		}
		m.spend(pos{}, size*each/16)
		a.blocks[i] = make([]T, size)
	}
	a.top.block, a.top.used, a.top.next = a.blocks[i], 0, i+1
}

// extend returns prefix with room for n elements in all. A long prefix that
// was itself the last result is not copied, so that building a list or a string
// in a !foldl takes linear time. It also returns how many elements it copied.
func (a *arena[T]) extend(m *machine, prefix []T, n int) ([]T, int) {
	const long = 256
	if g := a.top.growing; len(prefix) > 0 && len(g) == len(prefix) && &g[0] == &prefix[0] && n <= cap(g) {
		a.top.growing = g[:n]
		return g[:len(prefix):n], 0
	}
	room := n
	if len(prefix) >= long {
		room *= 2
	}
	s := a.take(m, room)
	if room > n {
		a.top.growing = s[:n]
	}
	return append(s[:0:n], prefix...), len(prefix)
}

// A scratchMark is the state of a machine's arenas.
type scratchMark struct {
	values arenaMark[Value]
	text   arenaMark[byte]
}

func (m *machine) mark() scratchMark     { return scratchMark{m.valueArena.top, m.textArena.top} }
func (m *machine) release(s scratchMark) { m.valueArena.top, m.textArena.top = s.values, s.text }

// values returns n scratch values, which the caller must all set.
func (m *machine) values(n int) []Value { return m.valueArena.take(m, n) }

func (m *machine) clone(values []Value) []Value {
	s := m.values(len(values))
	copy(s, values)
	return s
}

// text returns an empty scratch buffer with room for n bytes.
func (m *machine) text(at pos, n int) []byte {
	m.checkTextSize(at, n)
	m.spend(at, n/8)
	return m.textArena.take(m, n)[:0]
}

func textValue(b []byte, flags uint32) Value {
	return stringValue(unsafe.String(unsafe.SliceData(b), len(b)), flags|scratch)
}

// copyText returns a scratch string with the bytes of b.
func (m *machine) copyText(at pos, b []byte) Value {
	return textValue(append(m.text(at, len(b)), b...), 0)
}

// keep returns v in memory that lasts.
func (m *machine) keep(v Value) Value {
	if !v.has(scratch | late) {
		return v
	}
	return m.copyOut(v)
}

func (m *machine) copyOut(v Value) Value {
	inArena := v.has(scratch)
	switch v.tag &^= scratch | late; {
	case !inArena:
	case v.kind() == String:
		m.charge(pos{}, int(v.len))
		v.p = unsafe.Pointer(unsafe.SliceData(m.keptText.Clone(unsafe.Slice((*byte)(v.p), v.len))))
	case v.holdsValues():
		v.p = unsafe.Pointer(unsafe.SliceData(m.keepAll(v.elems())))
	}
	return v
}

func (m *machine) keepAll(values []Value) []Value {
	m.charge(pos{}, len(values)*valueSize)
	kept := m.keptValues.Make(len(values))
	for i, v := range values {
		kept[i] = m.keep(v)
	}
	return kept
}
