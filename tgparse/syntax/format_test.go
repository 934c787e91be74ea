package syntax

import (
	"errors"
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// A formatCase is a section NAME of testdata/format.txtar, with the section
// NAME.want after it. Without that, the input must stay as it is.
type formatCase struct{ name, input, want string }

func formatCases(t testing.TB) []formatCase {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "format.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	var cases []formatCase
	for _, f := range archive.Files {
		if strings.HasSuffix(f.Name, ".want") {
			cases[len(cases)-1].want = string(f.Data)
		} else {
			cases = append(cases, formatCase{f.Name, string(f.Data), string(f.Data)})
		}
	}
	return cases
}

func TestFormat(t *testing.T) {
	cases := append(formatCases(t),
		formatCase{"empty", "", ""},
		formatCase{"only blanks", " \n\t\n", ""},
		formatCase{"ends of lines", "def A; \t\n  \n// note  \ndef B;\n\n\n", "def A;\n\n// note\ndef B;\n"},
		formatCase{"no final newline", "def A;", "def A;\n"},
		formatCase{"tabs", "def A {\n\tlist<int> X = [\n\t\t1,\n\t];\n}\n", "def A {\n  list<int> X = [\n    1,\n  ];\n}\n"},
		formatCase{"byte-order mark", "\uFEFFdef  A;\n", "\uFEFFdef A;\n"},
		formatCase{"CRLF", "def A{ \r\ncode C=[{a \r\n}];}", "def A {\r\n  code C = [{a \r\n}]; }\r\n"},
		formatCase{"mixed endings", "def  A;\r\ndef  B;\ndef  C;\r\n", "def A;\r\ndef B;\ndef C;\r\n"},
		formatCase{"bytes that are not UTF-8", "def  A; // caf\xe9\n", "def A; // caf\xe9\n"},
	)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, checkFormat(t, c.input)); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
}

func TestFormatRefusesSyntaxErrors(t *testing.T) {
	out, err := Format("a.td", "def  A {\n  int X = ;\n}\n")
	var list diag.List
	if !errors.As(err, &list) || out != "" || list[0].Span.String() != "a.td:2:11" {
		t.Errorf("got %q and %v, want nothing and an error at a.td:2:11", out, err)
	}
}

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// checkFormat formats valid source, and checks what must hold for any.
func checkFormat(t failer, source string) string {
	t.Helper()
	once, err := Format("a.td", source)
	if err != nil {
		t.Fatalf("%v", err)
	}
	if diff := cmp.Diff(visible(source), visible(once)); diff != "" {
		t.Fatalf("more than blanks changed (-before +after)\n%s", diff)
	}
	twice, err := Format("a.td", once)
	if diff := cmp.Diff(once, twice); err != nil || diff != "" {
		t.Fatalf("a second run gave %v (-first +second)\n%s", err, diff)
	}
	return once
}

// visible returns the lines of text without their blanks, up to the last that holds anything.
func visible(text string) []string {
	return strings.Split(strings.TrimRight(strings.NewReplacer(" ", "", "\t", "", "\r", "").Replace(text), "\n\uFEFF"), "\n")
}

// respaced returns source with each gap between two tokens replaced.
func respaced(source string, replace func(before Token, gap string, after Token) string) string {
	tokens, _ := Tokens(diag.NewFile("a.td", source), nil)
	var b strings.Builder
	var last Token
	for _, t := range tokens {
		gap := source[last.End:t.Start]
		if !slices.ContainsFunc([]Token{last, t}, func(t Token) bool { return t.Kind == TokDirective || t.Kind == TokInactive }) {
			gap = replace(last, gap, t)
		}
		b.WriteString(gap + source[t.Start:t.End])
		last = t
	}
	return b.String() + source[last.End:]
}

func TestFormatAnyLayout(t *testing.T) {
	cases := formatCases(t)
	gaps := []string{" ", "  ", "     ", "\t", "\n", "\n  ", "\n     ", "\n\n          ", " // c\n", " /* c */ ", "\n/* c\n */"}
	seededCheck(t, func(t *rapid.T) {
		source := cases[rapid.IntRange(0, len(cases)-1).Draw(t, "case")].input
		checkFormat(t, respaced(source, func(_ Token, gap string, _ Token) string {
			if n := rapid.IntRange(0, 3*len(gaps)).Draw(t, "gap"); n < len(gaps) {
				return gap + gaps[n]
			}
			return gap
		}))
	})
}

// However the lines of one-line statements are indented, they end up in one place.
func TestFormatForgetsIndentation(t *testing.T) {
	const want = `class A<int x> {
  // The value.
  int V = x;
}
multiclass M {
  foreach i = [1, 2] in {
    if !eq(i, 1) then {
      def X#i : A<i> {
        let V = 2;
      }
    } else
      def Y#i : A<i>;
  }
}
`
	seededCheck(t, func(t *rapid.T) {
		var source string
		for line := range strings.Lines(want) {
			source += rapid.StringMatching(`[ \t]{0,9}`).Draw(t, "indent") + strings.TrimLeft(line, " ")
		}
		if diff := cmp.Diff(want, checkFormat(t, source)); diff != "" {
			t.Fatalf("(-want +got)\n%s", diff)
		}
	})
}

// seededCheck tries a property on the same inputs in every run.
func seededCheck(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

func FuzzFormat(f *testing.F) {
	for _, c := range formatCases(f) {
		f.Add(c.input)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if _, errs := Parse(diag.NewFile("a.td", source), Config{}); !errs.HasErrors() {
			checkFormat(t, source)
		}
	})
}
