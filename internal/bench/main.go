//go:build unix

// Command bench times the tblgo binary beside llvm-tblgen, and prints Markdown tables.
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
	tblgo string // the binary
	llvm  string // the llvm directory of a source tree
	temp  string
}

func main() {
	log.SetFlags(0)
	binary := flag.String("tblgo", "bin/tblgo", "the binary to time")
	only := flag.String("run", "", "time only the parts whose names match this regular expression")
	flag.Parse()
	b := bench{tblgo: must(filepath.Abs(*binary)), llvm: os.Getenv("LLVM_SRC"), temp: must(os.MkdirTemp("", "bench"))}
	if b.llvm == "" {
		log.Fatal("set LLVM_SRC to an LLVM source tree")
	}
	if _, err := os.Stat(filepath.Join(b.llvm, "llvm", "lib")); err == nil {
		b.llvm = filepath.Join(b.llvm, "llvm")
	}
	defer os.RemoveAll(b.temp)
	for _, part := range []struct {
		name string
		run  func()
	}{{"large", b.large}, {"small", b.small}, {"commands", b.commands}, {"scaling", b.scaling}, {"parse", b.parse}, {"decoders", b.decoders}} {
		if must(regexp.MatchString(*only, part.name)) {
			part.run()
			fmt.Println()
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
