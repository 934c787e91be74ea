package lsp

import (
	"fmt"
	"strings"
	"testing"
)

const fragments = `
-- Root.td --
class Part;
include "sub/Middle.td"
-- sub/Middle.td --
include "Parts.td"
-- sub/Parts.td --
def Bolt : Part;
-- Other.td --
// include "Alone.td"
class Part;
-- Alone.td --
def Nut : Part;
`

func TestRootThatNobodyDeclared(t *testing.T) {
	t.Parallel()
	e := newEditor(t, fragments, nil)
	e.open("sub/Parts.td")
	e.wantDiagnostics()
	e.open("Alone.td")
	e.wantDiagnostics("Alone.td:0:10-14 unknown-class")

	e.open("Root.td")
	e.replace("Root.td", "class Part;", `class Part; include "Alone.td"`)
	e.wantDiagnostics()
}

// A comment that is not closed yet hides the include, and must not leave the fragment on its own.
func TestFragmentKeepsItsRoot(t *testing.T) {
	t.Parallel()
	e := newEditor(t, gpus, nil)
	e.open(parts)
	e.open("defs/root.td")
	e.wantDiagnostics()
	e.replace("defs/root.td", `include "parts`, `/* include "parts`)
	e.wantDiagnostics("defs/root.td:3:0-2 syntax")
}

func TestSettings(t *testing.T) {
	t.Parallel()
	const files = `
-- inc/base.td --
#ifdef ON
class Base;
#endif
-- far/away/top.td --
include "base.td"
include "part.td"
-- src/part.td --
def X : Base;
`
	e := newEditor(t, files, object{"roots": []string{"far/away/top.td"}, "includeDirs": []string{"inc", "src"}})
	e.open("src/part.td")
	e.wantDiagnostics("src/part.td:0:8-12 unknown-class")
	configure := func(settings object) {
		e.notify("workspace/didChangeConfiguration", object{"settings": object{"tblgo": settings}})
	}
	configure(object{"roots": []object{{"file": "far/away/top.td", "includeDirs": []string{"inc", "src"}, "defines": []string{"ON"}}}})
	e.wantDiagnostics()

	configure(object{"includes": []string{"inc"}})
	configure(object{"roots": []string{"gone.td"}})
	e.eventually(func() string {
		if len(e.messages) != 2 || !strings.Contains(e.messages[0], `"includes"`) || !strings.Contains(e.messages[1], "gone.td") {
			return "got the messages " + strings.Join(e.messages, "; ")
		}
		return ""
	})
}

// A name that starts from the Go file's directory is found, since that lies above the root.
func TestDirectoryOfGenerateLine(t *testing.T) {
	t.Parallel()
	e := newEditor(t, "-- pkg/defs/base.td --\nclass B;\n-- pkg/defs/top.td --\ninclude \"defs/base.td\"\ndef A : B;\n", nil)
	e.save("pkg/doc.go", "//go:generate tblgo gen defs/top.td\r\n")
	e.open("pkg/defs/top.td")
	e.wantDiagnostics()
}

// Each of these roots gives the part an error on a line of its own, so the errors tell which roots check it.
func partAndRoots(files ...string) string {
	part, roots := "-- a/b/part.td --\n", ""
	for i, file := range files {
		part += fmt.Sprintf("assert !ne(root, %d), \"\";\n", i)
		roots += fmt.Sprintf("-- %s --\ndefvar root = %d;\ninclude \"a/b/part.td\"\n", file, i)
	}
	return part + roots + "-- .git --\n"
}

func (e *editor) wantRoots(indexes ...int) {
	e.t.Helper()
	var want []string
	for _, i := range indexes {
		want = append(want, fmt.Sprintf("a/b/part.td:%d:7-19 assertion", i))
	}
	e.wantDiagnostics(want...)
}

func TestChoiceAmongDeclaredRoots(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		roots []string
		want  []int
	}{
		"the nearest":           {[]string{"x/y/far.td", "a/near.td", "top.td"}, []int{1}},
		"all that are as near":  {[]string{"a/one.td", "top.td", "a/b/c/two.td"}, []int{0, 2}},
		"at most four":          {[]string{"a/0.td", "a/1.td", "a/2.td", "a/3.td", "a/4.td"}, []int{0, 1, 2, 3}},
		"far, if no other does": {[]string{"x/y/far.td"}, []int{0}},
	} {
		t.Run(name, func(t *testing.T) {
			const bystanders = "-- a/b/unrelated.td --\ndef Broken : Gone;\n-- a/b/undeclared.td --\ninclude \"part.td\"\n"
			e := newEditor(t, partAndRoots(c.roots...)+bystanders, object{"roots": append(c.roots, "a/b/unrelated.td")})
			e.open("a/b/part.td")
			e.wantRoots(c.want...)
		})
	}
}

func TestFurtherRootCountsOnceItIsLoaded(t *testing.T) {
	t.Parallel()
	roots := []string{"a/near.td", "x/y/far.td"}
	e := newEditor(t, partAndRoots(roots...), object{"roots": roots})
	e.open("a/b/part.td")
	e.wantRoots(0)
	e.open("x/y/far.td")
	e.wantRoots(0, 1)
	e.close("x/y/far.td")
	e.replace("a/b/part.td", "0)", "0)")
	e.wantRoots(0, 1)
}

func TestRootWhoseMacrosLeaveTheFileOut(t *testing.T) {
	t.Parallel()
	files := partAndRoots("x/y/far.td") + "-- a/near.td --\n#ifdef NEVER\ninclude \"b/part.td\"\n#endif\n"
	e := newEditor(t, files, object{"roots": []string{"a/near.td", "x/y/far.td"}})
	e.open("a/b/part.td")
	e.wantRoots(0)
}

func TestOutermostIncluderThatTakesTheFile(t *testing.T) {
	t.Parallel()
	const outer = "-- a/outer.td --\ndefvar root = 9;\n#ifdef NEVER\ninclude \"b/inner.td\"\n#endif\n"
	e := newEditor(t, partAndRoots("a/b/inner.td")+outer, nil)
	e.open("a/b/part.td")
	e.wantRoots(0)
}

func TestFilesThatIncludeEachOther(t *testing.T) {
	t.Parallel()
	e := newEditor(t, "-- a.td --\n#ifndef A\n#define A\nclass C;\ninclude \"b.td\"\n#endif\n-- b.td --\n#ifndef B\n#define B\ninclude \"a.td\"\ndef X : C;\n#endif\n", nil)
	e.open("b.td")
	e.wantDiagnostics()
}

func TestPackageInGenerateLine(t *testing.T) {
	t.Parallel()
	e := newEditor(t, partAndRoots("x/y/gpus.td"), nil)
	e.save("x/y/doc.go", "package gpus\n//go:generate tblgo gen $GOPACKAGE.td\n")
	e.open("a/b/part.td")
	e.wantRoots(0)
}

// compileCommands lists roots as LLVM's TableGen.cmake does.
func compileCommands(roots ...string) string {
	var list strings.Builder
	for _, root := range roots {
		fmt.Fprintf(&list, "--- !FileInfo:\n  filepath: \"$DIR/%s\"\n  includes: \"$DIR/build/include;;$DIR/include\"\n", root)
	}
	return list.String()
}

func TestChoiceAmongRootsOfABuild(t *testing.T) {
	t.Parallel()
	files := partAndRoots("a/large.td", "a/small.td", "x/y/far.td") +
		"-- build/" + compileCommandsName + " --\n" + compileCommands("gone.td", "x/y/far.td", "a/large.td", "a/small.td", "a/small.td")
	files = strings.Replace(files, "defvar root = 0;", `include "more.td" defvar root = 0;`, 1) + "-- include/more.td --\n"
	e := newEditor(t, files, nil)
	e.open("a/b/part.td")
	e.wantRoots(1)

	e = newEditor(t, files, nil)
	e.open("x/y/far.td")
	e.wantDiagnostics("a/b/part.td:2:7-19 assertion")
	e.open("a/b/part.td")
	e.wantRoots(2)
}

func TestPlacesOfABuild(t *testing.T) {
	t.Parallel()
	const sources = `
-- include/llvm/base.td --
class Base;
-- lib/X/X.td --
include "llvm/base.td"
include "part.td"
-- lib/X/part.td --
def Part : Base;
-- lib/NotBuilt/Y.td --
include "llvm/base.td"
def Y : Base;
`
	for dir, options := range map[string]object{
		".": nil, "build": nil, "any-name": nil, "build/debug": nil, "lib/out": nil,
		"far/from/here": {"compileCommands": []string{"far/from/here/" + compileCommandsName}},
	} {
		t.Run(dir, func(t *testing.T) {
			e := newEditor(t, sources+"-- "+dir+"/"+compileCommandsName+" --\n"+strings.ReplaceAll(compileCommands("lib/X/X.td"), "\n", "\r\n"), options)
			e.open("lib/X/part.td")
			e.open("lib/NotBuilt/Y.td")
			e.wantDiagnostics()
		})
	}

	e := newEditor(t, sources, nil)
	e.open("lib/X/X.td")
	e.wantDiagnostics("lib/X/X.td:0:8-22 include-missing")
	e.save("build/"+compileCommandsName, strings.ReplaceAll(compileCommands("lib/X/X.td"), "$DIR", "..")+"- {filepath: x}\n")
	e.notify("workspace/didChangeWatchedFiles", object{})
	e.wantDiagnostics()
	e.eventually(func() string {
		if len(e.messages) != 1 || !strings.Contains(e.messages[0], compileCommandsName+":4: expected") {
			return fmt.Sprintf("got the messages %q", e.messages)
		}
		return ""
	})
}
