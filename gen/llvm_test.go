package gen_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/tgparse"
)

const tblgen = "llvm-tblgen-22"

// A target is the root file of one of LLVM's back ends.
type target struct {
	name, root string
	includes   []string
}

// llvmTargets returns the targets in LLVM_SRC, or those of them that are named.
func llvmTargets(t testing.TB, names ...string) []target {
	t.Helper()
	tree := os.Getenv("LLVM_SRC")
	if _, err := exec.LookPath(tblgen); err != nil || tree == "" {
		t.Skip("needs " + tblgen + ", and an LLVM tree in LLVM_SRC")
	}
	if _, err := os.Stat(filepath.Join(tree, "llvm", "lib")); err == nil {
		tree = filepath.Join(tree, "llvm")
	}
	files, _ := filepath.Glob(filepath.Join(tree, "lib", "Target", "*", "*.td"))
	var targets []target
	for _, root := range files {
		dir, name := filepath.Dir(root), strings.TrimSuffix(filepath.Base(root), ".td")
		if (name == filepath.Base(dir) || name == "PPC" || name == "R600") && (names == nil || slices.Contains(names, name)) {
			targets = append(targets, target{name, root, []string{filepath.Join(tree, "include"), dir, filepath.Dir(dir)}})
		}
	}
	if len(targets) < max(len(names), 1) {
		t.Fatalf("found %d targets in %s", len(targets), tree)
	}
	return targets
}

// wrap writes a file that includes the target and then holds text.
func (tg target) wrap(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "root.td")
	writeFile(t, path, fmt.Appendf(nil, "include %q\n%s\n", filepath.Base(tg.root), text))
	return path
}

func (tg target) tblgenArgs(args ...string) []string {
	for _, dir := range tg.includes {
		args = append(args, "-I", dir)
	}
	return args
}

func (tg target) model(t testing.TB, path string) *gen.Model {
	t.Helper()
	model, found := check(t, path, tgparse.Options{IncludeDirs: tg.includes})
	if found.HasErrors() {
		t.Fatalf("%.5000s", found.Error())
	}
	return model
}

// dumpProcessors makes llvm-tblgen print its records of processors, features and aliases.
const dumpProcessors = `
class Names<list<SubtargetFeature> all> { string Text = !interleave(!foreach(f, all, !cast<string>(f)), " "); }
foreach p = !instances<Processor>() in dump "@@processor|" # p.Name # "|" # Names<p.Features>.Text;
foreach f = !instances<SubtargetFeature>() in
  dump "@@feature|" # !cast<string>(f) # "|" # Names<f.Implies>.Text # "|" # f.Name # "|" # f.FieldName # "|" # f.Value;
`

const dumpAliases = `foreach a = !instances<ProcessorAlias>() in dump "@@alias|" # a.Name # "|" # a.Alias;`

// A reference is a target's processors as llvm-tblgen evaluates them.
type reference struct {
	processors map[string][]string // the defs in Features, by Name
	features   map[string]referenceFeature
	aliases    map[string]string
}

type referenceFeature struct {
	implies            []string
	name, field, value string
}

func (tg target) reference(t *testing.T) reference {
	dumps := dumpProcessors
	if tg.name == "AArch64" {
		dumps += dumpAliases
	}
	ref := reference{map[string][]string{}, map[string]referenceFeature{}, map[string]string{}}
	for line := range strings.Lines(command(t, "", tblgen, tg.tblgenArgs("--null-backend", tg.wrap(t, dumps))...)) {
		_, note, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "note: @@")
		switch f := strings.Split(note, "|"); f[0] {
		case "processor":
			ref.processors[f[1]] = strings.Fields(f[2])
		case "feature":
			ref.features[f[1]] = referenceFeature{strings.Fields(f[2]), f[3], f[4], f[5]}
		case "alias":
			ref.aliases[f[1]] = f[2]
		}
	}
	return ref
}

// closure returns the features that a processor lists, and all that they imply.
func (ref reference) closure(processor string) []referenceFeature {
	var all []referenceFeature
	defs := slices.Clone(ref.processors[processor])
	for i := 0; i < len(defs); i++ {
		if !slices.Contains(defs[:i], defs[i]) {
			all = append(all, ref.features[defs[i]])
			defs = append(defs, ref.features[defs[i]].implies...)
		}
	}
	return all
}

// lines returns what printProcessors must print, sorted.
func (ref reference) lines() []string {
	var lines []string
	for name := range ref.processors {
		var features []string
		for _, f := range ref.closure(name) {
			if f.name != "" {
				features = append(features, f.name)
			}
		}
		slices.Sort(features)
		lines = append(lines, fmt.Sprintln(name, name, slices.Compact(features)))
	}
	for alias, name := range ref.aliases {
		lines = append(lines, fmt.Sprintln(alias, name))
	}
	return slices.Sorted(slices.Values(lines))
}

const printProcessors = `
for k := range Kinds() {
	var features []string
	for f := range Features() {
		if f, _ = ParseFeature(f.String()); k.Has(f) {
			features = append(features, f.String())
		}
	}
	slices.Sort(features)
	parsed, _ := Parse(k.String())
	fmt.Println(k, parsed, features)
	for _, alias := range k.Aliases() {
		parsed, _ := Parse(alias)
		fmt.Println(alias, parsed)
	}
}`

const cpuTable = "include \"tblgo/Tables.td\"\ndef CPUInfo : ProcessorTable<\"Processor\">"

func TestLLVMTreeProcessors(t *testing.T) {
	all, want := program{}, map[string][]string{}
	for _, tg := range llvmTargets(t) {
		t.Run(tg.name, func(t *testing.T) {
			all.add(tg.name, printProcessors, printGo(t, tg.model(t, tg.wrap(t, cpuTable+";"))))
			ref := tg.reference(t)
			want[tg.name] = ref.lines()
			t.Logf("%d processors, %d aliases, %d features", len(ref.processors), len(ref.aliases), len(ref.features))
		})
	}
	for name, got := range all.run(t) {
		if diff := cmp.Diff(want[name], slices.Sorted(strings.Lines(got))); diff != "" {
			t.Errorf("%s (-llvm-tblgen +ours):\n%s", name, diff)
		}
	}
}

func TestLLVMTreeTargetsShareAPackage(t *testing.T) {
	var sources [][]byte
	for _, tg := range llvmTargets(t, "BPF", "Sparc") {
		options := fmt.Sprintf(`; def : TableOptions<CPUInfo> { let Prefix = "%s"; }`, tg.name)
		sources = append(sources, printGo(t, tg.model(t, tg.wrap(t, cpuTable+options))))
	}
	all := program{}
	all.add("both", `fmt.Println(BPFParse("v3")); fmt.Println(SparcParse("v9")); fmt.Println(BPFParse("v9"))`, sources...)
	if got, want := all.run(t)["both"], "v3 true\nv9 true\n false\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLLVMTreeAMDGPUCells(t *testing.T) {
	tg := llvmTargets(t, "AMDGPU")[0]
	const columns = " { int LDSBankCount = 32; int AddressableLocalMemorySize = 32768;"
	all := program{}
	all.add("amdgpu", "for k := range Kinds() { fmt.Println(k, k.LDSBankCount(), k.AddressableLocalMemorySize()) }",
		printGo(t, tg.model(t, tg.wrap(t, cpuTable+columns+"}"))))
	ref := tg.reference(t)
	var want []string
	for _, name := range slices.Sorted(maps.Keys(ref.processors)) {
		cells := map[string]string{"LDSBankCount": "32", "AddressableLocalMemorySize": "32768"}
		for _, f := range ref.closure(name) {
			cells[f.field] = f.value
		}
		want = append(want, fmt.Sprintln(name, cells["LDSBankCount"], cells["AddressableLocalMemorySize"]))
	}
	if diff := cmp.Diff(want, slices.Sorted(strings.Lines(all.run(t)["amdgpu"]))); diff != "" {
		t.Errorf("(-llvm-tblgen +ours):\n%s", diff)
	}

	// In LLVM 21, gfx1250 inherits one length from its generation and lists another.
	_, found := check(t, tg.wrap(t, cpuTable+columns+"int MaxHardClauseLength = 0; }"), tgparse.Options{IncludeDirs: tg.includes})
	if len(found) != 1 || found[0].Message != "'gfx1250' gets different values for MaxHardClauseLength: 32 and 63" {
		t.Errorf("got %v, want the conflict on gfx1250", found)
	}
}
