package syntax

import (
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// TestLLVMTreeFormat formats every file of the LLVM tree in LLVM_SRC, and those
// that Debian's packages install. Only blanks may change, and only once. If
// llvm-tblgen-22 is installed, it must also find the same records afterwards.
func TestLLVMTreeFormat(t *testing.T) {
	source := os.Getenv("LLVM_SRC")
	if source == "" {
		t.Skip("LLVM_SRC is not set")
	}
	t.Run("source", func(t *testing.T) {
		formatted := formatTree(t, source)
		llvm := "llvm"
		if _, err := os.Stat(filepath.Join(source, llvm)); err != nil {
			llvm = "."
		}
		targets, _ := os.ReadDir(filepath.Join(source, llvm, "lib", "Target"))
		for _, target := range targets {
			dir := filepath.Join("lib", "Target", target.Name())
			root := filepath.Join(dir, strings.Replace(target.Name(), "PowerPC", "PPC", 1)+".td")
			if _, err := os.Stat(filepath.Join(source, llvm, root)); err == nil {
				if !sameRecords(t, filepath.Join(source, llvm), filepath.Join(formatted, llvm), "-Iinclude", "-I"+dir, "-Ilib/Target", root) {
					t.Errorf("llvm-tblgen does not accept %s", root)
				}
			}
		}
	})
	t.Run("installed", func(t *testing.T) {
		out, err := exec.Command("llvm-config-22", "--includedir").Output()
		if err != nil {
			t.Skip("llvm-config-22 is not installed")
		}
		dir := strings.TrimSpace(string(out))
		formatted := formatTree(t, dir)
		accepted := 0
		for _, name := range tableGenFiles(t, dir) {
			if sameRecords(t, dir, formatted, "-I.", "-I"+filepath.Dir(name), name) {
				accepted++
			}
		}
		if t.Logf("llvm-tblgen accepts %d files alone", accepted); accepted == 0 {
			t.Error("no records were compared")
		}
	})
}

// tableGenFiles lists the .td files below dir. It follows the links that stand directly in dir.
func tableGenFiles(t *testing.T, dir string) []string {
	t.Helper()
	tops, _ := fs.Glob(os.DirFS(dir), "*")
	var names []string
	for _, top := range tops {
		err := fs.WalkDir(os.DirFS(dir), top, func(name string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() && strings.HasSuffix(name, ".td") {
				names = append(names, name)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(names) == 0 {
		t.Fatalf("no .td files in %s", dir)
	}
	return names
}

// formatTree checks each file below dir, and returns a directory of the results.
func formatTree(t *testing.T, dir string) string {
	t.Helper()
	out := t.TempDir()
	var files, refused, lines, changed int
	for _, name := range tableGenFiles(t, dir) {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		source, result := string(data), string(data)
		if _, errs := Parse(diag.NewFile(name, source), Config{}); errs.HasErrors() {
			if refused++; !strings.Contains(name, "test/") {
				t.Errorf("%v", errs)
			}
		} else {
			result = checkFormat(namedFailer{t, name}, source)
			before := strings.Split(source, "\n")
			for i, line := range strings.Split(strings.TrimSuffix(result, "\n"), "\n") {
				if lines++; line != before[i] {
					changed++
				}
			}
			files++
		}
		path := filepath.Join(out, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(result), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	t.Logf("%d files formatted, %d with syntax errors; %d of %d lines changed", files, refused, changed, lines)
	return out
}

type namedFailer struct {
	*testing.T
	name string
}

func (t namedFailer) Fatalf(format string, args ...any) { t.T.Fatalf(t.name+": "+format, args...) }

// sameRecords compares llvm-tblgen's records in two directories, and reports whether it accepts the input.
func sameRecords(t *testing.T, before, after string, args ...string) bool {
	t.Helper()
	tool, err := exec.LookPath("llvm-tblgen-22")
	if err != nil {
		t.Skip("llvm-tblgen-22 is not installed, so only the tokens were compared")
	}
	records := func(dir string) (digest string, ok bool) {
		cmd, sum := exec.Command(tool, args...), sha256.New()
		cmd.Dir, cmd.Stdout = dir, sum
		ok = cmd.Run() == nil
		return string(sum.Sum(nil)), ok
	}
	want, accepted := records(before)
	if got, ok := records(after); ok != accepted || got != want {
		t.Errorf("%s: the records changed", args[len(args)-1])
	}
	return accepted
}
