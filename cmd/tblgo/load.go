package main

import (
	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// inputFlags are the flags of every command that evaluates a file.
type inputFlags struct {
	Include []string `short:"I" sep:"none" placeholder:"DIR" help:"Look for included files in DIR too."`
	Define  macros   `short:"D" sep:"none" placeholder:"NAME" help:"Define NAME for #ifdef."`
}

// macros is the value of a flag that defines names for #ifdef.
type macros []string

// Validate is called by kong, so that a bad name is a mistake of the command line.
func (m macros) Validate() error { return syntax.CheckDefines(m) }

// evaluate loads a file. The records are nil only if there is an error, which is then not a mistake in the text.
func (f inputFlags) evaluate(e *env, path string) (*tgparse.Records, error) {
	e.tuneHeap()
	recs, err := tgparse.Load(e.ctx, path, tgparse.Options{IncludeDirs: f.Include, Defines: f.Define})
	if recs == nil {
		return nil, err
	}
	return recs, nil
}

// load returns the records of a file that has no errors. It shows the file's diagnostics.
func (f inputFlags) load(e *env, path string) (*tgparse.Records, error) {
	recs, err := f.evaluate(e, path)
	if err != nil {
		return nil, err
	}
	return recs, e.report(recs.Diagnostics())
}

// loadTables is load for a command that needs the checked tables as well.
func (f inputFlags) loadTables(e *env, path string, tables []string) (*tgparse.Records, *gen.Model, error) {
	recs, err := f.evaluate(e, path)
	if err != nil {
		return nil, nil, err
	}
	model, found := gen.Check(recs, gen.Options{Tables: tables})
	return recs, model, e.report(found)
}

// report shows diagnostics, and returns errReported if there is an error among them.
func (e *env) report(list diag.List) error {
	e.show(list)
	if list.HasErrors() {
		return errReported
	}
	return nil
}
