// Package isa reads an instruction set from the defs that an InstructionTable
// names, checks it, and works out how to decode it.
package isa

import (
	"github.com/tblgo/tblgo/internal/isa/bitmatch"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A Set is the instructions of one table, and how to find one in machine code.
type Set struct {
	// Instructions are in the order of their defs.
	Instructions []*Instruction
	Decoder      *Decoder
	Columns      []Column
	Facts        []Fact

	reader *reader // until ReadSyntax
}

// An Instruction is a def that has an encoding.
type Instruction struct {
	Name     string // of the def; only in a library can it be empty
	Index    int    // in Set.Instructions
	Record   *tgparse.Record
	Mnemonic string
	Encoding *Encoding
	// Additional is more encodings that decode as the instruction. They have the same operands, in the same order.
	Additional []*Encoding
	// Unbuildable, unless empty, is why the instruction cannot be built from its operands.
	Unbuildable string

	// While a table is read, each of Additional has an Instruction of its own.
	// row is the one that it belongs to, and for any other the instruction itself.
	row *Instruction
	// encodingDef has the fields Inst and Size. Mostly it is the Record.
	encodingDef *tgparse.Record
	// changes is the TableEncoding defs that name the instruction. Each wins over those after it.
	changes []*change

	isRow bool
	// isUsers says that the def is not in a library, whose encodings are taken as they are.
	isUsers   bool
	namespace string
	tier      int  // rows of a lower tier are tried first
	gated     bool // a predicate lets it in
	written        // the encoding
	// unless is words that are not this instruction, and refused is words of it that are none at all.
	unless, refused []bitmatch.Pattern
	// trailing and exceptions are its Trailers and its conditions, for people to read.
	trailing, exceptions []string
	// mistakes wait here, since instructions are read in parallel.
	mistakes []diag.Diagnostic
}

// called returns the words for the instruction in a message.
func (in *Instruction) called() string { return td.Called(in.def()) }

// def returns the def that a message about the instruction points at.
func (in *Instruction) def() *tgparse.Record {
	if in.row != in {
		return in.encodingDef
	}
	return in.Record
}

// withOrigin adds the place of the def, if d does not show it, and the loops and defms that made it.
func (in *Instruction) withOrigin(d diag.Diagnostic) diag.Diagnostic {
	return td.WithOrigin(d, in.def(), in.called())
}
