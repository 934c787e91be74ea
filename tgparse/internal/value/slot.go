package value

import "unsafe"

// A Slot is where a record keeps a field, an argument or a variable while it is
// evaluated. It holds a value, or is pending: a thunk, an alias, or two layers.
// Offsets count from the slot itself, so that a block of slots can be copied anywhere.
type Slot struct{ v Value }

const (
	// A pending slot has one of these in place of a Kind.
	pending = 1 << 4
	thunk   = pending
	alias   = pending | 1
	layered = pending | 2

	late       = 1 << 11
	entryShift = 12 // two bits count Entered

	_ = uint(pending - 1 - Varying) // no Kind may have the pending bit
)

// Holding returns a slot that holds v.
func Holding(v Value) Slot { return Slot{v} }

// HoldingLate is Holding for an argument whose value depends on a field; see bits.go.
func HoldingLate(v Value) Slot {
	v.tag |= late
	return Slot{v}
}

// Value returns what a slot holds, or Failed if it is pending.
func (s Slot) Value() Value {
	if s.Pending() {
		return Value{}
	}
	s.v.tag &^= late
	return s.v
}

// Pending reports whether s has no value yet.
func (s Slot) Pending() bool { return s.v.has(pending) }

// Late reports whether s came from HoldingLate.
func (s Slot) Late() bool { return s.v.has(late) }

// Plain returns what s holds, if that is not Partial and s is not Late. Most reads need no more.
func (s Slot) Plain() (Value, bool) { return s.v, !s.v.has(pending | partial | late) }

// Resolved reports whether s holds a value that is not Open.
func (s Slot) Resolved() bool { return !s.v.has(pending | open) }

// IsAlias reports whether s came from Pointers.Alias.
func (s Slot) IsAlias() bool { return s.v.tag&kindMask == alias }

// IsLayered reports whether s came from Arena.Layer.
func (s Slot) IsLayered() bool { return s.v.tag&kindMask == layered }

// Offset returns the offset of a thunk or an alias. That of a layered slot is to be added to those of its layers.
func (s Slot) Offset() int { return int(s.v.n) }

// Level returns the level of a thunk.
func (s Slot) Level() int { return int(s.v.len) }

// Moved returns what means the same as s in the slot that lies the given number of places on.
func (s Slot) Moved(places int) Slot {
	if s.Pending() {
		s.v.n -= int64(places)
	}
	return s
}

// Entered returns a pending slot with one more evaluation under way. There may be three.
func (s Slot) Entered() Slot {
	s.v.tag += 1 << entryShift
	return s
}

// Entries returns how many evaluations of a pending slot are under way.
func (s Slot) Entries() int { return int(s.v.tag >> entryShift & 3) }

// Layer returns a slot in which the thunk top changes the value of under.
func (a *Arena) Layer(top, under Slot) Slot {
	pair := a.Make(2)
	pair[0], pair[1] = top.v, under.v
	return Slot{withParts(layered, 0, pair)}
}

// Layers returns what was given to Layer.
func (s Slot) Layers() (top, under Slot) {
	if !s.IsLayered() {
		panic("value: the slot has no layers")
	}
	pair := s.v.parts()
	return Slot{pair[0]}, Slot{pair[1]}
}

// Slots is Make for slots.
func (a *Arena) Slots(n int) []Slot {
	return unsafe.Slice((*Slot)(unsafe.Pointer(unsafe.SliceData(a.Make(n)))), n)
}

// KeepSlot returns s in memory that lasts.
func (a *Arena) KeepSlot(s Slot) Slot {
	if !s.IsLayered() {
		return Slot{a.Keep(s.v)}
	}
	top, under := s.Layers()
	pair := a.makeKept(2)
	pair[0], pair[1] = top.v, a.KeepSlot(under).v
	return Slot{withParts(layered, s.v.n, pair)}
}
