package lsp

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// TestLifeCycle sends all its bytes at once, and compares the outcome of each request.
func TestLifeCycle(t *testing.T) {
	t.Parallel()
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
		"not JSON":          {[]string{"oops", initialize}, []string{"null -32700", "1 result"}, ""},
		"no method":         {[]string{`"id":5`, `"params":{}`, initialize}, []string{"5 -32600", "null -32600", "1 result"}, ""},
		"method is no text": {[]string{`"id":5,"method":7`}, []string{"5 -32600"}, ""},
		"wrong version":     {[]string{`"jsonrpc":"1.0",` + initialize}, []string{"1 -32600"}, ""},
		"bad IDs":           {[]string{`"id":null,"method":"x"`, `"id":{},"method":"x"`}, []string{"null -32600", "null -32600"}, ""},
		"odd IDs":           {[]string{`"id":-1,"method":"x"`, `"id":0,"method":"x"`, `"id":"","method":"x"`}, []string{"-1 -32002", "0 -32002", `"" -32002`}, ""},
		"stray responses":   {[]string{`"id":7,"result":null`, `"id":null,"error":{"code":1}`, initialize}, []string{"1 result"}, ""},
		"second attempt":    {[]string{`"id":0,"method":"initialize","params":[]`, initialize}, []string{"0 -32602", "1 result"}, ""},
		"no parameters":     {[]string{initialize, `"id":2,"method":"textDocument/hover"`}, []string{"1 result", "2 -32602"}, ""},
		"unknown command":   {[]string{initialize, `"id":2,"method":"workspace/executeCommand","params":{}`}, []string{"1 result", "2 -32602"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			in := ""
			for _, m := range c.messages {
				in += frame(`{"jsonrpc":"2.0",` + m + "}")
			}
			checkOutcomes(t, in, c.want, c.err)
		})
	}
}

func TestFrames(t *testing.T) {
	t.Parallel()
	const request = `{"jsonrpc":"2.0","id":1,"method":"x"}` // 37 bytes
	answered := []string{"1 -32002"}
	checkOutcomes(t, "content-length:37\r\nContent-Type: application/vscode-jsonrpc; charset=utf8\r\n\r\n"+request+"\r\n", answered, "")
	checkOutcomes(t, frame("")+frame("[]")+frame("7")+frame("null")+frame(request+"x")+frame(request),
		[]string{"null -32700", "null -32600", "null -32600", "null -32600", "null -32700", "1 -32002"}, "")
	checkOutcomes(t, frame(request)+"hello\n", answered, `"hello" is no header`)
	checkOutcomes(t, "Content-Length: x\r\n\r\n", nil, "is no header")
	checkOutcomes(t, "Content-Type: x\r\n\r\n", nil, "needs a Content-Length")
	checkOutcomes(t, "Content-Length: 999999999999\r\n\r\n", nil, "at most 256 MiB")
	checkOutcomes(t, frame(request)[:30], nil, "unexpected EOF")
}

// checkOutcomes serves some input. An outcome is the ID of a response, with "result", "null" or its error's code.
func checkOutcomes(t *testing.T, input string, want []string, wantErr string) {
	t.Helper()
	var out strings.Builder
	err := Serve(t.Context(), strings.NewReader(input), &out, Config{Log: failOnWrite{t}})
	if (err == nil) != (wantErr == "") || err != nil && !strings.Contains(err.Error(), wantErr) {
		t.Errorf("got the error %v, want %q", err, wantErr)
	}
	var got []string
	readMessages(t, strings.NewReader(out.String()), func(m received) {
		switch {
		case m.Error != nil:
			got = append(got, fmt.Sprintf("%s %d", m.ID, m.Error.Code))
		case string(m.Result) == "null":
			got = append(got, string(m.ID)+" null")
		case m.Result != nil:
			got = append(got, string(m.ID)+" result")
		}
	})
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

const editorEnv = "LSP_TEST_ACTS_AS_EDITOR"

func TestMain(m *testing.M) {
	if os.Getenv(editorEnv) != "" {
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	processPoll = time.Millisecond
	m.Run()
}

func TestServerEndsWithTheEditor(t *testing.T) {
	for _, byFlag := range []bool{false, true} {
		editor := exec.CommandContext(t.Context(), os.Args[0])
		editor.Env = append(os.Environ(), editorEnv+"=1")
		stdin, err := editor.StdinPipe()
		if err := errors.Join(err, editor.Start()); err != nil {
			t.Fatal(err)
		}
		config, id := Config{Log: failOnWrite{t}}, editor.Process.Pid
		if byFlag {
			config.EditorProcess, id = id, 0
		}
		in, toServer := io.Pipe() // which stays open, as when another process has inherited it
		fromServer, out := io.Pipe()
		ended := make(chan error)
		go func() { ended <- Serve(t.Context(), in, out, config) }()
		fmt.Fprint(toServer, frame(fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"processId":%d}}`, id)))
		_, err = fromServer.Read(make([]byte, 1<<16))
		if err := errors.Join(err, stdin.Close(), editor.Wait()); err != nil {
			t.Fatal(err)
		}
		if err := <-ended; !errors.Is(err, errEditorGone) {
			t.Errorf("got %v", err)
		}
	}
}
