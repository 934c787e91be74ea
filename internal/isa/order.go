package isa

import (
	"cmp"
	"slices"

	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// maxCandidates bounds those of a table, so that 16 bits can number them.
const maxCandidates = 1<<16 - 1

// buildDecoder puts the candidates in order, and reports whether they are within the limit.
func (s *reader) buildDecoder() bool {
	order := make([]Candidate, 0, len(s.encoded))
	for i := 0; i < len(s.encoded) && len(order) <= maxCandidates; i++ {
		order = s.encoded[i].appendCandidates(order)
	}
	if len(order) <= maxCandidates {
		slices.SortStableFunc(order, compareCandidates)
		for i := range order {
			order[i].whole = order[i].Pattern
		}
		order = applyExceptions(order)
	}
	if len(order) > maxCandidates {
		s.Add(diag.Errorf(s.table.Span(), diag.Limit,
			"table '%s' has more than %d encodings, counting each choice of Values and of repeated bits",
			s.table.Name(), maxCandidates))
		return false
	}
	var extentOf [MaxInstructionSize + 1]bitmatch.Word
	for size := range s.Decoder.Span + 1 {
		extentOf[size] = s.Decoder.Extent(size)
	}
	extents := make([]bitmatch.Word, len(order))
	for i, c := range order {
		extents[i] = extentOf[c.Encoding.Size]
	}
	s.Decoder.Order, s.Decoder.Tree = order, bitmatch.NewTree(patternsOf(order), extents)
	return true
}

// compareCandidates puts first the lower tier, then the one with more known bits, and then the shorter.
func compareCandidates(x, y Candidate) int {
	a, b := x.source, y.source
	if n := cmp.Or(a.tier-b.tier, y.Mask.Count()-x.Mask.Count(), a.size-b.size); n != 0 {
		return n
	}
	// A namespace is there to give an encoding another meaning, so a row that is in one wins.
	isNamed := func(in *Instruction) int { return min(len(in.namespace), 1) }
	return cmp.Or(isNamed(b)-isNamed(a), cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.Name, b.Name))
}

func patternsOf(candidates []Candidate) []bitmatch.Pattern {
	patterns := make([]bitmatch.Pattern, len(candidates))
	for i, c := range candidates {
		patterns[i] = c.Pattern
	}
	return patterns
}

// with returns the candidate with another pattern.
func (c Candidate) with(p bitmatch.Pattern) Candidate {
	c.Pattern = p
	return c
}

// appendCandidates appends one for each choice that an instruction's operands leave, or more than the limit.
func (in *Instruction) appendCandidates(all []Candidate) []Candidate {
	first := len(all)
	all = append(all, Candidate{Pattern: in.Encoding.Pattern, Instruction: in.row, Encoding: in.Encoding, source: in})
	for _, o := range in.Encoding.Operands {
		var narrowed []Candidate
		for choice := range o.choices {
			for _, c := range all[first:] {
				narrowed = append(narrowed, c.with(c.And(choice)))
				if first+len(narrowed) > maxCandidates {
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

// applyExceptions takes from each candidate the words that its conditions rule out.
// The result keeps their order. It stops early once it is longer than the limit.
func applyExceptions(order []Candidate) []Candidate {
	if !slices.ContainsFunc(order, func(c Candidate) bool { return len(c.source.exceptions) > 0 }) {
		return order
	}
	index := bitmatch.NewIndex(patternsOf(order))
	result := make([]Candidate, 0, len(order))
	for i := 0; i < len(order) && len(result) <= maxCandidates; i++ {
		parts, refused := splitByConditions(i, order, index)
		for _, words := range refused {
			for _, part := range parts {
				if part.Overlaps(words) && len(result) <= maxCandidates {
					refusal := order[i].with(part.And(words))
					refusal.Instruction = nil
					result = append(result, refusal)
				}
			}
		}
		for _, part := range parts {
			result = append(result, order[i].with(part))
		}
	}
	return result
}

// splitByConditions returns the parts of the candidate at a position that are left
// once later candidates have their words, and the words to refuse in those parts.
func splitByConditions(position int, order []Candidate, index *bitmatch.Index) (parts, refused []bitmatch.Pattern) {
	c := order[position]
	parts, refused = []bitmatch.Pattern{c.Pattern}, slices.Clone(c.source.refused)
	for _, words := range c.source.unless {
		if !c.Overlaps(words) || len(parts) > maxCandidates {
			continue
		}
		switch fateOf(c.And(words), position, order, index) {
		case takenEarlier:
		case takenByNone: // one more candidate is less than the many parts around the words
			refused = append(refused, words)
		case takenLater:
			parts = bitmatch.Without(parts, words)
		}
	}
	return parts, refused
}

// A fate is what becomes of words that a candidate does not take.
type fate uint8

const (
	takenByNone  fate = iota
	takenEarlier      // an earlier candidate has them all
	takenLater        // a later one may have some
)

// fateOf returns that of some words of the candidate at the given position.
func fateOf(words bitmatch.Pattern, position int, order []Candidate, index *bitmatch.Index) fate {
	result := takenByNone
	for i := range index.Overlapping(words) {
		other := order[i]
		if i < position && words.Within(other.Pattern) && !slices.ContainsFunc(other.source.unless, words.Overlaps) {
			return takenEarlier
		}
		if i > position && !slices.ContainsFunc(other.source.unless, words.Within) {
			result = takenLater
		}
	}
	return result
}
