package isa

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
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
	llvm, o := llvmTree(t), buildOracle(t)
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

func buildOracle(t *testing.T) machinecode.Oracle {
	o, err := machinecode.BuildOracle(t.TempDir())
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return o
}

// TestLLVMTreeStoredTables reads tables as the released manual advised them, from before there were built-in files.
func TestLLVMTreeStoredTables(t *testing.T) {
	llvm, o := llvmTree(t), buildOracle(t)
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
	records, err := tgparse.Load(t.Context(), path, tgparse.Options{IncludeDirs: backend.IncludeDirs(llvm), Overlay: overlay})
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
