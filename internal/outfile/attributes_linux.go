package outfile

import (
	"strings"
	"syscall"
)

// copyAttributes copies a file's extended attributes, among which is its access list.
func copyAttributes(from, to string) error {
	const most = 64 << 10 // bytes in a list of names, or in a value
	buffer := make([]byte, most)
	n, _ := syscall.Listxattr(from, buffer) // a file system without attributes gives an error
	for name := range strings.FieldsFuncSeq(string(buffer[:max(n, 0)]), func(r rune) bool { return r == 0 }) {
		n, err := syscall.Getxattr(from, name, buffer)
		if err == nil {
			err = syscall.Setxattr(to, name, buffer[:n], 0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
