package gen_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/tgparse"
)

// recipe returns the TableGen in docs/llvm.md that begins by including the given file.
func recipe(t testing.TB, included string) string {
	t.Helper()
	text, err := os.ReadFile("../docs/llvm.md")
	if err != nil {
		t.Fatal(err)
	}
	block := regexp.MustCompile("(?s)```tablegen\n(include \"" + regexp.QuoteMeta(included) + "\".*?)```").FindSubmatch(text)
	if block == nil {
		t.Fatalf("there is no recipe for %s", included)
	}
	return string(block[1])
}

// installedLLVM returns the directory of the .td files that come with llvm-tblgen.
func installedLLVM(t testing.TB) string {
	t.Helper()
	dir, err := exec.Command("llvm-config-22", "--includedir").Output()
	if _, missing := os.Stat(filepath.Join(strings.TrimSpace(string(dir)), "llvm", "IR", "Intrinsics.td")); err != nil || missing != nil {
		t.Skip("needs Debian's llvm-22 and llvm-22-dev")
	}
	return strings.TrimSpace(string(dir))
}

// inTree returns directories of the llvm-project checkout in LLVM_SRC.
func inTree(t testing.TB, dirs ...string) []string {
	t.Helper()
	for i, dir := range dirs {
		dirs[i] = filepath.Join(os.Getenv("LLVM_SRC"), dir)
		if _, err := os.Stat(dirs[i]); err != nil || os.Getenv("LLVM_SRC") == "" {
			t.Skipf("needs %s in LLVM_SRC", dir)
		}
	}
	return dirs
}

// A jsonRecord is a def in llvm-tblgen's JSON. Its values are of whatever type JSON has.
type jsonRecord = map[string]any

// A dumped is all of that JSON.
type dumped struct {
	defs      map[string]jsonRecord
	instances map[string][]string
}

func dumpJSON(t testing.TB, tg target) dumped {
	t.Helper()
	path := filepath.Join(t.TempDir(), "dump.json")
	command(t, "", tblgen, tg.tblgenArgs("--dump-json", "-o", path, tg.root)...)
	text, err := os.ReadFile(path)
	var raw map[string]json.RawMessage
	if err != nil || json.Unmarshal(text, &raw) != nil {
		t.Fatal("cannot read the dump", err)
	}
	d := dumped{defs: map[string]jsonRecord{}}
	for name, text := range raw {
		var def jsonRecord
		if name == "!instanceof" {
			err = json.Unmarshal(text, &d.instances)
		} else if json.Unmarshal(text, &def) == nil {
			d.defs[name] = def
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

var madeUpName = regexp.MustCompile(`anonymous_\d`)

// ownName returns the name of a def, or "" if llvm-tblgen made it up.
func ownName(name string) string {
	if madeUpName.MatchString(name) {
		return ""
	}
	return name
}

// cell returns what a value must become. A def becomes the given fields or, without any, its name.
func (d dumped) cell(value any, fields []string) any {
	switch value := value.(type) {
	case []any:
		list := []any{}
		for _, elem := range value {
			list = append(list, d.cell(elem, fields))
		}
		return list
	case jsonRecord:
		name := value["def"].(string)
		if fields == nil {
			return ownName(name)
		}
		kept := jsonRecord{}
		for _, field := range fields {
			if kept[field] = d.cell(d.defs[name][field], nil); field == "NAME" {
				kept[field] = ownName(name)
			}
		}
		return kept
	}
	return value
}

// printRows prints each row as JSON, with a bit as a number and another row as its name, as llvm-tblgen has them.
const printRows = `
for k := range Kinds() {
	row, v := map[string]any{"def": k.String()}, reflect.ValueOf(k.Info())
	for i := 2; i < v.NumField(); i++ {
		cell := v.Field(i).Interface()
		if bit, ok := cell.(bool); ok {
			cell = map[bool]int{true: 1}[bit]
		} else if other, ok := cell.(*Kind); ok && other != nil {
			cell = other.String()
		}
		row[v.Type().Field(i).Name] = cell
	}
	text, err := json.Marshal(row)
	if err != nil {
		panic(err)
	}
	fmt.Println(string(text))
}`

// testRecipe holds every cell of a recipe's table against llvm-tblgen's records of a class.
// columns gives, for each, the fields of its struct.
func testRecipe(t *testing.T, included string, includes []string, class string, columns map[string][]string) {
	source := recipe(t, included)
	if lines := strings.Count(source, "\n"); lines > 10 {
		t.Errorf("the recipe has %d lines", lines)
	}
	tg := target{root: filepath.Join(t.TempDir(), "recipe.td"), includes: append(includes, "../tgparse/include")}
	writeFile(t, tg.root, []byte(source))
	generated, all := printGo(t, tg.model(t, tg.root)), program{}
	if madeUpName.Match(generated) {
		t.Error("the Go has a made-up name")
	}
	all.add("recipe", printRows, generated)
	var got, want []string
	for line := range strings.Lines(all.run(t)["recipe"]) {
		var row jsonRecord
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		got = append(got, marshal(t, row))
	}
	records := dumpJSON(t, tg)
	for _, name := range records.instances[class] {
		row := jsonRecord{"def": ownName(name)}
		for column, fields := range columns {
			row[column] = records.cell(records.defs[name][column], fields)
		}
		want = append(want, marshal(t, row))
	}
	slices.Sort(got)
	slices.Sort(want)
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("(-llvm-tblgen +ours):\n%.3000s", cmp.Diff(want[:min(len(want), 500)], got[:min(len(got), 500)]))
	}
	t.Logf("%d rows of %d columns", len(want), len(columns))
}

func marshal(t *testing.T, r jsonRecord) string {
	text, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func testIntrinsics(t *testing.T, includes []string) {
	fields := []string{"NAME", "VT", "Number"}
	testRecipe(t, "llvm/IR/Intrinsics.td", includes, "Intrinsic", map[string][]string{"TargetPrefix": nil, "RetTypes": fields, "ParamTypes": fields})
}

func TestLLVMIntrinsics(t *testing.T) { testIntrinsics(t, []string{installedLLVM(t)}) }

func TestLLVMTreeIntrinsics(t *testing.T) { testIntrinsics(t, inTree(t, "llvm/include")) }

func TestLLVMTreeOptions(t *testing.T) {
	for _, dir := range []string{"lld/ELF", "lld/COFF", "lld/MachO", "lld/MinGW", "lld/wasm", "clang/include/clang/Driver"} {
		t.Run(dir, func(t *testing.T) {
			testRecipe(t, "Options.td", inTree(t, "llvm/include", dir), "Option",
				map[string][]string{"Prefixes": nil, "Name": nil, "HelpText": nil, "Group": nil, "Alias": nil})
		})
	}
}

func TestLLVMTreeDiagnostics(t *testing.T) {
	columns := map[string][]string{"Group": {"GroupName"}}
	for _, name := range strings.Fields(`Component Summary Class SFINAE AccessControl WarningNoWerror ShowInSystemHeader
		ShowInSystemMacro Deferrable DefaultSeverity CategoryName`) {
		columns[name] = nil
	}
	testRecipe(t, "clang/Basic/Diagnostic.td", inTree(t, "clang/include", "clang/include/clang/Basic"), "Diagnostic", columns)
}

func TestLLVMTreeTuning(t *testing.T) {
	tg := target{root: filepath.Join(t.TempDir(), "cpus.td"), includes: inTree(t, "llvm/include", "llvm/lib/Target/X86")}
	writeFile(t, tg.root, []byte(recipe(t, "X86.td")))
	all := program{}
	all.add("x86", `fmt.Print(Skylake.HasFastGather(), Haswell.HasFastGather(), Skylake.Has(FeatureTuningFastGather))`, printGo(t, tg.model(t, tg.root)))
	if got, want := all.run(t)["x86"], "true false false"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The layout is that of LLVM's main branch: rows of a second class, anonymous or not, and two rules for generics.
const gpuLayout = `include "tblgo/Processors.td"
class AMDGPUGenericAnyFeature<string name, string column, string value> : SubtargetFeature<name, column, value>;
class AMDGPUGPUInfo<list<int> isa> {
  list<int> IsaVersion = isa; list<Processor> CoveredGPUs = []; bit IsPseudoTarget = false; string SubArchSpelling;
}
class Model<string name, list<SubtargetFeature> features, list<int> isa> : Processor<name, features>, AMDGPUGPUInfo<isa>;
def Banks16 : AMDGPUGenericAnyFeature<"banks16", "LDSBankCount", "16">;
def LDS : AMDGPUGenericAnyFeature<"lds", "AddressableLocalMemorySize", "65536">;
def Waves : SubtargetFeature<"waves", "MaxWavesPerEU", "16">;
def Width : SubtargetFeature<"width", "BufferResourceNumRecordsWidth", "32">;
def DPP : SubtargetFeature<"dpp">;
def COV6 : SubtargetFeature<"requires-cov6">;
def AMDGPUFrontendVisibleFeatures { list<SubtargetFeature> Features = [DPP, Banks16]; }
def : Model<"generic", [], [6, 0, 0]> { let IsPseudoTarget = true; }
def A : Model<"gfx1100", [DPP, Waves, Width, LDS, Banks16], [11, 0, 0]>;
def B : Model<"gfx1101", [DPP, Waves, Width, LDS], [11, 0, 1]>;
def G : Model<"gfx11-generic", [DPP, Waves, Width, LDS, Banks16, COV6], [11, 0, 3]> { let CoveredGPUs = [A, B]; }
def : ProcessorAlias<"navi31", "gfx1100">;
`

func TestRecipeForAMDGPUs(t *testing.T) {
	t.Parallel()
	tables, found := check(t, "in.td", tgparse.Options{FS: fstest.MapFS{
		"in.td": {Data: []byte(recipe(t, "AMDGPU.td"))}, "AMDGPU.td": {Data: []byte(gpuLayout)},
	}})
	if len(found) > 0 {
		t.Fatal(found)
	}
	all := program{}
	all.add("gpus", `k, _ := Parse("navi31"); fmt.Print(k, G.CoveredGPUs(), G.LDSBankCount(), B.LDSBankCount(), B.MaxWavesPerEU(), Generic.MaxWavesPerEU())`, printGo(t, tables))
	if got, want := all.run(t)["gpus"], "gfx1100 [gfx1100 gfx1101] 16 32 16 10"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
