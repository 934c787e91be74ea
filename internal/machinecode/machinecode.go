// Package machinecode gets real machine code, and LLVM's reading of it, for the
// tests and the benchmark of generated decoders.
package machinecode

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/targetparser"
)

// A Target is a subtarget for which there is a real program.
type Target struct {
	Name string
	Backend
	Subtarget
	// GOARCH builds gofmt as the real code. Without it, the code is librocrand's.
	GOARCH string
}

// Targets lists those that decoders are timed on.
var Targets = []Target{
	{"AArch64", BackendIn("AArch64"), Subtarget{"aarch64", "cortex-a76", ""}, "arm64"},
	{"RISCV", BackendIn("RISCV"), Subtarget{"riscv64", "sifive-u74", ""}, "riscv64"},
	{"LoongArch", BackendIn("LoongArch"), Subtarget{"loongarch64", "la464", ""}, "loong64"},
	{"PowerPC", BackendIn("PowerPC"), Subtarget{"powerpc64le", "pwr10", ""}, "ppc64le"},
	{"PowerPCBig", BackendIn("PowerPC"), Subtarget{"powerpc64", "pwr9", ""}, "ppc64"},
	{"SystemZ", BackendIn("SystemZ"), Subtarget{"s390x", "z15", ""}, "s390x"},
	{"Mips", BackendIn("Mips"), Subtarget{"mips64el", "mips64r2", ""}, "mips64le"},
	{"gfx90a", BackendIn("AMDGPU"), Subtarget{"amdgcn-amd-amdhsa", "gfx90a", ""}, ""},
	{"gfx1030", BackendIn("AMDGPU"), Subtarget{"amdgcn-amd-amdhsa", "gfx1030", ""}, ""},
}

// BackendIn returns the one of Backends that has the given Dir.
func BackendIn(dir string) Backend {
	return Backends[slices.IndexFunc(Backends, func(b Backend) bool { return b.Dir == dir })]
}

// Declaration returns a file that declares the target's table.
func (t Target) Declaration() string { return t.Includes() + t.Table("Insts") }

// Code is a text section, and the instructions that LLVM finds as it walks that.
type Code struct {
	Text         []byte
	Instructions []Instruction
}

// An Instruction is a part of Code.Text.
type Instruction struct{ Start, End int }

// Code returns the target's real code. It leaves files in the directory scratch.
func (t Target) Code(scratch string) (Code, error) {
	path := filepath.Join(scratch, t.Name+".elf")
	if err := t.writeELF(path); err != nil {
		return Code{}, err
	}
	file, err := elf.Open(path)
	if err != nil {
		return Code{}, err
	}
	defer file.Close()
	section := file.Section(".text")
	text, err := section.Data()
	if err != nil {
		return Code{}, err
	}
	listing, err := exec.Command("llvm-objdump-22", "-dz", "--section=.text", "--mcpu="+t.CPU, "--mattr="+t.Features, path).Output()
	if err != nil {
		return Code{}, fmt.Errorf("llvm-objdump-22: %w", err)
	}
	code, start := Code{Text: text}, -1
	address := regexp.MustCompile(`^ +([0-9a-f]+):|// ([0-9A-F]{12}):`)
	for line := range strings.Lines(string(listing)) {
		m := address.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		at, _ := strconv.ParseUint(m[1]+m[2], 16, 64)
		if start >= 0 {
			code.Instructions = append(code.Instructions, Instruction{start, int(at - section.Addr)})
		}
		if start = int(at - section.Addr); strings.Contains(line, "<unknown>") || strings.Contains(line, "\t.long") {
			start = -1
		}
	}
	return code, nil
}

// Library is where Debian's librocrand1 has its code.
const Library = "/usr/lib/x86_64-linux-gnu/librocrand.so.1"

func (t Target) writeELF(path string) error {
	if t.GOARCH != "" {
		build := exec.Command("go", "build", "-o", path, "cmd/gofmt")
		build.Env = append(os.Environ(), "GOOS=linux", "GOARCH="+t.GOARCH, "CGO_ENABLED=0")
		if out, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building gofmt: %w\n%s", err, out)
		}
		return nil
	}
	rest, err := os.ReadFile(Library)
	if err != nil {
		return err
	}
	gpu, _ := targetparser.Parse(t.CPU)
	mach, _ := gpu.ELFMach()
	const machineAt, flagsAt = 18, 48 // in the header of a 64-bit file
	for found := true; found; {
		_, rest, found = bytes.Cut(rest, []byte(elf.ELFMAG))
		if header := len(elf.ELFMAG); len(rest) > flagsAt && elf.Machine(rest[machineAt-header]) == elf.EM_AMDGPU && int(rest[flagsAt-header]) == mach {
			return os.WriteFile(path, append([]byte(elf.ELFMAG), rest...), 0o666)
		}
	}
	return errors.New("librocrand has no code for " + t.CPU)
}

// Distinct returns the first of each instruction that has other bytes than those before it.
func (c Code) Distinct() []Instruction {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(c.Instructions), func(in Instruction) bool {
		bytes := string(c.Text[in.Start:in.End])
		again := seen[bytes]
		seen[bytes] = true
		return again
	})
}

// A Reading is what llvm-mc --show-inst says of an instruction. Def is empty if it refuses the bytes.
type Reading struct {
	Def string
	// Operands are as in "Reg:X5" and "Imm:-4".
	Operands []string
}

// Read returns llvm-mc's reading of each instruction.
func (s Subtarget) Read(c Code, instructions []Instruction) ([]Reading, error) {
	var input, complaints bytes.Buffer
	for _, in := range instructions {
		fmt.Fprintf(&input, "[% #x]\n", c.Text[in.Start:in.End])
	}
	mc := exec.Command("llvm-mc-22", s.MCArgs("--disassemble", "--show-inst")...)
	mc.Stdin, mc.Stderr = &input, &complaints
	out, err := mc.Output()
	refused := map[int]bool{}
	for _, m := range regexp.MustCompile(`<stdin>:(\d+):\d+: warning: invalid instruction`).FindAllStringSubmatch(complaints.String(), -1) {
		line, _ := strconv.Atoi(m[1])
		refused[line-1] = true
	}
	shown := strings.Split(string(out), "<MCInst #")[1:]
	if len(shown) != len(instructions)-len(refused) {
		return nil, errors.Join(fmt.Errorf("llvm-mc-22 read %d of %d instructions:\n%.500s", len(shown), len(instructions), &complaints), err)
	}
	readings, operand := make([]Reading, len(instructions)), regexp.MustCompile(`<MCOperand ([^>]*)>`)
	for i := range readings {
		if refused[i] {
			continue
		}
		readings[i].Def = strings.TrimSuffix(strings.Fields(shown[0])[1], ">")
		for _, m := range operand.FindAllStringSubmatch(shown[0], -1) {
			readings[i].Operands = append(readings[i].Operands, m[1])
		}
		shown = shown[1:]
	}
	return readings, nil
}
