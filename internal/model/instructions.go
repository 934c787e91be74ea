package model

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/model/bitmatch"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

const (
	instField      = "Inst"
	namespaceField = "DecoderNamespace"
	// maxInstructions bounds the rows of a table and its other candidates, so that 16 bits can number them.
	maxInstructions = 1<<16 - 1
)

// An instruction is a def on its way to becoming a row.
type instruction struct {
	*Row
	// isUsers says that the def is not in a library, whose encodings are taken as they are.
	isUsers   bool
	namespace string
	tier      int  // rows of a lower tier are tried first
	gated     bool // a predicate lets it in
	mnemonic  string
	written            // the encoding
	trailing  []string // its Trailers, for people to read
	// mistakes wait here, since instructions are read in parallel.
	mistakes []diag.Diagnostic
}

// An instructionSet is what the instructions of one table share.
type instructionSet struct {
	*builder
	*Table
	declaration  *declaration
	instructions []*instruction // parallel to Rows
	wordSize     int            // 0 if an instruction is one word
	reversed     bool
}

// instructionRows begins an InstructionTable, with all that a cell can refer to.
func (b *builder) instructionRows(d *declaration) {
	if !b.isSound(d) {
		return
	}
	b.refuse(d, d.tableOptions, "NameField", "Columns")
	s := &instructionSet{builder: b, declaration: d, Table: &Table{
		Heading: d.Heading, Kind: InstructionTable, Noun: b.noun(d, "instruction"), NameField: DefName,
		Prefix: d.tableOptions.Get("Prefix"), ConstantPrefix: d.tableOptions.Get("ConstantPrefix"), class: d.class, Decoder: &Decoder{},
	}}
	s.readBitOrder()
	if !s.readInstructions() {
		return
	}
	b.nameRows(s.Table)
	s.placeBits()
	s.applyOperandOptions()
	s.applyTrailers()
	if s.buildDecoder() {
		s.checkEncodings()
		d.table, d.instructions = s.Table, s
	}
}

func (s *instructionSet) readBitOrder() {
	r := s.declaration.record
	var o td.Options
	s.Gather(&o, r, "ByteOrder")
	s.Decoder.BigEndian = s.OneOf(o, "ByteOrder", "little", "big").Text == "big"
	var given bool
	if s.reversed, given = r.Value("ReversedBits").Bool(); !given {
		s.reversed = slices.ContainsFunc(s.Records.DerivedFrom("Target"), func(target *tgparse.Record) bool {
			info, ok := target.Value("InstructionSet").Record()
			return ok && td.Flag(info, "isLittleEndianEncoding")
		})
	}
	if size, ok := r.Value("WordSize").Int(); ok && (size < 1 || size > MaxInstructionSize) {
		s.Add(td.ErrorIn(r, "WordSize", diag.BadOption, "WordSize is %d, want 1 to %d bytes", size, MaxInstructionSize))
	} else {
		s.wordSize = int(size)
	}
}

// readInstructions finds the rows, and reports whether there is a table to build.
func (s *instructionSet) readInstructions() bool {
	enabled, ok := s.predicateTest()
	if !ok {
		return false
	}
	namespaces, defs := s.Settings(s.declaration.record, "Namespaces"), s.Records.DerivedFrom(s.class.Name())
	chooses := !s.declaration.record.Value("Namespaces").IsUnset()
	all := make([]instruction, len(defs))
	td.InParallel(len(defs), func(i int) {
		in, r := &all[i], defs[i]
		if td.Flag(r, "isPseudo") || td.Flag(r, "isCodeGenOnly") || td.Flag(r, "isAsmParserOnly") {
			return
		}
		if in.namespace = td.Text(r, namespaceField); chooses {
			in.tier = slices.IndexFunc(namespaces, func(name Setting) bool { return name.Text == in.namespace })
		}
		if in.tier >= 0 && enabled(in, r) {
			in.Row = &Row{Record: r, table: s.Table}
			in.mnemonic, in.written = mnemonicOf(r), readEncoding(r)
			if !chooses && in.namespace != "" && !in.gated {
				in.tier = 1 // LLVM's C++ tries such a namespace only when it sees fit
			}
		}
	})
	present := map[string]bool{}
	for i := range all {
		in := &all[i]
		present[in.namespace] = true
		for _, d := range in.mistakes {
			s.AddMissing(d)
		}
		if in.Row == nil {
			continue
		}
		if in.isUsers = !s.Origin(in.Record.Span().File).Library || !s.Origin(td.FileOf(in.Record)).Library; s.isEncoded(in) {
			in.Index = len(s.Rows)
			s.Rows, s.instructions = append(s.Rows, in.Row), append(s.instructions, in)
		}
	}
	for _, name := range namespaces {
		if !present[name.Text] {
			d := diag.Errorf(name.Span, diag.BadOption, "no instruction is in the namespace '%s'", name.Text)
			s.AddMissing(report.Suggest(d, name.Text, spell.Nearest(name.Text, maps.Keys(present))))
		}
	}
	if len(s.Rows) == 0 && !s.HasErrors() {
		s.AddMissing(report.WithHint(diag.Errorf(s.Span, diag.BadEncoding, "table '%s' has no instructions", s.Name),
			"a row is a def of class '%s' that has a field bits<n> Inst, and whose Size, if it has one, is not 0", s.class.Name()))
	}
	return len(s.Rows) > 0
}

// isEncoded reports whether an instruction can be a row. If not, it says why, unless libraries do that on purpose.
func (s *instructionSet) isEncoded(in *instruction) bool {
	if in.isUsers && td.OwnName(in.Record) == "" {
		s.Add(td.ErrorAt(in.Record, diag.NoName, "this instruction needs a name"))
		return false
	}
	kind := in.flaw.kind
	if kind == sound || kind == slip && !in.isUsers {
		return true
	}
	switch {
	case kind == failed || kind == unencoded && !in.isUsers || s.IsFull():
	case kind == unencoded || !in.isUsers:
		d := in.withOrigin(report.Warningf(td.SetAt(in.Record, instField), diag.BadEncoding, "%s is left out: %s", in.called(), in.flaw.reason))
		if in.isUsers {
			d = report.WithHint(d, "if that is meant, set the bit isPseudo")
		}
		s.Add(d)
	default:
		s.AddMissing(in.withOrigin(diag.Errorf(td.SetAt(in.Record, instField), diag.BadEncoding, "%s cannot be encoded: %s", in.called(), in.flaw.reason)))
	}
	return false
}

// mnemonicOf returns the first word of r's AsmString, or else its Mnemonic, or else its name in small letters.
func mnemonicOf(r *tgparse.Record) string {
	var word []byte
	asm, skipping := strings.TrimSpace(td.Text(r, "AsmString")), false
	for i := 0; i < len(asm); i++ {
		switch c := asm[i]; {
		case c == '{' || c == '}' || c == '|': // of the variants in {a|b}, the first counts
			skipping = c == '|'
		case skipping:
		case c == '$':
			word, i = []byte(strings.TrimSuffix(string(word), ".")), len(asm)
		case c <= ' ':
			i = len(asm)
		default:
			word = append(word, c)
		}
	}
	if len(word) > 0 {
		return string(word)
	}
	return cmp.Or(td.Text(r, "Mnemonic"), strings.ToLower(td.OwnName(r)))
}

// placeBits gives each row its Encoding.
func (s *instructionSet) placeBits() {
	longest, common := 0, 0
	for _, in := range s.instructions {
		longest = max(longest, in.size)
		for size := in.size; size != 0; {
			common, size = size, common%size
		}
	}
	if s.wordSize == 0 && s.reversed { // bit 0 comes first, and so does its word
		s.wordSize = common
	}
	if s.wordSize != 0 && common%s.wordSize != 0 {
		odd := s.instructions[slices.IndexFunc(s.instructions, func(in *instruction) bool { return in.size%s.wordSize != 0 })]
		s.Add(td.ErrorIn(s.declaration.record, "WordSize", diag.BadOption, "%s has %d bytes, which are not whole words of %d", odd.called(), odd.size, s.wordSize))
		s.wordSize = 0
	}
	s.Decoder.Span = 1 << bits.Len(uint(longest-1))
	var places [MaxInstructionSize + 1][]int // by size, then by bit of Inst
	for size := range longest + 1 {
		for bit := range 8 * size {
			if size%max(s.wordSize, 1) == 0 {
				places[size] = append(places[size], s.place(size, bit))
			}
		}
	}
	encodings := make([]Encoding, len(s.instructions))
	td.InParallel(len(s.instructions), func(i int) {
		in := s.instructions[i]
		encodings[i] = in.placed(places[in.size])
		in.Encoding = &encodings[i]
	})
}

// place returns that of a bit of Inst, in an instruction of the given size.
func (s *instructionSet) place(size, bit int) int {
	if s.reversed {
		bit = 8*size - 1 - bit
	}
	index := size - 1 - bit/8 // from the most significant byte
	if word := cmp.Or(s.wordSize, size); !s.Decoder.BigEndian {
		index += word - 1 - 2*(index%word)
	}
	return s.Decoder.Place(index) + bit%8
}

// buildDecoder orders the candidates: by tier, then the one with more known
// bits, then the shorter. It reports whether they are within the limit.
func (s *instructionSet) buildDecoder() bool {
	order := make([]Candidate, 0, len(s.Rows))
	for _, row := range s.Rows {
		if order = row.appendCandidates(order); len(order) > maxInstructions {
			s.Add(diag.Errorf(s.Span, diag.Limit, "table '%s' has more than %d encodings, counting each choice of Values and of repeated bits", s.Name, maxInstructions))
			return false
		}
	}
	slices.SortStableFunc(order, func(x, y Candidate) int {
		a, b := s.instructions[x.Row.Index], s.instructions[y.Row.Index]
		if n := cmp.Or(a.tier-b.tier, y.Mask.Count()-x.Mask.Count(), a.size-b.size); n != 0 {
			return n
		}
		// A namespace is there to give an encoding another meaning, so a row that is in one wins.
		return cmp.Or(min(len(b.namespace), 1)-min(len(a.namespace), 1), cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.Name, b.Name))
	})
	var extentOf [MaxInstructionSize + 1]bitmatch.Word
	for size := range s.Decoder.Span + 1 {
		extentOf[size] = s.Decoder.Extent(size)
	}
	patterns, extents := make([]bitmatch.Pattern, len(order)), make([]bitmatch.Word, len(order))
	for i, c := range order {
		patterns[i], extents[i] = c.Pattern, extentOf[c.Row.Encoding.Size]
	}
	s.Decoder.Order, s.Decoder.Tree = order, bitmatch.NewTree(patterns, extents)
	return true
}

// appendCandidates appends those of the row, or more than the limit.
func (r *Row) appendCandidates(all []Candidate) []Candidate {
	first := len(all)
	all = append(all, Candidate{r.Encoding.Pattern, r})
	for _, o := range r.Encoding.Operands {
		var narrowed []Candidate
		for choice := range o.choices {
			for _, c := range all[first:] {
				if narrowed = append(narrowed, Candidate{c.And(choice), r}); first+len(narrowed) > maxInstructions {
					return append(all[:first], narrowed...)
				}
			}
		}
		if narrowed != nil {
			all = append(all[:first], narrowed...)
		}
	}
	return all
}
