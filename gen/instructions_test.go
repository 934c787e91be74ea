package gen_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/tgparse"
)

// A randomSet is an instruction set that the test can decode by a plain scan.
type randomSet struct {
	*rand.Rand
	big, reversed bool
	wordSize      int
	rows          []randomRow
}

// A randomRow has, for each bit of Inst, '0', '1', '?', or the letter of an operand. An operand's bits are shuffled.
type randomRow struct {
	name  string
	tier  int
	bits  []byte
	from  []int // which bit of its operand each is
	known int
}

func newRandomSet(seed uint64) *randomSet {
	s := &randomSet{Rand: rand.New(rand.NewPCG(seed, 1))}
	s.big, s.reversed, s.wordSize = s.IntN(2) == 0, s.IntN(3) == 0, oneOf(s.Rand, 0, 0, 1, 2, 4)
	if s.reversed {
		s.wordSize = max(s.wordSize, 1)
	}
	unit := max(s.wordSize, 1)
	longest, decisive := 1+s.IntN(oneOf(s.Rand, 2, 4, 8, 16, 16)+unit-1)/unit, s.Float64()
	for i := range 1 + s.IntN(oneOf(s.Rand, 4, 40, 300)) {
		row := randomRow{name: fmt.Sprintf("I%03d", i), tier: s.IntN(2)}
		row.bits = make([]byte, 8*min(unit*(1+s.IntN(longest)), 16))
		counts := map[byte]int{}
		for bit := 0; bit < len(row.bits); {
			kind := oneOf(s.Rand, byte('a'), 'b', 'c', '?')
			if s.Float64() < decisive || bit == 0 {
				kind = '0'
			}
			for end := min(bit+1+s.IntN(9), len(row.bits)); bit < end; bit++ {
				row.bits[bit] = kind
				if kind == '0' || counts[kind] == 64 {
					row.bits[bit], row.known = oneOf(s.Rand, byte('0'), '1'), row.known+1
				}
				row.from = append(row.from, counts[row.bits[bit]])
				counts[row.bits[bit]]++
			}
		}
		for range s.IntN(4) { // swap bits within an operand
			if i, j := s.IntN(len(row.bits)), s.IntN(len(row.bits)); row.bits[i] == row.bits[j] {
				row.from[i], row.from[j] = row.from[j], row.from[i]
			}
		}
		if slices.Contains(row.bits, '?') {
			row.name += "Q"
		}
		s.rows = append(s.rows, row)
	}
	return s
}

// source returns the set as the text of a library, whose encodings may overlap in any way.
func (s *randomSet) source() string {
	text := `include "tblgo/Instructions.td"
class I<string namespace> { string DecoderNamespace = namespace; bits<64> a; bits<64> b; bits<64> c; }
def Unused0 : I<"N0">;
def Unused1 : I<"N1">;
`
	for _, row := range s.rows {
		var bits []string
		for i, kind := range slices.Backward(row.bits) {
			bits = append(bits, string(kind))
			if kind >= 'a' {
				bits[len(bits)-1] += fmt.Sprintf("{%d}", row.from[i])
			}
		}
		text += fmt.Sprintf("def %s : I<\"N%d\"> { bits<%d> Inst = { %s }; }\n",
			row.name, row.tier, len(bits), strings.Join(bits, ", "))
	}
	return text
}

// table returns the declaration of the set's table.
func (s *randomSet) table() string {
	text := `def Insts : InstructionTable<"I"> { let Namespaces = ["N0", "N1"];`
	text += fmt.Sprintf(" let ByteOrder = %q; let ReversedBits = %v;",
		map[bool]string{false: "little", true: "big"}[s.big], s.reversed)
	if s.wordSize > 0 {
		text += fmt.Sprintf(" let WordSize = %d;", s.wordSize)
	}
	return text + " }\n"
}

// swapped turns stored bytes into those of a number, most significant first, and back.
func (s *randomSet) swapped(code []byte) []byte {
	code = slices.Clone(code)
	size := s.wordSize
	if size == 0 {
		size = len(code)
	}
	for word := range slices.Chunk(code, size) {
		if !s.big {
			slices.Reverse(word)
		}
	}
	return code
}

func (s *randomSet) position(row randomRow, bit int) int {
	if s.reversed {
		return len(row.bits) - 1 - bit
	}
	return bit
}

// sample returns bytes that row matches, and some more.
func (s *randomSet) sample(row randomRow) []byte {
	number := new(big.Int)
	for i, kind := range row.bits {
		number.SetBit(number, s.position(row, i), map[byte]uint{'1': 1, '0': 0}[kind])
		if kind != '0' && kind != '1' {
			number.SetBit(number, s.position(row, i), s.UintN(2))
		}
	}
	code := s.swapped(number.FillBytes(make([]byte, len(row.bits)/8)))
	for len(code) < 16 {
		code = append(code, byte(s.Uint32()))
	}
	return code
}

// scan returns what the program must print for code: it tries every row, bit by bit.
func (s *randomSet) scan(code []byte) string {
	best, text := randomRow{tier: 2}, "false"
	for _, row := range s.rows {
		own := code[:len(row.bits)/8]
		number, operands, matches := new(big.Int).SetBytes(s.swapped(own)), map[byte]uint64{}, true
		for i, kind := range row.bits {
			bit := number.Bit(s.position(row, i))
			matches = matches && kind != '1'-byte(bit)
			if kind >= 'a' {
				operands[kind] |= uint64(bit) << row.from[i]
			}
		}
		rank := func(r randomRow) []int { return []int{r.tier, -r.known, len(r.bits)} }
		if !matches || slices.Compare(rank(row), rank(best)) >= 0 {
			continue
		}
		best, text = row, fmt.Sprintf("%s %x", row.name, own)
		for _, name := range []byte("abc") {
			if v, ok := operands[name]; ok {
				text += fmt.Sprintf(" %c=%d", name, v)
			}
		}
	}
	return text
}

// printDecoded decodes each of some words. It complains if a part of one gives anything that it does
// not hold, and if a method or a builder disagrees. The name of a row that has ? bits ends with Q.
const printDecoded = `
for _, word := range strings.Fields(%q) {
	code, _ := hex.DecodeString(word)
	inst, ok := Decode(code)
	for n := range code {
		part, ok := Decode(code[:n:n])
		if ok && !slices.Equal(part.Append(nil), code[:min(part.Size(), n)]) ||
			ok && n >= inst.Size() && inst.Op != OpNone && part != inst {
			fmt.Println("the first", n, "bytes of", word, "give", part)
		}
		if !NeedsMore(code[:n]) && part != inst {
			fmt.Println("the first", n, "bytes of", word, "are taken as enough")
		}
	}
	if NeedsMore(code) {
		fmt.Println(word, "is taken as cut short")
	}
	if !ok {
		fmt.Println(false)
		continue
	}
	fmt.Printf("%%v %%x", inst.Op, inst.Append(nil))
	var values []int64
	for name, v := range inst.Operands() {
		fmt.Printf(" %%s=%%d", name, v)
		values = append(values, int64(v))
	}
	for _, name := range []string{"a", "b", "c"} {
		want, _ := inst.Operand(name)
		if method := reflect.ValueOf(inst).MethodByName(strings.ToUpper(name)); !method.IsValid() {
			continue
		} else if got := method.Call(nil)[0].Uint(); got != want {
			fmt.Print(" has a method that gives ", got)
		}
	}
	built, err := NewInst(inst.Op, values...)
	again, _ := Decode(built.Append(nil))
	alone, _ := Decode(inst.Append(nil))
	mayFail := alone != inst || strings.HasSuffix(inst.Op.String(), "Q")
	if err != nil && !mayFail || err == nil && (again != built || built.String() != inst.String()) {
		fmt.Print(" is built as ", built, err)
	}
	fmt.Println()
}`

// Checking for overlaps is as hard as satisfiability, so it must end by itself.
func TestTangledEncodings(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 1))
	source := "include \"tblgo/Instructions.td\"\nclass I;\ndef T : InstructionTable<\"I\">;\n"
	for i := range 1500 {
		bits := slices.Repeat([]string{"?"}, 64)
		for range 3 {
			bits[r.IntN(64)] = oneOf(r, "0", "1")
		}
		source += fmt.Sprintf("def I%d : I { bits<64> Inst = { %s }; }\n", i, strings.Join(bits, ", "))
	}
	if _, found := check(t, "in.td", inMemory(source)); !found.HasErrors() {
		t.Error("the encodings passed")
	}
}

func TestDecoderAgreesWithScan(t *testing.T) {
	t.Parallel()
	all, want := program{}, map[string]string{}
	for seed := range uint64(24) {
		s, name := newRandomSet(seed), fmt.Sprint("seed", seed)
		tables, found := check(t, "own/in.td", tgparse.Options{FS: fstest.MapFS{
			"own/in.td":  {Data: []byte(`include "../library.td"` + "\n" + s.table())},
			"library.td": {Data: []byte(s.source())},
		}})
		if len(found) > 0 {
			t.Fatalf("%s: %.2000s", name, found.Error())
		}
		var words string
		for i := range 200 {
			code := s.sample(oneOf(s.Rand, s.rows...))
			if i%4 == 0 {
				code[s.IntN(2)] ^= 1 << s.IntN(8)
			}
			words, want[name] = words+fmt.Sprintf("%x ", code), want[name]+s.scan(code)+"\n"
		}
		all.add(name, fmt.Sprintf(printDecoded, words), printGo(t, tables))
	}
	for name, got := range all.lintAndRun(t) {
		if diff := cmp.Diff(want[name], got); diff != "" {
			t.Errorf("%s (-scan +decoder):\n%.1500s", name, diff)
		}
	}
}
