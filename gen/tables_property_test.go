package gen_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/tgparse"
)

// A randomPackage is the TableGen of one package, with statements that use its Go, and what they must print.
type randomPackage struct {
	*rand.Rand
	source, run, want strings.Builder
}

// A keyColumn is one that random look-ups can have in their keys.
type keyColumn struct {
	name string
	// probes is a Go expression for a slice of arguments to try.
	probes                    string
	isText, isList, isOrdered bool
}

// items declares the table Items with random options, and returns the names of its rows.
func (p *randomPackage) items(importPath string) []string {
	numbering := oneOf(p.Rand,
		"", `let Flags = true;`, `let ValueField = "Number";`, `let ValueField = "Number"; let Flags = true;`)
	numbers := oneOf(p.Rand, []int{0, 1, 2, 3, 4, 8, 9}, []int{1, 2, 64, 4096, 1 << 30, 5, 77})
	goType := oneOf(p.Rand, "", "int32", "uint32", "int64", "uint64", "time.Duration", "time.Month")
	if !strings.Contains(numbering, "Flags") && !strings.HasPrefix(goType, "uint") {
		numbers[0] = oneOf(p.Rand, -1, -1<<31)
	}
	p.Shuffle(len(numbers), func(i, j int) { numbers[i], numbers[j] = numbers[j], numbers[i] })
	names := []string{"A", "B", "C", "D", "E", "F", "G"}[:1+p.IntN(7)]
	texts := []string{"", "a", "A", "größe", "a text of more than sixteen bytes", "a text of MORE than sixteen bytes",
		"a text of more than sixtEEn bytes", "a teXt of more than sixteen bytes", "a text_of more than sixteen bytes"}

	fmt.Fprintf(&p.source, `include "tblgo/Tables.td"
		class Item<int number, string text, int size, list<int> tags, string next> {
		  int Number = number; string Text = text; int Size = size; list<int> Tags = tags; string Next = next;
		}
		def Items : TableOf<"Item"> { %s let SQL = %v; let GoPackage = %q; }
		def : TableColumn<Items, "Number"> { let GoType = %q; }
		def : TableColumn<Items, "Next"> { let TypeOf = "Items"; }
		`, numbering, p.IntN(2) == 0, importPath, goType)
	for i, name := range names {
		text, next := oneOf(p.Rand, texts...), oneOf(p.Rand, names...)
		fmt.Fprintf(&p.source, "def %s : Item<%d, %q, %d, [%d, %d], %q>;\n", name, numbers[i], text, p.IntN(4), p.IntN(3), p.IntN(3), next)
		number := i + 1
		switch {
		case strings.Contains(numbering, "ValueField"):
			number = numbers[i]
		case numbering != "":
			number = 1 << i
		}
		fmt.Fprintf(&p.run, "fmt.Println(%s, int64(%[1]s), %[1]s.Text(), %[1]s.Next(), maybe(ParseItem(%[1]q)))\n", name)
		fmt.Fprintln(&p.want, name, number, text, next, name)
	}
	if strings.Contains(numbering, "Flags") {
		p.run.WriteString(`for a := range AllItem() { for b := range AllItem() {
			if back, ok := ParseItem((a|b).String()); !ok || back != a|b || !back.Has(a) { fmt.Println("lost", a, b) }
		} }` + "\n")
	}
	p.lookups("Items", "Item", []keyColumn{
		{name: "Text", probes: fmt.Sprintf("%#v", append(texts, "b", "GRöße")), isText: true, isOrdered: true},
		{name: "Size", probes: "[]int{-1, 0, 1, 2, 3, 9}", isOrdered: true},
		{name: "Tags", probes: "[]int{0, 1, 2, 3}", isList: true},
		{name: "Next", probes: "append(slices.Collect(AllItem()), 99)"},
	})
	return names
}

// uses declares a table whose columns hold the rows of Items, which is in another package.
func (p *randomPackage) uses(items []string) {
	p.source.WriteString(`include "../items/items.td"
		class Use<Item it, list<string> named, int n> { Item It = it; list<string> Named = named; int N = n; }
		def Uses : TableOf<"Use">;
		def : TableColumn<Uses, "Named"> { let TypeOf = "Items"; }
		`)
	var probes []string
	for i := range 1 + p.IntN(5) {
		it, named := oneOf(p.Rand, items...), oneOf(p.Rand, items...)
		fmt.Fprintf(&p.source, "def U%d : Use<%s, [%q], %d>;\n", i, it, named, p.IntN(3))
		fmt.Fprintf(&p.run, "fmt.Println(U%d.It(), U%[1]d.Named())\n", i)
		fmt.Fprintf(&p.want, "%s [%s]\n", it, named)
		probes = append(probes, fmt.Sprintf("U%d.It(), U%[1]d.Named()[0]", i))
	}
	allItems := "append(U0.Named(), 99, " + strings.Join(probes, ", ") + ")"
	p.lookups("Uses", "Use", []keyColumn{
		{name: "It", probes: allItems},
		{name: "Named", probes: allItems, isList: true},
		{name: "N", probes: "[]int{-1, 0, 1, 2, 3}", isOrdered: true},
	})
}

// lookups declares some, with statements that hold each against a plain search of the rows.
func (p *randomPackage) lookups(table, typ string, columns []keyColumn) {
	for n := range 4 {
		p.Shuffle(len(columns), func(i, j int) { columns[i], columns[j] = columns[j], columns[i] })
		key := columns[:1+p.IntN(3)]
		last := key[len(key)-1]
		floor, ignoreCase := last.isOrdered && p.IntN(2) == 0, false
		var names, args, tests []string
		var loops string
		for i, c := range key {
			arg := fmt.Sprint("arg", i)
			names, args = append(names, strconv.Quote(c.name)), append(args, arg)
			loops += fmt.Sprintf("for _, %s := range %s {\n", arg, c.probes)
			test := "row.%s() == %s"
			switch {
			case floor && c == last:
				test = "row.%s() <= %s"
			case c.isList:
				test = "slices.Contains(row.%s(), %s)"
			case c.isText && p.IntN(2) == 0:
				test, ignoreCase = "strings.EqualFold(row.%s(), %s)", true
			}
			tests = append(tests, fmt.Sprintf(test, c.name, arg))
		}
		function := fmt.Sprint("Find", typ, n)
		fmt.Fprintf(&p.source, "def %s : TableLookup<%s, [%s]> { let Many = true; let Floor = %v; let IgnoreCase = %v; }\n",
			function, table, strings.Join(names, ", "), floor, ignoreCase)
		keepGreatest := ""
		if floor {
			keepGreatest = fmt.Sprintf(`if len(want) > 0 && row.%[1]s() < want[0].%[1]s() { continue }
				if len(want) > 0 && row.%[1]s() > want[0].%[1]s() { want = nil }`, last.name)
		}
		fmt.Fprintf(&p.run, `%s var want []%s
			for row := range All%[2]s() { if %s { %s
				want = append(want, row) } }
			if got := slices.Collect(%s(%s)); !slices.Equal(got, want) { fmt.Println(%[5]q, %[6]s, got, want) }
			%s
			`, loops, typ, strings.Join(tests, " && "), keepGreatest, function, strings.Join(args, ", "), strings.Repeat("}", len(key)))
	}
}

// Whatever options a TableOf has, its Go compiles, passes the linters, and finds what a plain search does, across packages too.
func TestRandomTables(t *testing.T) {
	t.Parallel()
	all, packages := program{}, map[string]*randomPackage{}
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		items, uses := &randomPackage{Rand: random}, &randomPackage{Rand: random}
		uses.uses(items.items(fmt.Sprint("example.com/m/items", seed)))
		files := fstest.MapFS{
			"items/items.td": {Data: []byte(items.source.String())},
			"uses/uses.td":   {Data: []byte(uses.source.String())},
		}
		for dir, p := range map[string]*randomPackage{"items": items, "uses": uses} {
			tables, found := check(t, dir+"/"+dir+".td", tgparse.Options{FS: files})
			if len(found) > 0 {
				t.Fatalf("%s\n%v", &p.source, found)
			}
			name := fmt.Sprint(dir, seed)
			all.add(name, p.run.String(), printGo(t, tables))
			packages[name] = p
		}
	}
	for name, got := range all.lintAndRun(t) {
		if diff := cmp.Diff(packages[name].want.String(), got); diff != "" {
			t.Errorf("%s (-want +got):\n%s\n%s", name, diff, &packages[name].source)
		}
	}
}
