package codeobject

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

const (
	bundleMagic     = "__CLANG_OFFLOAD_BUNDLE__"
	compressedMagic = "CCOB"
	offloadMagic    = "\x10\xff\x10\xad"
)

func isContainer(head []byte) bool {
	return slices.ContainsFunc([]string{bundleMagic, compressedMagic, offloadMagic}, func(magic string) bool {
		return bytes.HasPrefix(head, []byte(magic))
	})
}

// containers reads the bundles or offload binaries that a linker has put in a
// row, with padding between them. It steps over each by its size, since
// compressed data can hold a magic by chance.
func (w *walker) containers(s span, p place) error {
	offloads := p // an offload binary has one image, so a row of them is one bundle
	for whole := s.size; ; {
		var err error
		if s, err = s.skipPadding(); err != nil || s.size == 0 {
			return err
		}
		head, err := s.head(longestMagic)
		var size uint64
		switch {
		case err != nil:
		case bytes.HasPrefix(head, []byte(bundleMagic)):
			size, err = w.bundle(s, w.inBundle(p))
		case bytes.HasPrefix(head, []byte(compressedMagic)):
			size, err = w.compressedBundle(s, p)
		case bytes.HasPrefix(head, []byte(offloadMagic)):
			offloads = w.inBundle(offloads)
			size, err = w.offloadBinary(s, offloads)
		default:
			err = fmt.Errorf("cut short or corrupt: offset %d holds neither a bundle nor padding", whole-s.size)
		}
		if err != nil {
			return err
		}
		s = s.from(size)
	}
}

type bundleEntry struct {
	Offset, Size, IDLength uint64
}

// bundle reads the plain bundle at the start of s, and returns its size.
func (w *walker) bundle(s span, p place) (uint64, error) {
	const entrySize, longestID = 24, 4096
	at := uint64(len(bundleMagic))
	count, err := readRecord[uint64](s, "the bundle's header", le, at)
	if err != nil {
		return 0, err
	}
	if at += 8; count > s.size/entrySize {
		return 0, fmt.Errorf("cut short or corrupt: the bundle has %d entries in %d bytes", count, s.size)
	}
	var end uint64
	for range count {
		e, err := readRecord[bundleEntry](s, "a bundle entry", le, at)
		if err != nil {
			return 0, err
		}
		if e.IDLength == 0 || e.IDLength > longestID {
			return 0, fmt.Errorf("a bundle entry has an ID of %d bytes, want 1 to %d", e.IDLength, longestID)
		}
		id, err := s.read("a bundle entry's ID", at+entrySize, e.IDLength)
		if err != nil {
			return 0, err
		}
		at += entrySize + e.IDLength
		if e.Size == 0 {
			continue
		}
		p.entry = string(id)
		if err := w.image(s, e.Offset, e.Size, strings.Contains(p.entry, "-amdg"), p); err != nil {
			return 0, fmt.Errorf("bundle entry %q: %w", id, err)
		}
		end = max(end, e.Offset+e.Size)
	}
	return max(at, end), nil
}

// image reads one entry of a container. One that should be an AMD GPU's code has
// to be in some format that a compiler writes.
func (w *walker) image(s span, offset, size uint64, forAMD bool, p place) error {
	s, err := s.sub("its image", offset, size)
	if err != nil {
		return err
	}
	known, err := w.walk(s, p)
	if known || !forAMD {
		return err
	}
	head, err := s.head(longestMagic)
	if err != nil || isOtherCode(head) {
		return err
	}
	return fmt.Errorf("corrupt: it begins with %q, which is not a code object, bitcode or text", head[:min(len(head), 4)])
}

// isOtherCode knows bitcode, wrapped bitcode, SPIR-V and text.
func isOtherCode(head []byte) bool {
	switch string(head[:min(len(head), 4)]) {
	case "BC\xc0\xde", "\xde\xc0\x17\x0b", "\x03\x02\x23\x07":
		return true
	}
	return !slices.ContainsFunc(head, func(b byte) bool { return b < '\t' })
}

type offloadHeader struct {
	Magic       [4]byte
	Version     uint32
	Size        uint64
	EntryOffset uint64
	Entries     uint64 // in version 1 this is the size of the one entry
}

type offloadEntry struct {
	ImageKind, Producer       uint16
	Flags                     uint32
	StringOffset, StringCount uint64
	ImageOffset, ImageSize    uint64
}

// offloadBinary reads the offload binary at the start of s, and returns its size.
// An image names its own target, so the binary's strings are not needed.
func (w *walker) offloadBinary(s span, p place) (uint64, error) {
	const headerSize, newestVersion, noImage, objectKind = 32, 2, 1, 1
	h, err := readRecord[offloadHeader](s, "the offload binary's header", le, 0)
	switch {
	case err != nil:
		return 0, err
	case h.Version > newestVersion:
		return 0, newerError("offload binary", int(h.Version), newestVersion)
	case h.Version == 0 || h.Size < headerSize:
		return 0, fmt.Errorf("corrupt: an offload binary has version %d and %d bytes", h.Version, h.Size)
	case h.Version == 1:
		h.Entries = 1
	}
	if s, err = s.sub("the offload binary", 0, h.Size); err != nil {
		return 0, err
	}
	entries, err := readTable[offloadEntry](s, "the offload binary's table", le, h.EntryOffset, h.Entries)
	if err != nil {
		return 0, err
	}
	for i, e := range entries {
		if e.ImageSize == 0 || h.Version > 1 && e.Flags&noImage != 0 {
			continue
		}
		if err := w.image(s, e.ImageOffset, e.ImageSize, e.ImageKind == objectKind, p); err != nil {
			return 0, fmt.Errorf("offload binary entry %d: %w", i, err)
		}
	}
	return h.Size, nil
}
