package isa

import (
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// In LLVM, other defs than an instruction's own may hold its encodings: one for
// each HwMode in its EncodingInfos, and any number of AdditionalEncodings.

const defaultMode = "DefaultMode"

// allEncodings returns an unread Instruction for each def of the class, and then for
// each AdditionalEncoding of one. It reports whether the table's HwMode is sound.
func (s *reader) allEncodings() (all []*Instruction, ok bool) {
	mode := td.SettingOf(s.table, "HwMode")
	modes := s.Records.DerivedFrom("HwMode")
	if mode.Text != defaultMode && !slices.Contains(modes, s.Records.Def(mode.Text)) {
		d := diag.Errorf(mode.Span, diag.BadOption, "no HwMode is named '%s'", mode.Text)
		s.AddMissing(report.Suggest(d, mode.Text, report.Nearest(mode.Text, modes, td.OwnName)))
		return nil, false
	}
	defs := s.Records.DerivedFrom(s.class.Name())
	hasModes := len(s.Records.DerivedFrom("EncodingByHwMode")) > 0
	rows := make([]Instruction, len(defs))
	for i, def := range defs {
		in := &rows[i]
		in.Record, in.encodingDef, in.row = def, def, in
		if hasModes {
			in.encodingDef = encodingInMode(def, mode.Text)
		}
		if in.encodingDef != nil {
			all = append(all, in)
		}
	}
	rowsOf := newChooser(all)
	for _, def := range s.Records.DerivedFrom("AdditionalEncoding") {
		aliased, _ := def.Value("AliasOf").Record()
		for _, row := range rowsOf.ofDefs(aliased) {
			all = append(all, &Instruction{Record: aliased, encodingDef: def, row: row})
		}
	}
	return all, true
}

// encodingInMode returns the def that has an instruction's encoding in a mode, or nil if it has none there.
func encodingInMode(def *tgparse.Record, mode string) *tgparse.Record {
	byMode, ok := def.Value("EncodingInfos").Record()
	if !ok {
		return def
	}
	modes, encodings := td.Defs(byMode, "Modes"), td.Defs(byMode, "Objects")
	for _, wanted := range []string{mode, defaultMode} {
		i := slices.IndexFunc(modes, func(m *tgparse.Record) bool { return m.Name() == wanted })
		if i >= 0 && i < len(encodings) {
			return encodings[i]
		}
	}
	return nil
}

// hasOperandsOfRow puts the operands of an AdditionalEncoding in the order of its row's.
// If they are not the same, it says so and reports false.
func (s *reader) hasOperandsOfRow(in *Instruction) bool {
	var ordered []writtenOperand
	for _, o := range in.row.operands {
		if i := in.operandIndex(o.name); i >= 0 {
			ordered = append(ordered, in.operands[i])
		}
	}
	if len(ordered) != len(in.operands) || len(ordered) != len(in.row.operands) {
		s.AddMissing(in.withOrigin(report.Warningf(in.def().Span(), diag.BadEncoding,
			"%s is left out: its operands are not those of %s", in.called(), in.row.called())))
		return false
	}
	in.operands = ordered
	return true
}
