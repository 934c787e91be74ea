package main

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

// The tree is a small one in LLVM 21's form, with some facts changed.
func TestReport(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/changed.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	tree, err := readTree(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	boards, err := readBoards(dir + "/amdgpu.ids")
	if err != nil {
		t.Fatal(err)
	}
	gpus := compareGPUs(tree)
	if absent := gpus[3].lines[0]; !strings.Contains(absent, " gfx942 ") || strings.Contains(absent, "gfx90a") {
		t.Errorf("got %q as the GPUs that the tree lacks", absent)
	}
	var got strings.Builder
	findings := report(&got, append(gpus[:3], compareBoards(boards)...))
	if diff := cmp.Diff(string(archive.Comment), got.String()); diff != "" || findings != 10 {
		t.Errorf("%d findings\n%s", findings, diff)
	}
	_, err = readBoards(dir + "/llvm/lib/Target/AMDGPU/R600.td")
	if err == nil || !strings.Contains(err.Error(), "R600.td:1:") {
		t.Errorf("got %v for a file that is no amdgpu.ids", err)
	}
}
