package tgparse_test

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/internal/randtd"
)

// filler has enough defs for the check to use all cores.
const filler = "foreach filler = 0...1999 in def Filler#filler;\n"

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	const shared = `class Leaf<int n> { int v = n; assert !ne(n, 77), "leaf"; }
		class Node<int n> { Leaf l = Leaf<!and(n, 63)>; }
		class Row<int n> { Node a = Node<!srl(n, 2)>; }
	`
	for name, source := range map[string]string{
		"instances": shared + "foreach i = 0...5999 in def R#i : Row<i>;",
		"arguments that look alike": `class B; class D : B; def d : D; class I<list<B> l, string s, dag w, int n>;
			class Row<list<B> l, string s, dag w, int n> { I v = I<l, s, w, n>; }
			foreach i = 0...999 in {
			  def : Row<[d], "a", (d 0b1), i>; def : Row<[d]<B>, "a", (d 0b1), i>;
			  def : Row<[d], [{a}], (d 0b1), i>; def : Row<[d], "a", (d 0b01), i>;
			}`,
		"names as text":   shared + "foreach i = 0...5999 in def R#i : Row<i> { string s = !cast<string>(a); }",
		"errors":          shared + "foreach i = 0...5999 in def R#i : Row<i> { int q = !div(1, !and(i, 511)); Leaf f = Leaf<!and(i, 127)>; }",
		"too many errors": "foreach i = 0...5999 in def R#i { int q = !div(1, !and(i, 1)); }",
		"a limit":         filler + "class C<int n> { int v = !size(!range(n)); } def A : C<4000000000>; def B : C<5000000000>;",
		"looking ahead":   `class C; class E<string s> { bit e = !exists<C>(s); } foreach i = 0...5999 in def R#i : C { bit b = E<"R" # !mul(!srl(i, 8), 300)>.e; }`,
	} {
		t.Run(name, func(t *testing.T) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
			first := ""
			for _, cores := range []int{1, 2, 8} {
				runtime.GOMAXPROCS(cores)
				recs, err := loadText(t, source)
				got := fmt.Sprint(err) + dumpOf(t, recs, tgparse.DumpOptions{JSON: true})
				if first == "" {
					first = got
				} else if got != first {
					t.Errorf("the output on %d cores differs from that on one", cores)
				}
			}
		})
	}
}

// listsInstances makes the evaluator take each def as soon as it is made.
const listsInstances = "class Listed { int v = 1; } defvar listed = Listed<>; defvar allListed = !instances<Listed>();\n"

// A program's values must not depend on whether its defs are checked in order or in parallel.
func TestEveryModeGivesTheSameRecords(t *testing.T) {
	t.Parallel()
	var sources []string
	for _, rules := range readRules(t) {
		for _, r := range rules {
			sources = append(sources, r.program+"\n")
		}
	}
	for seed := range uint64(60) {
		sources = append(sources, randtd.Program(seed))
	}
	for _, source := range sources {
		small, smallErr := loadText(t, source)
		for mode, suffix := range map[string]string{"in parallel": filler, "at once": listsInstances} {
			other, otherErr := loadText(t, source+suffix)
			if fmt.Sprint(smallErr) != fmt.Sprint(otherErr) && !strings.Contains(fmt.Sprint(smallErr), "not closed") {
				t.Fatalf("%s\nin order: %v\n%s: %v", source, smallErr, mode, otherErr)
			}
			for r := range small.Defs() {
				for _, f := range r.Fields() {
					if want := f.Value.String(); !r.Anonymous() && !strings.Contains(r.Name()+want, "anonymous_") {
						if got := other.Def(r.Name()).Value(f.Name).String(); got != want {
							t.Fatalf("%s\n%s.%s is %s in order, and %s %s", source, r.Name(), f.Name, want, got, mode)
						}
					}
				}
			}
		}
	}
}

func TestRecordsCanBeReadAtOnce(t *testing.T) {
	recs := mustLoadText(t, `class C<int n> { int v = !mul(n, 2); string s = "n" # n; } foreach i = 0...2999 in def R#i : C<i>;`)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for i, r := range recs.DerivedFrom("C") {
				n, _ := r.Value("v").Int()
				if s, _ := r.Fields()[1].Value.Text(); n != int64(2*i) || s != fmt.Sprint("n", i) {
					t.Errorf("%s has %d and %q", r.Name(), n, s)
				}
			}
		})
	}
	readers.Wait()
}

func TestLoadLeavesTheCollectorAlone(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(123))
	limit := debug.SetMemoryLimit(-1)
	mustLoadText(t, filler)
	if percent := debug.SetGCPercent(123); percent != 123 || debug.SetMemoryLimit(-1) != limit {
		t.Errorf("the collector's settings changed")
	}
}
