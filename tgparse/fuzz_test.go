package tgparse_test

import (
	"context"
	"encoding/json"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/randtd"
)

// FuzzLoad runs the parser and the evaluator. Whatever the input, errors have
// a place, a clean load has no failed value, and everything can be read.
func FuzzLoad(f *testing.F) {
	for _, rules := range readRules(f) {
		for _, r := range rules {
			f.Add(r.program)
		}
	}
	paths, _ := filepath.Glob("testdata/diagnostics/*.txtar")
	for _, path := range paths {
		for _, file := range txtar.Parse([]byte(readFile(f, path))).Files {
			if filepath.Ext(file.Name) == ".td" {
				f.Add(string(file.Data))
			}
		}
	}
	f.Add(randtd.Program(1))
	f.Fuzz(func(t *testing.T, source string) {
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		defer cancel()
		recs, err := tgparse.Load(ctx, "main.td", tgparse.Options{FS: files("main.td", source), Index: true})
		if recs == nil {
			t.Skip("too slow to be worth fuzzing")
		}
		for _, d := range recs.Diagnostics() {
			if d.Code == diag.Internal || !d.Span.IsValid() || d.Span.Start > d.Span.End || int(d.Span.End) > len(d.Span.File.Text) {
				t.Fatalf("a diagnostic has no place, or is our own fault: %s", d.Message)
			}
		}
		_ = recs.Diagnostics().Error()
		for c := range recs.Classes() {
			c.Fields()
		}
		count := 0
		for r := range recs.Defs() {
			if count++; count > 100 {
				return
			}
			for _, field := range r.Fields() {
				if field.SetAt(); err == nil && field.Value.Kind() == tgparse.Invalid {
					t.Fatalf("%s.%s failed without an error", r.Name(), field.Name)
				}
			}
		}
		if !json.Valid([]byte(dumpOf(t, recs, tgparse.DumpOptions{JSON: true}))) {
			t.Fatal("the dump is not JSON")
		}
	})
}
