package golang

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/isa"
	"github.com/tblgo/tblgo/internal/isa/bitmatch"
)

// The arrays that the code of an instruction table reads. instructions/layout.tmpl declares their types.

// A node of the tree is a number: its width, then its shift, then its index. decode.tmpl takes it apart.
const nodeShiftAt, nodeIndexAt = 4, 11

// tree writes the guesses and, unless those are all there is to it, the nodes and the leaves.
// A leaf is a list of encodings that ends with none.
func (d *decoderPrinter) tree() {
	if d.Guesses() {
		guesses := make([]int, len(d.Tree.Guesses))
		for i, candidate := range d.Tree.Guesses {
			if candidate >= 0 && d.ofCandidate[candidate] <= len(d.set.Instructions) {
				guesses[i] = d.ofCandidate[candidate]
			}
		}
		d.numbers(d.scope["guesses"], "", guesses)
	}
	if !d.IsFlat() {
		d.nodesAndLeaves()
	}
	extents := d.topBlock(d.expand("\n// $extents has the bits of the first n bytes.\nvar $extents = [...]$word{\n"))
	for size := range d.Span + 1 {
		extents.add("\t", d.word(d.Extent(size)), ",\n")
	}
	extents.add("}\n")
}

func (d *decoderPrinter) nodesAndLeaves() {
	var leaves []int
	starts := make([]int, len(d.Tree.Leaves))
	for i, leaf := range d.Tree.Leaves {
		starts[i] = len(leaves)
		for _, at := range leaf {
			leaves = append(leaves, d.ofCandidate[at])
		}
		leaves = append(leaves, 0)
	}
	nodes := make([]int, len(d.Tree.Children))
	for i, n := range d.Tree.Children {
		index := n.First
		if n.Width == 0 {
			index = starts[n.First]
		}
		nodes[i] = n.Width | n.Shift<<nodeShiftAt | index<<nodeIndexAt
	}
	d.numbers(d.scope["nodes"], "uint32", nodes)
	d.numbers(d.scope["leaves"], "", leaves)
}

// RootOf returns an expression for the child of the root that a uint64 leads to.
func (d *decoderPrinter) RootOf(half string) string {
	root := d.Tree.Root
	if root.Width == 0 {
		return "0"
	}
	return fmt.Sprintf("%s&%#x*%#x>>%d", half, root.Mask, root.Factor, 64-root.Width)
}

func hex(n uint64) string { return "0x" + strconv.FormatUint(n, 16) }

// word returns a literal of one, without its type.
func (d *decoderPrinter) word(w bitmatch.Word) string {
	if d.IsWide() {
		return "{" + hex(w[0]) + ", " + hex(w[1]) + "}"
	}
	return "{" + hex(w[0]) + "}"
}

// A literalList is the elements of a generated array, each of which many others may refer to.
type literalList struct {
	literals []string
	index    map[string]int
}

// add returns the index of the element with the given key. If there is none yet, it calls literal for it.
func (l *literalList) add(key []byte, literal func() string) int {
	index, ok := l.index[string(key)]
	if !ok {
		if l.index == nil {
			l.index = map[string]int{}
		}
		index = len(l.literals)
		l.index[string(key)] = index
		l.literals = append(l.literals, literal())
	}
	return index
}

// list declares an array of the elements, whose name and type a template gives.
func (d *decoderPrinter) list(nameAndType string, l *literalList) {
	b := d.topBlock(d.expand("\nvar " + nameAndType + "{\n"))
	for _, literal := range l.literals {
		b.add("\t", literal, ",\n")
	}
	b.add("}\n")
}

// encodingData writes the encodings, and the formats: the ways to hold operands, which many encodings share.
func (d *decoderPrinter) encodingData() {
	word, hasHomes := d.scope["word"], d.HasHomes()
	var formats literalList
	formats.add(nil, func() string { return "{}" })
	var key []byte
	b := d.topBlock(d.expand("\nvar $encodings = [...]$encoding{\n"))
	if d.IsFlat() {
		b.add(d.expand("\t{bits: $word{1 << 63}}, // matches no word\n"))
	} else {
		b.add("\t{},\n")
	}
	for i, e := range d.encodings[1:] {
		op, format := d.scope["None"], 0
		if e.instruction != nil {
			op = d.names.constant(e.instruction.Index)
		}
		if i+1 < d.homes {
			key = appendFormatKey(key[:0], e.encoding)
			format = formats.add(key, func() string { return d.format(e.encoding) })
			b.add("\t// ", e.encoding.Text, "\n")
		}
		b.add("\t{", word, d.word(e.Mask), ", ", word, d.word(e.Bits), ", ", op, ", ", strconv.Itoa(format))
		if hasHomes {
			b.add(", ", strconv.Itoa(e.home))
		}
		b.add(", ", strconv.Itoa(e.encoding.Size), "},\n")
	}
	b.add("}\n")
	d.list("$formats = [...]$format", &formats)
}

// shortcuts writes what a loop over instructions waits for, in arrays that are quicker to read than the encodings.
func (d *decoderPrinter) shortcuts() {
	sizes, counts := make([]int, d.homes), make([]int, d.homes)
	for i := 1; i < d.homes; i++ {
		e := d.encodings[i].encoding
		sizes[i], counts[i] = e.Size, len(e.Operands)
	}
	if !d.HasOneSize() {
		d.numbers(d.scope["sizes"], "uint8", sizes)
	}
	d.numbers(d.scope["operandCounts"], "uint8", counts)
}

// appendFormatKey appends bytes that are the same for two encodings just if their formats are.
func appendFormatKey(key []byte, e *isa.Encoding) []byte {
	for i := range e.Operands {
		key = appendOperandKey(key, &e.Operands[i])
	}
	if len(e.Trailers) > 0 {
		key = fmt.Appendf(key, "%#v", e.Trailers)
	}
	return key
}

func appendOperandKey(key []byte, o *isa.Operand) []byte {
	key = append(append(key, o.String()...), 0, byte(len(o.Pieces)))
	for _, p := range o.Pieces {
		key = append(key, byte(p.From), byte(p.Place), byte(p.Width))
	}
	return key
}

// earlyPieces is how many further pieces of a format's most scattered operand are read before the
// loop over its operands, and without a branch. A loop over just those would often be mispredicted.
const earlyPieces = 3

// oftenScatters reports whether that is worth its cost to the instructions that have no such pieces.
func oftenScatters(instructions []*isa.Instruction) bool {
	const leastShare = 0.25
	var all, scattered float64
	for _, in := range instructions {
		all += in.Encoding.Weight()
		if mostScattered(in.Encoding) >= 0 {
			scattered += in.Encoding.Weight()
		}
	}
	return scattered >= leastShare*all
}

// mostScattered returns the index of the operand with the most pieces, or -1 if none has several.
func mostScattered(e *isa.Encoding) int {
	index, most := -1, 1
	for i, o := range e.Operands {
		if len(o.Pieces) > most {
			index, most = i, len(o.Pieces)
		}
	}
	return index
}

// format returns a literal of one.
func (d *decoderPrinter) format(e *isa.Encoding) string {
	var operands []string
	text, scattered := "{", mostScattered(e)
	for i := range e.Operands {
		o := &e.Operands[i]
		fields := d.operand(o)
		late := pieceLiterals(o)[1:]
		if d.Scatters && i == scattered {
			early := late[:min(len(late), earlyPieces)]
			text += fmt.Sprintf("early: [%d]%s{%s}, ", earlyPieces, d.scope["piece"], strings.Join(early, ", "))
			fields, late = fields+", takesEarly: -1", late[len(early):]
		}
		if d.Scatters && len(late) > 0 {
			fields += ", late: " + d.pieceList(late)
		}
		operands = append(operands, "\t\t{"+fields+"},\n")
	}
	text += "operands: []" + d.scope["operand"] + "{"
	if len(operands) > 0 {
		text += "\n" + strings.Join(operands, "") + "\t"
	}
	if len(e.Trailers) > 0 {
		text += "}, trailers: []" + d.scope["trailer"] + "{\n"
		for _, t := range e.Trailers {
			names := make([]string, len(t.Words))
			for i, name := range t.Words {
				names[i] = quote(name)
			}
			text += fmt.Sprintf("\t\t{%s%s, %[1]s%[3]s, []string{%s}, %d, %v, %d},\n", d.scope["word"],
				d.word(t.Mask), d.word(t.Bits), strings.Join(names, ", "), t.WordSize, t.Signed, e.TrailerKind(&t))
		}
		text += "\t"
	}
	return text + "}}"
}

// A movedPiece is all the bits of an operand that one half of the word gives by the same shift.
type movedPiece struct {
	half int
	// left is how far to shift the half, or to the right if it is negative.
	left int
	// mask is the operand's bits that it then has.
	mask uint64
}

func movedPieces(o *isa.Operand) []movedPiece {
	var pieces []movedPiece
	for _, p := range o.Pieces {
		next := movedPiece{p.Place / 64, p.From - p.Place%64, bits.RotateLeft64(1<<p.Width-1, p.From)}
		i := slices.IndexFunc(pieces, func(p movedPiece) bool { return p.left == next.left && p.half == next.half })
		if i >= 0 {
			pieces[i].mask |= next.mask
		} else {
			pieces = append(pieces, next)
		}
	}
	return pieces
}

// operand returns the fields of a literal of one.
func (d *decoderPrinter) operand(o *isa.Operand) string {
	text := d.operandBits(o) + ", width: " + strconv.Itoa(o.Range().Width())
	if o.Fixed != 0 {
		text += ", fixed: " + hex(o.Fixed)
	}
	if d.Adjusts {
		text += fmt.Sprintf(", sign: %#x, scale: %d", o.Sign, o.Scale)
	}
	if o.Values != nil {
		text += fmt.Sprintf(", values: %#v", o.Values)
	}
	return text
}

// operandBits returns those of the fields which name the operand and find its bits.
func (d *decoderPrinter) operandBits(o *isa.Operand) string {
	text, pieces := "name: "+quote(o.Name), pieceLiterals(o)
	if len(pieces) > 0 {
		text += ", first: " + d.scope["piece"] + pieces[0]
	}
	if len(pieces) > 1 {
		text += ", more: " + d.pieceList(pieces[1:])
	}
	return text
}

func pieceLiterals(o *isa.Operand) []string {
	var pieces []string
	for _, p := range movedPieces(o) {
		pieces = append(pieces, fmt.Sprintf("{%#x, %d, %d}", p.mask, p.left&63, p.half))
	}
	return pieces
}

func (d *decoderPrinter) pieceList(pieces []string) string {
	return "[]" + d.scope["piece"] + "{" + strings.Join(pieces, ", ") + "}"
}
