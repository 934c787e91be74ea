package main

import (
	"path/filepath"
	"strings"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/export"
	"github.com/tblgo/tblgo/internal/notice"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// An outputFormat is one thing that gen can write.
type outputFormat struct {
	name, extension string
	write           func(*genCmd, *gen.Model) ([]byte, error)
	hasNotice       func(text []byte) bool // nil if the format has no place for one
}

// format returns the format that the flags ask for or, failing that, the name of the output.
func (c *genCmd) format() outputFormat {
	exported := func(write func(*export.Document) ([]byte, error)) func(*genCmd, *gen.Model) ([]byte, error) {
		return func(_ *genCmd, m *gen.Model) ([]byte, error) { return write(export.New(&m.Model)) }
	}
	if c.Template != "" {
		extension := filepath.Ext(strings.TrimSuffix(c.Template, ".tmpl"))
		return outputFormat{"template", extension, (*genCmd).fromTemplate, notice.In}
	}
	formats := []outputFormat{
		{"go", ".go", (*genCmd).goSource, notice.InGo},
		{"json", ".json", exported((*export.Document).JSON), notice.InJSON},
		{"markdown", ".md", exported((*export.Document).Markdown), notice.InMarkdown},
		{"csv", ".csv", exported((*export.Document).CSV), nil},
	}
	for _, f := range formats {
		if c.Format == "" && strings.EqualFold(filepath.Ext(c.Output), f.extension) || c.Format == f.name {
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
