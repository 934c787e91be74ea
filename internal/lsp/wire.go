package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A message is a request, a notification or a response of JSON-RPC 2.0.
type message struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"` // a notification has none
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *rpcError       `json:"error,omitempty"`
}

func (m message) isResponse() bool { return m.Method == "" && (m.Result != nil || m.Error != nil) }

var null = json.RawMessage("null")

type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *rpcError) Error() string { return e.Message }

// The error codes of JSON-RPC, and then those of the Language Server Protocol.
const (
	codeParseError     = -32700
	codeInvalidRequest = -32600
	codeMethodNotFound = -32601
	codeInvalidParams  = -32602
	codeInternalError  = -32603

	codeNotInitialized  = -32002
	codeCancelled       = -32800
	codeContentModified = -32801
	codeFailed          = -32803
)

// maxFrame leaves room for the largest source, with JSON's escapes.
const maxFrame = 2 * syntax.MaxSource

// readFrame returns the content of the next message. After an error, nobody can tell where the one after it starts.
func readFrame(in *bufio.Reader) ([]byte, error) {
	length, headers := -1, 0
	for {
		line, err := in.ReadSlice('\n')
		header := strings.TrimSpace(string(line))
		if errors.Is(err, io.EOF) && (headers > 0 || header != "") {
			return nil, io.ErrUnexpectedEOF
		} else if err != nil {
			return nil, err
		}
		if header == "" && headers > 0 {
			break
		} else if header == "" {
			continue
		}
		headers++
		name, value, ok := strings.Cut(header, ":")
		if strings.EqualFold(name, "Content-Length") {
			length, err = strconv.Atoi(strings.TrimSpace(value))
		}
		if !ok || err != nil {
			return nil, fmt.Errorf("%.40q is no header", header)
		}
	}
	if length < 0 || length > maxFrame {
		return nil, fmt.Errorf("a message needs a Content-Length of at most %d MiB", maxFrame>>20)
	}
	var content bytes.Buffer
	if _, err := io.CopyN(&content, in, int64(length)); err != nil {
		return nil, io.ErrUnexpectedEOF
	}
	return content.Bytes(), nil
}

// decodeMessage reads the content of a frame. With an error, the ID is the one to answer to.
func decodeMessage(content []byte) (message, *rpcError) {
	var m message
	err := json.Unmarshal(content, &m)
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return message{ID: null}, &rpcError{codeParseError, "the message is not JSON: " + err.Error()}
	}
	goodID := m.ID != nil && strings.IndexByte(`"-0123456789`, m.ID[0]) >= 0
	problem := ""
	switch {
	case m.isResponse(): // which gets no answer, however wrong it is
	case err != nil:
		problem = "a message must be one object, whose method is a string"
	case m.Version != "2.0":
		problem = `a message must have "jsonrpc": "2.0"`
	case m.Method == "":
		problem = "the message has no method"
	case m.ID != nil && !goodID:
		problem = "an id must be a number or a string"
	}
	if problem == "" {
		return m, nil
	} else if !goodID {
		m.ID = null
	}
	return m, &rpcError{codeInvalidRequest, problem}
}

// A frameWriter sends whole messages, from any goroutine.
type frameWriter struct {
	mu  sync.Mutex
	out io.Writer
}

func (w *frameWriter) send(m message) {
	m.Version = "2.0"
	content := encode(m)
	w.mu.Lock()
	defer w.mu.Unlock()
	// If that fails, the editor has gone, and its input ends too.
	_, _ = fmt.Fprintf(w.out, "Content-Length: %d\r\n\r\n%s", len(content), content)
}

// encode returns the JSON of one of the protocol's types, all of which have one.
func encode[T any](value T) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}
