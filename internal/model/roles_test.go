package model

import (
	"fmt"
	"testing"
)

// llvmsClasses stands for LLVM's own SearchableTable.td.
const llvmsClasses = `class GenericEnum { string FilterClass; string NameField; string ValueField; }
class GenericTable { string FilterClass; list<string> Fields; string CppTypeName = FilterClass; }
class SearchIndex { GenericTable Table; list<string> Key; }
`

// table declares one whose only row has the given cell, which must be at least 0.
func table(name string, cell int, options string) string {
	return fmt.Sprintf(`class %[1]sRow { int N = %[2]d; } def %[1]s1 : %[1]sRow;
		def %[1]s : TableOf<"%[1]sRow"> { %[3]s } def : TableColumn<%[1]s, "N"> { let Min = 0; }
		`, name, cell, options)
}

func inPackage(path string) string { return `let GoPackage = "` + path + `";` }

// referrer declares the table Root, with a column that holds a row of the table T.
func referrer(options string) string {
	return `class RootRow { TRow To = T1; } def Root1 : RootRow; def Root : TableOf<"RootRow"> {` + options + `}`
}

const (
	searchable = `class S { int N = 1; } def : S; def Ss : GenericTable { let FilterClass = "S"; let Fields = ["N"]; }
		def Broken : GenericTable { let FilterClass = "Gone"; }`
	llvmsNotice = "// Part of the LLVM Project\n"
)

// The root is defs/root.td, and it includes one other file. What each case wants follows from the manual's rules.
func TestWhatARunWrites(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, path, other, root string
		include, tables         []string
		want                    string
	}{
		{name: "a subdirectory is the user's", path: "defs/sub/x.td", other: table("T", 1, ""), want: "T"},
		{name: "whatever its comments say", path: "defs/sub/x.td", other: llvmsNotice + table("T", -1, ""), want: "T out-of-bounds:-1"},
		{name: "and also when it is given by -I", path: "defs/sub/x.td", include: []string{"defs/sub"}, other: table("T", 1, ""), want: "T"},
		{name: "outside, a table is left out", path: "lib/x.td", other: table("T", 1, ""), want: "skipped-table:T"},
		{name: "but it is checked", path: "lib/x.td", other: table("T", -1, ""), want: "out-of-bounds:-1 skipped-table:T"},
		{name: "unless it is named", path: "lib/x.td", other: table("T", 1, ""), tables: []string{"T"}, want: "T"},
		{
			name: "what is not named is not checked", path: "defs/x.td", other: table("T", -1, ""),
			root: table("Root", 1, ""), tables: []string{"Root"}, want: "Root",
		},
		{name: "LLVM's tables in a library are passed over", path: "lib/x.td", other: llvmsClasses + searchable},
		{name: "also if it is vendored", path: "defs/llvm/x.td", include: []string{"defs/llvm"}, other: llvmsClasses + searchable},
		{
			name: "or is one of LLVM's targets", path: "defs/llvm/x.td",
			other: llvmsClasses + "class Target; def X86 : Target;" + searchable,
		},
		{
			name: "where LLVM is not vendored, that gets a warning", path: "defs/sub/x.td", include: []string{"defs/sub"},
			other: `include "../../llvm.td"` + "\n" + searchable, want: "skipped-table:Ss skipped-table:Broken",
		},
		{name: "but not beside the root", path: "defs/x.td", other: llvmsClasses + searchable, want: `Ss unknown-class:"Gone"`},
		{
			name: "nor if the user adds an index", path: "lib/x.td", other: llvmsClasses + searchable,
			root: `def find : SearchIndex { let Table = Ss; let Key = ["N"]; }`, want: "Ss",
		},
		{
			name: "tblgo's classes of the same names are checked", path: "lib/x.td",
			other: "include \"tblgo/SearchableTable.td\"\n" + searchable,
			want:  `skipped-table:Ss skipped-table:Broken unknown-class:"Gone"`,
		},

		{name: "outside, a package is imported", path: "lib/x.td", other: table("T", 1, inPackage("m/t")), root: referrer(""), want: "Root import:T"},
		{name: "and so in a subdirectory", path: "defs/t/x.td", other: table("T", 1, inPackage("m/t")), root: referrer(""), want: "Root import:T"},
		{name: "it is checked all the same", path: "lib/x.td", other: table("T", -1, inPackage("m/t")), want: "out-of-bounds:-1"},
		{name: "beside the root it is written", path: "defs/x.td", other: table("T", 1, inPackage("m/t")), root: referrer(""), want: "T Root"},
		{
			name: "unless the root has another package", path: "defs/x.td", other: table("T", 1, inPackage("m/t")),
			root: referrer(inPackage("m/root")), want: "Root import:T",
		},
		{
			name: "in the root's package it is written", path: "defs/t/x.td", other: table("T", 1, inPackage("m/t")),
			root: referrer(inPackage("m/t")), want: "T Root",
		},
		{name: "and by a root without tables", path: "defs/t/x.td", other: table("T", 1, inPackage("m/t")), want: "T"},
		{
			name: "a root may declare several packages", path: "defs/x.td",
			root: table("T", 1, inPackage("m/t")) + referrer(inPackage("m/root")), want: "T Root",
		},
		{
			name: "of which --table chooses one", path: "defs/x.td", tables: []string{"Root"},
			root: table("T", 1, inPackage("m/t")) + referrer(inPackage("m/root")), want: "Root import:T",
		},
		{
			name: "a root adds no row to another package", path: "lib/x.td", other: table("T", 1, inPackage("m/t")),
			root: `def More : TRow; def find : TableLookup<T, ["Name"]>;`, want: "bad-option:More bad-option:find",
		},
		{
			name: "nor does a file that it includes", path: "lib/x.td", other: table("T", 1, inPackage("m/t")),
			root: `include "more.td"` + "\n" + `def Options : TableOptions<T> { let Prefix = "P"; }`,
			want: "bad-option:Later bad-option:Options",
		},
		{
			name: "packages may not import each other", path: "defs/x.td", tables: []string{"A"},
			root: `class R { string Other = ?; } def A : TableOf<"R"> {` + inPackage("m/a") + `} def B : TableOf<"R"> {` + inPackage("m/b") + `}
				def : TableColumn<A, "Other"> { let TypeOf = "B"; } def : TableColumn<B, "Other"> { let TypeOf = "A"; }`,
			want: `A import:B bad-option:"m/a"`,
		},
	} {
		m, found := input{root: "defs/root.td", include: c.include, tables: c.tables, files: map[string]string{
			"defs/root.td": includeTables + `include "../` + c.path + "\"\n" + c.root,
			c.path:         c.other,
			"llvm.td":      llvmsClasses,
			"defs/more.td": "def Later : TRow;",
		}}.build(t)
		if got := summary(m, found); got != c.want {
			t.Errorf("%s: got %q, want %q\n%v", c.name, got, c.want, found)
		}
	}
}
