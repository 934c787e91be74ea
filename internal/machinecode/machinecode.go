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

// A Target is one CPU of one of LLVM's back ends.
type Target struct {
	Name      string
	Dir, Root string // in llvm/lib/Target
	// Triple, CPU and Features are as llvm-mc takes them.
	Triple, CPU, Features string
	// GOARCH builds gofmt as the real code. Without it, the code is librocrand's.
	GOARCH string
	// Options is more of the table's body, and Defs more of its file.
	Options, Defs string
}

const (
	literals = `def : TableTrailingWords<Insts, 255> { let OperandType = "OPERAND_REG_IMM"; let Unless = ["imm"]; }`
	dpp8     = `def : TableOperand<Insts, "fi"> { let OperandType = "Dpp8FI"; let Values = [233, 234]; }`
)

// Targets lists those that decoders are held against.
var Targets = []Target{
	{Name: "AArch64", Dir: "AArch64", Root: "AArch64.td", Triple: "aarch64", CPU: "cortex-a76", GOARCH: "arm64"},
	{Name: "RISCV", Dir: "RISCV", Root: "RISCV.td", Triple: "riscv64", CPU: "sifive-u74", GOARCH: "riscv64"},
	{Name: "LoongArch", Dir: "LoongArch", Root: "LoongArch.td", Triple: "loongarch64", CPU: "la464", GOARCH: "loong64"},
	{Name: "PowerPC", Dir: "PowerPC", Root: "PPC.td", Triple: "powerpc64le", CPU: "pwr10", GOARCH: "ppc64le"},
	{Name: "PowerPCBig", Dir: "PowerPC", Root: "PPC.td", Triple: "powerpc64", CPU: "pwr9", GOARCH: "ppc64", Options: `let Namespaces = [""]; let ByteOrder = "big";`},
	{Name: "SystemZ", Dir: "SystemZ", Root: "SystemZ.td", Triple: "s390x", CPU: "z15", GOARCH: "s390x", Options: `let ByteOrder = "big";`},
	{Name: "gfx90a", Dir: "AMDGPU", Root: "AMDGPU.td", Triple: "amdgcn-amd-amdhsa", CPU: "gfx90a", Options: `let Namespaces = ["GFX90A", "GFX9_DL", "GFX9", "GFX8"];`, Defs: literals},
	{Name: "gfx1030", Dir: "AMDGPU", Root: "AMDGPU.td", Triple: "amdgcn-amd-amdhsa", CPU: "gfx1030", Features: "+wavefrontsize32", Options: `let Namespaces = ["GFX10_B", "GFX10", "AMDGPU"];`, Defs: literals + dpp8},
}

// Declaration returns a file that declares the target's table.
func (t Target) Declaration() string {
	return fmt.Sprintf("include %q\ninclude \"tblgo/Instructions.td\"\ndef Insts : InstructionTable<\"Instruction\"> { let CPU = %q; let Features = %q; %s }\n%s\n",
		t.Root, t.CPU, t.Features, t.Options, t.Defs)
}

// IncludeDirs returns those that the declaration needs, given the llvm directory of a source tree.
func (t Target) IncludeDirs(llvm string) []string {
	return []string{filepath.Join(llvm, "include"), filepath.Join(llvm, "lib", "Target", t.Dir), filepath.Join(llvm, "lib", "Target")}
}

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
func (t Target) Read(c Code, instructions []Instruction) ([]Reading, error) {
	var input, complaints bytes.Buffer
	for _, in := range instructions {
		fmt.Fprintf(&input, "[% #x]\n", c.Text[in.Start:in.End])
	}
	mc := exec.Command("llvm-mc-22", "--disassemble", "--show-inst", "--triple="+t.Triple, "--mcpu="+t.CPU, "--mattr="+t.Features)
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
