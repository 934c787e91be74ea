package main

import (
	"bytes"
	"fmt"
	"go/token"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/outfile"
)

type genCmd struct {
	inputFlags
	Output  string   `short:"o" placeholder:"FILE" help:"Write FILE, or standard output for -. The default for x.td is x_gen.go in the current directory."`
	Package string   `placeholder:"NAME" help:"The Go package. The default is that of the output's directory."`
	Table   []string `sep:"none" placeholder:"NAME" help:"Write this table or enum, and not those declared in the file's directory."`
	Check   bool     `help:"Write nothing, and fail with a diff if the output is stale."`
	Depfile string   `short:"d" placeholder:"FILE" help:"List the files read in FILE, for make and ninja."`
	File    string   `arg:"" help:"The root .td file."`
}

const standardOutput = "-"

// Validate rejects flags that cannot work, before anything is read.
func (c *genCmd) Validate() error {
	switch {
	case c.Package != "" && (!token.IsIdentifier(c.Package) || c.Package == "_"):
		return fmt.Errorf("--package: %q is not a Go package name", c.Package)
	case c.Output == standardOutput && (c.Check || c.Depfile != ""):
		return usageError("--check and --depfile need an output file")
	case c.Depfile != "" && filepath.Clean(c.Depfile) == filepath.Clean(c.output()):
		return usageError("--depfile names the output file")
	}
	return nil
}

func (c *genCmd) output() string {
	if c.Output != "" {
		return c.Output
	}
	return strings.TrimSuffix(filepath.Base(c.File), ".td") + "_gen.go"
}

func (c *genCmd) Run(e *env) error {
	recs, model, err := c.loadTables(e, c.File, c.Table)
	if err != nil {
		return err
	}
	if len(model.Tables)+len(model.Enums) == 0 {
		if len(model.Others) > 0 {
			return fmt.Errorf("no table is declared in the directory of %s; choose with --table from %s", c.File, strings.Join(model.Others, ", "))
		}
		return fmt.Errorf(`%s declares no table; add one, as in: def CPUInfo : ProcessorTable<"Processor">;`, c.File)
	}
	output, pkg := c.output(), c.Package
	if pkg == "" {
		if pkg, err = outfile.Package(output); err != nil {
			return fmt.Errorf("%w; name one with --package", err)
		}
	}
	source, err := model.Go(pkg)
	if err != nil {
		return err
	}
	if output == standardOutput {
		_, err = e.stdout.Write(source)
		return err
	}
	old, err := outfile.Open(output, gen.IsGenerated)
	if err != nil {
		return err
	}
	if c.Check {
		return checkFresh(e, output, old.Text, source)
	}
	if c.Depfile != "" {
		var inputs []string
		for _, f := range recs.Files() {
			if !f.BuiltIn {
				inputs = append(inputs, f.Name)
			}
		}
		if err := outfile.WriteDepfile(c.Depfile, output, inputs); err != nil {
			return err
		}
	}
	return old.Replace(source)
}

func checkFresh(e *env, path string, old, source []byte) error {
	if bytes.Equal(old, source) {
		return nil
	}
	if _, err := e.stdout.Write(diff.Diff(path, old, path+" (regenerated)", source)); err != nil {
		return err
	}
	return fmt.Errorf("%s is stale; run go generate, or this command without --check", path)
}
