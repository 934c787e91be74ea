// Command rv32i is an assembler, a disassembler and an emulator for RV32I, on the code
// that tblgo generates from rv32i.td. It lists a program and runs it: go run . primes.asm
package main

import (
	"fmt"
	"io"
	"log"
	"os"
)

//go:generate go run ../../cmd/tblgo gen rv32i.td

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: rv32i PROGRAM.asm")
	}
	if err := listAndRun(os.Stdout, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func listAndRun(out io.Writer, path string) error {
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	code, err := assemble(string(source))
	if err != nil {
		return fmt.Errorf("%s:%w", path, err)
	}
	m := newMachine(code)
	if err := m.run(); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%sx10 is %d after %d instructions\n", disassemble(code), m.x[X10], m.steps)
	return err
}
