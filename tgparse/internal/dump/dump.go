// Package dump writes records in llvm-tblgen's two formats.
package dump

import (
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tblgo/tblgo/tgparse/internal/eval"
)

// Text writes the records as the second half of llvm-tblgen's --print-records. It sorts them.
func Text(w io.Writer, p *eval.Program, records []*eval.Record) error {
	sortByName(records)
	if _, err := io.WriteString(w, "------------- Defs -----------------\n"); err != nil {
		return err
	}
	return stream(w, p, records, func(_ *eval.Reader, out *output) formatter {
		return func(b []byte, r *eval.Record, values []eval.Value) []byte {
			return p.AppendRecord(append(b, "def "...), r, values, out.spill)
		}
	})
}

func sortByName(records []*eval.Record) {
	slices.SortFunc(records, func(a, b *eval.Record) int { return strings.Compare(a.Name(), b.Name()) })
}

// A formatter appends one record.
type formatter func(b []byte, r *eval.Record, values []eval.Value) []byte

// An output is one worker's way to the writer.
type output struct {
	w    io.Writer
	turn chan error // delivers the writer's state once all earlier runs are written; nil after that
	err  error
}

func (o *output) write(b []byte) []byte {
	if o.turn != nil {
		o.err, o.turn = <-o.turn, nil
	}
	if o.err == nil {
		_, o.err = o.w.Write(b)
	}
	return b[:0]
}

// spill writes b if it has grown large. Values share their parts, so one record can be far larger
// in print than in memory.
func (o *output) spill(b []byte) []byte {
	const mostBuffered = 4 << 20
	if len(b) > mostBuffered {
		return o.write(b)
	}
	return b
}

// stream evaluates and formats runs of records on all cores, and writes them in order.
func stream(
	w io.Writer, p *eval.Program, records []*eval.Record, newFormatter func(*eval.Reader, *output) formatter,
) error {
	const runLength = 64
	runs := slices.Collect(slices.Chunk(records, runLength))
	turns := make([]chan error, len(runs)+1)
	for i := range turns {
		turns[i] = make(chan error, 1)
	}
	turns[0] <- nil
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(runs)) {
		workers.Go(func() {
			reader, out := p.NewReader(), &output{w: w}
			format := newFormatter(reader, out)
			var b []byte
			for i := int(next.Add(1)) - 1; i < len(runs); i = int(next.Add(1)) - 1 {
				out.turn = turns[i]
				for _, r := range runs[i] {
					if out.err == nil {
						reader.Read(r, func(values []eval.Value) { b = format(b, r, values) })
					}
				}
				b = out.write(b)
				turns[i+1] <- out.err
			}
		})
	}
	workers.Wait()
	return <-turns[len(runs)]
}
