package isa

import (
	"context"
	"embed"

	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// targetFiles has a file for each of LLVM's targets, with the name of its Target
// def. It states what LLVM keeps in C++, as rules of an InstructionTable of its own.
//
// Such a file is loaded apart from the input, and must suit several releases of
// LLVM. So it knows things only by name, and a name that the input lacks is no mistake.
//
//go:embed targets/*.td
var targetFiles embed.FS

// A target is what tblgo knows of the input's Target def.
type target struct {
	LLVMTarget
	// builtIn is the records of its file among targetFiles.
	builtIn *tgparse.Records
	root    *diag.File
}

// readTarget loads the built-in rules for the input, and reports whether it can have a decoder.
func (s *reader) readTarget() bool {
	s.target = target{LLVMTarget: FindLLVMTarget(s.Records), root: s.Records.Files()[0]}
	if s.target.def != nil {
		s.target.builtIn = loadTargetFile(targetFileName(s.target.def))
	}
	tables := []*tgparse.Record{s.table}
	if s.target.builtIn != nil && s.holdsTargetsInstructions() {
		tables = append(tables, s.target.builtIn.DerivedFrom("InstructionTable")...)
	} else {
		s.target.builtIn = nil
	}
	for _, table := range tables {
		if reason := td.Text(table, "OutOfReach"); reason != "" {
			s.Add(diag.Errorf(s.table.Span(), diag.BadEncoding,
				"the instructions of table '%s' are out of reach: %s", s.table.Name(), reason))
			return false
		}
	}
	return true
}

// holdsTargetsInstructions reports whether the table has any of LLVM's Instructions. One of another kind of def
// may share an input with a target, and the target's rules are not for it.
func (s *reader) holdsTargetsInstructions() bool {
	for _, r := range s.Records.DerivedFrom(s.class.Name()) {
		if r.IsA("Instruction") {
			return true
		}
	}
	return false
}

// loadTargetFile returns the records of one of the targetFiles.
func loadTargetFile(path string) *tgparse.Records {
	records, err := tgparse.Load(context.Background(), path, tgparse.Options{FS: targetFiles})
	if err != nil {
		panic("a built-in file is broken: " + err.Error()) // a test loads them all
	}
	for _, f := range records.Files() {
		f.BuiltIn, f.Library = true, true
	}
	return records
}

// isUsers reports whether the instructions in a file are checked. Those of a library are
// not. Nor are those of one of LLVM's targets, apart from any in the root file.
func (t *target) isUsers(f *diag.File) bool {
	return !f.Library && (f == t.root || t.def == nil || t.def.Span().File.Library || !t.Holds(f))
}

// isBuiltIn reports whether a rule is from one of the targetFiles.
func isBuiltIn(rule *tgparse.Record) bool { return rule.Span().File.BuiltIn }

// allRules returns the table's defs of a class that derives from TableRule: first the user's, then the built-in ones.
func (s *reader) allRules(class string) []*tgparse.Record {
	var defs []*tgparse.Record
	for _, r := range s.Records.DerivedFrom(class) {
		if table, _ := r.Value("Table").Record(); table == s.table {
			defs = append(defs, r)
		} else if r.Value("Table").IsUnset() {
			s.AddMissing(td.ErrorAt(r, diag.BadOption, "this def does not set Table"))
		}
	}
	if s.target.builtIn != nil {
		defs = append(defs, s.target.builtIn.DerivedFrom(class)...)
	}
	return defs
}

// rules returns those of allRules whose When holds.
func (s *reader) rules(class string) []*tgparse.Record {
	var defs []*tgparse.Record
	for _, r := range s.allRules(class) {
		if s.holds(r) {
			defs = append(defs, r)
		}
	}
	return defs
}

// holds reports whether the subtarget has the features in a rule's When.
func (s *reader) holds(rule *tgparse.Record) bool {
	wanted, sound := s.featureChanges(rule, "When")
	return sound && s.subtarget.has.satisfies(wanted)
}

// gather is [td.Reader.Gather], except that a built-in rule gives way to any that came before it.
func (s *reader) gather(o *td.Options, rule *tgparse.Record, names ...string) {
	for _, name := range names {
		if (*o)[name] == nil || !isBuiltIn(rule) {
			s.Gather(o, rule, name)
		}
	}
}
