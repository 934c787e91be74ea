package isa

import (
	"cmp"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
)

// A byteCondition is one on the byte of an instruction, as text and as code.
type byteCondition struct {
	text  string
	holds func(b uint) bool
}

func randomCondition(r *rand.Rand) byteCondition {
	randomTerm := func() (string, func(uint) uint) {
		low, width := r.UintN(6), 1+r.UintN(3)
		if r.IntN(3) == 0 {
			return fmt.Sprint(low), func(uint) uint { return low }
		}
		return fmt.Sprintf("Inst{%d-%d}", low+width-1, low), func(b uint) uint { return b >> low & (1<<width - 1) }
	}
	leftText, left := randomTerm()
	rightText, right := randomTerm()
	operator := []string{"<", "<=", "==", "!=", ">=", ">"}[r.IntN(6)]
	c := byteCondition{leftText + " " + operator + " " + rightText, func(b uint) bool {
		x, y := left(b), right(b)
		return map[string]bool{"<": x < y, "<=": x <= y, "==": x == y, "!=": x != y, ">=": x >= y, ">": x > y}[operator]
	}}
	if r.IntN(2) == 0 {
		return c
	}
	more := randomCondition(r)
	return byteCondition{c.text + " && " + more.text, func(b uint) bool { return c.holds(b) && more.holds(b) }}
}

// A byteRow is an instruction of one byte.
type byteRow struct {
	name            string
	mask, bits      uint
	unless, refused []byteCondition
}

func (row byteRow) def() string {
	var inst []string
	for i := 7; i >= 0; i-- {
		if row.mask>>i&1 == 0 {
			inst = append(inst, "?")
		} else {
			inst = append(inst, fmt.Sprint(row.bits>>i&1))
		}
	}
	list := func(conditions []byteCondition) (text string) {
		for _, c := range conditions {
			text += fmt.Sprintf("%q, ", c.text)
		}
		return "[" + text + "]"
	}
	return fmt.Sprintf("def %s : I { bits<8> Inst = { %s }; }\n", row.name, strings.Join(inst, ", ")) +
		fmt.Sprintf("def : TableEncoding<T, [%q]> { let Unless = %s; let Refused = %s; }\n",
			row.name, list(row.unless), list(row.refused))
}

// scanRows returns the name of the row that a byte is, by trying each in turn.
func scanRows(rows []byteRow, b uint) string {
	holds := func(c byteCondition) bool { return c.holds(b) }
	for _, row := range rows {
		if (b^row.bits)&row.mask != 0 || slices.ContainsFunc(row.unless, holds) {
			continue
		}
		if slices.ContainsFunc(row.refused, holds) {
			return ""
		}
		return row.name
	}
	return ""
}

func TestConditionsAgreeWithScan(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 1))
		// The rows are in a library, so that they may overlap in any way.
		library := "include \"tblgo/Instructions.td\"\nclass I;\ndef T : InstructionTable<\"I\">;\n"
		rows := make([]byteRow, 1+r.IntN(20))
		for i := range rows {
			row := byteRow{name: fmt.Sprintf("I%02d", i), mask: r.UintN(256)&r.UintN(256) | 1<<r.IntN(8), bits: r.UintN(256)}
			for range r.IntN(3) {
				row.unless = append(row.unless, randomCondition(r))
			}
			for range r.IntN(2) {
				row.refused = append(row.refused, randomCondition(r))
			}
			rows[i], library = row, library+row.def()
		}
		slices.SortStableFunc(rows, func(a, b byteRow) int {
			return cmp.Compare(bits.OnesCount(b.mask), bits.OnesCount(a.mask))
		})
		set := readLibrary(t, library)
		d := decoder{Set: set, index: bitmatch.NewIndex(patternsOf(set.Decoder.Order))}
		for b := range uint(256) {
			got := ""
			if in, _ := d.decode([]byte{byte(b)}); in != nil {
				got = in.Name
			}
			if want := scanRows(rows, b); got != want {
				t.Fatalf("%#x is %q, want %q, in:\n%s", b, got, want, library)
			}
		}
	}
}

// readLibrary returns the set of the table T, of the class I.
func readLibrary(t *testing.T, text string) *Set {
	records, err := tgparse.Load(t.Context(), "own/in.td", tgparse.Options{FS: fstest.MapFS{
		"own/in.td":  {Data: []byte(`include "../library.td"`)},
		"library.td": {Data: []byte(text)},
	}})
	if err != nil {
		t.Fatal(err)
	}
	in := td.Reader{Report: report.New(nil), Records: records}
	set := Read(in, records.Def("T"), records.Class("I"))
	if found := in.List(); len(found) > 0 {
		t.Fatal(found)
	}
	return set
}
