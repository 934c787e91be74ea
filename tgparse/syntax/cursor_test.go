package syntax_test

import (
	"strings"
	"testing"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

const everyConstruct = `include "a.td"
class C<int n, list<list<C>> l = [], bits<2> b = {1, 0}> : A<n, k = !cast<C>("c").f>, B {
  field bits<4> F = ?;
  let F{1...0} = b;
  let append L = [l[0][n]]<C>;
  defvar v = !cond(n : (op n:$a, $b), true : ?);
  assert !foldl(0, l, acc, e, !add(acc, e)), "m" # n;
  dump v;
}
defvar c = {1} # !cast<C>("c");
if !isa<C>(c) then let F = !cast<C>("c") in assert !isa<C>(c), c;
deftype T = list<C>;
defset list<C> S = {
  let F<1-0> = 1, prepend L = [], G{n} = 2 in
    foreach i = {0...n} in
      if !eq(i, 0) then def R#i : C<i>; else { defm M#i : M<i>, C<0>; }
}
multiclass M<string s> : N<s> { defvar w = s; assert w, s; def NAME; }
`

// Wherever a correct program has a name, the statement that is cut off there must be finished without an error.
func TestCursorAtEveryName(t *testing.T) {
	file := diag.NewFile("x.td", everyConstruct)
	if _, errs := syntax.Parse(file, syntax.Config{}); len(errs) > 0 {
		t.Fatal(errs)
	}
	tokens, _ := syntax.Tokens(file, nil)
	for _, token := range tokens {
		if token.Kind != syntax.TokIdent && token.Kind != syntax.TokBang {
			continue
		}
		c, ok := syntax.CursorAt(file, nil, token.Start+1)
		if !ok || c.Word != file.Text[token.Start:token.Start+1] {
			t.Errorf("%s: got %+v, %v", file.Span(token.Start, token.End), c, ok)
		} else if _, errs := syntax.Parse(c.Stmt.File, syntax.Config{}); len(errs) > 0 {
			t.Errorf("%s: finished as %q: %v", file.Span(token.Start, token.End), c.Stmt.File.Text, errs)
		}
	}
}

func TestCursorWhereNoNameFits(t *testing.T) {
	for _, text := range []string{"// a|", "/* a| */", `defvar a = "b|";`, "defvar a = 1|", "defvar a = [{ | }];", "#ifdef A\ndef B : |\n#endif\n"} {
		file := diag.NewFile("x.td", strings.Replace(text, "|", "", 1))
		if c, ok := syntax.CursorAt(file, nil, int32(strings.Index(text, "|"))); ok {
			t.Errorf("%s: got %+v", text, c)
		}
	}
}

func TestIncludesOfAllBranches(t *testing.T) {
	const text = `include "a"
#ifdef X
include "b" // include "no"
#ifndef Y
include "c"
#else
include "d"
#endif
#endif
def A { code c = [{ include "no" }]; }
include "e"
`
	if got, whole := syntax.Includes(diag.NewFile("x.td", text)); strings.Join(got, " ") != `"a" "b" "c" "d" "e"` || !whole {
		t.Errorf("got %q, %v", got, whole)
	}
	if got, whole := syntax.Includes(diag.NewFile("x.td", `include "a" /* include "b"`)); len(got) != 1 || whole {
		t.Errorf("with an open comment: got %q, %v", got, whole)
	}
}

func TestIsName(t *testing.T) {
	for text, want := range map[string]bool{"a_1": true, "4x": true, "append": true, "": false, "4": false, "def": false, " a": false, "a b": false, "é": false} {
		if syntax.IsName(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func FuzzCursorAt(f *testing.F) {
	f.Add(everyConstruct, uint16(200))
	f.Add(`} > ] class C<int "a`+"\n{ ; else [{", uint16(24))
	f.Fuzz(func(t *testing.T, text string, at uint16) {
		file := diag.NewFile("x.td", text)
		offset := min(int32(at), int32(len(file.Text)))
		if c, ok := syntax.CursorAt(file, nil, offset); ok && (!strings.HasSuffix(file.Text[:offset], c.Word) || c.Stmt.Start > c.Offset) {
			t.Errorf("got %+v", c)
		}
	})
}
