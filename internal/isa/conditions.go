package isa

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A condition such as "rs >= rt && Inst{5} == 0" is turned into the patterns of
// the words that meet it, so that a decoder needs to know nothing of comparisons.

const (
	// maxPatterns bounds those of one condition of one instruction. Two fields of 8 bits are equal in 256 ways.
	maxPatterns      = 1024
	maxPatternsInAll = 1 << 18
)

// A comparison is one part of a condition.
type comparison struct {
	left, right term
	// holdsIf says, by 1 + cmp.Compare(left, right), whether it holds.
	holdsIf [3]bool
}

// A term is a number, or some bits of Inst or of an operand's field.
type term struct {
	field  string // empty for a number
	number uint64
	bits   *bitRange // nil for all
}

var (
	comparisonSyntax = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*([^\s<>=!]+)\s*([<>=!]=|<|>)\s*([^\s<>=!]+)\s*$`)
	})
	fieldSyntax = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\w+)(?:\{(\d{1,3})(?:(?:-|\.\.\.)(\d{1,3}))?\})?$`)
	})
	operators = map[string][3]bool{
		"<": {true, false, false}, "==": {false, true, false}, ">": {false, false, true},
		">=": {false, true, true}, "!=": {true, false, true}, "<=": {true, true, false},
	}
)

func parseCondition(text string) ([]comparison, error) {
	var all []comparison
	for part := range strings.SplitSeq(text, "&&") {
		m := comparisonSyntax().FindStringSubmatch(part)
		if m == nil {
			return nil, fmt.Errorf("got %q, want a comparison such as \"rd != 0\"", strings.TrimSpace(part))
		}
		left, leftErr := parseTerm(m[1])
		right, rightErr := parseTerm(m[3])
		if err := cmp.Or(leftErr, rightErr); err != nil {
			return nil, err
		}
		all = append(all, comparison{left, right, operators[m[2]]})
	}
	return all, nil
}

func parseTerm(text string) (term, error) {
	base := 10 // as in TableGen, a leading zero is not octal
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0b") {
		base = 0
	}
	if n, err := strconv.ParseUint(text, base, 64); err == nil {
		return term{number: n}, nil
	}
	m := fieldSyntax().FindStringSubmatch(text)
	if m == nil {
		return term{}, fmt.Errorf("got %q, want a number without a sign, a field, or bits such as Inst{7-4}", text)
	}
	t := term{field: m[1]}
	if m[2] != "" {
		high, _ := strconv.Atoi(m[2])
		low, _ := strconv.Atoi(cmp.Or(m[3], m[2]))
		if high < low {
			return term{}, fmt.Errorf("got %q, want the higher bit first", text)
		}
		t.bits = &bitRange{high, low}
	}
	return t, nil
}

// A termBit is the place of one bit of a term in the word, or one of two constants.
type termBit int

const (
	alwaysZero termBit = -1
	alwaysOne  termBit = -2
)

// narrow returns the part of p in which the bit has a value, and reports whether there is one.
func (b termBit) narrow(p bitmatch.Pattern, value int) (bitmatch.Pattern, bool) {
	if b < 0 {
		return p, (b == alwaysOne) == (value == 1)
	}
	wanted := bitmatch.Pattern{Mask: bitmatch.Bit(int(b))}
	if value == 1 {
		wanted.Bits = wanted.Mask
	}
	return p.And(wanted), p.Overlaps(wanted)
}

func constantBits(n uint64, width int) []termBit {
	all := slices.Repeat([]termBit{alwaysZero}, width)
	for i := range min(width, 64) {
		if n>>i&1 != 0 {
			all[i] = alwaysOne
		}
	}
	return all
}

// bitsIn returns those of the term in an instruction, from the lowest on. It reports false if that lacks them.
func (t term) bitsIn(in *Instruction, places []int) (all []termBit, ok bool) {
	switch i := in.operandIndex(t.field); {
	case t.field == "":
		return constantBits(t.number, bits.Len64(t.number)), true
	case t.field == instField:
		for _, place := range places {
			all = append(all, termBit(place))
		}
	case i >= 0:
		o := &in.operands[i]
		all = constantBits(o.fixed, o.width)
		for _, piece := range o.pieces {
			for bit := range piece.Width {
				all[piece.From+bit] = termBit(places[piece.Place+bit])
			}
		}
	default:
		return nil, false
	}
	if t.bits == nil {
		return all, true
	}
	if t.bits.high >= len(all) {
		return nil, false
	}
	return all[t.bits.low : t.bits.high+1], true
}

// narrow returns the parts of some patterns in which the comparison holds, or more than maxPatterns.
// The highest bit in which its sides differ decides, so it follows each way in which they can be equal so far.
func (c comparison) narrow(equal []bitmatch.Pattern, left, right []termBit) (holding []bitmatch.Pattern) {
	bitAt := func(side []termBit, i int) termBit {
		if i >= len(side) {
			return alwaysZero
		}
		return side[i]
	}
	for i := max(len(left), len(right)) - 1; i >= 0; i-- {
		var stillEqual []bitmatch.Pattern
		for _, p := range equal {
			for both := range 4 {
				l, r := both>>1, both&1
				narrowed, leftCan := bitAt(left, i).narrow(p, l)
				narrowed, rightCan := bitAt(right, i).narrow(narrowed, r)
				switch {
				case !leftCan || !rightCan:
				case l == r:
					stillEqual = append(stillEqual, narrowed)
				case c.holdsIf[1+l-r]:
					holding = append(holding, narrowed)
				}
			}
		}
		equal = stillEqual
		if len(equal) > maxPatterns {
			return equal
		}
	}
	if c.holdsIf[1] {
		holding = append(holding, equal...)
	}
	return holding
}

var errLacksField = errors.New("no instruction that this is for has all the fields and bits of this condition")

// wordsThatMeet returns those of an instruction's words that meet a condition.
func (s *reader) wordsThatMeet(in *Instruction, condition []comparison) ([]bitmatch.Pattern, error) {
	words, places := []bitmatch.Pattern{in.Encoding.Pattern}, s.layout.places[in.size]
	for _, c := range condition {
		left, hasLeft := c.left.bitsIn(in, places)
		right, hasRight := c.right.bitsIn(in, places)
		if !hasLeft || !hasRight {
			return nil, errLacksField
		}
		words = c.narrow(words, left, right)
		if len(words) > maxPatterns {
			return nil, fmt.Errorf("this condition can be met in more than %d ways; compare fewer bits", maxPatterns)
		}
	}
	return words, nil
}

// applyConditions applies the Unless and Refused of each TableEncoding.
func (s *reader) applyConditions() {
	for _, c := range s.changes {
		for _, text := range s.Settings(c.def, "Unless") {
			s.applyCondition(c, text, "unless ", func(in *Instruction) *[]bitmatch.Pattern { return &in.unless })
		}
		for _, text := range s.Settings(c.def, "Refused") {
			s.applyCondition(c, text, "refused if ", func(in *Instruction) *[]bitmatch.Pattern { return &in.refused })
		}
	}
}

// applyCondition adds the words that meet a condition to a list of each instruction that has its fields.
func (s *reader) applyCondition(c *change, text td.Setting, label string, list func(*Instruction) *[]bitmatch.Pattern) {
	condition, err := parseCondition(text.Text)
	if err != nil {
		s.Add(diag.Errorf(text.Span, diag.BadOption, "%v", err))
		return
	}
	anyHas, anyLacks := false, false
	for _, in := range c.instructions {
		if in.Encoding == nil {
			continue
		}
		words, err := s.wordsThatMeet(in, condition)
		s.conditionPatterns += len(words)
		if s.conditionPatterns > maxPatternsInAll {
			s.Add(diag.Errorf(s.table.Span(), diag.Limit,
				"the conditions of table '%s' can be met in more than %d ways", s.table.Name(), maxPatternsInAll))
			return
		}
		if errors.Is(err, errLacksField) {
			anyLacks = true
			continue
		} else if err != nil {
			s.Add(diag.Errorf(text.Span, diag.Limit, "%v", err))
			return
		}
		anyHas = true
		if len(words) > 0 {
			*list(in) = append(*list(in), words...)
			in.exceptions = append(in.exceptions, label+text.Text)
		}
	}
	if anyLacks && !anyHas && !isBuiltIn(c.def) {
		s.AddMissing(diag.Errorf(text.Span, diag.BadOption, "%v", errLacksField))
	}
}
