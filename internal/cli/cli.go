// Package cli sets up urfave/cli for tblgo and gpuinfo, so that both have the same
// help, version, shell completion, kinds of flag and exit statuses.
//
// Kong and pflag would not do, because they import os/user or net. Either makes the
// default build link libc, which slows each start and takes address space for each thread.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// The exit statuses.
const (
	ExitOK    = 0
	ExitInput = 1 // the input is wrong, or the output stale
	ExitUsage = 2 // the command line is wrong
)

// A UsageError ends a program with ExitUsage.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// ErrReported ends a program with ExitInput, after it has said why by itself.
var ErrReported = errors.New("already reported")

// ErrAnswered ends a program with ExitOK: it was asked for help, its version or completions, and has printed that.
var ErrAnswered = errors.New("already answered")

// A Program is a command that has subcommands.
type Program struct {
	Name, Description string
	Flags             []urfave.Flag // those that every command takes
	Stdout, Stderr    io.Writer
}

func (p Program) version() string {
	version := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		version = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s %s/%s\n",
		p.Name, cmp.Or(version, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// Status reports the error that a run ended with, if any, and returns the exit status.
func (p Program) Status(err error) int {
	switch {
	case err == nil, errors.Is(err, ErrAnswered):
		return ExitOK
	case errors.Is(err, ErrReported):
		return ExitInput
	}
	fmt.Fprintf(p.Stderr, "%s: error: %s\n", p.Name, PrintableLines(err.Error()))
	if !errors.As(err, new(UsageError)) {
		return ExitInput
	}
	fmt.Fprintf(p.Stderr, "Run '%s --help' for usage.\n", p.Name)
	return ExitUsage
}

// PrintableLines escapes whatever in text a terminal would act on, apart from its line ends.
func PrintableLines(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		content := line
		if rest, ok := strings.CutSuffix(line, "\n"); ok {
			content = strings.TrimSuffix(rest, "\r")
		}
		b.WriteString(diag.Printable(content))
		b.WriteString(line[len(content):])
	}
	return b.String()
}
