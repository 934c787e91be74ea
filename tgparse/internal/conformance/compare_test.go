package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// textDump writes records, each given as "Name Class...; member; member", as --print-records does.
func textDump(records string) string {
	out := "------------- Defs -----------------\n"
	for record := range strings.SplitSeq(records, " | ") {
		parts := strings.Split(record, "; ")
		name, classes, _ := strings.Cut(parts[0], " ")
		out += "def " + name + " {\t// " + classes + "\n"
		for _, member := range parts[1:] {
			out += "  " + member + ";\n"
		}
		out += "}\n"
	}
	return strings.ReplaceAll(out, "@", anonymous)
}

func mustRead(t *testing.T, read func(string) (dump, error), output string) dump {
	t.Helper()
	records, err := read(output)
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func TestDifferences(t *testing.T) {
	const source = `def : Pat<1>; multiclass M { def "" : Alias; }`
	for _, c := range []struct{ name, llvm, ours, want string }{
		{"equal", "A C; int x = 1", "A C; int x = 1", ""},
		{"value", "A C; int x = 1", "A C; int x = 2", "A: got int x = 2;, want int x = 1;"},
		{"superclass", "A C D", "A D C", "A: got // D C, want // C D"},
		{"member lost", "A C; int x = 1", "A C", "A: got no more members, want int x = 1;"},
		{"member added", "A C", "A C; int x = 1", "A: got int x = 1;, want no more members"},
		{"names", "A C | B C", "B C | D C", "missing record A, extra record D"},

		{"renumbered", "A C; I r = @0 | @0 I; int n = 1", "A C; I r = @12 | @12 I; int n = 1", ""},
		{"renumbered in a string", `@3_a C; string s = "@3"`, `@4_a C; string s = "@4"`, ""},
		{"renumbered cycle", "@9 I; I r = @10; int n = 1 | @10 I; I r = @9", "@2 I; I r = @1; int n = 1 | @1 I; I r = @2", ""},
		{"references swapped", "A C; I r = @0 | @0 I; int n = 1 | @1 I; int n = 2", "A C; I r = @1 | @0 I; int n = 1 | @1 I; int n = 2",
			"A: got I r = @1;, want I r = @0;"},
		{"references to a defm's records swapped", "A C; I r = @0_a | @0_a I; int n = 1 | @1_a I; int n = 2", "A C; I r = @1_a | @0_a I; int n = 1 | @1_a I; int n = 2",
			"A: got I r = @1_a;, want I r = @0_a;"},
		{"a difference three references down",
			"A C; I r = @0 | @0 I; I r = @1 | @1 I; I r = @2 | @2 I; int n = 1", "A C; I r = @0 | @0 I; I r = @1 | @1 I; I r = @2 | @2 I; int n = 2",
			"A: got I r = @0;, want I r = @0;, extra record @0 [I], extra record @1 [I], extra record @2 [I]"},
		{"a reference to nothing", "A C; I r = @0 | @0 I", "A C; I r = @0", "A: got I r = @0;, want I r = @0;"},

		{"unused instance lost", "A C | @0 I", "A C", ""},
		{"unused instance added", "A C", "A C | @0 I", "extra record @0 [I]"},
		{"nameless def lost", "A C | @0 Base Pat", "A C", "missing record @0 [Base Pat]"},
		{"one of two equal defs lost", "@0 Pat | @1 Pat", "@0 Pat", "missing record @1 [Pat]"},
		{"def made twice", "@0 Pat", "@0 Pat | @1 Pat", "extra record @0 [Pat]"},
		{"record of a nameless defm lost", "A C | @0_a I | @1 Alias", "A C", "missing record @0_a [I], missing record @1 [Alias]"},
		{"suffix", "@0_a I", "@0_b I", "missing record @0_a [I], extra record @0_b [I]"},

		{"unresolved field", "A C; field int x = !add(y, 1)", "A C; field int x = ?", ""},
		{"unresolved field, then a difference", "A C; field int x = !add(y, 1); int z = 1", "A C; field int x = ?; int z = 2", "A: got int z = 2;, want int z = 1;"},
		{"unresolved field lost", "A C; field int x = !add(y, 1)", "A C", "A: got no more members, want field int x = !add(y, 1);"},
		{"resolved field", "A C; field int x = 1", "A C; field int x = ?", "A: got field int x = ?;, want field int x = 1;"},
	} {
		found := differences(mustRead(t, readText, textDump(c.llvm)), mustRead(t, readText, textDump(c.ours)), source)
		if diff := cmp.Diff(c.want, strings.ReplaceAll(strings.Join(found, ", "), anonymous, "@")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}

func TestJSONDifferences(t *testing.T) {
	const llvm = `{"!instanceof":{"C":["A","anonymous_0"]},"!tablegen_json_version":1,` +
		`"A":{"!locs":["a.td:1"],"!superclasses":["C"],"f":{"kind":"complex","printable":"!add(\"}\", 1)"},"n":9007199254740993},` +
		`"anonymous_0":{"!locs":["a.td:2"],"!superclasses":["C"]}}`
	for _, c := range []struct {
		old, replacement string
		differs          bool
	}{
		{"anonymous_0", "anonymous_7", false},
		{"a.td:2", "a.td:3", false},
		{`{"kind":"complex","printable":"!add(\"}\", 1)"}`, "null", false},
		{`{"kind":"complex","printable":"!add(\"}\", 1)"}`, "1", true},
		{"a.td:1", "a.td:3", true},
		{"9007199254740993", "9007199254740992", true},
		{`["A","anonymous_0"]`, `["anonymous_0"]`, true},
		{`version":1`, `version":2`, true},
	} {
		ours := strings.ReplaceAll(llvm, c.old, c.replacement)
		if found := differences(mustRead(t, readJSON, llvm), mustRead(t, readJSON, ours), ""); ours == llvm || (len(found) > 0) != c.differs {
			t.Errorf("%s for %s: got %q", c.replacement, c.old, found)
		}
	}
}

// TestEveryChangedWordIsFound changes each word of a real dump in turn.
func TestEveryChangedWordIsFound(t *testing.T) {
	data, err := os.ReadFile("../../testdata/dump.txt")
	if err != nil {
		t.Fatal(err)
	}
	llvm := string(data)
	want, tried := mustRead(t, readText, llvm), 0
	for _, word := range regexp.MustCompile(`\w+`).FindAllStringIndex(llvm, -1) {
		line, _, _ := strings.Cut(llvm[strings.LastIndexByte(llvm[:word[0]], '\n')+1:], "\n")
		if unresolvedField.MatchString(line) {
			continue
		}
		tried++
		got, err := readText(llvm[:word[0]] + "X" + llvm[word[0]:])
		if err == nil && len(differences(want, got, "")) == 0 {
			t.Errorf("a change to %q in %q passes", llvm[word[0]:word[1]], line)
		}
	}
	if tried < 50 {
		t.Errorf("only %d words were changed", tried)
	}
}
