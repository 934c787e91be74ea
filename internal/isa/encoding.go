package isa

import (
	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/td"
)

// MaxInstructionSize is the most bytes that an instruction, or the words that trail it, may have.
const MaxInstructionSize = 16

// A Decoder is how an InstructionTable finds the row for some bytes.
//
// Every bit has a place in a [bitmatch.Word]. Its halves are the first eight
// bytes and the next eight, each read as a number in the table's byte order.
// If Span is less than eight, the one half is that many bytes.
type Decoder struct {
	BigEndian bool
	// Span is the bytes of the longest row, rounded up to a power of two.
	Span int
	// Order has each candidate before those that it wins over. Tree holds indexes into it.
	Order []Candidate
	Tree  *bitmatch.Tree
}

// A Candidate is words that are a row's. Mostly that is all that its Encoding
// matches. Values, conditions and bits that are held twice split a row into several.
type Candidate struct {
	bitmatch.Pattern
	// Instruction is nil if the words are refused: they are no instruction at all.
	Instruction *Instruction
	// Encoding is that of the row, or one of its Additional.
	Encoding *Encoding

	source *Instruction     // the one whose Encoding it has
	whole  bitmatch.Pattern // before any condition took words away
}

func (c Candidate) isRefused() bool { return c.Instruction == nil }

// Place returns that of bit 0 of the byte with the given index.
func (d *Decoder) Place(index int) int {
	if d.BigEndian {
		index ^= min(d.Span, 8) - 1
	}
	return 8 * index
}

// Extent returns the bits of the first size bytes.
func (d *Decoder) Extent(size int) (w bitmatch.Word) {
	for i := range size {
		w[d.Place(i)/64] |= 0xff << (d.Place(i) % 64)
	}
	return w
}

// An Encoding is the bits of one instruction.
type Encoding struct {
	Size int // in bytes
	// Text is the bits for people to read, as in "imm{11-0} 000 rd{4-0} 0010011".
	Text string
	// Pattern has the bits that tell the instruction apart.
	// Outside its Mask, Bits has those that should be set and need not be.
	bitmatch.Pattern
	Operands []Operand
	// Trailers are tried in turn, and the first that matches adds its words.
	Trailers []Trailer
	// Syntax is its assembly text. It is there once [Set.ReadSyntax] returns.
	Syntax Syntax
}

// An Operand is a field whose bits an instruction holds. Its value is its
// Pieces and Fixed, then extended by its Sign, then multiplied by its Scale.
type Operand struct {
	Name   string
	Pieces []Piece
	Fixed  uint64 // the bits that the field sets itself
	Sign   uint64 // the sign bit, or 0
	Scale  uint64
	// Values, unless nil, is all that Pieces may give.
	Values []uint64
	// TypeOf, if given, names the table whose rows the operand's values stand for.
	TypeOf td.Setting
}

// A Piece says that Width bits of an operand, from From on, lie at Place and above, in one half of the word.
type Piece struct{ From, Place, Width int }

// A Trailer is words that follow an instruction whose bits match a pattern. Each is one more operand.
type Trailer struct {
	bitmatch.Pattern
	Words    []string
	WordSize int // in bytes
	Signed   bool
}

// lowBits returns a mask of the given number of bits.
func lowBits(width int) uint64 { return 1<<width - 1 }

// bits returns a mask of the operand's bits that its pieces hold.
func (o *Operand) bits() uint64 { return heldBits(o.Pieces) }

// heldBits returns a mask of the bits of an operand that its pieces hold.
func heldBits(pieces []Piece) (mask uint64) {
	for _, p := range pieces {
		mask |= lowBits(p.Width) << p.From
	}
	return mask
}

// repeatedBits returns a mask of the operand's bits that more than one piece holds.
func (o *Operand) repeatedBits() (repeated uint64) {
	var seen uint64
	for _, p := range o.Pieces {
		mask := lowBits(p.Width) << p.From
		repeated, seen = repeated|seen&mask, seen|mask
	}
	return repeated
}

// encode returns what the pieces must hold for the operand to have a value, and reports whether it can have that.
func (o *Operand) encode(value int64) (held uint64, ok bool) {
	if held = uint64(value) / o.Scale; o.Sign != 0 {
		held = uint64(value / int64(o.Scale))
	}
	held &= o.bits()
	return held, o.value(held) == uint64(value)
}

// value returns that of the operand, given what its pieces hold.
func (o *Operand) value(held uint64) uint64 { return ((held | o.Fixed) ^ o.Sign - o.Sign) * o.Scale }

// pattern returns the one in which the pieces hold those bits of v that are in mask.
func (o *Operand) pattern(mask, v uint64) (p bitmatch.Pattern) {
	for _, piece := range o.Pieces {
		half, shift, some := piece.Place/64, piece.Place%64, mask>>piece.From&lowBits(piece.Width)
		p.Mask[half] |= some << shift
		p.Bits[half] |= v >> piece.From & some << shift
	}
	return p
}

// choices yields patterns, one of which the operand's bits must match. It yields none if any bits will do.
func (o *Operand) choices(yield func(bitmatch.Pattern) bool) {
	for _, v := range o.Values {
		if !yield(o.pattern(o.bits(), v)) {
			return
		}
	}
	if repeated := o.repeatedBits(); repeated != 0 && o.Values == nil {
		for v := repeated; yield(o.pattern(repeated, v)) && v != 0; {
			v = (v - 1) & repeated
		}
	}
}
