package gen_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// compareRegisterClasses holds the members of each class against the arrays of llvm-tblgen --gen-register-info.
func compareRegisterClasses(t *testing.T, tg target, root string) {
	source := strings.Replace(recipe(t, "RISCV.td"), "RISCV.td", filepath.Base(root), 1)
	path, cpp := filepath.Join(t.TempDir(), "classes.td"), filepath.Join(t.TempDir(), "Gen.inc")
	writeFile(t, path, []byte(source))
	tables := tg.model(t, path)
	printGo(t, tables)
	command(t, "", tblgen, tg.tblgenArgs("--gen-register-info", "-o", cpp, root)...)
	want := map[string][]string{}
	for _, m := range regexp.MustCompile(`(?s)const MCPhysReg (\w+)\[\] = \{(.*?)\};`).FindAllStringSubmatch(readAll(t, strings.TrimSuffix(cpp, ".inc")+"*"), -1) {
		for _, name := range regexp.MustCompile(`(\w+),`).FindAllStringSubmatch(m[2], -1) {
			want[m[1]] = append(want[m[1]], name[1])
		}
	}
	members := 0
	for _, row := range tables.Tables[0].Rows {
		var got []string
		for _, v := range row.Cells[0].Value.List {
			got = append(got, v.Text)
		}
		if diff := cmp.Diff(want[row.Name], got); diff != "" && row.Name != "" {
			t.Errorf("%s (-llvm-tblgen +ours):\n%.600s", row.Name, diff)
		}
		members += len(got)
	}
	if t.Logf("%d classes, %d members", len(tables.Tables[0].Rows), members); members == 0 {
		t.Error("no class has a member")
	}
}

func TestLLVMTreeRegisterClasses(t *testing.T) {
	for _, tg := range llvmTargets(t) {
		t.Run(tg.name, func(t *testing.T) { compareRegisterClasses(t, tg, tg.root) })
	}
}

// TestLLVMSetOperators uses each operator, in a target of its own.
func TestLLVMSetOperators(t *testing.T) {
	dir := t.TempDir()
	source := `include "llvm/Target/Target.td"
def Toy : Target { let InstructionSet = InstrInfo<>; }
let Namespace = "Toy" in {
  foreach i = 0...11 in def R#i : Register<"r"#i>;
  def lo : SubRegIndex<32>; def hi : SubRegIndex<32, 32>;
}
class C<dag members> : RegisterClass<"Toy", [i32], 32, members>;
def All : C<(sequence "R%u", 0, 11)>;
def Down : C<(sequence "R%d", 11, 1, 3)>;
def Listed : C<(add R3, [R1, R3], (add R0), Down)>;
def Less : C<(sub All, Down, R0)>;
def Both : C<(and Down, (trunc All, 9))>;
def Shifted : C<(add (shl All, 9), (shl All, 99), (trunc Down, 99))>;
def Left : C<(rotl Down, 5)>;
def Right : C<(rotr All, 2)>;
def Back : C<(rotl Less, -3)>;
def Thirds : C<(decimate All, 3)>;
def Woven : C<(interleave Down, Thirds, R5, All)>;
def Pairs : RegisterTuples<[lo, hi], [(decimate All, 2), (decimate (shl All, 1), 2)]>;
def Wide : RegisterClass<"Toy", [i64], 64, (rotl Pairs, 1)>;
`
	writeFile(t, filepath.Join(dir, "Toy.td"), []byte(source))
	compareRegisterClasses(t, target{includes: []string{installedLLVM(t), dir}}, filepath.Join(dir, "Toy.td"))
}
