package errno_test

import (
	"errors"
	"fmt"

	"github.com/tblgo/tblgo/examples/linux/errno"
)

//go:generate go run ../../../cmd/tblgo gen errno.td

func Example() {
	err := fmt.Errorf("rmdir: %w", errno.ENOTEMPTY)
	fmt.Println(err, errors.Is(err, errno.Errno(39)))

	denied, _ := errno.ByText("Permission denied")
	other, _ := denied.SeeAlso()
	fmt.Println(denied.String(), other.String(), errno.Errno(77).String())
	// Output:
	// rmdir: directory not empty true
	// EACCES EPERM Errno(77)
}
