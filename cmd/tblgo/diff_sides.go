package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/internal/sides"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A side is one of the two inputs of diff.
type side struct {
	name, root string // name is "old" or "new"
	include    []string
	define     []string
	tree       sides.Tree
	borrowed   []string // the -I directories that only the other side's tree has
	tables
}

func (s *side) load(e *env, flags tableFlags) {
	var common []string
	common, s.borrowed = s.tree.IncludeDirs(flags.Include)
	flags.Include, flags.Define = slices.Concat(s.include, common), slices.Concat(s.define, flags.Define)
	s.tables = flags.check(e, s.root)
}

// loadSides returns the tables before and after; those before are nil if the root is new.
// It shows the diagnostics of both.
func (c *diffCmd) loadSides(e *env) (from, to *gen.Model, err error) {
	before := &side{name: "old", root: c.Old, include: c.OldInclude, define: c.OldDefine}
	after := &side{name: "new", root: cmp.Or(c.New, c.Old), include: c.NewInclude, define: c.NewDefine}
	before.tree, after.tree = sides.Trees(before.root, after.root)

	e.tuneHeap()
	var both sync.WaitGroup
	both.Go(func() { after.load(e, c.tableFlags) })
	if c.Git == "" {
		before.load(e, c.tableFlags)
	} else {
		err = c.loadRevision(e, before)
	}
	both.Wait()
	if err != nil {
		return nil, nil, err
	}
	found := slices.Concat(before.foundApartFrom(after), after.foundApartFrom(before))
	if c.Git == "" && !found.HasErrors() {
		found = slices.Concat(found, before.trespass(after), after.trespass(before))
	}
	return before.model, after.model, e.report(found)
}

// foundApartFrom returns the diagnostics of s. A name in --table that only the other side has is no mistake, but a change.
func (s *side) foundApartFrom(other *side) diag.List {
	return slices.DeleteFunc(slices.Clone(s.found), func(d diag.Diagnostic) bool {
		isSame := func(theirs diag.Diagnostic) bool { return theirs.Code == d.Code && theirs.Message == d.Message }
		isFromFlag := d.Code == diag.UnknownTable && !d.Span.IsValid()
		return isFromFlag && declarations(other.model) > 0 && !slices.ContainsFunc(other.found, isSame)
	})
}

// loadRevision loads s as it was in the revision. A root that was not there yet had no tables.
func (c *diffCmd) loadRevision(e *env, s *side) error {
	revision, err := sides.OpenRevision(e.ctx, c.Git, s.root)
	if err != nil {
		return err
	}
	defer revision.Close()
	switch _, err := revision.ReadVersioned(s.root); {
	case errors.Is(err, fs.ErrNotExist):
		s.found = diag.List{{Severity: diag.Info, Message: fmt.Sprintf("%s has no %s", c.Git, s.root)}}
		return nil
	case err != nil:
		return fmt.Errorf("%s: %w", s.root, err)
	}
	flags := c.tableFlags
	flags.readFile = revision.ReadFile
	s.load(e, flags)
	// What was amiss in the past, and did not stop the load, can no longer be mended.
	s.found = slices.DeleteFunc(s.found, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
	renameFiles(s.found, func(name string) string { return c.Git + ":" + name })
	return nil
}

// trespass reports a file that both sides read, though it lies in the other side's
// tree: a change in it would be missed. That is to be expected only of a library
// that -I names, and of which there is just the one copy.
func (s *side) trespass(other *side) (found diag.List) {
	theirs := map[string]bool{}
	for _, name := range filesOf(other.recs) {
		theirs[paths.Real(name)] = true
	}
	for _, f := range s.recs.Files() {
		if f.BuiltIn || !theirs[paths.Real(f.Name)] || !s.tree.IsForeign(f.Name) || sides.Within(s.include, f.Name) {
			continue
		}
		d := diag.Errorf(f.IncludedAt, diag.SharedFile,
			"the %s side has no copy of %s, and read that of the %s side", s.name, f.Name, other.name).
			WithNote(diag.Span{}, "name its directory with --%s-include if the two sides share it", s.name)
		if !sides.Within(s.borrowed, f.Name) {
			return diag.List{d}
		}
		d.Severity = diag.Warning
		if found == nil {
			found = diag.List{d}
		}
	}
	return found
}
