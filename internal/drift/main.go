// Command drift holds targetparser's facts against an LLVM source tree and libdrm's amdgpu.ids,
// and lists each GPU, figure and board that is missing or differs. It then exits with status 1.
//
// Run it through make drift, which first compiles the table from the definitions.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
)

// A section is one list of findings.
type section struct {
	title string
	lines []string
	// isDrift says that the lines ask for a look at the definitions. Others only inform.
	isDrift bool
}

func (s *section) addf(format string, args ...any) {
	s.lines = append(s.lines, fmt.Sprintf(format, args...))
}

func main() {
	log.SetFlags(0)
	llvm := flag.String("llvm", "", "the root of an LLVM source tree, or its llvm directory")
	ids := flag.String("ids", "", "libdrm's amdgpu.ids")
	flag.Parse()
	if *llvm == "" || *ids == "" {
		log.Fatal("set LLVM_SRC to an LLVM source tree, and AMDGPU_IDS to libdrm's amdgpu.ids")
	}
	tree, err := readTree(context.Background(), *llvm)
	if err != nil {
		log.Fatal(err)
	}
	boards, err := readBoards(*ids)
	if err != nil {
		log.Fatal(err)
	}
	if findings := report(os.Stdout, append(compareGPUs(tree), compareBoards(boards)...)); findings > 0 {
		log.Fatal("findings: ", findings)
	}
}

// report prints the sections that have lines, and returns how many of those are drift.
func report(w io.Writer, sections []section) (findings int) {
	for _, s := range sections {
		if len(s.lines) == 0 {
			continue
		}
		fmt.Fprintf(w, "%s:\n", s.title)
		for _, line := range s.lines {
			fmt.Fprintf(w, "  %s\n", line)
		}
		if s.isDrift {
			findings += len(s.lines)
		}
	}
	return findings
}
