//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

func (b *bench) commands() {
	header("Work", "tblgo")
	generate := []string{b.tblgo, "gen", "--package", "p", "-o", filepath.Join(b.temp, "defs.go"), "defs/amdgpu.td"}
	costs := measure(generate, command([]string{"--check"}, generate...), []string{b.tblgo, "check", b.write("empty.td", "")})
	for i, work := range []string{"`gen` of `defs/`", "`gen --check` of `defs/`", "`check` of an empty file"} {
		fmt.Printf("| %s | %s |\n", work, costs[i])
	}
}

// repeat joins n copies of text, with each @ replaced by the number of the copy.
func repeat(n int, text string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(text, "@", fmt.Sprint(i)))
	}
	return b.String()
}

func (b *bench) scaling() {
	const class = "class C<int n> { int v = !mul(n, 2); string s = \"r\" # n; list<int> l = [n, v]; }\n"
	header("Input", "At that size", "Ten times as many", "Wall", "Memory")
	for _, input := range []struct {
		what   string
		size   int
		source func(n int) string
	}{
		{"records", 50_000, func(n int) string { return class + repeat(n, "def R@ : C<@>;\n") }},
		{"fields in each of 1,000 records", 2_000, func(n int) string {
			return "class C<int n> {\n" + repeat(n, "int f@ = !add(n, @);\n") + "}\n" + repeat(1000, "def R@ : C<@>;\n")
		}},
		{"includes", 2_000, func(n int) string {
			for i := range n {
				b.write(fmt.Sprintf("part%d.td", i), repeat(10, fmt.Sprintf("def R%d_@ : C<@>;\n", i)))
			}
			return class + repeat(n, "include \"part@.td\"\n")
		}},
		{"processors", 2_000, func(n int) string {
			return `include "tblgo/Processors.td"
				include "tblgo/Tables.td"
				class CPU<int n> : Processor<"cpu" # n, [!cast<SubtargetFeature>("F" # !and(n, 63))]> { int Cores = n; }
				def Info : ProcessorTable<"CPU">;
			` + repeat(64, "def F@ : SubtargetFeature<\"f@\", \"\", \"\", \"\">;\n") + repeat(n, "def P@ : CPU<@>;\n")
		}},
	} {
		verb := []string{b.tblgo, "check"}
		if input.what == "processors" {
			verb = []string{b.tblgo, "gen", "--package", "p", "-o", filepath.Join(b.temp, "scaling.go")}
		}
		run := func(name string, n int) []string {
			return command([]string{b.write(name, input.source(n))}, verb...)
		}
		costs := measure(run("once.td", input.size), run("tenfold.td", 10*input.size))
		fmt.Printf("| `%s` of %d %s | %s | %s | %.1fx | %.1fx |\n", verb[1], input.size, input.what, costs[0], costs[1],
			ratio(costs[1].wall, costs[0].wall), ratio(costs[1].peak, costs[0].peak))
	}
}
