//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

var largeTargets = []string{"AMDGPU", "X86", "AArch64", "RISCV"}

func (b *bench) root(target string) string {
	return filepath.Join(b.llvm, "lib", "Target", target, target+".td")
}

// input returns the arguments with which both tools read a file of the target that root belongs to.
func (b *bench) input(root, file string) []string {
	dir := filepath.Dir(root)
	return []string{"-I", filepath.Join(b.llvm, "include"), "-I", dir, "-I", filepath.Dir(dir), file}
}

func command(input []string, words ...string) []string { return slices.Concat(words, input) }

// targets times a processor table and a check of each large target, beside both llvm-tblgen and the release.
func (b *bench) targets() {
	header("Work", "tblgo", "The release", "llvm-tblgen", "Beside llvm-tblgen", "Beside the release", "Its memory")
	row := func(work string, ours, released, theirs cost) {
		fmt.Printf("| %s | %s | %s | %s | %.1fx | %.2fx | %.2f |\n", work, ours, released, theirs,
			ratio(theirs.wall, ours.wall), ratio(released.wall, ours.wall), ratio(ours.peak, released.peak))
	}
	var gains []float64
	for _, target := range largeTargets {
		root := b.root(target)
		table := b.generate("processors.td", stanza{1, `include "` + target + `.td"
			include "tblgo/Tables.td"
			def Info : ProcessorTable<"Processor">;`})
		generate := command(b.input(root, table), "gen", "--package", "p", "-o", "-")
		check := command(b.input(root, root), "check")
		costs := measure(command(b.input(root, root), tblgen, "--null-backend"),
			command(generate, b.tblgo), command(generate, b.released("tblgo")),
			command(check, b.tblgo), command(check, b.released("tblgo")))
		row("`gen` of the processors, "+target, costs[1], costs[2], costs[0])
		row("`check` "+target, costs[3], costs[4], costs[0])
		if target != "AMDGPU" {
			gains = append(gains, ratio(costs[0].wall, costs[1].wall))
		}
	}
	fmt.Printf("| `gen`, geometric mean without AMDGPU | | | | %.1fx | | |\n", geometricMean(gains))
}

func geometricMean(ratios []float64) float64 {
	logSum := 0.0
	for _, r := range ratios {
		logSum += math.Log(r)
	}
	return math.Exp(logSum / float64(len(ratios)))
}

func (b *bench) large() {
	header("Work", "tblgo", "llvm-tblgen", "Wall", "CPU", "Memory")
	row := func(work string, ours, theirs cost) {
		fmt.Printf("| %s | %s | %s | %.1fx | %.1fx | %.2f |\n", work, ours, theirs,
			ratio(theirs.wall, ours.wall), ratio(theirs.cpu, ours.cpu), ratio(ours.peak, theirs.peak))
	}
	generate := b.genCommand()
	for _, target := range []string{"X86", "AArch64"} {
		in := b.input(b.root(target), b.root(target))
		costs := measure(command(in, b.tblgo, "dump", "--json"), command(in, tblgen, "--dump-json"))
		row("`dump --json` "+target, costs[0], costs[1])
	}
	alone := measure(command(b.input(b.root("AMDGPU"), b.root("AMDGPU")), b.tblgo, "dump", "--json"))
	fmt.Printf("| `dump --json` AMDGPU | %s | does not finish | | | |\n", alone[0])
	for _, target := range []string{"AArch64", "ARM", "SPIRV"} {
		in := b.input(b.root(target), b.root(target))
		costs := measure(command(in, generate...), command(in, tblgen, "--gen-searchable-tables"))
		row("`gen` of the searchable tables, "+target, costs[0], costs[1])
	}
	intrinsics := []string{"-I", debianIncludes(), b.generate("intrinsics.td", stanza{1, `include "llvm/IR/Intrinsics.td"
		include "tblgo/Tables.td"
		def IntrinsicInfo : ProcessorTable<"Intrinsic">;
		def : TableOptions<IntrinsicInfo> { let Columns = ["TargetPrefix", "RetTypes", "ParamTypes"]; }
		def Type : TableStruct<"LLVMType"> { let Columns = ["NAME", "VT", "Number"]; }`})}
	costs := measure(command(intrinsics, generate...),
		[]string{tblgen, "--gen-intrinsic-impl", "-I", debianIncludes(), filepath.Join(debianIncludes(), "llvm", "IR", "Intrinsics.td")})
	row("`gen` of Debian's intrinsics", costs[0], costs[1])
}

var debianIncludes = sync.OnceValue(func() string {
	return strings.TrimSpace(string(must(exec.Command("llvm-config-22", "--includedir").Output())))
})

func (b *bench) small() {
	header("`check` of", "Files", "Geometric mean", "Least", "Most", "Worst loss, ms")
	var targets, mlir [][]string
	for _, root := range must(filepath.Glob(filepath.Join(b.llvm, "lib", "Target", "*", "*.td"))) {
		name := strings.TrimSuffix(filepath.Base(root), ".td")
		if (root == b.root(name) || name == "PPC" || name == "R600") && !slices.Contains(largeTargets, name) {
			targets = append(targets, b.input(root, root))
		}
	}
	b.summarize("the other targets", targets)
	include := debianIncludes()
	must(0, filepath.WalkDir(filepath.Join(include, "mlir"), func(path string, _ fs.DirEntry, err error) error {
		in := []string{"-I", include, "-I", filepath.Dir(path), path}
		if filepath.Ext(path) == ".td" {
			if _, rejected := once(command(in, tblgen, "--null-backend")); rejected == nil {
				mlir = append(mlir, in)
			}
		}
		return err
	}))
	b.summarize("Debian's MLIR files", mlir)
}

func (b *bench) summarize(what string, inputs [][]string) {
	var ratios []float64
	var worst time.Duration
	for _, in := range inputs {
		costs := measure(command(in, b.tblgo, "check"), command(in, tblgen, "--null-backend"))
		r := ratio(costs[1].wall, costs[0].wall)
		ratios, worst = append(ratios, r), max(worst, costs[0].wall-costs[1].wall)
	}
	fmt.Printf("| %s | %d | %.1fx | %.1fx | %.1fx | %s |\n", what, len(inputs),
		geometricMean(ratios), slices.Min(ratios), slices.Max(ratios), milliseconds(worst))
}

// parse times targetparser.Parse beside LLVM's parseArchAMDGCN, on one sequence of names.
func (b *bench) parse() {
	shell := func(script string) float64 {
		cmd := exec.Command("sh", "-c", script, "sh", filepath.Join(b.temp, "names.txt"), filepath.Join(b.temp, "parse_arch"))
		return must(strconv.ParseFloat(strings.TrimSpace(string(must(cmd.Output()))), 64))
	}
	ours := shell(`BENCH_NAMES="$1" go test -run '^$' -bench 'BenchmarkParse$' ./targetparser | awk '/ns\/op/ { print $3 }'`)
	theirs := shell(`c++ -O2 -o "$2" internal/bench/testdata/parse_arch.cpp $(llvm-config-22 --cxxflags --ldflags --libs targetparser) && "$2" <"$1"`)
	header("Look-up of random names", "tblgo, ns", "LLVM, ns", "Ratio")
	fmt.Printf("| `targetparser.Parse` beside `parseArchAMDGCN` | %.1f | %.1f | %.1fx |\n", ours, theirs, theirs/ours)
}
