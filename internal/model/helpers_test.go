package model

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// An input is some files, of which one is the root, and the flags of a run.
type input struct {
	root            string
	files           map[string]string
	include, tables []string
}

func (in input) load(t *testing.T) *tgparse.Records {
	t.Helper()
	files := fstest.MapFS{}
	for name, text := range in.files {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	recs, err := tgparse.Load(t.Context(), in.root, tgparse.Options{FS: files, IncludeDirs: in.include})
	if err != nil {
		t.Fatal(err)
	}
	return recs
}

func (in input) build(t *testing.T) (*Model, diag.List) {
	t.Helper()
	found := report.New(nil)
	noNumberTypes := func(string) (NumberType, bool) { return NumberType{}, false }
	m := Build(in.load(t), Config{Tables: in.tables, NumberType: noNumberTypes}, found)
	return m, found.List()
}

// oneFile returns the input of a text that follows tblgo/Tables.td.
func oneFile(text string) input {
	return input{root: "in.td", files: map[string]string{"in.td": includeTables + text}}
}

const includeTables = "include \"tblgo/Tables.td\"\n"

// summary names what a model writes and imports, and then gives the code and the place's text of each diagnostic.
func summary(m *Model, found diag.List) string {
	var parts []string
	for _, t := range m.Tables {
		parts = append(parts, t.Name)
	}
	for _, e := range m.Enums {
		parts = append(parts, e.Name)
	}
	for _, t := range m.Imported {
		parts = append(parts, "import:"+t.Name)
	}
	for _, d := range found {
		parts = append(parts, string(d.Code)+":"+d.Span.Text())
	}
	return strings.Join(parts, " ")
}
