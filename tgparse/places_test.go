package tgparse_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tblgo/tblgo/tgparse"
)

// In each program, /*N*/ stands before the expression that gives element N of X.l.
func TestElementAt(t *testing.T) {
	const prelude = "class F; def a : F; def b : F; def c : F; class L<list<F> v = []> { list<F> l = v; }\n"
	for name, source := range map[string]string{
		"a body":            `def X : L { let l = [/*0*/a, /*1*/b]; }`,
		"an outer let":      `let l = [/*0*/a, /*1*/b] in def X : L;`,
		"repeats":           `def X : L<[/*0*/a, /*1*/b, /*2*/a] # [/*3*/a]>;`,
		"two classes":       `class M<list<F> v> : L<!listconcat([/*0*/c], v)>; def X : M<[/*1*/a, /*2*/c]>;`,
		"a default":         `class M<list<F> v = [/*0*/a]> : L<v>; def X : M;`,
		"an element passed": `class M<F f> : L<[/*0*/a, f] # [/*2*/a]>; def X : M</*1*/b>;`,
		"a global":          `defvar g = [/*0*/a]; defvar h = g # [/*1*/b]; def X : L<h>;`,
		"a body's defvar":   `class M<F f> : L { defvar v = [f]; let l = v # v; } def X : M</*0*//*1*/a>;`,
		"another field":     `class M : L { list<F> k = [c]; let l = k # [/*1*/b]; } def X : M { let k = [/*0*/a]; }`,
		"another record":    `def Y : L<[/*0*/a]>; def Z : L<!listconcat(Y.l, [/*1*/b])>; def X : L<Z.l # [/*2*/c]>;`,
		"a record passed":   `def Y : L<[/*0*/a]>; class M<L y> : L<y.l # [/*1*/a]>; def X : M<Y>;`,
		"an instance":       `def X : L<L<[/*0*/a]>.l>;`,
		"a multiclass":      `multiclass M<list<F> v> { defvar w = v # [/*1*/b]; def "" : L<w>; } defm X : M<[/*0*/a]>;`,
		"a defm's class":    `class N { int n; } multiclass M { def "" : N; } class K<F f> : L<[/*0*/b] # [f]>; defm X : M, K</*1*/a>;`,
		"a loop":            `foreach v = [[/*0*/a]] in def X : L<v # [/*1*/b]>;`,
		"a choice":          `class M<bit w> : L<!if(w, [a], [/*0*/a]) # !cond(w: [b], true: [/*1*/b])>; def X : M<0>;`,
		"a removal":         `class M<list<F> v> : L<!listremove(v, [a])>; def X : M<[a, /*0*/b]>;`,
		"a filter":          `def X : L<!filter(f, [a, /*0*/b], !ne(f, a))>;`,
		"a flattening":      `def X : L<!listflatten([[/*0*/a], [/*1*/b, /*2*/a]])>;`,
		"appended":          `class M : L<[/*1*/a]> { let append l = [/*2*/b]; } let prepend l = [/*0*/a] in def X : M { let append l = [/*3*/a]; }`,
		"new values":        `def X : L</*0*/!foreach(s, ["a"], !cast<F>(s))>;`,
		"converted numbers": `def X { list<int> l = [/*0*/0b1, /*1*/0b0]; }`,
	} {
		t.Run(name, func(t *testing.T) {
			f, _ := mustLoadText(t, prelude+source).Def("X").Field("l")
			if n := strings.Count(source, "/*"); f.Value.Len() != n {
				t.Fatalf("got %s, want %d elements", f.Value, n)
			}
			for i := range f.Value.Len() {
				_, want, _ := strings.Cut(source, fmt.Sprintf("/*%d*/", i))
				want = strings.TrimPrefix(want, "/*1*/")
				if at := f.ElementAt(i); at.File.Text[at.Start:] != want {
					t.Errorf("element %d is at %q, want it at %q", i, at.File.Text[at.Start:], want)
				}
			}
			if f.ElementAt(f.Value.Len()) != f.SetAt() {
				t.Error("an element that is not there is not at SetAt")
			}
		})
	}
}

func TestBitsNameTheirFields(t *testing.T) {
	recs := mustLoadText(t, `class I<bit has> {
		bits<2> op; bit flag; bit h = has;
		field bits<5> Inst = { 1, flag, op{1}, ?, !if(h, op{0}, ?) };
	}
	def A : I<0>;`)
	var got []string
	for b := range recs.Def("A").Value("Inst").Elems() {
		text := b.Kind().String()
		if field, n, ok := b.BitOf(); ok && b.Kind() == tgparse.Unresolved {
			text = fmt.Sprint(field, n)
		}
		got = append(got, text)
	}
	if want := []string{"unset", "unset", "op1", "flag0", "bit"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAppendedValuesKeepTheirHistory(t *testing.T) {
	recs := mustLoadText(t, `class A { list<int> l = [2]; } class B : A { let append l = [3]; } let prepend l = [1] in def X : B;`)
	f, _ := recs.Def("X").Field("l")
	var got []string
	for _, step := range f.History() {
		got = append(got, step.Mode.String()+": "+step.Span.Text())
	}
	if want := []string{": l = [2]", "append: append l = [3]", "prepend: prepend l = [1]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if inClass, _ := recs.Class("B").Field("l"); inClass.Value.String() != "[2, 3]" {
		t.Errorf("in the class it is %s, want [2, 3]", inClass.Value)
	}
}

func TestReferencesReachThroughDefmAndSelf(t *testing.T) {
	const source = `class F { int x = 1; } multiclass M { def _a : F; def _b : F; } let x = 3 in defm E : M; def A : F { F me = A; }`
	recs, err := tgparse.Load(t.Context(), "main.td", tgparse.Options{FS: files("main.td", source), Index: true})
	if err != nil {
		t.Fatal(err)
	}
	for use, decl := range map[string]string{"x = 3": "x = 1", "A; }": "A : F"} {
		var got []int
		for _, ref := range recs.References() {
			if int(ref.Use.Start) == strings.Index(source, use) {
				got = append(got, int(ref.Decl.Start))
			}
		}
		if want := []int{strings.Index(source, decl)}; !slices.Equal(got, want) {
			t.Errorf("%q refers to the offsets %v, want %v", use, got, want)
		}
	}
}
