// Package codeobject reads AMD GPU code: its target, its version, and each
// kernel's metadata and descriptor.
//
// It finds code objects in .hsaco files, plain and compressed clang bundles,
// LLVM offload binaries, and the ELF and COFF objects, libraries, programs and
// archives that hold those. Reading takes any version; [Object.CheckLoadable]
// says whether a runtime can use the result.
//
// The files may be hostile. Every size is checked against the file and against
// the limits below before anything is allocated or decompressed.
package codeobject

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
)

// Limits on what a file can ask of the reader.
const (
	// MaxUncompressedSize is the most bytes that one compressed bundle can hold.
	MaxUncompressedSize = 8 << 30
	// MaxCompressionRatio is how many times larger than itself a compressed
	// bundle can claim to be, once the file has used up CompressionSlack bytes.
	MaxCompressionRatio = 1000
	CompressionSlack    = 64 << 20
	// MaxTableSize is the most bytes in one section of notes, symbols or strings.
	MaxTableSize = 1 << 30
	// MaxNesting is how deep containers can lie inside one another.
	MaxNesting = 8
)

// ErrFormat means that a file is of no kind that can hold code objects.
var ErrFormat = errors.New("not a code object, offload bundle, object file or library")

// Open reads the code objects in a file.
func Open(path string) ([]Object, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file", path)
	}
	objects, err := Read(f, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return objects, nil
}

// Parse reads the code objects in data.
func Parse(data []byte) ([]Object, error) { return Read(bytes.NewReader(data), int64(len(data))) }

// Read returns the code objects in the first size bytes of r, in the order of
// the file. It reads headers and metadata only, not the machine code. A host
// file without GPU code gives none, and bitcode, SPIR-V and the code of other
// vendors are passed over.
func Read(r io.ReaderAt, size int64) ([]Object, error) {
	w := walker{slack: CompressionSlack, fileSize: uint64(max(size, 0))}
	known, err := w.walk(newSpan(r, w.fileSize), place{})
	if err != nil {
		return nil, err
	}
	if !known {
		return nil, ErrFormat
	}
	return w.objects, nil
}

// A walker collects the code objects of one file.
type walker struct {
	objects []Object
	bundles int // number of the last bundle begun

	fileSize   uint64
	compressed uint64 // bytes of the file that were decompressed so far
	slack      uint64 // what is left of CompressionSlack
}

// A place is where something lies among the containers of a file.
type place struct {
	member     string // of an archive
	entry      string // of a bundle
	bundle     int    // 0 outside any
	depth      int
	compressed bool
}

// inBundle returns p with a bundle number, which is new unless p has one.
func (w *walker) inBundle(p place) place {
	if p.bundle == 0 {
		w.bundles++
		p.bundle = w.bundles
	}
	return p
}

const longestMagic = len(bundleMagic)

// walk reads whatever s holds, and reports whether it knows the format.
func (w *walker) walk(s span, p place) (known bool, err error) {
	if p.depth++; p.depth > MaxNesting {
		return true, fmt.Errorf("containers are nested more than %d deep", MaxNesting)
	}
	head, err := s.head(longestMagic)
	switch {
	case err != nil:
		return true, err
	case bytes.HasPrefix(head, []byte(elfMagic)):
		return true, w.elf(s, p)
	case bytes.HasPrefix(head, []byte(archiveMagic)):
		return true, w.archive(s, p)
	case isCOFF(head):
		return true, w.coff(s, p)
	case isContainer(head):
		return true, w.containers(s, p)
	}
	return false, nil
}
