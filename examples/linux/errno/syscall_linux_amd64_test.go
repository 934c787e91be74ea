package errno_test

import (
	"syscall"
	"testing"

	"github.com/tblgo/tblgo/examples/linux/errno"
)

func TestAgreesWithPackageSyscall(t *testing.T) {
	for e := range errno.AllErrno() {
		want := syscall.Errno(e)
		if e.Error() != want.Error() || e.Temporary() != want.Temporary() {
			t.Errorf("%s: got %q and %v, want %q and %v", e.String(), e.Error(), e.Temporary(), want, want.Temporary())
		}
	}
}
