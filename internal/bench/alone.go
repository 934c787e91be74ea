//go:build unix

package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

func (b *bench) commands() {
	header("Work", "tblgo", "llvm-tblgen", "Wall")
	defs, empty := []string{"-I", "defs", "-I", "tgparse/include", "defs/amdgpu.td"}, []string{b.generate("empty.td")}
	for i, in := range [][]string{defs, empty} {
		costs := measure(command(in, b.tblgo, "check"), command(in, tblgen, "--null-backend"))
		fmt.Printf("| `check` of %s | %s | %s | %.1fx |\n", []string{"`defs/`", "an empty file"}[i], costs[0], costs[1], ratio(costs[1].wall, costs[0].wall))
	}
	generate := command(defs, b.genCommand()...)
	costs := measure(generate, command([]string{"--check"}, generate...))
	for i, work := range []string{"`gen` of `defs/`", "`gen --check` of `defs/`"} {
		fmt.Printf("| %s | %s | | |\n", work, costs[i])
	}
}

// A stanza is text that a file repeats, with each @ replaced by the number of the copy.
type stanza struct {
	copies int
	text   string
}

// generate writes a large file without holding it.
func (b *bench) generate(name string, stanzas ...stanza) string {
	f := must(os.Create(filepath.Join(b.temp, name)))
	defer f.Close()
	w := bufio.NewWriter(f)
	for _, s := range stanzas {
		for i := range s.copies {
			must(w.WriteString(strings.ReplaceAll(s.text, "@", strconv.Itoa(i))))
		}
	}
	return must(f.Name(), w.Flush())
}

func (b *bench) scaling() {
	class := stanza{1, `class C<int n> { int v = !mul(n, 2); string s = "r" # n; list<int> l = [n, v]; }`}
	check := []string{b.tblgo, "check"}
	generate := b.genCommand()
	header("Work", "At that size", "Ten times as many", "Wall", "Memory")
	row := func(work string, costs []cost) {
		fmt.Printf("| %s | %s | %s | %.1fx | %.1fx |\n", work, costs[0], costs[1],
			ratio(costs[1].wall, costs[0].wall), ratio(costs[1].peak, costs[0].peak))
	}
	for _, input := range []struct {
		verb   []string
		size   int
		what   string
		source func(n int) []stanza
	}{
		{check, 100_000, "records", func(n int) []stanza { return []stanza{class, {n, "def R@ : C<@>;\n"}} }},
		{check, 5_000, "fields in each of 500 records", func(n int) []stanza {
			return []stanza{{1, "class C<int n> {"}, {n, "int f@ = !add(n, @);\n"}, {1, "}"}, {500, "def R@ : C<@>;\n"}}
		}},
		{check, 2_000, "includes", func(n int) []stanza {
			for i := range n {
				b.generate(fmt.Sprintf("part%d.td", i), stanza{10, fmt.Sprintf("def R%d_@ : C<@>;\n", i)})
			}
			return []stanza{class, {n, "include \"part@.td\"\n"}}
		}},
		{generate, 10_000, "processors", func(n int) []stanza {
			return []stanza{
				{1, `include "tblgo/Processors.td"
					include "tblgo/Tables.td"
					class CPU<int n> : Processor<"cpu" # n, [!cast<SubtargetFeature>("F" # !and(n, 63))]> { int Cores = n; }
					def Info : ProcessorTable<"CPU">;`},
				{64, `def F@ : SubtargetFeature<"f@", "", "", "">;`},
				{n, "def P@ : CPU<@>;\n"},
			}
		}},
	} {
		run := func(name string, n int) []string {
			return command([]string{b.generate(name, input.source(n)...)}, input.verb...)
		}
		costs := measure(run("once.td", input.size), run("tenfold.td", 10*input.size))
		row(fmt.Sprintf("`%s` of %d %s", input.verb[1], input.size, input.what), costs)
	}
	const roots = 20
	root := b.generate("root.td", class, stanza{5_000, "def R@ : C<@>;\n"})
	checkOf := func(n int) []string { return command(slices.Repeat([]string{root}, n), check...) }
	row(fmt.Sprintf("`check` of %d root files", roots), measure(checkOf(roots), checkOf(10*roots)))
}
