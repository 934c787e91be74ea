package value

import "slices"

// Within bits, and only there, a bit of a field that has no value stays as a
// reference: "bits<2> r; bits<2> I = r;" gives I = { r{1}, r{0} }, which is how
// an instruction's encoding names its operands. Elsewhere it is ?.
//
// So a ?, and bits that hold one, remember their origin until they are placed
// in bits. That is the field that they were read from, noOrigin, or chosenLate.
// The last marks a ? that an !if or !cond picked by looking at a field.
// llvm-tblgen leaves such a bit unresolved, which is an error unless its field is
// declared with the keyword field. It becomes a ChosenUnset here.
const (
	noOrigin   = 0
	chosenLate = -1
)

// hasOrigin reports whether n is v's origin.
func (v Value) hasOrigin() bool { return v.is(1<<Bits|1<<Unset) && !v.has(number) }

// ReadFrom returns v as the value of the given field.
func (v Value) ReadFrom(field FieldID) Value {
	if v.hasOrigin() {
		v.n = int64(field)
	}
	return v
}

// ChosenLate returns v as a value that was picked by looking at a field.
func (v Value) ChosenLate() Value {
	if v.hasOrigin() {
		v.n, v.tag = chosenLate, v.tag&^unsetSlice
	}
	return v
}

// Detached returns v without its ties to the fields of a record.
func (a *Arena) Detached(v Value) Value {
	switch k := v.Kind(); {
	case k == Unset || k == FieldBit:
		return NoValue()
	case k == Bits && !v.Complete():
		bits := a.Clone(v.parts())
		for i, b := range bits {
			bits[i] = a.Detached(b)
		}
		return fromBits(bits)
	}
	return v
}

// Field returns the field that a Variable or a FieldBit refers to.
func (v Value) Field() FieldID { return FieldID(v.len) }

// BitIndex returns which bit a FieldBit or an UnresolvedBit is.
func (v Value) BitIndex() int { return int(v.n) }

func ones(width int) uint64 { return 1<<uint(width) - 1 }

// packedBits returns the lowest bits of n, at most 64.
func packedBits(n int64, width int) Value {
	return Value{tag: uint32(Bits) | number | packed, len: int32(width), n: n & int64(ones(width))}
}

// BitsOf returns the lowest bits of n. Those from 64 on are 0.
func (a *Arena) BitsOf(n int64, width int) Value {
	if width <= 64 {
		return packedBits(n, width)
	}
	return a.AsBits(OfInt(n), width)
}

// UnsetBits returns bits that are all ?, in memory that lasts.
func (a *Arena) UnsetBits(width int) Value {
	if width == 0 {
		return packedBits(0, 0)
	}
	if width > len(a.unsetBits) {
		a.unsetBits = slices.Repeat([]Value{NoValue()}, 2*width)
	}
	return withParts(uint32(Bits)|partial, noOrigin, a.unsetBits[:width])
}

// fromBits returns the value with the given bits, which are scratch memory.
func fromBits(bits []Value) Value {
	flags, depth, n := uint32(0), uint32(0), int64(0)
	for i := range bits {
		flags, depth = flags|bits[i].tag, max(depth, bits[i].depth())
		n |= bits[i].n << (i % 64) // llvm-tblgen folds wider values this way
	}
	switch flags &= open | partial; {
	case flags != 0:
		return withParts(uint32(Bits)|flags|scratch|depth<<depthShift, noOrigin, bits)
	case len(bits) > 64:
		return withParts(uint32(Bits)|number|scratch, n, bits)
	}
	return packedBits(n, len(bits))
}

// unsetBit returns bit i of a value that is ? there.
func unsetBit(origin int64, i int) Value {
	switch origin {
	case noOrigin:
		return NoValue()
	case chosenLate:
		return Value{tag: uint32(ChosenUnset) | open}
	}
	return Value{tag: uint32(FieldBit) | open, len: int32(origin), n: int64(i)}
}

// bit returns bit i of v, as it stands within bits.
func (a *Arena) bit(v Value, i int) Value {
	switch k := v.Kind(); {
	case k == Bit:
	case v.has(packed):
		return OfBit(uint64(v.n)>>i&1 != 0)
	case k == Bits:
		if b := v.parts()[i]; b.Kind() != Unset {
			return b
		}
		return unsetBit(v.n, i)
	case k == Unset:
		return unsetBit(v.n, int(v.len))
	case v.Type() == BitType:
	case k == Variable:
		return unsetBit(int64(v.Field()), i)
	default:
		return withParts(uint32(UnresolvedBit)|open|scratch|v.depth()<<depthShift, int64(i), a.Clone([]Value{v}))
	}
	return v
}

// AsBits returns v, which has or can have the given width, with each bit as it stands within bits.
func (a *Arena) AsBits(v Value, width int) Value {
	if v.Failed() || v.Kind() == Bits && (v.n == noOrigin || !v.has(partial)) {
		return v
	}
	return a.pick(v, BitRange{Width: int32(width)})
}

// A BitRange names some bits of a whole, from its own lowest up.
type BitRange struct {
	Low, Width int32
	Order      Value // if not Failed, a List of the indexes, in place of a run from Low
}

func (r BitRange) isRun() bool { return r.Order.Failed() }

// Index returns which bit of the whole is bit i of the range.
func (r BitRange) Index(i int) int {
	if r.isRun() {
		return int(r.Low) + i
	}
	return int(r.Order.parts()[i].n)
}

func (a *Arena) pick(v Value, r BitRange) Value {
	a.Spend(int(r.Width))
	bits := a.Make(int(r.Width))
	for i := range bits {
		bits[i] = a.bit(v, r.Index(i))
	}
	return fromBits(bits)
}

// Slice returns some bits of v, which is Bits, an Int, ? or open.
func (a *Arena) Slice(v Value, r BitRange) Value {
	switch {
	case v.Failed():
		return v
	case v.has(packed) && v.Kind() != Bit && r.isRun() && r.Width <= 64:
		return packedBits(int64(uint64(v.n)>>r.Low), int(r.Width))
	}
	slice := a.pick(v, r)
	// One unset bit of a field is a reference as bits<1>, but ? if it is then used as a bit.
	if r.Width == 1 && v.Kind() == Bits && v.has(partial) && v.n > noOrigin && v.parts()[r.Index(0)].Kind() == Unset {
		slice.tag |= unsetSlice
	}
	return slice
}

// OnlyBit converts bits<1> to a bit.
func (v Value) OnlyBit() Value {
	b := v.Index(0)
	switch {
	case v.has(unsetSlice):
		return Value{tag: NoValue().tag, len: int32(b.BitIndex()), n: int64(b.Field())}
	case b.Kind() == Unset:
		return Value{tag: b.tag, n: v.n}
	}
	return b
}

// A BitsBuilder puts bits together. Each bit takes the first value given to it.
type BitsBuilder struct {
	Width int

	word, filled uint64  // while all bits so far are known, and there are at most 64
	bits         []Value // otherwise; those not yet given are zero
	failed       bool
}

// Put gives the bits of v to those in the range.
func (b *BitsBuilder) Put(a *Arena, r BitRange, v Value) {
	switch {
	case v.Failed():
		b.failed = true
		return
	case b.bits != nil:
	case v.has(packed) && r.isRun() && b.Width <= 64:
		free := ones(int(r.Width)) << r.Low &^ b.filled
		b.word, b.filled = b.word|uint64(v.n)<<r.Low&free, b.filled|free
		return
	default:
		b.unpack(a)
	}
	a.Spend(int(r.Width))
	for i := range int(r.Width) {
		if to := &b.bits[r.Index(i)]; to.Failed() {
			*to = a.bit(v, i)
		}
	}
}

func (b *BitsBuilder) unpack(a *Arena) {
	a.Spend(b.Width)
	b.bits = a.Make(b.Width)
	clear(b.bits)
	for i := 0; b.filled>>i != 0; i++ {
		if b.filled>>i&1 != 0 {
			b.bits[i] = OfBit(b.word>>i&1 != 0)
		}
	}
}

// Has reports whether all the bits in the range have been given.
func (b *BitsBuilder) Has(r BitRange) bool {
	if b.bits == nil && r.isRun() {
		return b.Width <= 64 && ones(int(r.Width))<<r.Low&^b.filled == 0
	}
	for i := range int(r.Width) {
		if at := r.Index(i); b.bits == nil && b.filled>>at&1 == 0 || b.bits != nil && b.bits[at].Failed() {
			return false
		}
	}
	return true
}

// Value returns the bits, once all have been given.
func (b *BitsBuilder) Value() Value {
	switch {
	case b.failed:
		return Value{}
	case b.bits == nil:
		return packedBits(int64(b.word), b.Width)
	}
	return fromBits(b.bits)
}
