// Package value holds TableGen's values, and the memory that they live in.
//
// A value is made in an [Arena], whose memory is given back once a record has
// been evaluated. [Arena.Keep] copies what has to outlive that. Every
// constructor works out for itself where its parts lie, how heavy and how deep
// the result is, and whether that passes a limit. So callers have one rule to
// follow: what they hold on to past a [Arena.Release], they Keep first.
//
// The evaluator's unsafe code is all here.
package value

import "unsafe"

// A Kind is a kind of value or type.
type Kind uint8

// The kinds. Those from Unresolved on are open: they stand for a value that is not known.
const (
	Failed Kind = iota // an error, which has been reported
	Unset              // ?
	Bit
	Bits
	Int
	String
	List
	Dag
	Def

	Unresolved    // an operation that cannot be done, with its operands
	Unconverted   // an operand that does not convert to the wanted type
	Variable      // a field, or a variable of a !foreach, that has no value
	FieldBit      // one bit of a field, where that has no value
	UnresolvedBit // one bit of an Unresolved or Unconverted operand
	ChosenUnset   // a bit that a field's value chose to be ?; see bits.go
	Varying       // a class's field that depends on the record
)

// A TypeID is the evaluator's number for a type.
type TypeID int32

// BitType is the TypeID of bit, the one type that this package has to know.
const BitType TypeID = 1

// A FieldID is the evaluator's number for a field's name. It is above 0.
type FieldID int32

// A Value is three words, so that it travels in registers and most values need
// no memory of their own. The zero Value is Failed.
type Value struct {
	//	kind           len          n                 p
	//	Bit, Int                    the number
	//	Bits (packed)  width        the bits
	//	Bits (number)  width        see fromBits      the bits, lowest first
	//	Bits           width        origin (bits.go)  the same
	//	Unset          bit index    origin
	//	String         bytes                          the bytes
	//	List           elements     type, weight      the elements
	//	Dag            2 * pairs    weight            see Arena.Dag
	//	Def            type         identity          the record
	//	Unresolved     1+operands   type, weight      the expression, then the operands
	//	Unconverted    2            the same          the same
	//	Variable       field        type              the expression that read it
	//	FieldBit       field        bit index
	//	UnresolvedBit  1            bit index         the whole
	tag uint32 // the Kind, the flags below, and how deeply values nest in it
	len int32
	n   int64
	p   unsafe.Pointer
}

const (
	kindMask = 1<<5 - 1

	scratch    = 1 << 5  // p may point into an arena
	open       = 1 << 6  // it is, or holds, an open value
	partial    = 1 << 7  // it is ?, or is bits or a list that holds ?
	number     = 1 << 8  // n is its number: it is a Bit, an Int, or Bits that are all known
	packed     = 1 << 14 // n is all there is: it is such a number, of at most 64 bits
	code       = 1 << 9  // a String that was written as [{ }]
	unsetSlice = 1 << 10 // see Arena.Slice
	madeUp     = 1 << 15 // a String that was made from a name which the evaluator made up
	// Slots use the bits from 11 to 13.

	depthShift = 16
)

// Size is the bytes that a Value takes.
const Size = int(unsafe.Sizeof(Value{}))

// Kind returns what v is.
func (v Value) Kind() Kind { return Kind(v.tag & kindMask) }

// Failed reports whether v stands for an error.
func (v Value) Failed() bool { return v.tag&kindMask == 0 }

// Open reports whether v is, or holds, a value that is not known.
func (v Value) Open() bool { return v.has(open) }

// Partial reports whether v is ?, or is bits or a list that holds ?.
func (v Value) Partial() bool { return v.has(partial) }

// Complete reports whether v is neither Open nor Partial.
func (v Value) Complete() bool { return !v.has(open | partial) }

func (v Value) has(flags uint32) bool { return v.tag&flags != 0 }
func (v Value) depth() uint32         { return v.tag >> depthShift }
func (v Value) parts() []Value        { return unsafe.Slice((*Value)(v.p), v.len) }

// is reports whether v's kind is in a set, which has bit k for Kind k.
func (v Value) is(kinds uint32) bool { return kinds>>(v.tag&kindMask)&1 != 0 }

// hasParts reports whether p points to other values.
func (v Value) hasParts() bool {
	return v.is(1<<Bits|1<<List|1<<Dag|1<<Unresolved|1<<Unconverted|1<<UnresolvedBit) && !v.has(packed)
}

func withParts(tag uint32, n int64, parts []Value) Value {
	return Value{tag: tag, len: int32(len(parts)), n: n, p: unsafe.Pointer(unsafe.SliceData(parts))}
}

// NoValue returns ?.
func NoValue() Value { return Value{tag: uint32(Unset) | partial} }

// NotConstant returns the Varying value.
func NotConstant() Value { return Value{tag: uint32(Varying) | open} }

// OfInt returns n as an Int.
func OfInt(n int64) Value { return Value{tag: uint32(Int) | number | packed, n: n} }

// OfBit returns the Bit 1 or 0.
func OfBit(set bool) Value { return Value{tag: uint32(Bit) | number | packed, n: truth(set)} }

// OfTruth returns the Int 1 or 0.
func OfTruth(holds bool) Value { return OfInt(truth(holds)) }

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// Number returns a Bit, an Int, or Bits that are all known, as a number.
func (v Value) Number() (int64, bool) {
	if !v.has(number) {
		return 0, false
	}
	return v.n, true
}

// Int is Number for a value that is known to be one. It is 0 for any other.
func (v Value) Int() int64 {
	n, _ := v.Number()
	return n
}

// Len returns the bytes of a String, the width of Bits, the elements of a List
// or the arguments of a Dag. It is 0 for other kinds.
func (v Value) Len() int {
	switch v.Kind() {
	case String, Bits, List:
		return int(v.len)
	case Dag:
		return int(v.len)/2 - 1
	}
	return 0
}

// Index returns a bit of Bits, an element of a List, or an argument of a Dag.
func (v Value) Index(i int) Value {
	switch {
	case v.has(packed):
		return OfBit(v.n>>i&1 != 0)
	case v.Kind() == Dag:
		return v.parts()[2+2*i]
	}
	return v.Parts()[i]
}

// Type returns the type that a List or a Def was made with, or that of an open value.
func (v Value) Type() TypeID {
	switch v.Kind() {
	case Def:
		return TypeID(v.len)
	case List, Unresolved, Unconverted, Variable:
		return TypeID(v.n >> 32)
	}
	return BitType
}

// Weight is roughly how many values a printer would meet in v.
func (v Value) Weight() uint64 {
	switch v.Kind() {
	case List, Dag, Unresolved, Unconverted:
		return uint64(uint32(v.n))
	case String, Bits:
		return 1 + uint64(v.len)/8
	case UnresolvedBit:
		return uint64(uint32(v.parts()[0].n))
	}
	return 1
}
