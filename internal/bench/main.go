//go:build unix

// Command bench times the tblgo binary beside llvm-tblgen and the last release, and prints Markdown tables.
//
// Run it from the module's root, through make bench.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
)

const tblgen = "llvm-tblgen-22"

// A bench is what all parts of the benchmark share.
type bench struct {
	tblgo   string // the binary
	release string // the git revision to compare it with
	llvm    string // the llvm directory of a source tree
	temp    string
}

// A part prints one table.
type part struct {
	name string
	run  func(*bench)
}

// parts are run in this order. The flag -run picks among them by name.
var parts = []part{
	{"targets", (*bench).targets},
	{"large", (*bench).large},
	{"small", (*bench).small},
	{"commands", (*bench).commands},
	{"scaling", (*bench).scaling},
	{"parse", (*bench).parse},
	{"emulator", (*bench).emulator},
	{"gpuinfo", (*bench).gpuinfo},
	{"lookups", (*bench).lookups},
	{"decoders", (*bench).decoders},
	{"tools", (*bench).tools},
}

func main() {
	log.SetFlags(0)
	binary := flag.String("tblgo", "bin/tblgo", "the binary to time")
	release := flag.String("release", lastRelease, "the git revision to build and time beside it")
	only := flag.String("run", "", "time only the parts whose names match this regular expression")
	flag.Parse()
	b := &bench{tblgo: must(filepath.Abs(*binary)), release: *release, llvm: os.Getenv("LLVM_SRC")}
	if b.llvm == "" {
		log.Fatal("set LLVM_SRC to an LLVM source tree")
	}
	if _, err := os.Stat(filepath.Join(b.llvm, "llvm", "lib")); err == nil {
		b.llvm = filepath.Join(b.llvm, "llvm")
	}
	b.temp = must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(b.temp)
	for _, part := range parts {
		if must(regexp.MatchString(*only, part.name)) {
			part.run(b)
			fmt.Println()
		}
	}
}

// newModule returns the directory of a new one, whose program is the named .go.txt file of testdata.
func (b *bench) newModule(name string) string {
	dir := filepath.Join(b.temp, name)
	must(0, os.Mkdir(dir, 0o777))
	program := must(os.ReadFile("internal/bench/testdata/" + name + ".go.txt"))
	must(0, os.WriteFile(filepath.Join(dir, "main.go"), program, 0o666))
	outputOf(dir, "go", "mod", "init", name)
	return dir
}

// genCommand returns a command that writes a package. That has a directory
// of its own, since gen reads the Go files beside its output.
func (b *bench) genCommand() []string {
	dir := must(os.MkdirTemp(b.temp, "package"))
	return []string{b.tblgo, "gen", "--package", "p", "-o", filepath.Join(dir, "table.go")}
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
