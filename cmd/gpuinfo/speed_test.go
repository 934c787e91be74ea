package main

import (
	"bytes"
	"debug/elf"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// library returns the path of one that Debian installs, if it is there.
func library(b *testing.B, name string) string {
	paths, _ := filepath.Glob("/usr/lib/*/" + name)
	if len(paths) == 0 {
		b.Skip(name, "is not installed")
	}
	return paths[0]
}

func BenchmarkCommands(b *testing.B) {
	for name, args := range map[string][]string{
		"list":      {"list"},
		"show":      {"show", "gfx90a"},
		"product":   {"show", "7900xtx"},
		"occupancy": {"occupancy", "-mcpu=gfx1100", "--vgprs=100", "--lds=20k", "--sweep=lds"},
		"inspect":   {"inspect", samples + "/host-compressed.o"},
	} {
		b.Run(name, func(b *testing.B) { repeat(b, args...) })
	}
}

func BenchmarkRocsparse(b *testing.B) {
	path := library(b, "librocsparse.so.0")
	for _, flag := range []string{"--summary", "--all", "--json", "--kernel=csrmv"} {
		b.Run(flag, func(b *testing.B) { repeat(b, "inspect", flag, path) })
	}
	b.Run("diff", func(b *testing.B) { repeat(b, "diff", path, path) })
}

func repeat(b *testing.B, args ...string) {
	for b.Loop() {
		if status := run(args, io.Discard, os.Stderr); status != 0 {
			b.Fatalf("exit status %d", status)
		}
	}
}

// BenchmarkAgainstReadelf runs the two programs in turn. llvm-readelf gets the code
// objects already taken out of the library.
func BenchmarkAgainstReadelf(b *testing.B) {
	path, dir := library(b, "librocrand.so.1"), b.TempDir()
	gpuinfo := filepath.Join(dir, "gpuinfo")
	if out, err := exec.Command("go", "build", "-o", gpuinfo).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	notes := append([]string{"--notes"}, extractObjects(b, path, dir)...)
	for _, readelf := range []string{"llvm-readelf-14", "llvm-readelf-22"} {
		b.Run(readelf, func(b *testing.B) {
			if _, err := exec.LookPath(readelf); err != nil {
				b.Skip(err)
			}
			var ours, theirs time.Duration
			for b.Loop() {
				ours += timed(b, gpuinfo, "inspect", path)
				theirs += timed(b, readelf, notes...)
			}
			b.ReportMetric(float64(ours.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(theirs.Seconds()/ours.Seconds(), "times-faster")
		})
	}
}

func timed(b *testing.B, program string, args ...string) time.Duration {
	start := time.Now()
	if err := exec.Command(program, args...).Run(); err != nil {
		b.Fatal(err)
	}
	return time.Since(start)
}

func extractObjects(b *testing.B, path, dir string) (files []string) {
	host, err := elf.Open(path)
	if err != nil {
		b.Fatal(err)
	}
	defer host.Close()
	section, err := host.Section(".hip_fatbin").Data()
	if err != nil {
		b.Fatal(err)
	}
	const magic = "\x7fELF\x02\x01\x01\x40"
	for i, rest := range bytes.Split(section, []byte(magic))[1:] {
		files = append(files, filepath.Join(dir, strconv.Itoa(i)))
		if err := os.WriteFile(files[i], append([]byte(magic), rest...), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	return files
}
