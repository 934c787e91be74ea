package export_test

import (
	"testing"

	"github.com/tblgo/tblgo/internal/export"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// BenchmarkFormats writes a table about as large as all of AMDGPU.td's.
func BenchmarkFormats(b *testing.B) {
	d := document(b, `include "tblgo/SearchableTable.td"
		class R<int i> { string Opcode = "V_OP_" # i; int A = i; bit B = 1; bits<8> C = 3; string D = "some_text"; }
		foreach i = 1...40000 in def Row#i : R<i>;
		def T : GenericTable { let FilterClass = "R"; let Fields = ["Opcode", "A", "B", "C", "D"]; }`)
	file := diag.NewFile("t", "{{range .Tables}}{{range .Rows}}{{.Cells.Opcode}} {{.Cells.A}}\n{{end}}{{end}}")
	for name, write := range map[string]func(*export.Document) ([]byte, error){
		"json": (*export.Document).JSON, "markdown": (*export.Document).Markdown, "csv": (*export.Document).CSV,
		"template": func(d *export.Document) ([]byte, error) { return d.Template(file) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(write(d))
			}
		})
	}
}
