package main

import (
	"cmp"
	"fmt"
	"go/token"
	"io"
	"path/filepath"
	"strings"
	"sync"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/internal/export"
	"github.com/tblgo/tblgo/internal/gopackage"
	"github.com/tblgo/tblgo/internal/outfile"
	"github.com/tblgo/tblgo/internal/paths"
)

type genCmd struct {
	tableFlags
	Output   string
	Format   string
	Template string
	Package  string
	Check    bool
	Depfile  string
	guard
	File string

	goPackage func() (gen.Package, error) // readPackage, done once
}

func (c *genCmd) Declare() *urfave.Command {
	return &urfave.Command{
		Name:  "gen",
		Usage: "Write the tables of a file as Go, JSON, Markdown or CSV, or by a template.",
		Description: "The output for x.td is x_gen.go, or x_gen.json and so on, in the current directory.\n" +
			"The format is what the output's extension says, or else Go.",
		Arguments: []urfave.Argument{cli.Argument(&c.File, "FILE.td")},
		Flags: append(c.flags(),
			cli.Word(&c.Output, "output,o", "Write `FILE`, or standard output for -."),
			cli.Choice(&c.Format, "format", "The `FORMAT`: go, json, markdown or csv.", "go", "json", "markdown", "csv"),
			cli.Word(&c.Template, "template", "Write what the text/template `FILE` makes of the data that json shows."),
			cli.Word(&c.Package, "package", "The Go package's `NAME`, if not that of the output's directory."),
			cli.Switch(&c.Check, "check", "Write nothing, and fail with a diff if the output is stale."),
			cli.Word(&c.Depfile, "depfile,d", "List the files read in `FILE`, for make and ninja."),
			c.forceFlag()),
	}
}

// Validate rejects flags that cannot work, before anything is read.
func (c *genCmd) Validate() error {
	switch {
	case c.Package != "" && (!token.IsIdentifier(c.Package) || c.Package == "_"):
		return fmt.Errorf("--package: %q is not a Go package name", c.Package)
	case c.Format != "" && c.Template != "":
		return cli.UsageError("give --format or --template, not both")
	case c.Package != "" && c.format().name != "go":
		return cli.UsageError("--package is only for --format go")
	case c.Output == "" && c.format().extension == "":
		return cli.UsageError("name the output with -o, or call the template something like x.h.tmpl")
	case c.Output == "" && c.format().extension == ".go" && !gopackage.IsAlwaysBuilt(c.output()):
		return fmt.Errorf("the output would be %s, a name for which Go leaves a file out of builds; choose one with -o",
			c.output())
	case isStream(c.Output) && (c.Check || c.Depfile != ""):
		return cli.UsageError("--check and --depfile need an output file")
	case c.Depfile != "" && paths.Real(c.Depfile) == paths.Real(c.output()):
		return cli.UsageError("--depfile names the output file")
	}
	return nil
}

func (c *genCmd) output() string { return cmp.Or(c.Output, c.defaultOutput()) }

func (c *genCmd) defaultOutput() string {
	return strings.TrimSuffix(filepath.Base(c.File), ".td") + "_gen" + c.format().extension
}

func (c *genCmd) Run(e *env) error {
	if c.format().name == "go" {
		c.goPackage = sync.OnceValues(c.readPackage)
		go func() { _, _ = c.goPackage() }() // while the input loads
	}
	t := c.check(e, c.File)
	if err := e.report(t.found); err != nil {
		return err
	}
	switch m := t.model; {
	case declarations(m) > 0:
	case len(m.Others) > 0:
		return fmt.Errorf("no table is declared in or below the directory of %s; choose with --table from %s",
			c.File, strings.Join(m.Others, ", "))
	default:
		return fmt.Errorf(`%s declares no table; add one, as in: def CPUInfo : ProcessorTable<"Processor">;`, c.File)
	}
	text, err := c.format().write(c, t.model)
	switch {
	case err != nil:
	case isStream(c.Output):
		_, err = e.stream(c.Output).Write(text)
	case c.Check:
		err = checkFresh(e, c.output(), text)
	default:
		err = c.replace(text, filesOf(t.recs))
	}
	return err
}

// declarations counts the tables, enums and structs of a model, which may be nil.
func declarations(m *gen.Model) int {
	if m == nil {
		return 0
	}
	return len(m.Tables) + len(m.Enums) + len(m.Structs)
}

// replace writes the output and the depfile, once it is known that both may be written.
func (c *genCmd) replace(text []byte, inputs []string) error {
	if c.Template != "" {
		inputs = append(inputs, c.Template)
	}
	file, err := c.open(c.output(), inputs, c.evidenceFor(text))
	if err != nil {
		return err
	}
	if c.Depfile != "" {
		if err := c.writeDepfile(inputs); err != nil {
			return err
		}
	}
	return file.Replace(text)
}

// evidenceFor returns what shows that text may replace a file: the
// notice if text has one, and otherwise a name that only tblgo would choose.
func (c *genCmd) evidenceFor(text []byte) evidence {
	hasNotice := c.format().hasNotice
	if hasNotice != nil && hasNotice(text) {
		holds := func(f *outfile.File) bool {
			if hasNotice(f.Head) { // as nearly always
				return true
			}
			old, _ := f.Prefix(export.MaxOutput) // what cannot be read has no notice
			return hasNotice(old)
		}
		return evidence{holds, "was not generated by tblgo in this format"}
	}
	holds := func(f *outfile.File) bool { return filepath.Base(f.Name) == c.defaultOutput() || f.Holds(text) }
	why := "CSV has no place for a notice"
	if c.Template != "" {
		why = c.Template + " writes no {{.Notice}}"
	}
	if c.format().extension != "" {
		why += ", and the name is not " + c.defaultOutput()
	}
	return evidence{holds, "may not be tblgo's (" + why + ")"}
}

func (c *genCmd) writeDepfile(inputs []string) error {
	rule, err := outfile.Depfile(c.output(), inputs)
	if err != nil {
		return err
	}
	file, err := c.open(c.Depfile, inputs, evidence{(*outfile.File).IsDepfile, "was not generated by tblgo as a depfile"})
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
	difference := unifiedDiff(path, outfile.WithLF(old), path+" (regenerated)", outfile.WithLF(text))
	if _, err := io.WriteString(e.stdout, difference); err != nil {
		return err
	}
	return fmt.Errorf("%s is stale; run go generate, or this command without --check", path)
}
