package codeobject

import (
	"bytes"
	"compress/zlib"
	"crypto/md5"
	"errors"
	"fmt"
	"io"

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

// compressedHeaderSizes has the size for each version.
var compressedHeaderSizes = [...]uint64{1: 20, 2: 24, 3: 32}

func readCompressedHeader(s span) (h compressedHeader, err error) {
	const what = "the compressed bundle's header"
	start, err := s.read(what, 0, 8)
	if err != nil {
		return h, err
	}
	version := int(le.Uint16(start[4:]))
	if version >= len(compressedHeaderSizes) {
		return h, newerError("compressed bundle", version, len(compressedHeaderSizes)-1)
	}
	if version == 0 {
		return h, errors.New("corrupt: a compressed bundle has version 0")
	}
	h.method, h.size = le.Uint16(start[6:]), compressedHeaderSizes[version]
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
		h.total, err = nextBundle(s, h.size)
		if err != nil {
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
		if err != nil || at%align == 0 && formatOf(page).layout == containerLayout {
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
	s, err = s.sub("the compressed bundle", 0, h.total)
	if err != nil {
		return 0, err
	}
	if p.compressed {
		return 0, errors.New("a compressed bundle lies inside another")
	}
	if err := checkHeldSize(h.uncompressed); err != nil {
		return 0, fmt.Errorf("the compressed bundle: %w", err)
	}
	payload := s.from(h.size)
	if err := errors.Join(w.checkUnpackable(h.uncompressed), s.work.spend(payload.size)); err != nil {
		return 0, err
	}
	unpacked, err := h.decompress(payload.reader())
	if err != nil {
		return 0, fmt.Errorf("cut short or corrupt: decompressing the bundle: %w", err)
	}
	defer unpacked.Close()
	p.compressed = true
	// Padding can follow the payload, so the decompressor is asked for no more than the header claims.
	claimed := w.unpacking(io.LimitReader(unpacked, int64(h.uncompressed)))
	return h.total, w.hold(claimed, h.uncompressed, func(data []byte) error {
		if err := h.check(data); err != nil {
			return err
		}
		return w.walk(spanOf(data), p)
	})
}

// check holds the uncompressed bytes against the header.
func (h compressedHeader) check(data []byte) error {
	sum, layout := md5.Sum(data), formatOf(data).layout
	switch {
	case uint64(len(data)) != h.uncompressed:
		return fmt.Errorf("cut short or corrupt: decompressing the bundle: got %d bytes, want %d", len(data), h.uncompressed)
	case !bytes.HasPrefix(sum[:], h.hash[:]):
		return errors.New("corrupt: the compressed bundle does not match its hash")
	case layout == plainData:
		return errors.New("corrupt: the compressed bundle holds no bundle")
	}
	return nil
}

func (h compressedHeader) decompress(payload io.Reader) (io.ReadCloser, error) {
	switch h.method {
	case methodZlib:
		return zlib.NewReader(payload)
	case methodZstd:
		// An encoder that does not know the size can ask for a window above it.
		const usualWindow = 8 << 20
		z, err := zstd.NewReader(payload, zstd.WithDecoderConcurrency(1),
			zstd.WithDecoderMaxWindow(max(2*h.uncompressed, usualWindow)))
		if err != nil {
			return nil, err
		}
		return z.IOReadCloser(), nil
	}
	return nil, fmt.Errorf("got compression method %d, want zlib (0) or zstd (1)", h.method)
}
