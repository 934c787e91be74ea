package syntax

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"unsafe"
)

// ReadFile is Read for the operating system's file of that name.
func ReadFile(name string) (string, error) {
	f, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	return Read(name, f)
}

// Read returns all of r, as it was saved. More than MaxSource bytes is an error, which calls r by name.
func Read(name string, r io.Reader) (string, error) {
	size := int64(0)
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil {
			size = min(info.Size(), MaxSource)
		}
	}
	data := make([]byte, 0, size+1) // the spare byte lets the read that finds the end do without a copy
	var err error
	for err == nil && len(data) <= MaxSource {
		var n int
		data = slices.Grow(data, 1)
		n, err = r.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
	}
	switch {
	case len(data) > MaxSource:
		return "", fmt.Errorf("%s is larger than the limit of %d MiB", name, MaxSource>>20)
	case !errors.Is(err, io.EOF):
		return "", err
	}
	return unsafe.String(unsafe.SliceData(data), len(data)), nil // nothing else holds data
}
