//go:build unix

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tblgo/tblgo/internal/machinecode"
)

const archModule = "golang.org/x/arch@v0.33.0"

// decoders times generating, compiling and running a decoder, beside LLVM and x/arch, on a program's instructions in their order.
func (b *bench) decoders() {
	module, theirs := filepath.Join(b.temp, "decode"), filepath.Join(b.temp, "get_instruction")
	must(0, os.Mkdir(module, 0o777))
	must(0, os.WriteFile(filepath.Join(module, "main.go"), must(os.ReadFile("internal/bench/testdata/decode.go.txt")), 0o666))
	outputOf(module, "go", "mod", "init", "decode")
	outputOf(module, "go", "get", archModule)
	outputOf("", "sh", "-c", `c++ -O2 -o "$0" internal/bench/testdata/get_instruction.cpp $(llvm-config-22 --cxxflags --ldflags --libs)`, theirs)
	header("Decoder", "Rows", "`gen`, ms", "Share of `--null-backend`", "Compile, s", "tblgo, ns", "LLVM, ns", "Ratio", "x/arch, ns", "Ratio")
	for _, target := range machinecode.Targets {
		root := filepath.Join(b.llvm, "lib", "Target", target.Dir, target.Root)
		output, table := filepath.Join(module, "insts_gen.go"), b.generate("insts.td", stanza{1, target.Declaration()})
		costs := measure(command(b.input(root, table), b.tblgo, "gen", "--package", "main", "-o", output), command(b.input(root, root), tblgen, "--null-backend"))
		source := must(os.ReadFile(output))
		// The first build fills the cache with all else. The comment keeps the second from finding its own result there.
		outputOf(module, "go", "build", "-o", "decode")
		must(0, os.WriteFile(output, fmt.Appendf(source, "// %v\n", time.Now()), 0o666))
		start := time.Now()
		outputOf(module, "go", "build", "-o", "decode")
		compiling := time.Since(start)

		path := filepath.Join(b.temp, "code.bin")
		must(0, os.WriteFile(path, b.acceptedCode(target), 0o666))
		ours := filepath.Join(module, "decode")
		commands := [][]string{{ours, path}, {theirs, target.Triple, target.CPU, target.Features, path}}
		if target.GOARCH != "" {
			commands = append(commands, []string{ours, path, target.GOARCH})
		}
		ns, arch := medianFigures(commands), "|"
		if target.GOARCH != "" {
			arch = fmt.Sprintf("%.0f | %.1fx", ns[2], ns[2]/ns[0])
		}
		fmt.Printf("| %s, %s | %d | %s | %.2f | %.1f | %.1f | %.0f | %.1fx | %s |\n", target.Triple, target.CPU, strings.Count(string(source), "\t\tname: "),
			milliseconds(costs[0].wall), ratio(costs[0].wall, costs[1].wall), compiling.Seconds(), ns[0], ns[1], ns[1]/ns[0], arch)
	}
}

// acceptedCode returns the target's program, without the data and padding that LLVM does not read as instructions.
func (b *bench) acceptedCode(target machinecode.Target) (accepted []byte) {
	code := must(target.Code(b.temp))
	distinct, refused := code.Distinct(), map[string]bool{}
	for i, reading := range must(target.Read(code, distinct)) {
		refused[string(code.Text[distinct[i].Start:distinct[i].End])] = reading.Def == ""
	}
	for _, in := range code.Instructions {
		if bytes := code.Text[in.Start:in.End]; !refused[string(bytes)] && slices.Max(bytes) != 0 {
			accepted = append(accepted, bytes...)
		}
	}
	return accepted
}

// medianFigures runs commands in turn, three times, and returns the median of the number that each prints.
func medianFigures(commands [][]string) []float64 {
	const runs = 3
	figures, medians := make([][]float64, len(commands)), make([]float64, len(commands))
	for range runs {
		for i, words := range commands {
			figures[i] = append(figures[i], must(strconv.ParseFloat(outputOf("", words...), 64)))
		}
	}
	for i := range medians {
		medians[i] = slices.Sorted(slices.Values(figures[i]))[runs/2]
	}
	return medians
}

func outputOf(dir string, words ...string) string {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		log.Fatalf("%s: %v\n%s", strings.Join(words, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}
