package main

import (
	"io"
	"os"
	"testing"
)

// BenchmarkCommands leaves out the start of a process. make bench RUN=gpuinfo times large libraries.
func BenchmarkCommands(b *testing.B) {
	for name, args := range map[string][]string{
		"list":      {"list"},
		"show":      {"show", "gfx90a"},
		"product":   {"show", "7900xtx"},
		"occupancy": {"occupancy", "-mcpu=gfx1100", "--vgprs=100", "--lds=20k", "--sweep=lds"},
		"inspect":   {"inspect", samples + "/host-compressed.o"},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if status := run(args, io.Discard, os.Stderr); status != 0 {
					b.Fatalf("exit status %d", status)
				}
			}
		})
	}
}
