package isa

import (
	"cmp"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A layout says where the bits of Inst are stored.
type layout struct {
	reversed bool
	wordSize int // 0 if an instruction is one word
	// fields has what the TableLayout defs say, by the size of an instruction.
	fields map[int][]bitRange
	// places has that of each bit of Inst, by the size of an instruction.
	places [MaxInstructionSize + 1][]int
}

// A bitRange is the bits from high down to low.
type bitRange struct{ high, low int }

func (r bitRange) width() int { return r.high - r.low + 1 }

// readLayout reads the order of bytes, words and bits.
func (s *reader) readLayout() {
	if r := firstThatGives(slices.Concat([]*tgparse.Record{s.table}, s.subtarget.triples), "ByteOrder"); r != nil {
		s.Decoder.BigEndian = s.OneOf(r, "ByteOrder", "little", "big") == "big"
	}

	reversed, isGiven := s.table.Value("ReversedBits").Bool()
	s.layout.reversed = reversed || !isGiven && slices.ContainsFunc(s.Records.DerivedFrom("Target"), reversesBits)

	if size, ok := s.table.Value("WordSize").Int(); ok && (size < 1 || size > MaxInstructionSize) {
		s.Add(td.ErrorIn(s.table, "WordSize", diag.BadOption,
			"WordSize is %d, want 1 to %d bytes", size, MaxInstructionSize))
	} else {
		s.layout.wordSize = int(size)
	}

	s.layout.fields = map[int][]bitRange{}
	for _, r := range s.rules("TableLayout") {
		fields, size := s.readFields(r)
		isOverruled := s.layout.fields[size] != nil || isBuiltIn(r) && s.layout.wordSize != 0
		if fields != nil && !isOverruled {
			s.layout.fields[size] = fields
		}
	}
}

func reversesBits(target *tgparse.Record) bool {
	info, ok := target.Value("InstructionSet").Record()
	return ok && td.Flag(info, "isLittleEndianEncoding")
}

// readFields returns those of a TableLayout, and the bytes that they fill. After an error there are none.
func (s *reader) readFields(r *tgparse.Record) (fields []bitRange, size int) {
	list := r.Value("Fields")
	for i := range list.Len() {
		field, ok := rangeOf(list.Index(i))
		if !ok {
			s.Add(diag.Errorf(td.ElementAt(r, "Fields", i), diag.BadOption,
				"the field is %s, want its highest and its lowest bit, as in [15, 8]", td.Shown(list.Index(i))))
			return nil, 0
		}
		fields = append(fields, field)
	}
	next, isWhole := 0, true
	for _, field := range slices.SortedFunc(slices.Values(fields), func(a, b bitRange) int { return a.low - b.low }) {
		isWhole = isWhole && field.low == next
		next = field.high + 1
	}
	if !isWhole || next == 0 || next%8 != 0 {
		s.Add(td.ErrorIn(r, "Fields", diag.BadOption, "want fields that have each bit of some whole bytes once"))
		return nil, 0
	}
	return fields, next / 8
}

func rangeOf(pair tgparse.Value) (r bitRange, ok bool) {
	if pair.Len() != 2 {
		return r, false
	}
	high, hasHigh := pair.Index(0).Int()
	low, hasLow := pair.Index(1).Int()
	return bitRange{int(high), int(low)}, hasHigh && hasLow && 0 <= low && low <= high && high < 8*MaxInstructionSize
}

// placeBits gives each instruction its Encoding.
func (s *reader) placeBits() {
	longest, common := 0, 0
	for _, in := range s.encoded {
		longest = max(longest, in.size)
		for size := in.size; size != 0; {
			common, size = size, common%size
		}
	}
	s.settleWordSize(common)
	s.Decoder.Span = 1 << bits.Len(uint(longest-1))
	for _, in := range s.encoded {
		if s.layout.places[in.size] == nil {
			s.layout.places[in.size] = s.placesOf(in.size)
		}
	}
	encodings := make([]Encoding, len(s.encoded))
	td.InParallel(len(s.encoded), func(i int) {
		in := s.encoded[i]
		encodings[i] = in.placed(s.layout.places[in.size])
		encodings[i].Text = in.spelt(s.layout.reversed)
		in.Encoding = &encodings[i]
	})
	for _, in := range s.encoded[len(s.Instructions):] {
		in.row.Additional = append(in.row.Additional, in.Encoding)
	}
}

// settleWordSize checks it against the greatest number of bytes that divides the size of every instruction.
func (s *reader) settleWordSize(common int) {
	l := &s.layout
	if l.wordSize == 0 && l.reversed { // bit 0 comes first, and so does its word
		l.wordSize = common
	}
	if l.wordSize != 0 && common%l.wordSize != 0 {
		odd := s.encoded[slices.IndexFunc(s.encoded, func(in *Instruction) bool { return in.size%l.wordSize != 0 })]
		s.Add(td.ErrorIn(s.table, "WordSize", diag.BadOption,
			"%s has %d bytes, which are not whole words of %d", odd.called(), odd.size, l.wordSize))
		l.wordSize = 0
	}
}

// fieldsOf returns those of an instruction of some size, in the order in which they are stored.
func (l *layout) fieldsOf(size int) []bitRange {
	if fields := l.fields[size]; fields != nil {
		return fields
	}
	var words []bitRange
	width := 8 * cmp.Or(l.wordSize, size)
	for end := 8 * size; end > 0; end -= width {
		words = append(words, bitRange{end - 1, end - width})
	}
	return words
}

// placesOf returns the place of each bit of Inst, in an instruction of the given size.
func (s *reader) placesOf(size int) []int {
	places := make([]int, 8*size)
	stored := 0 // the number of bits before the next
	for _, field := range s.layout.fieldsOf(size) {
		for i := range field.width() {
			if s.Decoder.BigEndian {
				places[field.high-i] = s.Decoder.Place(stored/8) + 7 - stored%8
			} else {
				places[field.low+i] = s.Decoder.Place(stored/8) + stored%8
			}
			stored++
		}
	}
	if s.layout.reversed {
		slices.Reverse(places)
	}
	return places
}

// texts returns the fields for each size, as in "15-0 31-16".
func (l *layout) texts() []string {
	var texts []string
	for _, size := range slices.Sorted(maps.Keys(l.fields)) {
		var fields []string
		for _, field := range l.fields[size] {
			fields = append(fields, fmt.Sprintf("%d-%d", field.high, field.low))
		}
		texts = append(texts, strings.Join(fields, " "))
	}
	return texts
}
