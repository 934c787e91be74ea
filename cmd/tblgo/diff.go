package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/internal/tablediff"
	"github.com/tblgo/tblgo/tgparse/diag"
)

type diffCmd struct {
	tableFlags
	Git        string   `placeholder:"REV" help:"Compare the file with what it and its includes were in this git revision."`
	OldInclude []string `sep:"none" placeholder:"DIR" help:"Like -I, for the old side alone; searched first."`
	NewInclude []string `sep:"none" placeholder:"DIR" help:"Like -I, for the new side alone; searched first."`
	OldDefine  macros   `sep:"none" placeholder:"NAME" help:"Like -D, for the old side alone."`
	NewDefine  macros   `sep:"none" placeholder:"NAME" help:"Like -D, for the new side alone."`
	JSON       bool     `help:"Write the changes as a JSON list."`
	FailOn     string   `enum:"any,breaking,none" default:"any" help:"Exit with 1 for any change, only for breaking ones, or for none."`
	Old        string   `arg:"" help:"The root .td file before; with --git, the only file."`
	New        string   `arg:"" optional:"" help:"The root .td file after."`
}

// Validate rejects flags that cannot work, before anything is read.
func (c *diffCmd) Validate() error {
	if (c.Git == "") == (c.New == "") {
		return cli.UsageError("want two files, or --git REV and one file")
	}
	return nil
}

func (c *diffCmd) Run(e *env) error {
	from, to, err := c.loadSides(e)
	if err != nil {
		return err
	}
	tables := max(declarations(from), declarations(to))
	if tables == 0 {
		return fmt.Errorf("neither %s nor %s declares a table in or below its directory; add one, or name one with --table", c.Old, cmp.Or(c.New, "its old form"))
	}
	changes := tablediff.Compare(from, to)
	if c.JSON {
		enc := json.NewEncoder(e.stdout)
		enc.SetIndent("", "  ")
		err = enc.Encode(changes)
	} else {
		_, err = io.WriteString(e.stdout, changeText(changes, tables > 1))
	}
	fails := func(change tablediff.Change) bool {
		return c.FailOn == "any" || c.FailOn == "breaking" && change.Breaking
	}
	if err == nil && slices.ContainsFunc(changes, fails) {
		return cli.ErrReported
	}
	return err
}

// changeText gives each change a line, under the name of its table if there are several.
func changeText(changes []tablediff.Change, headings bool) string {
	var b strings.Builder
	heading := ""
	for _, change := range changes {
		if headings && change.Table != nil && change.What != "table" && change.What != "enum" && change.What != "struct" {
			if *change.Table != heading {
				heading = *change.Table
				b.WriteString(diag.Printable(heading) + ":\n")
			}
			b.WriteString("  ")
		}
		b.WriteString(diag.Printable(change.String()) + "\n")
	}
	return b.String()
}
