package codeobject

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

type file struct {
	name string
	data []byte
}

func write(t testing.TB, w io.Writer, err error, data []byte) {
	t.Helper()
	if err == nil {
		_, err = w.Write(data)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func closed(t testing.TB, w io.Closer, b *bytes.Buffer) []byte {
	t.Helper()
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func zipOf(t testing.TB, method uint16, files ...file) []byte {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, f := range files {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: f.name, Method: method})
		write(t, w, err, f.data)
	}
	return closed(t, archive, &b)
}

// rawZip returns a zip file whose one member has any header.
func rawZip(t testing.TB, header zip.FileHeader, data []byte) []byte {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	header.Name, header.CompressedSize64 = "m", uint64(len(data))
	w, err := archive.CreateRaw(&header)
	write(t, w, err, data)
	return closed(t, archive, &b)
}

func tarOf(t testing.TB, files ...file) []byte {
	var b bytes.Buffer
	archive := tar.NewWriter(&b)
	for _, f := range files {
		write(t, archive, archive.WriteHeader(&tar.Header{Name: f.name, Size: int64(len(f.data))}), f.data)
	}
	return closed(t, archive, &b)
}

func arOf(files ...file) []byte {
	b := []byte(archiveMagic)
	for _, f := range files {
		b = fmt.Appendf(b, "%-48s%-10d`\n%s%s", f.name, len(f.data), f.data, "\n"[:len(f.data)%2])
	}
	return b
}

func gzipped(t testing.TB, data []byte) []byte {
	var b bytes.Buffer
	w, err := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	write(t, w, err, data)
	return closed(t, w, &b)
}

func zstdOf(t testing.TB, data []byte) []byte {
	var b bytes.Buffer
	w, err := zstd.NewWriter(&b, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	write(t, w, err, data)
	return closed(t, w, &b)
}

func describeData(data []byte) string {
	return describe(ReadBundles(bytes.NewReader(data), int64(len(data))))
}

func TestPackages(t *testing.T) {
	a, b := file{"lib/a.co", sample(t, "v5-gfx1100.hsaco")}, file{"b.so", sample(t, "host-compressed.o")}
	text, cut := file{"MZ is no program", []byte(strings.Repeat("MZ, ", 50))}, file{"cut.co", a.data[:999]}
	files, both := []file{a, text, {"empty", nil}, b}, "1: lib/a.co gfx1100 2: b.so "+fatTargets
	plain := tarOf(t, files...)
	badSum := gzipped(t, plain)
	badSum[len(badSum)-5]++
	bitcode, xz := file{"k.bc", []byte(bitcodeMagic)}, file{"data.tar.xz", []byte("\xfd7zXZ\x00")}
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"a wheel":        {zipOf(t, zip.Deflate, files...), both},
		"a stored zip":   {zipOf(t, zip.Store, files...), both},
		"an empty zip":   {zipOf(t, zip.Store), ""},
		"tar":            {plain, both},
		"tar.gz":         {gzipped(t, plain), both},
		"tar.zst":        {zstdOf(t, plain), both},
		"one file, gzip": {gzipped(t, a.data), "1: gfx1100"},
		"a little zstd":  {zstdOf(t, []byte("text")), ""},
		"bzip2":          {sample(t, "cayman.o.bz2"), "1: cayman"},
		"holes":          {sample(t, "sparse.tar.gz"), "1: holes cayman"},
		"two tar files":  {gzipped(t, slices.Concat(tarOf(t, text), tarOf(t, a))), "1: gfx1100"},
		"conda":          {zipOf(t, zip.Store, file{"p.tar.zst", zstdOf(t, tarOf(t, a))}), "1: p.tar.zst/lib/a.co gfx1100"},
		"a wheel in a tar.gz": {
			gzipped(t, tarOf(t, file{"./w.whl", zipOf(t, zip.Deflate, file{"l.a", arOf(b)})})),
			"1: w.whl/l.a/b.so " + fatTargets,
		},
		"a deb with gzip": {arOf(file{"data.tar.gz", gzipped(t, tarOf(t, a))}), "1: data.tar.gz/lib/a.co gfx1100"},

		"a deb with xz":       {arOf(file{"debian-binary", []byte("2.0\n")}, xz), "1: data.tar.xz xz data"},
		"bitcode as a member": {zipOf(t, zip.Deflate, bitcode, a), "1: k.bc LLVM bitcode 2: lib/a.co gfx1100"},
		"bitcode alone":       {bitcode.data, "1: LLVM bitcode error"},
		"encrypted":           {rawZip(t, zip.FileHeader{Flags: 1}, a.data), "1: m encrypted data"},
		"LZMA in a zip": {
			rawZip(t, zip.FileHeader{Method: 14}, a.data), "1: m data that is compressed by zip's method 14",
		},
		"a thin archive": {
			tarOf(t, file{"t.a", sample(t, "thin.a")}), "1: t.a a thin archive without the files that it names",
		},

		"a bad member":    {zipOf(t, zip.Deflate, cut, a), "1: lib/a.co gfx1100 error"},
		"two bad members": {gzipped(t, tarOf(t, cut, a, cut)), "1: lib/a.co gfx1100 error error"},
		"a bad checksum":  {badSum, "error"},
	} {
		if got := describeData(c.data); got != c.want && (c.want != "error" || !strings.HasSuffix(got, "error")) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestEveryCutOfAPackageIsAnError(t *testing.T) {
	object := file{"k", sample(t, "cayman.o")}
	plain := tarOf(t, object)
	const header = 512
	for name, data := range map[string][]byte{
		"zip": zipOf(t, zip.Deflate, object), "tar.gz": gzipped(t, plain), "tar.zst": zstdOf(t, plain),
		"tar": plain[:header+len(object.data)], // tar itself does without the padding
	} {
		for size := 0; size < len(data); size += 3 {
			if _, err := Parse(data[:size]); err == nil {
				t.Fatalf("%s cut to %d of %d bytes gives no error", name, size, len(data))
			}
		}
	}
}

func TestLimitsOfPackages(t *testing.T) {
	nested := sample(t, "cayman.o")
	for range MaxNesting {
		nested = tarOf(t, file{"t", nested})
	}
	zeros := zstdOf(t, make([]byte, 4<<20))
	deflated := gzipped(t, sample(t, "host.o"))[10:] // after gzip's header
	claiming := func(size uint64) []byte {
		return rawZip(t, zip.FileHeader{Method: zip.Deflate, UncompressedSize64: size}, deflated)
	}
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"nested":           {nested, "nested more than"},
		"nested, streamed": {gzipped(t, nested), "nested more than"},
		"a bomb":           {gzipped(t, bytes.Repeat(zeros, 1000)), "1000 times its size"},
		"a vast window":    {[]byte(zstdMagic + "\x00\xa8\x09\x00\x00a"), "window size exceeded"},
		"a vast claim":     {claiming(1 << 40), "the limit is"},
		"a false claim":    {claiming(1 << 29), "cut short"},
	} {
		wantCheapRefusal(t, name, c.data, c.want)
	}
}

func TestThinArchives(t *testing.T) {
	want := "1: v5-gfx1100.hsaco gfx1100 2: host-compressed.o " + fatTargets
	if got := describe(OpenBundles("testdata/thin.a")); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	// The copy has one of its members: the archive itself.
	path := filepath.Join(t.TempDir(), "v5-gfx1100.hsaco")
	if err := os.WriteFile(path, sample(t, "thin.a"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(path); !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), "host-compressed.o") {
		t.Errorf("got %v, want an error that names the missing member", err)
	}
}

func TestSkip(t *testing.T) {
	options := Options{Skip: func(member string) bool { return strings.HasSuffix(member, "name.o") }}
	if got, want := describe(options.OpenBundles("testdata/gnu.a")), "1: host-windows.obj "+fatTargets; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func noise(size int) []byte {
	b := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(b) // it never fails
	return b
}

func TestEmbeddedCode(t *testing.T) {
	object, some := sample(t, "v6-gfx942.hsaco"), noise(1001)
	host := sample(t, "kpack.o")
	noSections := patched(host, 40, words(0)...)
	magics := []byte(strings.Repeat(elfMagic+"\x02\x00"+bundleMagic+"\x00"+compressedMagic+"\x03"+offloadMagic+"\x01", 9))
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"in a data section": {windowsProgram(".rdata", slices.Concat(some, object, object, some)), "1: gfx942 2: gfx942"},
		"after a program":   {slices.Concat(sample(t, "host.o"), object), "1: " + fatTargets + " 2: gfx942"},
		"no sections":       {slices.Concat(noSections, sample(t, "plain.hipfb")), "1: " + fatTargets},
		"compressed":        {slices.Concat(some, sample(t, "compressed-v2.hipfb"), some), "1: " + fatTargets},
		"offload binaries":  {slices.Concat(some, sample(t, "offload.bin"), some), "1: gfx1100 gfx942 bitcode"},
		"in a stream":       {gzipped(t, slices.Concat(noise(200_000), object, some, object)), "1: gfx942 2: gfx942"},
		"in a large part":   {windowsProgram(".rdata", slices.Concat(noise(1<<20), object)), "1: gfx942"},
		"none in it":        {windowsProgram(".rdata", noise(1<<20)), ""},
		"magics alone":      {windowsProgram(".rdata", slices.Concat(magics, host)), ""},
		"a header alone": {
			slices.Concat(some, patched(object[:64], 40, words(1<<30)...), object),
			"1: the header of GPU code with no sound code after it 2: gfx942",
		},
	} {
		if got := describeData(c.data); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	if o := parse(t, slices.Concat(some, object, some))[0]; o.Size != int64(len(object)) {
		t.Errorf("got a size of %d, want %d", o.Size, len(object))
	}
}

// The search goes by blocks and windows, and code must be found across the edges of each.
func TestCodeAtEveryOffset(t *testing.T) {
	before := noise(2100)
	for _, name := range []string{"cayman.o", "plain.hipfb", "compressed-v3.hipfb", "offload.bin"} {
		header := sample(t, name)[:signatureSize]
		for offset := range uint64(len(before)) {
			data := slices.Concat(before[:offset], header)
			got, found, err := skipToCode(newSearchReader(bytes.NewReader(data), 1))
			if got != offset || !found || err != nil {
				t.Fatalf("%s at %d: got %d, %t, %v", name, offset, got, found, err)
			}
		}
	}
}

func TestCodeBetweenPieces(t *testing.T) {
	header := sample(t, "cayman.o")[:signatureSize]
	data := make([]byte, 2*leastPiece)
	const edge = leastPiece
	for _, offset := range []int{0, edge - signatureSize, edge - 1, edge, edge + 1, len(data) - signatureSize} {
		clear(data)
		copy(data[offset:], header)
		if got := bytesBeforeCode(spanOf(data)); got != uint64(offset) {
			t.Errorf("got %d, want %d", got, offset)
		}
	}
}
