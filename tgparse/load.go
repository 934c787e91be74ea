// Package tgparse reads TableGen files, and gives their records as Go values.
//
// [Load] evaluates and checks every record, unless [Options.Use] says which are
// needed. What it returns may be read from several goroutines at once.
package tgparse

import (
	"context"
	"io/fs"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/eval"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// Options says where Load finds its input. The zero Options reads the operating system's files.
type Options struct {
	// IncludeDirs is searched first for an included file. Then come the directory
	// of the including file, that of the root file, and those above it, up to the
	// top of its git repository. The working directory plays no part.
	IncludeDirs []string
	// Defines lists the macros that are defined from the start.
	Defines []string
	// FS, if not nil, is read in place of the operating system's files.
	FS fs.FS
	// ReadFile, if not nil, gives the text at each path that Load would open. For a path
	// without a file, its error is fs.ErrNotExist. It is called by one goroutine at a time.
	ReadFile func(path string) (string, error)
	// Overlay holds text that wins over the file of that path. Without an FS, paths are absolute.
	Overlay map[string]string
	// Index asks for every use of a name to be kept, for Records.References.
	Index bool
	// Use, if not nil, is where the caller does all its reading of the records, on any goroutines.
	// Load then evaluates only the records of the user's own files, those with an assert or a dump,
	// and those that Use reads. The rest of a library is not checked.
	//
	// Use sees what it would see after a load without it. If a record that is needed has a
	// mistake, Load starts again, evaluates every record, and calls Use once more. Only the
	// last call counts, so Use should have no other effect than to keep its result.
	Use func(*Records)
}

// Load reads the file at path and all that it includes.
//
// If the input has mistakes, the error is a [diag.List], and the Records hold
// what could be evaluated; a value that could not has the kind Invalid. The
// Records are nil only if the file cannot be read, a macro name is invalid, or ctx ends.
func Load(ctx context.Context, path string, opts Options) (*Records, error) {
	if err := syntax.CheckDefines(opts.Defines); err != nil {
		return nil, err
	}
	src := &sources{Options: opts, texts: map[string]readResult{}, ownership: newOwnership(path, opts)}
	text, err := src.read(path)
	if err != nil {
		return nil, err
	}
	request := eval.Options{Index: opts.Index}
	if opts.Use != nil {
		request.Use = func(p *eval.Program) { opts.Use(&Records{p, src.files}) }
	}
	program, err := eval.Load(ctx, func() (*diag.File, syntax.Config) {
		root := &diag.File{Name: path, Text: text, UnderRoot: true}
		src.files = []*diag.File{root}
		return root, syntax.Config{Defines: opts.Defines, Include: src.include}
	}, request)
	if err != nil {
		return nil, err
	}
	return &Records{program, src.files}, program.Diagnostics.Err()
}
