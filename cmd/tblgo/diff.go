package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/internal/tablediff"
	"github.com/tblgo/tblgo/tgparse/diag"
)

type diffCmd struct {
	tableFlags
	Git        string
	OldInclude []string
	NewInclude []string
	OldDefine  []string
	NewDefine  []string
	JSON       bool
	FailOn     string
	Old        string
	New        string
}

func (c *diffCmd) Declare() *urfave.Command {
	c.FailOn = "any"
	return &urfave.Command{
		Name:      "diff",
		Usage:     "Show what differs between the tables of two files or revisions.",
		UsageText: "tblgo diff [options] OLD.td NEW.td\ntblgo diff [options] --git REV FILE.td",
		Arguments: []urfave.Argument{
			cli.Argument(&c.Old, "OLD.td"),
			&urfave.StringArg{Name: "NEW.td", Destination: &c.New},
		},
		Flags: append(c.flags(),
			cli.Word(&c.Git, "git", "Compare the file with what it and its includes were in the git revision `REV`."),
			cli.Words(&c.OldInclude, "old-include", "Like -I, for the old side alone; `DIR` is searched first."),
			cli.Words(&c.NewInclude, "new-include", "Like -I, for the new side alone; `DIR` is searched first."),
			defineFlag(&c.OldDefine, "old-define", "Define `NAME` for the old side alone."),
			defineFlag(&c.NewDefine, "new-define", "Define `NAME` for the new side alone."),
			cli.Switch(&c.JSON, "json", "Write the changes as a JSON list."),
			cli.Choice(&c.FailOn, "fail-on", "The `CHANGES` that give exit status 1: any, breaking or none.",
				"any", "breaking", "none")),
	}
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
		return fmt.Errorf("neither %s nor %s declares a table in or below its directory; add one, or name one with --table",
			c.Old, cmp.Or(c.New, "its old form"))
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
