package outfile

import (
	"slices"
	"strings"
	"syscall"
)

const maxAttribute = 64 << 10 // bytes in a list of names, or in a value

// copyAttributes gives a file the extended attributes of another, and no others.
// Among them is the access list, which a new file inherits from its directory.
func copyAttributes(from, to string) error {
	wanted := attributeNames(from)
	for _, name := range attributeNames(to) {
		if slices.Contains(wanted, name) {
			continue
		}
		if err := syscall.Removexattr(to, name); err != nil {
			return err
		}
	}
	value := make([]byte, maxAttribute)
	for _, name := range wanted {
		n, err := syscall.Getxattr(from, name, value)
		if err == nil {
			err = syscall.Setxattr(to, name, value[:n], 0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func attributeNames(path string) []string {
	list := make([]byte, maxAttribute)
	n, err := syscall.Listxattr(path, list)
	if err != nil {
		return nil // the file system has no attributes
	}
	return strings.FieldsFunc(string(list[:n]), func(r rune) bool { return r == 0 })
}
