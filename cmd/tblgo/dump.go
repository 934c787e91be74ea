package main

import "github.com/tblgo/tblgo/tgparse"

type dumpCmd struct {
	inputFlags
	JSON  bool   `name:"json" help:"Write llvm-tblgen's --dump-json schema."`
	Class string `placeholder:"NAME" help:"Keep only the records that derive from this class."`
	File  string `arg:"" help:"The .td file."`
}

func (c *dumpCmd) Run(e *env) error {
	recs, err := c.load(e, c.File)
	if err != nil {
		return err
	}
	return recs.Dump(e.stdout, tgparse.DumpOptions{JSON: c.JSON, Class: c.Class})
}
