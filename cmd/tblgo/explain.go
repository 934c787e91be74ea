package main

import (
	"cmp"
	"io"

	"github.com/tblgo/tblgo/internal/explain"
)

type explainCmd struct {
	inputFlags
	Table []string `placeholder:"NAME" help:"Use this table, and not those declared in the file's directory."`
	File  string   `arg:"" help:"The root .td file."`
	Query string   `arg:"" name:"record[.field]" help:"A def, processor or alias, and one of its fields, columns or features."`
}

// Run explains what it can of an input with mistakes, since that is when people ask.
func (c *explainCmd) Run(e *env) error {
	recs, model, mistakes := c.loadTables(e, c.File, c.Table)
	if recs == nil {
		return mistakes
	}
	text, err := explain.Text(recs, model, c.Query)
	if err == nil {
		_, err = io.WriteString(e.stdout, text)
	}
	return cmp.Or(err, mistakes)
}
