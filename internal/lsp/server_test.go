package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// TestLifeCycle sends all its bytes at once, and compares the outcome of each request.
func TestLifeCycle(t *testing.T) {
	const (
		initialize = `"id":1,"method":"initialize","params":{"capabilities":{},"initializationOptions":[]}`
		open       = `"method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:1","version":1,"text":"def A;"}}`
		hover      = `"id":"h","method":"textDocument/hover","params":{"textDocument":{"uri":"untitled:1"},"position":{"line":0,"character":4}}`
		farHover   = `"id":"h","method":"textDocument/hover","params":{"textDocument":{"uri":"untitled:1"},"position":{"line":90,"character":-4}}`
		shutdown   = `"id":9,"method":"shutdown"`
		exit       = `"method":"exit"`
	)
	for name, c := range map[string]struct {
		messages []string
		want     []string
		err      string
	}{
		"whole session":     {[]string{initialize, open, hover, shutdown, exit}, []string{"1 result", `"h" result`, "9 null"}, ""},
		"input ends":        {[]string{initialize, open, hover}, []string{"1 result", `"h" result`}, ""},
		"place out of text": {[]string{initialize, open, farHover}, []string{"1 result", `"h" null`}, ""},
		"too early":         {[]string{hover}, []string{`"h" -32002`}, ""},
		"too late":          {[]string{initialize, shutdown, hover}, []string{"1 result", "9 null", `"h" -32600`}, ""},
		"not open":          {[]string{initialize, hover}, []string{"1 result", `"h" -32602`}, ""},
		"unknown methods":   {[]string{initialize, `"method":"$/x"`, `"id":2,"method":"x"`}, []string{"1 result", "2 -32601"}, ""},
		"bad parameters":    {[]string{initialize, `"id":2,"method":"textDocument/hover","params":[1]`}, []string{"1 result", "2 -32602"}, ""},
		"exit too early":    {[]string{initialize, exit, shutdown}, []string{"1 result"}, "exit before shutdown"},
		"not JSON":          {[]string{"oops"}, nil, "not the language server protocol"},
	} {
		t.Run(name, func(t *testing.T) {
			var in, out strings.Builder
			for _, m := range c.messages {
				body := `{"jsonrpc":"2.0",` + m + "}"
				fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(body), body)
			}
			err := Serve(context.Background(), strings.NewReader(in.String()), &out, Config{Log: failOnWrite{t}})
			if (err == nil) != (c.err == "") || err != nil && !strings.Contains(err.Error(), c.err) {
				t.Errorf("got the error %v, want %q", err, c.err)
			}
			if diff := cmp.Diff(c.want, outcomes(t, out.String())); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
}

// outcomes returns the ID of each response, with "result", "null" or its error's code.
func outcomes(t *testing.T, output string) []string {
	t.Helper()
	var list []string
	for _, frame := range strings.Split(output, "Content-Length: ")[1:] {
		length, body, _ := strings.Cut(frame, "\r\n\r\n")
		var m struct {
			ID, Result json.RawMessage
			Error      *struct{ Code int }
		}
		if err := json.Unmarshal([]byte(body), &m); err != nil || length != fmt.Sprint(len(body)) {
			t.Fatalf("bad frame %q: %v", frame, err)
		}
		switch {
		case m.Error != nil:
			list = append(list, fmt.Sprintf("%s %d", m.ID, m.Error.Code))
		case string(m.Result) == "null":
			list = append(list, string(m.ID)+" null")
		case m.Result != nil:
			list = append(list, string(m.ID)+" result")
		}
	}
	return list
}
