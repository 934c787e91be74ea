package eval

import "unsafe"

// Within bits, and only there, a bit of a field that has no value stays as a
// reference: "bits<2> r; bits<2> I = r;" gives I = { r{1}, r{0} }, which is how
// an instruction's encoding names its operands. Elsewhere it is ?.
//
// So a value that holds ? remembers its origin in n until it is placed in bits:
// the id of the field it was read from, noOrigin, or chosenLate. The last marks
// a ? that an !if or !cond picked by looking at a field. llvm-tblgen leaves such
// a bit unresolved, and so do we. To tell, the machine counts field reads, and
// an argument that needed one is flagged late.

const (
	noOrigin   = 0
	chosenLate = -1
)

// lateBit is a bit whose origin is chosenLate.
var lateBit = arrayValue(uint32(Unresolved)|open, 1, []Value{{tag: uint32(header) | open, len: int32(opConst), n: int64(bitType.id)}})

// chosen marks v, if it was picked by looking at a field.
func chosen(v Value, readField bool) Value {
	if readField && (v.kind() == Bits || v.kind() == Unset) {
		v.n, v.tag = chosenLate, v.tag&^fresh
	}
	return v
}

// unsetBit returns bit i of a value that is ? there.
func (m *machine) unsetBit(origin int64, i int) Value {
	switch origin {
	case noOrigin:
		return unset
	case chosenLate:
		return lateBit
	}
	return fieldBitValue(m.p.symbols[origin], i)
}

func fieldBitValue(field *symbol, i int) Value {
	return Value{tag: uint32(fieldBit) | open, n: int64(i), p: unsafe.Pointer(field)}
}

// bit returns bit i of v, as it stands within bits.
func (m *machine) bit(v *Value, i int) Value {
	switch v.kind() {
	case word, Int:
		return bitValue(uint64(v.n)>>i&1 != 0)
	case Bits:
		if b := v.elems()[i]; b.kind() != Unset {
			return b
		}
		return m.unsetBit(v.n, i)
	case Unset:
		return m.unsetBit(v.n, int(v.len))
	case variable:
		if e := v.expr(); e.typ != bitType {
			return fieldBitValue(e.sym, i)
		}
	case Unresolved:
		if m.typeOfOpen(*v) != bitType {
			whole := m.values(1)
			whole[0] = *v
			return arrayValue(uint32(stuckBit)|open|scratch|v.tag>>depthShift<<depthShift, int64(i), whole)
		}
	}
	return *v
}

// bitsValue returns the value with the given bits, which are in the arena.
func bitsValue(bits []Value) Value {
	flags, depth, n := uint32(0), uint32(0), int64(0)
	for i := range bits {
		flags, depth, n = flags|bits[i].tag, max(depth, bits[i].tag>>depthShift), n|bits[i].n<<i
	}
	if flags &= open | partial; flags == 0 && len(bits) <= 64 {
		return wordValue(n, len(bits))
	}
	return arrayValue(uint32(Bits)|flags|scratch|depth<<depthShift, noOrigin, bits)
}

// asBits returns v, which has or can have the given width, with each bit as it stands within bits.
func (m *machine) asBits(at pos, v Value, width int) Value {
	if k := v.kind(); k == word || k == Failed || k == Bits && (v.n == noOrigin || !v.has(partial)) {
		return v
	}
	m.spend(at, width)
	bits := m.values(width)
	for i := range bits {
		bits[i] = m.bit(&v, i)
	}
	return bitsValue(bits)
}

func (m *machine) bitSlice(e *expr, v Value) Value {
	width := e.typ.Width
	if v.kind() == Bits || v.kind() == word {
		if v.len != int32(e.args[0].typ.Width) {
			v = Value{tag: uint32(Int), n: v.n} // !if does not convert, so it may have given an int's bits
		}
	}
	switch k := v.kind(); {
	case k == Failed:
		return v
	case (k == word || k == Int) && e.index >= 0 && width <= 64:
		return wordValue(int64(uint64(v.n)>>e.index), width)
	}
	m.spend(e.pos, width)
	bits := m.values(width)
	for i := range bits {
		bits[i] = m.bit(&v, e.bitIndex(i))
	}
	slice := bitsValue(bits)
	if width == 1 && v.kind() == Bits && v.n > 0 && v.elems()[e.bitIndex(0)].kind() == Unset {
		slice.tag |= fresh // as a bit, and not within bits, it is ? again
	}
	return slice
}

// onlyBit converts bits<1> to a bit.
func onlyBit(v Value) Value {
	b := v.elems()[0]
	switch {
	case v.has(fresh):
		return Value{tag: unset.tag, len: int32(b.n), n: int64(b.symbol().id)}
	case b.kind() == Unset:
		return Value{tag: unset.tag, n: v.n}
	}
	return b
}

// A bitsBuilder puts bits together. Each bit takes the first value given to it.
type bitsBuilder struct {
	width        int
	word, filled uint64  // while all bits so far are known, and there are at most 64
	bits         []Value // otherwise; those not yet given are zero
	failed       bool
}

func (b *bitsBuilder) spill(m *machine, at pos) {
	m.spend(at, b.width)
	b.bits = m.values(b.width)
	clear(b.bits)
	for i := 0; b.filled>>i != 0; i++ {
		if b.filled>>i&1 != 0 {
			b.bits[i] = bitValue(b.word>>i&1 != 0)
		}
	}
}

// put gives the bits of v to those that piece names.
func (b *bitsBuilder) put(m *machine, piece *expr, v Value) {
	width := piece.typ.width()
	switch k := v.kind(); {
	case k == Failed:
		b.failed = true
		return
	case b.bits != nil:
	case (k == word || k == Bit) && piece.index >= 0 && b.width <= 64:
		free := ones(width) << piece.index &^ b.filled
		b.word, b.filled = b.word|uint64(v.n)<<piece.index&free, b.filled|free
		return
	default:
		b.spill(m, piece.pos)
	}
	m.spend(piece.pos, width)
	for i := range width {
		if to := &b.bits[piece.bitIndex(i)]; to.tag == 0 {
			*to = m.bit(&v, i)
		}
	}
}

// has reports whether all the bits that piece names have been given.
func (b *bitsBuilder) has(piece *expr) bool {
	width := piece.typ.width()
	if b.bits == nil && piece.index >= 0 {
		return b.width <= 64 && ones(width)<<piece.index&^b.filled == 0
	}
	for i := range width {
		if at := piece.bitIndex(i); b.bits == nil && b.filled>>at&1 == 0 || b.bits != nil && b.bits[at].tag == 0 {
			return false
		}
	}
	return true
}

func (b *bitsBuilder) value() Value {
	switch {
	case b.failed:
		return Value{}
	case b.bits == nil:
		return wordValue(int64(b.word), b.width)
	}
	return bitsValue(b.bits)
}

// lay evaluates those of the pieces that later ones have not covered.
func (b *bitsBuilder) lay(m *machine, pieces []expr, at env) {
	m.spend(pos{}, len(pieces))
	for i := len(pieces) - 1; i >= 0; i-- {
		if piece := &pieces[i]; !b.has(piece) {
			v := m.eval(&piece.args[0], at)
			if v.kind() != Bit || piece.typ.width() != 1 {
				v = m.convertAt(&piece.args[0], v, piece.typ)
			}
			b.put(m, piece, v)
		}
	}
}

func (m *machine) bitList(e *expr, at env) Value {
	b := bitsBuilder{width: e.typ.Width}
	b.lay(m, e.args, at)
	return b.value()
}
