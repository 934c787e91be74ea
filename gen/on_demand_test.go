package gen_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/tgparse"
)

// sameOnDemand checks that evaluating only what the tables read gives the
// same Go and the same messages as evaluating every record, and in one load.
func sameOnDemand(t *testing.T, root string, includes []string, tables ...string) {
	t.Helper()
	output := func(recs *tgparse.Records) string {
		model, found := gen.Check(recs, gen.Options{Tables: tables})
		source, _ := model.Go("p")
		return found.Error() + string(source)
	}
	opts := tgparse.Options{IncludeDirs: includes}
	want := output(load(t, root, opts))
	var got []string
	opts.Use = func(recs *tgparse.Records) { got = append(got, output(recs)) }
	load(t, root, opts)
	if last := got[len(got)-1]; last != want {
		t.Errorf("-every record +on demand:\n%.5000s", cmp.Diff(want, last))
	}
	if len(got) > 1 {
		t.Error("the load started again")
	}
}

func TestLLVMTreeTargetsOnDemand(t *testing.T) {
	for _, tg := range llvmTargets(t) {
		t.Run(tg.name, func(t *testing.T) {
			sameOnDemand(t, tg.wrap(t, `include "tblgo/Tables.td" def Info : ProcessorTable<"Processor">;`), tg.includes)
			sameOnDemand(t, tg.wrap(t, `include "tblgo/Instructions.td" def Insts : InstructionTable<"Instruction">;`),
				tg.includes)
			root := tg.wrap(t, "")
			var searchable []string
			for _, r := range load(t, root, tgparse.Options{IncludeDirs: tg.includes}).DerivedFrom("GenericTable") {
				searchable = append(searchable, r.Name())
			}
			sameOnDemand(t, root, tg.includes, searchable...)
		})
	}
}

// TestLLVMTreeRecipesOnDemand takes each example of the manual that begins by including one of LLVM's files.
func TestLLVMTreeRecipesOnDemand(t *testing.T) {
	common := inTree(t, "llvm/include", "clang/include", "clang/include/clang/Basic", "clang/include/clang/Driver",
		"llvm/lib/Target")
	example := regexp.MustCompile("(?s)```tablegen\n(include \"([^\"]+)\".*?)```")
	taken := 0
	for _, match := range example.FindAllStringSubmatch(readAll(t, "../docs/*.md"), -1) {
		text, included, includes := match[1], match[2], common
		if roots, _ := filepath.Glob(filepath.Join(common[len(common)-1], "*", included)); len(roots) == 1 {
			includes = append([]string{filepath.Dir(roots[0])}, common...)
		}
		if !isInAny(includes, included) {
			continue
		}
		taken++
		t.Run(included, func(t *testing.T) {
			root := filepath.Join(t.TempDir(), "root.td")
			writeFile(t, root, []byte(text))
			sameOnDemand(t, root, includes)
		})
	}
	if taken == 0 {
		t.Error("the manual has no recipe")
	}
}

func isInAny(dirs []string, name string) bool {
	for _, dir := range dirs {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return true
		}
	}
	return false
}
