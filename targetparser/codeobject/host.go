package codeobject

import (
	"bytes"
	"debug/pe"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// The host's files other than ELF: archives, and Windows objects and programs.

const archiveMagic = "!<arch>\n"

type archiveHeader struct {
	Name [16]byte
	_    [32]byte
	Size [10]byte
	End  [2]byte
}

func (w *walker) archive(s span, p place) error {
	const headerSize = 60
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
		member, err := s.sub("an archive member", at+headerSize, size)
		if err != nil {
			return err
		}
		at = alignUp(at+headerSize+size, 2)

		switch name := strings.TrimSpace(string(h.Name[:])); name {
		case "/", "/SYM64/": // the index of symbols
		case "//":
			longNames, err = member.read("the archive's names", 0, size)
			longNames = bytes.ReplaceAll(longNames, []byte{0}, []byte{'\n'}) // as Microsoft ends them
		default:
			err = w.member(name, longNames, member, p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) member(name string, longNames []byte, s span, p place) error {
	if offset, ok := numberAfter("/", name); ok {
		long, err := s.nameAt(longNames, offset, '\n')
		if err != nil {
			return err
		}
		name = string(long)
	} else if length, ok := numberAfter("#1/", name); ok { // BSD puts the name before the data
		long, err := s.read("an archive member's name", 0, length)
		if err != nil {
			return err
		}
		name, s = string(long), s.from(length)
	}
	p.member = strings.TrimRight(name, "/\x00")
	if _, err := w.walk(s, p); err != nil {
		return fmt.Errorf("member %q: %w", p.member, err)
	}
	return nil
}

func numberAfter(prefix, s string) (uint64, bool) {
	digits, ok := strings.CutPrefix(s, prefix)
	n, err := strconv.ParseUint(digits, 10, 32)
	return n, ok && err == nil
}

const programMagic = "MZ"

// isCOFF knows a Windows program by its magic, and an object by its machine.
func isCOFF(head []byte) bool {
	return len(head) >= 2 && (string(head[:2]) == programMagic || le.Uint16(head) == pe.IMAGE_FILE_MACHINE_AMD64)
}

func (w *walker) coff(s span, p place) error {
	const headerSize = 20
	at, err := coffHeaderOffset(s)
	if err != nil {
		return err
	}
	h, err := readRecord[pe.FileHeader](s, "the COFF header", le, at)
	if err != nil {
		return err
	}
	at += headerSize + uint64(h.SizeOfOptionalHeader)
	headers, err := readTable[pe.SectionHeader32](s, "the table of COFF sections", le, at, uint64(h.NumberOfSections))
	if err != nil {
		return err
	}
	stringTable := s.from(uint64(h.PointerToSymbolTable) + uint64(h.NumberOfSymbols)*pe.COFFSymbolSize)
	var sections []section
	for _, header := range headers {
		if header.PointerToRawData == 0 {
			continue
		}
		name := header.Name[:]
		if offset, ok := numberAfter("/", cString(name)); ok {
			const longestOfInterest = 128
			if name, err = stringTable.from(offset).head(longestOfInterest); err != nil {
				return err
			}
		}
		data, err := s.sub("a COFF section", uint64(header.PointerToRawData), uint64(header.SizeOfRawData))
		if err != nil {
			return err
		}
		sections = append(sections, section{cString(name), data})
	}
	return w.hostFile(sections, p)
}

// coffHeaderOffset steps over what a program has before its COFF header.
func coffHeaderOffset(s span) (uint64, error) {
	const pointerOffset, signature = 0x3c, "PE\x00\x00"
	if head, err := s.head(len(programMagic)); err != nil || string(head) != programMagic {
		return 0, err
	}
	at, err := readRecord[uint32](s, "the DOS header", le, pointerOffset)
	if err != nil {
		return 0, err
	}
	found, err := s.read("the PE signature", uint64(at), uint64(len(signature)))
	if err == nil && string(found) != signature {
		err = errors.New("the Windows program has no PE signature")
	}
	return uint64(at) + uint64(len(signature)), err
}

func cString(b []byte) string {
	b, _, _ = bytes.Cut(b, []byte{0})
	return string(b)
}
