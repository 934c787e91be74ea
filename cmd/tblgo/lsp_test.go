package main

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/internal/lsp"
)

func TestRootsOfGenerateLines(t *testing.T) {
	for line, want := range map[string][]lsp.Root{
		"gen -o x.go -I a -Ib -DON --table T --package p x.td": {
			{File: "x.td", IncludeDirs: []string{"a", "b"}, Defines: []string{"ON"}, Tables: []string{"T"}},
		},
		"check x.td y.td -I a": {{File: "x.td", IncludeDirs: []string{"a"}}, {File: "y.td", IncludeDirs: []string{"a"}}},
		"fmt -w x.td":          nil,
		"gen --no-such x.td":   nil,
		"gen --help":           nil,
		"":                     nil,
	} {
		if diff := cmp.Diff(want, rootsOf(strings.Fields(line))); diff != "" {
			t.Errorf("%q (-want +got)\n%s", line, diff)
		}
	}
}

const initialize = `"id":1,"method":"initialize","params":{}`

// serve runs tblgo lsp on some messages, and returns its output.
func serve(t *testing.T, flags []string, messages ...string) string {
	t.Helper()
	var stdin, stdout, stderr bytes.Buffer
	for _, m := range messages {
		content := `{"jsonrpc":"2.0",` + m + "}"
		fmt.Fprintf(&stdin, "Content-Length: %d\r\n\r\n%s", len(content), content)
	}
	status := run(&env{ctx: t.Context(), stdin: &stdin, stdout: &stdout, stderr: &stderr}, append([]string{"lsp"}, flags...))
	if status != cli.ExitOK || stderr.Len() > 0 {
		t.Errorf("got status %d and the errors %q", status, &stderr)
	}
	return stdout.String()
}

func TestLSPTakesTheFlagsOfEditors(t *testing.T) {
	flags := []string{"--stdio", fmt.Sprint("--clientProcessId=", os.Getpid()), "--tablegen-compilation-database=not/there.yml"}
	if got := serve(t, flags, initialize); !strings.Contains(got, `"hoverProvider":true`) {
		t.Errorf("got %s", got)
	}
}

// The whole way from a go:generate line, read by the command's own parser, to the root that a fragment is checked through.
func TestLSPChoosesTheRootOfAGenerateLine(t *testing.T) {
	tree, err := txtar.FS(txtar.Parse([]byte(`
-- go.mod --
-- gpus/doc.go --
package gpus
` + "//go:generate" + ` go tool tblgo gen -I ../parts -DWIDE -o=x.go $GOPACKAGE.td
-- gpus/gpus.td --
#ifdef WIDE
defvar Width = 64;
#endif
include "part.td"
-- parts/other.td --
defvar Width = 32;
include "part.td"
-- parts/part.td --
defvar Mine = Width;
`)))
	dir := t.TempDir()
	if err := errors.Join(err, os.CopyFS(dir, tree)); err != nil {
		t.Fatal(err)
	}
	uri := url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(dir), "parts/part.td")}
	hover := fmt.Sprintf(`"id":2,"method":"textDocument/hover","params":{"textDocument":{"uri":"%s"},"position":{"line":0,"character":8}}`, &uri)
	if got := serve(t, nil, initialize, hover); !strings.Contains(got, "int Mine = 64;") {
		t.Errorf("got %s", got)
	}
}
