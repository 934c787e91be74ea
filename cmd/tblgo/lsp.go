package main

import (
	"io"

	"github.com/alecthomas/kong"

	"github.com/tblgo/tblgo/internal/lsp"
)

type lspCmd struct {
	inputFlags
	Stdio bool `hidden:"" help:"Some editors pass this. There is no other way to connect."`
}

func (c *lspCmd) Run(e *env) error {
	return lsp.Serve(e.ctx, e.stdin, e.stdout, lsp.Config{IncludeDirs: c.Include, Defines: c.Define, Roots: rootsOf, Log: e.stderr})
}

// rootsOf returns the files that gen or check reads when tblgo is given args.
func rootsOf(args []string) []lsp.Root {
	var line commands
	parser := kong.Must(&line, kong.NoDefaultHelp(), kong.Writers(io.Discard, io.Discard), kong.Exit(func(int) {}))
	if _, err := parser.Parse(args); err != nil {
		return nil // go generate says what is wrong with the line
	}
	var roots []lsp.Root
	if g := line.Gen; g.File != "" {
		roots = append(roots, lsp.Root{File: g.File, IncludeDirs: g.Include, Defines: g.Define, Tables: g.Table})
	}
	for _, file := range line.Check.Files {
		roots = append(roots, lsp.Root{File: file, IncludeDirs: line.Check.Include, Defines: line.Check.Define, Tables: line.Check.Table})
	}
	return roots
}
