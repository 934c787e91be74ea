package diag_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/tgparse/diag"
)

func render(t *testing.T, format diag.Format, list ...diag.Diagnostic) string {
	t.Helper()
	var out strings.Builder
	if err := diag.List(list).Render(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	file := diag.NewFile("a,b.td", "\uFEFFone\r\n\t中 two")
	d := diag.Errorf(file.Span(9, 12), "code", "50%% \x1b[2J").WithSuggestion("too").WithNote(diag.Span{}, "hint")
	for format, want := range map[diag.Format]string{
		diag.Text:   "a,b.td:2:6: error: 50% \\x1b[2J; did you mean 'too'?\n\t中 two\n\t   ^~~\nnote: hint\n",
		diag.GitHub: "::error file=a%2Cb.td,line=2,col=6,endColumn=9,title=code::50%25 \\x1b[2J; did you mean 'too'?%0Anote: hint\n",
	} {
		if diff := cmp.Diff(want, render(t, format, d)); diff != "" {
			t.Error(diff)
		}
	}
	if got := render(t, diag.Color, d); !strings.Contains(got, "\x1b[1;31merror:\x1b[0m") || strings.Contains(got, "\x1b[2J") {
		t.Errorf("got %q, want our colours and not the message's", got)
	}
	if got := render(t, diag.JSON); got != "[]\n" {
		t.Errorf("got %q, want an empty array", got)
	}
}

func TestLongLineIsClipped(t *testing.T) {
	file := diag.NewFile("a.td", strings.Repeat("é", 5000)+"oops"+strings.Repeat("é", 5000))
	lines := strings.Split(render(t, diag.Text, diag.Errorf(file.Span(10000, 10004), "", "x")), "\n")
	want := []string{"..." + strings.Repeat("é", 50) + "oops" + strings.Repeat("é", 48) + "...", strings.Repeat(" ", 53) + "^~~~"}
	if diff := cmp.Diff(want, lines[1:3]); diff != "" {
		t.Error(diff)
	}
}

func TestSortFollowsIncludes(t *testing.T) {
	root := diag.NewFile("root.td", "0123456789")
	inner := &diag.File{Name: "inner.td", Text: "0123456789", IncludedAt: root.Span(3, 4)}
	list := diag.List{{Span: root.Span(5, 5), Message: "c"}, {Span: inner.Span(9, 9), Message: "b"}, {Span: root.Span(1, 1), Message: "a"}}
	if list.Sort(); list[0].Message+list[1].Message+list[2].Message != "abc" {
		t.Errorf("got %v", list)
	}
}
