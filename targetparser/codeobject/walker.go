package codeobject

import (
	"errors"
	"fmt"
	"io"
)

// A walker finds the bundles of one file.
type walker struct {
	options Options
	current Bundle // what is found belongs to it
	yield   func(Bundle, error) bool
	stopped bool    // yield wants no more
	failed  []error // of the members that could not be read

	fileSize   uint64 // with the members of thin archives
	unpackable uint64 // bytes that may still be decompressed
	spare      []byte // see hold

	thinMembers map[string]bool // the files that thin archives have led to
}

func newWalker(options Options, yield func(Bundle, error) bool) *walker {
	return &walker{options: options, yield: yield, unpackable: CompressionSlack, thinMembers: map[string]bool{}}
}

// addFile returns all of a file, whose size adds to what may be unpacked.
func (w *walker) addFile(r io.ReaderAt, size int64) span {
	const largest = 1 << 50 // keeps the sums from overflowing
	counted := uint64(min(max(size, 0), largest))
	w.fileSize += counted
	w.unpackable += MaxCompressionRatio * counted
	return newSpan(r, uint64(max(size, 0)))
}

// run yields the bundles of a file, and returns its errors.
func (w *walker) run(r io.ReaderAt, size int64, p place) []error {
	s := w.addFile(r, size)
	f, err := s.format()
	if err == nil {
		err = w.attempt(func() error { return w.walk(s, p) })
	}
	w.finishBundle()
	switch {
	case w.stopped:
		return nil
	case err != nil:
		return append(w.failed, err)
	case f.layout == notRead, f.layout == plainData && w.current.Number == 0:
		return []error{ErrFormat}
	}
	return w.failed
}

// errStopped unwinds the walk. No caller sees it.
var errStopped = errors.New("no more bundles are wanted")

// A limitError says that a file asks for more work than the limits allow.
type limitError string

func (e limitError) Error() string { return string(e) }

// endsWalk reports whether nothing more of the file may be read after an error.
func endsWalk(err error) bool {
	_, pastLimit := errors.AsType[limitError](err)
	return pastLimit || errors.Is(err, errStopped)
}

// A place is where something lies among the containers of a file.
type place struct {
	member     string // of an archive, after those of the archives around that one
	entry      string // of a bundle
	dir        string // that holds the file; "" for what is no file on disk
	inBundle   bool
	depth      int
	compressed bool // whether it lies in a compressed bundle
}

// enterBundle returns p inside a bundle, which is a new one unless p is in one.
func (w *walker) enterBundle(p place) place {
	if !p.inBundle {
		w.finishBundle()
		w.current = Bundle{Number: w.current.Number + 1, Member: p.member}
	}
	p.inBundle = true
	return p
}

func (w *walker) finishBundle() {
	if !w.stopped && !w.current.empty() {
		w.stopped = !w.yield(w.current, nil)
	}
}

// attempt calls read. If that fails, it drops the bundle that read left unfinished.
func (w *walker) attempt(read func() error) error {
	before := w.current.Number
	err := read()
	if err != nil && w.current.Number != before {
		w.current = Bundle{Number: w.current.Number}
	}
	return err
}

// leaveUnread records something at p that could hold GPU code.
func (w *walker) leaveUnread(p place, what string) {
	w.enterBundle(p)
	w.current.Unread = what
}

// member calls read for one member of an archive, unless that is to be skipped. A
// member that cannot be read does not keep the others from being read.
func (w *walker) member(name string, p place, read func(place) error) error {
	if p.member != "" {
		name = p.member + "/" + name
	}
	if w.options.Skip != nil && w.options.Skip(name) {
		return nil
	}
	p.member, p.dir = name, ""
	err := w.attempt(func() error { return read(p) })
	if err == nil {
		return nil
	}
	err = fmt.Errorf("member %q: %w", name, err)
	if endsWalk(err) {
		return err
	}
	w.failed = append(w.failed, err)
	return nil
}

// descend returns p one container deeper.
func (w *walker) descend(p place) (place, error) {
	if w.stopped {
		return p, errStopped
	}
	p.depth++
	if p.depth > MaxNesting {
		return p, limitError(fmt.Sprintf("containers are nested more than %d deep", MaxNesting))
	}
	return p, nil
}

// walk reads whatever s holds.
func (w *walker) walk(s span, p place) error {
	f, err := s.format()
	if err != nil {
		return err
	}
	p, err = w.descend(p)
	if err != nil {
		return err
	}
	switch f.layout {
	case elfLayout:
		return w.elf(s, p)
	case coffLayout:
		return w.coff(s, p)
	case containerLayout:
		return w.containers(s, p)
	case archiveLayout, thinArchiveLayout:
		return w.archive(s, f.layout == thinArchiveLayout, p)
	case zipLayout:
		return w.zip(s, p)
	case tarLayout:
		return w.tarFile(s, p)
	case compressedLayout:
		return w.compressedStream(s.reader(), f, p)
	case notRead:
		w.leaveUnread(p, f.name)
		return nil
	}
	return w.search(s, p)
}
