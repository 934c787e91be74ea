package lsp

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// An analysis is a root, loaded and checked. It never changes once its tables are checked.
type analysis struct {
	root        Root
	inputs      inputs
	records     *tgparse.Records
	references  func() []tgparse.Reference
	model       *gen.Model
	diagnostics diag.List
	inclusions  map[string][]*diag.File // by real path
}

// inputs say what a load read, and so when it must be done again.
type inputs struct {
	files map[string]input // by the path that the load used
	// members holds the real paths of the files. After a mistake it also keeps
	// those of the load before, since half-typed text can hide an include.
	members map[string]bool
	lacking bool // an include could not be read
	slow    bool
	epoch   int
}

// slowLoad is the time above which it is worth showing errors before the whole analysis is done.
var slowLoad = 250 * time.Millisecond

type input struct {
	real  string
	text  string
	stamp stamp // zero if the text came from the editor
}

// load begins an analysis. The error is that of ctx, or says that the root cannot be read.
func load(ctx context.Context, root Root, overlay map[string]string, before inputs, epoch int) (*analysis, error) {
	start := time.Now()
	records, err := tgparse.Load(ctx, root.File, tgparse.Options{
		IncludeDirs: root.IncludeDirs, Defines: root.Defines, Overlay: overlay, Index: true,
	})
	if records == nil {
		return nil, err
	}
	a := &analysis{root: root, records: records, references: sync.OnceValue(records.References)}
	a.inclusions = map[string][]*diag.File{}
	a.inputs = inputs{files: map[string]input{}, members: map[string]bool{}, epoch: epoch}
	a.diagnostics, a.inputs.slow = records.Diagnostics(), time.Since(start) >= slowLoad
	for _, f := range records.Files() {
		if f.BuiltIn {
			continue
		}
		path := resolve("", f.Name)
		in, seen := a.inputs.files[path]
		if !seen {
			in = input{real: paths.Real(path), text: f.Text}
			if _, unsaved := overlay[path]; !unsaved {
				in.stamp = stampOf(path)
			}
			a.inputs.files[path], a.inputs.members[in.real] = in, true
		}
		a.inclusions[in.real] = append(a.inclusions[in.real], f)
	}
	a.inputs.lacking = a.reports(diag.IncludeMissing, diag.IncludeUnreadable)
	if a.reports(diag.Syntax, diag.Limit) {
		maps.Copy(a.inputs.members, before.members)
	}
	return a, ctx.Err()
}

func (a *analysis) reports(codes ...diag.Code) bool {
	return slices.ContainsFunc(a.diagnostics, func(d diag.Diagnostic) bool { return slices.Contains(codes, d.Code) })
}

// checkTables completes an analysis.
func (a *analysis) checkTables() {
	a.model, a.diagnostics = gen.Check(a.records, gen.Options{Tables: a.root.Tables})
}

// current reports whether a load would read the same again.
func (in inputs) current(st state) bool {
	if in.files == nil || in.lacking && in.epoch != st.epoch { // a missing include may be there now
		return false
	}
	for path, f := range in.files {
		if doc := documentAt(st.documents, f.real); doc != nil {
			if doc.file.Text != f.text {
				return false
			}
		} else if f.stamp == (stamp{}) || stampOf(path) != f.stamp {
			return false
		}
	}
	return true
}

// holds reports whether span lies in doc.
func (a *analysis) holds(doc *document, span diag.Span) bool {
	return slices.Contains(a.inclusions[doc.real], span.File)
}

// covers reports whether span lies in doc, and offset within it or at its end.
func (a *analysis) covers(doc *document, span diag.Span, offset int32) bool {
	return span.Start <= offset && offset <= span.End && a.holds(doc, span)
}
