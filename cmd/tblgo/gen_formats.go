package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/export"
	"github.com/tblgo/tblgo/internal/outfile"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// An outputFormat is one thing that gen can write.
type outputFormat struct {
	name, extension string
	write           func(*genCmd, *gen.Model) ([]byte, error)
	// isEarlier reports whether a file that begins with head was written by an earlier run like the one that gives text.
	isEarlier func(head, text []byte) bool
}

// format returns the format that the flags ask for or, failing that, the name of the output.
func (c *genCmd) format() outputFormat {
	exported := func(write func(*export.Document) ([]byte, error)) func(*genCmd, *gen.Model) ([]byte, error) {
		return func(_ *genCmd, m *gen.Model) ([]byte, error) { return write(export.New(&m.Model)) }
	}
	if c.Template != "" {
		return outputFormat{"template", filepath.Ext(strings.TrimSuffix(c.Template, ".tmpl")), (*genCmd).fromTemplate, export.IsEarlier}
	}
	formats := []outputFormat{
		{"go", ".go", (*genCmd).goSource, func(head, _ []byte) bool { return gen.IsGenerated(head) }},
		{"json", ".json", exported((*export.Document).JSON), export.IsEarlier},
		{"markdown", ".md", exported((*export.Document).Markdown), export.IsEarlier},
		{"csv", ".csv", exported((*export.Document).CSV), export.IsEarlierCSV},
	}
	for _, f := range formats {
		if c.Format == "" && filepath.Ext(c.Output) == f.extension || c.Format == f.name {
			return f
		}
	}
	return formats[0]
}

func (c *genCmd) fromTemplate(m *gen.Model) ([]byte, error) {
	text, err := syntax.ReadFile(c.Template)
	if err != nil {
		return nil, err
	}
	return export.New(&m.Model).Template(diag.NewFile(c.Template, text))
}

func (c *genCmd) goSource(m *gen.Model) (_ []byte, err error) {
	output, pkg := c.output(), c.Package
	if pkg == "" {
		if pkg, err = outfile.Package(output); err != nil {
			return nil, fmt.Errorf("%w; name one with --package", err)
		}
	}
	if !isStream(output) {
		for other := range outfile.GoFilesBeside(output) {
			if other.Package() == pkg && gen.IsGenerated(other.Text) {
				if err := m.CheckBeside(other.Name, other.Text).Err(); err != nil {
					return nil, err
				}
			}
		}
	}
	return m.Go(pkg)
}
