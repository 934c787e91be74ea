package export_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/export"
	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

func document(t testing.TB, text string) *export.Document {
	t.Helper()
	text = "include \"tblgo/Tables.td\"\n" + text
	recs, _ := tgparse.Load(t.Context(), "in.td", tgparse.Options{FS: fstest.MapFS{"in.td": {Data: []byte(text)}}})
	m, found := gen.Check(recs, gen.Options{})
	if found.HasErrors() {
		t.Fatal(found)
	}
	return export.New(&m.Model)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// diff and every format see only the document, so a field that the model gains must be one of it too.
func TestDocumentHasAllOfTheModel(t *testing.T) {
	leftOut := []string{
		"Span", "Field", "Record", "Index", // places, in the source or in a list
		"GoPackage", "ValueColumn", "NumberType", "Flags", "Floor", // in Options
		"ValueField",                            // of an enum, as DeclaresNumbers
		"Naming", "HasAliases", "AllowsRepeats", // which follow from Kind
		"InRoot", "Imported", // how this run came by it
		"Others",         // what was not chosen
		"Label",          // Def, or else Name
		"GoType", "Base", // in Type
		"RowTypeVaries",                                                // shows only in a Go name
		"Column",                                                       // of a feature, which shows in the cells
		"InstructionSet", "OperandTypes", "DerivedFrom", "Descriptive", // of instructions, whose columns and facts say the same
	}
	for from, to := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[model.Model]():      reflect.TypeFor[export.Document](),
		reflect.TypeFor[model.Table]():      reflect.TypeFor[export.Table](),
		reflect.TypeFor[model.Column]():     reflect.TypeFor[export.Column](),
		reflect.TypeFor[model.Row]():        reflect.TypeFor[export.Row](),
		reflect.TypeFor[model.Feature]():    reflect.TypeFor[export.Feature](),
		reflect.TypeFor[model.FeatureSet](): reflect.TypeFor[export.FeatureSet](),
		reflect.TypeFor[model.Lookup]():     reflect.TypeFor[export.Lookup](),
		reflect.TypeFor[model.Enum]():       reflect.TypeFor[export.Enum](),
		reflect.TypeFor[model.Member]():     reflect.TypeFor[export.Member](),
		reflect.TypeFor[model.Struct]():     reflect.TypeFor[export.Struct](),
	} {
		for _, f := range reflect.VisibleFields(from) {
			if _, ok := to.FieldByName(f.Name); !ok && f.IsExported() && !f.Anonymous && !slices.Contains(leftOut, f.Name) {
				t.Errorf("%v has no field for %v.%s", to, from, f.Name)
			}
		}
	}
}

var awkward = []string{
	"a|b", `a\|b`, `\`, "*a* _b_ a_b_c __d__", "`code`", "<b>x</b> <!-- c", "&amp;", "[a](b) ![c](d)", "~~a~~ $b$ # c", "two\nlines", " padded ",
	`say "a, b"`, "größe 大小", "=1+1", "+sse", "-1", "@a", " =1", "\tx", "'a", "",
}

// awkwardTable has a row for each of texts.
func awkwardTable(t *testing.T, texts ...string) *export.Document {
	source := `class R<string s> { string S = s; } def T : ProcessorTable<"R">;`
	for i, text := range texts {
		source += fmt.Sprintf("def R%d : R<\"%s\">;\n", i, strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(text))
	}
	return document(t, source)
}

func TestJSONKeepsText(t *testing.T) {
	want := append(slices.Clone(awkward), "\x1b[2J\x7f\u009b\u202e\U000e0001\ufffd")
	text := must(awkwardTable(t, want...).JSON())
	var data struct {
		Tables []struct {
			Rows []struct{ Cells struct{ S string } }
		}
	}
	var got []string
	if err := json.Unmarshal(text, &data); err != nil {
		t.Fatal(err)
	}
	for _, row := range data.Tables[0].Rows {
		got = append(got, row.Cells.S)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, text, "", "  "); err != nil || !bytes.Equal(text, indented.Bytes()) || bytes.ContainsAny(text, "\x1b\x7f\u009b\u202e") {
		t.Errorf("not laid out as encoding/json would, or not printable: %v\n%s", err, text)
	}
}

func TestJSONRefusesWhatItCannotHold(t *testing.T) {
	d := awkwardTable(t, "a")
	d.Tables[0].Doc = "gr\xf6\xdfe"
	if _, err := d.JSON(); err == nil || !strings.Contains(err.Error(), "not UTF-8") {
		t.Errorf("got %v", err)
	}
}

func TestCSVHasNoFormula(t *testing.T) {
	lines := must(csv.NewReader(bytes.NewReader(must(awkwardTable(t, awkward...).CSV()))).ReadAll())
	for i, want := range awkward {
		if got := lines[i+1][1]; strings.TrimPrefix(got, "'") != want || regexp.MustCompile(`^\s*[-+=@\t]`).MatchString(got) {
			t.Errorf("%q is written as %q", want, got)
		}
	}
}

func TestMarkdownShowsText(t *testing.T) {
	render := exec.Command("cmark-gfm", "--unsafe", "-e", "table", "-e", "strikethrough")
	if render.Err != nil {
		t.Skip("needs cmark-gfm")
	}
	d := awkwardTable(t, awkward...)
	d.Tables[0].Doc = "1. not\na *list*"
	render.Stdin = bytes.NewReader(must(d.Markdown()))
	page := string(must(render.Output()))
	var got []string
	for _, cell := range regexp.MustCompile(`<td>R\d+</td>\n<td>((?:[^<]|<br>)*)</td>`).FindAllStringSubmatch(page, -1) {
		got = append(got, html.UnescapeString(strings.ReplaceAll(cell[1], "<br>", "\n")))
	}
	if diff := cmp.Diff(awkward, got); diff != "" || !strings.Contains(page, "<p>1. not a *list*</p>") {
		t.Error(diff, page)
	}
}

// GitHub's extension for links takes backslashes for part of an address.
func TestMarkdownShowsLinks(t *testing.T) {
	if _, err := exec.LookPath("cmark-gfm"); err != nil {
		t.Skip("needs cmark-gfm")
	}
	// «» marks the link.
	for _, marked := range []string{
		"See «https://example.com/~tea/heat?cup=1&pot=2#top» for more.",
		"(«http://example.com/Tea_(drink)»), *«https://example.com/a»*!",
		" «https://example.com/?a=1&amp;b=2»|x ",
		"«https://example.com/größe_#1»\nnext",
		"«https://example.com/plain».",
		"www.example.com/~tea",
		"می\u200cشود 👩\u200d🔬\u00a0«https://example.com/#a»",
	} {
		text := strings.NewReplacer("«", "", "»", "").Replace(marked)
		render := exec.Command("cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough")
		render.Stdin = bytes.NewReader(must(awkwardTable(t, text).Markdown()))
		cell := regexp.MustCompile(`<td>R0</td>\n<td>(.*)</td>`).FindSubmatch(must(render.Output()))[1]
		shown := regexp.MustCompile(`<a href=".*?">(.*?)</a>`).ReplaceAllString(string(cell), "«$1»")
		if got := html.UnescapeString(strings.ReplaceAll(shown, "<br>", "\n")); got != marked {
			t.Errorf("got %q, want %q", got, marked)
		}
	}
}

func TestTemplates(t *testing.T) {
	d := document(t, `
		class R<string name> { string Name = name; int Size = ?; list<int> Parts = [1, 2]; bits<64> Mask = 0xffffffffffffffff; string Ratio = "1.5"; }
		def : R<"16-bit \"é??/">;
		def T : ProcessorTable<"R">;
		def : TableColumn<T, "Ratio"> { let GoType = "float64"; }`)
	for text, want := range map[string]string{
		`{{.Name | ident | upper}} {{cstring .Name}}`:                         `_16_BIT______ "16-bit \"\303\251?\?/"`,
		`{{.Cells.Mask}} {{.Cells.Ratio}} {{join "+" .Cells.Parts}}`:          "18446744073709551615 1.5 1+2",
		`{{present .Cells.Size}} {{json .Cells.Size}} {{or .Cells.Size 7}}`:   "false null 7",
		`{{has 2 .Cells.Parts}} {{add 1 (index .Cells "Parts" 1)}}`:           "true 3",
		`{{$size := .Cells.Size}}{{replace "a" "*" "ab" | markdown | lower}}`: `\*b`,
		`{{printf "%d%%! %s" 5 "%!"}}`:                                        "5%! %!",

		`<no value> {{"<nil>"}} {{json .Aliases}}`: "<no value> <nil> []",

		`{{.Nme}}`:                    "t:2:4: error: there is no key 'Nme' here; did you mean 'Name'?",
		`{{.Size}}`:                   "t:2:4: error: there is no key 'Size' here",
		`{{index .Cells "Sise"}}`:     "t:2:3: error: index: there is no key 'Sise'; did you mean 'Size'?",
		`{{index .Cells.Parts 2}}`:    "t:2:3: error: index: a list of 2 has no element 2",
		`{{table "U"}}`:               "t:2:3: error: table: there is no table 'U'",
		`a {{.Cells.Size}}`:           "t:2:5: error: the value is null",
		`{{if 1}}{{.Cells}}{{end}}`:   "t:2:11: error: the value is null",
		`{{printf "%d" .Cells.Size}}`: "t:2:3: error: printf: the value is null",
		`{{printf "%d" .Name}}`:       "t:2:3: error: printf: the format does not suit the values",
		`{{add 1 .Cells.Mask}}`:       "t:2:3: error: add: want an integer",
		`{{upper .Cells.Ratio}}`:      "t:2:15: error: wrong type for value; expected string; got float64",
		`{{uper .Name}}`:              `t:2:1: error: function "uper" not defined`,
		`{{.Name`:                     "t:2:1: error: ",
		`{{template "again" .}}`:      "t:3:42: error: exceeded maximum template depth",
	} {
		file := diag.NewFile("t", "\uFEFF{{with index (table \"T\").Rows 0 -}}\r\n"+text+" {{- end -}}\n"+`{{define "again"}}{{and "" 1}}{{template "again"}}{{end}}`)
		out, err := d.Template(file)
		if err != nil && !strings.HasPrefix(err.Error(), want) || err == nil && string(out) != want {
			t.Errorf("%s: got %s%v, want %s", text, out, err, want)
		}
	}
}

func TestCSVKeepsAnEmptyRow(t *testing.T) {
	d := document(t, `include "tblgo/SearchableTable.td"
		class R { int N; } def : R;
		def T : GenericTable { let FilterClass = "R"; let Fields = ["N"]; }
		def : SearchableColumn<"T", "N"> { let Optional = true; }`)
	if diff := cmp.Diff([][]string{{"N"}, {""}}, must(csv.NewReader(bytes.NewReader(must(d.CSV()))).ReadAll())); diff != "" {
		t.Error(diff)
	}
}

// The number in the name of a def within an anonymous defm changes with any def above it.
func TestDefWithinAnonymousDefmHasNoName(t *testing.T) {
	d := document(t, `include "tblgo/SearchableTable.td"
		class Unit<string name, int n> { string Name = name; int N = n; }
		multiclass Units<string name, int n> { def _x : Unit<name, n>; }
		defm : Units<"unnamed", 1>;
		defm Named : Units<"named", 2>;
		def T : GenericTable { let FilterClass = "Unit"; let Fields = ["Name", "N"]; }`)
	var defs []*string
	for _, row := range d.Tables[0].Rows {
		defs = append(defs, row.Def)
	}
	if diff := cmp.Diff([]*string{new("Named_x"), nil}, defs); diff != "" {
		t.Error(diff)
	}
}
