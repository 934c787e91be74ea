package main

import (
	"io"
	"regexp"

	"github.com/tblgo/tblgo/internal/outfile"
	"github.com/tblgo/tblgo/tgparse"
)

type dumpCmd struct {
	inputFlags
	JSON   bool   `name:"json" help:"Write llvm-tblgen's --dump-json schema."`
	Class  string `placeholder:"NAME" help:"Keep only the records that derive from this class."`
	Output string `short:"o" default:"-" placeholder:"FILE" help:"Write FILE, and not standard output."`
	guard
	File string `arg:"" help:"The .td file."`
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
