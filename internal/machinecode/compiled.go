package machinecode

import (
	"bytes"
	_ "embed" // for the program
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

//go:embed testdata/program.c
var program []byte

// CompiledCode returns each distinct instruction that clang makes of a C program, at three levels of
// optimization. Clang is not complete for every target, so it is an error only if there are none.
func (s Subtarget) CompiledCode() ([][]byte, error) {
	var code [][]byte
	var failure error
	for _, level := range []string{"-O0", "-O3 -vectorize-loops -vectorize-slp -ffp-contract=fast", "-Os"} {
		assembly, err := s.compile(level)
		if err != nil {
			assembly, failure = s.compile(level + " -DPLAIN")
		}
		// llvm-mc goes on after a line that it cannot read, and BPF has a few.
		listing, _ := pipe(assembly, "llvm-mc-22", s.MCArgs("--show-encoding")...)
		for _, m := range regexp.MustCompile(`encoding: \[(.*)\]`).FindAllSubmatch(listing, -1) {
			code = append(code, ParseBytes(string(m[1])))
		}
	}
	if len(code) == 0 {
		return nil, errors.Join(fmt.Errorf("there is no code for %v", s), failure)
	}
	slices.SortFunc(code, slices.Compare)
	return slices.CompactFunc(code, slices.Equal), nil
}

// compile returns the program as assembly.
func (s Subtarget) compile(options string) ([]byte, error) {
	args := strings.Fields("-cc1 -S -w -o - -x c -mrelocation-model static -triple " + s.Triple + " " + options)
	if s.CPU != "" {
		args = append(args, "-target-cpu", s.CPU)
	}
	for feature := range strings.FieldsFuncSeq(s.Features, func(r rune) bool { return r == ',' }) {
		args = append(args, "-target-feature", feature)
	}
	return pipe(program, "clang-22", args...)
}

// pipe runs a command on some input, and returns its output.
func pipe(input []byte, name string, args ...string) ([]byte, error) {
	var complaints bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaints
	out, err := cmd.Output()
	if err != nil {
		return out, fmt.Errorf("%s %s: %w\n%.500s", name, strings.Join(args, " "), err, &complaints)
	}
	return out, nil
}
