package golang

import (
	"cmp"
	"embed"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/tblgo/tblgo/internal/isa"
	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/model"
)

// The code of an instruction table is the same for all, but for what a table does not need. It is kept
// in instructions/*.tmpl, whose actions ask a decoderPrinter. In what they give, $name stands for a Go name.
//
//go:embed instructions/*.tmpl
var instructionFiles embed.FS

var instructionTemplates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(instructionFiles, "instructions/*.tmpl"))
})

// privateParts are the names in those templates that stand for something unexported. They are functions
// rather than methods of Inst and Op, so that users can give those types any methods of their own.
var privateParts = strings.Fields(`
	word load extents encoding encodings encodingOf indexOf format formats operand piece trailer trailerOf
	sizes operandCounts guesses nodes leaves leafOf scan checked cannotHold
	syntax syntaxes form formLists slot value values name raw decimal withSign hexadecimal appendShort
	parser reading byWord isWordByte toLower firstWord firstToken`)

// A decoderPrinter writes the code and data for one instruction table.
type decoderPrinter struct {
	*printer
	*isa.Decoder
	set   *isa.Set
	names *tableNames

	// encodings is the generated array. It has none at index 0, then the own encoding of each
	// instruction at the number of its Op, then the additional ones, and then the other candidates.
	encodings []storedEncoding
	// homes is how many of those are not just candidates, and so can be that of an Inst.
	homes       int
	ofCandidate []int // indexes into encodings

	// What the table needs, so that the code leaves out the rest.
	Fixes    bool // some operand has bits that its field sets
	Adjusts  bool // some operand has a sign or a scale
	Scatters bool // operands in several pieces are common; see earlyPieces
	Limits   bool // some operand has Values
	Trailing int  // the most bytes that trail an instruction
}

// A storedEncoding is words that are one instruction's or, if that is nil, that are refused.
type storedEncoding struct {
	bitmatch.Pattern
	instruction *isa.Instruction
	encoding    *isa.Encoding
	// home is the index of the one that has the whole pattern of the same encoding.
	home int
}

// decoder writes the code and data that turn bytes into rows, and back.
func (p *printer) decoder(t *model.Table, names *tableNames) {
	d := &decoderPrinter{printer: p, Decoder: t.InstructionSet.Decoder, set: t.InstructionSet, names: names}
	d.listEncodings()
	d.enterFixedNames()
	for _, part := range privateParts {
		p.scope[part] = private(names.own, part)
	}
	d.execute("inst", "decode", "build")
	d.operandMethods()
	d.builders()
	d.execute("layout")
	d.tree()
	d.encodingData()
	d.shortcuts()
	d.syntax()
}

// execute writes some of the templates.
func (d *decoderPrinter) execute(files ...string) {
	var code strings.Builder
	for _, file := range files {
		code.WriteByte('\n')
		d.err = cmp.Or(d.err, instructionTemplates().ExecuteTemplate(&code, file+".tmpl", d))
	}
	d.print(code.String())
}

// listEncodings fills in encodings, and notes what they need.
func (d *decoderPrinter) listEncodings() {
	d.encodings = make([]storedEncoding, 1, len(d.Order)+1)
	homeOf := make(map[*isa.Encoding]int, len(d.set.Instructions))
	addHome := func(in *isa.Instruction, e *isa.Encoding) {
		homeOf[e] = len(d.encodings)
		d.encodings = append(d.encodings, storedEncoding{e.Pattern, in, e, homeOf[e]})
		d.noteNeeds(e)
	}
	for _, in := range d.set.Instructions {
		addHome(in, in.Encoding)
	}
	for _, in := range d.set.Instructions {
		for _, e := range in.Additional {
			addHome(in, e)
		}
	}
	d.homes = len(d.encodings)
	d.Scatters = oftenScatters(d.set.Instructions)
	for _, c := range d.Order {
		index := homeOf[c.Encoding]
		if c.Instruction == nil || c.Pattern != c.Encoding.Pattern {
			d.encodings = append(d.encodings, storedEncoding{c.Pattern, c.Instruction, c.Encoding, index})
			index = len(d.encodings) - 1
		}
		d.ofCandidate = append(d.ofCandidate, index)
	}
}

func (d *decoderPrinter) noteNeeds(e *isa.Encoding) {
	for _, o := range e.Operands {
		d.Fixes = d.Fixes || o.Fixed != 0
		d.Adjusts = d.Adjusts || o.Sign != 0 || o.Scale != 1
		d.Limits = d.Limits || o.Values != nil
	}
	for _, trailer := range e.Trailers {
		d.Trailing = max(d.Trailing, len(trailer.Words)*trailer.WordSize)
	}
}

// The templates ask these.

// Has reports whether the table has one of the names that give way to others.
func (d *decoderPrinter) Has(name string) bool { return d.scope[name] != "" }

// IsWide reports whether a word has two halves.
func (d *decoderPrinter) IsWide() bool { return d.Span > 8 }

// HalfBits returns the number of bits in the first half of a word.
func (d *decoderPrinter) HalfBits() int { return 8 * min(d.Span, 8) }

// ByteOrder returns the name of that in package binary.
func (d *decoderPrinter) ByteOrder() string {
	if d.BigEndian {
		return "BigEndian"
	}
	return "LittleEndian"
}

// HasAdditional reports whether some instruction has more than one encoding.
func (d *decoderPrinter) HasAdditional() bool { return d.homes > len(d.set.Instructions)+1 }

// HasHomes reports whether the index of some encoding is not the number of its Op.
func (d *decoderPrinter) HasHomes() bool { return len(d.encodings) > len(d.set.Instructions)+1 }

// IndexType returns a type that holds the index of any encoding.
func (d *decoderPrinter) IndexType() string { return unsignedFor(len(d.encodings)) }

// HomeType returns the smallest type that holds the index of any encoding of an Inst.
func (d *decoderPrinter) HomeType() string { return unsignedFor(d.homes - 1) }

// LongestLead returns the most bytes that a line has before its first operand.
func (d *decoderPrinter) LongestLead() (longest int) {
	for _, e := range d.encodings[1:d.homes] {
		longest = max(longest, len(e.encoding.Syntax.Lead))
	}
	return longest
}

// HasOneSize reports whether all encodings have the same.
// The next instruction can then be read before this one is known.
func (d *decoderPrinter) HasOneSize() bool {
	return !slices.ContainsFunc(d.Order, func(c isa.Candidate) bool { return c.Encoding.Size != d.Order[0].Encoding.Size })
}

// FillsSpan reports whether that size is the whole of a word.
func (d *decoderPrinter) FillsSpan() bool {
	return d.HasOneSize() && d.Order[0].Encoding.Size == d.Span
}

// Guesses reports whether Decode first tries the guess of the tree's root.
func (d *decoderPrinter) Guesses() bool { return d.Trailing == 0 }

// IsFlat reports whether the root of the tree names the one instruction that a word can be.
// Decode is then small enough for the compiler to inline.
func (d *decoderPrinter) IsFlat() bool {
	isOneLevel := len(d.Tree.Children) == 1<<d.Tree.Root.Width
	hasRivals := slices.ContainsFunc(d.Tree.Leaves, func(leaf []int) bool { return len(leaf) > 1 })
	hasSoftBits := slices.ContainsFunc(d.Order, func(c isa.Candidate) bool { return !c.Bits.AndNot(c.Mask).IsZero() })
	return isOneLevel && !hasRivals && !hasSoftBits && d.FillsSpan() && d.Span < 8 && d.Trailing == 0 && !d.HasHomes()
}

// Unbuildable returns, for each reason to refuse some instructions, their constants.
func (d *decoderPrinter) Unbuildable() map[string][]string {
	byReason := map[string][]string{}
	for _, in := range d.set.Instructions {
		if in.Unbuildable != "" {
			// The text passes through expand.
			reason := strings.ReplaceAll(quote(" cannot be built: "+in.Unbuildable), "$", `\x24`)
			byReason[reason] = append(byReason[reason], d.names.constant(in.Index))
		}
	}
	return byReason
}
