//go:build unix

package outfile

import (
	"os"
	"syscall"
	"time"
)

// copyIdentity gives temp the file's owner, group, mode and extended attributes.
// It reports whether temp can now take the file's place.
func (f *File) copyIdentity(temp *os.File) bool {
	stat, ok := f.info.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 1 && temp.Chown(int(stat.Uid), int(stat.Gid)) == nil &&
		copyAttributes(f.path, temp.Name()) == nil && temp.Chmod(f.info.Mode()) == nil
}

// raise lets a signal that was held have its effect.
func raise(s os.Signal) {
	if number, ok := s.(syscall.Signal); ok && syscall.Kill(os.Getpid(), number) == nil {
		time.Sleep(time.Second) // another thread may get it, and this one must not start the next write
	}
}
