package eval

import (
	"context"
	"sort"
	"sync/atomic"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/hashindex"
	"github.com/tblgo/tblgo/tgparse/internal/slab"
	"github.com/tblgo/tblgo/tgparse/internal/stream"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A Source returns the root file of an input, and how to read it. It is called each time that the load starts.
type Source func() (*diag.File, syntax.Config)

// A Program is the classes and records of one input.
type Program struct {
	Diagnostics diag.List
	References  []Reference // only if they were asked for
	Classes     []*Class    // in definition order
	Defs        recordList  // in definition order
	Instances   recordList  // the records that Class<> expressions made

	ctx         context.Context
	types       typeTable
	symbols     []*symbol       // by id, from 1
	symbolNames hashindex.Index // of symbols
	defNames    hashindex.Index // of those Defs that have names of their own
	files       []numberedFile
	lost        lostNames

	cells         slab.List[atomic.Pointer[cell]] // the cached variables of all frames
	fieldTables   int32                           // how many have been made
	elementPlaces slab.List[pos]                  // see keepOrigin
	origins       slab.List[expr]                 // the same

	// redeclared says that an empty class was used as a parent and then defined, so it may have gained superclasses.
	redeclared bool

	mode     evalMode
	indexing bool // References are wanted
	expanded bool // every statement has run
	halted   bool // a limit ended the work

	instances   instanceTable
	numbered    slab.List[*Record] // the records called anonymous_N, by N; nil where that is not yet, or never, used
	reserved    map[int]*Record    // those whose N was ahead of numbered when they were given it
	madeUpNames slab.Text          // the text of anonymous_N

	problems []problem
	steps    atomic.Int64 // see limits.go
	bytes    atomic.Int64

	readers readers
	demand  demand
}

// An evalMode says when the defs are evaluated. A load starts with the fastest, and
// starts again if it finds that its result depends on that choice; see doc.go.
type evalMode int8

const (
	onDemand   evalMode = iota // if they are required or read; see demand.go
	inParallel                 // in the check, on all cores
	inSequence                 // in the check, in the order of definition
	atOnce                     // also as each is made, so that its instances exist for the next statement
)

// Options says what a load is for.
type Options struct {
	Index bool // References are wanted
	// Use, if not nil, does all the reading of values, so that a def which it does not
	// need can be left out. It is called again, with a new Program, if the load starts again.
	Use func(*Program)
}

// Load evaluates and checks the records of src. Mistakes in the input are in
// the Program's Diagnostics; the only error is that ctx ended.
func Load(ctx context.Context, src Source, opts Options) (*Program, error) {
	var p *Program
	needed := inParallel
	if opts.Use != nil {
		needed = onDemand
	}
	for (p == nil || needed > p.mode) && ctx.Err() == nil {
		p = newProgram(ctx, opts.Index, needed)
		needed = p.load(src, opts.Use)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p.ctx = context.WithoutCancel(ctx)
	if opts.Use != nil && p.mode != onDemand {
		opts.Use(p)
	}
	return p, nil
}

func newProgram(ctx context.Context, index bool, mode evalMode) *Program {
	return &Program{
		ctx:      ctx,
		indexing: index,
		mode:     mode,
		types:    newTypeTable(),
		symbols:  []*symbol{nil},

		symbolNames: hashindex.New(),
		defNames:    hashindex.New(),
	}
}

// load returns the mode that the input needs. If that is slower than p's, p is of no use.
func (p *Program) load(src Source, use func(*Program)) evalMode {
	m, syntaxErrors, stop := p.runStatements(src)
	if p.mode == onDemand && (stop != nil || len(syntaxErrors) > 0 || hasErrors(p.problems) || !p.canWait()) {
		p.mode = inParallel // the check has not begun, so there is no need to start again
	}
	if p.mode == onDemand {
		p.report(nil, nil)
		if p.serve(use) {
			return onDemand
		}
		return inParallel
	}
	if stop == nil {
		stop = p.check(m)
	}
	if stop != nil && stop.needs > p.mode {
		return stop.needs
	}
	p.halted = stop != nil
	p.report(syntaxErrors, stop)
	return p.mode
}

// runStatements parses, compiles and expands the input, and returns the machine that did so.
func (p *Program) runStatements(src Source) (m *machine, syntaxErrors diag.List, stop *abort) {
	// The parser runs ahead on its own core.
	batches := make(chan stream.Batch[*syntax.Stmt], 4)
	go func() {
		defer close(batches)
		root, config := src()
		ctx := stream.To(p.ctx, func(batch stream.Batch[*syntax.Stmt]) { batches <- batch })
		_, syntaxErrors = syntax.ParseContext(ctx, root, config)
	}()
	c := newCompiler(p)
	stop = c.m.try(func() {
		for batch := range batches {
			for _, s := range batch.Stmts {
				c.topLevel(s)
			}
			batch.Release()
		}
	})
	for batch := range batches { // the rest is still parsed, so that its errors do not depend on timing
		batch.Release()
	}
	p.problems, p.expanded = c.m.problems, true
	return c.m, syntaxErrors, stop
}

// A pos is a span in a numbering that runs through all files. Zero is no place.
type pos struct{ start, end int32 }

type numberedFile struct {
	*diag.File
	base int32
}

// numberFile gives a file its numbers, and returns the first.
func (p *Program) numberFile(file *diag.File) int32 {
	base := int32(1)
	if n := len(p.files); n > 0 {
		base = p.files[n-1].base + int32(len(p.files[n-1].Text)) + 1
	}
	p.files = append(p.files, numberedFile{file, base})
	return base
}

func (p *Program) span(at pos) diag.Span {
	if at.start == 0 {
		return diag.Span{}
	}
	f := p.files[sort.Search(len(p.files), func(i int) bool { return p.files[i].base > at.start })-1]
	return f.Span(at.start-f.base, at.end-f.base)
}

// doc returns the comment above the declaration that starts at the given place.
func (p *Program) doc(start int32) string {
	if s := p.span(pos{start, start}); s.IsValid() {
		return syntax.DocComment(s.File.Text, s.Start)
	}
	return ""
}
