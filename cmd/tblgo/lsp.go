package main

import (
	"io"
	"runtime"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/internal/lsp"
)

type lspCmd struct {
	inputFlags
	// The names of these flags are the ones that editors pass.
	CompileCommands []string `name:"tablegen-compilation-database" sep:"none" placeholder:"FILE" help:"Take roots from this tablegen_compile_commands.yml too."`
	EditorProcess   int      `name:"clientProcessId" placeholder:"PID" help:"End when this process does."`
	Stdio           bool     `hidden:"" help:"There is no other way to connect."`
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
	var line commands
	if _, err := cli.Parse[command](cli.Program{Stdout: io.Discard, Stderr: io.Discard}, &line, args); err != nil {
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
