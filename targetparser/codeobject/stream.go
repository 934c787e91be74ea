package codeobject

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
)

// What comes out of a decompressor can be read only once, from its start. Tar files
// and plain data are read as they come. The other formats point back and forth, so
// each such file is held in memory while it is read.

// unknownSize is the claimed size of a stream that does not say how long it is.
const unknownSize = 0

// stream reads whatever r holds.
func (w *walker) stream(r io.Reader, claimedSize uint64, p place) error {
	buffered := newSearchReader(r, claimedSize)
	head, err := buffered.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	switch f := formatOf(head); f.layout {
	case notRead:
		w.leaveUnread(p, f.name)
		return nil
	case plainData:
		return w.searchStream(buffered, claimedSize, p)
	case tarLayout, compressedLayout:
		p, err = w.descend(p)
		if err != nil {
			return err
		}
		if f.layout == tarLayout {
			return w.tarStream(buffered, p)
		}
		return w.compressedStream(buffered, f, p)
	}
	return w.hold(buffered, claimedSize, func(held []byte) error { return w.walk(spanOf(held), p) })
}

// searchStream is search for a stream. It holds nothing unless it finds code.
func (w *walker) searchStream(r *bufio.Reader, claimedSize uint64, p place) error {
	skipped, found, err := skipToCode(r)
	if !found {
		return err
	}
	left := claimedSize - min(claimedSize, skipped)
	return w.hold(r, left, func(held []byte) error { return w.search(spanOf(held), p) })
}

func (w *walker) compressedStream(r io.Reader, f format, p place) error {
	unpacked, err := f.decompress(r)
	if err != nil {
		return fmt.Errorf("cut short or corrupt: %w", err)
	}
	defer unpacked.Close()
	p.dir = ""
	return w.stream(w.unpacking(unpacked), unknownSize, p)
}

// unpacking reads from a decompressor, and counts what it gives against the limit.
type unpacking struct {
	decompressor io.Reader
	walker       *walker
	ended        bool // some decompressors must not be read after their end
}

func (w *walker) unpacking(decompressor io.Reader) io.Reader {
	return &unpacking{decompressor: decompressor, walker: w}
}

func (u *unpacking) Read(p []byte) (int, error) {
	if u.ended {
		return 0, io.EOF
	}
	n, err := u.decompressor.Read(p)
	u.ended = errors.Is(err, io.EOF)
	if err := u.walker.checkUnpackable(uint64(n)); err != nil {
		return 0, err
	}
	u.walker.unpackable -= uint64(n)
	if err != nil && !u.ended && !endsWalk(err) {
		err = fmt.Errorf("cut short or corrupt: decompressing: %w", err)
	}
	return n, err
}

func (w *walker) checkUnpackable(size uint64) error {
	if size > w.unpackable {
		return limitError(fmt.Sprintf("the file unpacks to more than the limit of %d times its size", MaxCompressionRatio))
	}
	return nil
}

// mostHeld is MaxUncompressedSize, or less where an int has 32 bits.
const mostHeld uint64 = min(MaxUncompressedSize, math.MaxInt/2)

func checkHeldSize(size uint64) error {
	if size > mostHeld {
		return fmt.Errorf("it holds %d bytes or more, and the limit is %d", size, mostHeld)
	}
	return nil
}

// hold reads all of r into memory, and lends that to use. The next call takes the same memory.
func (w *walker) hold(r io.Reader, claimedSize uint64, use func(held []byte) error) error {
	if err := checkHeldSize(claimedSize); err != nil {
		return err
	}
	// A claim is believed up to a likely size. Past that, the buffer grows only as the data comes.
	const likelyRatio = 64
	room := int(min(claimedSize, likelyRatio*w.fileSize)) + bytes.MinRead
	if cap(w.spare) < room {
		w.spare = make([]byte, 0, room)
	}
	buffer := bytes.NewBuffer(w.spare[:0])
	w.spare = nil // use can hold something of its own
	defer func() { w.spare = buffer.Bytes() }()

	size, err := buffer.ReadFrom(io.LimitReader(r, int64(mostHeld)+1))
	if err != nil {
		return err
	}
	if err := checkHeldSize(uint64(size)); err != nil {
		return err
	}
	return use(buffer.Bytes())
}
