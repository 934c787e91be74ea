package isa

import (
	"slices"
	"sync"

	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A Syntax is the assembly text of one encoding: its Lead, and then one of its Forms.
// The same data serves to print a line and to parse one.
type Syntax struct {
	Lead string
	// Forms are tried in turn. One of them fits any word.
	Forms []Form
}

// A Form is one way to write the operands.
type Form struct {
	// Hidden is the bits of operands that it does not show. It fits only if they are zero.
	Hidden bitmatch.Word
	// Trailer is the [Encoding.TrailerKind] of the words that it shows, or 0.
	Trailer int
	Slots   []Slot
	End     string
}

// A Slot is some text, and then a name or a number for some bits.
type Slot struct {
	Before string
	// Operand has those bits. They may be of several fields, or of none. Its value plus Offset is the number.
	Operand Operand
	Offset  int64
	// TrailingWord, unless 0, counts the trailing words up to the one that stands in place of Operand's bits.
	TrailingWord int
	// Names may have one for the bits. If not, Style says how to print the number.
	Names *Names
	Style Style
}

// A Style is a way to print a number.
type Style uint8

// The styles. Raw is for a number that no rule says how to print.
const (
	Raw      Style = iota // <imm=5>
	Decimal               // 5
	WithSign              // +5
	Hex                   // 0x5
)

// Names is those of the values of some bits. Slots share them.
type Names struct {
	// Printed has at most one name for each value, in order of Bits.
	Printed []Name
	// Aliases are only parsed.
	Aliases []Name
}

// A Name is text that stands for what the pieces of an operand hold.
type Name struct {
	Bits uint64
	Text string
}

// A Context is what the text of instructions needs from outside their table.
type Context struct {
	// Rows returns those of the table that a TypeOf names.
	Rows func(typeOf string) []NumberedRow
	// Registers returns the members of a RegisterClass.
	Registers func(class *tgparse.Record) []*tgparse.Record
}

// A NumberedRow is one value of an operand's type. The first of its names is printed.
type NumberedRow struct {
	Number int64
	Names  []string
}

// A syntaxReader holds what the instructions of one table share while their text is read, which is in parallel.
type syntaxReader struct {
	*reader
	Context
	textRules []*textRule
	// hasTarget says that the input is a back end of LLVM, which has C++ to print its operands.
	hasTarget bool

	mutex      sync.Mutex // for the fields below, and for calls of Context
	rulesOf    map[*tgparse.Record][]*textRule
	namesCache map[namesKey]*Names
}

// ReadSyntax gives each encoding its Syntax, and checks the texts. It comes after
// Read, since the tables that operands refer to are complete only then.
func (set *Set) ReadSyntax(context Context) {
	s := &syntaxReader{
		reader: set.reader, Context: context, hasTarget: len(set.reader.Records.DerivedFrom("Target")) > 0,
		rulesOf: map[*tgparse.Record][]*textRule{}, namesCache: map[namesKey]*Names{},
	}
	set.reader = nil
	s.readTextRules()
	mistakes := make([][]diag.Diagnostic, len(s.encoded))
	td.InParallel(len(s.encoded), func(i int) {
		line := newLineReader(s, s.encoded[i])
		s.encoded[i].Encoding.Syntax = line.read()
		mistakes[i] = line.mistakes
	})
	for _, found := range mistakes {
		for _, d := range found {
			if !s.IsFull() {
				s.AddMissing(d)
			}
		}
	}
	s.reportUnusedTextRules()
	if !s.HasErrors() {
		s.checkTexts()
	}
}

// TrailerKind returns a number from 1 on for one of the Trailers. Those that add the same words have the same.
func (e *Encoding) TrailerKind(t *Trailer) int {
	for i := range e.Trailers {
		other := &e.Trailers[i]
		if slices.Equal(other.Words, t.Words) && other.WordSize == t.WordSize && other.Signed == t.Signed {
			return i + 1
		}
	}
	return 0
}

// isWordByte reports whether c is part of a word of assembly text. A blank matters only between two such.
func isWordByte(c byte) bool {
	return c >= 0x80 || c == '_' || c == '.' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// FirstWord returns the word that every line of the syntax begins with, or a part of it.
// Its ASCII letters are small.
func (x *Syntax) FirstWord() string {
	end := 0
	for end < len(x.Lead) && isWordByte(x.Lead[end]) {
		end++
	}
	word := []byte(x.Lead[:end])
	for i, c := range word {
		word[i] = toLower(c)
	}
	return string(word)
}

func toLower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}
