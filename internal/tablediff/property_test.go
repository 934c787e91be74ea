package tablediff_test

import (
	"bytes"
	"flag"
	"fmt"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/tablediff"
	"github.com/tblgo/tblgo/tgparse"
)

var seed = flag.Uint64("seed", 1, "the seed of the random edits")

// build returns the model of a text and its Go, or the text's mistakes.
func build(t *testing.T, text string) (*gen.Model, []byte, error) {
	recs, _ := tgparse.Load(t.Context(), "in.td", tgparse.Options{FS: fstest.MapFS{"in.td": {Data: []byte(text)}}})
	model, found := gen.Check(recs, gen.Options{})
	if found.HasErrors() {
		return nil, nil, found
	}
	source, err := model.Go("p")
	return model, source, err
}

// A compiled package is what the Go compiler makes of a source.
type compiled struct {
	code       string // without comments
	constraint string
	// promises has the type of each exported name, field and method, the constant that
	// each stored name is read as, and each number that gob stores.
	promises map[string]string
}

func compile(t *testing.T, imports types.Importer, source []byte) compiled {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := (&types.Config{Importer: imports}).Check("p", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var code strings.Builder
	if err := format.Node(&code, token.NewFileSet(), file); err != nil {
		t.Fatal(err)
	}
	c := compiled{code.String(), string(regexp.MustCompile(`//go:build .*`).Find(source)), map[string]string{}}
	parameterNames := regexp.MustCompile(`([(,] ?)\w+ `)
	add := func(in string, o types.Object, typ types.Type) {
		if o.Exported() {
			c.promises[in+o.Name()] = parameterNames.ReplaceAllString(typ.String(), "$1")
		}
	}
	for _, name := range pkg.Scope().Names() {
		o := pkg.Scope().Lookup(name)
		add("", o, o.Type())
		if constant, ok := o.(*types.Const); ok && !hasMethod(o.Type(), "GobEncode") {
			c.promises[name+" as a number"] = constant.Val().String()
		}
		if _, isType := o.(*types.TypeName); !isType || !o.Exported() {
			continue
		}
		for method := range types.NewMethodSet(types.NewPointer(o.Type())).Methods() {
			add(name+".", method.Obj(), method.Type())
		}
		if s, ok := o.Type().Underlying().(*types.Struct); ok {
			if types.Comparable(s) {
				c.promises[name+" =="] = "comparable"
			}
			for field := range s.Fields() {
				add(name+".", field, field.Type())
			}
		} else if basic, ok := o.Type().Underlying().(*types.Basic); ok {
			add("", o, basic)
			c.promises[name+" in gob"] = fmt.Sprint(hasMethod(o.Type(), "GobEncode"))
		}
	}
	// Each parser has an array of constants and their names.
	for _, entry := range regexp.MustCompile(`(?m)^\t\{(\w+), (".*"), 0x`).FindAllSubmatch(source, -1) {
		c.promises[fmt.Sprintf("%s read as %s", entry[2], entry[1])] = "yes"
	}
	return c
}

func hasMethod(t types.Type, name string) bool { return types.NewMethodSet(t).Lookup(nil, name) != nil }

// After any edit that changes the code, there is a change. One is breaking just if a promise of the old code is broken.
func TestNoEditIsMissed(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("testdata/choices*.td")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			tryEveryChoice(t, path)
		})
	}
}

func tryEveryChoice(t *testing.T, path string) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	_, text, _ = bytes.Cut(text, []byte("\n"))
	choice := regexp.MustCompile(`«(.*?)»`)
	var options [][]string
	for _, match := range choice.FindAllStringSubmatch(string(text), -1) {
		options = append(options, strings.Split(match[1], "¦"))
	}
	spell := func(chosen []int) string {
		i := -1
		return choice.ReplaceAllStringFunc(string(text), func(string) string { i++; return options[i][chosen[i]] })
	}
	imports, random := importer.Default(), rand.New(rand.NewPCG(*seed, 0))
	// try edits one choice of a random text, and reports whether it was valid before and after.
	try := func(choice, option int) bool {
		chosen := make([]int, len(options))
		for range random.IntN(30) {
			i := random.IntN(len(options))
			chosen[i] = random.IntN(len(options[i]))
		}
		var models [2]*gen.Model
		var sources [2][]byte
		for side, option := range []int{random.IntN(option), option} {
			chosen[choice] = option
			if models[side], sources[side], err = build(t, spell(chosen)); err != nil {
				return false
			}
		}
		a, b := compile(t, imports, sources[0]), compile(t, imports, sources[1])
		for _, fault := range []string{judge(a, b, tablediff.Compare(models[0], models[1])), judge(b, a, tablediff.Compare(models[1], models[0]))} {
			if fault != "" {
				t.Errorf("%s, for the choice %q in\n%s", fault, options[choice][option], spell(chosen))
			}
		}
		return true
	}
	for choice := range options {
		for option := 1; option < len(options[choice]); option++ {
			valid := 0
			for attempt := 0; attempt < 100 && valid < 2; attempt++ {
				if try(choice, option) {
					valid++
				}
			}
			if valid == 0 {
				t.Errorf("the choice %q is never valid: %v", options[choice][option], err)
			}
		}
	}
}

// judge says what is wrong with the changes from one package to another, if anything.
func judge(from, to compiled, changes []tablediff.Change) string {
	var broken []string
	for name, typ := range from.promises {
		if to.promises[name] != typ {
			broken = append(broken, name)
		}
	}
	if to.constraint != from.constraint && to.constraint != "" {
		broken = append(broken, "all, in some builds")
	}
	// What a look-up or the decoder gives is beyond the compiler, and has tests of its own.
	isBreaking := func(c tablediff.Change) bool { return c.Breaking }
	isBreakingHere := func(c tablediff.Change) bool {
		changesResults := c.What == "result" || c.What == "lookup" || c.What == "ignore case" || strings.HasPrefix(c.What, "option ")
		return c.Breaking && !changesResults && (c.Table == nil || *c.Table != "Codes")
	}
	switch {
	case (from.code != to.code || from.constraint != to.constraint) && len(changes) == 0:
		return "the code differs, and no change is reported"
	case len(broken) > 0 && !slices.ContainsFunc(changes, isBreaking), len(broken) == 0 && slices.ContainsFunc(changes, isBreakingHere):
		return fmt.Sprintf("the broken promises are %v, and the changes %v", broken, changes)
	}
	return ""
}

// Moving defs changes the code, so here the judge is a program that asks it all that it can.
func TestOrderCountsOnlyWhereItShows(t *testing.T) {
	t.Parallel()
	const head = `include "tblgo/Processors.td"
include "tblgo/Tables.td"
include "tblgo/SearchableTable.td"
class M<bits<8> v> { bits<8> V = v; }
class R<string key, int n> { string Key = key; list<int> N = [n]; }
def E : GenericEnum { let FilterClass = "M"; let ValueField = "V"; }
def Rs : GenericTable { let FilterClass = "R"; let Fields = ["Key", "N"]; }
def find : SearchIndex { let Table = Rs; let Key = ["Key"]; }
def T : ProcessorTable<"Processor">;
`
	const observer = `
func Observe() string {
	return fmt.Sprint(EX, EY, EZ, A.Aliases(), B.Aliases(), A.Has(FeatureF), B.Has(FeatureG)) +
		fmt.Sprint(Find("k")) + fmt.Sprint(Find("ab")) + fmt.Sprint(Find("AB")) + fmt.Sprint(Find("aB")) + fmt.Sprint(Find("z"))
}`
	groups := [][]string{
		{`def X : M<1>;`, `def Y : M<1>;`, `def Z : M<2>;`},
		{`def : R<"k", 1>;`, `def : R<"k", 2>;`, `def : R<"ab", 3>;`, `def : R<"AB", 4>;`, `def : R<"z", 5>;`},
		{`def F : SubtargetFeature<"f">;`, `def G : SubtargetFeature<"g">;`},
		{`def A : Processor<"a", [F]>;`, `def B : Processor<"b", [F, G]>;`},
		{`def : ProcessorAlias<"a1", "a">;`, `def : ProcessorAlias<"b1", "b">;`, `def : ProcessorAlias<"a2", "a">;`},
	}
	dir, random := t.TempDir(), rand.New(rand.NewPCG(*seed, 0))
	write := func(name, text string) {
		if err := os.CopyFS(dir, fstest.MapFS{name: {Data: []byte(text)}}); err != nil {
			t.Fatal(err)
		}
	}
	var models []*gen.Model
	var imports, calls string
	for i := range 24 {
		group := groups[i%len(groups)]
		random.Shuffle(len(group), func(a, b int) { group[a], group[b] = group[b], group[a] })
		model, source, err := build(t, head+strings.Join(slices.Concat(groups...), "\n"))
		if err != nil {
			t.Fatal(err)
		}
		models = append(models, model)
		write(fmt.Sprintf("p%d/p.go", i), string(source))
		write(fmt.Sprintf("p%d/observe.go", i), "package p\nimport \"fmt\""+observer)
		imports, calls = imports+fmt.Sprintf("import p%d \"m/p%[1]d\"\n", i), calls+fmt.Sprintf("println(p%d.Observe())\n", i)
	}
	write("go.mod", "module m\ngo 1.23\n")
	write("main.go", "package main\n"+imports+"func main() {\n"+calls+"}")
	out, err := exec.Command("go", "run", "-C", dir, ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	seen, alike := strings.Split(string(out), "\n"), 0
	for i, from := range models {
		for j, to := range models[:i] {
			if changes := tablediff.Compare(from, to); (len(changes) == 0) != (seen[i] == seen[j]) {
				t.Errorf("a program sees\n%s\n%s\nand the changes are %v", seen[i], seen[j], changes)
			} else if len(changes) == 0 {
				alike++
			}
		}
	}
	if alike == 0 || alike > len(models)*len(models)/4 {
		t.Errorf("%d pairs are alike, so one half of the rule was hardly tried", alike)
	}
}
