package codeobject

import (
	"archive/zip"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zstd"
)

// zip reads the members of a zip file, such as a Python wheel.
func (w *walker) zip(s span, p place) error {
	archive, err := zip.NewReader(s.reader(), int64(s.size))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no name is ever taken for a path
		return fmt.Errorf("cut short or corrupt: %w", err)
	}
	const bzip2Method = 12
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	archive.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
	archive.RegisterDecompressor(bzip2Method, func(r io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(r)) })
	for _, file := range archive.File {
		if file.CompressedSize64 == 0 {
			continue
		}
		if err := w.member(file.Name, p, func(p place) error { return w.zipMember(s, file, p) }); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) zipMember(archive span, file *zip.File, p place) error {
	offset, err := file.DataOffset()
	if err != nil {
		return fmt.Errorf("cut short or corrupt: %w", err)
	}
	packed, err := archive.sub("its data", uint64(offset), file.CompressedSize64)
	if err != nil {
		return err
	}
	const encrypted = 1
	switch {
	case file.Flags&encrypted != 0:
		w.leaveUnread(p, "encrypted data")
		return nil
	case file.Method == zip.Store:
		return w.walk(packed, p)
	}
	if err := archive.work.spend(packed.size); err != nil {
		return err
	}
	r, err := file.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		w.leaveUnread(p, fmt.Sprint("data that is compressed by zip's method ", file.Method))
		return nil
	}
	if err != nil {
		return err
	}
	defer r.Close()
	return w.stream(w.unpacking(r), file.UncompressedSize64, p)
}
