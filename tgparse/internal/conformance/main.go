// Command conformance holds the records of tblgo dump against llvm-tblgen's, and prints a tally for each part.
//
// Usage:
//
//	conformance [flags] PART...
//
// A part is debian, random, tests or targets (corpus.go), or a .td file.
// The exit status is 1 if the two tools differ on any file. compare.go says what may differ.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"slices"
	"sync"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "conformance:", err)
		os.Exit(1)
	}
}

var errDiffer = errors.New("tblgo and llvm-tblgen differ")

func run(ctx context.Context, args []string, out io.Writer) error {
	var (
		t    tools
		c    corpus
		only = regexp.MustCompile("")
	)
	flags := flag.NewFlagSet("conformance", flag.ExitOnError)
	flags.StringVar(&t.tblgo, "tblgo", "bin/tblgo", "the `program` to test")
	flags.StringVar(&t.tblgen, "llvm-tblgen", "llvm-tblgen-22", "the `program` that is right")
	flags.StringVar(&c.tree, "llvm", os.Getenv("LLVM_SRC"), "the source `tree` of any LLVM release, for tests and targets")
	flags.Uint64Var(&c.seed, "seed", 1, "the seed of the first random program")
	flags.Uint64Var(&c.count, "n", 300, "how many random programs")
	flags.BoolVar(&c.named.text, "text", false, "compare the named files as text, which large ones need")
	flags.Func("I", "an include `directory` for the named files", func(dir string) error {
		c.named.flags = append(c.named.flags, "-I", dir)
		return nil
	})
	flags.Func("D", "a `macro` for the named files", func(name string) error {
		c.named.flags = append(c.named.flags, "-D"+name)
		return nil
	})
	flags.Func("run", "compare only the files whose path matches this `regexp`", func(s string) (err error) {
		only, err = regexp.Compile(s)
		return err
	})
	workers := flags.Int("j", runtime.GOMAXPROCS(0), "how many files to compare at once")
	verbose := flags.Bool("v", false, "also list the files that both tools reject")
	_ = flags.Parse(args) // it exits on a mistake
	if flags.NArg() == 0 {
		return errors.New("name a .td file, or any of debian, random, tests and targets")
	}

	var verdict error
	for _, part := range flags.Args() {
		inputs, err := c.inputs(part)
		if err != nil {
			return err
		}
		inputs = slices.DeleteFunc(inputs, func(in input) bool { return !only.MatchString(in.file) })
		if len(inputs) == 0 {
			return fmt.Errorf("%s: there is no file to compare", part)
		}
		results, err := t.compareAll(ctx, inputs, max(*workers, 1))
		if err != nil {
			return err
		}
		if !report(out, part, results, *verbose) {
			verdict = errDiffer
		}
	}
	return verdict
}

// compareAll returns the results in the order of the inputs.
func (t tools) compareAll(ctx context.Context, inputs []input, workers int) ([]result, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	results, turns := make([]result, len(inputs)), make(chan struct{}, workers)
	var running sync.WaitGroup
	for i, in := range inputs {
		turns <- struct{}{}
		running.Go(func() {
			defer func() { <-turns }()
			var err error
			results[i], err = t.compare(ctx, in)
			if err != nil {
				fail(fmt.Errorf("%s: %w", in, err))
			}
		})
	}
	running.Wait()
	return results, context.Cause(ctx)
}

// report prints the differences and the tally of one part, and returns whether there are no differences.
func report(out io.Writer, part string, results []result, verbose bool) bool {
	const mostShown = 5
	tally := map[outcome]int{}
	for _, r := range results {
		tally[r.outcome]++
		if r.outcome == same || r.outcome != differ && !verbose {
			continue
		}
		fmt.Fprintln(out, r.input)
		for _, line := range r.details[:min(len(r.details), mostShown)] {
			fmt.Fprintln(out, "   ", line)
		}
		if len(r.details) > mostShown {
			fmt.Fprintf(out, "    and %d more\n", len(r.details)-mostShown)
		}
	}
	fmt.Fprintf(out, "%s: of %d, %d give the same records, both tools reject %d, and %d differ",
		part, len(results)-tally[leftOut], tally[same], tally[bothReject], tally[differ])
	if tally[leftOut] > 0 {
		fmt.Fprintf(out, "; left out, since llvm-tblgen rejects them: %d", tally[leftOut])
	}
	fmt.Fprintln(out)
	return tally[differ] == 0 && tally[leftOut] < len(results)
}
