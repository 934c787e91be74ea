package lsp

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// pathOf returns the file that a URI names. A document that is not a file, such
// as one that was never saved, gets a path of its own where nothing is.
func pathOf(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return filepath.Join(os.TempDir(), "tblgo-unsaved", url.QueryEscape(uri))
	}
	path := u.Path
	if u.Host != "" && u.Host != "localhost" {
		path = "//" + u.Host + path
	} else if rest := strings.TrimPrefix(path, "/"); filepath.VolumeName(rest) != "" {
		path = rest
	}
	return filepath.Clean(filepath.FromSlash(path))
}

func uriOf(path string) string {
	u := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	if share, ok := strings.CutPrefix(u.Path, "//"); ok {
		u.Host, u.Path, _ = strings.Cut(share, "/")
	}
	u.Path = "/" + strings.TrimPrefix(u.Path, "/")
	return u.String()
}

// offset returns the byte that p names. A place past the end of a line or of the text is that end.
func (d *document) offset(p position) int32 {
	line, units := d.file.Line(p.Line+1), 0
	if d.marked && p.Line == 0 {
		units++
	}
	for i, r := range line.Text() {
		if units >= p.Character {
			return line.Start + int32(i)
		}
		units += utf16.RuneLen(r)
	}
	return line.End
}

func utf16Len(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// A mapper turns spans into the protocol's places. It is for one goroutine.
type mapper struct {
	server    *server
	documents []*document
	files     map[*diag.File]*mappedFile
}

type mappedFile struct {
	uri, real string
	doc       *document // nil unless it is open

	// The last place that was asked for. Counting on from there keeps a long line linear.
	offset int32
	at     position
}

func newMapper(s *server, documents []*document) *mapper {
	return &mapper{server: s, documents: documents, files: map[*diag.File]*mappedFile{}}
}

func (m *mapper) file(f *diag.File) *mappedFile {
	if m.files[f] != nil {
		return m.files[f]
	}
	path := resolve("", f.Name)
	if f.BuiltIn {
		path = m.server.builtIns.path(f)
	}
	mapped := &mappedFile{uri: uriOf(path), real: paths.Real(path)}
	if doc := documentAt(m.documents, mapped.real); doc != nil {
		mapped.uri = doc.uri
		if doc.version != nil {
			mapped.doc = doc
		}
	}
	m.files[f] = mapped
	return mapped
}

func (m *mapper) position(f *diag.File, offset int32) position {
	mapped := m.file(f)
	line, column := f.Position(offset)
	if line-1 != mapped.at.Line {
		mapped.offset, mapped.at = offset-int32(column-1), position{Line: line - 1}
	}
	if offset >= mapped.offset {
		mapped.at.Character += utf16Len(f.Text[mapped.offset:offset])
	} else {
		mapped.at.Character -= utf16Len(f.Text[offset:mapped.offset])
	}
	mapped.offset = offset
	if line == 1 && mapped.doc != nil && mapped.doc.marked {
		return position{0, mapped.at.Character + 1}
	}
	return mapped.at
}

func (m *mapper) rangeOf(s diag.Span) textRange {
	return textRange{m.position(s.File, s.Start), m.position(s.File, s.End)}
}

func (m *mapper) location(s diag.Span) location { return location{m.file(s.File).uri, m.rangeOf(s)} }

// builtIns keeps copies of the built-in includes for as long as the server runs, so that an editor can open them.
type builtIns struct {
	mu  sync.Mutex
	dir string
}

// path returns the copy of f. If none can be made, the editor will find no file there.
func (b *builtIns) path(f *diag.File) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.dir == "" {
		var err error
		b.dir, err = os.MkdirTemp("", "tblgo-include-")
		if err != nil {
			return f.Name
		}
	}
	path := filepath.Join(b.dir, filepath.Base(f.Name))
	if _, err := os.Stat(path); err != nil && os.WriteFile(path, []byte(f.Text), 0o444) != nil {
		return f.Name
	}
	return path
}

func (b *builtIns) remove() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.dir != "" {
		_ = os.RemoveAll(b.dir) // what stays is in the temporary directory
	}
}
