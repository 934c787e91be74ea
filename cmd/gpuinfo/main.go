// Command gpuinfo prints facts about AMD GPUs, works out occupancy, reads and
// compares code objects, and lists the GPUs of this machine. See docs/gpuinfo.md.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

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
		Stdout: stdout, Stderr: stderr,
	}
	var line commandLine
	command, err := cli.Parse[interface{ Run(*output) error }](program, &line, args)
	if err == nil {
		out := &output{Writer: bufio.NewWriterSize(stdout, 64<<10), stderr: stderr, json: line.JSON}
		err = command.Run(out)
		if err = errors.Join(out.Flush(), err); err != nil {
			err = fmt.Errorf("%w%s", err, suggestion(err))
		}
	}
	return program.Status(err)
}

// An amount is a number that is not negative.
type amount int

// Validate is called when the command line is read.
func (a amount) Validate() error {
	if a < 0 {
		return fmt.Errorf("got %d, want 0 or more", a)
	}
	return nil
}
