package export

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// JSON returns the document with one value to a line, and its keys in a fixed order.
func (d *Document) JSON() ([]byte, error) {
	w := &jsonWriter{}
	send(w, reflect.ValueOf(d))
	return append(w.out, '\n'), w.err
}

// ValueJSON returns v as it stands in a document's JSON.
func ValueJSON(v model.Value) ([]byte, error) {
	w := &jsonWriter{}
	sendValue(w, v)
	return w.out, w.err
}

// A jsonWriter is a receiver. With encoding/json, cells could keep the order of their columns
// only at several times the cost, and text that is not UTF-8 would change without a word.
type jsonWriter struct {
	out      []byte
	closers  []byte // of the lists and objects that are open
	afterKey bool
	isEmpty  bool // the innermost of those has no entry yet
	err      error
}

// next starts the line of an entry.
func (w *jsonWriter) next() {
	if !w.afterKey && len(w.closers) > 0 {
		if !w.isEmpty {
			w.out = append(w.out, ',')
		}
		w.newLine()
	}
	w.afterKey, w.isEmpty = false, false
}

func (w *jsonWriter) newLine() {
	if len(w.out) > MaxOutput {
		w.out, w.err = w.out[:0], errTooLarge
	}
	if cap(w.out)-len(w.out) < 1<<10 { // append would grow a large slice by small steps
		w.out = slices.Grow(w.out, len(w.out))
	}
	w.out = append(w.out, '\n')
	for range w.closers {
		w.out = append(w.out, "  "...)
	}
}

func (w *jsonWriter) begin(object bool) {
	w.next()
	pair := "[]"
	if object {
		pair = "{}"
	}
	w.out, w.closers, w.isEmpty = append(w.out, pair[0]), append(w.closers, pair[1]), true
}

func (w *jsonWriter) end() {
	closer := w.closers[len(w.closers)-1]
	if w.closers = w.closers[:len(w.closers)-1]; !w.isEmpty {
		w.newLine()
	}
	w.out, w.isEmpty = append(w.out, closer), false
}

func (w *jsonWriter) key(name string) {
	w.next()
	w.quote(name)
	w.out, w.afterKey = append(w.out, ": "...), true
}

func (w *jsonWriter) scalar(v model.Value) {
	w.next()
	switch {
	case v.Kind == model.Absent:
		w.out = append(w.out, "null"...)
	case isText(v):
		w.quote(v.Text)
	default:
		w.out = append(w.out, v.String()...)
	}
}

// isText reports whether v, as data, is a string.
func isText(v model.Value) bool {
	return !v.Kind.IsNumber() && v.Kind != model.Bool && v.Kind != model.Absent && v.Kind != model.List && v.Kind != model.Fields
}

// quote also escapes whatever a terminal would act on and not show.
func (w *jsonWriter) quote(s string) {
	w.out = append(w.out, '"')
	plain := 0 // where the text that needs no escape begins
	for i, r := range s {
		if ' ' <= r && r <= '~' && r != '"' && r != '\\' {
			continue
		}
		if r > '~' && unicode.IsGraphic(r) {
			if r == utf8.RuneError && !strings.HasPrefix(s[i:], "\uFFFD") {
				w.err = fmt.Errorf("JSON cannot hold the text %q, which is not UTF-8", diag.Clip(s))
			}
			continue
		}
		w.out, plain = append(w.out, s[plain:i]...), i+utf8.RuneLen(r)
		if short := strings.IndexRune("\"\\\n\t", r); short >= 0 {
			w.out = append(w.out, '\\', `"\nt`[short])
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			w.out = fmt.Appendf(w.out, `\u%04x`, unit)
		}
	}
	w.out = append(append(w.out, s[plain:]...), '"')
}
