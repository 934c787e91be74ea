// Command tblgo checks TableGen files and generates Go from the tables that they declare.
package main

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A command is a subcommand. Each has a file of its own.
type command interface {
	cli.Command
	Run(*env) error
}

// parse returns the command that args name, with its flags and arguments.
func parse(program cli.Program, args []string) (command, error) {
	commands := []command{&genCmd{}, &checkCmd{}, &dumpCmd{}, &fmtCmd{}, &explainCmd{}, &diffCmd{}, &lspCmd{}}
	return cli.Parse(program, commands, separateValues(args))
}

// parseQuietly is parse for a go:generate line. It returns nil for a wrong one, which go generate will report.
func parseQuietly(args []string) command {
	chosen, err := parse(cli.Program{Stdout: io.Discard, Stderr: io.Discard}, args)
	if err != nil {
		return nil
	}
	return chosen
}

// env is what a command runs in.
type env struct {
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer
	ownsProcess    bool // the command may tune the collector
}

func main() {
	e := &env{ctx: context.Background(), stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, ownsProcess: true}
	os.Exit(run(e, os.Args[1:]))
}

func run(e *env, args []string) int {
	program := cli.Program{
		Name:        "tblgo",
		Description: "TableGen for Go: check .td files, and generate typed Go tables from them.",
		Stdout:      e.stdout,
		Stderr:      e.stderr,
	}
	chosen, err := parse(program, args)
	if err == nil {
		err = chosen.Run(e)
	}
	if list, ok := errors.AsType[diag.List](err); ok {
		err = e.report(list)
	}
	return program.Status(err)
}

// show writes diagnostics to standard error, in colour if that is a terminal.
func (e *env) show(list diag.List) {
	format := diag.Text
	if wantsColor(e.stderr) {
		format = diag.Color
	}
	_ = list.Render(e.stderr, format) // there is nowhere left to report a failure
}

func wantsColor(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
