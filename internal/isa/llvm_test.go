package isa

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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
	llvm := filepath.Join(os.Getenv("LLVM_SRC"), "llvm")
	if _, err := os.Stat(filepath.Join(llvm, "test", "MC")); err != nil {
		t.Skip("needs llvm/test/MC in LLVM_SRC")
	}
	o, err := machinecode.BuildOracle(t.TempDir())
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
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
		readings, _ := o.Read(s, d.randomCode(20_000), 1)
		// AMDGPU's disassembler shows an invalid operand in the text, where the others refuse the bytes.
		all.add(d, slices.DeleteFunc(readings, func(r reading) bool { return strings.Contains(r.Text, "Invalid") }))
	}
	all.check(t, 0.5)
}

// tables is a back end's records, with a table for each of some subtargets.
type tables struct {
	records *tgparse.Records
	names   map[machinecode.Subtarget]string
}

func loadTables(t *testing.T, llvm string, backend machinecode.Backend, subtargets []machinecode.Subtarget) *tables {
	text, names := backend.Includes(), map[machinecode.Subtarget]string{}
	for i, s := range subtargets {
		names[s] = fmt.Sprint("Table", i)
		text += s.Table(names[s])
	}
	path := filepath.Join(t.TempDir(), "tables.td")
	records, err := tgparse.Load(t.Context(), path,
		tgparse.Options{IncludeDirs: backend.IncludeDirs(llvm), Overlay: map[string]string{path: text}})
	if err != nil {
		t.Fatal(err)
	}
	return &tables{records, names}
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

// A decoder does what generated code would.
type decoder struct {
	*Set
	index     *bitmatch.Index
	records   *tgparse.Records
	subtarget machinecode.Subtarget
}

func (d *decoder) load(code []byte) (w bitmatch.Word) {
	for i, b := range code[:min(len(code), d.Decoder.Span)] {
		place := d.Decoder.Place(i)
		w[place/64] |= uint64(b) << (place % 64)
	}
	return w
}

func (d *decoder) store(w bitmatch.Word, size int) []byte {
	code := make([]byte, size)
	for i := range code {
		place := d.Decoder.Place(i)
		code[i] = byte(w[place/64] >> (place % 64))
	}
	return code
}

// decode returns the instruction that code begins with, if any, and its size with the words that trail it.
func (d *decoder) decode(code []byte) (in *Instruction, size int) {
	word := bitmatch.Pattern{Mask: d.Decoder.Extent(d.Decoder.Span), Bits: d.load(code)}
	for _, i := range slices.Sorted(d.index.Overlapping(word)) {
		c := d.Decoder.Order[i]
		size = c.Encoding.Size
		if size > len(code) {
			continue
		}
		if t := slices.IndexFunc(c.Encoding.Trailers, func(t Trailer) bool { return t.Overlaps(word) }); t >= 0 {
			size += len(c.Encoding.Trailers[t].Words) * c.Encoding.Trailers[t].WordSize
		}
		return c.Instruction, size
	}
	return nil, 0
}

// rebuild returns the bytes that the operands in code give, or nil if building them is an error.
func (d *decoder) rebuild(in *Instruction, code []byte) []byte {
	e := in.Encoding
	var operandBits bitmatch.Word
	for _, o := range e.Operands {
		operandBits = operandBits.Or(o.pattern(o.bits(), 0).Mask)
	}
	built := append(d.store(e.Bits.Or(d.load(code).And(operandBits)), e.Size), code[e.Size:]...)
	if again, _ := d.decode(built); again != in || in.Unbuildable != "" {
		return nil
	}
	return built
}

// randomCode returns about so many lines, each an instruction and then some more bytes, and half as many of noise.
// Operands often have all bits the same, since those values are the special ones.
func (d *decoder) randomCode(count int) [][]byte {
	random := rand.New(rand.NewPCG(1, 1))
	var lines [][]byte
	for _, in := range d.Instructions {
		for range count/len(d.Instructions) + 1 {
			words := in.Encoding.Pattern
			for _, o := range in.Encoding.Operands {
				value := []uint64{0, o.bits(), random.Uint64(), random.Uint64(), random.Uint64()}[random.IntN(5)]
				words = words.And(o.pattern(o.bits(), value))
			}
			line := d.store(words.Bits.Or(in.Encoding.Bits), in.Encoding.Size)
			for range 16 {
				line = append(line, byte(random.Uint32()))
			}
			lines = append(lines, line)
			if random.IntN(2) == 0 {
				lines = append(lines, line[in.Encoding.Size:])
			}
		}
	}
	return lines
}

// hasMnemonicOf reports whether an instruction has the mnemonic of LLVM's reading. The
// records may be of another release than the disassembler, and lack its def.
func (d *decoder) hasMnemonicOf(in *Instruction, r reading) bool {
	word, _, _ := strings.Cut(r.Text, " ")
	def := d.records.Def(r.Def)
	if def == nil {
		return strings.HasPrefix(word, in.Mnemonic)
	}
	theirs, _, _ := strings.Cut(mnemonicOf(def), "(")
	return r.Def == in.Name || theirs == in.Mnemonic || word == in.Mnemonic
}

// A tally counts how decoders fare on the instructions that LLVM reads.
type tally struct {
	subtargets, total int
	counts            map[outcomeKind]int
	examples          map[example]*exampleCount
}

type outcomeKind string

const (
	wrong     outcomeKind = "another length or mnemonic"
	otherDef  outcomeKind = "another def of that mnemonic"
	refusal   outcomeKind = "refused"
	newer     outcomeKind = "of defs that the records lack"
	unbuilt   outcomeKind = "not built"
	misbuilt  outcomeKind = "built with other bytes"
	mostShown             = 8 // examples of each kind
)

// An example is one way in which a decoder differs from LLVM's.
type example struct {
	kind         outcomeKind
	ours, theirs string
}

type exampleCount struct {
	count int
	first string
}

func (all *tally) add(d *decoder, readings []reading) {
	if all.counts == nil {
		all.counts, all.examples = map[outcomeKind]int{}, map[example]*exampleCount{}
	}
	if len(readings) > 0 {
		all.subtargets++
	}
	for _, r := range readings {
		all.total++
		in, size := d.decode(r.Code)
		note := func(kind outcomeKind, ours string, built []byte) {
			all.counts[kind]++
			key := example{kind, ours, r.Def}
			if all.examples[key] == nil {
				all.examples[key] = &exampleCount{first: fmt.Sprintf("%v: %x is %q; ours has %d bytes %x",
					d.subtarget, r.Code[:r.Size], r.Text, size, built)}
			}
			all.examples[key].count++
		}
		switch {
		case in == nil && d.records.Def(r.Def) == nil:
			note(newer, "", nil)
			continue
		case in == nil:
			note(refusal, "", nil)
			continue
		case size != r.Size || !d.hasMnemonicOf(in, r):
			note(wrong, in.Name, nil)
			continue
		case in.Name != r.Def && d.records.Def(r.Def) != nil:
			note(otherDef, in.Name, nil)
		}
		if built := d.rebuild(in, r.Code[:size]); built == nil {
			note(unbuilt, in.Name, nil)
		} else if !bytes.Equal(built, r.Code[:size]) && !bytes.Equal(built, r.Encoded) {
			note(misbuilt, in.Name, built)
		}
	}
}

// check logs the tally, and fails if it has too many wrong results, or less than some share decodes.
func (all *tally) check(t *testing.T, leastDecoded float64) {
	t.Logf("%d instructions of %d subtargets", all.total, all.subtargets)
	keys := slices.SortedFunc(maps.Keys(all.examples), func(a, b example) int {
		return cmp.Or(all.examples[b].count-all.examples[a].count, cmp.Compare(a.theirs, b.theirs))
	})
	for _, kind := range slices.Sorted(maps.Keys(all.counts)) {
		t.Logf("%d %s", all.counts[kind], kind)
		ofKind := slices.DeleteFunc(slices.Clone(keys), func(key example) bool { return key.kind != kind })
		for _, key := range ofKind[:min(len(ofKind), mostShown)] {
			t.Logf("  %d %s as %q; %s", all.examples[key].count, key.theirs, key.ours, all.examples[key].first)
		}
	}
	if all.counts[wrong]*1000 > all.total {
		t.Error("more than one in a thousand has another length or mnemonic")
	}
	if float64(all.total-all.counts[refusal]) < leastDecoded*float64(all.total) {
		t.Errorf("less than %v%% decodes", 100*leastDecoded)
	}
	if all.counts[misbuilt] > 0 {
		t.Error("some are built with other bytes than LLVM's")
	}
}
