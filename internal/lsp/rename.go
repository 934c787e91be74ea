package lsp

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// TableGen makes names while it evaluates, so no list of uses is sure to be
// whole. A rename therefore collects the uses in every root that includes the
// declaration, and then tries itself on each of them (rename_trial.go). It is
// refused unless all means the same afterwards.

// A renaming is a rename that is being worked out.
type renaming struct {
	*query
	kind    tgparse.SymbolKind
	name    string
	symbols map[symbol]bool
	edits   map[place]location // where name starts
	// Each place that spells name must be known as a use of something, in some root.
	spelt  map[place]string // as shortPlace gives it
	known  map[place]bool
	loaded *analysis // the roots may be many and large, so only one is held at a time
}

func (q *query) prepareRename() (textRange, error) {
	ref, _, err := q.renameTarget()
	if err != nil {
		return textRange{}, err
	}
	return q.rangeOf(ref.Use), nil
}

// renameTarget returns what the name at q's position stands for, and the analysis that says so.
func (q *query) renameTarget() (tgparse.Reference, *analysis, error) {
	a, offset, err := q.analysis()
	if err != nil {
		return tgparse.Reference{}, nil, err
	}
	refs := a.referencesAt(q.doc, offset)
	if len(refs) == 0 {
		ref, err := q.recordNameAt(offset)
		return ref, a, err
	}
	return refs[0], a, reachable(refs[0])
}

// recordNameAt takes the name of a defm, or of a def in a multiclass, for a declaration that has no uses.
func (q *query) recordNameAt(offset int32) (tgparse.Reference, error) {
	s := statementAt(q.statements(), offset)
	makesRecords := s != nil && (s.Keyword == syntax.TokDef || s.Keyword == syntax.TokDefm)
	if !makesRecords || offset < s.Name.Start || offset > s.Name.End {
		return tgparse.Reference{}, errors.New("there is no name here that can be renamed")
	}
	name := q.span(s.Name)
	if s.Name.Kind != syntax.Ident || name.Text() == "NAME" {
		return tgparse.Reference{}, fmt.Errorf(
			"the name %s is pasted together or worked out, so its uses cannot be renamed", clip(name.Text()))
	}
	return tgparse.Reference{Use: name, Decl: name, Kind: tgparse.DefSymbol, Name: name.Text()}, nil
}

// reachable says why no edit can change a use or its declaration, or returns nil.
func reachable(ref tgparse.Reference) error {
	for _, s := range []diag.Span{ref.Decl, ref.Use} {
		if s.File.BuiltIn {
			return fmt.Errorf("'%s' is a name in %s, which is built in", ref.Name, s.File.Name)
		} else if s.Text() != ref.Name {
			return fmt.Errorf("the name '%s' is pasted together or worked out at %s, where a rename cannot reach it",
				ref.Name, shortPlace(s))
		}
	}
	return nil
}

func (q *query) rename() (workspaceEdit, error) {
	ref, a, err := q.renameTarget()
	switch {
	case err != nil:
		return workspaceEdit{}, err
	case !syntax.IsName(q.NewName):
		return workspaceEdit{}, fmt.Errorf("%q is not a name: it must be letters, digits and '_', and no keyword", q.NewName)
	}
	r := &renaming{
		query: q, kind: ref.Kind, name: ref.Name, symbols: q.symbolsOf([]tgparse.Reference{ref}),
		edits: map[place]location{}, spelt: map[place]string{}, known: map[place]bool{},
	}
	r.edit(ref.Use)
	if err := r.workOut(a.root, ref.Decl); err != nil {
		return workspaceEdit{}, fmt.Errorf("cannot rename '%s' to '%s': %w", r.name, q.NewName, err)
	}
	if q.outdated() { // a large root takes seconds, and not every editor checks versions
		return workspaceEdit{}, errModified
	}
	changes := map[string][]textEdit{}
	for _, p := range inOrder(r.edits) {
		changes[r.edits[p].URI] = append(changes[r.edits[p].URI], textEdit{r.edits[p].Range, q.NewName})
	}
	return q.workspaceEdit(changes), nil
}

func (r *renaming) edit(name diag.Span) { r.edits[r.place(name)] = r.location(name) }

// workOut finds the edits. own is the root of the document, and declared the name in the declaration.
func (r *renaming) workOut(own Root, declared diag.Span) error {
	roots, scope := []Root{own}, r.scopeOf(declared)
	if r.kind != tgparse.VariableSymbol || !scope.IsValid() { // an argument can be named by any caller
		roots = newRootFinder(r.server, r.state).allIncluding(r.place(declared).file, sourcesOf(r.state), own)
	}
	for _, step := range []func(*analysis) error{func(a *analysis) error { return r.collect(a, scope) }, r.try} {
		for _, root := range roots {
			if err := r.load(root); err != nil {
				return err
			} else if err := step(r.loaded); err != nil {
				return err
			}
		}
		slices.Reverse(roots) // the last is still loaded
	}
	for _, p := range inOrder(r.spelt) {
		if _, edited := r.edits[p]; !edited && !r.known[p] {
			return fmt.Errorf("the name also stands at %s, which no root evaluates; an #ifdef or an error may hide it",
				r.spelt[p])
		}
	}
	return r.stayInWorkspace()
}

// scopeOf returns the outermost statement around the declaration of a local name, and no place for a global one.
func (r *renaming) scopeOf(declared diag.Span) diag.Span {
	statements, _ := syntax.Parse(declared.File, syntax.Config{Defines: r.defines()})
	inner := statementAt(statements, declared.Start)
	mayBeLocal := r.kind == tgparse.VariableSymbol || r.kind == tgparse.ArgumentSymbol
	if !mayBeLocal || inner == nil || inner.Keyword == syntax.TokDefset {
		return diag.Span{}
	}
	for _, s := range statements {
		if declared.Start < s.End && s.Start <= declared.Start && s.Keyword != syntax.TokDefvar {
			return declared.File.Span(s.Start, s.End)
		}
	}
	return diag.Span{}
}

// load sets r.loaded to a root, with the documents as they were when the request came.
func (r *renaming) load(root Root) (err error) {
	for _, a := range append(slices.Clone(r.server.checker.last.Load().analyses), r.loaded) {
		if a != nil && a.root.key() == root.key() && a.inputs.current(r.state) {
			r.loaded = a
			return nil
		}
	}
	r.loaded, r.mapper = nil, newMapper(r.server, r.state.documents) // the mapper holds files too
	r.loaded, err = load(r.ctx, root, overlayOf(r.state, inputs{}), inputs{}, r.state.epoch)
	if err == nil && !r.loaded.inputs.current(r.state) { // it reached a document through a link
		r.loaded, err = load(r.ctx, root, overlayOf(r.state, r.loaded.inputs), inputs{}, r.state.epoch)
	}
	return err
}

// collect adds the uses in one root, and notes where else the name stands.
func (r *renaming) collect(a *analysis, scope diag.Span) error {
	for _, use := range r.uses(a, r.symbols) {
		if err := reachable(use); err != nil {
			return err
		}
		r.edit(use.Use)
	}
	for _, ref := range a.references() {
		if ref.Name == r.name {
			r.known[r.place(ref.Use)] = true
		}
	}
	for path, inclusions := range a.inclusions {
		if file := inclusions[0]; strings.Contains(file.Text, r.name) && (!scope.IsValid() || path == r.place(scope).file) {
			for _, s := range mentions(file, a.root.Defines, r.name) {
				if !scope.IsValid() || scope.Start <= s.Start && s.Start < scope.End {
					r.spelt[r.place(s)] = shortPlace(s)
				}
			}
		}
	}
	return nil
}

// mentions returns where name stands in any branch of a file. It leaves out where, in a
// branch that is taken, the name may be plain text: in a paste, or as the name of a record.
func mentions(file *diag.File, defines []string, name string) []diag.Span {
	plain := map[int32]bool{}
	taken, _ := syntax.Tokens(file, defines)
	for i := 1; i+1 < len(taken); i++ {
		before, after := taken[i-1].Kind, taken[i+1].Kind
		if before == syntax.TokDef || before == syntax.TokDefm || before == syntax.TokPaste || after == syntax.TokPaste {
			plain[taken[i].Start] = true
		}
	}
	return slices.DeleteFunc(tokensSpelt(file, name), func(s diag.Span) bool { return plain[s.Start] })
}

// tokensSpelt returns the tokens with the given text, in all branches of a file.
func tokensSpelt(file *diag.File, text string) []diag.Span {
	if !strings.Contains(file.Text, text) {
		return nil
	}
	var spans []diag.Span
	tokens, _ := syntax.AllBranches(file)
	for _, t := range tokens {
		if s := file.Span(t.Start, t.End); s.Text() == text {
			spans = append(spans, s)
		}
	}
	return spans
}

// stayInWorkspace refuses to edit a file that is somebody else's, such as an installed one.
func (r *renaming) stayInWorkspace() error {
	dirs := searched(r.state)
	for _, p := range inOrder(r.edits) {
		inside := slices.ContainsFunc(dirs, func(dir string) bool { return isWithin(p.file, paths.Real(dir)) })
		if !inside && len(dirs) > 0 && documentAt(r.state.documents, p.file) == nil {
			return fmt.Errorf("that would edit %s, which is outside the workspace and not open", p.file)
		}
	}
	return nil
}

func inOrder[V any](byPlace map[place]V) []place {
	return slices.SortedFunc(maps.Keys(byPlace), func(a, b place) int {
		return cmp.Or(strings.Compare(a.file, b.file), cmp.Compare(a.start, b.start))
	})
}
