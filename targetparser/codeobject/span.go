package codeobject

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
)

// A budget bounds the bytes that are looked at, so that a file whose parts all
// point at the same bytes cannot cost more than a few times its size.
type budget struct {
	left uint64
	lent []byte // see span.borrow
}

const errOverlap = limitError("the file's parts overlap: reading them would take many times its size")

// newSpan returns all of r, with a budget for reading it.
func newSpan(r io.ReaderAt, size uint64) span {
	const times, extra = 16, 4 << 10
	return span{r: r, size: size, work: &budget{left: times*min(size, 1<<56) + extra}}
}

// spanOf is newSpan for bytes in memory.
func spanOf(data []byte) span { return newSpan(bytes.NewReader(data), uint64(len(data))) }

func (b *budget) spend(n uint64) error {
	if n > b.left {
		return errOverlap
	}
	b.left -= n
	return nil
}

// A span is a run of a file's bytes. Nothing is read or allocated except
// through it, and it checks each offset and size first.
type span struct {
	r           io.ReaderAt
	start, size uint64
	work        *budget
}

// sub returns a part of s. What names the part in errors.
func (s span) sub(what string, offset, size uint64) (span, error) {
	if offset > s.size || size > s.size-offset {
		return span{}, fmt.Errorf("cut short or corrupt: %s takes %d bytes at offset %d, and there are %d in all", what, size, offset, s.size)
	}
	s.start, s.size = s.start+offset, size
	return s, nil
}

// from returns s without its first n bytes, or as many as it has.
func (s span) from(n uint64) span {
	n = min(n, s.size)
	s.start, s.size = s.start+n, s.size-n
	return s
}

func (s span) read(what string, offset, size uint64) ([]byte, error) {
	return s.readInto(nil, what, offset, size)
}

// borrow reads all of s into a buffer that the next call uses again.
func (s span) borrow(what string) (_ []byte, err error) {
	s.work.lent, err = s.readInto(s.work.lent, what, 0, s.size)
	return s.work.lent, err
}

func (s span) readInto(buffer []byte, what string, offset, size uint64) ([]byte, error) {
	s, err := s.sub(what, offset, size)
	if err != nil {
		return nil, err
	}
	if size > MaxTableSize {
		return nil, fmt.Errorf("%s takes %d bytes, and the limit is %d", what, size, MaxTableSize)
	}
	if err := s.work.spend(size); err != nil {
		return nil, err
	}
	data := slices.Grow(buffer[:0], int(size))[:size]
	if _, err := io.ReadFull(s.reader(), data); err != nil {
		return nil, fmt.Errorf("reading %s: %w", what, err)
	}
	return data, nil
}

func (s span) reader() *io.SectionReader {
	return io.NewSectionReader(s.r, int64(s.start), int64(s.size))
}

// head returns the first n bytes, or as many as there are.
func (s span) head(n int) ([]byte, error) { return s.read("the start", 0, min(uint64(n), s.size)) }

func (s span) format() (format, error) {
	head, err := s.head(headSize)
	return formatOf(head), err
}

// readTable decodes count records of fixed size.
func readTable[T any](s span, what string, order binary.ByteOrder, offset, count uint64) ([]T, error) {
	var record T
	if count > s.size {
		return nil, fmt.Errorf("cut short or corrupt: %s has %d entries, and there are %d bytes in all", what, count, s.size)
	}
	data, err := s.read(what, offset, count*uint64(binary.Size(record)))
	if err != nil {
		return nil, err
	}
	table := make([]T, count)
	_, err = binary.Decode(data, order, table)
	return table, err
}

// readRecord decodes one record of fixed size.
func readRecord[T any](s span, what string, order binary.ByteOrder, offset uint64) (record T, err error) {
	data, err := s.read(what, offset, uint64(binary.Size(record)))
	if err == nil {
		_, err = binary.Decode(data, order, &record)
	}
	return record, err
}

// nameAt returns the name at an offset of a string table, up to a terminator.
func (s span) nameAt(table []byte, offset uint64, terminator byte) ([]byte, error) {
	if offset > uint64(len(table)) {
		return nil, fmt.Errorf("a name is at offset %d of a string table of %d bytes", offset, len(table))
	}
	name, _, _ := bytes.Cut(table[offset:], []byte{terminator})
	return name, s.work.spend(uint64(len(name)))
}

// skipPadding returns s from its first byte that a linker does not pad with.
func (s span) skipPadding() (span, error) {
	const largest = 64 << 10
	for size := 16; s.size > 0; size = min(2*size, largest) {
		block, err := s.head(size)
		if err != nil {
			return s, err
		}
		for i, b := range block {
			if b != 0 && b != 0xcc { // Windows pads with 0xcc
				return s.from(uint64(i)), nil
			}
		}
		s = s.from(uint64(size))
	}
	return s, nil
}

var le = binary.LittleEndian

func alignUp(n, to uint64) uint64 { return (n + to - 1) / to * to }
