package outfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"syscall"
)

// Replace makes text the file's content, unless it holds that already.
func (f *File) Replace(text []byte) error {
	if f.Holds(text) {
		return nil
	}
	return f.Stream(func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}

// Stream makes what write writes the file's content. If write fails, the file stays as it was.
//
// The text goes to a new file beside the old, which then takes the old one's name
// in one step. Where a new file could not be all that the old one was, because that has
// hard links, is a mount point or has an owner whom we may not set, it is copied into the old one.
// An interrupt takes effect once the file is whole, old or new, and nothing else is left.
func (f *File) Stream(write func(io.Writer) error) error {
	held := holdInterrupts()
	defer held.release()
	err := f.replace(func(w io.Writer) error { return write(interruptible{w, held}) })
	// The message is without the temporary file's name.
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", f.Name, err)
	}
	return nil
}

func (f *File) replace(write func(io.Writer) error) error {
	temp, beside, err := f.createTemp()
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	defer temp.Close()
	if err := write(temp); err != nil {
		return err
	}
	canStandIn := beside && (f.info == nil || f.copyIdentity(temp))
	if err := cmp.Or(temp.Sync(), temp.Close()); err != nil {
		return err
	}
	if canStandIn {
		err := os.Rename(temp.Name(), f.path)
		if !errors.Is(err, syscall.EBUSY) { // which says that the file is a mount point
			return err
		}
	}
	return f.overwrite(temp.Name()) // should the machine stop meanwhile, temp has the text
}

// createTemp returns a new file, and whether that lies beside this one.
func (f *File) createTemp() (temp *os.File, beside bool, err error) {
	dir := filepath.Dir(f.path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, false, err
	}
	// A new file gets its mode and group from the umask and the directory. A replacement
	// is private until it has the old file's.
	mode := fs.FileMode(0o666)
	if f.info != nil {
		mode = 0o600
	}
	const prefix = ".tblgo-"
	name := filepath.Join(dir, prefix+strconv.FormatUint(rand.Uint64(), 36))
	temp, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if f.info != nil && (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)) {
		temp, err = os.CreateTemp("", prefix) // the file may be ours to write, though its directory is not
		return temp, false, err
	}
	return temp, true, err
}

// overwrite copies the file called source into the old file. The part that
// makes that longer goes first, so that a full disk leaves it as it was.
func (f *File) overwrite(source string) error {
	temp, err := os.Open(source)
	if err != nil {
		return err
	}
	defer temp.Close()
	size, err := temp.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	copyPart := func(from, to int64) error {
		_, err := io.Copy(io.NewOffsetWriter(file, from), io.NewSectionReader(temp, from, to-from))
		return err
	}
	shared := min(size, f.info.Size())
	if err := copyPart(shared, size); err != nil {
		return cmp.Or(file.Truncate(shared), err)
	}
	if err := copyPart(0, shared); err != nil {
		return err
	}
	return cmp.Or(file.Truncate(size), file.Sync())
}

// interrupts holds a signal that asked the process to end.
type interrupts chan os.Signal

func holdInterrupts() interrupts {
	held := make(interrupts, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) {
			signal.Notify(held, s)
		}
	}
	return held
}

func (held interrupts) release() {
	signal.Stop(held)
	if len(held) > 0 {
		raise(<-held)
	}
}

// interruptible is a Writer that gives up once a signal is held.
type interruptible struct {
	io.Writer
	held interrupts
}

func (w interruptible) Write(p []byte) (int, error) {
	if len(w.held) > 0 {
		return 0, errors.New("interrupted")
	}
	return w.Writer.Write(p)
}
