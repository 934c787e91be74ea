package survey

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/targetparser/codeobject"
)

// A bundle is one in a known file.
type bundle struct {
	codeobject.Bundle
	file     string
	below    string // the file's path from the directory that was named, if one was
	inMember int    // numbers the bundles of its member from 1, as Number does those of the file
}

// follow works out inMember from the bundle that came before.
func (b *bundle) follow(previous bundle) {
	switch {
	case b.Member == "":
		b.inMember = b.Number
	case b.Member == previous.Member && b.file == previous.file:
		b.inMember = previous.inMember + b.Number - previous.Number
	default:
		b.inMember = 1
	}
}

func (b bundle) where() string { return where(b.file, b.Member, b.inMember) }

// where names a bundle. The first of a file or member needs no number.
func where(file, member string, bundle int) string {
	parts := []string{Printable(file), Printable(member), ""}
	if bundle > 1 {
		parts[2] = fmt.Sprint("bundle ", bundle)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// otherCode says what a bundle has beside code objects, or "" if nothing.
func (b bundle) otherCode() string {
	switch {
	case b.Unread != "":
		return "has " + Printable(b.Unread) + ", which is not read"
	case len(b.Elsewhere) > 0:
		return "has its GPU code in kpack archives, which are not read: " + Printable(strings.Join(b.Elsewhere, ", "))
	case b.SPIRV:
		return "has SPIR-V, which HIP compiles for the GPU at run time"
	case b.Bitcode:
		return "has bitcode or assembly, which is no code object until it is linked"
	}
	return ""
}
