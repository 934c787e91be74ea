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
	block, used int
	growing     []T // the last long list or string that was extended, with room to go on
}

// take returns n elements that hold old data, or nil if a new block is needed.
func (a *arena[T]) take(n int) []T {
	for ; a.top.block < len(a.blocks); a.top.block, a.top.used = a.top.block+1, 0 {
		if b, from := a.blocks[a.top.block], a.top.used; from+n <= len(b) {
			a.top.used += n
			return b[from : from+n : from+n]
		}
	}
	return nil
}

// grow adds a block, and takes n elements from it.
func (a *arena[T]) grow(m *machine, n int) []T {
	const smallest, largest = 32 << 10, 16 << 20 // bytes
	each := int(unsafe.Sizeof(*new(T)))
	size := max(n, min(max(a.size, smallest/each), largest/each))
	if a.size += size; a.size*each > maxScratch && m.mode != settled {
		m.exceed(pos{}, "evaluating this takes more MiB of memory", maxScratch>>20)
	}
	a.blocks = append(a.blocks, make([]T, size))
	return a.take(n)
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
	s := a.take(room)
	if s == nil {
		s = a.grow(m, room)
	}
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
func (m *machine) values(n int) []Value {
	if s := m.valueArena.take(n); s != nil {
		return s
	}
	return m.valueArena.grow(m, n)
}

func (m *machine) clone(values []Value) []Value {
	s := m.values(len(values))
	copy(s, values)
	return s
}

// text returns an empty scratch buffer with room for n bytes.
func (m *machine) text(at pos, n int) []byte {
	m.checkTextSize(at, n)
	m.spend(at, n/8)
	if s := m.textArena.take(n); s != nil {
		return s[:0]
	}
	return m.textArena.grow(m, n)[:0]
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
