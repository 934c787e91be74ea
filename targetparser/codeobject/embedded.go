package codeobject

import (
	"bufio"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
)

// A program can carry GPU code as an array of bytes, and load it by itself. Nothing
// says where such an array lies, so all data is searched for the headers of code. A magic
// alone is no evidence, since every program that reads these formats has them as strings.

// A signature tells the header of one format from data that merely has its magic.
type signature struct {
	start    string // the magic, and what must follow if that is shorter than stride+1
	isHeader func(head *[signatureSize]byte) bool
}

// signatureSize is how many bytes a signature looks at. No code is as small.
const signatureSize = 64

var signatures = []signature{
	{elfMagic + "\x01", isCodeObjectHeader},
	{elfMagic + "\x02", isCodeObjectHeader},
	{bundleMagic, isBundleHeader},
	{compressedMagic + "\x01", isCompressedHeader},
	{compressedMagic + "\x02", isCompressedHeader},
	{compressedMagic + "\x03", isCompressedHeader},
	{offloadMagic + "\x01", isOffloadHeader},
	{offloadMagic + "\x02", isOffloadHeader},
}

func isCodeObjectHeader(head *[signatureSize]byte) bool {
	var h elf.Header64 // an ELF32 header is the same as far as its Version
	_, err := binary.Decode(head[:], le, &h)
	return err == nil && elf.Machine(h.Machine) == elf.EM_AMDGPU && elf.Version(h.Version) == elf.EV_CURRENT
}

// isBundleHeader wants a first entry whose ID begins with one of the bundler's kinds.
func isBundleHeader(head *[signatureSize]byte) bool {
	const firstID = len(bundleMagic) + 8 + 24 // after the count, and the entry's three numbers
	kind, _, _ := strings.Cut(string(head[firstID:]), "-")
	idLength := le.Uint64(head[firstID-8:])
	return idLength <= longestEntryID && (kind == "host" || kind == "hip" || kind == "hipv4" || kind == "openmp")
}

// isCompressedHeader wants a payload that begins as its method's do.
func isCompressedHeader(head *[signatureSize]byte) bool {
	const zlibMagic = "\x78"
	version, method := head[4], le.Uint16(head[6:])
	payload := string(head[compressedHeaderSizes[version]:])
	return method == methodZlib && strings.HasPrefix(payload, zlibMagic) ||
		method == methodZstd && strings.HasPrefix(payload, zstdMagic)
}

// isOffloadHeader wants the entries right after the header.
func isOffloadHeader(head *[signatureSize]byte) bool {
	var h offloadHeader
	size, err := binary.Decode(head[:], le, &h)
	return err == nil && h.EntryOffset == uint64(size)
}

// The search looks at two bytes in every four. Wherever a signature lies, one such pair is
// among its first five bytes, so only a pair that occurs there calls for a closer look. That
// takes a third of the time of bytes.Index for each magic.
const stride = 4

// pairs says of each pair of bytes, as a number, whether it occurs in the first five of a signature.
var pairs = sync.OnceValue(func() *[1 << 16]uint8 {
	table := new([1 << 16]uint8)
	for _, s := range signatures {
		for i := range stride {
			table[le.Uint16([]byte(s.start[i:]))] = 1
		}
	}
	return table
})

// firstHeader returns where the first header of code begins that lies whole in data, or -1.
func firstHeader(data []byte) int {
	const blockSize = 8 * stride
	occurs := pairs()
	for at := 0; at+signatureSize <= len(data); at += blockSize {
		block := (*[blockSize + 1]byte)(data[at:])
		pair := func(n int) uint8 { return occurs[le.Uint16(block[n*stride+stride-1:])] }
		if pair(0)|pair(1)|pair(2)|pair(3)|pair(4)|pair(5)|pair(6)|pair(7) == 0 {
			continue
		}
		for i := at; i < at+blockSize && i+signatureSize <= len(data); i++ {
			if occurs[le.Uint16(data[i:])] != 0 && isHeader((*[signatureSize]byte)(data[i:])) {
				return i
			}
		}
	}
	return -1
}

func isHeader(head *[signatureSize]byte) bool {
	for _, s := range signatures {
		if string(head[:len(s.start)]) == s.start {
			return s.isHeader(head)
		}
	}
	return false
}

// newSearchReader returns a reader for skipToCode. Its buffer is small enough to stay in the processor's cache.
func newSearchReader(r io.Reader, size uint64) *bufio.Reader {
	const mostBuffered = 128 << 10
	if size == unknownSize {
		size = mostBuffered
	}
	return bufio.NewReaderSize(r, headSize+int(min(size, mostBuffered)))
}

// skipToCode reads up to the next header of code, and returns how many bytes it passed.
func skipToCode(r *bufio.Reader) (skipped uint64, found bool, _ error) {
	// The window starts small, since one piece of code often follows another.
	for size := headSize; ; size = min(2*size, r.Size()) {
		window, err := r.Peek(size)
		atEnd := errors.Is(err, io.EOF)
		if err != nil && !atEnd {
			return skipped, false, err
		}
		at := firstHeader(window)
		found = at >= 0
		if !found {
			at = max(len(window)-signatureSize+1, 0) // a header can begin in the rest
		}
		passed, err := r.Discard(at)
		skipped += uint64(passed)
		if found || atEnd || err != nil {
			return skipped, found && err == nil, err
		}
	}
}

// searchAhead begins to look through large parts on another processor, while the caller reads
// something else. The result waits for that, and gives the parts from where search has work to do.
func searchAhead(parts []span) (wait func() []span) {
	const large = 1 << 20
	var searches sync.WaitGroup
	for i, s := range parts {
		if s.size < large || s.work.spend(s.size) != nil {
			continue
		}
		searches.Go(func() {
			// After an error, search comes to the same one, and reports it.
			skipped, _, _ := skipToCode(newSearchReader(s.reader(), s.size))
			parts[i] = s.from(skipped)
		})
	}
	return func() []span {
		searches.Wait()
		return parts
	}
}

// search reads the code objects, bundles and offload binaries that lie anywhere in s.
func (w *walker) search(s span, p place) error {
	if s.size < signatureSize {
		return nil
	}
	if err := s.work.spend(s.size); err != nil {
		return err
	}
	r := newSearchReader(s.reader(), s.size)
	row := offloadRow{outside: p}
	for {
		skipped, found, err := skipToCode(r)
		if !found {
			return err
		}
		s = s.from(skipped)
		var size uint64
		err = w.attempt(func() (err error) {
			size, err = w.embedded(s, &row)
			return err
		})
		if endsWalk(err) {
			return err
		}
		if err != nil {
			w.leaveUnread(p, fmt.Sprintf("the header of GPU code with no sound code after it (%v)", err))
			size = signatureSize
		}
		s = s.from(size)
		if size > uint64(r.Buffered()) {
			r.Reset(s.reader())
		} else if _, err := r.Discard(int(size)); err != nil {
			return err
		}
	}
}

// embedded reads the code at the start of s, and returns its size.
func (w *walker) embedded(s span, row *offloadRow) (uint64, error) {
	f, err := s.format()
	if err != nil {
		return 0, err
	}
	if f.layout != elfLayout {
		return w.container(s, row)
	}
	object, err := openELF(s)
	if err != nil {
		return 0, err
	}
	if s, err = s.sub("the code object", 0, object.extent()); err != nil {
		return 0, err
	}
	return s.size, w.walk(s, row.outside)
}
