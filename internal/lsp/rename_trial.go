package lsp

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A trial is one root, before and after the edits of a renaming.
type trial struct {
	*renaming
	before, after *analysis
	starts        map[string][]int32 // of the edits, in order, by real path
}

// maxStrings is how many strings a rename tries out, each with an evaluation of the root.
const maxStrings = 64

// try returns an error unless a root means the same after the edits. A string that spells the name
// may stand for it, as in !cast<C>("Old") or ProcessorTable<"Old">, so try adds those that it cannot do without.
func (r *renaming) try(before *analysis) error {
	if before.model == nil {
		before.checkTables()
	}
	t := trial{renaming: r, before: before}
	refusal := t.compare()
	if refusal == nil {
		return nil
	}
	literals := t.stringsOfName()
	if len(literals) == 0 || len(literals) > maxStrings {
		return refusal
	}
	for _, s := range literals {
		r.edit(s)
	}
	for t.compare() != nil { // a string may stand for something else of that name
		i := slices.IndexFunc(literals, t.isBlamed)
		if i < 0 {
			return cmp.Or(r.ctx.Err(), refusal)
		}
		delete(r.edits, r.place(literals[i]))
		literals = slices.Delete(literals, i, i+1)
	}
	for _, s := range literals {
		delete(r.edits, r.place(s))
		if t.compare() != nil {
			r.edit(s)
		}
	}
	return r.ctx.Err()
}

// isBlamed reports whether the last comparison found a new error at an edit.
func (t *trial) isBlamed(edit diag.Span) bool {
	at := t.moved(t.place(edit))
	return t.after != nil && slices.ContainsFunc(t.newDiagnostics(), func(d diag.Diagnostic) bool {
		return d.Span.IsValid() && t.place(d.Span).file == at.file && d.Span.Start <= at.start && at.start < d.Span.End
	})
}

// stringsOfName returns the inside of each string that is just the old name, and is not edited yet.
func (t *trial) stringsOfName() []diag.Span {
	var spans []diag.Span
	for _, path := range slices.Sorted(maps.Keys(t.before.inclusions)) {
		for _, s := range tokensSpelt(t.before.inclusions[path][0], `"`+t.name+`"`) {
			s.Start, s.End = s.Start+1, s.End-1
			if _, edited := t.edits[t.place(s)]; !edited {
				spans = append(spans, s)
			}
		}
	}
	return spans
}

// compare returns the first difference that the edits so far make.
func (t *trial) compare() error {
	if err := t.loadEdited(); err != nil {
		return err
	}
	if broken := t.newDiagnostics(); len(broken) > 0 {
		return t.explain(broken[0])
	}
	if err := t.sameUses(); err != nil || t.kind != tgparse.DefSymbol && t.kind != tgparse.FieldSymbol {
		return err // a name of another kind is in no record
	}
	before, after := slices.Collect(t.before.records.Defs()), slices.Collect(t.after.records.Defs())
	if err := t.sameRecords(before, after); err != nil {
		return err
	}
	return t.sameTables(before, after)
}

// loadEdited evaluates the root with the edits so far.
func (t *trial) loadEdited() (err error) {
	t.starts = map[string][]int32{}
	for _, p := range inOrder(t.edits) {
		t.starts[p.file] = append(t.starts[p.file], p.start)
	}
	overlay := map[string]string{}
	for path, in := range t.before.inputs.files {
		var text strings.Builder
		done := 0
		for _, start := range t.starts[in.real] {
			if !strings.HasPrefix(in.text[min(int(start), len(in.text)):], t.name) {
				return errors.New(path + " has changed meanwhile")
			}
			text.WriteString(in.text[done:start] + t.NewName)
			done = int(start) + len(t.name)
		}
		overlay[path] = text.String() + in.text[done:]
	}
	t.after, t.mapper = nil, newMapper(t.server, t.state.documents) // so that the load before can be freed
	t.after, err = load(t.ctx, t.before.root, overlay, inputs{}, 0)
	if err == nil {
		t.after.checkTables()
	}
	return err
}

// moved returns where a place is after the edits.
func (t *trial) moved(p place) place {
	earlier, _ := slices.BinarySearch(t.starts[p.file], p.start)
	return place{p.file, p.start + int32(earlier*(len(t.NewName)-len(t.name)))}
}

// newDiagnostics returns the errors and warnings on lines that had none of their kind.
func (t *trial) newDiagnostics() diag.List {
	key := func(d diag.Diagnostic) string {
		if !d.Span.IsValid() {
			return string(d.Code)
		}
		return t.place(d.Span).file + shortPlace(d.Span) + string(d.Code)
	}
	old := map[string]int{}
	for _, d := range t.before.diagnostics {
		old[key(d)]++
	}
	return slices.DeleteFunc(slices.Clone(t.after.diagnostics), func(d diag.Diagnostic) bool {
		old[key(d)]--
		return old[key(d)] >= 0 || d.Severity > diag.Warning
	})
}

// explain returns the refusal for an error that the edits cause.
func (t *trial) explain(d diag.Diagnostic) error {
	why := ""
	if t.kind == tgparse.DefSymbol && (d.Code == diag.UnknownName || d.Code == diag.UnknownDef) {
		why = "it cannot reach a name that is pasted together, and "
	}
	where := ""
	if d.Span.IsValid() {
		where = " at " + shortPlace(d.Span)
	}
	return fmt.Errorf("%sthat would give this %s%s: %s", why, d.Severity, where, d.Message)
}

// sameUses checks that the new name hides no other, and that no other hides it.
func (t *trial) sameUses() error {
	symbols := map[symbol]bool{}
	for s := range t.symbols {
		symbols[symbol{t.moved(s.declared), t.NewName}] = true
	}
	edited := map[place]bool{}
	for p := range t.edits {
		edited[t.moved(p)] = true
	}
	kept := map[place]bool{}
	for _, use := range t.uses(t.after, symbols) {
		if !edited[t.place(use.Use)] {
			return fmt.Errorf("the '%s' at %s would then stand for it too", t.NewName, shortPlace(use.Use))
		}
		kept[t.place(use.Use)] = true
	}
	for _, use := range t.uses(t.before, t.symbols) {
		if !kept[t.moved(t.place(use.Use))] {
			return fmt.Errorf("the use at %s would then stand for something else", shortPlace(use.Use))
		}
	}
	return nil
}
