package codeobject

import (
	"archive/tar"
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// tarFile reads a tar file whose members can be read in place.
func (w *walker) tarFile(s span, p place) error {
	file := s.reader()
	// The tar reader takes no more from the file than it needs.
	unread := func() span {
		offset, _ := file.Seek(0, io.SeekCurrent) // a SectionReader always knows
		return s.from(uint64(offset))
	}
	err := w.tarMembers(file, p, func(size uint64, _ io.Reader, p place) error {
		member, err := unread().sub("its data", 0, size)
		if err != nil {
			return err
		}
		return w.walk(member, p)
	})
	if err != nil {
		return err
	}
	return w.search(unread(), p)
}

// tarStream reads a tar file as it comes, and then what follows it, so that the
// decompressor gets to its checksum.
func (w *walker) tarStream(r *bufio.Reader, p place) error {
	err := w.tarMembers(r, p, func(size uint64, data io.Reader, p place) error { return w.stream(data, size, p) })
	if err != nil {
		return err
	}
	return w.searchStream(r, unknownSize, p)
}

// tarMembers calls read for each member that has data. A link has none: what it leads to is another member.
func (w *walker) tarMembers(r io.Reader, p place, read func(size uint64, data io.Reader, p place) error) error {
	members := tar.NewReader(r)
	for {
		header, err := members.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case endsWalk(err):
			return err
		case err != nil && !errors.Is(err, tar.ErrInsecurePath): // no name is ever taken for a path
			return fmt.Errorf("cut short or corrupt: %w", err)
		case header.Size == 0 || header.Typeflag == tar.TypeLink || header.Typeflag == tar.TypeSymlink:
			continue
		}
		err = w.member(strings.TrimPrefix(header.Name, "./"), p, func(p place) error {
			if isSparse(header) { // the reader fills in its holes, as a decompressor would
				return w.stream(w.unpacking(members), uint64(header.Size), p)
			}
			return read(uint64(header.Size), members, p)
		})
		if err != nil {
			return err
		}
	}
}

func isSparse(header *tar.Header) bool {
	for key := range header.PAXRecords {
		if strings.HasPrefix(key, "GNU.sparse.") {
			return true
		}
	}
	return header.Typeflag == tar.TypeGNUSparse
}
