// Package codeobject reads AMD GPU code: its target, its version, and each
// kernel's metadata and descriptor.
//
// It finds code objects in .hsaco files, plain and compressed clang bundles and
// LLVM offload binaries; in the objects, libraries and programs that hold those, in
// a section of their own or as data; and in archives, zip files and tar files. Reading
// takes any version; [Object.Refusals] says which runtimes cannot use the result. [Open]
// reads a whole file at once. [OpenBundles] reads one bundle at a time, and also
// tells of what could hold GPU code and is not read.
//
// The files may be hostile. Every size is checked against the file and against
// the limits below before anything is allocated or decompressed.
package codeobject

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
)

// Limits on what a file can ask of the reader.
const (
	// MaxUncompressedSize is the most bytes in a compressed bundle, or in a library
	// or other such file that is compressed. Each is held in memory while it is read.
	MaxUncompressedSize = 8 << 30
	// MaxCompressionRatio is how many times its own size a file can unpack to,
	// in all, on top of CompressionSlack bytes.
	MaxCompressionRatio = 1000
	CompressionSlack    = 64 << 20
	// MaxTableSize is the most bytes in one section of notes, symbols or strings.
	MaxTableSize = 1 << 30
	// MaxNesting is how deep containers can lie inside one another.
	MaxNesting = 16
)

// ErrFormat means that a file is of no format that is read, and has no code object in it.
var ErrFormat = errors.New("not a code object, offload bundle, object file, library or archive")

// A Bundle is the same code for different targets, of which a runtime takes one.
// A lone code object is a bundle of its own.
type Bundle struct {
	Number  int    // from 1, in the order of the file
	Member  string // its path in an archive; in nested ones, their paths joined by slashes
	Objects []Object

	// SPIRV says that it has amdgcnspirv, which HIP compiles for a GPU that has no object.
	SPIRV bool
	// Bitcode says that it has bitcode or assembly for an AMD GPU, which a later
	// step of the build turns into a code object.
	Bitcode bool
	// Elsewhere lists the kpack archives into which the code was moved. The paths
	// start from the file's directory, and @GFXARCH@ in one stands for a GPU.
	Elsewhere []string
	// Unread names something that could hold GPU code and is not read, such as
	// "LLVM bitcode" or "xz data".
	Unread string
}

func (b *Bundle) empty() bool {
	return len(b.Objects) == 0 && !b.SPIRV && !b.Bitcode && len(b.Elsewhere) == 0 && b.Unread == ""
}

// Open reads the code objects in a file.
func Open(path string) ([]Object, error) { return collect(OpenBundles(path)) }

// Parse reads the code objects in data.
func Parse(data []byte) ([]Object, error) { return Read(bytes.NewReader(data), int64(len(data))) }

// Read returns the code objects in the first size bytes of r, in the order of
// the file. It reads their headers and metadata only, not their machine code. A host
// file without GPU code gives none. Whatever is no code object is passed over, so a
// check should use [ReadBundles].
func Read(r io.ReaderAt, size int64) ([]Object, error) { return collect(ReadBundles(r, size)) }

func collect(bundles iter.Seq2[Bundle, error]) (objects []Object, _ error) {
	for b, err := range bundles {
		if err != nil {
			return nil, err
		}
		objects = append(objects, b.Objects...)
	}
	return objects, nil
}

// Options say what of a file is read. The zero value reads all.
type Options struct {
	// Skip reports whether a member of an archive is left out. It gets what would be a Bundle's Member.
	Skip func(member string) bool
}

// OpenBundles is ReadBundles for a file. It also reads the files that a thin archive
// names. Its errors name the file.
func OpenBundles(path string) iter.Seq2[Bundle, error] { return Options{}.OpenBundles(path) }

// OpenBundles is the function of that name, with options.
func (o Options) OpenBundles(path string) iter.Seq2[Bundle, error] {
	return func(yield func(Bundle, error) bool) {
		f, size, err := openRegular(path)
		if err != nil {
			yield(Bundle{}, err)
			return
		}
		defer f.Close()
		w := newWalker(o, yield)
		for _, err := range w.run(f, size, place{dir: filepath.Dir(path)}) {
			if !yield(Bundle{}, fmt.Errorf("%s: %w", path, err)) {
				return
			}
		}
	}
}

// openRegular looks before it opens, since opening a pipe can wait forever.
func openRegular(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, fmt.Errorf("%s: not a regular file", path)
	}
	f, err := os.Open(path)
	return f, info.Size(), err
}

// ReadBundles is Read for one bundle at a time, so that memory follows the largest
// bundle and not the file. A bundle with nothing for an AMD GPU is left out.
// Errors come last: one for each member of an archive that could not be read, and one
// for the file itself.
func ReadBundles(r io.ReaderAt, size int64) iter.Seq2[Bundle, error] {
	return func(yield func(Bundle, error) bool) {
		for _, err := range newWalker(Options{}, yield).run(r, size, place{}) {
			if !yield(Bundle{}, err) {
				return
			}
		}
	}
}
