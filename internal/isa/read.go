package isa

import (
	"cmp"
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

const (
	instField      = "Inst"
	namespaceField = "DecoderNamespace"
)

// A reader holds what the instructions of one table share while they are read.
type reader struct {
	td.Reader
	*Set
	table *tgparse.Record
	class *tgparse.Class // of the instructions

	target     target
	subtarget  subtarget
	namespaces namespaces
	layout     layout
	// encoded is the Instructions, and then one more for each AdditionalEncoding.
	encoded []*Instruction
	chooser *chooser // of encoded
	changes []*change
	// conditionPatterns counts those of the conditions of all changes.
	conditionPatterns int
}

// Read reads and checks the instructions that an InstructionTable def asks for,
// which are defs of the class. It returns nil if mistakes leave no set to build.
func Read(in td.Reader, table *tgparse.Record, class *tgparse.Class) *Set {
	s := &reader{Reader: in, Set: &Set{Decoder: &Decoder{}}, table: table, class: class}
	if !s.readTarget() || !s.readSubtarget() {
		return nil
	}
	s.readLayout()
	if !s.readInstructions() {
		return nil
	}
	s.placeBits()
	s.applyConditions()
	s.applyOperandOptions()
	s.applyTrailers()
	if !s.buildDecoder() {
		return nil
	}
	s.checkEncodings()
	s.describe()
	s.reader = s
	return s.Set
}

// readInstructions finds the rows, and reports whether there is a table to build.
func (s *reader) readInstructions() bool {
	s.readNamespaces()
	all, ok := s.allEncodings()
	if !ok {
		return false
	}
	wanted := s.wantedAmong(all)
	s.changes = s.attachChanges(slices.DeleteFunc(s.rules("TableEncoding"), removesRows), wanted)
	td.InParallel(len(wanted), func(i int) { s.readInstruction(wanted[i]) })
	for _, in := range wanted {
		s.addInstruction(in)
	}
	s.chooser = newChooser(s.encoded)
	s.checkNamespaces(all)
	if len(s.Instructions) == 0 && !s.HasErrors() {
		s.reportEmpty(all)
	}
	return len(s.Instructions) > 0
}

func (s *reader) reportEmpty(all []*Instruction) {
	d := diag.Errorf(s.table.Span(), diag.BadEncoding, "table '%s' has no instructions", s.table.Name())
	isLeftOut := func(in *Instruction) bool { return in.gated || s.namespaces.leftOut[in.namespace] }
	if slices.ContainsFunc(all, isLeftOut) {
		d = report.WithHint(d, "its CPU and Features enable none")
	} else {
		d = report.WithHint(d,
			"a row is a def of class '%s' that has a field bits<n> Inst, and whose Size, if it has one, is not 0",
			s.class.Name())
	}
	s.AddMissing(d)
}

// wantedAmong returns the instructions that are for the table's subtarget, and are found in machine code.
// It reads as little as it can, since those may be a small part of a target's defs.
func (s *reader) wantedAmong(all []*Instruction) (wanted []*Instruction) {
	s.attachChanges(slices.DeleteFunc(s.rules("TableEncoding"), leavesChoiceOfRows), all)
	isWanted := make([]bool, len(all))
	td.InParallel(len(all), func(i int) {
		in := all[i]
		if in.isDecoded() {
			in.namespace = td.Text(cmp.Or(in.changeOf(namespaceField), in.encodingDef), namespaceField)
			isWanted[i] = s.namespaces.uses(in.namespace) && s.subtarget.enables(in)
		}
	})
	for i, in := range all {
		for _, d := range in.mistakes {
			s.AddMissing(d)
		}
		if isWanted[i] {
			in.changes = nil
			wanted = append(wanted, in)
		}
	}
	return wanted
}

// readInstruction reads one that the table wants. It is safe in parallel.
func (s *reader) readInstruction(in *Instruction) {
	r := in.Record
	in.tier = s.namespaces.tierOf(in)
	in.Name = td.OwnName(r)
	in.Mnemonic = mnemonicOf(r)
	if change := in.changeOf("Mnemonic"); change != nil {
		in.Mnemonic = td.Text(change, "Mnemonic")
	}
	in.written = readEncoding(in, s.layout.reversed)
	in.Unbuildable = in.whyUnbuildable()
}

// addInstruction makes an instruction a row, or one more encoding of a row, unless it has no sound encoding.
func (s *reader) addInstruction(in *Instruction) {
	in.isUsers = s.target.isUsers(in.encodingDef.Span().File) || s.target.isUsers(td.FileOf(in.encodingDef))
	if in.row != in && !in.row.isRow || !s.isEncoded(in) {
		return
	}
	if in.row == in {
		in.isRow, in.Index = true, len(s.Instructions)
		s.Instructions = append(s.Instructions, in)
	} else if !s.hasOperandsOfRow(in) {
		return
	}
	s.encoded = append(s.encoded, in)
}

// isEncoded reports whether an instruction can be a row. If not, it says why, unless libraries do that on purpose.
func (s *reader) isEncoded(in *Instruction) bool {
	if in.isUsers && in.Name == "" {
		s.Add(td.ErrorAt(in.Record, diag.NoName, "this instruction needs a name"))
		return false
	}
	kind := in.flaw.kind
	if kind == sound || kind == slip && !in.isUsers {
		return true
	}
	if kind == failed || kind == unencoded && !in.isUsers || s.IsFull() {
		return false
	}
	at := td.SetAt(in.encodingDef, instField)
	d := report.Warningf(at, diag.BadEncoding, "%s is left out: %s", in.called(), in.flaw.reason)
	if in.isUsers && kind != unencoded {
		d = diag.Errorf(at, diag.BadEncoding, "%s cannot be encoded: %s", in.called(), in.flaw.reason)
	}
	d = in.withOrigin(d)
	if kind == unencoded {
		d = report.WithHint(d, "if that is meant, set the bit isPseudo")
	}
	s.AddMissing(d)
	return false
}
