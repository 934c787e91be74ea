package gen_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tblgo/tblgo/gen"
)

// A textSet is a random instruction set that knows the text of each of its words.
type textSet struct {
	*rand.Rand
	source string
	rows   []textRow
}

// A textRow is one byte of opcode and then its fields, the lowest first.
type textRow struct {
	mnemonic string
	fields   []textField
	size     int
}

type textField struct {
	before, after string
	width         int
	// textOf gives the text for the bits of the field.
	textOf func(bits uint64) string
}

const textPrelude = `include "tblgo/Instructions.td"
class Reg<int number> { string Name = "r" # number; bits<64> Number = number; }
foreach i = 0...11 in def R#i : Reg<i>;
def RegInfo : TableOf<"Reg"> { let ValueField = "Number"; }
class I;
def Insts : InstructionTable<"I">;
`

func newTextSet(seed uint64) *textSet {
	s := &textSet{Rand: rand.New(rand.NewPCG(seed, 2)), source: textPrelude}
	longest := oneOf(s.Rand, 2, 4, 8, 16)
	for opcode := range 1 + s.IntN(40) {
		row := textRow{mnemonic: oneOf(s.Rand, "a", "add", "Add.w", "b_") + strconv.Itoa(opcode), size: longest}
		if seed%2 == 0 {
			row.size = 1 + s.IntN(longest)
		}
		declarations, asm, bits := "", row.mnemonic, []string{fmt.Sprintf("0b%08b", opcode)}
		for room := 8 * (row.size - 1); room > 0; {
			name := fmt.Sprint(oneOf(s.Rand, "x", "y"), len(row.fields))
			field := s.field(fmt.Sprint("I", opcode), name, 1+s.IntN(min(room, oneOf(s.Rand, 4, 12, 58))))
			if len(row.fields) == 0 {
				field.before = " " + strings.TrimLeft(field.before, ", ")
			}
			declarations += fmt.Sprintf("bits<%d> %s; ", field.width, name)
			asm += field.before + "${" + name + "}" + field.after
			row.fields, bits, room = append(row.fields, field), append([]string{name}, bits...), room-field.width
		}
		s.rows = append(s.rows, row)
		s.source += fmt.Sprintf("def I%d : I { %sbits<%d> Inst = { %s }; string AsmString = %q; }\n",
			opcode, declarations, 8*row.size, strings.Join(bits, ", "), asm)
	}
	return s
}

// field returns a random one, and adds its TableOperand to the source.
func (s *textSet) field(instruction, name string, width int) textField {
	around := oneOf(s.Rand, [2]string{", "}, [2]string{" "}, [2]string{", #"}, [2]string{"(", ")"}, [2]string{", [", "]!"},
		[2]string{" + "}, [2]string{"-"}, [2]string{", v", ".s"}, [2]string{" lsl "})
	f := textField{before: around[0], after: around[1], width: width}
	signed := func(bits uint64) int64 { return int64(bits<<(64-width)) >> (64 - width) }
	scale, options := oneOf(s.Rand, int64(1), 1, 2, 3, 12), ""
	switch s.IntN(6) {
	case 0:
		options = fmt.Sprintf("let Scale = %d;", scale)
		f.textOf = func(bits uint64) string { return fmt.Sprint(int64(bits) * scale) }
	case 1:
		options = fmt.Sprintf("let Signed = true; let Scale = %d;", scale)
		f.textOf = func(bits uint64) string { return fmt.Sprint(signed(bits) * scale) }
	case 2:
		options = fmt.Sprintf(`let Print = "%%+d"; let PrintSigned = true; let PrintScale = %d; let PrintOffset = -7;`, scale)
		f.textOf = func(bits uint64) string { return fmt.Sprintf("%+d", signed(bits)*scale-7) }
	case 3:
		options = `let Print = "%#x"; let Names = ["none", ?, "1st", "none.w"];`
		f.textOf = func(bits uint64) string {
			if name := map[uint64]string{0: "none", 2: "1st", 3: "none.w"}[bits]; name != "" {
				return name
			}
			return fmt.Sprintf("%#x", bits)
		}
	default:
		options = `let TypeOf = "RegInfo";`
		f.textOf = func(bits uint64) string {
			if bits < 12 {
				return fmt.Sprint("r", bits)
			}
			return fmt.Sprintf("<%s=%d>", name, bits)
		}
	}
	s.source += fmt.Sprintf("def : TableOperand<Insts, %q> { let Class = %q; %s }\n", name, instruction, options)
	return f
}

// sample returns the bytes of a random instruction, and its text.
func (s *textSet) sample() (code []byte, text string) {
	opcode := s.IntN(len(s.rows))
	row := s.rows[opcode]
	code, text = make([]byte, row.size), row.mnemonic
	code[0] = byte(opcode)
	at := 8
	for _, f := range row.fields {
		all := uint64(1)<<f.width - 1
		bits := oneOf(s.Rand, 0, all, all>>1+1, s.Uint64(), s.Uint64N(16)) & all
		text += f.before + f.textOf(bits) + f.after
		for i := range f.width {
			code[at/8] |= byte(bits>>i&1) << (at % 8)
			at++
		}
	}
	return code, text
}

// printAndParse prints the text of each of some words. It complains if the text does not parse back, in another
// case and spacing too, if a damaged line gives what does not, and if a method disagrees with Operands.
const printAndParse = `
for n, word := range strings.Fields(%q) {
	code, _ := hex.DecodeString(word)
	inst, _ := Decode(code)
	line := inst.Asm()
	fmt.Println(line)
	retyped := "\t" + strings.NewReplacer(", ", " ,", " ", " \t", "(", " ( ").Replace(strings.ToUpper(line))
	for _, line := range []string{line, retyped} {
		if back, err := ParseAsm(line); back != inst {
			fmt.Printf("%%q parses as %%v, %%v\n", line, back, err)
		}
	}
	at := n * 7919 %% len(line)
	for _, damaged := range []string{line[:at], line[:at] + line[at+1:], line[:at] + "19-x<"[n%%5:][:1] + line[at:]} {
		other, err := ParseAsm(damaged)
		if back, _ := ParseAsm(other.Asm()); back != other || err != nil && err.(*AsmError).Column > len(damaged)+1 {
			fmt.Printf("%%q parses as %%v, %%v\n", damaged, other, err)
		}
	}
	for name, want := range inst.Operands() {
		got := reflect.ValueOf(inst).MethodByName(strings.ToUpper(name)).Call(nil)[0].Convert(reflect.TypeOf(want)).Uint()
		if got != want {
			fmt.Println("the method of", name, "gives", got)
		}
	}
}`

func TestAsmRoundTrips(t *testing.T) {
	t.Parallel()
	all, want := program{}, map[string]string{}
	for seed := range uint64(8) {
		s, name := newTextSet(seed), fmt.Sprint("seed", seed)
		tables, found := check(t, "in.td", inMemory(s.source))
		if len(found) > 0 {
			t.Fatalf("%s: %.2000s", name, found.Error())
		}
		var words string
		for range 400 {
			code, text := s.sample()
			words, want[name] = words+fmt.Sprintf("%x ", code), want[name]+text+"\n"
		}
		all.add(name, fmt.Sprintf(printAndParse, words), printGo(t, tables))
	}
	for name, got := range all.run(t) {
		if diff := cmp.Diff(want[name], got); diff != "" {
			t.Errorf("%s (-want +got):\n%.1500s", name, diff)
		}
	}
}

func TestTextIsLinkedOnlyIfUsed(t *testing.T) {
	t.Parallel()
	tables, _ := check(t, "in.td", inMemory(newTextSet(1).source))
	source, err := tables.Go("main")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "go.mod"), []byte("module m\n\ngo 1.23\n"))
	writeFile(t, filepath.Join(dir, "insts_gen.go"), source)
	for shown, wantsText := range map[string]bool{"inst": false, "inst.Asm()": true} {
		const main = `package main
import ("fmt"; "os")
func main() { inst, _ := Decode([]byte(os.Args[0])); fmt.Println(%s) }`
		writeFile(t, filepath.Join(dir, "main.go"), fmt.Appendf(nil, main, shown))
		command(t, dir, "go", "build", "-o", "m")
		symbols := command(t, dir, "go", "tool", "nm", "m")
		if strings.Contains(symbols, " main.init") {
			t.Error("code fills in some of the arrays")
		}
		for _, array := range []string{"syntaxes", "formLists", "values"} {
			if isLinked := strings.Contains(symbols, "main._Insts_"+array+"\n"); isLinked != wantsText {
				t.Errorf("a program that prints %s has the array %s: %v", shown, array, isLinked)
			}
		}
	}
}

// Programs had methods, builders and printers of their own before tblgo wrote any.
func TestNewNamesGiveWayToThePackage(t *testing.T) {
	t.Parallel()
	const source = `include "tblgo/Instructions.td"
class I;
def INC : I { bits<2> rd; bits<2> rs; bits<8> Inst = { 0b0001, rd, rs }; }
def Insts : InstructionTable<"I">;`
	const own = `package p
type AsmError struct{}
func NewINC() string { return "own builder" }
func NeedsMore() {}
func ParseAsm() {}
func (Inst) Rd() string { return "own method" }
func (inst Inst) AppendAsm() string { return "own " + inst.Asm() }
`
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "own.go"), []byte(own))
	tables, _ := check(t, "in.td", inMemory(source))
	generated, err := tables.GoIn(gen.ReadPackage("p", filepath.Join(dir, "in_gen.go")))
	if err != nil {
		t.Fatal(err)
	}
	all := program{}
	const statements = `inst, _ := Decode([]byte{0x16}); fmt.Println(NewINC(), inst.Rd(), inst.Rs(), inst.AppendAsm())`
	all.add("p", statements, generated, []byte(own))
	if got, want := all.run(t)["p"], "own builder own method 2 own inc 1, 2\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
