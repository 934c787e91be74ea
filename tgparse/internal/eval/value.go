package eval

import "unsafe"

// A Value is a TableGen value in three words, so that it travels in registers
// and most values need no memory of their own. The zero Value is Failed.
//
//	kind        len         n                 p
//	Bit, Int                the number
//	word        width       the bits
//	Bits        width       origin (bits.go)  the bits, lowest first
//	Unset       a bit index origin (bits.go)
//	String      bytes                         the bytes
//	List        elements    type id, weight   the elements
//	Dag         2 * pairs   weight            (operator, name), then (argument, name) pairs
//	Def                                       *Record
//	Unresolved  1+operands  weight            a header, then the operands
//	header      opcode      type id           *expr
//	variable                                  the *expr that read it
//	fieldBit                bit index         *symbol
//	stuckBit    1           bit index         the Unresolved value
//
// A slot of a record may also hold a Value that is pending (slots.go).
type Value struct {
	tag uint32 // the Kind, flags, and from bit 16 on how deeply values nest in it
	len int32
	n   int64
	p   unsafe.Pointer
}

const (
	kindMask = 1<<4 - 1

	scratch = 1 << 4  // p points into an arena
	open    = 1 << 5  // it is, or holds, something unresolved
	partial = 1 << 6  // it is ?, or is bits or a list that holds ?
	isCode  = 1 << 8  // a String that was written as [{ }]
	late    = 1 << 9  // an argument that depends on a field; see bits.go
	fresh   = 1 << 10 // see bitSlice

	pending = 1 << 11 // these three are for slots; see slots.go
	busy    = 1 << 12
	busier  = 1 << 13

	depthShift = 16
	valueSize  = int(unsafe.Sizeof(Value{}))
)

var unset = Value{tag: uint32(Unset) | partial}

func (v Value) kind() Kind           { return Kind(v.tag & kindMask) }
func (v Value) has(flag uint32) bool { return v.tag&flag != 0 }
func (v Value) failed() bool         { return v.kind() == Failed }
func (v Value) str() string          { return unsafe.String((*byte)(v.p), v.len) }
func (v Value) elems() []Value       { return unsafe.Slice((*Value)(v.p), v.len) }
func (v Value) record() *Record      { return (*Record)(v.p) }
func (v Value) expr() *expr          { return (*expr)(v.p) }
func (v Value) symbol() *symbol      { return (*symbol)(v.p) }

func intValue(n int64) Value { return Value{tag: uint32(Int), n: n} }

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func bitValue(b bool) Value { return Value{tag: uint32(Bit), n: truth(b)} }

// wordValue returns the lowest width bits of n.
func wordValue(n int64, width int) Value {
	return Value{tag: uint32(word), len: int32(width), n: n & int64(ones(width))}
}

func ones(width int) uint64 { return 1<<uint(width) - 1 }

func stringValue(s string, flags uint32) Value {
	return Value{tag: uint32(String) | flags, len: int32(len(s)), p: unsafe.Pointer(unsafe.StringData(s))}
}

func recordValue(r *Record) Value { return Value{tag: uint32(Def), p: unsafe.Pointer(r)} }

func variableValue(read *expr) Value {
	return Value{tag: uint32(variable) | open, p: unsafe.Pointer(read)}
}

func arrayValue(tag uint32, n int64, elems []Value) Value {
	return Value{tag: tag, len: int32(len(elems)), n: n, p: unsafe.Pointer(unsafe.SliceData(elems))}
}

// holdsValues reports whether p points to other values.
func (v Value) holdsValues() bool {
	const kinds = 1<<Bits | 1<<List | 1<<Dag | 1<<Unresolved | 1<<stuckBit
	return kinds>>(v.tag&kindMask)&1 != 0
}

// weight is roughly how many values a printer would meet in v.
func (v Value) weight() uint64 {
	switch v.kind() {
	case List, Dag, Unresolved:
		return uint64(uint32(v.n))
	case String, Bits:
		return 1 + uint64(v.len)/8
	case stuckBit:
		return v.elems()[0].weight()
	}
	return 1
}

// compound returns a List, Dag or Unresolved value of elems, which are in the arena.
func (m *machine) compound(at pos, kind Kind, t *Type, elems []Value) Value {
	flags, depth, weight := uint32(0), uint32(0), uint64(1)
	for i := range elems {
		e := &elems[i]
		flags, depth, weight = flags|e.tag, max(depth, e.tag>>depthShift), weight+e.weight()
		if e.kind() == Failed {
			return Value{}
		}
	}
	m.spend(at, len(elems))
	m.checkSize(at, weight-1)
	if depth >= maxValueDepth {
		m.exceed(at, "this value nests deeper", maxValueDepth)
	}
	if flags &= open | partial; kind != List {
		flags &= open
	}
	return arrayValue(uint32(kind)|flags|scratch|(depth+1)<<depthShift, int64(t.id)<<32|int64(weight), elems)
}

func (m *machine) list(at pos, t *Type, elems []Value) Value { return m.compound(at, List, t, elems) }
func (m *machine) dag(at pos, pairs []Value) Value           { return m.compound(at, Dag, dagType, pairs) }

// listType returns the type that a list was made with.
func (m *machine) listType(v Value) *Type { return m.p.types.all[v.n>>32] }

// unresolved returns what is left of an operation, written at e, that cannot be done.
func (m *machine) unresolved(e *expr, op opcode, t *Type, operands ...Value) Value {
	elems := m.values(1 + len(operands))
	elems[0] = Value{tag: uint32(header) | open, len: int32(op), n: int64(t.id), p: unsafe.Pointer(e)}
	copy(elems[1:], operands)
	return m.compound(e.pos, Unresolved, t, elems)
}

// stuck is unresolved for e's own operation.
func (m *machine) stuck(e *expr, operands ...Value) Value {
	return m.unresolved(e, e.op, e.typ, operands...)
}

// integer returns v as a number, if it is a bit, an int, or bits that are all known.
func (v Value) integer() (int64, bool) {
	const kinds = 1<<Bit | 1<<Int | 1<<word
	if kinds>>(v.tag&kindMask)&1 != 0 {
		return v.n, true
	}
	return v.wideInteger()
}

func (v Value) wideInteger() (n int64, ok bool) {
	if v.kind() != Bits || v.has(open|partial) {
		return 0, false
	}
	for i, b := range v.elems() {
		n |= b.n << (i % 64) // llvm-tblgen folds wider values this way
	}
	return n, true
}
