package isa

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// checkLongerRivals warns of each instruction whose bytes can also begin a longer one that wins.
// Those bytes swallow the next instruction, and do not decode at the end of a program.
func (c *checker) checkLongerRivals(reached map[*Instruction]bool) {
	bySize := map[int][]int{} // the positions of the candidates that can win
	for i, candidate := range c.order {
		if !candidate.isRefused() && reached[candidate.source] {
			bySize[candidate.Encoding.Size] = append(bySize[candidate.Encoding.Size], i)
		}
	}
	var longer []int
	for _, size := range slices.Backward(slices.Sorted(maps.Keys(bySize))) {
		c.checkAgainstLonger(bySize[size], longer)
		longer = append(longer, bySize[size]...)
		slices.Sort(longer)
	}
}

// checkAgainstLonger checks the candidates at some positions against those at others.
func (c *checker) checkAgainstLonger(shorter, longer []int) {
	patterns := make([]bitmatch.Pattern, len(longer))
	for i, position := range longer {
		patterns[i] = c.order[position].Pattern
	}
	index := bitmatch.NewIndex(patterns)
	warned := map[*Instruction]bool{}
	for _, position := range shorter {
		mine := c.order[position]
		if warned[mine.source] || c.budget < 0 || !c.MaySearch() {
			continue
		}
		var rivals []Candidate
		for _, i := range c.rivalsIn(index, 0, len(longer), mine.Pattern) {
			if c.swallows(longer[i], position) {
				rivals = append(rivals, c.order[longer[i]])
			}
		}
		if len(rivals) > 0 {
			warned[mine.source] = true
			c.warnOfLongerRivals(mine.source, rivals)
		}
	}
}

// swallows reports whether the candidate at one position takes words from that at another, by the user's doing.
func (c *checker) swallows(longer, shorter int) bool {
	rival, mine := c.order[longer], c.order[shorter]
	if longer > shorter || !rival.source.isUsers && !mine.source.isUsers {
		return false
	}
	_, wins := c.freeWordOf(mine.And(rival.Pattern), longer)
	return wins && c.budget >= 0
}

func (c *checker) warnOfLongerRivals(in *Instruction, rivals []Candidate) {
	first := rivals[0].source
	blamed := in
	if !in.isUsers {
		blamed = first
	}
	d := report.Warningf(blamed.def().Span(), diag.EncodingOverlap,
		"the bytes of %s can also begin %s, which is longer and wins", in.called(), first.called())
	d = c.withEncoding(c.withEncoding(blamed.withOrigin(d), in), first)
	for i := range in.Encoding.Operands {
		o := &in.Encoding.Operands[i]
		if values := safeValues(o, rivals); values != "" {
			d = report.WithHint(d,
				`to rule those out: def : TableOperand<%s, "%s"> { let Class = "%s"; let Values = %s; }`,
				c.table.Name(), o.Name, in.Name, values)
			break
		}
	}
	c.Add(d)
}

// safeValues spells the list of an operand's values with which no rival matches. It
// returns "" if there are none, or if the operand has too many values to try.
func safeValues(o *Operand, rivals []Candidate) string {
	const mostBits = 12
	if bits.Len64(o.bits()) > mostBits || o.Values != nil {
		return ""
	}
	var values []int64
	for held := range o.bits() + 1 {
		words := o.pattern(o.bits(), held)
		if held&^o.bits() == 0 && !slices.ContainsFunc(rivals, func(c Candidate) bool { return c.Overlaps(words) }) {
			values = append(values, int64(o.value(held)))
		}
	}
	slices.Sort(values)
	return speltList(values)
}

// speltList returns TableGen for a list of ascending numbers, with !range for a long run. It gives "" for none.
func speltList(values []int64) string {
	const longRun = 4
	var parts, loose []string
	endLoose := func() {
		if len(loose) > 0 {
			parts, loose = append(parts, "["+strings.Join(loose, ", ")+"]"), nil
		}
	}
	for len(values) > 0 {
		run := 1
		for run < len(values) && values[run] == values[0]+int64(run) {
			run++
		}
		if run < longRun {
			loose, values = append(loose, strconv.FormatInt(values[0], 10)), values[1:]
			continue
		}
		endLoose()
		parts, values = append(parts, fmt.Sprintf("!range(%d, %d)", values[0], values[run-1]+1)), values[run:]
	}
	endLoose()
	if len(parts) > 1 {
		return "!listconcat(" + strings.Join(parts, ", ") + ")"
	}
	return strings.Join(parts, "")
}
