package main

import (
	"runtime"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/internal/lsp"
)

type lspCmd struct {
	inputFlags
	CompileCommands []string
	EditorProcess   int
}

func (c *lspCmd) Declare() *urfave.Command {
	return &urfave.Command{
		Name:  "lsp",
		Usage: "Serve an editor, on standard input and output.",
		// The names of these flags are the ones that editors pass.
		Flags: append(c.flags(),
			cli.Words(&c.CompileCommands, "tablegen-compilation-database",
				"Take roots from `FILE` too, a tablegen_compile_commands.yml."),
			cli.Count(&c.EditorProcess, "clientProcessId", "End when the process `PID` does."),
			&urfave.BoolFlag{Name: "stdio", Hidden: true}), // there is no other way to connect
	}
}

func (c *lspCmd) Run(e *env) error {
	// The collector counts this, and so does not run several times in each load of a small root.
	// It is never touched, and takes no memory itself.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)
	return lsp.Serve(e.ctx, e.stdin, e.stdout, lsp.Config{
		IncludeDirs: c.Include, Defines: c.Define, CompileCommands: c.CompileCommands, EditorProcess: c.EditorProcess,
		Roots: rootsOf, Log: e.stderr,
	})
}

// rootsOf returns the files that gen or check reads when tblgo is given args.
func rootsOf(args []string) []lsp.Root {
	switch c := parseQuietly(args).(type) {
	case *genCmd:
		return c.roots(c.File)
	case *checkCmd:
		return c.roots(c.Files...)
	}
	return nil
}

func (f *tableFlags) roots(files ...string) []lsp.Root {
	var roots []lsp.Root
	for _, file := range files {
		roots = append(roots, lsp.Root{File: file, IncludeDirs: f.Include, Defines: f.Define, Tables: f.Table})
	}
	return roots
}
