package golang

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/isa"
	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/model"
)

// nameDecoder names what a table with encodings has besides the type of its rows.
func (p *planner) nameDecoder(t *model.Table, names *tableNames, prefix string) {
	names.api["Inst"] = p.choose("type", prefix+"Inst", t.Span)
	names.api["NewInst"], names.api["Decode"] = p.choose("function", prefix+"NewInst", t.Span), p.choose("function", prefix+"Decode", t.Span)
}

// A decoderPrinter writes the code and data for one instruction table.
type decoderPrinter struct {
	*printer
	set   *isa.Set
	names *tableNames
	// What the table needs, so that the code leaves out the rest.
	wide, adjusts, limits bool
	// choices is the candidates that are only some of a row's words. Their encodings follow those of the rows.
	choices    []isa.Candidate
	encodingOf []int // by candidate
	trailing   int   // the most bytes that trail an instruction
}

// decoder writes the code and data that turn bytes into rows, and back.
func (p *printer) decoder(t *model.Table, names *tableNames) {
	d := &decoderPrinter{printer: p, set: t.InstructionSet, names: names, wide: t.InstructionSet.Decoder.Span > 8}
	for _, row := range d.set.Instructions {
		for _, o := range row.Encoding.Operands {
			d.adjusts = d.adjusts || o.Fixed != 0 || o.Sign != 0 || o.Scale != 1
			d.limits = d.limits || o.Values != nil
		}
		for _, trailer := range row.Encoding.Trailers {
			d.trailing = max(d.trailing, len(trailer.Words)*trailer.WordSize)
		}
	}
	for _, c := range t.InstructionSet.Decoder.Order {
		index := c.Instruction.Index + 1
		if c.Pattern != c.Instruction.Encoding.Pattern {
			d.choices = append(d.choices, c)
			index = len(d.set.Instructions) + len(d.choices)
		}
		d.encodingOf = append(d.encodingOf, index)
	}
	for _, part := range []string{"word", "load", "encoding", "encodings", "format", "formats", "operand", "piece", "trailer", "extents", "nodes", "leaves"} {
		p.scope[part] = private(names.own, part)
	}
	d.code()
	d.tree()
	d.encodings()
}

// A node of the tree is a number: its width, then its shift, then its index.
const nodeShiftAt, nodeIndexAt = 4, 11

// tree writes the nodes, and the leaves as lists of encodings that end with none.
func (d *decoderPrinter) tree() {
	tree := d.set.Decoder.Tree
	var leaves []int
	starts := make([]int, len(tree.Leaves))
	for i, leaf := range tree.Leaves {
		starts[i] = len(leaves)
		for _, at := range leaf {
			leaves = append(leaves, d.encodingOf[at])
		}
		leaves = append(leaves, 0)
	}
	nodes := make([]int, 0, len(tree.Children)+1)
	for _, n := range append([]bitmatch.Node{tree.Root}, tree.Children...) {
		index := n.First + 1 // the root comes first
		if n.Width == 0 {
			index = starts[n.First]
		}
		nodes = append(nodes, n.Width|n.Shift<<nodeShiftAt|index<<nodeIndexAt)
	}
	d.numbers(d.scope["nodes"], "uint32", nodes)
	d.numbers(d.scope["leaves"], "uint16", leaves)
	extents := d.topBlock(d.expand("\n// $extents has the bits of the first n bytes.\nvar $extents = [...]$word{\n"))
	for size := range d.set.Decoder.Span + 1 {
		extents.add("\t", d.word(d.set.Decoder.Extent(size)), ",\n")
	}
	extents.add("}\n")
}

func hex(n uint64) string { return "0x" + strconv.FormatUint(n, 16) }

// word returns a literal of one, without its type.
func (d *decoderPrinter) word(w bitmatch.Word) string {
	if d.wide {
		return "{" + hex(w[0]) + ", " + hex(w[1]) + "}"
	}
	return "{" + hex(w[0]) + "}"
}

// encodings writes that of each row, and the formats: the ways to hold operands, which many rows share.
func (d *decoderPrinter) encodings() {
	word := d.scope["word"]
	formats, index := []string{"\t{},\n"}, map[string]int{"": 0}
	var key []byte
	b := d.topBlock(d.expand("\nvar $encodings = [...]$encoding{\n\t{},\n"))
	add := func(row *isa.Instruction, pattern bitmatch.Pattern, format int) {
		b.add("\t{", word, d.word(pattern.Mask), ", ", word, d.word(pattern.Bits), ", ", d.names.constant(row.Index), ", ",
			strconv.Itoa(format), ", ", strconv.Itoa(row.Encoding.Size), "},\n")
	}
	for _, row := range d.set.Instructions {
		e := row.Encoding
		key = appendFormatKey(key[:0], e)
		format, ok := index[string(key)]
		if !ok {
			format = len(formats)
			index[string(key)], formats = format, append(formats, d.format(e))
		}
		b.add("\t// ", e.Text, "\n")
		add(row, e.Pattern, format)
	}
	for _, c := range d.choices {
		add(c.Instruction, c.Pattern, 0)
	}
	b.add("}\n", d.expand("\nvar $formats = [...]$format{\n"))
	b.add(formats...)
	b.add("}\n")
}

// appendFormatKey appends bytes that are the same for two encodings just if their formats are.
func appendFormatKey(key []byte, e *isa.Encoding) []byte {
	for _, o := range e.Operands {
		key = append(append(key, o.String()...), 0, byte(len(o.Pieces)))
		for _, p := range o.Pieces {
			key = append(key, byte(p.From), byte(p.Place), byte(p.Width))
		}
	}
	if len(e.Trailers) > 0 {
		key = fmt.Appendf(key, "%#v", e.Trailers)
	}
	return key
}

func (d *decoderPrinter) format(e *isa.Encoding) string {
	text := "\t{operands: []" + d.scope["operand"] + "{"
	if len(e.Operands) > 0 {
		text += "\n"
		for _, o := range e.Operands {
			text += "\t\t" + d.operand(&o) + ",\n"
		}
		text += "\t"
	}
	if len(e.Trailers) > 0 {
		text += "}, trailers: []" + d.scope["trailer"] + "{\n"
		for _, t := range e.Trailers {
			names := make([]string, len(t.Words))
			for i, name := range t.Words {
				names[i] = quote(name)
			}
			text += fmt.Sprintf("\t\t{%s%s, %[1]s%[3]s, []string{%s}, %d, %v},\n", d.scope["word"], d.word(t.Mask), d.word(t.Bits), strings.Join(names, ", "), t.WordSize, t.Signed)
		}
		text += "\t"
	}
	return text + "}},\n"
}

// operand returns a literal of one. Its pieces that move by the same turn are made one.
func (d *decoderPrinter) operand(o *isa.Operand) string {
	type piece struct {
		turn, half int
		mask       uint64
	}
	var pieces []piece
	for _, p := range o.Pieces {
		next := piece{(p.From - p.Place) & 63, p.Place / 64, bits.RotateLeft64(1<<p.Width-1, p.From)}
		if i := slices.IndexFunc(pieces, func(p piece) bool { return p.turn == next.turn && p.half == next.half }); i >= 0 {
			pieces[i].mask |= next.mask
		} else {
			pieces = append(pieces, next)
		}
	}
	literals := make([]string, len(pieces))
	for i, p := range pieces {
		literals[i] = fmt.Sprintf("{%#x, %d, %d}", p.mask, p.turn, p.half)
	}
	text := "{name: " + quote(o.Name) + ", first: " + d.scope["piece"] + literals[0]
	if len(literals) > 1 {
		text += ", more: []" + d.scope["piece"] + "{" + strings.Join(literals[1:], ", ") + "}"
	}
	if d.adjusts {
		text += fmt.Sprintf(", fixed: %#x, sign: %#x, scale: %d", o.Fixed, o.Sign, o.Scale)
	}
	if o.Values != nil {
		text += fmt.Sprintf(", values: %#v", o.Values)
	}
	return text + "}"
}
