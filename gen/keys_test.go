package gen

import (
	"testing"

	"pgregory.net/rapid"
)

// Generated code finds a key only if it hashes and compares text as the generator grouped it.
func TestFoldedKeys(t *testing.T) {
	text := rapid.StringMatching("[aAzZ@`{\\[éÉ]{0,2}")
	rapid.Check(t, func(r *rapid.T) {
		s, u := text.Draw(r, "s"), text.Draw(r, "u")
		same := upperASCII(s) == upperASCII(u)
		if keyEqual(s, u) != same || (keyFolded(0, s) == keyFolded(0, u)) != same {
			r.Fatalf("%q and %q: equal is %v, want %v", s, u, keyEqual(s, u), same)
		}
	})
	if got, want := upperASCII("@azAZ[`{é"), "@AZAZ[`{é"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBitKeys(t *testing.T) {
	for n, bit := range []bool{false, true} {
		if keyMix(0, keyBit(bit)) != hashKey(0, []Value{{Kind: Bool, Int: int64(n)}}, false) {
			t.Errorf("generated code and the generator hash %v differently", bit)
		}
	}
}
