package lsp

import (
	"strings"
	"testing"
)

const errnos = `
-- a.td --
include "tblgo/Instructions.td"
class Errno { int Number = 1; string Text = "x"; }
def EPERM : Errno;
def ErrnoInfo : TableOf<"Errno">;
def : TableColumn<ErrnoInfo, "Text"> { let Lookup = "many"; }
`

func TestHoverOnAnOption(t *testing.T) {
	t.Parallel()
	e := newEditor(t, errnos, nil)
	e.open("a.td")
	got := call[*hoverResult](e, "textDocument/hover", e.at("a.td", "let Look|up")).Contents.Value
	for _, want := range []string{"finds rows by this column", `It is "unique" or "many".`, "It is for a table."} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

func TestCompletionOfOptions(t *testing.T) {
	t.Parallel()
	e := newEditor(t, errnos, nil)
	e.open("a.td")
	saved := e.texts["a.td"]
	for typed, want := range map[string]string{
		`def T : TableOf<"Errno"> { let Valu|`:                              "ValueField",
		`def T : InstructionTable<"Errno"> { let Valu|`:                     "",
		`def T : TableOf<"Errno"> { let ValueField = "|"; }`:                "Number Text",
		`def : TableOptions<ErrnoInfo> { let Columns = ["Text", "Nu|"]; }`:  "Number",
		`def : TableColumn<ErrnoInfo, "Text"> { let Generic = "at |"; }`:    "at most at least",
		`def : TableColumn<ErrnoInfo, "Text"> { let TypeOf = "Err|"; }`:     "ErrnoInfo",
		`def : TableColumn<ErrnoInfo, "Text"> { let GoName = "|"; }`:        "",
		`def Other : Errno { string Lookup = "x"; let Lookup = "uniq|"; } `: "",
	} {
		e.set("a.td", saved+strings.Replace(typed, "|", "", 1))
		call[*hoverResult](e, "textDocument/hover", e.at("a.td", saved+typed)) // it waits for the new records
		var got []string
		for _, item := range call[completionList](e, "textDocument/completion", e.at("a.td", saved+typed)).Items {
			got = append(got, item.Label)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}
