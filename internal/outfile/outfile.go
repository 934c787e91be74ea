// Package outfile puts files on the disk: whole or not at all, and with the
// owner, permissions and links that the old file had.
//
// The libraries for this (google/renameio, moby/sys/atomicwriter, natefinch/atomic) keep only the
// mode. They lose the owner, the access list and hard links, and fail on a file that is a mount point.
package outfile

import (
	"bytes"
	"errors"
	"fmt"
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
	f.info, err = os.Stat(name)
	switch {
	case strings.HasSuffix(filepath.ToSlash(name), "/"):
		return nil, fmt.Errorf("%s names a directory, and not a file", name)
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case !f.info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", name)
	default:
		f.Head, err = f.Prefix(headSize)
		if err != nil {
			return nil, err
		}
	}
	f.path = paths.Real(name)
	return f, nil
}

// Prefix returns the first bytes of the file, up to most.
func (f *File) Prefix(most int64) ([]byte, error) { return f.readPart(0, most) }

func (f *File) readPart(from, most int64) ([]byte, error) {
	if f.info == nil {
		return nil, nil
	}
	file, err := os.Open(f.Name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text := make([]byte, min(most, f.info.Size()-from))
	_, err = file.ReadAt(text, from)
	return text, err
}

// EndsWith reports whether the file ends with the text, whose lines may end in CRLF there.
func (f *File) EndsWith(text string) bool {
	if f.info == nil {
		return false
	}
	most := 2 * int64(len(text))
	tail, err := f.readPart(max(f.info.Size()-most, 0), most)
	return err == nil && bytes.HasSuffix(WithLF(tail), []byte(text))
}

// Text returns all that the file holds, which is nothing if it is missing.
func (f *File) Text() ([]byte, error) { return f.Prefix(math.MaxInt64) }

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
	old, err := f.Prefix(2*int64(len(text)) + 2)
	return f.info != nil && err == nil && (bytes.Equal(old, text) || bytes.Equal(WithLF(old), WithLF(text)))
}

// WithLF returns text with each CRLF as LF.
func WithLF(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
