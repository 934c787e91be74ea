package tgparse_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// TestDiagnostics loads each X.td of an archive, and compares what it reports
// with X.err, which is absent if there is nothing. UPDATE_GOLDEN=1 rewrites those.
func TestDiagnostics(t *testing.T) {
	paths, _ := filepath.Glob("testdata/diagnostics/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		archive := txtar.Parse([]byte(readFile(t, path)))
		fsys, err := txtar.FS(archive)
		if err != nil {
			t.Fatal(err)
		}
		var refreshed []txtar.File
		for _, file := range archive.Files {
			if !strings.HasSuffix(file.Name, ".err") {
				refreshed = append(refreshed, file)
			}
			stem, ok := strings.CutSuffix(file.Name, ".td")
			if !ok {
				continue
			}
			recs, _ := tgparse.Load(t.Context(), file.Name, tgparse.Options{FS: fsys})
			var got, want strings.Builder
			if err := recs.Diagnostics().Render(&got, diag.Text); err != nil {
				t.Fatal(err)
			}
			if got.Len() > 0 {
				refreshed = append(refreshed, txtar.File{Name: stem + ".err", Data: []byte(got.String())})
			}
			if i := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == stem+".err" }); i >= 0 {
				want.Write(archive.Files[i].Data)
			}
			if diff := cmp.Diff(want.String(), got.String()); diff != "" && !updating() {
				t.Errorf("%s: %s (-want +got):\n%s", path, file.Name, diff)
			}
		}
		if updating() {
			archive.Files = refreshed
			writeFile(t, path, string(txtar.Format(archive)))
		}
	}
}
