package isa

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/isa/bitmatch"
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

// A reader holds what the instructions of one table share while they are read.
type reader struct {
	td.Reader
	*Set
	table    *tgparse.Record
	class    *tgparse.Class // of the instructions
	wordSize int            // 0 if an instruction is one word
	reversed bool
}

// Read reads and checks the instructions that an InstructionTable def asks for,
// which are defs of the class. It returns nil if mistakes leave no set to build.
func Read(in td.Reader, table *tgparse.Record, class *tgparse.Class) *Set {
	s := &reader{Reader: in, Set: &Set{Decoder: &Decoder{}}, table: table, class: class}
	s.readBitOrder()
	if !s.readInstructions() {
		return nil
	}
	s.placeBits()
	s.applyOperandOptions()
	s.applyTrailers()
	if !s.buildDecoder() {
		return nil
	}
	s.checkEncodings()
	s.describe()
	return s.Set
}

// optionDefs returns the defs of an option class that are for this table.
func (s *reader) optionDefs(class string) []*tgparse.Record {
	var defs []*tgparse.Record
	for _, r := range s.Records.DerivedFrom(class) {
		if table, _ := r.Value("Table").Record(); table == s.table {
			defs = append(defs, r)
		} else if r.Value("Table").IsUnset() {
			s.AddMissing(td.ErrorAt(r, diag.BadOption, "this def does not set Table"))
		}
	}
	return defs
}

func (s *reader) readBitOrder() {
	r := s.table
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
func (s *reader) readInstructions() bool {
	enabled, ok := s.predicateTest()
	if !ok {
		return false
	}
	namespaces, defs := s.Settings(s.table, "Namespaces"), s.Records.DerivedFrom(s.class.Name())
	chooses := !s.table.Value("Namespaces").IsUnset()
	all := make([]Instruction, len(defs))
	td.InParallel(len(defs), func(i int) {
		in, r := &all[i], defs[i]
		if td.Flag(r, "isPseudo") || td.Flag(r, "isCodeGenOnly") || td.Flag(r, "isAsmParserOnly") {
			return
		}
		if in.namespace = td.Text(r, namespaceField); chooses {
			in.tier = slices.IndexFunc(namespaces, func(name td.Setting) bool { return name.Text == in.namespace })
		}
		if in.tier >= 0 && enabled(in, r) {
			in.Record, in.Name = r, td.OwnName(r)
			in.Mnemonic, in.written = mnemonicOf(r), readEncoding(r)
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
		if in.Record == nil {
			continue
		}
		in.isUsers = !in.Record.Span().File.Library || !td.FileOf(in.Record).Library
		if s.isEncoded(in) {
			in.Index = len(s.Instructions)
			s.Instructions = append(s.Instructions, in)
		}
	}
	for _, name := range namespaces {
		if !present[name.Text] {
			d := diag.Errorf(name.Span, diag.BadOption, "no instruction is in the namespace '%s'", name.Text)
			s.AddMissing(report.Suggest(d, name.Text, spell.Nearest(name.Text, maps.Keys(present))))
		}
	}
	if len(s.Instructions) == 0 && !s.HasErrors() {
		s.AddMissing(report.WithHint(diag.Errorf(s.table.Span(), diag.BadEncoding, "table '%s' has no instructions", s.table.Name()),
			"a row is a def of class '%s' that has a field bits<n> Inst, and whose Size, if it has one, is not 0", s.class.Name()))
	}
	return len(s.Instructions) > 0
}

// isEncoded reports whether an instruction can be a row. If not, it says why, unless libraries do that on purpose.
func (s *reader) isEncoded(in *Instruction) bool {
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
func (s *reader) placeBits() {
	longest, common := 0, 0
	for _, in := range s.Instructions {
		longest = max(longest, in.size)
		for size := in.size; size != 0; {
			common, size = size, common%size
		}
	}
	if s.wordSize == 0 && s.reversed { // bit 0 comes first, and so does its word
		s.wordSize = common
	}
	if s.wordSize != 0 && common%s.wordSize != 0 {
		odd := s.Instructions[slices.IndexFunc(s.Instructions, func(in *Instruction) bool { return in.size%s.wordSize != 0 })]
		s.Add(td.ErrorIn(s.table, "WordSize", diag.BadOption, "%s has %d bytes, which are not whole words of %d", odd.called(), odd.size, s.wordSize))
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
	encodings := make([]Encoding, len(s.Instructions))
	td.InParallel(len(s.Instructions), func(i int) {
		in := s.Instructions[i]
		encodings[i] = in.placed(places[in.size])
		encodings[i].Text = in.spelt(s.reversed)
		in.Encoding = &encodings[i]
	})
}

// place returns that of a bit of Inst, in an instruction of the given size.
func (s *reader) place(size, bit int) int {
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
func (s *reader) buildDecoder() bool {
	order := make([]Candidate, 0, len(s.Instructions))
	for _, row := range s.Instructions {
		if order = row.appendCandidates(order); len(order) > maxInstructions {
			s.Add(diag.Errorf(s.table.Span(), diag.Limit, "table '%s' has more than %d encodings, counting each choice of Values and of repeated bits", s.table.Name(), maxInstructions))
			return false
		}
	}
	slices.SortStableFunc(order, func(x, y Candidate) int {
		a, b := x.Instruction, y.Instruction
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
		patterns[i], extents[i] = c.Pattern, extentOf[c.Instruction.Encoding.Size]
	}
	s.Decoder.Order, s.Decoder.Tree = order, bitmatch.NewTree(patterns, extents)
	return true
}

// appendCandidates appends those of the row, or more than the limit.
func (r *Instruction) appendCandidates(all []Candidate) []Candidate {
	first := len(all)
	all = append(all, Candidate{r.Encoding.Pattern, r, r.Encoding})
	for _, o := range r.Encoding.Operands {
		var narrowed []Candidate
		for choice := range o.choices {
			for _, c := range all[first:] {
				if narrowed = append(narrowed, Candidate{c.And(choice), r, r.Encoding}); first+len(narrowed) > maxInstructions {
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
