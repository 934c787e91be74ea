package machinecode

import (
	"bytes"
	_ "embed" // for the source of the oracle
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

//go:embed testdata/disassemble.cpp
var oracleSource []byte

// An Oracle is the path of a program that runs the disassembler of llvm-mc. Unlike
// llvm-mc, it says how long each instruction is, so it can be given bytes of any kind.
type Oracle string

// OracleFor builds one for a test, which it skips if a tool is not installed.
func OracleFor(t testing.TB) Oracle {
	t.Helper()
	for _, tool := range []string{"llvm-config-22", "llvm-mc-22", "clang-22", "c++"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	path := filepath.Join(t.TempDir(), "disassemble")
	if err := os.WriteFile(path+".cpp", oracleSource, 0o666); err != nil {
		t.Fatal(err)
	}
	const build = `c++ -o "$0" "$0.cpp" $(llvm-config-22 --cxxflags --ldflags --libs)`
	if _, err := pipe(nil, "sh", "-c", build, path); err != nil {
		t.Fatal(err)
	}
	return Oracle(path)
}

// A Disassembly is what LLVM makes of some bytes.
type Disassembly struct {
	Code      []byte // from the instruction to the end of its line
	Size      int
	Def, Text string
	Encoded   []byte // by LLVM, from its operands; empty if it cannot
}

// WholeLine is a count of instructions that no line of code reaches.
const WholeLine = 1000

// Read returns the instructions that LLVM finds in each line, up to a count for
// each. It reports false if LLVM has no disassembler for the subtarget.
func (o Oracle) Read(s Subtarget, lines [][]byte, count int) (all []Disassembly, ok bool) {
	const batchSize = 1 << 14
	// If a crash ends the program, the last line of its output is unfinished. A new run begins after that line.
	for len(lines) > 0 {
		batch := lines[:min(len(lines), batchSize)]
		var input bytes.Buffer
		for _, line := range batch {
			fmt.Fprintf(&input, "%d %x\n", count, line)
		}
		out, _ := pipe(input.Bytes(), string(o), s.Triple, s.CPU, s.Features)
		output, isReady := strings.CutPrefix(string(out), "ready\n")
		if !isReady {
			return nil, false
		}
		answers := strings.Split(output, "\n")
		done := min(len(answers), len(batch))
		for i, line := range batch[:done] {
			all = appendAnswer(all, line, answers[i])
		}
		lines = lines[done:]
	}
	return all, true
}

func appendAnswer(all []Disassembly, code []byte, answer string) []Disassembly {
	for fields := range slices.Chunk(strings.Split(answer, "\t"), 4) {
		if len(fields) < 4 {
			break
		}
		d := Disassembly{Code: code, Def: fields[1], Text: strings.TrimSpace(fields[3])}
		d.Size, _ = strconv.Atoi(fields[0])
		d.Encoded, _ = hex.DecodeString(fields[2])
		all, code = append(all, d), code[d.Size:]
	}
	return all
}
