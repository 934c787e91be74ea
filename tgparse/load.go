// Package tgparse reads TableGen files, and gives their records as Go values.
//
// [Load] evaluates and checks every record. What it returns may be read from
// several goroutines at once.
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
	program, err := eval.Load(ctx, func() (*diag.File, syntax.Config) {
		root := &diag.File{Name: path, Text: text, UnderRoot: true}
		src.files = []*diag.File{root}
		return root, syntax.Config{Defines: opts.Defines, Include: src.include}
	}, opts.Index)
	if err != nil {
		return nil, err
	}
	return &Records{program, src.files}, program.Diagnostics.Err()
}
