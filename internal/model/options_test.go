package model

import (
	"slices"
	"testing"

	"github.com/tblgo/tblgo/tgparse"
)

// A field without an entry would be ignored in silence, and an entry without a field could never be given.
func TestOptionsAreTheFieldsOfTheirClasses(t *testing.T) {
	t.Parallel()
	recs := oneFile("").load(t)
	arguments := []string{"_RowClass", "Table", "Column", "Key"} // which say what the def is for
	declared := map[*OptionSpec]bool{}
	for class := range recs.Classes() {
		if class.Name() == "GoName" {
			continue
		}
		for _, f := range class.Fields() {
			spec, _ := OptionOf(class, f.Name)
			switch {
			case slices.Contains(arguments, f.Name):
			case spec == nil:
				t.Errorf("%s.%s has no entry", class.Name(), f.Name)
			case f.Doc() == "":
				t.Errorf("%s.%s has no comment for an editor to show", class.Name(), f.Name)
			case len(spec.Choices) > 0 && f.Type.Kind() != tgparse.String:
				t.Errorf("%s.%s has choices, but is no string", class.Name(), f.Name)
			}
			declared[spec] = true
		}
	}
	for i := range optionSpecs {
		spec := &optionSpecs[i]
		if !declared[spec] {
			t.Errorf("no class declares %s", spec.Name)
		}
		if spec.needs != 0 && spec.Needs() == "" {
			t.Errorf("a refusal of %s could not say what it needs", spec.Name)
		}
	}
}

func TestOptionsInTheBodyOrApart(t *testing.T) {
	t.Parallel()
	const rows = `class C { int N = 4; int M = 5; } def A : C;`
	const options = `{ let ValueField = "N"; let Columns = ["M"]; let Noun = "thing"; }`
	for _, declaration := range []string{
		`def T : TableOf<"C"> ` + options,
		`def T : TableOf<"C">; def : TableOptions<T> ` + options,
		`def T : ProcessorTable<"C">; def : TableOptions<T> ` + options,
		`class Mine<string c> : TableOf<c> ` + options + ` def T : Mine<"C">;`,
	} {
		m, found := oneFile(rows + declaration).build(t)
		if len(found) > 0 {
			t.Fatal(found)
		}
		table := m.Tables[0]
		if table.Noun != "thing" || table.Row("A").Number != 4 || len(table.Columns) != 2 || table.Columns[0].Name != "M" {
			t.Errorf("%s: got %+v", declaration, table)
		}
	}
}

func TestAProcessorTablesBodyHoldsColumns(t *testing.T) {
	t.Parallel()
	m, found := oneFile(`class C; def A : C { string Prefix = "a"; } def T : ProcessorTable<"C"> { string Prefix = "P"; }`).build(t)
	if table := m.Tables[0]; len(found) > 0 || table.Prefix.IsGiven() || table.Row("A").Cells[0].Value.Text != "a" {
		t.Errorf("got %+v and %v", table, found)
	}
}
