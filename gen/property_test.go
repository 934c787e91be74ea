package gen_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/tblgo/tblgo/tgparse"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil { // the command line can still choose another
		panic(err)
	}
	os.Exit(m.Run())
}

const includes = "include \"tblgo/Processors.td\"\ninclude \"tblgo/Tables.td\"\n"

func inMemory(text string) tgparse.Options {
	return tgparse.Options{FS: fstest.MapFS{"in.td": {Data: []byte(text)}}}
}

// Whatever the names, comments and values, a table is refused or laid out as gofmt would.
func TestLayoutIsGofmts(t *testing.T) {
	t.Parallel()
	word := rapid.StringMatching(`[a-zA-Z0-9_+. é世-]{1,12}`)
	comment := rapid.OneOf(rapid.Just(""), rapid.StringMatching("(//[ \t]{0,3}(\\+build|go:|line |# |- |1\\. |\\[a\\]: )?[a-z \t*/`'\u00a0]{0,9}\n){1,3}"))
	printed := 0
	rapid.Check(t, func(r *rapid.T) {
		text := includes + "include \"tblgo/SearchableTable.td\"\n"
		text += fmt.Sprintf("%sdef F : SubtargetFeature<%q, desc = %q>;\n", comment.Draw(r, "doc"), word.Draw(r, "feature"), word.Draw(r, "desc"))
		text += "class C<string name, int n> : Processor<name, !if(n, [F], [])> {\n"
		columns := rapid.SliceOfNDistinct(rapid.StringMatching(`X[a-z]{0,3}(_long{40})?`), 1, 5, rapid.ID).Draw(r, "columns")
		for _, c := range columns {
			text += comment.Draw(r, "doc") + fmt.Sprintf(rapid.SampledFrom([]string{
				"int %s = n;\n", "string %s = name;\n", "list<int> %s = [n, 1];\n", "bit %s = !gt(n, 1);\n", "int %s = 0;\n",
			}).Draw(r, "type"), c)
		}
		text += "}\n"
		for _, name := range rapid.SliceOfN(word, 0, 5).Draw(r, "rows") {
			text += fmt.Sprintf("%sdef : C<%q, %d>;\n", comment.Draw(r, "doc"), name, rapid.IntRange(0, 3).Draw(r, "n"))
		}
		text += comment.Draw(r, "doc") + "def T : ProcessorTable<\"C\">;\n"
		text += fmt.Sprintf("def Rows : GenericTable { let FilterClass = \"C\"; let CppTypeName = \"Row\"; let Fields = [\"Name\", \"%s\"]; }\n", strings.Join(columns, `", "`))
		text += "def Names : GenericEnum { let FilterClass = \"C\"; let NameField = \"Name\"; }\n"
		text += comment.Draw(r, "doc") + "def find : SearchIndex { let Table = Rows; let Key = [\"Name\"]; }\n"
		text += fmt.Sprintf("def : TableOptions<T> { let Prefix = %q; }\n", rapid.StringMatching(`(Pp{0,70})?`).Draw(r, "prefix"))
		if model, found := check(t, "in.td", inMemory(text)); !found.HasErrors() {
			printGo(t, model)
			printed++
		}
		if t.Failed() {
			r.Fatal(text)
		}
	})
	if printed < 50 {
		t.Errorf("only %d inputs were valid", printed)
	}
}

// A row has just the features that a search from its list reaches, and each chain is real.
func TestClosureIsReachability(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(r *rapid.T) {
		n := rapid.IntRange(1, 140).Draw(r, "features")
		implies, text := make([][]int, n+1), includes // the last is the processor's list
		for i := range implies {
			var names []string
			if i > 0 {
				implies[i] = rapid.SliceOfN(rapid.IntRange(0, i-1), 0, 3).Draw(r, "implies")
			}
			for _, j := range implies[i] {
				names = append(names, fmt.Sprint("F", j))
			}
			if i < n {
				text += fmt.Sprintf("def F%d : SubtargetFeature<\"f%[1]d\", implies = [%s]>;\n", i, strings.Join(names, ","))
			} else {
				text += fmt.Sprintf("def P : Processor<\"p\", [%s]>; def T : ProcessorTable<\"Processor\">;", strings.Join(names, ","))
			}
		}
		reached := make([]bool, n+1)
		reached[n] = true
		for i := n; i >= 0; i-- {
			for _, j := range implies[i] {
				reached[j] = reached[j] || reached[i]
			}
		}
		model, _ := check(t, "in.td", inMemory(text))
		table := model.Tables[0]
		row := table.Row("p")
		for i, f := range table.Features {
			chain, from := row.Chain(f), n
			if row.Has(f) != reached[i] || (chain != nil) != reached[i] {
				r.Fatalf("%s: Has is %v and the chain %v, want %v", f, row.Has(f), chain, reached[i])
			}
			for _, link := range chain {
				to := slices.Index(table.Features, link)
				if !slices.Contains(implies[from], to) {
					r.Fatalf("the chain %v to %s has a false link", chain, f)
				}
				from = to
			}
		}
	})
}

// manyProcessors returns a table of n processors, each with an alias and a key.
func manyProcessors(n int) string {
	return includes + fmt.Sprintf(`
def F0 : SubtargetFeature<"f0", "Size", "1">;
foreach i = 1...139 in def F#i : SubtargetFeature<"f"#i, implies = [!cast<SubtargetFeature>("F" # !div(i, 2))]>;
class GPU<string name, int i> : Processor<name, [!cast<SubtargetFeature>("F" # !and(i, 127))]> { int ID = !mul(i, 4096); int Lane = !and(i, 7); }
foreach i = 1...%d in {
  def : GPU<"gfx" # i, i>;
  def : ProcessorAlias<!substr("a-name-of-any-length-up-to-thirty", !and(i, 31)) # i, "gfx" # i>;
}
def T : ProcessorTable<"GPU"> { int Size = 0; }
def : TableColumn<T, "ID"> { let Lookup = "unique"; }
def : TableColumn<T, "Lane"> { let Lookup = "many"; }
`, n)
}

// The sizes lie on both sides of where the hash tables and their element types grow.
func TestEveryKeyIsFound(t *testing.T) {
	t.Parallel()
	all, sizes := program{}, []int{1, 2, 3, 113, 128, 255, 256, 1500}
	for _, n := range sizes {
		model, _ := check(t, "in.td", inMemory(manyProcessors(n)))
		all.add(fmt.Sprint("n", n), `
found, inLanes := 0, 0
for k := range Kinds() {
	a, _ := Parse(k.String())
	b, _ := Parse(k.Aliases()[0])
	c, _ := LookupByID(k.ID())
	_, wrongName := Parse(k.String() + "x")
	for i := range k.Aliases()[0] { // every byte counts, wherever it lies
		changed := []byte(k.Aliases()[0])
		changed[i] = '#'
		_, ok := Parse(string(changed))
		wrongName = wrongName || ok
	}
	_, wrongID := LookupByID(k.ID() + 1)
	if a == k && b == k && c == k && !wrongName && !wrongID {
		found++
	}
}
for lane := range 20 {
	for k := range LookupByLane(lane) {
		if k.Lane() == lane {
			inLanes++
		}
	}
}
fmt.Print(found, inLanes)`, printGo(t, model))
	}
	printed := all.run(t)
	for _, n := range sizes {
		if got := printed[fmt.Sprint("n", n)]; got != fmt.Sprint(n, n) {
			t.Errorf("of %d processors, found %s", n, got)
		}
	}
}

// Each feature implies all before it, which the output may not spell out.
func TestLongChainGivesLinearOutput(t *testing.T) {
	t.Parallel()
	tables, _ := check(t, "in.td", inMemory(includes+`def F0 : SubtargetFeature<"f0">;
foreach i = 1...7999 in def F#i : SubtargetFeature<"f"#i, implies = [!cast<SubtargetFeature>("F" # !sub(i, 1))]>;
def P : Processor<"p", [F7999]>; def T : ProcessorTable<"Processor">;`))
	source, all := printGo(t, tables), program{}
	if len(source) > 8000*300 {
		t.Fatalf("the output has %d bytes", len(source))
	}
	all.add("chain", `fmt.Print(P.Features().Len(), FeatureF7999.Implies().Len(), P.Features().Disable(FeatureF10).Len())`, source)
	if got, want := all.run(t)["chain"], "8000 7999 10"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStructLimits(t *testing.T) {
	t.Parallel()
	for parts, want := range map[string]string{"[n]": "deeper than the limit of 64", "[n, n]": "more than 20000000 values"} {
		_, found := check(t, "in.td", inMemory(includes+`class N<list<N> parts> { list<N> Parts = parts; } def N0 : N<[]>;
foreach i = 1...100 in { defvar n = !cast<N>("N" # !sub(i, 1)); def N#i : N<`+parts+`>; }
def S : TableStruct<"N">; class C { N Top = N100; } def A : C; def T : ProcessorTable<"C">;`))
		if len(found) != 1 || !strings.Contains(found[0].Message, want) {
			t.Errorf("%s: got %v, want %q", parts, found, want)
		}
	}
}

func TestFeatureLimit(t *testing.T) {
	t.Parallel()
	_, found := check(t, "in.td", inMemory(includes+`foreach i = 0...8192 in def : SubtargetFeature<"f"#i>; def T : ProcessorTable<"Processor">;`))
	if len(found) != 1 || !strings.Contains(found[0].Message, "the limit is 8192") {
		t.Errorf("got %v, want the limit", found)
	}
}

func TestLongChainIsShortened(t *testing.T) {
	t.Parallel()
	_, found := check(t, "in.td", inMemory(includes+`
def Two : SubtargetFeature<"two", "X", "2">;
def F0 : SubtargetFeature<"f0", "X", "1">;
foreach i = 1...99 in def F#i : SubtargetFeature<"f"#i, implies = [!cast<SubtargetFeature>("F" # !sub(i, 1))]>;
def P : Processor<"p", [F99, Two]>;
def T : ProcessorTable<"Processor"> { int X = 0; }`))
	if len(found) != 1 || len(found[0].Notes) > 25 || !strings.Contains(found.Error(), "'f91' implies 'f8', through 82 other features") {
		t.Errorf("got %v, want one error with the ends of the chain", found)
	}
}
