package isa

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// searchBudget bounds the steps spent on the rivals of one table's instructions.
// Only encodings that overlap in very many ways come near it.
const searchBudget = 30_000_000

// checkEncodings looks for mistakes in the user's instructions. LLVM's rely on
// its C++ to tell some apart, so they count only beside the user's.
func (s *reader) checkEncodings() {
	if !slices.ContainsFunc(s.Instructions, func(in *Instruction) bool { return in.isUsers }) {
		return
	}
	budget := searchBudget
	rivals := s.rivals(&budget)
	reached, hidden := make([]bool, len(s.Instructions)), make([][]contender, len(s.Instructions))
	for i, c := range s.Decoder.Order {
		if budget < 0 || s.IsFull() {
			reached[c.Instruction.Index] = true // for all that is known
			continue
		}
		mine := contender{c.Pattern, c.Instruction}
		if _, isHidden := c.Escape(patternsOf(rivals[i]), &budget); isHidden {
			hidden[c.Instruction.Index] = append(hidden[c.Instruction.Index], rivals[i]...)
		} else {
			reached[c.Instruction.Index] = true
			s.checkOverlaps(mine, rivals[i], &budget)
		}
	}
	columns := td.Texts(s.Settings(s.table, "Columns"))
	for i, in := range s.Instructions {
		if !reached[i] && !s.IsFull() && (in.isUsers || slices.ContainsFunc(hidden[i], func(c contender) bool { return c.isUsers })) {
			s.reportHidden(in, hidden[i])
		}
		if in.isUsers && !s.IsFull() {
			s.checkOperandBits(in, columns)
		}
	}
	if budget < 0 {
		s.Add(diag.Errorf(s.table.Span(), diag.Limit, "the encodings of table '%s' overlap in too many ways to be checked", s.table.Name()))
	}
}

// A contender is a Candidate, with all that is known of its row.
type contender struct {
	pattern bitmatch.Pattern
	*Instruction
}

func patternsOf(all []contender) []bitmatch.Pattern {
	patterns := make([]bitmatch.Pattern, len(all))
	for i, c := range all {
		patterns[i] = c.pattern
	}
	return patterns
}

// rivals returns, for each candidate, those before it that match some of its words.
func (s *reader) rivals(budget *int) [][]contender {
	order := s.Decoder.Order
	indexes := make([][]int, len(order))
	for _, leaf := range s.Decoder.Tree.Leaves {
		for at, i := range leaf {
			for _, j := range leaf[:at] {
				if *budget -= 2; *budget < 0 {
					break
				}
				if order[i].Overlaps(order[j].Pattern) {
					indexes[i] = append(indexes[i], j)
				}
				if order[i].Within(order[j].Pattern) {
					break // it is hidden, whatever the others do
				}
			}
		}
	}
	rivals := make([][]contender, len(order))
	for i, found := range indexes {
		if *budget < 0 {
			break
		}
		slices.Sort(found)
		for _, j := range slices.Compact(found) {
			rivals[i] = append(rivals[i], contender{order[j].Pattern, order[j].Instruction})
		}
	}
	return rivals
}

// checkOverlaps reports the first rival that shares a word with mine by accident.
func (s *reader) checkOverlaps(mine contender, rivals []contender, budget *int) {
	patterns := patternsOf(rivals)
	for i, rival := range rivals {
		if *budget < 0 {
			return
		}
		if rival.tier != mine.tier || rival.pattern.Within(mine.pattern) || !mine.isUsers && !rival.isUsers {
			continue
		}
		// The two are in no doubt where a third, which wins over both, has all that they share.
		if word, settled := mine.pattern.And(rival.pattern).Escape(patterns[:i], budget); !settled && *budget >= 0 {
			blamed, other := blame(mine.Instruction, rival.Instruction)
			d := td.ErrorAt(blamed.Record, diag.EncodingOverlap, "%s and %s both match %s, and neither is the more specific",
				blamed.called(), other.called(), s.speltWord(word, max(blamed.size, other.size)))
			s.Add(s.withEncoding(s.withEncoding(d, blamed), other))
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

func (s *reader) reportHidden(in *Instruction, rivals []contender) {
	var by []*Instruction
	seen := map[*Instruction]bool{}
	for _, rival := range rivals {
		if !seen[rival.Instruction] {
			seen[rival.Instruction], by = true, append(by, rival.Instruction)
		}
		if rival.tier == in.tier && rival.pattern.Mask == in.Encoding.Mask {
			var twin *Instruction
			in, twin = blame(in, rival.Instruction)
			by = []*Instruction{twin}
			break
		}
	}
	d := s.withEncoding(td.ErrorAt(in.Record, diag.NeverDecoded, "%s can never be decoded, since all its words also match %s", in.called(), someNames(by)), in)
	for _, row := range by[:min(len(by), namesShown)] {
		d = s.withEncoding(d, row)
	}
	s.Add(report.WithHint(d, "if it is only another way to write that, set the bit isAsmParserOnly"))
}

// namesShown is how many instructions one error names.
const namesShown = 3

func someNames(all []*Instruction) string {
	return report.Some(all, namesShown, (*Instruction).called)
}

func (s *reader) withEncoding(d diag.Diagnostic, in *Instruction) diag.Diagnostic {
	at := in.Record.Span()
	if at == d.Span {
		at = diag.Span{}
	}
	return d.WithNote(at, "%s is %s", in.called(), in.spelt(s.reversed))
}

// speltWord returns the first bytes of w as the number that Inst would be, and as they are stored.
func (s *reader) speltWord(w bitmatch.Word, size int) string {
	number, stored := make([]byte, size), make([]byte, size)
	byteAt := func(place int) byte { return byte(w[place/64] >> (place % 64 &^ 7)) }
	for i := range size {
		top := 8*(size-i) - 1
		if s.reversed {
			top = 8 * i
		}
		number[i], stored[i] = byteAt(s.place(size, top)), byteAt(s.Decoder.Place(i))
	}
	return fmt.Sprintf("%#x (the bytes % x)", number, stored)
}

// checkOperandBits reports the bits of operands that Inst has no room for.
func (s *reader) checkOperandBits(in *Instruction, columns []string) {
	for _, o := range in.operands {
		held := (&Operand{Pieces: o.pieces}).bits()
		dropped := lowBits(min(o.width, 64)) &^ held &^ o.set
		if dropped == 0 && o.width <= 64 {
			continue
		}
		f, _ := in.Record.Field(o.name)
		d := diag.Errorf(td.UsersPlace(f.Span(), in.Record), diag.DroppedBits, "Inst has no room for %s{%s}", o.name, bitRanges(dropped, o.width))
		d = s.withEncoding(d, in)
		if low := bits.TrailingZeros64(held); dropped == lowBits(low) && low < 63 {
			d = report.WithHint(d, `if those are always 0, say so with: def : TableOperand<%s, "%s"> { let Scale = %d; }`, s.table.Name(), o.name, uint64(1)<<low)
		}
		s.Add(d)
	}
	for _, name := range in.Record.FieldNames() {
		f, _ := in.Record.Field(name)
		if f.Type.Kind() == tgparse.Bits && f.Value.IsUnset() && !in.hasOperand(name) && !slices.Contains(columns, name) && !f.Span().File.Library {
			s.Add(report.WithHint(s.withEncoding(report.Warningf(f.Span(), diag.DroppedBits, "the field '%s' has no value, and is in no bit of Inst", name), in),
				"if it is not an operand there, give it a value"))
		}
	}
}

// bitRanges spells the bits of a field that are in mask or above it, as in "7-5, 0".
func bitRanges(mask uint64, width int) string {
	has := func(i int) bool { return i >= 64 || i >= 0 && mask>>i&1 != 0 }
	var ranges []string
	for high := width - 1; high >= 0; high-- {
		if !has(high) {
			continue
		}
		text := strconv.Itoa(high)
		if has(high - 1) {
			for has(high - 1) {
				high--
			}
			text += "-" + strconv.Itoa(high)
		}
		ranges = append(ranges, text)
	}
	return strings.Join(ranges, ", ")
}
