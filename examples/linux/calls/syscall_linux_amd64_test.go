package calls_test

import (
	"syscall"
	"testing"

	"github.com/tblgo/tblgo/examples/linux/calls"
)

func TestAgreesWithPackageSyscall(t *testing.T) {
	want := map[calls.Call]int{
		calls.Read: syscall.SYS_READ, calls.Write: syscall.SYS_WRITE, calls.Open: syscall.SYS_OPEN,
		calls.Close: syscall.SYS_CLOSE, calls.Rename: syscall.SYS_RENAME, calls.Mkdir: syscall.SYS_MKDIR,
		calls.Rmdir: syscall.SYS_RMDIR,
	}
	for call := range calls.AllCall() {
		if int(call) != want[call] {
			t.Errorf("%s: got %d, want %d", call, int(call), want[call])
		}
	}
}
