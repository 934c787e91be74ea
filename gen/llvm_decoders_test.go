package gen_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/machinecode"
	"github.com/tblgo/tblgo/tgparse"
)

// A decoded is what generated code makes of one instruction.
type decoded struct {
	Op       string
	Size     int
	Operands map[string]uint64
	// Again says that Append gives the same bytes, and so does an
	// instruction built from the operands, as far as it has them.
	Again bool
}

// decodeFile is a program that prints a decoded for each line of a file.
// A line is bytes, which run on past the instruction.
const decodeFile = `
text, _ := os.ReadFile(%q)
for _, line := range strings.Fields(string(text)) {
	code, _ := hex.DecodeString(line)
	inst, _ := Decode(code)
	operands, values := map[string]uint64{}, []int64{}
	for name, v := range inst.Operands() {
		operands[name], values = v, append(values, int64(v))
	}
	built, err := NewInst(inst.Op, values...)
	_, cut := Decode(code[:max(inst.Size()-1, 0)])
	again := slices.Equal(inst.Append(nil), code[:inst.Size()]) && err == nil && built.String() == inst.String() && !cut
	fields := map[string]any{"Op": inst.Op.String(), "Size": inst.Size(), "Operands": operands, "Again": again}
	out, _ := json.Marshal(fields)
	fmt.Println(string(out))
}`

// TestLLVMTreeDecoders holds the decoders of LLVM's targets against llvm-mc, on each distinct instruction of
// a real program. LLVM finds where each begins, so agreeing on all sizes means walking the program in step with it.
func TestLLVMTreeDecoders(t *testing.T) {
	llvm := inTree(t, "llvm")[0]
	for _, target := range machinecode.Targets {
		t.Run(target.Name, func(t *testing.T) {
			if _, err := os.Stat(machinecode.Library); err != nil && target.GOARCH == "" {
				t.Skip(err)
			}
			dir := t.TempDir()
			writeFile(t, filepath.Join(dir, "insts.td"), []byte(target.Declaration()))
			recs := load(t, filepath.Join(dir, "insts.td"), tgparse.Options{IncludeDirs: target.IncludeDirs(llvm)})
			tables, found := gen.Check(recs, gen.Options{})
			if len(found) > 0 {
				t.Fatalf("%.3000s", found.Error())
			}
			code, err := target.Code(dir)
			if err != nil {
				t.Fatal(err)
			}
			distinct := code.Distinct()
			readings, err := target.Read(code, distinct)
			if err != nil {
				t.Fatal(err)
			}
			var lines []byte
			for _, in := range distinct {
				lines = fmt.Appendf(lines, "%x\n", code.Text[in.Start:min(in.End+12, len(code.Text))])
			}
			writeFile(t, filepath.Join(dir, "code.txt"), lines)
			all := program{}
			all.add("decoder", fmt.Sprintf(decodeFile, filepath.Join(dir, "code.txt")), printGo(t, tables))
			c := comparison{recs: recs, wrong: map[string]int{}}
			for i, line := range slices.Collect(strings.Lines(all.run(t)["decoder"])) {
				var got decoded
				if err := json.Unmarshal([]byte(line), &got); err != nil {
					t.Fatal(err)
				}
				c.add(got, readings[i], distinct[i].End-distinct[i].Start)
			}
			c.report(t)
		})
	}
}

// A comparison tallies how a decoder fares.
type comparison struct {
	recs                 *tgparse.Records
	total, same, renamed int
	values, sameValues   int
	wrong                map[string]int
}

func (c *comparison) add(got decoded, want machinecode.Reading, size int) {
	if want.Def == "" {
		return
	}
	c.total++
	switch def := c.recs.Def(want.Def); {
	case got.Size != size || !got.Again:
		c.wrong[fmt.Sprintf("%s of %d bytes is %q of %d, encoded again: %v", want.Def, size, got.Op, got.Size, got.Again)]++
	case def == nil: // llvm-mc is of another release than the files
		c.renamed++
	case got.Op != want.Def:
		c.wrong[want.Def+" is "+got.Op]++
	default:
		c.same++
		c.addOperands(def, got, want)
	}
}

// addOperands compares those that llvm-mc shows raw: numbers without a decoder
// in C++, registers by their encodings, and trailing words.
func (c *comparison) addOperands(def *tgparse.Record, got decoded, want machinecode.Reading) {
	at := 0
	ownDecoder, _ := def.Value("DecoderMethod").Text()
	for _, list := range []tgparse.Value{def.Value("OutOperandList"), def.Value("InOperandList")} {
		for i := 0; i < list.Len() && at < len(want.Operands); i++ {
			kind, ok := list.Index(i).Record()
			if !ok {
				return
			}
			name, shown := list.ArgName(i), want.Operands[at]
			at += max(kind.Value("MIOperandInfo").Len(), 1)
			value, isOperand := got.Operands[name]
			literal, trails := got.Operands["literal"]
			if trails && value == 255 && strings.HasSuffix(kind.Name(), "32") && strings.HasPrefix(shown, "Imm:") {
				c.addValue(def, "literal", literal, shown, 32)
			}
			if !isOperand || ownDecoder != "" || kind.Value("MIOperandInfo").Len() > 1 {
				continue
			}
			field, _ := def.Field(name)
			method, _ := kind.Value("DecoderMethod").Text()
			if class, ok := kind.Value("RegClass").Record(); ok && method == "" {
				kind = class
			}
			switch register := c.recs.Def(strings.TrimPrefix(shown, "Reg:")); {
			case kind.Name() == "VSRC": // half of these PowerPC registers have the encodings of another class
			case register != nil && kind.IsA("RegisterClass"):
				encoding, _ := register.Value("HWEncoding").Int()
				c.addValue(def, name, value, fmt.Sprint("Imm:", encoding), field.Type.Width())
			case !strings.HasPrefix(shown, "Imm:") || !kind.IsA("Operand"):
			case method == "":
				c.addValue(def, name, value, shown, 64)
			case onlyExtends.MatchString(method):
				width, _ := strconv.Atoi(onlyExtends.ReplaceAllString(method, "$1$2"))
				c.addValue(def, name, value, shown, width)
			}
		}
	}
}

// onlyExtends matches the decoders in C++ that at most extend a sign, and finds their width.
var onlyExtends = regexp.MustCompile(`^decode[US](?:(\d+)ImmOperand|ImmOperand<(\d+)>)$`)

func (c *comparison) addValue(def *tgparse.Record, name string, got uint64, shown string, width int) {
	want, _ := strconv.ParseInt(strings.TrimPrefix(shown, "Imm:"), 10, 64)
	if c.values++; (got^uint64(want))<<(64-width) == 0 {
		c.sameValues++
	} else {
		c.wrong["the operand "+name+" of "+def.Name()]++
	}
}

func (c *comparison) report(t *testing.T) {
	t.Logf("%d distinct instructions: %d the same, %d of defs that the files lack; %d of %d operands the same",
		c.total, c.same, c.renamed, c.sameValues, c.values)
	kinds := slices.SortedFunc(maps.Keys(c.wrong), func(a, b string) int {
		return cmp.Or(c.wrong[b]-c.wrong[a], cmp.Compare(a, b))
	})
	for _, kind := range kinds[:min(len(kinds), 12)] {
		t.Logf("%d times, %s", c.wrong[kind], kind)
	}
	if c.total < 1000 || c.renamed*20 > c.total || c.values < 100 {
		t.Error("too few could be compared")
	}
	if (c.total-c.same-c.renamed)*1000 > c.total || (c.values-c.sameValues)*1000 > c.values {
		t.Error("more than one in a thousand differs")
	}
}

// printBuilt is a program that prints, for each line of bytes in a file, the Op, its size, and what its operands build.
const printBuilt = `
text, _ := os.ReadFile(%q)
for _, line := range strings.Fields(string(text)) {
	code, _ := hex.DecodeString(line)
	inst, _ := Decode(code)
	var values []int64
	for _, v := range inst.Operands() {
		values = append(values, int64(v))
	}
	built, _ := NewInst(inst.Op, values...)
	fmt.Printf("%%v %%d %%x\n", inst.Op, inst.Size(), built.Append(nil))
}`

// TestLLVMTreeGeneratedTargets holds the generated code of one subtarget of each back end against llvm-mc, on what
// clang compiles. The tests of internal/isa try many more subtargets, without the cost of compiling Go.
func TestLLVMTreeGeneratedTargets(t *testing.T) {
	llvm := inTree(t, "llvm")[0]
	oracle := machinecode.OracleFor(t)
	for _, backend := range machinecode.Backends {
		if backend.Dir == "Hexagon" {
			continue // llvm-mc reads only whole packets
		}
		t.Run(backend.Dir, func(t *testing.T) {
			target, dir := machinecode.Target{Backend: backend, Subtarget: backend.Subtargets[0]}, t.TempDir()
			writeFile(t, filepath.Join(dir, "insts.td"), []byte(target.Declaration()))
			recs := load(t, filepath.Join(dir, "insts.td"), tgparse.Options{IncludeDirs: target.IncludeDirs(llvm)})
			tables, found := gen.Check(recs, gen.Options{})
			if len(found) > 0 {
				t.Fatalf("%.3000s", found.Error())
			}
			lines, readings := compiledInstructions(t, oracle, target.Subtarget)
			var text []byte
			for _, line := range lines {
				text = fmt.Appendf(text, "%x\n", line)
			}
			writeFile(t, filepath.Join(dir, "code.txt"), text)
			all := program{}
			all.add("decoder", fmt.Sprintf(printBuilt, filepath.Join(dir, "code.txt")), printGo(t, tables))
			var differences []string
			for i, got := range slices.Collect(strings.Lines(all.run(t)["decoder"])) {
				want := fmt.Sprintf("%s %d %x\n", readings[i].Def, len(lines[i]), lines[i])
				if recs.Def(readings[i].Def) != nil && got != want {
					differences = append(differences, fmt.Sprintf("got %q, want %q", got, want))
				}
			}
			t.Logf("%d of %d differ: %v", len(differences), len(lines), differences[:min(len(differences), 5)])
			// The few that may differ have another def of the same mnemonic, as DEXTU is to DEXT.
			if len(lines) < 500 || len(differences)*200 > len(lines) {
				t.Error("too many differ")
			}
		})
	}
}

// compiledInstructions returns the bytes of each that clang makes, and llvm-mc's reading of them.
func compiledInstructions(
	t *testing.T, oracle machinecode.Oracle, s machinecode.Subtarget,
) (lines [][]byte, readings []machinecode.Reading) {
	compiled, err := s.CompiledCode()
	if err != nil {
		t.Fatal(err)
	}
	found, _ := oracle.Read(s, compiled, machinecode.WholeLine) // a line of assembly may be several instructions
	var code machinecode.Code
	for _, in := range found {
		line, start := in.Code[:in.Size], len(code.Text)
		lines, code.Text = append(lines, line), append(code.Text, line...)
		code.Instructions = append(code.Instructions, machinecode.Instruction{Start: start, End: len(code.Text)})
	}
	readings, err = s.Read(code, code.Instructions)
	if err != nil {
		t.Fatal(err)
	}
	return lines, readings
}
