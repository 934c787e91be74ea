package main

import (
	"fmt"
	"strconv"
	"strings"
)

const instSize = 4

// assemble turns a program into machine code. ParseAsm reads one instruction, and this adds
// comments after #, and labels. A label has a line of its own, and can be the last operand.
func assemble(source string) ([]byte, error) {
	type statement struct {
		line int
		text string
	}
	var statements []statement
	labels := map[string]int{}
	for i, line := range strings.Split(source, "\n") {
		text, _, _ := strings.Cut(line, "#")
		if label, isLabel := strings.CutSuffix(strings.TrimSpace(text), ":"); isLabel {
			labels[label] = instSize * len(statements)
		} else if label != "" {
			statements = append(statements, statement{i + 1, text})
		}
	}
	var code []byte
	for _, s := range statements {
		last := strings.LastIndex(s.text, ",") + 1
		if address, isLabel := labels[strings.TrimSpace(s.text[last:])]; isLabel {
			s.text = s.text[:last] + strconv.Itoa(address-len(code))
		}
		inst, err := ParseAsm(s.text)
		if err != nil {
			return nil, fmt.Errorf("%d: %w", s.line, err)
		}
		code = inst.Append(code)
	}
	return code, nil
}

// disassemble returns a line for each word of code.
func disassemble(code []byte) []byte {
	var listing []byte
	for address := 0; address+instSize <= len(code); address += instSize {
		listing = fmt.Appendf(listing, "%4x: % x  ", address, code[address:address+instSize])
		if inst, ok := Decode(code[address:]); ok {
			listing = inst.AppendAsm(listing)
		}
		listing = append(listing, '\n')
	}
	return listing
}
