package tgparse_test

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// TestLLVMPatterns holds !match against llvm-tblgen on random patterns. One may
// be refused if it has a form that is listed as unsupported, but none may give another answer.
func TestLLVMPatterns(t *testing.T) {
	t.Parallel()
	needTblgen(t)
	parts := strings.Fields(`a a b b d n . . \\. \\n \\d \\\\ \\ \n ^ $ ( ( ) ) () | * + ? {2} {1,} {0,2} {2,1} { } é
		[ab] [^a] [\\.] [\\n] []a] [^]] [a-] [a-d] [--.] [é] [[.a.]] [[=a=]] [[:digit:]] [^[:alpha:]] [[:space:]] [ ] - [. :]`)
	const subjects = `["", "a", "b", "ab", "aab", "ba", "d", "7", "n", "\n", "a\nb", ".", "\\", "]", "-", "é", "aéb", "{", "a{2}", "A"]`
	random, accepted := rand.New(rand.NewPCG(1, 0)), 0
	const count = 400
	for range count {
		pattern := ""
		for range 1 + random.IntN(4) {
			pattern += parts[random.IntN(len(parts))]
		}
		program := `def X { list<bit> m = !foreach(s, ` + subjects + `, !match(s, "` + pattern + `")); }`
		got, err := ourResult(t, program)
		if want := llvmResult(t, program); got != want && (err == nil || !strings.Contains(err.Error(), "not supported")) {
			t.Errorf("%s\n got: %s\nwant: %s\n%v", pattern, got, want, err)
		} else if err == nil {
			accepted++
		}
	}
	if accepted < count/2 {
		t.Errorf("only %d of %d patterns were valid", accepted, count)
	}
}
