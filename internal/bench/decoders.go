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

// withoutPeer lists the values of GOARCH that x/arch has no decoder for.
var withoutPeer = []string{"", "mips64le"}

// emulator times the loop of examples/rv32i beside the same loop with a decoder written by hand.
func (b *bench) emulator() {
	words := strings.Fields(outputOf("examples/rv32i", "go", "test", "-run", "^$", "-bench", "Run", "-benchtime", "3s"))
	figure := func(unit string) float64 { return must(strconv.ParseFloat(words[slices.Index(words, unit)-1], 64)) }
	generated, byHand := figure("generated-ns"), figure("by-hand-ns")
	header("Emulator", "Generated decoder, ns", "By hand, ns", "Ratio")
	fmt.Printf("| RV32I | %.2f | %.2f | %.2fx |\n", generated, byHand, generated/byHand)
}

// A decoderBench has a module with testdata/decode.go.txt, and a program built from testdata/get_instruction.cpp.
type decoderBench struct {
	*bench
	module, theirs string
}

// decoders times generating, compiling and running a decoder, beside LLVM and
// x/arch, on a program's instructions in their order. It then times printing them too.
func (b *bench) decoders() {
	d := decoderBench{b, b.newModule("decode"), filepath.Join(b.temp, "get_instruction")}
	outputOf(d.module, "go", "get", archModule)
	const build = `c++ -O2 -o "$0" "$1" $(llvm-config-22 --cxxflags --ldflags --libs)`
	outputOf("", "sh", "-c", build, d.theirs, "internal/bench/testdata/get_instruction.cpp")

	speeds := []string{"tblgo, ns", "LLVM, ns", "Ratio", "x/arch, ns", "Ratio"}
	header(append([]string{"Decoder", "Rows", "`gen`, ms", "Share of `--null-backend`", "Compile, s"}, speeds...)...)
	var textRows string
	for _, target := range machinecode.Targets {
		name, costs := target.Triple+", "+target.CPU, d.build(target)
		code := filepath.Join(b.temp, "code.bin")
		must(0, os.WriteFile(code, b.acceptedCode(target), 0o666))
		fmt.Printf("| %s | %s | %s |\n", name, costs, d.speeds("decode", target, code))
		if target.HasFinishedText() {
			textRows += fmt.Sprintf("| %s | %s |\n", name, d.speeds("print", target, code))
		}
	}
	fmt.Println()
	header(append([]string{"Decoding and printing"}, speeds...)...)
	fmt.Print(textRows)
}

// build generates and compiles the target's decoder, and returns the cells of what that takes.
func (d decoderBench) build(target machinecode.Target) string {
	root := filepath.Join(d.llvm, "lib", "Target", target.Dir, target.Root)
	output, table := filepath.Join(d.module, "insts_gen.go"), d.generate("insts.td", stanza{1, target.Declaration()})
	costs := measure(
		command(d.input(root, table), d.tblgo, "gen", "--package", "main", "-o", output),
		command(d.input(root, root), tblgen, "--null-backend"))
	source := must(os.ReadFile(output))
	// The first build fills the cache with all else. The comment keeps the second from finding its own result there.
	outputOf(d.module, "go", "build", "-o", "decode")
	must(0, os.WriteFile(output, fmt.Appendf(source, "// %v\n", time.Now()), 0o666))
	start := time.Now()
	outputOf(d.module, "go", "build", "-o", "decode")
	compiling := time.Since(start)
	return fmt.Sprintf("%s | %s | %.2f | %.1f", outputOf(d.module, "./decode"),
		milliseconds(costs[0].wall), ratio(costs[0].wall, costs[1].wall), compiling.Seconds())
}

// speeds returns the cells for one job on a file of code: ours, and then each peer's with its ratio.
func (d decoderBench) speeds(job string, target machinecode.Target, code string) string {
	ours := filepath.Join(d.module, "decode")
	commands := [][]string{{ours, job, code}, {d.theirs, job, code, target.Triple, target.CPU, target.Features}}
	if !slices.Contains(withoutPeer, target.GOARCH) {
		commands = append(commands, []string{ours, job, code, target.GOARCH})
	}
	ns := medianFigures(commands)
	cells := []string{fmt.Sprintf("%.1f", ns[0]), "|", "|"}
	for i, peer := range ns[1:] {
		cells[i+1] = fmt.Sprintf("%.0f | %.1fx", peer, peer/ns[0])
	}
	return strings.Join(cells, " | ")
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
