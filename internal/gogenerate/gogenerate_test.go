package gogenerate

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The right commands are those that go generate -n prints.
func TestCommands(t *testing.T) {
	t.Setenv("DEFS", "my defs")
	text := strings.ReplaceAll(`// Package gpus has a comment.
package gpus_test

@ tblgo gen $GOPACKAGE.td -o "a b\x41.go"
@ -command tg go run tblgo -D$GOOS
@	tg ${GOFILE}.td $GOLINE $DOLLAR $DEFS $GOARCH`+"\r"+`
@x not this
 @ nor this
`, "@", "//go:generate")
	file := filepath.Join(t.TempDir(), "doc_test.go")
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	want, err := exec.CommandContext(t.Context(), "go", "generate", "-n", file).CombinedOutput()
	if err != nil {
		t.Fatal(err, string(want))
	}
	got := ""
	for _, words := range commands(file, text) {
		got += strings.Join(words, " ") + "\n"
	}
	if diff := cmp.Diff(string(want), got); diff != "" || got == "" {
		t.Errorf("(-go generate +got)\n%s", diff)
	}
}
