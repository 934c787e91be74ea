package gen_test

import (
	"bytes"
	"cmp"
	"debug/elf"
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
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

// TestLLVMTreeText holds the text of generated code against that of llvm-mc -M no-aliases, for the targets
// that have rules for it. The code is LLVM's own tests, what clang and Go compile, and those with bits flipped.
func TestLLVMTreeText(t *testing.T) {
	llvm := inTree(t, "llvm")[0]
	oracle := machinecode.OracleFor(t)
	for _, backend := range machinecode.Backends {
		if !backend.HasFinishedText() {
			continue
		}
		t.Run(backend.Dir, func(t *testing.T) {
			samples := textSamples(t, oracle, llvm, backend)
			printSamples(t, llvm, backend, samples)
			// Flipping makes some forms that are not valid, whose operands LLVM reads in odd ways.
			tallies := map[string]*textTally{
				"tests": {mostWrong: 0.001}, "compiled": {mostWrong: 0.001}, "flipped": {mostWrong: 0.005},
			}
			for _, s := range samples {
				tallies[s.kind].add(t, s)
			}
			for _, kind := range slices.Sorted(maps.Keys(tallies)) {
				t.Run(kind, tallies[kind].check)
			}
		})
	}
}

// A textSample is distinct instructions of one kind for one subtarget.
type textSample struct {
	kind      string
	subtarget machinecode.Subtarget
	theirs    []machinecode.Disassembly
	ours      []string // by printLines
}

func textSamples(t *testing.T, oracle machinecode.Oracle, llvm string, backend machinecode.Backend) []*textSample {
	var samples []*textSample
	add := func(kind string, s machinecode.Subtarget, lines [][]byte, count int) *textSample {
		sample, seen := &textSample{kind: kind, subtarget: s}, map[string]bool{}
		all, _ := oracle.Read(s, lines, count)
		for _, d := range all {
			d.Code = d.Code[:d.Size]
			if !seen[string(d.Code)] && d.Text != "" {
				seen[string(d.Code)], sample.theirs = true, append(sample.theirs, d)
			}
		}
		if len(sample.theirs) > 0 {
			samples = append(samples, sample)
		}
		return sample
	}
	tested, err := backend.TestedCode(llvm)
	if err != nil {
		t.Fatal(err)
	}
	byName := func(a, b machinecode.Subtarget) int { return cmp.Compare(a.String(), b.String()) }
	random := rand.New(rand.NewPCG(1, 1))
	for _, s := range slices.SortedFunc(maps.Keys(tested), byName) {
		var flipped [][]byte
		for _, d := range add("tests", s, tested[s], machinecode.WholeLine).theirs {
			code := slices.Clone(d.Code)
			for range 3 {
				code[random.IntN(len(code))] ^= 1 << random.IntN(8)
			}
			flipped = append(flipped, code)
		}
		add("flipped", s, flipped, 1)
	}
	for _, s := range backend.Subtargets {
		code, _ := s.CompiledCode() // clang is not complete for every subtarget
		add("compiled", s, code, machinecode.WholeLine)
	}
	for _, target := range machinecode.Targets {
		if target.Dir != backend.Dir {
			continue
		}
		code, err := target.Code(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		var lines [][]byte
		for _, in := range code.Distinct() {
			lines = append(lines, code.Text[in.Start:in.End])
		}
		add("compiled", target.Subtarget, lines, 1)
	}
	return samples
}

// printLines prints the text of each instruction in a file, or an empty line. A ! begins one that does not parse back.
const printLines = `
text, _ := os.ReadFile(%q)
var lines []byte
for _, word := range strings.Fields(string(text)) {
	code, _ := hex.DecodeString(word)
	if inst, _ := Decode(code); inst.Size() == len(code) {
		if back, _ := ParseAsm(inst.Asm()); back.Asm() != inst.Asm() {
			lines = append(lines, '!')
		}
		lines = inst.AppendAsm(lines)
	}
	lines = append(lines, '\n')
}
os.Stdout.Write(lines)`

// printSamples fills in our text. It leaves out a subtarget that is wrong on purpose, as some of LLVM's tests have.
func printSamples(t *testing.T, llvm string, backend machinecode.Backend, samples []*textSample) {
	dir := t.TempDir()
	// Many subtargets give the same code, which need be compiled only once.
	sources, bySource := map[machinecode.Subtarget]string{}, map[string][]*textSample{}
	for _, s := range samples {
		if _, known := sources[s.subtarget]; !known {
			sources[s.subtarget] = subtargetSource(t, llvm, backend, s.subtarget)
		}
		if source := sources[s.subtarget]; source != "" {
			bySource[source] = append(bySource[source], s)
		}
	}
	all, samplesOf := program{}, map[string][]*textSample{}
	for i, source := range slices.Sorted(maps.Keys(bySource)) {
		name := fmt.Sprint("subtarget", i)
		samplesOf[name] = bySource[source]
		var words []byte
		for _, s := range bySource[source] {
			for _, d := range s.theirs {
				words = fmt.Appendf(words, "%x\n", d.Code)
			}
		}
		writeFile(t, filepath.Join(dir, name), words)
		all.add(name, fmt.Sprintf(printLines, filepath.Join(dir, name)), []byte(source))
	}
	for name, printed := range all.run(t) {
		lines := strings.Split(printed, "\n")
		for _, s := range samplesOf[name] {
			s.ours, lines = lines[:len(s.theirs)], lines[len(s.theirs):]
		}
	}
}

// subtargetSource returns the generated code of one, or "" if its table has an error.
func subtargetSource(t *testing.T, llvm string, backend machinecode.Backend, s machinecode.Subtarget) string {
	path := filepath.Join(t.TempDir(), "insts.td")
	var tables *gen.Model
	_, err := tgparse.Load(t.Context(), path, tgparse.Options{
		IncludeDirs: backend.IncludeDirs(llvm),
		Overlay:     map[string]string{path: backend.Includes() + s.Table("Insts")},
		Use:         func(records *tgparse.Records) { tables, _ = gen.Check(records, gen.Options{}) },
	})
	if err != nil {
		t.Fatal(err)
	}
	source, err := tables.Go("p")
	if err != nil {
		t.Logf("%v is left out: %.150s", s, err)
	}
	return string(source)
}

// A textTally counts how the lines of the instructions that both decode compare.
type textTally struct {
	mostWrong float64 // the share that may be raw or wrong
	total     int
	counts    map[string]int
	examples  map[string]map[string]string // by outcome, and then by LLVM's def
}

// The outcomes, besides that the lines are the same.
const (
	aliasText    = "differ, and assemble to the same bytes"
	rawText      = "are raw"
	wrongText    = "are wrong"
	unparsedText = "do not parse back"
)

func (all *textTally) note(outcome string, s *textSample, i int) {
	if all.counts == nil {
		all.counts, all.examples = map[string]int{}, map[string]map[string]string{}
	}
	all.counts[outcome]++
	if all.examples[outcome] == nil {
		all.examples[outcome] = map[string]string{}
	}
	d := s.theirs[i]
	all.examples[outcome][d.Def] = fmt.Sprintf("%s for %v: %x is %q, ours %q",
		d.Def, s.subtarget, d.Code, d.Text, s.ours[i])
}

func (all *textTally) add(t *testing.T, s *textSample) {
	withoutBlanks := func(line string) string { return strings.Join(strings.Fields(line), "") }
	var others []int
	var lines []string // ours and then theirs, for each of the others
	for i, line := range s.ours {
		line, isUnparsed := strings.CutPrefix(line, "!")
		if line == "" {
			continue
		}
		all.total++
		if isUnparsed {
			all.note(unparsedText, s, i)
		}
		switch {
		case withoutBlanks(line) == withoutBlanks(s.theirs[i].Text):
		case strings.Contains(line, "<"):
			all.note(rawText, s, i)
		default:
			others, lines = append(others, i), append(lines, line, s.theirs[i].Text)
		}
	}
	// The assembler does not always give the bytes that were read, even for its own line.
	assembled := assembleEach(t, s.subtarget, lines)
	for n, i := range others {
		ours, theirs := assembled[2*n], assembled[2*n+1]
		if bytes.HasPrefix(ours, s.theirs[i].Code) || ours != nil && bytes.Equal(ours, theirs) {
			all.note(aliasText, s, i)
		} else {
			all.note(wrongText, s, i)
		}
	}
}

// assembleEach returns what llvm-mc makes of each line, with padding. It is nil for a line that it refuses.
func assembleEach(t *testing.T, s machinecode.Subtarget, lines []string) [][]byte {
	const room = 64
	object, errorLine := filepath.Join(t.TempDir(), "lines.o"), regexp.MustCompile(`<stdin>:(\d+):\d+: error`)
	// Without these, the assembler would add to a line or make it shorter.
	heading := ""
	if strings.HasPrefix(s.Triple, "mips") {
		heading = ".set noreorder; .set noat"
	} else if strings.HasPrefix(s.Triple, "riscv") {
		heading = ".option exact"
	}
	for len(lines) > 0 {
		source := []byte(heading + "\n")
		for i, line := range lines {
			source = fmt.Appendf(source, "%s\n.org %d, 0xff\n", line, room*(i+1))
		}
		mc := exec.CommandContext(t.Context(), "llvm-mc-22", s.MCArgs("--filetype=obj", "-o", object)...)
		mc.Stdin = bytes.NewReader(source)
		complaints, err := mc.CombinedOutput()
		if err == nil {
			code := slices.Collect(slices.Chunk(textSection(t, object), room))
			for i, line := range lines {
				if line == "" {
					code[i] = nil
				}
			}
			return code
		}
		refused := errorLine.FindAllSubmatch(complaints, -1)
		if len(refused) == 0 {
			t.Logf("llvm-mc fails for %v: %.200s", s, complaints)
			break
		}
		for _, m := range refused {
			number, _ := strconv.Atoi(string(m[1]))
			lines[number/2-1] = ""
		}
	}
	return make([][]byte, len(lines))
}

func textSection(t *testing.T, path string) []byte {
	file, err := elf.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	text, err := file.Section(".text").Data()
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func (all *textTally) check(t *testing.T) {
	const mostShown = 12
	t.Logf("%d lines", all.total)
	for _, outcome := range slices.Sorted(maps.Keys(all.counts)) {
		t.Logf("%d %s", all.counts[outcome], outcome)
		examples := slices.Sorted(maps.Values(all.examples[outcome]))
		for _, example := range examples[:min(len(examples), mostShown)] {
			t.Log("  " + example)
		}
	}
	if all.total < 500 || float64(all.counts[rawText]+all.counts[wrongText]) > all.mostWrong*float64(all.total) {
		t.Errorf("more than %v%% of the lines are raw or wrong", 100*all.mostWrong)
	}
	// A line does not show bits that may have any value, and with zeros there it can be another instruction.
	if all.counts[unparsedText]*1000 > all.total {
		t.Error("more than one line in a thousand does not parse back")
	}
}
