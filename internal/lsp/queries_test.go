package lsp

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestHover(t *testing.T) {
	t.Parallel()
	e := newEditor(t, gpus, nil)
	e.open(parts)
	e.set(parts, e.texts[parts]+`def Three : GPU<"three", [Width45]> { let append Features = [Base]; }
class Coded { bits<4> Bits = 0; }
let prepend Name = "big-", Bits{1...0} = 3 in def Four : GPU<"four", []>, Coded;
`)
	for pattern, want := range map[string][]string{
		"def O|ne":             {"The first GPU.", "def One : GPU {", "int Waves = 8;", "int Lanes = 512;", "// a row of Info", "// Info.Width = 32, from w32"},
		"(|One.Waves":          {"The first GPU.", "int Waves = 8;"},
		"let Wa|ves = !add":    {"Most waves of one unit.", "int Waves = 8; // in One"},
		"Two.W|aves":           {"Most waves of one unit.", "int Waves = 10; // in Two"},
		"let Wa|ves = !mul":    {"int Waves = 3; // in P_1\nint Waves = 6; // in P_2"},
		"One : G|PU":           {"A graphics processor.", "class GPU<string name, list<SubtargetFeature> features> : Processor {", "int Waves = 10;"},
		"defvar To|tal":        {"int Total = 18;"},
		"P : Pa|ir":            {`Makes \<two> GPUs.`, "multiclass Pair<int waves>"},
		"!mul(wa|ves":          {"int waves;"},
		"!a|dd(4":              {"!add("},
		"let ap|pend Features": {"let append Field = value", "after the list"},
		"append Fea|tures":     {"Features = [Width45, Base]; // in Three"},
		"let pre|pend Name":    {"before the list"},
		"prepend Na|me":        {`Name = "big-four"; // in Four`},
		"Bi|ts{1...0}":         {"bits<4> Bits = { 0, 0, 1, 1 }; // in Four"},
		"defm |P":              {"def P_1\ndef P_2"},
		"// The fi|rst":        nil,
		`"o|ne", [Width32, B`:  nil,
	} {
		got := call[*hoverResult](e, "textDocument/hover", e.at(parts, pattern))
		if (got == nil) != (want == nil) {
			t.Errorf("%s: got %+v, want %q", pattern, got, want)
			continue
		}
		for _, part := range want {
			if !strings.Contains(got.Contents.Value, part) {
				t.Errorf("%s: want %q in\n%s", pattern, part, got.Contents.Value)
			}
		}
	}
}

func TestHoverKnowsEveryKindOfTable(t *testing.T) {
	t.Parallel()
	e := newEditor(t, `
-- a.td --
include "tblgo/Instructions.td"
include "tblgo/SearchableTable.td"
include "tblgo/Tables.td"
class Op<bits<8> value> { bits<8> Inst = value; int Size = 1; }
def Halt : Op<1>;
def Named : ProcessorTable<"Op">;
def Found : GenericTable { let FilterClass = "Op"; let Fields = ["Inst"]; }
def Decoded : InstructionTable<"Op">;
`, nil)
	e.open("a.td")
	got := call[hoverResult](e, "textDocument/hover", e.at("a.td", "def H|alt")).Contents.Value
	for _, table := range []string{"Named", "Found", "Decoded"} {
		if !strings.Contains(got, "// a row of "+table) {
			t.Errorf("want %s in\n%s", table, got)
		}
	}
}

func TestNavigation(t *testing.T) {
	t.Parallel()
	e := newEditor(t, gpus, nil)
	e.open(parts)
	e.open("defs/root.td")
	check := func(method string, params object, want ...string) {
		t.Helper()
		var got []string
		for _, l := range call[[]location](e, "textDocument/"+method, params) {
			got = append(got, e.place(l))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s at %v (-want +got)\n%s", method, params["position"], diff)
		}
	}
	check("definition", e.at(parts, "Two : |GPU"), "lib/gpu.td:2:6-9")
	check("definition", e.at(parts, "[Width45|]"), "defs/features.td:3:4-11")
	check("definition", e.at(parts, "let W|aves"), "lib/gpu.td:4:6-11")
	check("definition", e.at(parts, "!mul(|waves"), "defs/parts.td:5:20-25")
	check("definition", e.at(parts, "def _#|i"), "defs/parts.td:6:10-11")
	check("definition", e.at("defs/root.td", `"gp|u.td"`), "lib/gpu.td:0:0-0")
	check("definition", e.at(parts, "// The |first"))

	uses := []string{"defs/parts.td:1:44-49", "defs/parts.td:3:24-29", "defs/parts.td:3:35-40", "defs/parts.td:7:38-43", "lib/gpu.td:5:19-24"}
	params := e.at(parts, "let W|aves")
	check("references", params, uses...)
	params["context"] = object{"includeDeclaration": true}
	check("references", params, slices.Insert(uses, 4, "lib/gpu.td:4:6-11")...)

	builtIn := call[[]location](e, "textDocument/definition", e.at("defs/root.td", "|ProcessorTable"))
	text, err := os.ReadFile(pathOf(builtIn[0].URI))
	if err != nil || !strings.HasPrefix(strings.Split(string(text), "\n")[builtIn[0].Range.Start.Line], "class ProcessorTable<") {
		t.Errorf("%+v is not the built-in class: %v", builtIn, err)
	}
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	e := newEditor(t, gpus, nil)
	e.open(parts)
	saved := e.texts[parts]
	for _, c := range []struct{ typed, want, not string }{
		{"def X : |", "GPU Processor", "One Waves Pair def"},
		{"def X : GPU<\"x\", []>, Pro|", "Processor", "GPU"},
		{"defm X : P|", "Pair", "P_1"},
		{"def X : GPU<\"x\", [Wid|", "Width32 Width45", "One"},
		{"def X : GPU<\"x\", [Base, w|]>;", "Width32", "Waves"},
		{"def X : GPU<\"x\", []> { let |", "Waves Lanes Name", "Implies One GPU"},
		{"def X : GPU<\"x\", []> { int Own = 1; let Waves = |; }", "Own Lanes Total Two", "let"},
		{"def X : GPU<\"x\", []> { let Waves = 1; |", "let int GPU", "One def"},
		{"class C<GPU gpu, int count> { int N = co|", "count", "gpu"},
		{"class C<GPU gpu> { int N = gpu.|", "Waves", "Implies"},
		{"class C<int n, |", "int GPU", "One"},
		{"defvar v = Base.|", "Implies", "Waves"},
		{"defvar v = GPU<\"x\", []>.|", "Waves", "Implies"},
		{"foreach index = [1] in { def X : GPU<ind|", "index", ""},
		{"foreach index = [1] in { def X; } defvar v = |", "Total", "index waves i"},
		{"let Waves = 1, La|", "Lanes", "Total"},
		{"let |", "Waves Implies append prepend", "One"},
		{"let Waves{1...0} = To|", "Total", "Waves"},
		{"let Waves{1...0} = 1, app|", "append", "Total"},
		{"let Waves = 1 in |", "def foreach", "One"},
		{"let prepend |", "Features Implies", "Waves append"},
		{"def X : GPU<\"x\", []> { let append |", "Features Name", "Waves Implies prepend"},
		{"def X : GPU<\"x\", []> { let append Features = [|", "Base", "append"},
		{"def X : GPU<\"x\", []> { int Own = 1\n  let |", "Own Waves append", "One"},
		{"class C<int n, int m = |", "n Total", "int"},
		{"class C<list<|", "int GPU", "One"},
		{"defvar v = !cast<|", "GPU", "One"},
		{"defvar v = !cast<GPU>(|", "One", "int"},
		{"multiclass M<int n> { defvar w = 1; if n then { defvar lost = 1; } else def X : GPU<|", "n w", "lost"},
		{"multiclass M : |", "Pair", "One"},
		{"defset |", "list", "One"},
		{"include \"a.td\"\n|", "def", "One"},
		{"class C { int |", "", "GPU int"},
		{"defvar v = !|", "!add !sort !switch", "One"},
		{"defvar v = !list|", "!listconcat", "!add"},
		{"def X : GPU<\"x\", [W45|", "Width45", "Width32"},
		{"mul|", "multiclass", "One"},
		{"// def X : G|", "", "GPU"},
		{"def X : GPU<\"G|", "", "GPU"},
		{"def G|", "", "GPU"},
	} {
		e.set(parts, saved+strings.Replace(c.typed, "|", "", 1))
		call[*hoverResult](e, "textDocument/hover", e.at(parts, saved+c.typed)) // it waits for the new records
		var got []string
		for _, item := range call[completionList](e, "textDocument/completion", e.at(parts, saved+c.typed)).Items {
			got = append(got, item.Label)
		}
		has := func(name string) bool { return slices.Contains(got, name) }
		lacks := func(name string) bool { return !has(name) }
		if slices.ContainsFunc(strings.Fields(c.want), lacks) || slices.ContainsFunc(strings.Fields(c.not), has) {
			t.Errorf("%s: got %v, want %q and not %q", c.typed, got, c.want, c.not)
		}
	}
}

func TestSymbols(t *testing.T) {
	t.Parallel()
	e := newEditor(t, gpus, nil)
	e.open(parts)
	e.set(parts, e.texts[parts]+"class C { int N; }\ndef : C;\ndef Broken : <")
	var describe func([]documentSymbol) string
	describe = func(symbols []documentSymbol) string {
		var parts []string
		for _, s := range symbols {
			parts = append(parts, strings.TrimSuffix(fmt.Sprintf("%s@%d(%s)", s.Name, s.SelectionRange.Start.Line, describe(s.Children)), "()"))
		}
		return strings.Join(parts, " ")
	}
	const want = "One@1(Waves@1) Two@2 Total@3 Pair@5(_#i@7(Waves@7)) P@9 C@10(N@10) def : C@11 Broken@12"
	if got := describe(call[[]documentSymbol](e, "textDocument/documentSymbol", e.about(parts))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWorkspaceSymbols(t *testing.T) {
	t.Parallel()
	e := newEditor(t, gpus+"-- far/off.td --\nclass Pairing;\ndef : Pairing { int Paired; }\n", nil)
	check := func(query string, want ...string) {
		t.Helper()
		var got []string
		for _, s := range call[[]flatSymbol](e, "workspace/symbol", object{"query": query}) {
			got = append(got, strings.TrimPrefix(s.Container+"."+s.Name, ".")+" "+e.place(s.Location))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q (-want +got)\n%s", query, diff)
		}
	}
	check("pair", "Pair defs/parts.td:5:11-15", "Pairing far/off.td:0:6-13")
	check("w45", "Width45 defs/features.td:3:4-11")
	check("P_2")

	e.open(parts)
	e.replace(parts, "def Two", "def Three")
	e.wantDiagnostics("defs/parts.td:3:31-34 unknown-name")
	check("Three", "Three defs/parts.td:2:4-9")
	check("Two")
	check("P_2", "P_2 defs/parts.td:9:9-13")
	check("_#", "Pair._#i defs/parts.td:7:8-11")
	e.save("far/off.td", "class Other;")
	check("pair", "Pair defs/parts.td:5:11-15")
}

func TestFormatting(t *testing.T) {
	t.Parallel()
	e := newEditor(t, "-- a.td --\n", nil)
	e.open("a.td")
	for text, want := range map[string]string{
		"def A{ // 😀\nint X=1;\n}":       "def A { // 😀\n  int X = 1;\n}\n",
		"def  A;\r\ndef B;\r\n\r\n \r\n": "def A;\r\ndef B;\r\n",
		"\uFEFFdef  A;\n":                "\uFEFFdef A;\n",
		"def  A : ;\n":                   "def  A : ;\n",
	} {
		e.set("a.td", text)
		if got := applied(text, call[[]textEdit](e, "textDocument/formatting", e.about("a.td"))); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// Every query must have an answer while text is typed, both at the end of a file and in its middle.
func TestHalfTypedText(t *testing.T) {
	t.Parallel()
	e := newEditor(t, gpus, nil)
	e.open(parts)
	whole := e.texts[parts]
	for i := 0; i < len(whole); i += 2 {
		for _, rest := range []string{"", whole[min(i+7, len(whole)):]} {
			e.set(parts, whole[:i]+rest)
			for _, method := range []string{"hover", "definition", "references", "completion", "documentSymbol", "formatting", "codeAction"} {
				call[json.RawMessage](e, "textDocument/"+method, e.at(parts, whole[:i]+"|"))
			}
			e.rename(parts, whole[:i]+"|", "Fresh") // which may refuse, but not panic
		}
	}
	e.set(parts, whole)
	e.wantDiagnostics()
}
