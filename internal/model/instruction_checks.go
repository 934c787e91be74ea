package model

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/model/bitmatch"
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
func (s *instructionSet) checkEncodings() {
	if !slices.ContainsFunc(s.instructions, func(in *instruction) bool { return in.isUsers }) {
		return
	}
	budget := searchBudget
	rivals := s.rivals(&budget)
	reached, hidden := make([]bool, len(s.Rows)), make([][]contender, len(s.Rows))
	for i, c := range s.Decoder.Order {
		if budget < 0 || s.IsFull() {
			reached[c.Row.Index] = true // for all that is known
			continue
		}
		mine := contender{c.Pattern, s.instructions[c.Row.Index]}
		if _, isHidden := c.Escape(patternsOf(rivals[i]), &budget); isHidden {
			hidden[c.Row.Index] = append(hidden[c.Row.Index], rivals[i]...)
		} else {
			reached[c.Row.Index] = true
			s.checkOverlaps(mine, rivals[i], &budget)
		}
	}
	columns := td.Texts(s.Settings(s.declaration.record, "Columns"))
	for i, in := range s.instructions {
		if !reached[i] && !s.IsFull() && (in.isUsers || slices.ContainsFunc(hidden[i], func(c contender) bool { return c.isUsers })) {
			s.reportHidden(in, hidden[i])
		}
		if in.isUsers && !s.IsFull() {
			s.checkOperandBits(in, columns)
		}
	}
	if budget < 0 {
		s.Add(diag.Errorf(s.Span, diag.Limit, "the encodings of table '%s' overlap in too many ways to be checked", s.Name))
	}
}

// A contender is a Candidate, with all that is known of its row.
type contender struct {
	pattern bitmatch.Pattern
	*instruction
}

func patternsOf(all []contender) []bitmatch.Pattern {
	patterns := make([]bitmatch.Pattern, len(all))
	for i, c := range all {
		patterns[i] = c.pattern
	}
	return patterns
}

// rivals returns, for each candidate, those before it that match some of its words.
func (s *instructionSet) rivals(budget *int) [][]contender {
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
			rivals[i] = append(rivals[i], contender{order[j].Pattern, s.instructions[order[j].Row.Index]})
		}
	}
	return rivals
}

// checkOverlaps reports the first rival that shares a word with mine by accident.
func (s *instructionSet) checkOverlaps(mine contender, rivals []contender, budget *int) {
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
			blamed, other := blame(mine.instruction, rival.instruction)
			d := td.ErrorAt(blamed.Record, diag.EncodingOverlap, "%s and %s both match %s, and neither is the more specific",
				blamed.called(), other.called(), s.speltWord(word, max(blamed.size, other.size)))
			s.Add(s.withEncoding(s.withEncoding(d, blamed), other))
			return
		}
	}
}

// blame puts first the likelier mistake of two: the user's, or else the later.
func blame(a, b *instruction) (blamed, other *instruction) {
	if b.isUsers && (!a.isUsers || b.Index > a.Index) {
		return b, a
	}
	return a, b
}

func (s *instructionSet) reportHidden(in *instruction, rivals []contender) {
	var by []*Row
	seen := map[*Row]bool{}
	for _, rival := range rivals {
		if !seen[rival.Row] {
			seen[rival.Row], by = true, append(by, rival.Row)
		}
		if rival.tier == in.tier && rival.pattern.Mask == in.Encoding.Mask {
			var twin *instruction
			in, twin = blame(in, rival.instruction)
			by = []*Row{twin.Row}
			break
		}
	}
	d := s.withEncoding(td.ErrorAt(in.Record, diag.NeverDecoded, "%s can never be decoded, since all its words also match %s", in.called(), someRows(by)), in)
	for _, row := range by[:min(len(by), rowsShown)] {
		d = s.withEncoding(d, s.instructions[row.Index])
	}
	s.Add(report.WithHint(d, "if it is only another way to write that, set the bit isAsmParserOnly"))
}

func (s *instructionSet) withEncoding(d diag.Diagnostic, in *instruction) diag.Diagnostic {
	at := in.Record.Span()
	if at == d.Span {
		at = diag.Span{}
	}
	return d.WithNote(at, "%s is %s", in.called(), in.spelt(s.reversed))
}

// speltWord returns the first bytes of w as the number that Inst would be, and as they are stored.
func (s *instructionSet) speltWord(w bitmatch.Word, size int) string {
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
func (s *instructionSet) checkOperandBits(in *instruction, columns []string) {
	for _, o := range in.operands {
		held := (&Operand{Pieces: o.pieces}).bits()
		dropped := greatestUnsigned(min(o.width, 64)) &^ held &^ o.set
		if dropped == 0 && o.width <= 64 {
			continue
		}
		f, _ := in.Record.Field(o.name)
		d := diag.Errorf(td.UsersPlace(f.Span(), in.Record), diag.DroppedBits, "Inst has no room for %s{%s}", o.name, bitRanges(dropped, o.width))
		d = s.withEncoding(d, in)
		if low := bits.TrailingZeros64(held); dropped == greatestUnsigned(low) && low < 63 {
			d = report.WithHint(d, `if those are always 0, say so with: def : TableOperand<%s, "%s"> { let Scale = %d; }`, s.Name, o.name, uint64(1)<<low)
		}
		s.Add(d)
	}
	for _, name := range in.Record.FieldNames() {
		f, _ := in.Record.Field(name)
		if f.Type.Kind() == tgparse.Bits && f.Value.IsUnset() && !in.hasOperand(name) && !slices.Contains(columns, name) && !s.Origin(f.Span().File).Library {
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
