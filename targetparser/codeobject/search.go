package codeobject

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
)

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

// leastPiece is the fewest bytes that are worth a goroutine.
const leastPiece = 1 << 20

// searchAhead begins to look through large parts on other processors, while the caller reads
// something else. The result waits for that, and gives the parts from where search has work to do.
func searchAhead(parts []span) (wait func() []span) {
	var searches sync.WaitGroup
	for i, s := range parts {
		if s.size >= leastPiece && s.work.spend(s.size) == nil {
			searches.Go(func() { parts[i] = s.from(bytesBeforeCode(s)) })
		}
	}
	return func() []span {
		searches.Wait()
		return parts
	}
}

// bytesBeforeCode gives each processor a piece of s to look through. It stops
// at an error as at code, since search then comes to the same one, and reports it.
func bytesBeforeCode(s span) uint64 {
	pieces := min(uint64(runtime.GOMAXPROCS(0)), s.size/leastPiece)
	step := s.size/pieces + 1
	stops := slices.Repeat([]uint64{s.size}, int(pieces))
	var searches sync.WaitGroup
	for i := range pieces {
		searches.Go(func() {
			piece := s.from(i * step)
			piece.size = min(piece.size, step+signatureSize) // a header can reach into the next
			skipped, found, err := skipToCode(newSearchReader(piece.reader(), piece.size))
			if found || err != nil {
				stops[i] = i*step + skipped
			}
		})
	}
	searches.Wait()
	return slices.Min(stops)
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
	s, err = s.sub("the code object", 0, object.extent())
	if err != nil {
		return 0, err
	}
	return s.size, w.walk(s, row.outside)
}
