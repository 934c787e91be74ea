// Package outfile puts files on the disk: in the right Go package, whole or not
// at all, and with the owner, permissions and links that the old file had.
package outfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/tblgo/tblgo/internal/paths"
)

// A File is a path that may be written.
type File struct {
	Name string // as it was given
	// Head is how the file begins, which is enough to tell who wrote it. It is empty if there is no file.
	Head []byte

	path string      // where Name leads, after any links
	info fs.FileInfo // nil if there is no file
}

const headSize = 64 << 10

// Open looks at the file of that name, which must be missing or a regular file.
func Open(name string) (*File, error) {
	f := &File{Name: name}
	var err error
	switch f.info, err = os.Stat(name); {
	case strings.HasSuffix(filepath.ToSlash(name), "/"):
		return nil, fmt.Errorf("%s names a directory, and not a file", name)
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case !f.info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", name)
	default:
		if f.Head, err = f.read(headSize); err != nil {
			return nil, err
		}
	}
	f.path = paths.Real(name)
	return f, nil
}

func (f *File) read(most int64) ([]byte, error) {
	if f.info == nil {
		return nil, nil
	}
	file, err := os.Open(f.Name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text := make([]byte, min(most, f.info.Size()))
	_, err = io.ReadFull(file, text)
	return text, err
}

// Text returns all that the file holds, which is nothing if it is missing.
func (f *File) Text() ([]byte, error) { return f.read(math.MaxInt64) }

// Is reports whether name is this file, by any of its names.
func (f *File) Is(name string) bool {
	if f.info == nil {
		return f.path == paths.Real(name)
	}
	info, err := os.Stat(name)
	return err == nil && os.SameFile(f.info, info)
}

// IsBlank reports whether the file is missing or holds nothing that could be lost.
func (f *File) IsBlank() bool { return len(f.Head) < headSize && len(bytes.TrimSpace(f.Head)) == 0 }

// IsReadOnly reports whether the file exists, and its permissions let nobody write it.
func (f *File) IsReadOnly() bool { return f.info != nil && f.info.Mode().Perm()&0o222 == 0 }

// Holds reports whether the file has the content text. Git may have checked it out with CRLF.
func (f *File) Holds(text []byte) bool {
	old, err := f.read(2*int64(len(text)) + 2)
	return f.info != nil && err == nil && (bytes.Equal(old, text) || bytes.Equal(WithLF(old), WithLF(text)))
}

// WithLF returns text with each CRLF as LF.
func WithLF(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
