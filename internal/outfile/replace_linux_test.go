package outfile_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tblgo/tblgo/internal/outfile"
)

func replace(t *testing.T, name, text string) {
	t.Helper()
	file, err := outfile.Open(name)
	must(t, err)
	must(t, file.Replace([]byte(text)))
}

// expect checks that the working directory has just these entries, and that each reads as text.
func expect(t *testing.T, text string, names ...string) {
	t.Helper()
	if got, _ := filepath.Glob("*"); strings.Join(got, " ") != strings.Join(names, " ") {
		t.Errorf("the directory has %q, want %q", got, names)
	}
	for _, name := range names {
		if got, err := os.ReadFile(name); err != nil || string(got) != text {
			t.Errorf("%s has %q, %v; want %q", name, got, err, text)
		}
	}
}

func stat(t *testing.T, name string) (s syscall.Stat_t) {
	t.Helper()
	must(t, syscall.Lstat(name, &s))
	return s
}

func TestHardLinksStay(t *testing.T) {
	t.Chdir(t.TempDir())
	replace(t, "a", "first")
	must(t, os.Link("a", "b"))
	for _, text := range []string{"a longer one", "short", "equal"} {
		replace(t, "a", text)
		expect(t, text, "a", "b")
	}
}

func TestLinksStay(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("real/deep", 0o777))
	must(t, os.Symlink("real/deep", "door"))
	must(t, os.Symlink("../../door/../b", "real/deep/a"))
	must(t, os.Symlink("target", "real/b"))
	replace(t, "door/a", "dangling")
	replace(t, "door/../b", "whole")
	must(t, os.Remove("real/deep/a"))
	must(t, os.Remove("real/deep"))
	t.Chdir("real")
	expect(t, "whole", "b", "target")
}

func TestOwnerModeAndAttributesStay(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("needs root")
	}
	t.Chdir(t.TempDir())
	must(t, os.Chown(".", 0, 77))
	must(t, os.Chmod(".", 0o777|fs.ModeSetgid))
	replace(t, "a", "new")
	if got := stat(t, "a").Gid; got != 77 {
		t.Errorf("a new file has the group %d, want its directory's", got)
	}
	must(t, os.Chown("a", 1234, 5678))
	must(t, os.Chmod("a", 0o640))
	hasAttributes := syscall.Setxattr("a", "user.note", []byte("kept"), 0) == nil
	before := stat(t, "a")
	replace(t, "a", "again")
	expect(t, "again", "a")
	if s := stat(t, "a"); s.Uid != 1234 || s.Gid != 5678 || s.Mode&0o7777 != 0o640 || s.Ino == before.Ino {
		t.Errorf("got owner %d:%d and mode %o in the inode %d, which was %d", s.Uid, s.Gid, s.Mode, s.Ino, before.Ino)
	}
	note := make([]byte, 4)
	if _, err := syscall.Getxattr("a", "user.note", note); hasAttributes && string(note) != "kept" {
		t.Errorf("the attribute is %q, %v", note, err)
	}
}

func TestDefaultAccessListIsNotInherited(t *testing.T) {
	t.Chdir(t.TempDir())
	replace(t, "a", "old")
	must(t, os.Chmod("a", 0o640))
	if err := exec.Command("setfacl", "--default", "--modify", "user:1234:r", ".").Run(); err != nil {
		t.Skip("needs setfacl, and a file system with access lists")
	}
	replace(t, "a", "new")
	expect(t, "new", "a")
	got, err := exec.Command("getfacl", "--omit-header", "a").Output()
	if want := "user::rw-\ngroup::r--\nother::---\n\n"; err != nil || string(got) != want {
		t.Errorf("got the access list %q, %v; want %q", got, err, want)
	}
}

// The test runs itself again with mounts of its own, as a container has that is given one file.
func TestMountPointIsWritten(t *testing.T) {
	const variable = "OUTFILE_TEST_MOUNTS"
	if os.Getenv(variable) != "" {
		must(t, syscall.Mount("host", "a", "", syscall.MS_BIND, ""))
		replace(t, "a", "in a directory that can be written")
		must(t, syscall.Mount(".", ".", "", syscall.MS_BIND|syscall.MS_REC, ""))
		dir, err := os.Getwd()
		must(t, err)
		must(t, syscall.Mount("", dir, "", syscall.MS_REMOUNT|syscall.MS_BIND|syscall.MS_RDONLY, ""))
		replace(t, filepath.Join(dir, "a"), "new")
		return
	}
	if exec.Command("unshare", "--mount", "true").Run() != nil {
		t.Skip("needs the right to mount")
	}
	self, err := os.Executable()
	must(t, err)
	t.Chdir(t.TempDir())
	t.Setenv(variable, "1")
	replace(t, "host", "old")
	replace(t, "a", "hidden")
	if out, err := exec.Command("unshare", "--mount", self, "-test.run=^"+t.Name()+"$").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	must(t, os.Remove("a"))
	expect(t, "new", "host")
}

func TestFailureLeavesTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	replace(t, "a", "old")
	file, err := outfile.Open("a")
	must(t, err)
	failure := errors.New("no more")
	if err := file.Stream(func(w io.Writer) error { _, _ = io.WriteString(w, "half"); return failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	expect(t, "old", "a")
}

// The test runs itself again, as a writer that is told to end halfway.
func TestInterruptLeavesTheOldFile(t *testing.T) {
	const variable = "OUTFILE_TEST_WRITER"
	if os.Getenv(variable) != "" {
		file, err := outfile.Open("a")
		must(t, err)
		t.Fatal(file.Stream(func(w io.Writer) (err error) {
			for err = syscall.Kill(os.Getpid(), syscall.SIGTERM); err == nil; {
				_, err = io.WriteString(w, "more")
			}
			return err
		}))
	}
	self, err := os.Executable()
	must(t, err)
	t.Chdir(t.TempDir())
	t.Setenv(variable, "1")
	replace(t, "a", "old")
	if out, err := exec.Command(self, "-test.run=^"+t.Name()+"$").CombinedOutput(); err == nil || err.Error() != "signal: terminated" {
		t.Errorf("the writer ended with %v: %s", err, out)
	}
	expect(t, "old", "a")
}
