package codeobject

import (
	"bytes"
	"compress/bzip2"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// A layout says how a format is read.
type layout int

const (
	plainData layout = iota // of no known format, so it is searched for embedded code
	elfLayout
	coffLayout
	containerLayout // bundles or offload binaries in a row
	archiveLayout
	thinArchiveLayout
	zipLayout
	tarLayout
	compressedLayout
	notRead // it could hold GPU code, and there is no reader for it
)

// A format is a kind of file, which is known by its magic alone and never by its name.
type format struct {
	magic  string
	offset int // of the magic
	layout layout

	decompress func(io.Reader) (io.ReadCloser, error) // for the compressedLayout
	name       string                                 // for one that is notRead
}

const (
	bitcodeMagic        = "BC\xc0\xde"
	wrappedBitcodeMagic = "\xde\xc0\x17\x0b"
	spirvMagic          = "\x03\x02\x23\x07"
	zstdMagic           = "\x28\xb5\x2f\xfd"
)

// headSize is how many bytes tell any format. It is one block of a tar file.
const headSize = 512

var formats = []format{
	// A tar file begins with a member's name, which can look like any other magic.
	{magic: "ustar\x0000", offset: 257, layout: tarLayout},
	{magic: "ustar  \x00", offset: 257, layout: tarLayout},

	{magic: elfMagic, layout: elfLayout},
	{magic: programMagic, layout: coffLayout},
	{magic: amd64ObjectMagic, layout: coffLayout},
	{magic: bundleMagic, layout: containerLayout},
	{magic: compressedMagic, layout: containerLayout},
	{magic: offloadMagic, layout: containerLayout},
	{magic: archiveMagic, layout: archiveLayout},
	{magic: thinArchiveMagic, layout: thinArchiveLayout},
	{magic: "PK\x03\x04", layout: zipLayout},
	{magic: "PK\x05\x06", layout: zipLayout}, // with no members

	{magic: "\x1f\x8b\x08", layout: compressedLayout, decompress: openGzip},
	{magic: zstdMagic, layout: compressedLayout, decompress: openZstd},
	{magic: "\x50\x2a\x4d\x18", layout: compressedLayout, decompress: openZstd}, // as pzstd begins
	{magic: "1AY&SY", offset: len("BZh9"), layout: compressedLayout, decompress: openBzip2},

	{magic: bitcodeMagic, layout: notRead, name: "LLVM bitcode"},
	{magic: wrappedBitcodeMagic, layout: notRead, name: "LLVM bitcode"},
	{magic: spirvMagic, layout: notRead, name: "SPIR-V"},
	{magic: "KPAK", layout: notRead, name: "a kpack archive"},
	{magic: "\xfd7zXZ\x00", layout: notRead, name: "xz data"},
	{magic: "\x5d\x00\x00\x80\x00", layout: notRead, name: "LZMA data"},
	{magic: "LZIP\x01", layout: notRead, name: "lzip data"},
	{magic: "\x04\x22\x4d\x18", layout: notRead, name: "LZ4 data"},
	{magic: "\xed\xab\xee\xdb", layout: notRead, name: "an RPM package"},
	{magic: "7z\xbc\xaf\x27\x1c", layout: notRead, name: "a 7z archive"},
	{magic: "Rar!\x1a\x07", layout: notRead, name: "a RAR archive"},
	{magic: "MSCF\x00\x00\x00\x00", layout: notRead, name: "a cabinet"},
	{magic: "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", layout: notRead, name: "a compound file, such as an MSI package"},
	{magic: "hsqs", layout: notRead, name: "a SquashFS image"},
	{magic: "SIF_MAGIC", offset: 32, layout: notRead, name: "an Apptainer image"},
}

// formatOf returns the format of a file that begins with head.
func formatOf(head []byte) format {
	for _, f := range formats {
		if len(head) >= f.offset && bytes.HasPrefix(head[f.offset:], []byte(f.magic)) {
			return f
		}
	}
	return format{layout: plainData}
}

func openGzip(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }

func openBzip2(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(r)), nil }

// openZstd takes its decoder from a pool, since each small member of an archive can ask for a
// large window. As the zstd command does by default, it refuses a window above 128 MiB.
func openZstd(r io.Reader) (io.ReadCloser, error) { return zstd.ZipDecompressor()(r), nil }
