//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"debug/elf"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strconv"
)

// gpuinfo times inspect and diff on two of Debian's libraries beside the release, and a wheel
// of each beside unzip followed by inspect.
func (b *bench) gpuinfo() {
	ours, released := filepath.Join(filepath.Dir(b.tblgo), "gpuinfo"), b.released("gpuinfo")
	small, large := installedLibrary("librocrand.so.1"), installedLibrary("librocsparse.so.0")
	header("Work", "gpuinfo", "Beside", "That", "Times as long")
	row := func(work string, command []string, beside string, other []string) {
		costs := measure(command, other)
		fmt.Printf("| %s | %s | %s | %s | %.2f |\n", work, costs[0], beside, costs[1], ratio(costs[0].wall, costs[1].wall))
	}
	besideRelease := func(work string, args ...string) {
		row(work, command(args, ours), "the release", command(args, released))
	}
	besideRelease("`show gfx90a`", "show", "gfx90a")
	besideRelease("`inspect` librocrand", "inspect", small)
	row("`inspect` librocrand", []string{ours, "inspect", small},
		"`llvm-readelf --notes` of its objects", command(b.extractObjects(small), "llvm-readelf-22", "--notes"))
	besideRelease("`inspect` librocsparse", "inspect", large)
	besideRelease("`inspect --all` librocsparse", "inspect", "--all", large)
	besideRelease("`inspect --json` librocsparse", "inspect", "--json", large)
	besideRelease("`diff` librocsparse", "diff", large, large)
	for _, library := range []string{small, large} {
		const unpackAndInspect = `unzip -q -o "$1" -d "$1.d" && "$0" inspect "$1.d"`
		wheel := b.wheelOf(library)
		row("`inspect` a wheel of "+filepath.Base(library), []string{ours, "inspect", wheel},
			"`unzip`, then `inspect`", []string{"sh", "-c", unpackAndInspect, ours, wheel})
	}
}

func installedLibrary(name string) string {
	paths := must(filepath.Glob("/usr/lib/*/" + name))
	if len(paths) == 0 {
		log.Fatal(name, " is missing: install Debian's librocrand1 and librocsparse0")
	}
	return paths[0]
}

// wheelOf returns the path of a zip file that holds the library.
func (b *bench) wheelOf(library string) string {
	name := filepath.Base(library)
	in, out := must(os.Open(library)), must(os.Create(filepath.Join(b.temp, name+".whl")))
	defer in.Close()
	archive := zip.NewWriter(out)
	must(io.Copy(must(archive.Create(name)), in))
	must(0, archive.Close())
	must(0, out.Close())
	return out.Name()
}

// extractObjects writes each code object of a library to a file, as llvm-readelf needs them.
func (b *bench) extractObjects(library string) (files []string) {
	const magic = "\x7fELF\x02\x01\x01\x40"
	host := must(elf.Open(library))
	defer host.Close()
	for i, rest := range bytes.Split(must(host.Section(".hip_fatbin").Data()), []byte(magic))[1:] {
		files = append(files, filepath.Join(b.temp, strconv.Itoa(i)+".hsaco"))
		must(0, os.WriteFile(files[i], append([]byte(magic), rest...), 0o666))
	}
	return files
}
