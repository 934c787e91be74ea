package main

import (
	"cmp"
	"io"

	"github.com/tblgo/tblgo/internal/explain"
)

type explainCmd struct {
	tableFlags
	File  string `arg:"" help:"The root .td file."`
	Query string `arg:"" name:"record[.field]" help:"A def, processor or alias, and one of its fields, columns or features."`
}

// Run explains what it can of an input with mistakes, since that is when people ask.
func (c *explainCmd) Run(e *env) error {
	t := c.check(e, c.File)
	mistakes := e.report(t.found)
	if t.recs == nil {
		return mistakes
	}
	text, err := explain.Text(t.recs, t.model, c.Query)
	if err == nil {
		_, err = io.WriteString(e.stdout, text)
	}
	return cmp.Or(err, mistakes)
}
