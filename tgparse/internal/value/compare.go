package value

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"strings"
)

// Compare orders two numbers or two strings. Two records are only equal or not.
func Compare(a, b Value) (order int, ok bool) {
	switch k := a.Kind(); k {
	case String:
		return strings.Compare(a.Text(), b.Text()), b.Kind() == k
	case Def:
		return int(truth(a.p != b.p)), b.Kind() == k
	}
	x, okA := a.Number()
	y, okB := b.Number()
	return cmp.Compare(x, y), okA && okB
}

// Equal reports whether a and b can be compared, and are the same.
func Equal(a, b Value) bool {
	order, ok := Compare(a, b)
	return ok && order == 0
}

// SearchOrder orders any two values, so that those which are Equal lie together. It may differ between runs.
func SearchOrder(a, b Value) int {
	switch {
	case a.has(number) && b.has(number):
		return cmp.Compare(a.n, b.n)
	case a.has(number) != b.has(number):
		return cmp.Compare(a.tag&number, b.tag&number)
	case a.Kind() != b.Kind():
		return cmp.Compare(a.Kind(), b.Kind())
	case a.Kind() == String:
		return strings.Compare(a.Text(), b.Text())
	}
	return cmp.Compare(uintptr(a.p), uintptr(b.p))
}

// identity is the part of a tag that Identical and Hash look at.
const identity = kindMask | code | packed

// Identical reports whether two values that are not Open are the same in every way.
func Identical(a, b Value) bool {
	switch k := a.Kind(); {
	case (a.tag^b.tag)&identity != 0:
		return false
	case k == Unset:
		return true
	case k == String:
		return a.Text() == b.Text()
	case a.hasParts():
		return (k == Bits || a.n == b.n) && IdenticalAll(a.parts(), b.parts())
	}
	return a.n == b.n && a.len == b.len && a.p == b.p
}

// IdenticalAll is Identical for two lists of values.
func IdenticalAll(a, b []Value) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if a[i] != b[i] && !Identical(a[i], b[i]) {
			return false
		}
	}
	return true
}

// Hash adds v to the hash h. It covers all that Identical looks at, and is the
// same on every run, so that the evaluator can order class instances by it.
func Hash(h uint64, v Value) uint64 {
	h += uint64(v.tag & identity)
	switch k := v.Kind(); {
	case v.has(packed) || k == Def:
		return Mix(h+uint64(v.len)<<16, uint64(v.n))
	case k == String:
		return HashText(h, v.Text())
	case k == List || k == Dag:
		h = Mix(h, uint64(v.n))
		fallthrough
	case k == Bits:
		for _, part := range v.parts() {
			h = Hash(h, part)
		}
	}
	return Mix(h, 0)
}

// Mix returns a hash of two numbers.
func Mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0xA0761D6478BD642F, b^0xE7037ED1A0B428DB)
	return hi ^ lo
}

// HashText adds s to the hash h.
func HashText(h uint64, s string) uint64 {
	b, le := bytesOf(s), binary.LittleEndian
	h += uint64(len(b))
	switch n := len(b); {
	case n >= 8:
		for rest := b; len(rest) > 8; rest = rest[8:] {
			h = Mix(h, le.Uint64(rest))
		}
		h = Mix(h, le.Uint64(b[n-8:]))
	case n >= 4:
		h = Mix(h, uint64(le.Uint32(b))<<32|uint64(le.Uint32(b[n-4:])))
	case n > 0:
		h = Mix(h, uint64(b[0])<<16|uint64(b[n/2])<<8|uint64(b[n-1]))
	}
	return Mix(h, 0)
}
