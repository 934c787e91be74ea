package main

import (
	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/tgparse/diag"
)

type checkCmd struct {
	inputFlags
	Format string   `enum:"text,json,github" default:"text" help:"Write text to standard error, or json or github annotations to standard output."`
	Table  []string `sep:"none" placeholder:"NAME" help:"Check this table, and not those declared in the file's directory."`
	Files  []string `arg:"" name:"file" sep:"none" help:"The .td files, each a root of its own."`
}

func (c *checkCmd) Run(e *env) error {
	var all diag.List
	for _, path := range c.Files {
		all = append(all, c.check(e, path)...)
	}
	if c.Format == "text" {
		return e.report(all)
	}
	err := all.Render(e.stdout, map[string]diag.Format{"json": diag.JSON, "github": diag.GitHub}[c.Format])
	if err == nil && all.HasErrors() {
		return errReported
	}
	return err
}

func (c *checkCmd) check(e *env, path string) diag.List {
	recs, err := c.evaluate(e, path)
	if err != nil {
		return diag.List{diag.Errorf(diag.Span{}, "unreadable-file", "%v", err)}
	}
	_, found := gen.Check(recs, gen.Options{Tables: c.Table})
	return found
}
