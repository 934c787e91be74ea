package golang

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tblgo/tblgo/internal/model"
)

// Generated code finds a key only if it hashes and compares text as the model grouped it.
func TestFoldedKeys(t *testing.T) {
	text := rapid.StringMatching("[aAzZ@`{\\[éÉ\x01!]{0,2}")
	rapid.Check(t, func(r *rapid.T) {
		lead := strings.Repeat("x", rapid.IntRange(0, 40).Draw(r, "lead"))
		s, u := lead+text.Draw(r, "s"), strings.ToUpper(lead)+text.Draw(r, "u")
		same := model.FoldCase(s) == model.FoldCase(u)
		if keyEqual(s, u) != same || (keyFolded(0, s) == keyFolded(0, u)) != same {
			r.Fatalf("%q and %q: equal is %v, want %v", s, u, keyEqual(s, u), same)
		}
	})
	if got, want := model.FoldCase("@azAZ[`{é"), "@AZAZ[`{é"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBitKeys(t *testing.T) {
	for n, bit := range []bool{false, true} {
		if keyBit(bit) != uint64(n) {
			t.Errorf("keyBit(%v) is not %d, as a cell holds it", bit, n)
		}
	}
}

func TestTemplateWithUnknownName(t *testing.T) {
	p := &printer{scope: map[string]string{"Kind": "Tea"}}
	if got := p.expand("$Kind $other", "other", "$Kind"); got != "Tea $Kind" || p.err != nil {
		t.Errorf("got %q and %v, want the names filled in once", got, p.err)
	}
	if p.expand("$Knid"); p.err == nil {
		t.Error("a misspelt name is no error")
	}
}
