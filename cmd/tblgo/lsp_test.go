package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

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

func TestLSPUsesStandardStreams(t *testing.T) {
	const request = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}`
	var stdout, stderr strings.Builder
	stdin := strings.NewReader(fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(request), request))
	status := run(&env{ctx: t.Context(), stdin: stdin, stdout: &stdout, stderr: &stderr}, []string{"lsp", "--stdio"})
	if status != 0 || !strings.Contains(stdout.String(), `"hoverProvider":true`) || stderr.Len() > 0 {
		t.Errorf("got status %d, output %q and errors %q", status, &stdout, &stderr)
	}
}
