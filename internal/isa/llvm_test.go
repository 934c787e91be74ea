package isa

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/machinecode"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// TestLLVMTreeTargets holds the decoder of each subtarget against LLVM's, on three kinds of code:
// LLVM's own tests, what clang compiles, and each instruction with random operands. It follows the
// decoder's candidates itself, and leaves it to the tests of gen that generated code does the same.
func TestLLVMTreeTargets(t *testing.T) {
	llvm, o := llvmTree(t), machinecode.OracleFor(t)
	for _, backend := range machinecode.Backends {
		t.Run(backend.Dir, func(t *testing.T) {
			tested, err := backend.TestedCode(llvm)
			if err != nil {
				t.Fatal(err)
			}
			subtargets := slices.SortedFunc(maps.Keys(tested), func(a, b machinecode.Subtarget) int {
				return cmp.Compare(a.String(), b.String())
			})
			tables := loadTables(t, llvm, backend, slices.Concat(subtargets, backend.Subtargets))
			t.Run("tests", func(t *testing.T) { compareTests(t, o, tables, subtargets, tested) })
			t.Run("compiled", func(t *testing.T) { compareCompiled(t, o, tables, backend) })
			t.Run("random", func(t *testing.T) { compareRandom(t, o, tables, backend) })
		})
	}
}

// llvmTree returns the directory llvm of the checkout in LLVM_SRC.
func llvmTree(t *testing.T) string {
	llvm := filepath.Join(os.Getenv("LLVM_SRC"), "llvm")
	if _, err := os.Stat(filepath.Join(llvm, "test", "MC")); err != nil {
		t.Skip("needs llvm/test/MC in LLVM_SRC")
	}
	return llvm
}

// TestLLVMTreeStoredTables reads tables as the released manual advised them, from before there were built-in files.
func TestLLVMTreeStoredTables(t *testing.T) {
	llvm, o := llvmTree(t), machinecode.OracleFor(t)
	const literals = `def : TableTrailingWords<T, 255> { let OperandType = "OPERAND_REG_IMM"; let Unless = ["imm"]; }`
	const gfx10 = `def : TableOperand<T, "fi"> { let OperandType = "Dpp8FI"; let Values = [233, 234]; }
		foreach n = 1...3 in def : TableTrailingWords<T, n> {
			let Operands = ["nsa"]; let Words = !foreach(i, !range(n), "addr" # i);
		}`
	for _, c := range []struct{ dir, triple, cpu, body, rules string }{
		{"AMDGPU", "amdgcn", "gfx90a", `let Namespaces = ["GFX90A", "GFX9_DL", "GFX9", "GFX8"];`, literals},
		{"AMDGPU", "amdgcn", "gfx1030",
			`let Features = "+wavefrontsize32"; let Namespaces = ["GFX10_B", "GFX10", "AMDGPU"];`, literals + gfx10},
		{"ARM", "thumbv7em", "cortex-m4", `let WordSize = 2; let Namespaces = ["Thumb", "ThumbSBit", "Thumb2", "VFP"];`, ""},
		{"PowerPC", "powerpc64", "pwr9", `let Namespaces = [""]; let ByteOrder = "big";`, ""},
		{"PowerPC", "powerpc64le", "pwr10", "", ""},
		{"RISCV", "riscv64", "sifive-u74", "", ""},
		{"SystemZ", "s390x", "z15", `let ByteOrder = "big";`, ""},
	} {
		t.Run(c.cpu, func(t *testing.T) {
			s := machinecode.Subtarget{Triple: c.triple, CPU: c.cpu}
			text := fmt.Sprintf(`def T : InstructionTable<"Instruction"> { let CPU = %q; %s } %s`, c.cpu, c.body, c.rules)
			stored := tables{loadText(t, llvm, machinecode.BackendIn(c.dir), text), map[machinecode.Subtarget]string{s: "T"}}
			d := stored.mustDecoder(t, s)
			var all tally
			all.add(d, d.readRandomCode(o))
			all.check(t, 0.9)
		})
	}
}

// TestLLVMTreeHardWords has words that only the built-in rules tell apart.
func TestLLVMTreeHardWords(t *testing.T) {
	llvm := llvmTree(t)
	for _, c := range []struct{ dir, triple, cpu, features, code, def string }{ // each def is llvm-mc 22's
		{"Sparc", "sparcv9", "v9", "", "82008003", "ADDrr"},
		{"ARM", "thumbv8a", "cortex-a57", "", "7047", "tBX"},
		{"ARM", "thumbv8a", "cortex-a57", "", "21ef0208", "VADDv2i32"},
		{"ARM", "armv8a", "cortex-a57", "", "020821f2", "VADDv2i32"},
		{"RISCV", "riscv64", "generic", "+c", "0125", "C_ADDIW"},
		{"BPF", "bpfel", "v4", "", "b701000001000000", "MOV_ri"},
		{"BPF", "bpfel", "v4", "", "18010000010000000000000002000000", "LD_imm64"},
		{"MSP430", "msp430", "msp430", "", "1753", "ADD16rc"},
		{"AVR", "avr", "atmega2560", "", "ea81", "LDDRdPtrQ"},
		{"Mips", "mips64el", "mips64r6", "", "01008220", "BOVC"},
		{"Hexagon", "hexagon", "hexagonv68", "", "0229b020", ""}, // two short instructions
		{"AMDGPU", "amdgcn", "gfx90a", "", "fa0c0408045101ff", "V_FMAC_F64_dpp_gfx90a"},
		{"AMDGPU", "amdgcn", "gfx1030", "", "050020cc01ff0d1c80430000", "V_FMA_MIX_F32_gfx10"},
		{"AArch64", "aarch64", "", "", "627c0188", "STXRW"},
	} {
		s := machinecode.Subtarget{Triple: c.triple, CPU: c.cpu, Features: c.features}
		d := loadTables(t, llvm, machinecode.BackendIn(c.dir), []machinecode.Subtarget{s}).mustDecoder(t, s)
		code, _ := hex.DecodeString(c.code)
		in, size := d.decode(append(code, make([]byte, 8)...))
		switch {
		case in == nil && c.def == "":
		case in == nil:
			t.Errorf("%v: %s is refused, want %s", s, c.code, c.def)
		case in.Name != c.def || size != len(code) || !bytes.Equal(d.rebuild(in, code), code):
			t.Errorf("%v: %s is %s of %d bytes, built as %x; want %q", s, c.code, in.Name, size, d.rebuild(in, code), c.def)
		}
	}
}

// TestLLVMTreeExperimentalTargets is for those that Debian's LLVM lacks. It holds
// their decoders against the mnemonics and bytes that LLVM's own tests expect.
func TestLLVMTreeExperimentalTargets(t *testing.T) {
	llvm := llvmTree(t)
	// Each pattern finds the text of an instruction, and then its bytes.
	const disassembled = `CHECK: *([a-z].*)\n((?:0x\w+ *)+)\n`
	const expected = `CHECK-ASM[\w-]*: *([a-z].*)\n.*encoding: \[((?:0x\w\w,?)+)\]`
	for _, c := range []struct {
		dir, files, pattern string
		subtarget           machinecode.Subtarget
	}{
		{"ARC", "Disassembler/ARC/*.txt", disassembled, machinecode.Subtarget{Triple: "arc", Features: "+norm"}},
		{"CSKY", "CSKY/*[^3].s", expected, machinecode.Subtarget{Triple: "csky", CPU: "ck810f", Features: "+btst16"}},
		{"CSKY", "CSKY/fpuv3.s", expected, machinecode.Subtarget{Triple: "csky", CPU: "ck860f"}},
	} {
		t.Run(c.dir, func(t *testing.T) {
			backend := machinecode.Backend{Dir: c.dir, Root: c.dir + ".td"}
			d := loadTables(t, llvm, backend, []machinecode.Subtarget{c.subtarget}).mustDecoder(t, c.subtarget)
			paths, _ := filepath.Glob(filepath.Join(llvm, "test", "MC", c.files))
			var readings []reading
			for _, path := range paths {
				text, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				for _, m := range regexp.MustCompile(c.pattern).FindAllStringSubmatch(string(text), -1) {
					code := machinecode.ParseBytes(m[2])
					readings = append(readings, reading{Code: code, Size: len(code), Text: m[1], Encoded: code})
				}
			}
			var all tally
			all.add(d, readings)
			all.check(t, 0.95)
		})
	}
}

type reading = machinecode.Disassembly

func compareTests(t *testing.T, o machinecode.Oracle, tables *tables, subtargets []machinecode.Subtarget,
	code map[machinecode.Subtarget][][]byte) {
	var all tally
	for _, s := range subtargets {
		// Some tests are of options that are wrong, and llvm-mc only warns of those.
		d, err := tables.decoder(s)
		if err != nil {
			t.Logf("%v is left out: %s", s, err[0].Message)
			continue
		}
		readings, _ := o.Read(s, code[s], machinecode.WholeLine)
		all.add(d, readings)
	}
	all.check(t, 0.95)
}

func compareCompiled(t *testing.T, o machinecode.Oracle, tables *tables, backend machinecode.Backend) {
	var all tally
	for _, s := range backend.Subtargets {
		code, err := s.CompiledCode()
		if err != nil {
			t.Logf("%.150s", err) // clang is not complete for every target
			continue
		}
		readings, _ := o.Read(s, code, machinecode.WholeLine)
		all.add(tables.mustDecoder(t, s), readings)
	}
	if backend.Dir == "Hexagon" { // the words that hold two instructions are refused
		all.check(t, 0.9)
	} else {
		all.check(t, 0.99)
	}
}

func compareRandom(t *testing.T, o machinecode.Oracle, tables *tables, backend machinecode.Backend) {
	var all tally
	for _, s := range backend.Subtargets {
		d := tables.mustDecoder(t, s)
		all.add(d, d.readRandomCode(o))
	}
	all.check(t, 0.5)
}

// tables is a back end's records, with a table for each of some subtargets.
type tables struct {
	records *tgparse.Records
	names   map[machinecode.Subtarget]string
}

func loadTables(t *testing.T, llvm string, backend machinecode.Backend, subtargets []machinecode.Subtarget) *tables {
	text, names := "", map[machinecode.Subtarget]string{}
	for i, s := range subtargets {
		names[s] = fmt.Sprint("Table", i)
		text += s.Table(names[s])
	}
	return &tables{loadText(t, llvm, backend, text), names}
}

// loadText loads a file that includes a back end, and then has some text.
func loadText(t *testing.T, llvm string, backend machinecode.Backend, text string) *tgparse.Records {
	path := filepath.Join(t.TempDir(), "tables.td")
	overlay := map[string]string{path: backend.Includes() + text}
	options := tgparse.Options{IncludeDirs: backend.IncludeDirs(llvm), Overlay: overlay}
	records, err := tgparse.Load(t.Context(), path, options)
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func (ts *tables) decoder(s machinecode.Subtarget) (*decoder, diag.List) {
	in := td.Reader{Report: report.New(nil), Records: ts.records}
	set := Read(in, ts.records.Def(ts.names[s]), ts.records.Class("Instruction"))
	if found := in.List(); len(found) > 0 {
		return nil, found
	}
	return &decoder{set, bitmatch.NewIndex(patternsOf(set.Decoder.Order)), ts.records, s}, nil
}

func (ts *tables) mustDecoder(t *testing.T, s machinecode.Subtarget) *decoder {
	d, err := ts.decoder(s)
	if err != nil {
		t.Fatalf("%v: %.1000s", s, err.Error())
	}
	return d
}
