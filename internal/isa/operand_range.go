package isa

import "math/bits"

// A Range is the least and the greatest of some numbers, widened to hold zero.
type Range struct {
	Min int64
	Max uint64
}

// Range returns that of the operand's values.
func (o *Operand) Range() Range {
	if o.Sign == 0 {
		return Range{Max: (o.bits() | o.Fixed) * o.Scale}
	}
	return Range{Min: int64(-o.Sign * o.Scale), Max: (o.Sign - 1) * o.Scale}
}

// Range returns that of each of the trailing words.
func (t *Trailer) Range() Range {
	all := lowBits(8 * t.WordSize)
	if t.Signed {
		return Range{Min: ^int64(all >> 1), Max: all >> 1}
	}
	return Range{Max: all}
}

// Union returns the range that holds both.
func (r Range) Union(other Range) Range { return Range{min(r.Min, other.Min), max(r.Max, other.Max)} }

// IsSigned reports whether the range has negative numbers.
func (r Range) IsSigned() bool { return r.Min < 0 }

// Width returns the number of bits that hold every number of the range, with any sign.
func (r Range) Width() int {
	if r.IsSigned() {
		return 1 + bits.Len64(r.Max|uint64(^r.Min))
	}
	return bits.Len64(r.Max)
}
