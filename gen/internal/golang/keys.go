package golang

import "math/bits"

// The functions below are copied into generated code, so that it hashes keys
// exactly as the generator did. Blank lines part them, and may not occur inside one.
// Each takes the seed in before it loses anything of the key, so no two keys
// have the same hash for every seed.

// keyMix stirs n into the hash h.
func keyMix(h, n uint64) uint64 {
	hi, lo := bits.Mul64(h^0xa0761d6478bd642f, n^0xe7037ed1a0b428db)
	return (hi ^ lo) + h
}

// keySlot places the hash h, given its bucket's shift, among 1<<size slots.
func keySlot(h uint64, shift uint16, size uint) uint64 {
	return (h ^ uint64(shift)) * 0x9e3779b97f4a7c15 >> (64 - size)
}

// keyLoad returns the four bytes of s from i on.
func keyLoad(s string, i int) uint64 {
	s = s[i : i+4]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

// keyWords packs s into two words, which differ for texts of one length up to
// 16 bytes. From 4 bytes on, no branch depends on the length.
func keyWords(s string) (a, b uint64) {
	n := len(s)
	if n >= 4 {
		in := n >> 3 << 2
		return keyLoad(s, 0)<<32 | keyLoad(s, in), keyLoad(s, n-4)<<32 | keyLoad(s, n-4-in)
	}
	if n > 0 {
		b = uint64(s[0])<<16 | uint64(s[n/2])<<8 | uint64(s[n-1])
	}
	return 0, b
}

// keyPacked stirs a text of n bytes, as two words, into the hash h.
func keyPacked(h, a, b uint64, n int) uint64 {
	return keyMix(h+uint64(n)*0x9e3779b97f4a7c15^a, b)
}

// keyText stirs s into the hash h.
func keyText(h uint64, s string) uint64 {
	for {
		a, b := keyWords(s[:min(len(s), 16)])
		if h = keyPacked(h, a, b, len(s)); len(s) <= 16 {
			return h
		}
		s = s[16:]
	}
}

// keyCapitals turns each byte of w that is a small ASCII letter into its capital.
func keyCapitals(w uint64) uint64 {
	const each = 0x0101010101010101
	low := w & (0x7f * each)
	small := (low + (0x80-'a')*each) &^ (low + (0x7f-'z')*each) &^ w & (0x80 * each)
	return w &^ (small >> 2)
}

// keyFolded stirs s into the hash h, whatever its case.
func keyFolded(h uint64, s string) uint64 {
	for {
		a, b := keyWords(s[:min(len(s), 16)])
		if h = keyPacked(h, keyCapitals(a), keyCapitals(b), len(s)); len(s) <= 16 {
			return h
		}
		s = s[16:]
	}
}

// keyEqual reports whether s and t differ in case at most.
func keyEqual(s, t string) bool {
	if len(s) != len(t) || s == t {
		return len(s) == len(t)
	}
	for i := range len(s) {
		if s[i] != t[i] && (s[i]^t[i] != 'a'^'A' || (s[i]|t[i])-'a' >= 26) {
			return false
		}
	}
	return true
}

// keyBit returns b as a number.
func keyBit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
