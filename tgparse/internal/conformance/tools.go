package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// tools are the two programs that are compared.
type tools struct{ tblgo, tblgen string }

type outcome int

const (
	same       outcome = iota // both tools accept the file, and give the same records
	bothReject                // which says little, so it is counted apart
	differ
	leftOut // a random program that llvm-tblgen rejects
)

type result struct {
	input   input
	outcome outcome
	details []string
}

// compare runs both tools on one input. The error is for a failure to do so.
func (t tools) compare(ctx context.Context, in input) (r result, err error) {
	dir, err := os.MkdirTemp("", "conformance-")
	if err != nil {
		return r, err
	}
	defer func() {
		if in.program == "" || r.outcome != differ { // a random program that differs is kept to be read
			os.RemoveAll(dir)
		}
	}()
	if in.program != "" {
		in.file = filepath.Join(dir, in.file)
		if err := os.WriteFile(in.file, []byte(in.program), 0o644); err != nil {
			return r, err
		}
	}
	theirFormat, ourFormat, read := []string{"--dump-json"}, []string{"dump", "--json"}, readJSON
	if in.text {
		theirFormat, ourFormat, read = []string{"--print-records"}, []string{"dump"}, readText
	}
	args, depfile := slices.Concat(in.flags, []string{"-I", filepath.Dir(in.file), in.file}), filepath.Join(dir, "depfile")
	// llvm-tblgen lists the files that it read only if its output has a name.
	theirOutput := filepath.Join(dir, "records")
	theirs, err := execute(ctx, t.tblgen, slices.Concat(theirFormat, []string{"-o", theirOutput, "-d", depfile}, args))
	if err != nil {
		return r, err
	}
	ours, err := execute(ctx, t.tblgo, slices.Concat(ourFormat, args))
	if err != nil {
		return r, err
	}
	if theirs.status != 0 || ours.status != 0 {
		return judgeFailure(in, theirs, ours), nil
	}

	output, err := os.ReadFile(theirOutput)
	if err != nil {
		return r, err
	}
	if string(output) == ours.output { // the usual case, and reading JSON takes longer than writing it
		return result{in, same, nil}, nil
	}
	want, err := read(string(output))
	if err != nil {
		return r, fmt.Errorf("llvm-tblgen's output: %w", err)
	}
	got, err := read(ours.output)
	if err != nil {
		return result{in, differ, []string{"tblgo's output: " + err.Error()}}, nil
	}
	source, err := readSources(in.file, depfile)
	if found := differences(want, got, source); len(found) > 0 {
		return result{in, differ, found}, err
	}
	return result{in, same, nil}, err
}

// judgeFailure returns the result of an input that at least one tool did not accept.
func judgeFailure(in input, theirs, ours exit) result {
	theirReason := "llvm-tblgen rejects it: " + theirs.firstError
	switch {
	case ours.status != 0 && ours.status != 1:
		return result{in, differ, []string{fmt.Sprintf("tblgo ends with status %d: %s", ours.status, ours.firstError)}}
	case theirs.status == 0:
		return result{in, differ, []string{"only tblgo rejects it: " + ours.firstError}}
	case in.program != "":
		return result{in, leftOut, []string{theirReason}}
	case ours.status == 0:
		return result{in, differ, []string{"only " + theirReason}}
	}
	return result{in, bothReject, []string{theirReason, "tblgo rejects it: " + ours.firstError}}
}

// An exit is how a tool ended.
type exit struct {
	status             int // -1 after a signal
	output, firstError string
}

func execute(ctx context.Context, program string, args []string) (exit, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, 10*time.Minute, errors.New(program+" hangs"))
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout, cmd.Stderr, cmd.Env = &stdout, &stderr, append(os.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1")
	if err := cmd.Run(); ctx.Err() != nil {
		return exit{}, context.Cause(ctx)
	} else if cmd.ProcessState == nil {
		return exit{}, err
	}
	lines := strings.Split(stderr.String(), "\n")
	first := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "error") })
	return exit{cmd.ProcessState.ExitCode(), stdout.String(), lines[max(first, 0)]}, nil
}

// readSources returns the text of a root, and of the files that llvm-tblgen's depfile lists for it.
func readSources(root, depfile string) (string, error) {
	rule, err := os.ReadFile(depfile)
	if err != nil {
		return "", err
	}
	_, included, _ := strings.Cut(string(rule), ": ")
	var all strings.Builder
	for _, file := range append(strings.Fields(included), root) {
		text, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		all.Write(text)
	}
	return all.String(), nil
}
