package outfile

import (
	"os"
	"syscall"
)

// copyIdentity reports whether a new file can take this one's place, which it can
// unless there are hard links. It has the permissions that its directory gives.
func (f *File) copyIdentity(*os.File) bool {
	file, err := os.Open(f.path)
	if err != nil {
		return false
	}
	defer file.Close()
	var info syscall.ByHandleFileInformation
	return syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info) != nil || info.NumberOfLinks <= 1
}

// raise ends the process, as the interrupt that was held would have.
func raise(os.Signal) {
	const statusControlCExit = 0xC000013A
	syscall.ExitProcess(statusControlCExit)
}
