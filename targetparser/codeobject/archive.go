package codeobject

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

// The archives of ar: static libraries, and Debian's packages. A thin archive has
// only the names of its members, which are files of their own.
const (
	archiveMagic     = "!<arch>\n"
	thinArchiveMagic = "!<thin>\n"
)

type archiveHeader struct {
	Name [16]byte
	_    [32]byte
	Size [10]byte
	End  [2]byte
}

func (w *walker) archive(s span, thin bool, p place) error {
	const headerSize = 60
	if thin && p.dir == "" {
		w.leaveUnread(p, "a thin archive without the files that it names")
		return nil
	}
	var longNames []byte
	for at := uint64(len(archiveMagic)); at < s.size; {
		h, err := readRecord[archiveHeader](s, "an archive member's header", le, at)
		if err != nil {
			return err
		}
		size, err := strconv.ParseUint(strings.TrimSpace(string(h.Size[:])), 10, 64)
		if err != nil || string(h.End[:]) != "`\n" {
			return fmt.Errorf("the archive member at offset %d has a corrupt header", at)
		}
		name := strings.TrimSpace(string(h.Name[:]))
		isIndex, isNames := name == "/" || name == "/SYM64/", name == "//"
		if thin && !isIndex && !isNames {
			size = 0
		}
		data, err := s.sub("an archive member", at+headerSize, size)
		if err != nil {
			return err
		}
		at = alignUp(at+headerSize+size, 2)

		switch {
		case isIndex:
		case isNames:
			longNames, err = data.read("the archive's names", 0, size)
			longNames = bytes.ReplaceAll(longNames, []byte{0}, []byte{'\n'}) // as Microsoft ends them
		default:
			err = w.archiveMember(name, longNames, data, thin, p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) archiveMember(field string, longNames []byte, data span, thin bool, p place) error {
	name, data, err := memberName(field, longNames, data)
	if err != nil {
		return err
	}
	return w.member(name, p, func(inside place) error {
		if thin {
			return w.thinMember(p.dir, name, inside)
		}
		return w.walk(data, inside)
	})
}

// memberName returns the name that a header's field stands for, and the member's data without it.
func memberName(field string, longNames []byte, data span) (_ string, _ span, err error) {
	name := []byte(field)
	// After a colon, a thin archive says where the member lies in another archive.
	reference, _, _ := strings.Cut(field, ":")
	if offset, ok := numberAfter("/", reference); ok {
		name, err = data.nameAt(longNames, offset, '\n')
	} else if length, ok := numberAfter("#1/", field); ok { // BSD puts the name before the data
		name, err = data.read("an archive member's name", 0, length)
		data = data.from(length)
	}
	return strings.TrimRight(string(name), "/\x00"), data, err
}

// thinMember reads a file that a thin archive in dir names, unless it has been read.
func (w *walker) thinMember(dir, name string, p place) error {
	path := name
	if !filepath.IsAbs(name) {
		path = dir + string(filepath.Separator) + name // Join would take ".." out, though dir may be a link
	}
	path, err := filepath.EvalSymlinks(path)
	if err != nil || w.thinMembers[path] {
		return err
	}
	w.thinMembers[path] = true
	file, size, err := openRegular(path)
	if err != nil {
		return err
	}
	defer file.Close()
	p.dir = filepath.Dir(path)
	return w.walk(w.addFile(file, size), p)
}

func numberAfter(prefix, s string) (uint64, bool) {
	digits, ok := strings.CutPrefix(s, prefix)
	n, err := strconv.ParseUint(digits, 10, 32)
	return n, ok && err == nil
}
