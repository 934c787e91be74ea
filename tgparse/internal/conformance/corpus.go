package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse/internal/randtd"
)

// An input is a root file, with the way to compare it.
type input struct {
	file  string
	flags []string // -I and -D, which both tools take
	text  bool     // compare the text dumps: llvm-tblgen cannot finish the JSON of the largest targets

	// program, if set, is a random program, and file is only its name. llvm-tblgen
	// rejects a few of those through faults of its own, which docs/language.md lists.
	program string
}

func (in input) String() string { return strings.Join(append(slices.Clone(in.flags), in.file), " ") }

// A corpus says where the inputs of each part come from.
type corpus struct {
	tree        string // an LLVM checkout, or its directory llvm
	seed, count uint64 // of the random programs
	named       input  // the settings for files that are named one by one
}

func (c corpus) inputs(part string) ([]input, error) {
	switch {
	case part == "debian":
		return debian()
	case part == "random":
		return c.random(), nil
	case part == "tests":
		return c.inTree(tests)
	case part == "targets":
		return c.inTree(targets)
	case filepath.Ext(part) != ".td":
		return nil, fmt.Errorf("%s is neither a .td file nor one of debian, random, tests and targets", part)
	}
	c.named.file = part
	_, err := os.Stat(part)
	return []input{c.named}, err
}

func (c corpus) inTree(find func(llvm string) ([]input, error)) ([]input, error) {
	if c.tree == "" {
		return nil, errors.New("name an LLVM source tree with -llvm or LLVM_SRC")
	}
	if _, err := os.Stat(filepath.Join(c.tree, "llvm", "include")); err == nil {
		return find(filepath.Join(c.tree, "llvm"))
	}
	return find(c.tree)
}

// debian returns the files of the packages llvm-22-dev and libmlir-22-dev.
func debian() ([]input, error) {
	out, err := exec.Command("llvm-config-22", "--includedir").Output()
	if err != nil {
		return nil, err
	}
	include := strings.TrimSpace(string(out))
	files, err := filesBelow(include)
	var inputs []input
	for _, file := range files {
		inputs = append(inputs, input{file: file, flags: []string{"-I", include}})
	}
	return inputs, err
}

// filesBelow returns the .td files below dir, in order. It follows links, since Debian's llvm directory is one.
func filesBelow(dir string) ([]string, error) {
	var files []string
	err := filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case filepath.Ext(path) == ".td":
			files = append(files, path)
		case entry.Type() == fs.ModeSymlink:
			more, _ := filesBelow(path) // a link to anything but a directory holds none
			files = append(files, more...)
		}
		return nil
	})
	return files, err
}

func (c corpus) random() []input {
	var inputs []input
	for seed := c.seed; seed < c.seed+c.count; seed++ {
		inputs = append(inputs, input{file: fmt.Sprintf("random-%d.td", seed), program: randtd.Program(seed)})
	}
	return inputs
}

// tests returns LLVM's TableGen tests, each alone and with every set of macros that its RUN lines define.
func tests(llvm string) ([]input, error) {
	dir := filepath.Join(llvm, "test", "TableGen")
	files, err := filesBelow(dir)
	if err != nil {
		return nil, err
	}
	var inputs []input
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for _, macros := range macroSets(string(text)) {
			inputs = append(inputs, input{file: file,
				flags: append([]string{"-I", filepath.Join(llvm, "include"), "-I", dir}, macros...)})
		}
	}
	return inputs, nil
}

var (
	runLine   = regexp.MustCompile(`RUN:.*llvm-tblgen[^|\n]*`)
	macroFlag = regexp.MustCompile(` -D ?([A-Za-z_]\w*)`)
)

// macroSets returns the distinct lists of -D flags that a test gives llvm-tblgen, after the empty one.
func macroSets(test string) [][]string {
	sets := [][]string{nil}
	for _, line := range runLine.FindAllString(test, -1) {
		var set []string
		for _, match := range macroFlag.FindAllStringSubmatch(line, -1) {
			set = append(set, "-D"+match[1])
		}
		if !slices.ContainsFunc(sets, func(known []string) bool { return slices.Equal(known, set) }) {
			sets = append(sets, set)
		}
	}
	return sets
}

// targets returns the root file of each target. All but two are named for their directory.
func targets(llvm string) ([]input, error) {
	dir := filepath.Join(llvm, "lib", "Target")
	files, err := filesBelow(dir)
	var inputs []input
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".td")
		if file == filepath.Join(dir, name, name+".td") || name == "PPC" || name == "R600" {
			inputs = append(inputs, input{file: file, flags: []string{"-I", filepath.Join(llvm, "include"), "-I", dir},
				text: true})
		}
	}
	return inputs, err
}
