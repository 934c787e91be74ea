package codeobject

import (
	"bytes"
	"compress/zlib"
	"crypto/md5"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/zstd"
)

// A compressedHeader is the header of any version of compressed bundle.
type compressedHeader struct {
	method       uint16
	size         uint64 // of the header
	total        uint64 // of header and payload; 0 in version 1, which does not say
	uncompressed uint64
	hash         [8]byte // the start of the MD5 of the uncompressed bytes
}

const (
	methodZlib = 0
	methodZstd = 1
)

func readCompressedHeader(s span) (h compressedHeader, err error) {
	const what = "the compressed bundle's header"
	start, err := s.read(what, 0, 8)
	if err != nil {
		return h, err
	}
	sizes := [...]uint64{1: 20, 2: 24, 3: 32}
	version := int(le.Uint16(start[4:]))
	if version >= len(sizes) {
		return h, newerError("compressed bundle", version, len(sizes)-1)
	}
	if version == 0 {
		return h, errors.New("corrupt: a compressed bundle has version 0")
	}
	h.method, h.size = le.Uint16(start[6:]), sizes[version]
	b, err := s.read(what, 0, h.size)
	if err != nil {
		return h, err
	}
	switch version {
	case 1:
		h.uncompressed = uint64(le.Uint32(b[8:]))
	case 2:
		h.total, h.uncompressed = uint64(le.Uint32(b[8:])), uint64(le.Uint32(b[12:]))
	default:
		h.total, h.uncompressed = le.Uint64(b[8:]), le.Uint64(b[16:])
	}
	copy(h.hash[:], b[len(b)-len(h.hash):])
	if version == 1 {
		if h.total, err = nextBundle(s, h.size); err != nil {
			return h, err
		}
	}
	if h.total < h.size {
		return h, fmt.Errorf("corrupt: a compressed bundle has %d bytes, fewer than its header", h.total)
	}
	return h, nil
}

// nextBundle returns where the bundle after one of version 1 begins, or the size
// of s. A payload can hold a plain bundle's magic as it is, so any other than
// version 1 counts only where a linker would have aligned it.
func nextBundle(s span, headerSize uint64) (uint64, error) {
	const align = 4096
	for at := headerSize; at < s.size; at = alignUp(at+1, align) {
		page, err := s.from(at).head(int(alignUp(at+1, align)-at) + longestMagic)
		if err != nil || at%align == 0 && isContainer(page) {
			return at, err
		}
		if i := bytes.Index(page, []byte(compressedMagic+"\x01\x00")); i >= 0 {
			return at + uint64(i), nil
		}
	}
	return s.size, nil
}

// compressedBundle reads the compressed bundle at the start of s, and returns its size.
func (w *walker) compressedBundle(s span, p place) (uint64, error) {
	h, err := readCompressedHeader(s)
	if err != nil {
		return 0, err
	}
	if s, err = s.sub("the compressed bundle", 0, h.total); err != nil {
		return 0, err
	}
	if p.compressed {
		return 0, errors.New("a compressed bundle lies inside another")
	}
	payload := s.from(h.size)
	if err := w.allow(h.uncompressed, payload); err != nil {
		return 0, err
	}
	data, err := decompress(h, payload)
	if err != nil {
		return 0, fmt.Errorf("cut short or corrupt: decompressing the bundle: %w", err)
	}
	if sum := md5.Sum(data); !bytes.HasPrefix(sum[:], h.hash[:]) {
		return 0, errors.New("corrupt: the compressed bundle does not match its hash")
	}
	p.compressed = true
	known, err := w.walk(newSpan(bytes.NewReader(data), h.uncompressed), p)
	if !known {
		err = errors.New("corrupt: the compressed bundle holds no bundle")
	}
	return h.total, err
}

// allow checks a payload's claim to hold that many bytes against the limits.
func (w *walker) allow(size uint64, payload span) error {
	const limit uint64 = min(MaxUncompressedSize, math.MaxInt/2)
	if size > limit {
		return fmt.Errorf("the compressed bundle claims to hold %d bytes, and the limit is %d", size, limit)
	}
	excess := size - min(size, MaxCompressionRatio*payload.size)
	if excess > w.slack {
		return fmt.Errorf("the compressed bundle claims to hold %d bytes in %d, and the limit is %d times its size", size, payload.size, MaxCompressionRatio)
	}
	w.slack -= excess
	if w.compressed += payload.size; w.compressed > w.fileSize {
		return errOverlap
	}
	return nil
}

func decompress(h compressedHeader, payload span) ([]byte, error) {
	var r io.Reader
	switch h.method {
	case methodZlib:
		z, err := zlib.NewReader(payload.reader())
		if err != nil {
			return nil, err
		}
		r = z
	case methodZstd:
		// An encoder that does not know the size can ask for a window above it.
		const usualWindow = 8 << 20
		z, err := zstd.NewReader(payload.reader(), zstd.WithDecoderConcurrency(1),
			zstd.WithDecoderMaxWindow(max(2*h.uncompressed, usualWindow)))
		if err != nil {
			return nil, err
		}
		defer z.Close()
		r = z
	default:
		return nil, fmt.Errorf("got compression method %d, want zlib (0) or zstd (1)", h.method)
	}
	// Past a likely size, the buffer grows only as the data comes.
	const likelyRatio = 64
	var data bytes.Buffer
	data.Grow(int(min(h.uncompressed, likelyRatio*payload.size)) + bytes.MinRead)
	if n, err := io.CopyN(&data, r, int64(h.uncompressed)); errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("got %d bytes, want %d", n, h.uncompressed)
	} else if err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}
