// Package codeobject reads AMD GPU code: its target, its version, and each
// kernel's metadata and descriptor.
//
// It finds code objects in .hsaco files, plain and compressed clang bundles,
// LLVM offload binaries, and the ELF and COFF objects, libraries, programs and
// archives that hold those. Reading takes any version; [Object.Refusals] says
// which runtimes cannot use the result. [Open] reads a whole file at once, and
// [OpenBundles] one bundle at a time.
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

// A Bundle is the same code for different targets, of which a runtime takes one.
// A lone code object is a bundle of its own.
type Bundle struct {
	Number  int    // from 1, in the order of the file
	Member  string // the name of its member in an archive
	Objects []Object

	// SPIRV says that it has amdgcnspirv, which HIP compiles for a GPU that has no object.
	SPIRV bool
	// Bitcode says that it has bitcode or assembly for an AMD GPU, which a later
	// step of the build turns into a code object.
	Bitcode bool
	// Elsewhere lists the kpack archives into which the code was moved. The paths
	// start from the file's directory, and @GFXARCH@ in one stands for a GPU.
	Elsewhere []string
}

func (b *Bundle) empty() bool {
	return len(b.Objects) == 0 && !b.SPIRV && !b.Bitcode && len(b.Elsewhere) == 0
}

// Open reads the code objects in a file.
func Open(path string) ([]Object, error) { return collect(OpenBundles(path)) }

// Parse reads the code objects in data.
func Parse(data []byte) ([]Object, error) { return Read(bytes.NewReader(data), int64(len(data))) }

// Read returns the code objects in the first size bytes of r, in the order of
// the file. It reads headers and metadata only, not the machine code. A host
// file without GPU code gives none, and bitcode, SPIR-V and the code of other
// vendors are passed over.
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

// OpenBundles is ReadBundles for a file. Its errors name the file.
func OpenBundles(path string) iter.Seq2[Bundle, error] {
	return func(yield func(Bundle, error) bool) {
		f, size, err := openRegular(path)
		if err != nil {
			yield(Bundle{}, err)
			return
		}
		defer f.Close()
		for b, err := range ReadBundles(f, size) {
			if err != nil {
				err = fmt.Errorf("%s: %w", path, err)
			}
			if !yield(b, err) {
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
// bundle and not the file. A bundle with nothing for an AMD GPU is left out. An
// error comes last.
func ReadBundles(r io.ReaderAt, size int64) iter.Seq2[Bundle, error] {
	return func(yield func(Bundle, error) bool) {
		w := walker{yield: yield, slack: CompressionSlack, fileSize: uint64(max(size, 0))}
		known, err := w.walk(newSpan(r, w.fileSize), place{})
		switch {
		case w.stopped:
		case err != nil:
			yield(Bundle{}, err)
		case !known:
			yield(Bundle{}, ErrFormat)
		default:
			w.finishBundle()
		}
	}
}

// A walker finds the bundles of one file.
type walker struct {
	current Bundle // what is found belongs to it
	yield   func(Bundle, error) bool
	stopped bool // yield wants no more

	fileSize   uint64
	compressed uint64 // bytes of the file that were decompressed so far
	slack      uint64 // what is left of CompressionSlack
}

// errStopped unwinds the walk. No caller sees it.
var errStopped = errors.New("no more bundles are wanted")

// A place is where something lies among the containers of a file.
type place struct {
	member     string // of an archive
	entry      string // of a bundle
	inBundle   bool
	depth      int
	compressed bool
}

// enterBundle returns p inside a bundle, which is a new one unless p is in one.
func (w *walker) enterBundle(p place) place {
	if !p.inBundle {
		w.finishBundle()
		w.current = Bundle{Number: w.current.Number + 1, Member: p.member}
	}
	p.inBundle = true
	return p
}

func (w *walker) finishBundle() {
	if !w.stopped && !w.current.empty() {
		w.stopped = !w.yield(w.current, nil)
	}
}

const longestMagic = len(bundleMagic)

// walk reads whatever s holds, and reports whether it knows the format.
func (w *walker) walk(s span, p place) (known bool, err error) {
	if w.stopped {
		return true, errStopped
	}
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
