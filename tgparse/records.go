package tgparse

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/dump"
	"github.com/tblgo/tblgo/tgparse/internal/eval"
)

// Records is the classes and defs of one input.
type Records struct {
	program *eval.Program
	files   []*diag.File
}

// Diagnostics returns the errors, the warnings and the output of dump statements, in source order.
func (rs *Records) Diagnostics() diag.List { return slices.Clone(rs.program.Diagnostics) }

// Files returns the root file, then one File for each time that a file was included.
func (rs *Records) Files() []*diag.File { return slices.Clone(rs.files) }

// Def returns the record of that name, or nil.
func (rs *Records) Def(name string) *Record { return (*Record)(rs.program.Find(name)) }

// Class returns the class of that name, or nil.
func (rs *Records) Class(name string) *Class { return (*Class)(rs.program.Class(name)) }

// Defs yields the defs in definition order, then the records that Class<> expressions made.
func (rs *Records) Defs() iter.Seq[*Record] {
	return func(yield func(*Record) bool) {
		for r := range rs.program.Defs.All() {
			if !yield((*Record)(r)) {
				return
			}
		}
		rs.program.CheckAll()
		for r := range rs.program.Instances.All() {
			if !yield((*Record)(r)) {
				return
			}
		}
	}
}

// Classes yields the classes in definition order.
func (rs *Records) Classes() iter.Seq[*Class] { return slices.Values(classes(rs.program.Classes)) }

// DerivedFrom returns the records that derive from a class, in the order of Defs.
// It returns nil if there is no such class.
func (rs *Records) DerivedFrom(class string) []*Record {
	c := rs.program.Class(class)
	if c == nil {
		return nil
	}
	derived := rs.program.DerivedFrom(c)
	records := make([]*Record, len(derived))
	for i, r := range derived {
		records[i] = (*Record)(r)
	}
	return records
}

// DumpOptions says what Dump writes.
type DumpOptions struct {
	JSON  bool   // llvm-tblgen's --dump-json, in place of the defs of its --print-records
	Class string // if not empty, only the records that derive from this class
}

// Dump writes the records in order of name. It holds only a few in memory at a time.
func (rs *Records) Dump(w io.Writer, opts DumpOptions) error {
	p := rs.program
	p.CheckAll()
	var records []*eval.Record
	switch c := p.Class(opts.Class); {
	case opts.Class == "":
		records = make([]*eval.Record, 0, p.Defs.Len()+p.Instances.Len())
		records = slices.AppendSeq(records, p.Defs.All())
		records = slices.AppendSeq(records, p.Instances.All())
	case c == nil:
		return fmt.Errorf("there is no class '%s'%s", opts.Class, spell.Hint(rs.nearestClass(opts.Class)))
	default:
		records = p.DerivedFrom(c)
	}
	if opts.JSON {
		return dump.JSON(w, p, records)
	}
	return dump.Text(w, p, records)
}

// nearestClass returns the class that name was meant to be, or "".
func (rs *Records) nearestClass(name string) string {
	var names []string
	for c := range rs.Classes() {
		names = append(names, c.Name())
	}
	return spell.Nearest(name, slices.Values(names))
}

// A Reference ties a name in the source to what it names.
type Reference struct {
	Use, Decl diag.Span
	Kind      SymbolKind
	Name      string
	Type      Type  // of a field, argument, variable or type alias
	Value     Value // of a variable that is a constant; otherwise Invalid
}

// A SymbolKind says what a name stands for.
type SymbolKind uint8

// The kinds of symbol.
const (
	ClassSymbol SymbolKind = iota
	MulticlassSymbol
	DefSymbol
	FieldSymbol
	ArgumentSymbol
	VariableSymbol
	TypeSymbol
)

var symbolKinds = [...]SymbolKind{
	eval.ClassSymbol:      ClassSymbol,
	eval.MulticlassSymbol: MulticlassSymbol,
	eval.DefSymbol:        DefSymbol,
	eval.FieldSymbol:      FieldSymbol,
	eval.ArgumentSymbol:   ArgumentSymbol,
	eval.VariableSymbol:   VariableSymbol,
	eval.TypeSymbol:       TypeSymbol,
}

// References returns each use of a name, and each declaration as a use of
// itself. It is empty unless Options.Index was set.
func (rs *Records) References() []Reference {
	refs := make([]Reference, len(rs.program.References))
	for i, r := range rs.program.References {
		refs[i] = Reference{r.Use, r.Decl, symbolKinds[r.Kind], r.Name, Type{r.Type}, Value{rs.program, r.Value}}
	}
	return refs
}
