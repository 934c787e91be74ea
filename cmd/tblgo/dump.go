package main

import (
	"io"
	"regexp"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/internal/outfile"
	"github.com/tblgo/tblgo/tgparse"
)

type dumpCmd struct {
	inputFlags
	JSON   bool
	Class  string
	Output string
	guard
	File string
}

func (c *dumpCmd) Declare() *urfave.Command {
	c.Output = "-"
	return &urfave.Command{
		Name:      "dump",
		Usage:     "Print the records of a file, as llvm-tblgen does.",
		Arguments: []urfave.Argument{cli.Argument(&c.File, "FILE.td")},
		Flags: append(c.flags(),
			cli.Switch(&c.JSON, "json", "Write llvm-tblgen's --dump-json schema."),
			cli.Word(&c.Class, "class", "Keep only the records that derive from the class `NAME`."),
			cli.Word(&c.Output, "output,o", "Write `FILE`, or standard output for -."),
			c.forceFlag()),
	}
}

func (c *dumpCmd) Run(e *env) error {
	recs, err := c.load(e, c.File)
	if err != nil {
		return err
	}
	write := func(w io.Writer) error { return recs.Dump(w, tgparse.DumpOptions{JSON: c.JSON, Class: c.Class}) }
	if isStream(c.Output) {
		return write(e.stream(c.Output))
	}
	file, err := c.open(c.Output, filesOf(recs), isDump)
	if err != nil {
		return err
	}
	return file.Stream(write)
}

// isDump reports whether a file begins as the text or the JSON of ours or of llvm-tblgen does.
func isDump(f *outfile.File) bool {
	return regexp.MustCompile(`\A(?:-+ (?:Classes|Defs) -+\r?\n|\{\s*"!(?:instanceof|tablegen_json_version)")`).Match(f.Head)
}
