package main

import (
	"os"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse/diag"
)

type checkCmd struct {
	tableFlags
	Format string
	Files  []string
}

func (c *checkCmd) Declare() *urfave.Command {
	c.Format = "text"
	return &urfave.Command{
		Name:      "check",
		Usage:     "Report the mistakes in files and in their tables.",
		Arguments: []urfave.Argument{cli.Arguments(&c.Files, "FILE.td")},
		Flags: append(c.flags(),
			cli.Choice(&c.Format, "format", "The `FORMAT`: text on standard error, or json or github on standard output.",
				"text", "json", "github")),
	}
}

func (c *checkCmd) Run(e *env) error {
	var all diag.List
	for i, path := range c.Files {
		if i > 0 {
			collectEarlierLoads()
		}
		all = append(all, c.checkAll(e, path).found...)
	}
	if c.Format == "text" {
		return e.report(all)
	}
	if c.Format == "github" {
		nameFromWorkspace(all)
	}
	err := all.Render(e.stdout, map[string]diag.Format{"json": diag.JSON, "github": diag.GitHub}[c.Format])
	if err == nil && all.HasErrors() {
		return cli.ErrReported
	}
	return err
}

// nameFromWorkspace renames the files of the diagnostics as GitHub wants them: from the top
// of the repository that was checked out, which as a rule is the workspace.
func nameFromWorkspace(list diag.List) {
	top := paths.Repository(paths.Real("."))
	if workspace := os.Getenv("GITHUB_WORKSPACE"); workspace != "" {
		workspace = paths.Real(workspace)
		if _, inside := paths.Below(workspace, top); !inside || paths.Repository(workspace) == workspace {
			top = workspace
		}
	}
	renameFiles(list, func(name string) string {
		if inside, ok := paths.Below(top, paths.Real(name)); ok {
			return inside
		}
		return name
	})
}

// renameFiles changes the name of each of the user's files that the diagnostics point into.
func renameFiles(list diag.List, rename func(name string) string) {
	done := map[*diag.File]bool{}
	visit := func(f *diag.File) {
		for ; f != nil && !done[f]; f = f.IncludedAt.File {
			if done[f] = true; !f.BuiltIn {
				f.Name = rename(f.Name)
			}
		}
	}
	for _, d := range list {
		visit(d.Span.File)
		for _, note := range d.Notes {
			visit(note.Span.File)
		}
	}
}
