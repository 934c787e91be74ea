// Command gpuinfo prints facts about AMD GPUs, works out occupancy, reads code
// objects, and lists the GPUs of this machine. See docs/gpuinfo.md.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/alecthomas/kong"
)

type commandLine struct {
	JSON bool `help:"Print JSON, for scripts."`

	List      listCommand      `cmd:"" help:"List the known processors."`
	Show      showCommand      `cmd:"" help:"Show all that is known of one processor."`
	Occupancy occupancyCommand `cmd:"" help:"Work out how many waves of a kernel fit, and what limits them."`
	Inspect   inspectCommand   `cmd:"" help:"List the code objects and kernels in a file."`
	Detect    detectCommand    `cmd:"" help:"List the GPUs of this machine."`
}

// Exit statuses.
const (
	wrongInput       = 1
	wrongCommandLine = 2
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	var cli commandLine
	helped := false
	parser := kong.Must(&cli,
		kong.Name("gpuinfo"),
		kong.Description("Facts about AMD GPUs and their code."),
		kong.Writers(stdout, stderr),
		kong.Exit(func(int) { helped = true }),
	)
	ctx, err := parser.Parse(llvmStyle(args, parser.Model))
	if helped {
		return 0
	}
	if err != nil {
		fmt.Fprintf(stderr, "gpuinfo: error: %v\nRun \"gpuinfo --help\" for usage.\n", err)
		return wrongCommandLine
	}
	out := &output{Writer: bufio.NewWriterSize(stdout, 64<<10), stderr: stderr, json: cli.JSON}
	err = ctx.Run(out)
	if err = errors.Join(out.Flush(), err); err != nil {
		fmt.Fprintf(stderr, "gpuinfo: error: %v%s\n", err, suggestion(err))
		return wrongInput
	}
	return 0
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
