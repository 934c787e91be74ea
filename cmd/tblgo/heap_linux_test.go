//go:build amd64 || arm64

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestRunsInLimitedAddressSpace(t *testing.T) {
	dir := t.TempDir()
	program, input := filepath.Join(dir, "tblgo"), filepath.Join(dir, "a.td")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if err := os.WriteFile(input, []byte("class C<int n> { int v = n; } foreach i = 0...199999 in def R#i : C<i>;"), 0o644); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("sh", "-c", `ulimit -v 1000000 && exec "$0" check "$1"`, program, input).CombinedOutput(); err != nil {
		t.Errorf("%v: %.300s", err, out)
	}
}

// A release of Go that takes its stacks from elsewhere would lose the hint in silence.
func TestAStackMarksAStretch(t *testing.T) {
	if _, err := os.Stat("/sys/kernel/mm/transparent_hugepage"); err != nil {
		t.Skip("the kernel has no huge pages")
	}
	const frame = 12 << 20
	if s, ok := markStretch[[frame]byte](); !ok || s.end-s.start < frame {
		t.Errorf("got %+v, %v; want at least %d bytes", s, ok, frame)
	}
}
