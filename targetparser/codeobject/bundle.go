package codeobject

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	bundleMagic     = "__CLANG_OFFLOAD_BUNDLE__"
	compressedMagic = "CCOB"
	offloadMagic    = "\x10\xff\x10\xad"
)

const (
	longestMagic   = len(bundleMagic)
	longestEntryID = 4096
)

// containers reads the bundles or offload binaries that a linker has put in a
// row, with padding between them. It steps over each by its size, since
// compressed data can hold a magic by chance.
func (w *walker) containers(s span, p place) error {
	row := offloadRow{outside: p}
	for whole := s.size; ; {
		var err error
		s, err = s.skipPadding()
		if err != nil || s.size == 0 {
			return err
		}
		size, err := w.container(s, &row)
		if errors.Is(err, errNoContainer) {
			return fmt.Errorf("cut short or corrupt: offset %d holds neither a bundle nor padding", whole-s.size)
		}
		if err != nil {
			return err
		}
		s = s.from(size)
	}
}

var errNoContainer = errors.New("there is no bundle")

// container reads the bundle or offload binary at the start of s, and returns its size.
func (w *walker) container(s span, row *offloadRow) (uint64, error) {
	head, err := s.head(longestMagic)
	switch {
	case err != nil:
		return 0, err
	case bytes.HasPrefix(head, []byte(bundleMagic)):
		return w.bundle(s, w.enterBundle(row.outside))
	case bytes.HasPrefix(head, []byte(compressedMagic)):
		return w.compressedBundle(s, row.outside)
	case bytes.HasPrefix(head, []byte(offloadMagic)):
		return w.offloadBinary(s, row)
	}
	return 0, errNoContainer
}

type bundleEntry struct {
	Offset, Size, IDLength uint64
}

// bundle reads the plain bundle at the start of s, and returns its size.
func (w *walker) bundle(s span, p place) (uint64, error) {
	const entrySize = 24
	at := uint64(len(bundleMagic))
	count, err := readRecord[uint64](s, "the bundle's header", le, at)
	if err != nil {
		return 0, err
	}
	at += 8
	if count > s.size/entrySize {
		return 0, fmt.Errorf("cut short or corrupt: the bundle has %d entries in %d bytes", count, s.size)
	}
	var end uint64
	for range count {
		e, err := readRecord[bundleEntry](s, "a bundle entry", le, at)
		if err != nil {
			return 0, err
		}
		if e.IDLength == 0 || e.IDLength > longestEntryID {
			return 0, fmt.Errorf("a bundle entry has an ID of %d bytes, want 1 to %d", e.IDLength, longestEntryID)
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
		if err := w.image(s, e.Offset, e.Size, p.entry, p); err != nil {
			return 0, fmt.Errorf("bundle entry %q: %w", id, err)
		}
		end = max(end, e.Offset+e.Size)
	}
	return max(at, end), nil
}

// image reads one entry of a container, whose target has a triple and a processor
// in it. One for an AMD GPU has to be in some format that a compiler writes.
func (w *walker) image(s span, offset, size uint64, target string, p place) error {
	s, err := s.sub("its image", offset, size)
	if err != nil {
		return err
	}
	head, err := s.head(longestMagic)
	switch layout := formatOf(head).layout; {
	case err != nil:
		return err
	case layout != plainData && layout != notRead:
		return w.walk(s, p)
	case !strings.Contains(target, "amdg"):
		return nil
	case !isOtherCode(head):
		return fmt.Errorf("corrupt: it begins with %q, which is not a code object, bitcode or text", head[:min(len(head), 4)])
	case strings.HasSuffix(target, "amdgcnspirv") && bytes.HasPrefix(head, []byte(spirvMagic)):
		w.current.SPIRV = true
	default:
		w.current.Bitcode = true
	}
	return nil
}

// isOtherCode knows bitcode, wrapped bitcode, SPIR-V and text.
func isOtherCode(head []byte) bool {
	switch string(head[:min(len(head), 4)]) {
	case bitcodeMagic, wrappedBitcodeMagic, spirvMagic:
		return true
	}
	return !slices.ContainsFunc(head, func(b byte) bool { return b < '\t' })
}
