package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// TestEndToEnd runs the projects in the top-level testdata, whose README.md describes them.
func TestEndToEnd(t *testing.T) {
	t.Parallel()
	lists, _ := filepath.Glob("../../testdata/*/commands.txt")
	if len(lists) == 0 {
		t.Fatal("no projects")
	}
	for _, list := range lists {
		dir := filepath.Dir(list)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(list)
			if err != nil {
				t.Fatal(err)
			}
			for line := range strings.Lines(string(text)) {
				if words := strings.Fields(line); len(words) > 0 && words[0] != "#" {
					compareWithGolden(t, filepath.Join(dir, words[0]), outputOf(t, dir, words[1:]))
				}
			}
		})
	}
}

// outputOf returns all that a command prints, and its exit status unless that is 0.
func outputOf(t *testing.T, dir string, command []string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return fmt.Appendln(output, exit)
	} else if err != nil {
		t.Fatal(err)
	}
	return output
}

// compareWithGolden can refresh a golden, unless its values come from outside.
func compareWithGolden(t *testing.T, path string, got []byte) {
	t.Helper()
	want, err := os.ReadFile(path)
	switch {
	case err == nil && bytes.Equal(want, got):
	case os.Getenv("UPDATE_GOLDEN") == "1" && filepath.Ext(path) != ".want":
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("%s (-want +got):\n%s", path, cmp.Diff(string(want), string(got)))
	}
}
