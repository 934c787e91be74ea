package codeobject

import (
	"bytes"
	"debug/pe"
)

// A Windows program is known by its magic, and an object file by its machine.
const (
	programMagic     = "MZ"
	amd64ObjectMagic = "\x64\x86"
)

func (w *walker) coff(s span, p place) error {
	const headerSize = 20
	at, isCOFF, err := coffHeaderOffset(s)
	if err != nil {
		return err
	}
	if !isCOFF {
		return w.search(s, p)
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
			name, err = stringTable.from(offset).head(longestOfInterest)
			if err != nil {
				return err
			}
		}
		data, err := s.sub("a COFF section", uint64(header.PointerToRawData), uint64(header.SizeOfRawData))
		if err != nil {
			return err
		}
		sections = append(sections, section{cString(name), data})
	}
	return w.hostFile(s, sections, p)
}

// coffHeaderOffset steps over what a program has before its COFF header. Any data
// can begin with two given bytes, so it also checks what else those formats fix.
func coffHeaderOffset(s span) (offset uint64, isCOFF bool, _ error) {
	const optionalSizeOffset, pointerOffset, signature = 16, 0x3c, "PE\x00\x00"
	head, err := s.head(pointerOffset + 4)
	if err != nil || len(head) < pointerOffset+4 {
		return 0, false, err
	}
	if !bytes.HasPrefix(head, []byte(programMagic)) {
		return 0, le.Uint16(head[optionalSizeOffset:]) == 0, nil // an object file has no optional header
	}
	offset = uint64(le.Uint32(head[pointerOffset:]))
	found, err := s.from(offset).head(len(signature))
	return offset + uint64(len(signature)), string(found) == signature, err
}

func cString(b []byte) string {
	b, _, _ = bytes.Cut(b, []byte{0})
	return string(b)
}
