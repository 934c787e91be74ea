// Command gpuinfo prints facts about AMD GPUs, works out occupancy, reads and
// compares code objects, and lists the GPUs of this machine. See docs/gpuinfo.md.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
)

// A command is a subcommand. Each has a file of its own.
type command interface {
	cli.Command
	Run(*output) error
}

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	out := &output{Writer: bufio.NewWriterSize(stdout, 64<<10), stderr: stderr, noted: map[string]bool{}}
	program := cli.Program{
		Name: "gpuinfo", Description: "Facts about AMD GPUs and their code.",
		Flags:  []urfave.Flag{cli.Switch(&out.json, "json", "Print JSON, for scripts.")},
		Stdout: stdout, Stderr: stderr,
	}
	commands := []command{
		&listCommand{}, &showCommand{}, &occupancyCommand{}, &inspectCommand{}, &diffCommand{}, &detectCommand{},
	}
	chosen, err := cli.Parse(program, commands, args)
	if err != nil {
		return program.Status(err)
	}
	err = chosen.Run(out)
	if unwritten := out.Flush(); !errors.Is(err, unwritten) {
		err = errors.Join(unwritten, err)
	}
	if err != nil {
		err = fmt.Errorf("%w%s", err, suggestion(err))
	}
	return program.Status(err)
}
