package codeobject

import (
	"debug/elf"
	"encoding/binary"
	"strings"
	"sync"
)

// A program can carry GPU code as an array of bytes, and load it by itself. Nothing
// says where such an array lies, so all data is searched for the headers of code. A magic
// alone is no evidence, since every program that reads these formats has them as strings.

// A signature tells the header of one format from data that merely has its magic.
type signature struct {
	start    string // the magic, and what must follow if that is shorter than stride+1
	isHeader func(head *[signatureSize]byte) bool
}

// signatureSize is how many bytes a signature looks at. No code is as small.
const signatureSize = 64

var signatures = []signature{
	{elfMagic + "\x01", isCodeObjectHeader},
	{elfMagic + "\x02", isCodeObjectHeader},
	{bundleMagic, isBundleHeader},
	{compressedMagic + "\x01", isCompressedHeader},
	{compressedMagic + "\x02", isCompressedHeader},
	{compressedMagic + "\x03", isCompressedHeader},
	{offloadMagic + "\x01", isOffloadHeader},
	{offloadMagic + "\x02", isOffloadHeader},
}

func isCodeObjectHeader(head *[signatureSize]byte) bool {
	var h elf.Header64 // an ELF32 header is the same as far as its Version
	_, err := binary.Decode(head[:], le, &h)
	return err == nil && elf.Machine(h.Machine) == elf.EM_AMDGPU && elf.Version(h.Version) == elf.EV_CURRENT
}

// isBundleHeader wants a first entry whose ID begins with one of the bundler's kinds.
func isBundleHeader(head *[signatureSize]byte) bool {
	const firstID = len(bundleMagic) + 8 + 24 // after the count, and the entry's three numbers
	kind, _, _ := strings.Cut(string(head[firstID:]), "-")
	idLength := le.Uint64(head[firstID-8:])
	return idLength <= longestEntryID && (kind == "host" || kind == "hip" || kind == "hipv4" || kind == "openmp")
}

// isCompressedHeader wants a payload that begins as its method's do.
func isCompressedHeader(head *[signatureSize]byte) bool {
	const zlibMagic = "\x78"
	version, method := head[4], le.Uint16(head[6:])
	payload := string(head[compressedHeaderSizes[version]:])
	return method == methodZlib && strings.HasPrefix(payload, zlibMagic) ||
		method == methodZstd && strings.HasPrefix(payload, zstdMagic)
}

// isOffloadHeader wants the entries right after the header.
func isOffloadHeader(head *[signatureSize]byte) bool {
	var h offloadHeader
	size, err := binary.Decode(head[:], le, &h)
	return err == nil && h.EntryOffset == uint64(size)
}

// The search looks at two bytes in every four. Wherever a signature lies, one such pair is
// among its first five bytes, so only a pair that occurs there calls for a closer look. That
// takes a third of the time of bytes.Index for each magic.
const stride = 4

// pairs says of each pair of bytes, as a number, whether it occurs in the first five of a signature.
var pairs = sync.OnceValue(func() *[1 << 16]uint8 {
	table := new([1 << 16]uint8)
	for _, s := range signatures {
		for i := range stride {
			table[le.Uint16([]byte(s.start[i:]))] = 1
		}
	}
	return table
})

// firstHeader returns where the first header of code begins that lies whole in data, or -1.
func firstHeader(data []byte) int {
	const blockSize = 8 * stride
	occurs := pairs()
	for at := 0; at+signatureSize <= len(data); at += blockSize {
		block := (*[blockSize + 1]byte)(data[at:])
		pair := func(n int) uint8 { return occurs[le.Uint16(block[n*stride+stride-1:])] }
		if pair(0)|pair(1)|pair(2)|pair(3)|pair(4)|pair(5)|pair(6)|pair(7) == 0 {
			continue
		}
		for i := at; i < at+blockSize && i+signatureSize <= len(data); i++ {
			if occurs[le.Uint16(data[i:])] != 0 && isHeader((*[signatureSize]byte)(data[i:])) {
				return i
			}
		}
	}
	return -1
}

func isHeader(head *[signatureSize]byte) bool {
	for _, s := range signatures {
		if string(head[:len(s.start)]) == s.start {
			return s.isHeader(head)
		}
	}
	return false
}
