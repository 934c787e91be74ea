package tgparse_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

const many = 100_000

// numbered joins n copies of format, in which <i> counts from 0 and <j> from 1.
func numbered(n int, format string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(strings.ReplaceAll(format, "<i>", fmt.Sprint(i)), "<j>", fmt.Sprint(i+1)))
	}
	return b.String()
}

func TestInputPastALimitGivesOneError(t *testing.T) {
	t.Parallel()
	nest := func(open, inner, shut string) string {
		return strings.Repeat(open, many) + inner + strings.Repeat(shut, many)
	}
	for name, tc := range map[string]struct{ source, want string }{
		"operators":     {"def A { int v = " + nest("!add(1, ", "0", ")") + "; }", "nesting"},
		"lists":         {"defvar v = " + nest("[", "1", "]") + ";", "nesting"},
		"lets":          {"class C { int v; }" + nest("let v = 1 in ", "def A : C;", ""), "nesting"},
		"else chain":    {nest("if 0 then def A; else ", "def B;", ""), "nesting"},
		"suffixes":      {"class C { C n; } def A : C; defvar v = A" + nest("", "", ".n") + ";", "nesting"},
		"inheritance":   {"class C0;" + numbered(3000, "class C<j> : C<i>;"), "superclasses"},
		"diamonds":      {"class C0;" + numbered(40, "class L<i> : C<i>; class R<i> : C<i>; class C<j> : L<i>, R<i>;"), "superclasses"},
		"range":         {"foreach i = 0...2000000000 in def R#i;", "elements"},
		"splat":         {"def A { int n = !size(!listsplat(0, 4000000000)); }", "elements"},
		"shared lists":  {"defvar v0 = [1];" + numbered(60, "defvar v<j> = [v<i>, v<i>];"), "elements"},
		"doubled text":  {`defvar s = !foldl("ab", !range(60), t, i, !strconcat(t, t));`, "bytes"},
		"deep value":    {"def op; defvar d = !foldl((op), !range(5000), t, i, (op t));", "nests deeper"},
		"wide bits":     {"def A { bits<4000000000> b; }", "width"},
		"recursion":     {"class C<int n> { int v = C<!add(n, 1)>.v; } def A : C<0>;", "nests deeper"},
		"self instance": {"class C<int n> { int v = C<n>.v; } def A : C<0>;", "nests deeper"},
		"loops":         {`foreach i = 0...999 in foreach j = 0...999 in foreach k = 0...999 in assert !ge(k, 0), "";`, "loop turns"},
		"messages":      {`foreach i = 0...199999 in def A#i { dump "x"; }`, "messages"},
		"patterns":      {`defvar b = !foreach(i, !range(999999), !match("a", "(a{1,30}){1,30}" # i));`, "memory"},
		"multiclasses":  {"multiclass M0 { assert 1, \"\"; }" + numbered(40, "multiclass M<j> : M<i>, M<i>;") + "defm A : M40;", "loop turns"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := loadText(t, tc.source)
			list, _ := errors.AsType[diag.List](err)
			list = slices.DeleteFunc(list, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
			if len(list) != 1 || list[0].Code != diag.Limit || !list[0].Span.IsValid() || !strings.Contains(list[0].Message, tc.want) {
				t.Errorf("got %.500v, want one located error about %q", err, tc.want)
			}
		})
	}
}

func TestLargeInputBelowTheLimits(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		source string
		want   int64
	}{
		"operands":  {"class C<int n> { int v = !add(n" + strings.Repeat(", n", many) + "); } def A : C<1>;", many + 1},
		"pastes":    {`class C<string s> { int v = !size(s` + strings.Repeat(" # s", many) + `); } def A : C<"x">;`, many + 1},
		"fields":    {"def A {" + numbered(many, "int f<i> = <i>;") + "int v = f99999; }", many - 1},
		"comments":  {strings.Repeat("/*", many) + strings.Repeat("*/ ", many) + strings.Repeat("// note\n", many) + "def A { int v = 1; }", 1},
		"recursion": {"class S<int n> { int v = !if(!eq(n, 0), 0, !add(n, S<!sub(n, 1)>.v)); } def A : S<20000>;", 20000 * 20001 / 2},
		"chain": {`class C { int v = 0; } def R0 : C;
			foreach i = 1...100000 in def R#i : C { let v = !add(!cast<C>("R" # !sub(i, 1)).v, 1); }
			foreach i = [100000] in def A { int v = !cast<C>("R" # i).v; }`, many},
		"nested conditions": {"class C<int n> { int a; int v = n; field int w = " + strings.Repeat("!cond(!and(n, ", 60) + "a" + strings.Repeat("): 1, 1: n)", 60) + "; } def A : C<1>;", 1},
		"growing text":      {`def A { int v = !size(!foldl("", !range(100000), t, i, !strconcat(t, "ab"))); }`, 2 * many},
		"forked list": {`def A { int v = !foldl(0, !foreach(l, [!listconcat(!range(300), [1])], [!listconcat(l, [2]), !listconcat(l, [5])]),
			t, pair, !foldl(t, pair, u, one, !add(u, one[301]))); }`, 7},
		"growing list": {"def A { int v = !size(!foldl([]<int>, !range(20000), t, i, !listconcat(t, [i]))); }", 20000},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got, _ := mustLoadText(t, tc.source).Def("A").Value("v").Int(); got != tc.want {
				t.Errorf("got %d, want %d", got, tc.want)
			}
		})
	}
}

func TestIncludesThatMultiply(t *testing.T) {
	t.Parallel()
	fsys := fstest.MapFS{"f40.td": {}}
	for i := range 40 {
		fsys[fmt.Sprintf("f%d.td", i)] = &fstest.MapFile{Data: fmt.Appendf(nil, `include "f%d.td" include "f%[1]d.td"`, i+1)}
	}
	_, err := tgparse.Load(t.Context(), "f0.td", tgparse.Options{FS: fsys})
	if list, _ := errors.AsType[diag.List](err); len(list) != 1 || list[0].Code != diag.Limit {
		t.Errorf("got %.500v, want one error about a limit", err)
	}
}

func TestLoadEndsWithItsContext(t *testing.T) {
	slow := "defvar l = !range(1000); class C<int n> { int v = !foldl(0, l, a, i, !foldl(a, l, b, j, !add(b, n))); }"
	for _, source := range []string{slow + "foreach i = 0...99 in def : C<i>;", slow + "foreach i = 0...9999 in def : C<i>;"} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		recs, err := tgparse.Load(ctx, "a.td", tgparse.Options{FS: fstest.MapFS{"a.td": {Data: []byte(source)}}})
		if cancel(); recs != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want the context's error", err)
		}
	}
}
