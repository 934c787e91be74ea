// Package dump writes records in llvm-tblgen's two formats.
package dump

import (
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tblgo/tblgo/internal/eval"
)

// Text writes the records as the second half of llvm-tblgen's --print-records. It sorts them.
func Text(w io.Writer, p *eval.Program, records []*eval.Record) error {
	sortByName(records)
	if _, err := io.WriteString(w, "------------- Defs -----------------\n"); err != nil {
		return err
	}
	return stream(w, p, records, func(*eval.Reader) formatter {
		return func(b []byte, r *eval.Record, values []eval.Value) []byte {
			return p.AppendRecord(append(b, "def "...), r, values)
		}
	})
}

func sortByName(records []*eval.Record) {
	slices.SortFunc(records, func(a, b *eval.Record) int { return strings.Compare(a.Name(), b.Name()) })
}

// A formatter appends one record.
type formatter func(b []byte, r *eval.Record, values []eval.Value) []byte

// stream evaluates and formats runs of records on all cores, and writes them in order.
func stream(w io.Writer, p *eval.Program, records []*eval.Record, newFormatter func(*eval.Reader) formatter) error {
	const runLength, mostBuffered = 64, 4 << 20
	runs := slices.Collect(slices.Chunk(records, runLength))
	// Whoever has run i may write once turns[i] has delivered the state of the output.
	turns := make([]chan error, len(runs)+1)
	for i := range turns {
		turns[i] = make(chan error, 1)
	}
	turns[0] <- nil
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(runs)) {
		workers.Go(func() {
			reader := p.NewReader()
			format := newFormatter(reader)
			var b []byte
			var err error
			for i := int(next.Add(1)) - 1; i < len(runs); i = int(next.Add(1)) - 1 {
				wait := sync.OnceFunc(func() { err = <-turns[i] })
				for n, r := range runs[i] {
					if err == nil {
						reader.Read(r, func(values []eval.Value) { b = format(b, r, values) })
					}
					if len(b) > mostBuffered || n == len(runs[i])-1 {
						if wait(); err == nil {
							_, err = w.Write(b)
						}
						b = b[:0]
					}
				}
				turns[i+1] <- err
			}
		})
	}
	workers.Wait()
	return <-turns[len(runs)]
}
