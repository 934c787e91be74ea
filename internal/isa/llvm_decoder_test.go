package isa

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/machinecode"
	"github.com/tblgo/tblgo/tgparse"
)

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

// readRandomCode returns LLVM's reading of the instruction that each line of randomCode begins with.
func (d *decoder) readRandomCode(o machinecode.Oracle) []reading {
	readings, _ := o.Read(d.subtarget, d.randomCode(20_000), 1)
	// AMDGPU's disassembler shows an invalid operand in the text, where the others refuse the bytes.
	return slices.DeleteFunc(readings, func(r reading) bool { return strings.Contains(r.Text, "Invalid") })
}
