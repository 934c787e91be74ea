package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/internal/outfile"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

type fmtCmd struct {
	Write bool
	List  bool
	Diff  bool
	Paths []string
}

const standardInput = "-"

func (c *fmtCmd) Declare() *urfave.Command {
	return &urfave.Command{
		Name:        "fmt",
		Usage:       "Set the indentation and spacing of files.",
		Description: "A PATH is a file, or a directory to search for .td files. The default is standard input.",
		Arguments:   []urfave.Argument{&urfave.StringArgs{Name: "PATH", Destination: &c.Paths, Max: -1}},
		Flags: []urfave.Flag{
			cli.Switch(&c.Write, "write,w", "Write the result to each file, and not to standard output."),
			cli.Switch(&c.List, "list,l", "List the files that are not formatted."),
			cli.Switch(&c.Diff, "diff,d", "Show what formatting changes, and exit with 1 if it changes anything."),
		},
		UseShortOptionHandling: true, // -lw
	}
}

// Validate rejects flags that cannot work, before anything is read.
func (c *fmtCmd) Validate() error {
	if c.Write && (len(c.Paths) == 0 || slices.Contains(c.Paths, standardInput)) {
		return cli.UsageError("-w needs files; it cannot write to standard input")
	}
	return nil
}

// formatted is what came of one file.
type formatted struct {
	name, before, after string
	err                 error
}

// Run formats several files at a time, and acts on them in their order. A bad file does not stop the rest.
func (c *fmtCmd) Run(e *env) error {
	results := make(chan chan formatted, runtime.GOMAXPROCS(0))
	go func() {
		defer close(results)
		c.eachFile(func(path string, err error) {
			result := make(chan formatted, 1)
			results <- result
			go func() { result <- format(e, path, err) }()
		})
	}()
	var status error
	for result := range results {
		var list diag.List
		if err := c.act(e, <-result); errors.As(err, &list) {
			status = e.report(list)
		} else if errors.Is(err, cli.ErrReported) {
			status = err
		} else if err != nil {
			status = e.report(diag.List{diag.Errorf(diag.Span{}, diag.UnreadableFile, "%v", err)})
		}
	}
	return status
}

// eachFile visits the named files, and the .td files below the named directories.
func (c *fmtCmd) eachFile(visit func(path string, err error)) {
	if len(c.Paths) == 0 {
		visit(standardInput, nil)
	}
	for _, path := range c.Paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			visit(path, nil)
			continue
		}
		root := path + string(filepath.Separator) // the separator follows a link
		_ = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
			hidden := file != root && strings.HasPrefix(entry.Name(), ".")
			switch {
			case hidden && entry.IsDir():
				return fs.SkipDir
			case err != nil, !hidden && entry.Type().IsRegular() && filepath.Ext(file) == ".td":
				visit(file, err)
			}
			return nil // visit has the errors
		})
	}
}

func format(e *env, path string, err error) formatted {
	f := formatted{name: path, err: err}
	switch {
	case err != nil:
	case path == standardInput:
		f.name = "<standard input>"
		f.before, f.err = syntax.Read(f.name, e.stdin)
	default:
		f.before, f.err = syntax.ReadFile(path)
	}
	if f.err == nil {
		f.after, f.err = syntax.Format(f.name, f.before)
	}
	return f
}

func (c *fmtCmd) act(e *env, f formatted) error {
	if f.err != nil {
		return f.err
	}
	if !c.Write && !c.List && !c.Diff {
		_, err := io.WriteString(e.stdout, f.after)
		return err
	}
	if f.after == f.before {
		return nil
	}
	var out string
	if c.List {
		out = diag.Printable(f.name) + "\n"
	}
	if c.Diff {
		out += unifiedDiff(f.name+".orig", []byte(f.before), f.name, []byte(f.after))
	}
	_, err := io.WriteString(e.stdout, out)
	switch {
	case err == nil && c.Write:
		return rewrite(f.name, f.after)
	case err == nil && c.Diff:
		return cli.ErrReported
	}
	return err
}

func rewrite(path, text string) error {
	file, err := outfile.Open(path)
	if err != nil {
		return err
	}
	if file.IsReadOnly() { // renaming over it would get round its permissions
		return fmt.Errorf("%s is read-only", path)
	}
	return file.Replace([]byte(text))
}
