package isa

import (
	"fmt"
	"slices"

	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// searchBudget bounds the steps spent on the rivals of one table's instructions.
// Only encodings that overlap in very many ways come near it.
const searchBudget = 30_000_000

// namesShown is how many instructions one error names.
const namesShown = 3

// A checker looks for words that the user's instructions share with others.
// The rivals of a candidate are those before it that match some of its words.
type checker struct {
	*reader
	order  []Candidate
	index  *bitmatch.Index
	budget int
	// freeWord is the last that was found to have no rival.
	freeWord bitmatch.Word
}

// checkEncodings looks for mistakes in the user's instructions. LLVM's rely on
// its C++ to tell some apart, so they count only beside the user's.
func (s *reader) checkEncodings() {
	if !slices.ContainsFunc(s.encoded, func(in *Instruction) bool { return in.isUsers }) {
		return
	}
	order := s.Decoder.Order
	c := &checker{reader: s, order: order, index: bitmatch.NewIndex(patternsOf(order)), budget: searchBudget}
	c.checkCandidates()
	s.checkOperands()
	if c.budget < 0 {
		s.Add(diag.Errorf(s.table.Span(), diag.Limit,
			"the encodings of table '%s' overlap in too many ways to be checked", s.table.Name()))
	}
}

func (c *checker) checkCandidates() {
	reached := map[*Instruction]bool{}
	hidden := map[*Instruction][]int{}
	var tier *bitmatch.Index
	tierStart := 0
	for i, mine := range c.order {
		if i == 0 || mine.source.tier != c.order[i-1].source.tier {
			tierStart, tier = i, c.indexOfTier(i)
		}
		switch {
		case mine.isRefused():
		case c.budget < 0 || c.IsFull():
			reached[mine.source] = true // for all that is known
		case c.isHidden(i):
			hidden[mine.source] = append(hidden[mine.source], i)
		default:
			reached[mine.source] = true
			c.checkOverlaps(i, c.rivalsIn(tier, tierStart, i, mine.Pattern))
		}
	}
	for _, in := range c.encoded {
		if !reached[in] && !c.IsFull() {
			c.reportHidden(in, hidden[in])
		}
	}
	c.checkLongerRivals(reached)
}

// indexOfTier returns an index of the candidates of the tier that begins at a position.
func (c *checker) indexOfTier(start int) *bitmatch.Index {
	rest := c.order[start:]
	end := slices.IndexFunc(rest, func(other Candidate) bool { return other.source.tier != rest[0].source.tier })
	if end >= 0 {
		rest = rest[:end]
	}
	if len(rest) == len(c.order) {
		return c.index
	}
	return bitmatch.NewIndex(patternsOf(rest))
}

// rivalsIn returns, in order, the positions before end of the candidates that match some of the
// words. It looks in an index of the candidates from start on.
func (c *checker) rivalsIn(index *bitmatch.Index, start, end int, words bitmatch.Pattern) []int {
	var rivals []int
	for i := range index.Overlapping(words) {
		c.budget -= 2
		if start+i < end {
			rivals = append(rivals, start+i)
		}
	}
	slices.Sort(rivals)
	return rivals
}

// freeWordOf returns one of some words that no candidate before end matches, and reports whether there is one.
func (c *checker) freeWordOf(words bitmatch.Pattern, end int) (w bitmatch.Word, ok bool) {
	var rivals []bitmatch.Pattern
	for _, i := range c.rivalsIn(c.index, 0, end, words) {
		rivals = append(rivals, c.order[i].Pattern)
	}
	w, isHidden := words.Escape(rivals, &c.budget)
	return w, !isHidden
}

// isHidden reports whether rivals take all words of the candidate at a position.
func (c *checker) isHidden(position int) bool {
	// Neighbours mostly have the same rivals, and then the bits that escaped those last time do so again.
	mine := c.order[position]
	everyBit := c.Decoder.Extent(c.Decoder.Span)
	guess := mine.And(bitmatch.Pattern{Mask: everyBit.AndNot(mine.Mask), Bits: c.freeWord})
	if len(c.rivalsIn(c.index, 0, position, guess)) == 0 {
		return false
	}
	word, ok := c.freeWordOf(mine.Pattern, position)
	if ok {
		c.freeWord = word
	}
	return !ok
}

// checkOverlaps reports the first rival of the same tier that shares a word with a candidate by accident.
func (c *checker) checkOverlaps(position int, rivals []int) {
	mine := c.order[position]
	for _, i := range rivals {
		rival := c.order[i]
		isMoreSpecific := rival.whole.Within(mine.whole)
		if rival.source == mine.source || isMoreSpecific || !mine.source.isUsers && !rival.source.isUsers {
			continue
		}
		// The two are in no doubt where a third, which wins over both, has all that they share.
		word, inDoubt := c.freeWordOf(mine.And(rival.Pattern), i)
		if c.budget < 0 {
			return
		}
		if inDoubt {
			blamed, other := blame(mine.source, rival.source)
			d := td.ErrorAt(blamed.def(), diag.EncodingOverlap, "%s and %s both match %s, and neither is the more specific",
				blamed.called(), other.called(), c.speltWord(word, max(blamed.size, other.size)))
			c.Add(c.withEncoding(c.withEncoding(d, blamed), other))
			return
		}
	}
}

// blame puts first the likelier mistake of two: the user's, or else the later.
func blame(a, b *Instruction) (blamed, other *Instruction) {
	if b.isUsers && (!a.isUsers || b.Index > a.Index) {
		return b, a
	}
	return a, b
}

// reportHidden reports an instruction whose candidates, at the given positions, are all hidden.
func (c *checker) reportHidden(in *Instruction, positions []int) {
	by := c.hiders(in, positions)
	if !in.isUsers && !slices.ContainsFunc(by, func(other *Instruction) bool { return other.isUsers }) {
		return
	}
	if len(by) == 0 {
		c.Add(td.ErrorAt(in.def(), diag.NeverDecoded,
			"%s can never be decoded, since its conditions rule out all its words", in.called()))
		return
	}
	isTwin := func(other *Instruction) bool { return other.tier == in.tier && other.Encoding.Mask == in.Encoding.Mask }
	if i := slices.IndexFunc(by, isTwin); i >= 0 {
		in, by[0] = blame(in, by[i])
		by = by[:1]
	}
	d := td.ErrorAt(in.def(), diag.NeverDecoded, "%s can never be decoded, since all its words also match %s",
		in.called(), report.Some(by, namesShown, (*Instruction).called))
	d = c.withEncoding(d, in)
	for _, other := range by[:min(len(by), namesShown)] {
		d = c.withEncoding(d, other)
	}
	c.Add(report.WithHint(d, "if it is only another way to write that, set the bit isAsmParserOnly"))
}

// hiders returns the other instructions that take the words of the candidates at some positions.
func (c *checker) hiders(in *Instruction, positions []int) []*Instruction {
	var by []*Instruction
	seen := map[*Instruction]bool{in: true}
	for _, position := range positions {
		mine := c.order[position]
		for _, i := range c.rivalsIn(c.index, 0, position, mine.Pattern) {
			rival := c.order[i]
			if !seen[rival.source] {
				seen[rival.source], by = true, append(by, rival.source)
			}
			if mine.Within(rival.Pattern) {
				break // it is hidden, whatever the others do
			}
		}
	}
	return by
}

func (s *reader) withEncoding(d diag.Diagnostic, in *Instruction) diag.Diagnostic {
	at := in.def().Span()
	if at == d.Span {
		at = diag.Span{}
	}
	return d.WithNote(at, "%s is %s", in.called(), in.Encoding.Text)
}

// speltWord returns the first bytes of w as the number that Inst would be, and as they are stored.
func (s *reader) speltWord(w bitmatch.Word, size int) string {
	number, stored := make([]byte, size), make([]byte, size)
	for bit, place := range s.layout.places[size] {
		if s.layout.reversed {
			bit = 8*size - 1 - bit
		}
		if w.Has(place) {
			number[size-1-bit/8] |= 1 << (bit % 8)
		}
	}
	for i := range stored {
		place := s.Decoder.Place(i)
		stored[i] = byte(w[place/64] >> (place % 64))
	}
	return fmt.Sprintf("%#x (the bytes % x)", number, stored)
}
