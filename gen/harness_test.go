package gen_test

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// check loads a file and builds its tables.
func check(t testing.TB, path string, opts tgparse.Options) (*gen.Model, diag.List) {
	t.Helper()
	return gen.Check(load(t, path, opts), gen.Options{})
}

func load(t testing.TB, path string, opts tgparse.Options) *tgparse.Records {
	t.Helper()
	recs, err := tgparse.Load(t.Context(), path, opts)
	if recs == nil {
		t.Fatal(err)
	}
	return recs
}

// printGo returns the model as the package p, and checks that gofmt would leave it alone.
func printGo(t testing.TB, model *gen.Model) []byte {
	t.Helper()
	source, err := model.Go("p")
	if err != nil {
		t.Fatal(err)
	}
	formatted, err := format.Source(source)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(source, formatted) {
		t.Errorf("gofmt changes the output (-ours +gofmt):\n%s", cmp.Diff(string(source), string(formatted)))
	}
	return source
}

// A program is a Go module of generated packages, which are built and run
// together to save the cost of linking each. Each package has a func Run().
type program map[string]map[string][]byte // package, file name, text

// prelude begins the file that holds a package's Run.
const prelude = `package p

import (
	"encoding/gob"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"example.com/m/probe"
)

var _, _, _, _, _, _, _, _ = gob.Register, hex.Dump, os.ReadFile, fmt.Print, json.Marshal, reflect.TypeOf, slices.Clip[[]int], strings.ToLower

var show, allocs = probe.Show, probe.Allocs

// maybe is show for the results of an optional column.
func maybe[T any](value T, ok bool) string {
	if !ok {
		return "?"
	}
	return show(value)
}
`

// probe is a package of every program. It is compiled once, where the prelude is for each package.
const probe = `// Package probe looks at values.
package probe

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// Allocs counts the allocations of one call.
func Allocs(f func()) float64 { return testing.AllocsPerRun(10, f) }

// Show spells a value with all that it points to, and with ? for nil.
func Show(value any) string {
	v := reflect.ValueOf(value)
	var parts []string
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return "?"
		}
		return Show(v.Elem().Interface())
	case reflect.String:
		return fmt.Sprintf("%q", value)
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, Show(v.Index(i).Interface()))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, Show(v.Field(i).Interface()))
		}
		return "{" + strings.Join(parts, " ") + "}"
	}
	return fmt.Sprint(value)
}
`

// add makes a package of generated files and the statements for its Run.
func (p program) add(name, statements string, generated ...[]byte) {
	p[name] = map[string][]byte{"run.go": []byte(prelude + "\nfunc Run() {\n" + statements + "\n}\n")}
	for i, source := range generated {
		p[name][fmt.Sprintf("table%d_gen.go", i)] = source
	}
}

// run vets and runs the program, and returns what each package printed.
// It compiles without inlining, which saves a third of the time.
func (p program) run(t *testing.T) map[string]string {
	t.Helper()
	return p.runIn(t, t.TempDir(), "-l")
}

// lintAndRun is run with inlining, so that allocations are as users have them.
// It also holds the generated files against staticcheck and the sizes of a 32-bit machine.
func (p program) lintAndRun(t *testing.T) map[string]string {
	t.Helper()
	dir := t.TempDir()
	printed := p.runIn(t, dir, "")
	if len(p) == 0 {
		return printed
	}
	p.checkAs32Bit(t)
	if _, err := exec.LookPath("staticcheck"); err != nil {
		t.Log("staticcheck is not installed")
		return printed
	}
	// It spares generated files some checks, so they lose the line that says what they are.
	for name, files := range p {
		for file, text := range files {
			if file == "run.go" {
				text = []byte("package p\n\n// Run does nothing.\nfunc Run() {}\n")
			}
			writeFile(t, filepath.Join(dir, name, file), bytes.TrimPrefix(text, []byte(gen.Header)))
		}
	}
	// ST1011 is about a unit in the name of a duration, which is the user's to choose.
	command(t, dir, "staticcheck", "-checks", "inherit,ST1020,ST1021,ST1022,-ST1011", "./...")
	return printed
}

// standardLibrary imports its packages, for one caller at a time.
var standardLibrary = struct {
	sync.Mutex
	types.Importer
}{Importer: importer.Default()}

// A checker32 type-checks the generated files of a program's packages, with an int of 32 bits.
type checker32 struct {
	program
	checked map[string]*types.Package
}

func (c checker32) Import(path string) (_ *types.Package, err error) {
	name, isGenerated := strings.CutPrefix(path, modulePrefix)
	if !isGenerated {
		return standardLibrary.Import(path)
	}
	if c.checked[name] != nil {
		return c.checked[name], nil
	}
	positions := token.NewFileSet()
	var files []*ast.File
	for file, text := range c.program[name] {
		if file == "run.go" {
			continue
		}
		parsed, err := parser.ParseFile(positions, name+"/"+file, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, parsed)
	}
	config := types.Config{Importer: c, Sizes: types.SizesFor("gc", "386")}
	c.checked[name], err = config.Check(path, positions, files, nil)
	return c.checked[name], err
}

// checkAs32Bit spares the tests a second build of the standard library.
func (p program) checkAs32Bit(t *testing.T) {
	t.Helper()
	standardLibrary.Lock()
	defer standardLibrary.Unlock()
	c := checker32{p, map[string]*types.Package{}}
	for name := range p {
		if _, err := c.Import(modulePrefix + name); err != nil {
			t.Errorf("on a 32-bit machine: %v", err)
		}
	}
}

const modulePrefix = "example.com/m/"

func (p program) runIn(t *testing.T, dir, compilerFlags string) map[string]string {
	t.Helper()
	if len(p) == 0 {
		return nil
	}
	const separator = "\x00next package\x00"
	names := slices.Sorted(maps.Keys(p))
	var imports, calls string
	for i, name := range names {
		for file, text := range p[name] {
			writeFile(t, filepath.Join(dir, name, file), text)
		}
		imports += fmt.Sprintf("import p%d %q\n", i, modulePrefix+name)
		calls += fmt.Sprintf("p%d.Run()\nos.Stdout.WriteString(%q)\n", i, separator)
	}
	// Go 1.23 has iterators, and is the oldest that generated code promises.
	writeFile(t, filepath.Join(dir, "go.mod"), []byte("module example.com/m\n\ngo 1.23\n"))
	writeFile(t, filepath.Join(dir, "main.go"), []byte("package main\nimport \"os\"\n"+imports+"func main() {\n"+calls+"}\n"))
	writeFile(t, filepath.Join(dir, "probe", "probe.go"), []byte(probe))
	// With the same flags, the second command finds the packages that the first has compiled.
	gcflags := "-gcflags=" + modulePrefix + "...=-dwarf=false " + compilerFlags
	command(t, dir, "go", "vet", gcflags, "./...")
	output := command(t, dir, "go", "run", gcflags, "-ldflags=-s -w", ".")
	printed := map[string]string{}
	for i, text := range strings.Split(output, separator)[:len(names)] {
		printed[names[i]] = text
	}
	return printed
}

func writeFile(t testing.TB, path string, text []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, text, 0o666); err != nil {
		t.Fatal(err)
	}
}

// command runs a program and returns all that it printed.
func command(t testing.TB, dir, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%.5000s", name, strings.Join(args, " "), err, out)
	}
	return string(out)
}

// readAll returns the text of the files that match a pattern.
func readAll(t testing.TB, pattern string) string {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	var all []byte
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, text...)
	}
	return string(all)
}
