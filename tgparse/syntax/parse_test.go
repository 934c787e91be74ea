package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

func outline(stmts []*syntax.Stmt) string {
	var parts []string
	for _, s := range stmts {
		part := fmt.Sprintf("%s %s", s.Keyword, s.File.Text[s.Name.Start:s.Name.End])
		for _, block := range [][]*syntax.Stmt{s.Body, s.Else} {
			if block != nil {
				part += "(" + outline(block) + ")"
			}
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func TestParseNestsStatements(t *testing.T) {
	stmts, errs := syntax.Parse(diag.NewFile("a.td", `include "b.td"
		multiclass M<int n> : N { let a = {1, 0}, b<1> = x{0} in def _a#n { int v; } }
		if a then if b then def B; else { def C; defm D : M<1>; }`), syntax.Config{})
	const want = `include "b.td", multiclass M(let (def _a#n)), if (if (def B)(def C, defm D))`
	if got := outline(stmts); got != want || errs != nil {
		t.Errorf("got %s, %v\nwant %s", got, errs, want)
	}
}

func TestDocComment(t *testing.T) {
	for text, want := range map[string]string{
		"// One.\n/// Two.\n  @":            "One.\nTwo.",
		"// One.\r// Two.\r@":               "One.\nTwo.",
		"// Far.\n\n@":                      "",
		"int x; // Of x.\n@":                "",
		"// Of the class.\nclass A { @":     "",
		"/** One.\n * Two. */\n@":           "One.\nTwo.",
		"//===--- Part ---===//\n// Doc\n@": "Doc",
	} {
		if got := syntax.DocComment(text, int32(len(text)-1)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// FuzzScan checks that the tokens are in order, and that only white space is between them.
func FuzzScan(f *testing.F) {
	f.Add("#ifdef A /* a */\n\"\n#else // b\ndef 1x { code c = [{ } }]; int v = !add(0b1, -0x1) # $a ... ; }\n#endif")
	f.Fuzz(func(t *testing.T, text string) {
		file := diag.NewFile("a.td", text)
		tokens, errs := syntax.Tokens(file, nil)
		end := int32(0)
		for _, tok := range append(tokens, syntax.Token{Start: int32(len(file.Text)), End: int32(len(file.Text))}) {
			if tok.Start < end || tok.End < tok.Start || errs == nil && strings.TrimSpace(file.Text[end:tok.Start]) != "" {
				t.Fatalf("the token at %d does not follow the one that ends at %d", tok.Start, end)
			}
			end = tok.End
		}
	})
}

// FuzzParse checks that a broken statement always comes with an error.
func FuzzParse(f *testing.F) {
	f.Add(`class A<int n = 1> : B<[1]<int>, k = (op $a)> { field bits<2> f = {n, ?}; let f{1-0} = x.y[0...1]; }
		foreach i = {0-3} in if i then defm "" : M; else { defset list<A> s = { dump i; } deftype T = int; }`)
	f.Fuzz(func(t *testing.T, text string) {
		stmts, errs := syntax.Parse(diag.NewFile("a.td", text), syntax.Config{})
		for _, s := range stmts {
			if s.Broken && errs == nil {
				t.Fatalf("the statement at %d is broken without an error", s.Start)
			}
		}
		if strings.Contains(errs.Error(), "error: tblgo has a bug") {
			t.Fatal(errs)
		}
	})
}
