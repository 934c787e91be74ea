package lsp

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

func (e *editor) rename(file, pattern, name string) received {
	e.t.Helper()
	params := e.at(file, pattern)
	params["newName"] = name
	return e.request("textDocument/rename", params)
}

// In these workspaces «x» marks each name that the rename must change, and a bar the cursor, which is in a.td.
func TestRename(t *testing.T) {
	t.Parallel()
	for name, files := range map[string]string{
		"class":    "class «C»;\nclass «|C» { int C2 = 1; } // C\ndef A : «C» { list<«C»> l = []; bit b = !isa<«C»>(A); string s = \"C\"; }",
		"def":      "class C;\ndef «A» : C { string n = NAME; }\ndef B { C c = «|A»; string s = «A».n # \"A\"; dag d = («A» «A»:$A); }",
		"own name": "class C;\ndef «|A» : C { C me = «A»; }",
		"field": `class C { int «|x» = 1; int y = «x»; } class Other { int x = 5; }
			def A : C { let «x» = 2; } def B : C { int «x» = 3; } def O : Other { let x = A.«x»; }
			multiclass M { def _a : C; } let «x» = 4 in defm D : M;
			class L<C c> { int v = c.«x»; }`,
		"appended field":       "class C { list<int> «l» = []; }\ndef A : C { let append «|l» = [1]; }\nlet prepend «l» = [2] in def B : C;",
		"fields of one let":    "class C { int «|x» = 1; }\nclass D { int «x» = 2; }\nlet «x» = 3 in { def A : C; def B : D; }",
		"argument":             "class C<int «|n», int m = «n»> { int v = «n»; }\nclass D<int n> : C<«n» = n>;",
		"loop variable":        "foreach «|i» = [1] in def R#«i» { int v = «i»; }\nforeach i = [2] in def R#i;\ndef S#i;",
		"operator variable":    "defvar l = !foreach(«e», [1], !add(«|e», 1));\ndefvar m = !foreach(e, [1], e);",
		"multiclass":           "multiclass «M» { def _a; }\nmulticlass N : «M»;\ndefm D : «|M»;",
		"defset and deftype":   "class C;\ndeftype T = C;\ndefset list<T> «S» = { def A : C; }\ndef B { list<T> l = «|S»; }",
		"defm":                 "multiclass M { def _a; def NAME; }\ndefm «|D» : M;",
		"cast":                 "class C;\ndef «|A» : C;\ndef B { C c = !cast<C>(\"«A»\"); string s = \"A\"; }",
		"def among !instances": "class C;\ndef «|A» : C;\ndef B : C;\ndef L { list<C> l = !instances<C>(); }",
		"def in other letters": "class C { string s = !tolower(NAME) # !toupper(NAME) # NAME; }\ndef «|Mixed» : C;",
		"instruction whose mnemonic follows": `include "tblgo/Instructions.td"
			class I<bits<8> op> { bits<8> Inst = op; } def «|ADD» : I<1>; def ADDI : I<2>; def CALL : I<3>;
			def Insts : InstructionTable<"I">;`,
		"member that keeps its number": `include "tblgo/SearchableTable.td"
			class C; def A : C; def «|B» : C; def G : C; def E : GenericEnum { let FilterClass = "C"; }`,
		"member with a number of its own": `include "tblgo/SearchableTable.td"
			class C<int n> { int N = n; } def «|A» : C<1>; def B : C<2>;
			def E : GenericEnum { let FilterClass = "C"; let ValueField = "N"; }`,
		"row that a string names": `include "tblgo/Tables.td"
			class E<int n> { int N = n; string See = ?; } def A : E<1> { let See = "«B»"; } def «|B» : E<2>;
			def T : TableOf<"E"> { let ValueField = "N"; } def : TableColumn<T, "See"> { let TypeOf = "T"; }`,
		"column named as its class": `include "tblgo/Tables.td"
			class C { int «|C» = 1; } def A : C; def T : ProcessorTable<"C">; def : TableColumn<T, "«C»"> { let Min = 0; }`,
		"class of a table": `include "tblgo/Tables.td"
			class «|GPU»<string name> { string Name = name; } def G : «GPU»<"GPU">; def T : ProcessorTable<"«GPU»">;`,
		"column that a feature sets": `include "tblgo/Tables.td" include "tblgo/Processors.td"
			class GPU<string name, list<SubtargetFeature> f> : Processor<name, f>;
			def F : SubtargetFeature<"f", "«Waves»", "2">; def G : GPU<"g", [F]>;
			def Unused : SubtargetFeature<"Waves", "«Waves»", "3">;
			def T : ProcessorTable<"GPU"> { int «|Waves» = 1; } def : TableColumn<T, "«Waves»"> { let GoType = "int8"; }`,
		"every root that includes it": `class «|C»;
-- one.td --
include "a.td"
include "sub/part.td"
-- sub/part.td --
def /* 😀 */ A : «C»;
-- far/away/two.td --
include "../../a.td"
def B : «C»;
-- unrelated.td --
class C; def A : C;`,
	} {
		t.Run(name, func(t *testing.T) {
			files = "-- a.td --\n" + files
			e, pattern := openMarked(t, files)
			m := e.rename("a.td", pattern, "Fresh")
			if m.Error != nil {
				t.Fatal(m.Error.Message)
			}
			changes := decoded[workspaceEdit](t, m.Result).Changes
			for _, f := range txtar.Parse([]byte(files)).Files {
				saved, _ := os.ReadFile(filepath.Join(e.dir, f.Name))
				want := regexp.MustCompile("«.*?»").ReplaceAllString(string(f.Data), "Fresh")
				if diff := cmp.Diff(want, applied(string(saved), changes[e.uri(f.Name)])); diff != "" {
					t.Errorf("%s (-want +got)\n%s", f.Name, diff)
				}
			}
			at := call[textRange](e, "textDocument/prepareRename", e.at("a.td", pattern))
			if diff := cmp.Diff(e.find("a.td", pattern), object{"line": at.Start.Line, "character": at.Start.Character}); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// openMarked opens a.td in a workspace without its marks, and returns the pattern for the cursor.
func openMarked(t *testing.T, files string) (*editor, string) {
	t.Helper()
	files = strings.NewReplacer("«", "", "»", "").Replace(files)
	e := newEditor(t, strings.Replace(files, "|", "", 1), nil)
	e.open("a.td")
	return e, strings.TrimPrefix(files[:strings.Index(files, "|")+1], "-- a.td --\n")
}

func TestRenameRefuses(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ text, to, want string }{
		{"foreach i = [1] in def R#i;\ndef U { dag d = (|R1); }", "X", "'R1' is pasted together or worked out at a.td:1"},
		{"foreach i = [1] in def |R#i;", "X", "is pasted together"},
		{"multiclass M { def _a; }\ndefm |D : M;\ndef U { dag d = (D_a); }", "X", "pasted together, and that would give this error at a.td:3"},
		{"multiclass M { def |_a; }\ndefm D : M;\ndef U { dag d = (D_a); }", "_b", "a.td:3: 'D_a' is not defined"},
		{"class C;\ndef |R1 : C;\ndef U { C c = !cast<C>(\"R\" # 1); }", "X", "pasted together"},
		{"class C;\ndef |R1 : C;\ndef U { bit b = !exists<C>(\"R\" # 1); }", "X", "U.b would change from 1 to 0"},
		{"class C;\ndef |R1 : C;\nif !exists<C>(\"R\" # 1) then def U;", "X", "number of records would change from 2 to 1"},
		{"class C;\ndef |R1 : C;\n-- b.td --\ninclude \"a.td\"\ndef U { C c = !cast<C>(\"R\" # 1); }", "X", "at b.td:2"},
		{"class C;\ndef |A : C;\ndef B : C;\ndef U { C first = !head(!instances<C>()); }", "X", "U.first would change from A to B"},
		{"class |C;\n#ifdef OTHER\ndef A : C;\n#endif", "X", "also stands at a.td:3, which no root evaluates"},
		{"class |C;\ndef A : C C;", "X", "also stands at a.td:2"},
		{"def |A;\ndef B;", "B", "a.td:2"},
		{"foreach |v = [1] in\ndef R#v#w;", "w", "the 'w' at a.td:2 would then stand for it too"},
		{"defvar |v = 1;\nclass C<int n> { int x = v; int y = n; }", "n", "the use at a.td:2 would then stand for something else"},
		{"class A { int |x = 1; }\nclass B { int y = 1; }\ndef D : A, B;", "y", "number of fields of D would change from 2 to 1"},
		{"class A { int |x = 1; }\nclass B { int x = 2; }\ndef D : A, B;", "y", "number of fields of D would change from 1 to 2"},
		{"include \"tblgo/Tables.td\"\nclass C { string |Name = \"n\"; }\ndef A : C;\ndef T : ProcessorTable<\"C\">;", "Title", "cannot rename"},
		{"include \"tblgo/Processors.td\"\ndef A : |SubtargetFeature<\"a\">;", "X", "built in"},
		{`include "tblgo/SearchableTable.td" class C; def |A : C; def B : C;
			def E : GenericEnum { let FilterClass = "C"; }`, "X", "A would change from 0 to 1 in the enum E"},
		{"def |A;", "class", "is not a name"},
		{"def |A;", "a b", "is not a name"},
		{"def A; // |A", "X", "no name here"},
		{"include \"../outside.td\"\ndef A : |C;\n-- ../outside.td --\nclass C;", "X", "outside the workspace"},
	} {
		e, pattern := openMarked(t, "-- a.td --\n"+c.text)
		if m := e.rename("a.td", pattern, c.to); m.Error == nil || m.Error.Code != codeFailed || !strings.Contains(m.Error.Message, c.want) {
			t.Errorf("%s\ngot %s %+v, want %q", c.text, m.Result, m.Error, c.want)
		}
	}
}

func TestRenameInUnsavedText(t *testing.T) {
	t.Parallel()
	e := newEditor(t, "-- a.td --\nclass C;\n-- b.td --\ninclude \"a.td\"\n", nil)
	e.open("a.td")
	e.open("b.td")
	e.set("b.td", "\uFEFFinclude \"a.td\" def A : C;\r\ndef B : C;\r\n")
	changes := decoded[workspaceEdit](t, e.rename("a.td", "|C", "Longer").Result).Changes
	if got := applied(e.texts["b.td"], changes[e.uri("b.td")]); got != "\uFEFFinclude \"a.td\" def A : Longer;\r\ndef B : Longer;\r\n" {
		t.Errorf("got %q", got)
	}
}
