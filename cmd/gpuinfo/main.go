// Command gpuinfo prints facts about AMD GPUs, works out occupancy, reads and
// compares code objects, and lists the GPUs of this machine. See docs/gpuinfo.md.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tblgo/tblgo/internal/cli"
)

type commandLine struct {
	JSON bool `help:"Print JSON, for scripts."`

	List      listCommand      `cmd:"" help:"List the known processors."`
	Show      showCommand      `cmd:"" help:"Show all that is known of one processor."`
	Occupancy occupancyCommand `cmd:"" help:"Work out how many waves of a kernel fit, and what limits them."`
	Inspect   inspectCommand   `cmd:"" help:"List and check the code objects and kernels in files."`
	Diff      diffCommand      `cmd:"" help:"Compare the kernels of two builds, and fail if one got worse."`
	Detect    detectCommand    `cmd:"" help:"List the GPUs of this machine."`
}

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	program := cli.Program{
		Name: "gpuinfo", Description: "Facts about AMD GPUs and their code.",
		Stdout: stdout, Stderr: stderr, Respell: llvmStyle,
	}
	var line commandLine
	ctx, err := program.Parse(&line, args)
	if err == nil {
		out := &output{Writer: bufio.NewWriterSize(stdout, 64<<10), stderr: stderr, json: line.JSON}
		err = ctx.Run(out)
		if err = errors.Join(out.Flush(), err); err != nil {
			err = fmt.Errorf("%w%s", err, suggestion(err))
		}
	}
	return program.Status(err)
}

// A number is a flag's value in base 10. kong's own reading takes 0100 for octal.
type number int

func (n *number) UnmarshalText(digits []byte) error {
	value, err := strconv.ParseInt(string(digits), 10, 32)
	if err != nil {
		return fmt.Errorf("got %q, want a decimal number of up to 31 bits", digits)
	}
	*n = number(value)
	return nil
}

// An amount is a number that is not negative.
type amount int

func (a *amount) UnmarshalText(digits []byte) error {
	err := (*number)(a).UnmarshalText(digits)
	if err == nil && *a < 0 {
		err = fmt.Errorf("got %d, want 0 or more", *a)
	}
	return err
}

// llvmStyle respells what LLVM's tools take and kong does not: a long flag with
// one dash, and a value that begins with a dash, as in -mattr -cumode.
func llvmStyle(args []string, app *kong.Application) []string {
	flags := map[string]*kong.Flag{}
	for _, command := range append([]*kong.Node{app.Node}, app.Children...) {
		for _, flag := range command.Flags {
			for _, name := range append([]string{flag.Name}, flag.Aliases...) {
				flags["-"+name], flags["--"+name] = flag, flag
			}
		}
	}
	var spelled []string
	wantsValue := false
	for i, arg := range args {
		name, _, hasValue := strings.Cut(arg, "=")
		flag := flags[name]
		switch {
		case arg == "--":
			return append(spelled, args[i:]...)
		case flag != nil:
			spelled = append(spelled, "--"+strings.TrimLeft(arg, "-"))
		case wantsValue:
			spelled[len(spelled)-1] += "=" + arg
		default:
			spelled = append(spelled, arg)
		}
		wantsValue = flag != nil && !hasValue && !flag.IsBool()
	}
	return spelled
}
