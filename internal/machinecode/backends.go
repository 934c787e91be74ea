package machinecode

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A Subtarget is a triple, a CPU and features, as llvm-mc takes them.
type Subtarget struct{ Triple, CPU, Features string }

func (s Subtarget) String() string {
	return strings.Join(strings.Fields(s.Triple+" "+s.CPU+" "+s.Features), " ")
}

// MCArgs returns the arguments that make llvm-mc work for the subtarget, and then the given ones.
func (s Subtarget) MCArgs(more ...string) []string {
	return append([]string{"--triple=" + s.Triple, "--mcpu=" + s.CPU, "--mattr=" + s.Features}, more...)
}

// Table returns the def of an InstructionTable for the subtarget.
func (s Subtarget) Table(name string) string {
	const format = "def %s : InstructionTable<\"Instruction\"> { let Triple = %q; let CPU = %q; let Features = %q; }\n"
	return fmt.Sprintf(format, name, s.Triple, s.CPU, s.Features)
}

// A Backend is one of LLVM's targets.
type Backend struct {
	Dir  string // in llvm/lib/Target, and in llvm/test/MC
	Root string // the file in that directory that includes all others
	// Subtargets is those that code is compiled for.
	Subtargets []Subtarget
}

// HasFinishedText reports whether the built-in rules for the back end's assembly text are finished.
func (b Backend) HasFinishedText() bool {
	return slices.Contains([]string{"LoongArch", "Mips", "PowerPC", "RISCV", "SystemZ"}, b.Dir)
}

// Includes returns the lines that a file with tables of the back end begins with.
func (b Backend) Includes() string {
	return fmt.Sprintf("include %q\ninclude \"tblgo/Instructions.td\"\n", b.Root)
}

// IncludeDirs returns those that such a file needs, given the llvm directory of a source tree.
func (b Backend) IncludeDirs(llvm string) []string {
	targets := filepath.Join(llvm, "lib", "Target")
	return []string{filepath.Join(llvm, "include"), filepath.Join(targets, b.Dir), targets}
}

// Backends lists those that are within reach, and that Debian's LLVM can disassemble.
var Backends = []Backend{
	{"AArch64", "AArch64.td", []Subtarget{
		{"aarch64", "neoverse-v2", ""}, {"aarch64_be", "cortex-a53", ""}, {"arm64-apple-macos", "apple-m4", ""},
	}},
	{"AMDGPU", "AMDGPU.td", gpus(
		"gfx1250", "gfx803", "gfx900", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1010", "gfx1030",
		"gfx1100", "gfx1151", "gfx1200",
	)},
	{"ARM", "ARM.td", []Subtarget{
		{"thumbv8a-none-eabihf", "cortex-a57", ""}, {"armv8a-none-eabihf", "cortex-a76", ""},
		{"armv7a-none-eabihf", "cortex-a9", ""}, {"armv5te-none-eabi", "", ""},
		{"thumbv6m-none-eabi", "", ""}, {"thumbv7em-none-eabihf", "cortex-m4", ""},
		{"thumbv8.1m.main-none-eabihf", "cortex-m85", ""},
		{"armebv7a-none-eabihf", "cortex-a15", "+big-endian-instructions"},
		{"thumbebv7a-none-eabihf", "cortex-a15", "+big-endian-instructions"},
	}},
	{"AVR", "AVR.td", []Subtarget{{"avr", "atmega2560", ""}, {"avr", "atxmega128a1u", ""}, {"avr", "attiny10", ""}}},
	{"BPF", "BPF.td", []Subtarget{{"bpfeb", "v4", ""}, {"bpfel", "v4", ""}, {"bpfel", "v2", ""}}},
	{"Hexagon", "Hexagon.td", []Subtarget{
		{"hexagon", "hexagonv68", ""}, {"hexagon", "hexagonv73", "+hvx,+hvx-length128b"},
	}},
	{"Lanai", "Lanai.td", []Subtarget{{"lanai", "", ""}}},
	{"LoongArch", "LoongArch.td", []Subtarget{{"loongarch64", "la664", ""}, {"loongarch32", "", ""}}},
	{"Mips", "Mips.td", []Subtarget{
		{"mips64el", "mips64r6", "+msa"}, {"mips", "mips32r2", "+dspr2"}, {"mipsel", "mips32r6", ""},
		{"mips64", "octeon", ""}, {"mips", "mips2", ""}, {"mipsel", "mips32r2", "+micromips"},
		{"mips", "mips32r6", "+micromips"},
	}},
	{"MSP430", "MSP430.td", []Subtarget{{"msp430", "", ""}}},
	{"PowerPC", "PPC.td", []Subtarget{
		{"powerpc64le", "pwr10", ""}, {"powerpc64", "pwr10", ""}, {"powerpc64", "pwr7", ""}, {"powerpc", "e500", "+spe"},
	}},
	{"RISCV", "RISCV.td", []Subtarget{
		{"riscv64", "sifive-p670", ""}, {"riscv32", "sifive-e76", ""}, {"riscv32", "rp2350-hazard3", ""},
		{"riscv64", "", "+m,+a,+zdinx,+c,+xtheadba,+xtheadmemidx"}, {"riscv32be", "", "+m,+a,+d,+c"},
	}},
	{"Sparc", "Sparc.td", []Subtarget{{"sparcv9", "niagara4", ""}, {"sparc", "leon3", ""}, {"sparcel", "", ""}}},
	{"SystemZ", "SystemZ.td", []Subtarget{{"s390x", "z16", ""}, {"s390x", "z10", ""}}},
	{"VE", "VE.td", []Subtarget{{"ve", "", ""}}},
	{"Xtensa", "Xtensa.td", []Subtarget{{"xtensa", "", "+density,+mul32,+fp,+windowed,+loop,+mac16,+bool"}}},
}

func gpus(names ...string) []Subtarget {
	subtargets := make([]Subtarget, len(names))
	for i, name := range names {
		subtargets[i] = Subtarget{Triple: "amdgcn-amd-amdhsa", CPU: name}
	}
	return subtargets
}
