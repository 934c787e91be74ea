package main

import (
	"fmt"
	"go/token"
	"io"
	"path/filepath"
	"strings"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/internal/outfile"
	"github.com/tblgo/tblgo/internal/paths"
)

type genCmd struct {
	tableFlags
	Output  string `short:"o" placeholder:"FILE" help:"Write FILE, or standard output for -. The default for x.td is x_gen.go in the current directory."`
	Package string `placeholder:"NAME" help:"The Go package. The default is that of the output's directory."`
	Check   bool   `help:"Write nothing, and fail with a diff if the output is stale."`
	Depfile string `short:"d" placeholder:"FILE" help:"List the files read in FILE, for make and ninja."`
	guard
	File string `arg:"" help:"The root .td file."`
}

// Validate rejects flags that cannot work, before anything is read.
func (c *genCmd) Validate() error {
	switch {
	case c.Package != "" && (!token.IsIdentifier(c.Package) || c.Package == "_"):
		return fmt.Errorf("--package: %q is not a Go package name", c.Package)
	case c.Output == standardOutput && (c.Check || c.Depfile != ""):
		return cli.UsageError("--check and --depfile need an output file")
	case c.Depfile != "" && paths.Real(c.Depfile) == paths.Real(c.output()):
		return cli.UsageError("--depfile names the output file")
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
	t := c.check(e, c.File)
	if err := e.report(t.found); err != nil {
		return err
	}
	model := t.model
	if len(model.Tables)+len(model.Enums) == 0 {
		if len(model.Others) > 0 {
			return fmt.Errorf("no table is declared in the directory of %s; choose with --table from %s", c.File, strings.Join(model.Others, ", "))
		}
		return fmt.Errorf(`%s declares no table; add one, as in: def CPUInfo : ProcessorTable<"Processor">;`, c.File)
	}
	output, pkg := c.output(), c.Package
	if pkg == "" {
		var err error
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
	if c.Check {
		return checkFresh(e, output, source)
	}
	inputs := filesOf(t.recs)
	file, err := c.open(output, inputs, func(f *outfile.File) bool { return gen.IsGenerated(f.Head) })
	if err != nil {
		return err
	}
	if c.Depfile != "" {
		if err := c.writeDepfile(inputs); err != nil {
			return err
		}
	}
	return file.Replace(source)
}

func (c *genCmd) writeDepfile(inputs []string) error {
	rule, err := outfile.Depfile(c.output(), inputs)
	if err != nil {
		return err
	}
	file, err := c.open(c.Depfile, inputs, func(f *outfile.File) bool { return f.IsDepfileFor(rule) })
	if err != nil {
		return err
	}
	return file.Replace(rule)
}

func checkFresh(e *env, path string, text []byte) error {
	file, err := outfile.Open(path)
	if err != nil || file.Holds(text) {
		return err
	}
	old, err := file.Text()
	if err != nil {
		return err
	}
	if _, err := io.WriteString(e.stdout, unifiedDiff(path, outfile.WithLF(old), path+" (regenerated)", outfile.WithLF(text))); err != nil {
		return err
	}
	return fmt.Errorf("%s is stale; run go generate, or this command without --check", path)
}
