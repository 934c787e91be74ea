package main

import (
	"cmp"
	"io"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/internal/explain"
)

type explainCmd struct {
	tableFlags
	File  string
	Query string
}

func (c *explainCmd) Declare() *urfave.Command {
	return &urfave.Command{
		Name:        "explain",
		Usage:       "Show how a record, or one of its values, came about.",
		Description: "RECORD is a def, processor or alias, and FIELD one of its fields, columns or features.",
		Arguments:   []urfave.Argument{cli.Argument(&c.File, "FILE.td"), cli.Argument(&c.Query, "RECORD[.FIELD]")},
		Flags:       c.flags(),
	}
}

// Run explains what it can of an input with mistakes, since that is when people ask.
func (c *explainCmd) Run(e *env) error {
	var text string
	var err error
	t := c.checkAndRead(e, c.File, func(t tables) { text, err = explain.Text(t.recs, t.model, c.Query) })
	mistakes := e.report(t.found)
	if t.recs == nil {
		return mistakes
	}
	if err == nil {
		_, err = io.WriteString(e.stdout, text)
	}
	return cmp.Or(err, mistakes)
}
