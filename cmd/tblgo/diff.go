package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/tablediff"
	"github.com/tblgo/tblgo/tgparse/diag"
)

type diffCmd struct {
	inputFlags
	OldInclude []string `sep:"none" placeholder:"DIR" help:"Like -I, for the old file alone; searched first."`
	NewInclude []string `sep:"none" placeholder:"DIR" help:"Like -I, for the new file alone; searched first."`
	OldDefine  macros   `sep:"none" placeholder:"NAME" help:"Like -D, for the old file alone."`
	NewDefine  macros   `sep:"none" placeholder:"NAME" help:"Like -D, for the new file alone."`
	Table      []string `placeholder:"NAME" help:"Compare this table, and not those declared in the files' directories."`
	JSON       bool     `help:"Write the changes as a JSON list."`
	Old        string   `arg:"" help:"The root .td file before."`
	New        string   `arg:"" help:"The root .td file after."`
}

func (c *diffCmd) Run(e *env) error {
	side := func(path string, include []string, define macros) (*gen.Model, error) {
		flags := inputFlags{Include: slices.Concat(include, c.Include), Define: slices.Concat(define, c.Define)}
		_, model, err := flags.loadTables(e, path, c.Table)
		return model, err
	}
	from, err := side(c.Old, c.OldInclude, c.OldDefine)
	if err != nil {
		return err
	}
	to, err := side(c.New, c.NewInclude, c.NewDefine)
	if err != nil {
		return err
	}
	tables := max(len(from.Tables)+len(from.Enums), len(to.Tables)+len(to.Enums))
	if tables == 0 {
		return fmt.Errorf("neither %s nor %s declares a table in its directory; add one, or name one with --table", c.Old, c.New)
	}
	changes := tablediff.Compare(from, to)
	if c.JSON {
		enc := json.NewEncoder(e.stdout)
		enc.SetIndent("", "  ")
		err = enc.Encode(changes)
	} else {
		_, err = io.WriteString(e.stdout, changeText(changes, tables > 1))
	}
	if err == nil && len(changes) > 0 {
		return errReported
	}
	return err
}

// changeText gives each change a line, under the name of its table if there are several.
func changeText(changes []tablediff.Change, headings bool) string {
	var b strings.Builder
	heading := ""
	for _, change := range changes {
		if headings && change.What != "table" && change.What != "enum" {
			if change.Table != heading {
				heading = change.Table
				b.WriteString(diag.Printable(heading) + ":\n")
			}
			b.WriteString("  ")
		}
		b.WriteString(diag.Printable(change.String()) + "\n")
	}
	return b.String()
}
