package tgparse_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/internal/randtd"
)

// A reading is what a caller sees of one load.
type reading struct {
	Seen, Diagnostics string
}

// readBothWays reads a root file that includes a library, after a whole load and in one on demand.
// It also returns how often the latter called Use.
func readBothWays(
	t *testing.T, library, own string, read func(*tgparse.Records) string,
) (whole, onDemand reading, uses int) {
	t.Helper()
	opts := tgparse.Options{IncludeDirs: []string{"lib"}, FS: fstest.MapFS{
		"lib/lib.td":  {Data: []byte(library)},
		"own/root.td": {Data: []byte("include \"lib.td\"\n" + own)},
	}}
	see := func(recs *tgparse.Records) reading { return reading{read(recs), fmt.Sprint(recs.Diagnostics())} }
	recs, _ := tgparse.Load(t.Context(), "own/root.td", opts)
	whole = see(recs)
	opts.Use = func(recs *tgparse.Records) { onDemand, uses = see(recs), uses+1 }
	recs, _ = tgparse.Load(t.Context(), "own/root.td", opts)
	if last := fmt.Sprint(recs.Diagnostics()); last != onDemand.Diagnostics {
		t.Errorf("Use saw %s, but Load returned %s", onDemand.Diagnostics, last)
	}
	return whole, onDemand, uses
}

func readValue(def, field string) func(*tgparse.Records) string {
	return func(recs *tgparse.Records) string { return recs.Def(def).Value(field).String() }
}

func TestUseSaysWhichMistakesCount(t *testing.T) {
	t.Parallel()
	const library = `class C<int n> { int v = n; int q = !div(1, n); }
		class Guarded<int n> { assert n, "zero"; }
		multiclass M<int n> { def _a : C<n>; }
		def Good : C<1>;
		def Bad : C<0>;
		class Via<C c> { int v = c.v; }
		def ViaBad : Via<Bad>;
		`
	for _, c := range []struct {
		name, library, own, read string
		reported                 bool
	}{
		{"a library's def that nothing reads", "", "", "Good", false},
		{"a def that is only named", "", "def Own { C c = Bad; }", "Good", false},
		{"another field of a def that is read", "", "", "Bad", true},
		{"a def that a read one needs", "", "", "ViaBad", true},
		{"a def that one of the user's needs", "", "def Own : Via<Bad>;", "Good", true},
		{"the user's own def", "", "def Own : C<0>;", "Good", true},
		{"the user's defm of a library's multiclass", "", "defm Own : M<0>;", "Good", true},
		{"an assert", "def G : Guarded<0>;", "", "Good", true},
		{"a name, in any statement", "def N : C<Nothing>;", "", "Good", true},
	} {
		for _, more := range []string{"", filler} {
			whole, onDemand, _ := readBothWays(t, library+c.library+more, c.own, readValue(c.read, "v"))
			if !c.reported {
				whole.Diagnostics = fmt.Sprint(mustLoadText(t, "").Diagnostics())
			}
			if diff := cmp.Diff(whole, onDemand); diff != "" {
				t.Errorf("%s (-want +got):\n%s", c.name, diff)
			}
		}
	}
}

func TestUseSeesWhatUnreadDefsChange(t *testing.T) {
	t.Parallel()
	const instances = `class I<int n> { int v = n; } class Holder<int n> { I i = I<n>; }
		def A : Holder<1>; def B : Holder<2>;`
	for _, c := range []struct {
		name, library string
		read          func(*tgparse.Records) string
		uses          int // with many defs
	}{
		{"the number of an instance", instances, readValue("B", "i"), 1},
		{"the instances of a class", instances, func(recs *tgparse.Records) string {
			return fmt.Sprint(len(recs.DerivedFrom("I")))
		}, 1},
		{"all records", instances, func(recs *tgparse.Records) string {
			return fmt.Sprint(len(slices.Collect(recs.Defs())))
		}, 1},
		{"an instance by name", instances, func(recs *tgparse.Records) string {
			return fmt.Sprint(recs.Def("anonymous_1") != nil)
		}, 1},
		{"a number as text", instances + "class N<int n> { string s = !cast<string>(I<n>); } def C : N<3>;",
			readValue("C", "s"), 2},
		{"an instance that was made earlier", `class T; class E<string s> { bit e = !exists<T>(s); }
			class U<string s> { bit e = E<s>.e; } def Early : U<"Y">; def Y : T; def Late : U<"Y">;`,
			readValue("Late", "e"), 2},
		{"the number of a def", instances + "class L { list<I> l = !instances<I>(); } def C : L; class T; def : T;",
			func(recs *tgparse.Records) string { return recs.DerivedFrom("T")[0].Name() }, 1},
		{"the place of an element", `class I<list<int> l> { list<int> v = l; }
			class First<int n> { I i = I<[n]>; } def A : First<1>;
			class Second<int n> { list<int> v = I<[n]>.v; } def B : Second<1>;`,
			func(recs *tgparse.Records) string {
				f, _ := recs.Def("B").Field("v")
				return fmt.Sprint(f.ElementAt(0))
			}, 1},
		{"a limit", "class R<int n> { int v = !size(!range(n)); } def A : R<4000000000>;", readValue("A", "v"), 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			for _, more := range []string{"", filler} {
				whole, onDemand, uses := readBothWays(t, c.library+more, "", c.read)
				if diff := cmp.Diff(whole, onDemand); diff != "" {
					t.Errorf("-whole +on demand:\n%s", diff)
				}
				if more != "" && uses != c.uses {
					t.Errorf("Use was called %d times, want %d", uses, c.uses)
				}
			}
		})
	}
}

// readSome describes random parts of some records, on two goroutines.
func readSome(seed uint64, recs *tgparse.Records) string {
	var defs []*tgparse.Record
	for r := range recs.Defs() {
		if r.Name() == "Last" {
			break
		}
		defs = append(defs, r)
	}
	classes := slices.Collect(recs.Classes())
	var seen [2]strings.Builder
	var readers sync.WaitGroup
	for i := range seen {
		readers.Go(func() {
			random := rand.New(rand.NewPCG(seed, uint64(i)))
			for _, r := range defs {
				if random.IntN(4) == 0 {
					describe(&seen[i], r, random)
				}
			}
			if len(classes) > 0 && random.IntN(4) == 0 {
				for _, r := range recs.DerivedFrom(classes[random.IntN(len(classes))].Name()) {
					describe(&seen[i], r, random)
				}
			}
		})
	}
	readers.Wait()
	return seen[0].String() + seen[1].String()
}

func describe(out *strings.Builder, r *tgparse.Record, random *rand.Rand) {
	fmt.Fprintln(out, r.Name(), r.Span())
	for _, name := range r.FieldNames() {
		if random.IntN(3) == 0 {
			f, _ := r.Field(name)
			fmt.Fprintln(out, name, f.Value, f.SetAt(), f.ElementAt(0))
		}
	}
}

func TestUseSeesWhatAWholeLoadShows(t *testing.T) {
	t.Parallel()
	var libraries []string
	for seed := range uint64(100) {
		libraries = append(libraries, randtd.Program(seed))
	}
	for _, rules := range readRules(t) {
		for _, r := range rules {
			if r.llvm != rejected && r.ours != rejected {
				libraries = append(libraries, r.program)
			}
		}
	}
	slices.Sort(libraries)
	servedOnce := 0
	for i, library := range libraries {
		library += "\ndef Last;\n"
		if i%2 == 0 {
			library += filler
		}
		whole, onDemand, uses := readBothWays(t, library, "", func(recs *tgparse.Records) string {
			return readSome(uint64(i), recs)
		})
		// A def that is not read gives no warning.
		if whole.Seen != onDemand.Seen || uses > 1 && whole != onDemand {
			t.Fatalf("%s\n-whole +on demand:\n%s", library, cmp.Diff(whole, onDemand))
		}
		if uses == 1 {
			servedOnce++
		}
	}
	if servedOnce < len(libraries)/2 {
		t.Errorf("only %d of %d loads did not start again", servedOnce, len(libraries))
	}
}
