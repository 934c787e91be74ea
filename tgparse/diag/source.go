// Package diag holds source positions, diagnostics as data, and the one
// renderer that turns them into text, JSON or CI annotations.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"sync"
)

// A File is one inclusion of a source file. A file that is included twice has
// two of these.
type File struct {
	Name       string // as given, or joined to the directory where it was found
	Text       string // without a byte-order mark, and with CRLF read as LF
	IncludedAt Span   // zero for the root file
	BuiltIn    bool   // one of the includes that tblgo carries

	// UnderRoot says that the file lies in or below the root file's directory.
	UnderRoot bool
	// Library says that the file is not the user's own. It is built in, or lies outside
	// the root file's directory, or inside an include directory that is below that one.
	Library bool

	once  sync.Once
	lines []int32 // the offset at which each line starts
}

// NewFile returns the File for text as it was saved.
func NewFile(name, text string) *File {
	text = strings.TrimPrefix(text, "\uFEFF")
	return &File{Name: name, Text: strings.ReplaceAll(text, "\r\n", "\n")}
}

// Span returns the bytes from start up to end.
func (f *File) Span(start, end int32) Span { return Span{File: f, Start: start, End: end} }

func (f *File) lineStarts() []int32 {
	f.once.Do(func() {
		f.lines = []int32{0}
		for i := range len(f.Text) {
			if c := f.Text[i]; c == '\n' || c == '\r' {
				f.lines = append(f.lines, int32(i+1))
			}
		}
	})
	return f.lines
}

// Position returns the line and the byte column of an offset, both from 1.
func (f *File) Position(offset int32) (line, column int) {
	starts := f.lineStarts()
	line = sort.Search(len(starts), func(i int) bool { return starts[i] > offset })
	return line, int(offset-starts[line-1]) + 1
}

// Line returns the span of line n, counted from 1, without its line break.
// A line past the end is the empty span at the end of the file.
func (f *File) Line(n int) Span {
	starts, size := f.lineStarts(), int32(len(f.Text))
	switch {
	case n < 1 || n > len(starts):
		return f.Span(size, size)
	case n == len(starts):
		return f.Span(starts[n-1], size)
	}
	return f.Span(starts[n-1], starts[n]-1)
}

// A Span is a range of bytes in a file. The zero Span is no place.
type Span struct {
	File       *File
	Start, End int32 // offsets into File.Text, from 0; End is exclusive
}

// IsValid reports whether s names a place.
func (s Span) IsValid() bool { return s.File != nil }

// Text returns the source that s covers.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// String returns "file:line:column", or "" for no place.
func (s Span) String() string {
	if s.File == nil {
		return ""
	}
	line, column := s.File.Position(s.Start)
	return fmt.Sprintf("%s:%d:%d", s.File.Name, line, column)
}

// Compare orders spans as a reader meets them who follows each include.
func (s Span) Compare(t Span) int {
	if s.File == t.File {
		return cmp.Compare(s.Start, t.Start)
	}
	return slices.Compare(s.path(), t.path())
}

// path lists the offsets of the includes that lead to s, then its own.
func (s Span) path() []int32 {
	if s.File == nil {
		return nil
	}
	return append(s.File.IncludedAt.path(), s.Start)
}
