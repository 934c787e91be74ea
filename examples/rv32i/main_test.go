package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func Example() {
	// The bytes are those of llvm-mc.
	code, _ := assemble("again:\nADDI x10, x11, -0x4 # a comment\nsw x1,8(x2)\nbne x10, x0, again")
	fmt.Print(string(disassemble(code)))

	inst, _ := NewADDI(X10, X11, 4)
	fmt.Println(inst.Asm(), inst.Rd() == X10)
	_, err := assemble("\naddi x10, x11, 4096")
	fmt.Println(err)
	// Output:
	//    0: 13 85 c5 ff  addi x10, x11, -4
	//    4: 23 24 11 00  sw x1, 8(x2)
	//    8: e3 1c 05 fe  bne x10, x0, -8
	// addi x10, x11, 4 true
	// 2: column 16: the operand imm of ADDI cannot hold 4096, want -2048 to 2047
}

func TestPrimes(t *testing.T) {
	var out strings.Builder
	if err := listAndRun(&out, "primes.asm"); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), "x10 is 6542 ") {
		t.Errorf("there are 6542 primes below 65536, but got:\n%s", &out)
	}
}

// Each word is followed by calls of the environment, wherever it may jump to.
func TestAgreesWithDecoderByHand(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	opcodes := []uint32{0x37, 0x17, 0x6f, 0x67, 0x63, 0x03, 0x23, 0x13, 0x33, 0x73}
	ecalls := []byte(strings.Repeat("\x73\x00\x00\x00", memorySize/instSize))
	ours, theirs := newMachine(ecalls), newMachine(ecalls)
	seen := map[Op]bool{}
	for range 20_000 {
		word := random.Uint32()&^0x7f | opcodes[random.IntN(len(opcodes))]
		word &= []uint32{0xffffffff, 0x41ffffff, 0x0010007f}[random.IntN(3)]
		for i := 1; i < len(ours.x); i++ {
			ours.x[i] = random.Uint32() >> random.IntN(33)
		}
		theirs.x = ours.x
		binary.LittleEndian.PutUint32(ours.at(0), word)
		binary.LittleEndian.PutUint32(theirs.at(0), word)
		inst, _ := Decode(ours.at(0))
		address := ours.x[inst.Rs1()] + uint32(inst.Imm())
		if inst.Imm() == 0 || inst.Op == OpJALR && address%memorySize < instSize {
			if op := word & 0x7f; op == 0x63 || op == 0x67 || op == 0x6f {
				continue // it may jump to itself
			}
		}
		seen[inst.Op] = true
		got := fmt.Sprintf("%v %x %x", ours.run(), &ours.x, ours.at(address))
		want := fmt.Sprintf("%v %x %x", theirs.runByHand(), &theirs.x, theirs.at(address))
		if got != want {
			t.Fatalf("%#x, which is %s, gives\n%s, want\n%s", word, inst.Asm(), got, want)
		}
		for _, m := range []*machine{ours, theirs} {
			start := address % memorySize &^ 3
			copy(m.memory[start:], ecalls[:8])
		}
	}
	for op := range Ops() {
		if !seen[op] {
			t.Errorf("%v was not tried", op)
		}
	}
}

func FuzzParseAsm(f *testing.F) {
	for _, line := range []string{"addi x10, x11, -4", "LW X1,0x7ff(x2)", "jal x0, 3", "ecall", "lui x1, <uimm=1>", "é"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		inst, err := ParseAsm(line)
		if err != nil {
			var failure *AsmError
			if !errors.As(err, &failure) || failure.Column < 1 || failure.Column > utf8.RuneCountInString(line)+1 {
				t.Fatalf("%q gives %#v", line, err)
			}
			return
		}
		decoded, _ := Decode(inst.Append(nil))
		again, err := ParseAsm(inst.Asm())
		if decoded != inst || again != inst {
			t.Fatalf("%q is %v, which decodes as %v and parses back as %v, %v", line, inst, decoded, again, err)
		}
	})
}

// BenchmarkRun runs the program with each decoder in turn, and reports the least time for an instruction.
func BenchmarkRun(b *testing.B) {
	source, err := os.ReadFile("primes.asm")
	if err != nil {
		b.Fatal(err)
	}
	code, err := assemble(string(source))
	if err != nil {
		b.Fatal(err)
	}
	m := newMachine(code)
	timeOf := func(run func() error) float64 {
		m.steps = 0
		start := time.Now()
		if err := run(); err != nil {
			b.Fatal(err)
		}
		return float64(time.Since(start).Nanoseconds()) / float64(m.steps)
	}
	generated, byHand := timeOf(m.run), timeOf(m.runByHand)
	for b.Loop() {
		generated, byHand = min(generated, timeOf(m.run)), min(byHand, timeOf(m.runByHand))
	}
	b.ReportMetric(generated, "generated-ns")
	b.ReportMetric(byHand, "by-hand-ns")
}
