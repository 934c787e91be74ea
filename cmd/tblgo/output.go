package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/rogpeppe/go-internal/diff"
	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/internal/outfile"
)

// isStream reports whether an output is no file to replace, but standard output or nowhere.
func isStream(name string) bool { return name == "-" || name == "/dev/stdout" || name == os.DevNull }

// stream returns the writer for such an output.
func (e *env) stream(name string) io.Writer {
	if name == os.DevNull {
		return io.Discard
	}
	return e.stdout
}

// A guard decides which files a command may replace.
type guard struct {
	Force bool
}

func (g *guard) forceFlag() urfave.Flag {
	return cli.Switch(&g.Force, "force", "Replace the output even if tblgo did not write it.")
}

// An evidence tells whether tblgo wrote a file.
type evidence struct {
	holds func(*outfile.File) bool
	lack  string // what is said of a file without it
}

// open returns the file of that name if it is none of the inputs, and is missing, blank or ours.
func (g *guard) open(name string, inputs []string, ours evidence) (*outfile.File, error) {
	file, err := outfile.Open(name)
	switch {
	case err != nil:
		return nil, err
	case slices.ContainsFunc(inputs, file.Is):
		return nil, fmt.Errorf("%s is an input, so it will not be overwritten", name)
	case !g.Force && !file.IsBlank() && !ours.holds(file):
		return nil, fmt.Errorf("%s %s, so it will not be overwritten; choose another file, or pass --force", name, ours.lack)
	}
	return file, nil
}

// unifiedDiff returns the difference of two texts, in a form that is safe to show on a terminal.
func unifiedDiff(oldName string, before []byte, newName string, after []byte) string {
	return cli.PrintableLines(string(diff.Diff(oldName, before, newName, after)))
}
