package eval

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// These hashes are the same on every run, since they order the instances.

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0xA0761D6478BD642F, b^0xE7037ED1A0B428DB)
	return hi ^ lo
}

func hashString(h uint64, s string) uint64 {
	b, le := unsafe.Slice(unsafe.StringData(s), len(s)), binary.LittleEndian
	h += uint64(len(b))
	switch n := len(b); {
	case n >= 8:
		for rest := b; len(rest) > 8; rest = rest[8:] {
			h = mix(h, le.Uint64(rest))
		}
		h = mix(h, le.Uint64(b[n-8:]))
	case n >= 4:
		h = mix(h, uint64(le.Uint32(b))<<32|uint64(le.Uint32(b[n-4:])))
	case n > 0:
		h = mix(h, uint64(b[0])<<16|uint64(b[n/2])<<8|uint64(b[n-1]))
	}
	return mix(h, 0)
}

// hashValue covers all that identical looks at, or the order of two instances would be left to chance.
func hashValue(h uint64, v Value) uint64 {
	h += uint64(v.tag & (kindMask | isCode))
	switch v.kind() {
	case Bit, Int, word:
		return mix(h+uint64(v.len)<<16, uint64(v.n))
	case String:
		return hashString(h, v.str())
	case Def:
		if r := v.record(); r.inst != nil {
			return mix(^h, r.inst.hash)
		}
		return mix(h, uint64(v.record().index))
	case List, Dag, Bits:
		if v.kind() != Bits {
			h = mix(h, uint64(v.n))
		}
		for _, e := range v.elems() {
			h = hashValue(h, e)
		}
	}
	return mix(h, 0)
}

func identicalAll(a, b []Value) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if a[i] != b[i] && !identical(a[i], b[i]) {
			return false
		}
	}
	return true
}

// identical reports whether two resolved values are the same in every way.
func identical(a, b Value) bool {
	if (a.tag^b.tag)&(kindMask|isCode) != 0 {
		return false
	}
	switch a.kind() {
	case Unset:
		return true
	case String:
		return a.str() == b.str()
	case List, Dag:
		return a.n == b.n && identicalAll(a.elems(), b.elems())
	case Bits:
		return identicalAll(a.elems(), b.elems())
	}
	return a.n == b.n && a.len == b.len && a.p == b.p
}
